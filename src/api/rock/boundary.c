#include "api/rock/boundary.h"

#include <quarry/quarry.h>

const char *quarry_version(void) {
    return QUARRY_VERSION;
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
