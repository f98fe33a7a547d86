/* A camera's run through the frames of a film, or a single picture. */
#pragma once

#include "host/native/offscreen_render.h"

/* Each of these holds where it starts and, if it runs, then where it ends. */
typedef struct {
    quarry_numbers pointer, orbit, damage;
} quarry_moves;

typedef struct {
    quarry_moves moves;
    int frame_count;
    double frame_rate;
    bool loops;

    /* The rest starts as 0. */
    quarry_camera camera;
    int64_t steps; /* since the first frame */
} quarry_take;

/* The moves replace the pointer, orbit and damage of `render`. Always close the take. */
bool quarry_take_open(quarry_take *take, const quarry_scene *scene, const quarry_render_def *render,
                      quarry_job *job);
/* Makes `image`, with straight alpha. Ask for the frames in order. */
bool quarry_take_shoot(quarry_take *take, int frame, quarry_image *image, quarry_job *job);
void quarry_take_close(quarry_take *take);
