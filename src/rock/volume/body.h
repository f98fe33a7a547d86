/* The rough form of a rock before it is broken and weathered: signed distances on a grid. */
#pragma once

#include "base/random.h"
#include "geometry/mesh/mesh.h"
#include "rock/sculpt/shape.h"

/* In metres. Starts as {0}; free `nodes` with quarry_free. */
typedef struct {
    quarry_box box; /* round the form */
    float floor;    /* the height of a flat base, through which the form runs on; or -INFINITY */
    float reach;    /* the farthest that erosion may move the surface */
    float voxel;    /* the spacing at which the finished surface is to be sampled */
    vec3s bedding;  /* the normal of the beds, along which columns also run */
    vec3s origin;
    float cell;
    int size[3];
    /* x is the distance, negative inside. y, from 0 to 1, is how much the place yields to erosion.
     */
    vec2s *nodes;
} quarry_body;

/* Makes a grid round the box, with room for erosion, for a surface of about this area and this many
 * voxels. */
bool quarry_body_create(quarry_body *body, quarry_box box, float area, float voxels, float reach,
                        quarry_job *job);

static inline size_t quarry_body_node_count(const quarry_body *body) {
    return (size_t)body->size[0] * body->size[1] * body->size[2];
}

static inline vec3s quarry_body_node_place(const quarry_body *body, size_t node) {
    size_t row = node / body->size[0], y = row % body->size[1], z = row / body->size[1];
    return quarry_along(body->origin, quarry_vec3(node % body->size[0], y, z), body->cell);
}

/* Trilinear. Beyond the grid, the nearest node's. */
static inline vec2s quarry_body_at(const quarry_body *body, vec3s point) {
    size_t node = 0, strides[3] = {1, body->size[0], (size_t)body->size[0] * body->size[1]};
    float shares[3];
    for (int axis = 0; axis < 3; axis++) {
        float along = (point.raw[axis] - body->origin.raw[axis]) / body->cell;
        along = min(max(along, 0.0f), (float)body->size[axis] - 1.001f);
        node += (size_t)(int)along * strides[axis];
        shares[axis] = along - (float)(int)along;
    }
    vec2s result;
    for (int k = 0; k < 2; k++) {
        float rows[4];
        for (int i = 0; i < 4; i++) {
            const vec2s *row = body->nodes + node + (i & 1) * strides[1] + (i >> 1) * strides[2];
            rows[i] = mix(row[0].raw[k], row[1].raw[k], shares[0]);
        }
        result.raw[k] =
            mix(mix(rows[0], rows[1], shares[1]), mix(rows[2], rows[3], shares[1]), shares[2]);
    }
    return result;
}

/* Inigo Quilez's quadratic smooth maximum, which blends over `width`. */
SHARED float quarry_smooth_max(float a, float b, float width) {
    float overlap = max(width - fabsf(a - b), 0.0f);
    return max(a, b) + 0.25f * overlap * overlap / width;
}

/* A preset's form, about as large as the definition asks, with the middle of its base at 0. */
bool quarry_body_of_preset(quarry_body *body, vec3s *extent, const quarry_rock_def *def,
                           float voxels, quarry_job *job);

/* The union of all that the definition's blockout encloses. It may be open, inside out or of many
 * overlapping parts. */
bool quarry_body_of_blockout(quarry_body *body, const quarry_rock_def *def, float voxels,
                             quarry_job *job);

/* Any direction, from arithmetic alone. */
vec3s quarry_random_direction(quarry_random *random);
