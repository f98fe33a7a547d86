/* The picture, laid on the masks. */
#pragma once

#include "statue/trace/align/placement.h"

static inline bool quarry_is_gold(quarry_inlay inlay) {
    return inlay == QUARRY_INLAY_GOLD || inlay == QUARRY_INLAY_KINTSUGI;
}

typedef struct {
    quarry_placement placement;
    quarry_float_image luma;
    quarry_float_image gold;   /* 0 on the stone, 1 on pure gold; empty unless gold is looked for */
    quarry_byte_image visible; /* where both the mesh and the picture show the figure */
    float fit;                 /* the silhouettes' overlap, before any bend */
    bool is_other_shape;       /* so its carving may not be the mesh's either */
    int slack;                 /* pixels by which like features may miss each other */
    float softness;            /* pixels of the masks that one of the picture covers */
} quarry_projection;

/* Aligns the picture, unless def->align does, or as best it can if no figure is found. All that is
 * made belongs to the scratch. */
bool quarry_project(quarry_projection *projection, const quarry_image *picture,
                    const quarry_gbuffer *gbuffer, const quarry_statue_def *def,
                    quarry_scratch *scratch, quarry_job *job);

/* The alignment's affine part, as --align takes it. */
void quarry_alignment_to_numbers(float numbers[6], const quarry_alignment *alignment,
                                 const quarry_gbuffer *gbuffer);
