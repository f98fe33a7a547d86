/* What the command needs to know of the system that runs it. */
#pragma once

#include "base/job.h"

/* From now on the first Ctrl-C or SIGTERM is only noted, and a second ends the process. */
void quarry_catch_interrupts(void);
bool quarry_is_interrupted(void);

/* Where paths may have drive letters and backslashes, and shells take double quotes alone. */
bool quarry_is_windows(void);

/* Where the command is installed, for quarry_free. */
char *quarry_program_folder(quarry_job *job);

/* Adds to the job's "out of memory" what the user can do about it here. */
void quarry_explain_no_memory(quarry_job *job);
