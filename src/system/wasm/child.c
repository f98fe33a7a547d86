#include "system/child.h"

#include "base/host_call.h"

#include <errno.h>

/* The host runs one program at a time. */
struct quarry_child {
    char unused;
};

QUARRY_HOST_CALL(child_start) int host_start(const char *const *words);
QUARRY_HOST_CALL(child_write) int host_write(const void *bytes, size_t size);
/* Writes no terminating zero. Returns 1 if the program succeeded, and else 0. */
QUARRY_HOST_CALL(child_finish) int host_finish(char *complaint, size_t size);
QUARRY_HOST_CALL(child_stop) int host_stop_child(void);

quarry_child *quarry_child_start(const char *const *words) {
    static quarry_child child;
    errno = -host_start(words);
    return errno ? NULL : &child;
}

bool quarry_child_write(quarry_child *child, quarry_span bytes) {
    (void)child;
    return host_write(bytes.data, bytes.size) == 0;
}

bool quarry_child_finish(quarry_child *child, char *complaint, size_t size) {
    (void)child;
    memset(complaint, 0, size);
    return host_finish(complaint, size - 1) == 1;
}

void quarry_child_stop(quarry_child *child) {
    if (child)
        host_stop_child();
}
