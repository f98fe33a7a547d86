/* What every call shares: its outcome, its thread count, and the caller's hooks. */
#ifndef QUARRY_JOB_H
#define QUARRY_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define QUARRY_API __attribute__((visibility("default")))
#else
#define QUARRY_API
#endif

/* Later releases may add codes: treat any but QUARRY_OK as a failure. */
typedef enum quarry_status {
    QUARRY_OK = 0,
    QUARRY_NO_MEMORY = 1,
    QUARRY_CANCELLED = 2,
    QUARRY_BAD_OPTION = 3,
    QUARRY_IO_ERROR = 4,    /* a file could not be opened, read or written */
    QUARRY_BAD_FILE = 5,    /* a file is damaged or cut off */
    QUARRY_UNSUPPORTED = 6, /* a format, extension or version that this release can't read */
    QUARRY_TOO_LARGE = 7,   /* past a stated limit */
    QUARRY_BAD_MESH = 8,    /* readable, but unfit for the job */
    QUARRY_BAD_IMAGE = 9,   /* likewise */
    QUARRY_NO_GL = 10,
    QUARRY_SERVER_ERROR = 11,
} quarry_status;

/* `done` runs from 0 to 1 within a stage, which is NULL while Quarry merely waits. Return false to
 * cancel. */
typedef bool quarry_progress_fn(void *user, const char *stage, float done);
/* A sentence about a choice that was made or, if `warning`, about something to look into. */
typedef void quarry_note_fn(void *user, bool warning, const char *sentence);
/* A picture of one decision: 8-bit sRGB with straight alpha, top row first. False fails the job. */
typedef bool quarry_explain_fn(void *user, const char *name, const uint8_t *rgba, int width,
                               int height);

/* Start from quarry_default_job(). Hooks may be NULL, and run on the calling thread. */
typedef struct quarry_job {
    quarry_status status; /* set, with the message, by a call that fails */
    char message[1024];
    int threads; /* 0 uses every core; results are the same for any count */
    void *user;
    quarry_progress_fn *progress;
    quarry_note_fn *note;
    quarry_explain_fn *explain;
    const char *allowed_folder; /* a model may name files here, as well as in its own folder */
    bool force; /* replace files beside an output even if they are someone else's, or edited */
    struct quarry_file_log *file_log; /* Quarry's own: leave it NULL */
} quarry_job;

static inline quarry_job quarry_default_job(void) {
    quarry_job job = {QUARRY_OK, "", 0, NULL, NULL, NULL, NULL, NULL, false, NULL};
    return job;
}

/* An option of several numbers. A count of 0 leaves the choice to Quarry. */
typedef struct quarry_numbers {
    int count;
    float values[9];
} quarry_numbers;

/* An option that can be given more than once, each item spelt as on the command line. */
typedef struct quarry_text_list {
    int count;
    const char *items[32];
} quarry_text_list;

#ifdef __cplusplus
}
#endif
#endif
