/* Finding the figure in a picture, and laying the mesh's outline on it. */
#pragma once

#include "statue/trace/align/alignment.h"
#include "statue/trace/align/gbuffer.h"
#include "statue/trace/silhouette/silhouette.h"

typedef struct {
    quarry_silhouette silhouette;
    quarry_alignment alignment;
    bool is_found;       /* or else this is the best of bad guesses */
    bool has_silhouette; /* something stands out from the backdrop */
} quarry_placement;

/* No one threshold suits every backdrop, so several are tried, and the silhouette that is most like
 * the mesh's is kept. It belongs to the scratch. With a `given` alignment, only the silhouette is
 * looked for. */
bool quarry_placement_find(quarry_placement *placement, const quarry_image *picture,
                           const quarry_gbuffer *gbuffer, const quarry_alignment *given,
                           quarry_scratch *scratch, quarry_job *job);

typedef enum {
    QUARRY_SIGHT_UNKNOWN, /* beyond the frame, or below the figure's end */
    QUARRY_SIGHT_BACKDROP,
    QUARRY_SIGHT_FIGURE,
} quarry_sight;

/* What the picture shows at a place in the masks. */
quarry_sight quarry_placement_sight(const quarry_placement *placement, vec2s place);

/* Clears the pixels of a set in the masks where the picture shows anything else. */
void quarry_placement_keep(quarry_byte_image *set, const quarry_placement *placement,
                           quarry_sight sight);

typedef struct {
    float overlap; /* intersection over union, row by row, where the picture shows anything */
    float shown;   /* the share of the mesh's rows that it does show */
} quarry_agreement;

quarry_agreement quarry_placement_agreement(const quarry_placement *placement,
                                            const quarry_gbuffer *gbuffer);

/* Matches the mesh's outline with the silhouette's, up to `reach` pixels away. */
bool quarry_placement_match(quarry_matches *matches, const quarry_placement *placement,
                            const quarry_gbuffer *gbuffer, float reach, quarry_job *job);
