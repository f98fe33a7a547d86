/* Cracks traced from concept art into a figure's front masks: an opaque picture, QUARRY_MASK_HEIGHT
 * high and quarry_mask_width wide, with inlays in red, veins in green and continuations in blue.
 * An inlay's outline is red's half level. */
#pragma once

#include "statue/figure/front.h"

/* Fills a quarry_statue_def. */
extern const quarry_option quarry_trace_options[];

typedef struct {
    float fit; /* how much the two silhouettes overlap, from 0 to 1 */
    bool fit_is_poor;
    float align[6]; /* the affine transform that was used, as --align takes it */
    size_t inlays, shadows, continuations;
    float vein_length; /* in heights of the figure */
} quarry_trace_report;

/* Refuses what the table can't, such as an --exclude that is no box. Call it before long work. */
bool quarry_trace_check(const quarry_statue_def *def, quarry_job *job);

/* In both, `masks` is {0} after a failure. */
bool quarry_trace(quarry_image *masks, quarry_trace_report *report, const quarry_image *concept_art,
                  const quarry_figure *figure, const quarry_statue_def *def, quarry_job *job);

/* Takes back masks that a user has painted on, perhaps at another size or with transparency. */
bool quarry_masks_from_painting(quarry_image *masks, const quarry_image *painting,
                                const quarry_figure *figure, quarry_job *job);
