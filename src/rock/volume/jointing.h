/* Bedding and two sets of joints part a rock into blocks, and those that are free to fall have
 * fallen. They leave steps, ledges and overhangs whose faces share three directions. */
#pragma once

#include "rock/volume/body.h"

/* Unit normals: of the beds, and then of the two sets. */
typedef struct {
    vec3s normals[3];
} quarry_jointing;

/* `dip` is the usual slope of the beds. */
quarry_jointing quarry_draw_jointing(quarry_random *random, float dip);

/* Gives the body its shears, without cutting it. */
void quarry_plan_shears(quarry_body *body, quarry_random *random);

/* Takes blocks off the body, from about `largest` metres long down to what its grid can show.
 * `amount` is near 1. */
bool quarry_drop_blocks(quarry_body *body, const quarry_jointing *jointing, quarry_random *random,
                        float largest, float amount, quarry_job *job);
