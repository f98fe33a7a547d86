#pragma once

/* Room for a thread's own variables. Only a program with shared memory can ask how much it needs,
 * so its host tells makers_main_storage. */
enum {
    THREAD_STORAGE_BYTES = 1 << 16
};
