/* A rock's shape, as a function from directions to points. Direction d gives the point
 * centre + t * (radii * d) for some t > 0, so the rock is star-shaped about its centre. */
#pragma once

#include "base/maths.h"
#include "rock/sculpt/presets.h"

enum {
    QUARRY_MOST_CUTS = 24,
    QUARRY_MOST_PLANES = 48,
    QUARRY_MOST_NOTCHES = 6,
    QUARRY_MOST_JOINTS = 4,
};

/* A fracture through the stone, beyond which the surface stands lower. */
typedef struct {
    float3 normal;
    float distance, step;
} quarry_joint;

typedef struct {
    /* In metres. The box stands on y = 0, or is centred on it for a rock of any side. */
    vec3s centre, radii;
    float radius; /* the unit of the relief, the cavity and the paint */
    quarry_box box;

    /* The rest is in a frame where the body is the unit sphere. */
    uint32_t noise_seed;
    float3 stretch; /* radii / radius */
    float3 bedding; /* the gradient of the strata's count */
    float floor, wear;
    quarry_relief relief;
    int plane_count, notch_count, joint_count;
    float3 planes[QUARRY_MOST_PLANES];      /* each normal over its distance from the centre */
    float3 notches[QUARRY_MOST_NOTCHES][2]; /* pairs of such planes: what is beyond both is gone */
    quarry_joint joints[QUARRY_MOST_JOINTS];
} quarry_rock_shape;

static inline vec3s quarry_rock_extent(const quarry_rock_def *def) {
    return quarry_vec3(def->extent.values[0], def->extent.values[1], def->extent.values[2]);
}

/* What a blockout of this size is scaled by, about the origin. */
static inline vec3s quarry_blockout_scale(const quarry_rock_def *def, vec3s size) {
    if (def->extent.count > 0)
        return glms_vec3_div(quarry_rock_extent(def), size);
    return glms_vec3_fill(isnan(def->metres) ? 1.0f : def->metres / glms_vec3_max(size));
}

/* The longest side of a rock that has no blockout. */
static inline float quarry_rock_metres(const quarry_rock_def *def) {
    if (def->extent.count > 0)
        return glms_vec3_max(quarry_rock_extent(def));
    return isnan(def->metres) ? quarry_find_preset(def->preset)->metres : def->metres;
}

/* The definition must be in range. Its detail plays no part. */
quarry_rock_shape quarry_plan_rock(const quarry_rock_def *def);

/* Directions may have any length but zero, and may be the same array as the points. `spacing` is
 * the angle between samples: edges too sharp to show at it are widened, and 0 widens none. */
void quarry_rock_points(vec3s *points, const quarry_rock_shape *shape, const vec3s *directions,
                        size_t count, float spacing);

typedef enum {
    QUARRY_CARVE_SCALAR,
    QUARRY_CARVE_VECTOR, /* SSE2, NEON or SIMD128 */
    QUARRY_CARVE_WIDE,   /* AVX2, where the processor has it */
} quarry_carver;

/* The same with a choice of code, all of which give the same bytes. */
void quarry_rock_points_by(quarry_carver carver, vec3s *points, const quarry_rock_shape *shape,
                           const vec3s *directions, size_t count, float spacing);

/* The direction in which a point lies, not of unit length. */
static inline vec3s quarry_rock_direction(const quarry_rock_shape *shape, vec3s point) {
    return glms_vec3_div(glms_vec3_sub(point, shape->centre), shape->radii);
}
