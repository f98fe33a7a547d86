/* Sows the meadow with square tiles of instanced blades, thinning out away from the eye. */
#pragma once

#include "render/gpu/gpu.h"

enum {
    QUARRY_GRASS_GRADES = 4, /* of blade, with one to four segments */
    QUARRY_MOST_BATCHES = 8192,
};

/* An instance. One blade would be too little work to keep a GPU, or a software renderer, busy. */
typedef struct {
    int16_t column, row; /* of the tile */
    int16_t first_blade, segments;
} quarry_batch;

typedef struct {
    quarry_gpu_mesh meshes[QUARRY_GRASS_GRADES]; /* which share their indices */
    quarry_batch batches[QUARRY_GRASS_GRADES][QUARRY_MOST_BATCHES];
    int counts[QUARRY_GRASS_GRADES];
} quarry_grass;

void quarry_upload_grass(quarry_grass *grass, quarry_gpu *gpu);

/* Draws nearest first. Within `lush_distance` every blade is drawn. */
void quarry_draw_grass(quarry_grass *grass, quarry_gpu *gpu, quarry_gpu_pipeline pipeline,
                       mat4s to_clip, vec3s eye, float lush_distance);

/* Draws evenly thinned grass around the middle, whatever the eye, for a shadow map. */
void quarry_draw_grass_shadows(quarry_grass *grass, quarry_gpu *gpu, quarry_gpu_pipeline pipeline,
                               float reach);

/* Makes a tileable picture of short and fallen leaves, for the ground between the blades. */
bool quarry_make_leaf_litter(quarry_image *litter, quarry_job *job);
