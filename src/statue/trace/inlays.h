/* The inlays of an aligned picture, told from its shadows. */
#pragma once

#include "statue/trace/align/projection.h"

typedef struct {
    quarry_plane level;   /* antialiased, with the outline at half */
    quarry_plane set;     /* the pixels within that outline */
    quarry_plane shadows; /* as dark as an inlay, and rejected */
    quarry_plane hollows; /* where the mesh expects shadows */
    size_t count, shadow_count;
    float black; /* the brightness of obsidian in this picture; 0 if it has none */
} quarry_inlays;

/* The planes belong to the scratch. */
bool quarry_inlays_find(quarry_inlays *inlays, const quarry_projection *projection,
                        const quarry_frontage *front, quarry_scratch *scratch, quarry_job *job);
