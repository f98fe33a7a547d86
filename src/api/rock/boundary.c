#include "api/rock/boundary.h"

#include <quarry/quarry.h>

#include <string.h>

/* Far more than any release's struct, so a larger size is garbage. */
enum {
    LARGEST_STRUCT = 1 << 16
};

const char *quarry_version(void) {
    return QUARRY_VERSION;
}

void quarry_give_struct(void *theirs, size_t size, const void *ours, size_t own_size) {
    if (size < sizeof size)
        return;
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < own_size ? size : own_size);
    memcpy(theirs, &size, sizeof size);
}

bool quarry_take_struct(void *ours, size_t own_size, const void *theirs, const char *name,
                        quarry_job *job) {
    if (!theirs)
        return true;
    size_t size;
    memcpy(&size, theirs, sizeof size);
    if (size < sizeof size || size > LARGEST_STRUCT)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "the %s has no valid `size`: start from the function that gives its "
                           "defaults",
                           name);
    for (size_t i = own_size; i < size; i++) {
        if (((const uint8_t *)theirs)[i] != 0)
            return quarry_fail(job, QUARRY_UNSUPPORTED,
                               "the %s sets a member that Quarry " QUARRY_VERSION " lacks", name);
    }
    memcpy(ours, theirs, size < own_size ? size : own_size);
    memcpy(ours, &own_size, sizeof own_size);
    return true;
}

bool quarry_begin(const void *needed, const char *name, quarry_job *job) {
    quarry_recover(job);
    return needed || quarry_fail(job, QUARRY_BAD_OPTION, "the %s is NULL", name);
}

void *quarry_keep_if(bool ok, void *made) {
    if (ok)
        return made;
    quarry_free(made);
    return NULL;
}
