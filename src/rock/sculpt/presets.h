/* What each preset is made of. */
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

/* A star-shaped rock. Lengths are shares of its radius. */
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

/* What a rock is cut from. All but the first are volumes, of any shape. */
typedef enum {
    QUARRY_BODY_STAR,
    QUARRY_BODY_LOBES,
    QUARRY_BODY_BLOCKS,
    QUARRY_BODY_MOUND,
    QUARRY_BODY_WALL,
} quarry_body_kind;

/* How a volume of the stone breaks and weathers, a blockout's too. Most are strengths near 1. */
typedef struct {
    float steps;  /* between the blocks that fractures part */
    float scoops; /* conchoidal hollows that meet in ridges */
    float lumps;
    float joints; /* upright fractures */
    float beds;   /* ledges */
    float pits;   /* left by dissolving */
    float foliation;
    float blocks;       /* the width of a preset's jointed blocks, as a share of its own; or 0 */
    float dip;          /* the slope of its beds */
    float column_width; /* in metres; 0 for no columns */
} quarry_geology;

/* Colours are linear; the rest are shares from 0 to 1. */
typedef struct {
    float3 light, dark, accent;
    float accents, speckle, veins, lichen, moss, dust, roughness;
    float film; /* dark growth, on a volume */
} quarry_finish;

typedef struct {
    float metres;
    quarry_body_kind body;
    quarry_form form; /* of a volume, only the height, depth and cuts */
    quarry_geology geology;
    quarry_finish finish;
} quarry_rock_preset;

const quarry_rock_preset *quarry_find_preset(quarry_preset preset);

static inline bool quarry_is_volume(const quarry_rock_def *def) {
    return def->shape || quarry_find_preset(def->preset)->body != QUARRY_BODY_STAR;
}
