/* The studio is a folder of static files, which is installed with the command. */
#pragma once

#include "base/job.h"

/* The installed folder, for quarry_free. */
char *quarry_studio_find(quarry_job *job);

/* Copies it to `output`, under the rules for any files that Quarry writes. */
bool quarry_studio_write(const char *folder, const char *output, quarry_job *job);
