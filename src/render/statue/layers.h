/* Lays a statue's meshes out for drawing. */
#pragma once

#include "render/gpu/upload.h"
#include "scene/statue/statue.h"

enum {
    /* A vertex's piece and the one beyond, then a distance and a width. */
    QUARRY_PIECE_ATTRIBUTE = 3
};

/* Each wall gains the face that it turns to the other piece. Triangles are put nearest first, since
 * most of a frame goes on shading, and the depth test spares what is already covered. */
bool quarry_statue_upload_layer(quarry_gpu_mesh *uploaded, quarry_gpu *gpu,
                                const quarry_statue_data *statue, const quarry_scene_mesh *mesh,
                                bool is_wall, quarry_job *job);
