/* Makes Emscripten's single-threaded C library fit for threads: a lock round its allocator, and an
 * errno for each thread. The linker's --wrap sends the calls here. */
#include "futex.h"

#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <string.h>

enum {
    PAGE_BYTES = 1 << 16,
    /* Growing is slow, and every thread is told of it. */
    LEAST_GROWTH_PAGES = 512,
};

static atomic_int lock;

void *__real_malloc(size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

void *__wrap_malloc(size_t size) {
    futex_lock(&lock);
    void *memory = __real_malloc(size);
    futex_unlock(&lock);
    return memory;
}

void *__wrap_calloc(size_t count, size_t size) {
    size_t bytes;
    void *memory = __builtin_mul_overflow(count, size, &bytes) ? NULL : __wrap_malloc(bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
    futex_lock(&lock);
    memory = __real_realloc(memory, size);
    futex_unlock(&lock);
    return memory;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    futex_lock(&lock);
    void *memory = memalign(alignment, size);
    futex_unlock(&lock);
    return memory;
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = __wrap_aligned_alloc(alignment, size);
    return *memory ? 0 : ENOMEM;
}

void __wrap_free(void *memory) {
    futex_lock(&lock);
    __real_free(memory);
    futex_unlock(&lock);
}

int *__wrap___errno_location(void) {
    static _Thread_local int number;
    return &number;
}

static bool grow(size_t pages) {
    return __builtin_wasm_memory_grow(0, pages) != SIZE_MAX;
}

/* The allocator calls this under the lock. Its own version grows the memory through JavaScript. */
void *sbrk(intptr_t increment) {
    extern char __heap_base;
    static uint64_t used;
    uint64_t start = (uintptr_t)&__heap_base + used;
    uint64_t pages = (start + increment + PAGE_BYTES - 1) / PAGE_BYTES;
    size_t present = __builtin_wasm_memory_size(0);
    if (pages > present && !grow(pages - present + LEAST_GROWTH_PAGES) && !grow(pages - present)) {
        errno = ENOMEM;
        return (void *)-1;
    }
    used += increment;
    return (void *)(uintptr_t)start;
}

/* The C library leaves long copies to JavaScript, which bulk memory instructions make needless. */
void *emscripten_memcpy_big(void *restrict to, const void *restrict from, size_t size) {
    return __builtin_memcpy(to, from, size);
}

/* The same, by its name in later Emscriptens. */
void _emscripten_memcpy_js(void *restrict to, const void *restrict from, size_t size) {
    __builtin_memcpy(to, from, size);
}
