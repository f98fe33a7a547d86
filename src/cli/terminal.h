/* Shows a job on the terminal: progress, notes and warnings, and Ctrl-C to cancel it. */
#pragma once

#include "base/job.h"

/* Sets the job's progress and note hooks. The first Ctrl-C cancels, and a second ends the process.
 */
void quarry_terminal_attach(quarry_job *job, bool quiet);

/* Rubs out the progress bar, before something else is printed. */
void quarry_terminal_clear(void);

/* Prints "label: sentence" on standard error. */
void quarry_terminal_print(const char *label, const char *sentence);
