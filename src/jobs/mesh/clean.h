/* Cleaning a mesh file, or every mesh in a folder. */
#pragma once

#include "formats/builder/point.h"
#include "geometry/clean/clean.h"
#include "system/path.h"

/* The definition with what the files' formats decide filled in: the up axis, and where colour goes.
 */
quarry_clean_def quarry_clean_def_for(const quarry_clean_def *def, const char *input,
                                      const char *output);

/* Writes the best result even if it failed its check, which the report then says.
 * If `portrait` is not NULL, it receives a picture of the result, `side` pixels square. */
bool quarry_clean_file(quarry_clean_report *report, const char *input, const char *output,
                       const quarry_clean_def *def, quarry_image *portrait, int side,
                       quarry_job *job);

/* Cleans `mesh`, which is measured from `origin`, and gives it an annex like that of `before`. The
 * ending of `output` tells which maps are worth baking. */
bool quarry_clean_copy(quarry_mesh *mesh, const quarry_mesh *before, quarry_point origin,
                       const quarry_clean_def *def, const char *output, quarry_clean_report *report,
                       quarry_job *job);

/* Fails with what is wrong in a result that did not pass its check, and where that was written. */
bool quarry_fail_check(const quarry_clean_report *report, const char *input, const char *output,
                       quarry_job *job);

/* A picture of a mesh that was cleaned with this definition, with its textures. */
bool quarry_clean_portrait(quarry_image *portrait, int side, quarry_mesh *mesh,
                           const quarry_clean_def *def, quarry_job *job);

/* The path in `folder` for the result of this input. It keeps a format that Quarry writes, and is
 * otherwise GLB. For quarry_free; NULL on failure. */
char *quarry_clean_output_in(const char *folder, const char *input, quarry_job *job);

typedef enum {
    QUARRY_BATCH_CLEANED,
    QUARRY_BATCH_SKIPPED, /* the same bytes and options made the result that is there */
    QUARRY_BATCH_FAILED,
} quarry_batch_outcome;

typedef struct {
    char *input, *output;
    quarry_batch_outcome outcome;
    quarry_clean_report report;                     /* if it was cleaned */
    char message[sizeof((quarry_job *)0)->message]; /* if it failed */
} quarry_batch_item;

/* Starts as {0}; always release it. */
typedef struct {
    quarry_batch_item *items;
    size_t count;
    char *contact_sheet; /* its path, once it is written */
} quarry_batch;

/* Goes on past a mesh that fails, which is no failure of the call. */
bool quarry_clean_folder(quarry_batch *batch, const char *input, const char *output,
                         const quarry_clean_def *def, quarry_job *job);
void quarry_batch_release(quarry_batch *batch);
