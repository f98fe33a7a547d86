#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

static atomic_bool limited;
static atomic_long allowance;
static atomic_long live;

static bool may_allocate(size_t count, size_t size) {
    if (size != 0 && count > PTRDIFF_MAX / size)
        return false;
    return !limited || atomic_fetch_sub(&allowance, 1) > 0;
}

static void *refuse(quarry_job *job) {
    if (job)
        quarry_fail_memory(job);
    return NULL;
}

/* Touching a large block for the first time, 4 KB at a go, takes longer than most work done on it.
 */
static void prefer_huge_pages(void *memory, size_t bytes) {
#ifdef __linux__
    const size_t huge_page = 2 << 20;
    size_t lead = -(uintptr_t)memory % huge_page;
    if (bytes >= lead + huge_page)
        madvise((char *)memory + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)bytes;
#endif
}

void *quarry_alloc(size_t count, size_t size, quarry_job *job) {
    if (!may_allocate(count, size))
        return refuse(job);
    size_t bytes = count * size;
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory)
        return refuse(job);
    prefer_huge_pages(memory, bytes);
    live++;
    return memory;
}

void *quarry_duplicate(const void *items, size_t count, size_t size, quarry_job *job) {
    void *copy = quarry_alloc(count, size, job);
    if (copy && count > 0)
        memcpy(copy, items, count * size);
    return copy;
}

void quarry_free(void *memory) {
    if (memory)
        live--;
    free(memory);
}

bool quarry_reserve(void *array_address, size_t *capacity, size_t needed, size_t size,
                    quarry_job *job) {
    if (needed <= *capacity)
        return true;
    size_t grown = *capacity + *capacity / 2 + 8;
    if (grown < needed)
        grown = needed;

    void *array;
    memcpy(&array, array_address, sizeof array);
    bool fresh = array == NULL;
    void *moved = may_allocate(grown, size) ? realloc(array, grown * size) : NULL;
    if (!moved) {
        refuse(job);
        return false;
    }
    prefer_huge_pages(moved, grown * size);
    live += fresh;
    memcpy(array_address, &moved, sizeof moved);
    *capacity = grown;
    return true;
}

void *quarry_scratch_alloc(quarry_scratch *scratch, size_t count, size_t size, quarry_job *job) {
    if (!quarry_reserve(&scratch->blocks, &scratch->capacity, scratch->count + 1, sizeof(void *),
                        job))
        return NULL;
    void *memory = quarry_alloc(count, size, job);
    if (memory)
        scratch->blocks[scratch->count++] = memory;
    return memory;
}

void quarry_scratch_free(quarry_scratch *scratch) {
    for (size_t i = 0; i < scratch->count; i++)
        quarry_free(scratch->blocks[i]);
    quarry_free(scratch->blocks);
    *scratch = (quarry_scratch){0};
}

void quarry_limit_allocations(long allowed) {
    allowance = allowed;
    limited = allowed >= 0;
}

long quarry_live_allocations(void) {
    return live;
}
