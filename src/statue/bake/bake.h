/* Fills the channels of a figure's `shade`. The mesh is in the statue's frame, with normals. */
#pragma once

#include "statue/anatomy/anatomy.h"

/* Rays from each vertex. With no inward ones the thickness is 0. */
typedef struct {
    int sky, inward;
} quarry_ray_counts;

/* Ambient occlusion in red, thickness in green, and cavity in alpha: 128 where the stone is flat,
 * down to 104 in creases and hollows, up to 152 on ridges. */
bool quarry_bake_light(quarry_rgba *shade, const quarry_mesh *mesh, quarry_ray_counts counts,
                       quarry_job *job);

/* Brings out carving that has been rounded off, most of all above the height of `chin`. */
bool quarry_sharpen_normals(quarry_mesh *mesh, float chin, quarry_job *job);

/* The weights that a file gives its own surface. */
typedef struct {
    const quarry_mesh *mesh;
    const float *head_weights; /* NULL if it gives none */
    mat4s to_statue;
} quarry_skin;

/* The head weight of a figure that has a head. */
bool quarry_bake_head_weight(quarry_rgba *shade, const quarry_mesh *mesh,
                             const quarry_anatomy *anatomy, const quarry_skin *skin,
                             quarry_job *job);
