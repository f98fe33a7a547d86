/* The inlays of an aligned picture, told from its shadows. */
#pragma once

#include "statue/trace/align/projection.h"

typedef struct {
    quarry_byte_image level;     /* antialiased, with the outline at half */
    quarry_byte_image set;       /* the pixels within that outline */
    quarry_byte_image shadows;   /* as dark as an inlay, and rejected */
    quarry_byte_image hollows;   /* where the mesh expects shadows */
    quarry_float_image expected; /* the mesh as plain stone in the picture's light */
    size_t count, shadow_count;
    float black; /* the brightness of obsidian in this picture; 0 if it has none */
} quarry_inlays;

/* The planes belong to the scratch. */
bool quarry_inlays_find(quarry_inlays *inlays, const quarry_projection *projection,
                        const quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job);
