/* Loads a shared library when it is first called rather than when the program starts. libcurl, SDL
 * and libmicrohttpd bring some eighty others with them, which takes longer than sculpting a rock.
 * A header defines each function's name as QUARRY_LATE of itself; one that it leaves out is linked
 * in the usual way. */
#pragma once

#include "base/job.h"

#include <dlfcn.h>

/* Must have succeeded before any of the library's functions is called. */
static inline bool quarry_late_load(const char *library, quarry_job *job) {
    return dlopen(library, RTLD_LAZY) ||
           quarry_fail(job, QUARRY_UNSUPPORTED, "%s; install the package that has %s", dlerror(),
                       library);
}

#define QUARRY_LATE(library, function)                                                             \
    ((__typeof__(&(function)))dlsym(dlopen(library, RTLD_LAZY), #function))
