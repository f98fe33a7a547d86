/* What a scene of a plain mesh holds: one mesh inside the unit sphere, whose `shade` is its sRGB
 * vertex colours; its textures, `exact` where they are data rather than colour; and its parts.
 * Normals of no length ask for flat shading. */
#pragma once

#include "scene/scene.h"

#define QUARRY_MODEL_PARTS "model.parts"

enum {
    QUARRY_MOST_MODEL_IMAGES = 1024,
    QUARRY_MOST_PART_TRIANGLES = 1 << 24, /* what a float can count */
    QUARRY_MODEL_MAPS = 5, /* colour, metal and roughness, normal, occlusion, emission */
    QUARRY_MODEL_NORMAL_MAP = 2,
};

/* A run of triangles of one material, which starts where the part before it ends. All floats, so
 * that a list of parts is a list of a scene's numbers. */
typedef struct {
    float triangle_count;
    float color[4], emissive[3];
    float metallic, roughness;
    float alpha_cutoff; /* 0 keeps everything */
    float is_blended;
    float maps[QUARRY_MODEL_MAPS]; /* places among the scene's images, or -1 */
} quarry_model_part;

#define QUARRY_PART_FLOATS (sizeof(quarry_model_part) / sizeof(float))
