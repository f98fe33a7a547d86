/* Waiting on WebAssembly's atomics. Only a program with threads ever has to wait, which matters
 * because waiting traps in memory that is not shared. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

static inline void futex_wait_while(atomic_int *word, int value) {
    /* Loops follow one another closely, and sleeping between them costs more than this. */
    const int spins = 2000;
    for (int i = 0; *word == value; i++) {
        if (i >= spins)
            __builtin_wasm_memory_atomic_wait32((int *)word, value, -1);
    }
}

static inline void futex_wake(atomic_int *word) {
    __builtin_wasm_memory_atomic_notify((int *)word, UINT32_MAX);
}

/* The three states of Drepper's "Futexes Are Tricky". */
enum {
    LOCK_FREE,
    LOCK_TAKEN,
    LOCK_WANTED,
};

static inline void futex_lock(atomic_int *lock) {
    int state = LOCK_FREE;
    if (atomic_compare_exchange_strong(lock, &state, LOCK_TAKEN))
        return;
    while (atomic_exchange(lock, LOCK_WANTED) != LOCK_FREE)
        futex_wait_while(lock, LOCK_WANTED);
}

static inline void futex_unlock(atomic_int *lock) {
    if (atomic_exchange(lock, LOCK_FREE) == LOCK_WANTED)
        futex_wake(lock);
}
