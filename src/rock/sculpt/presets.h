/* What each preset is made of. Lengths are shares of the rock's radius. */
#pragma once

#include "base/c_glsl.h"

#include <quarry/rock.h>

typedef struct {
    float low, high;
} quarry_interval;

/* How strongly each band of noise displaces the surface. */
typedef struct {
    float outline, lumps; /* on what the cuts leave of the round body */
    float warp;           /* bends the cut faces and their edges */
    float cracks, flakes, chipping, grain;
    float strata;
} quarry_relief;

typedef struct {
    quarry_interval height, depth; /* of the body, whose width is 1 */
    quarry_interval cuts;
    quarry_interval cut_distance; /* from the centre */
    quarry_interval cap_distance; /* of a first cut across the top */
    float cap_tilt;
    float cut_rise; /* scales the upward part of the other cuts' normals: 0 makes walls */
    int chips;      /* shallow cuts that take the corners off */
    int notches;    /* blocks that have fallen out of an edge */
    int joints;     /* fractures that run through the stone */
    float joint_step;
    float joint_rise;
    float floor; /* below the centre */
    float wear;  /* the width of a worn edge */
    quarry_relief relief;
} quarry_form;

/* Colours are linear; the rest are shares from 0 to 1. */
typedef struct {
    float3 light, dark, accent;
    float accents, speckle, veins, lichen, moss, dust, roughness;
} quarry_finish;

typedef struct {
    float metres;
    quarry_form form;
    quarry_finish finish;
} quarry_rock_preset;

const quarry_rock_preset *quarry_find_preset(quarry_preset preset);
