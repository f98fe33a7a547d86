/* What one run of the command has read, and which output its user named. With this in the job, no
 * writer can replace an input, whichever reader it went through. */
#pragma once

#include "base/bytes.h"

/* Starts as {0}; always release it. Only the job's own thread may read files with it. */
typedef struct quarry_file_log {
    const char *output;   /* what -o names */
    uint64_t read_digest; /* while this is not 0, each file that is read is folded into it */
    uint64_t source;      /* each file that is written is recorded as made from this */
    struct quarry_file_identity *inputs;
    size_t input_count, input_capacity;
} quarry_file_log;

/* Both do nothing for a job without a log. An input is known by any name or link. */
bool quarry_log_input(const char *path, quarry_job *job);
bool quarry_is_logged_input(const char *path, const quarry_job *job);

bool quarry_is_same_file(const char *path, const char *other);

void quarry_file_log_release(quarry_file_log *log);
