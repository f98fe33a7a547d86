/* Failing, reporting and cancelling. A function that can fail takes the job last and returns false
 * (or NULL) with the job's status set. Call these on the job's own thread only. */
#pragma once

#include <quarry/job.h>

#define QUARRY_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define QUARRY_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Records the failure and returns false. The sentence has no full stop or line end. */
bool quarry_fail(quarry_job *job, quarry_status status, const char *format, ...) QUARRY_PRINTF(3);

/* Like quarry_fail with a ready sentence, which keeps printf out of the web runtime. */
bool quarry_fail_with(quarry_job *job, quarry_status status, const char *sentence);

bool quarry_fail_memory(quarry_job *job);

/* Puts "name: " before the recorded message, for callers that know the file. Returns false. */
bool quarry_blame(quarry_job *job, const char *name);

/* Forgets a failure that the caller has dealt with. */
void quarry_recover(quarry_job *job);

void quarry_note(quarry_job *job, const char *format, ...) QUARRY_PRINTF(2);
void quarry_warn(quarry_job *job, const char *format, ...) QUARRY_PRINTF(2);

/* Returns false, having failed the job, if the caller cancels. A NULL stage only asks. */
bool quarry_progress(quarry_job *job, const char *stage, float done);

/* A job for another thread, which writes files under the same rules. It has no hooks. */
static inline quarry_job quarry_worker_job(const quarry_job *job) {
    quarry_job worker = quarry_default_job();
    worker.force = job->force;
    worker.file_log = job->file_log;
    return worker;
}

/* For OpenMP's num_threads clause. */
int quarry_threads(const quarry_job *job);
