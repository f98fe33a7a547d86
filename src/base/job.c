#include "base/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef _OPENMP
#include <omp.h>
#endif

bool quarry_fail(quarry_job *job, quarry_status status, const char *format, ...) {
    /* Formatted apart, so that the job's own message may be an argument. */
    char sentence[sizeof job->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    return quarry_fail_with(job, status, sentence);
}

bool quarry_fail_with(quarry_job *job, quarry_status status, const char *sentence) {
    size_t length = strnlen(sentence, sizeof job->message - 1);
    memmove(job->message, sentence, length);
    job->message[length] = '\0';
    job->status = status;
    return false;
}

bool quarry_fail_memory(quarry_job *job) {
    return quarry_fail_with(job, QUARRY_NO_MEMORY, "out of memory");
}

bool quarry_blame(quarry_job *job, const char *name) {
    return quarry_fail(job, job->status, "%s: %s", name, job->message);
}

void quarry_recover(quarry_job *job) {
    job->status = QUARRY_OK;
    job->message[0] = '\0';
}

static void tell(quarry_job *job, bool warning, const char *format, va_list arguments) {
    if (!job->note)
        return;
    char sentence[sizeof job->message];
    vsnprintf(sentence, sizeof sentence, format, arguments);
    job->note(job->user, warning, sentence);
}

void quarry_note(quarry_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(job, false, format, arguments);
    va_end(arguments);
}

void quarry_warn(quarry_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(job, true, format, arguments);
    va_end(arguments);
}

bool quarry_progress(quarry_job *job, const char *stage, float done) {
    if (job->progress && !job->progress(job->user, stage, done))
        return quarry_fail_with(job, QUARRY_CANCELLED, "cancelled");
    return true;
}

int quarry_threads(const quarry_job *job) {
#ifdef _OPENMP
    return job->threads > 0 ? job->threads : omp_get_max_threads();
#else
    (void)job;
    return 1;
#endif
}
