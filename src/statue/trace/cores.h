/* The dark patches of a picture that are inlays rather than shadows. */
#pragma once

#include "statue/trace/align/projection.h"

/* The pictures have the masks' size. */
typedef struct {
    const quarry_projection *projection;
    const quarry_gbuffer *gbuffer;
    quarry_float_image grey;
    float black, stone;          /* its levels on an inlay and on well-lit stone */
    quarry_byte_image inner;     /* what is visible, less a margin along the outline */
    quarry_byte_image explained; /* what the mesh would show about as dark in this light */
    quarry_byte_image hollows;   /* where it expects shadows in any light; empty for gold */
} quarry_core_search;

/* In pixels of the masks. */
enum {
    QUARRY_SMALLEST_INLAY = 110,
    QUARRY_LARGEST_GLINT = 900,
    QUARRY_SEAM_RADIUS = 4, /* gold that is wider is an inlay */
};

/* Both sets start empty. `shadows` gets what is as dark as a core, and was rejected. */
bool quarry_find_cores(quarry_byte_image *cores, quarry_byte_image *shadows,
                       const quarry_core_search *search, quarry_job *job);
