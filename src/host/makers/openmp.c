/* The OpenMP runtime that Clang's code calls (LLVM's kmp.h), on threads that the host starts.
 * Emscripten has none. As with GCC's by default, a region inside another gets one thread. */
#include "futex.h"

#include "base/host_call.h"
#include "base/maths.h"

#include <omp.h>
#include <stdarg.h>
#include <stdlib.h>

enum {
    MOST_THREADS = 64,
    MOST_CAPTURES = 64,
    STACK_BYTES = 2 << 20,
    STACK_ALIGNMENT = 16,
    SCHEDULE_STATIC_CHUNKED = 33,
    SCHEDULE_MODIFIERS = 3 << 29,
};

QUARRY_HOST_CALL(cores) int host_cores(void);
/* The new thread calls makers_help(id). */
QUARRY_HOST_CALL(start_thread) int host_start_thread(int id, void *stack_top, void *storage);
/* WebAssembly can't call a function whose count of arguments is known only as it runs. */
QUARRY_HOST_CALL(apply) void host_apply(void *function, const uintptr_t *arguments, int count);

typedef struct {
    int size;
    void *body;
    uintptr_t arguments[2 + MOST_CAPTURES];
    int argument_count;
    /* These two count through all of the region's dynamic loops and singles, so that no thread has
     * to reset them while another is still in the loop before. */
    _Atomic uint64_t chunks_taken;
    atomic_int singles_taken;
    atomic_int arrived, barriers_passed;
} team;

/* A thread's place in the innermost region. */
typedef struct member {
    team *team;
    int id, singles_met;
    uint64_t first_chunk, end_chunk; /* of the present loop, in the team's count */
    int64_t lower, upper, chunk;
} member;

static team outer_team = {.size = 1};
static member outer_member = {.team = &outer_team};
static _Thread_local member *self = &outer_member;
static _Thread_local int wanted_threads, serial_depth;
static _Thread_local bool is_in_team;

static struct {
    int count; /* with the main thread */
    team *team;
    atomic_int calls[MOST_THREADS], busy;
} pool = {.count = 1};

int omp_get_max_threads(void) {
    return quarry_min(host_cores(), MOST_THREADS);
}

int omp_get_num_threads(void) {
    return serial_depth ? 1 : self->team->size;
}

int omp_get_thread_num(void) {
    return serial_depth ? 0 : self->id;
}

int omp_in_parallel(void) {
    return is_in_team;
}

static void take_part(team *region, int id) {
    member *outer = self;
    member place = {.team = region, .id = id};
    uintptr_t arguments[2 + MOST_CAPTURES] = {(uintptr_t)&id, (uintptr_t)&id};
    for (int i = 2; i < region->argument_count; i++)
        arguments[i] = region->arguments[i];
    int outer_depth = serial_depth;
    self = &place;
    serial_depth = 0;
    host_apply(region->body, arguments, region->argument_count);
    serial_depth = outer_depth;
    self = outer;
}

__attribute__((export_name("makers_help"))) void makers_help(int id) {
    is_in_team = true;
    for (int calls = 0;; calls++) {
        futex_wait_while(&pool.calls[id], calls);
        take_part(pool.team, id);
        if (--pool.busy == 0)
            futex_wake(&pool.busy);
    }
}

/* Returns how many threads there are to use, which is fewer if memory is short. */
static int hire(int wanted) {
    size_t storage = (__builtin_wasm_tls_size() / STACK_ALIGNMENT + 1) * STACK_ALIGNMENT;
    for (; pool.count < wanted; pool.count++) {
        char *stack = aligned_alloc(STACK_ALIGNMENT, STACK_BYTES + storage);
        if (!stack || host_start_thread(pool.count, stack + STACK_BYTES, stack + STACK_BYTES) < 0) {
            free(stack);
            break;
        }
    }
    return quarry_min(wanted, pool.count);
}

static void run_on_pool(team *region) {
    pool.team = region;
    pool.busy = region->size - 1;
    for (int id = 1; id < region->size; id++) {
        pool.calls[id]++;
        futex_wake(&pool.calls[id]);
    }
    is_in_team = true;
    take_part(region, 0);
    is_in_team = false;
    for (int busy; (busy = pool.busy) > 0;)
        futex_wait_while(&pool.busy, busy);
}

/* NOLINTBEGIN(misc-unused-parameters): the compiler chooses what these are given. */
void __kmpc_fork_call(void *where, int capture_count, void *body, ...) {
    team region = {.size = 1, .body = body, .argument_count = 2 + capture_count};
    if (capture_count > MOST_CAPTURES)
        __builtin_trap();
    va_list captures;
    va_start(captures, body);
    for (int i = 0; i < capture_count; i++)
        region.arguments[2 + i] = va_arg(captures, uintptr_t);
    va_end(captures);

    int wanted = wanted_threads > 0 ? wanted_threads : omp_get_max_threads();
    wanted_threads = 0;
    if (!is_in_team)
        region.size = hire(quarry_min(wanted, MOST_THREADS));
    if (region.size > 1)
        run_on_pool(&region);
    else
        take_part(&region, 0);
}

int __kmpc_global_thread_num(void *where) {
    return 0;
}

void __kmpc_push_num_threads(void *where, int thread, int count) {
    wanted_threads = count;
}

void __kmpc_serialized_parallel(void *where, int thread) {
    wanted_threads = 0;
    serial_depth++;
}

void __kmpc_end_serialized_parallel(void *where, int thread) {
    serial_depth--;
}

void __kmpc_barrier(void *where, int thread) {
    if (omp_get_num_threads() == 1)
        return;
    team *region = self->team;
    int passed = region->barriers_passed;
    if (++region->arrived < region->size) {
        futex_wait_while(&region->barriers_passed, passed);
        return;
    }
    region->arrived = 0;
    region->barriers_passed++;
    futex_wake(&region->barriers_passed);
}

/* Clang makes each section's lock a common symbol, which WebAssembly's objects can't hold. So all
 * sections share one lock, which a thread may take again. Outside a team no other thread runs. */
static atomic_int critical_lock;
static _Thread_local int critical_depth;

void __kmpc_critical(void *where, int thread, void *name) {
    if (is_in_team && critical_depth++ == 0)
        futex_lock(&critical_lock);
}

void __kmpc_end_critical(void *where, int thread, void *name) {
    if (is_in_team && --critical_depth == 0)
        futex_unlock(&critical_lock);
}

/* There is no `reduction` clause, and each critical section needs a name of its own: Clang 19
 * defines their locks in every object that uses them, and the linker then refuses the twins. */

int __kmpc_master(void *where, int thread) {
    return omp_get_thread_num() == 0;
}

void __kmpc_end_master(void *where, int thread) {
}

int __kmpc_single(void *where, int thread) {
    if (serial_depth)
        return true;
    int met = self->singles_met++;
    return atomic_compare_exchange_strong(&self->team->singles_taken, &met, met + 1);
}

void __kmpc_end_single(void *where, int thread) {
}

void __kmpc_for_static_fini(void *where, int thread) {
}

void __kmpc_dispatch_deinit(void *where, int thread) {
}

/* Clang numbers every loop from 0 in steps of 1. Both bounds are included. */
typedef struct {
    int64_t lower, upper, stride;
    bool is_last;
} share;

static share static_share(int schedule, int64_t upper, int64_t chunk) {
    int64_t threads = omp_get_num_threads();
    int64_t id = omp_get_thread_num();
    if ((schedule & ~SCHEDULE_MODIFIERS) == SCHEDULE_STATIC_CHUNKED)
        return (share){id * chunk, id * chunk + chunk - 1, threads * chunk,
                       id == upper / chunk % threads};
    int64_t count = upper + 1;
    int64_t start = count * id / threads;
    int64_t end = count * (id + 1) / threads;
    if (start == end)
        return (share){count, upper, count, false};
    return (share){start, end - 1, count, end == count};
}

/* A region whose `if` clause is false has no member of its own, so its loop is kept here. */
static _Thread_local share serial_loop;

static void start_dynamic(int64_t lower, int64_t upper, int64_t chunk) {
    if (serial_depth) {
        serial_loop = (share){lower, upper, .is_last = true};
        return;
    }
    self->lower = lower;
    self->upper = upper;
    self->chunk = chunk > 0 ? chunk : 1;
    self->first_chunk = self->end_chunk;
    self->end_chunk += (upper - lower + self->chunk) / self->chunk;
}

static bool next_dynamic(share *next) {
    if (serial_depth) {
        *next = serial_loop;
        serial_loop.is_last = false;
        return next->is_last;
    }
    uint64_t taken = self->team->chunks_taken;
    do {
        if (taken >= self->end_chunk)
            return false;
    } while (!atomic_compare_exchange_weak(&self->team->chunks_taken, &taken, taken + 1));
    next->lower = self->lower + (int64_t)(taken - self->first_chunk) * self->chunk;
    next->is_last = taken + 1 == self->end_chunk;
    next->upper = next->is_last ? self->upper : next->lower + self->chunk - 1;
    return true;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define LOOP_CALLS(suffix, index, step)                                                            \
    void __kmpc_for_static_init_##suffix(void *where, int thread, int schedule, int *is_last,      \
                                         index *lower, index *upper, step *stride, step increment, \
                                         step chunk) {                                             \
        share own = static_share(schedule, (int64_t)*upper, chunk);                                \
        *is_last = own.is_last;                                                                    \
        *lower = (index)own.lower;                                                                 \
        *upper = (index)own.upper;                                                                 \
        *stride = (step)own.stride;                                                                \
    }                                                                                              \
    void __kmpc_dispatch_init_##suffix(void *where, int thread, int schedule, index lower,         \
                                       index upper, step increment, step chunk) {                  \
        start_dynamic((int64_t)lower, (int64_t)upper, chunk);                                      \
    }                                                                                              \
    int __kmpc_dispatch_next_##suffix(void *where, int thread, int *is_last, index *lower,         \
                                      index *upper, step *stride) {                                \
        share next;                                                                                \
        if (!next_dynamic(&next))                                                                  \
            return false;                                                                          \
        *is_last = next.is_last;                                                                   \
        *lower = (index)next.lower;                                                                \
        *upper = (index)next.upper;                                                                \
        *stride = 1;                                                                               \
        return true;                                                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

LOOP_CALLS(4, int32_t, int32_t)
LOOP_CALLS(4u, uint32_t, int32_t)
LOOP_CALLS(8, int64_t, int64_t)
LOOP_CALLS(8u, uint64_t, int64_t)
/* NOLINTEND(misc-unused-parameters) */
