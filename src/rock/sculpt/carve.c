/* The sculpt proper. It works on each direction's inverse radius: one over the distance to the
 * surface. A plane's inverse radius is a dot product, and cutting takes the greater inverse radius,
 * so no cut can fold the mesh. Each step is a loop over a block of lanes, which the compiler turns
 * into vector instructions. */
#include "rock/sculpt/shape.h"

#include "base/noise.h"

#include "rock/sculpt/strata.glsl"

enum {
    LANES = 32
};

/* Added to the rock's seed, to give each use of noise its own pattern. */
enum {
    SEED_OUTLINE = 0,
    SEED_LUMPS = 2,
    SEED_WARP = 4,
    SEED_ROUGH = 5,
    SEED_CHIPS = 7,
    SEED_FLAKES = 8,
    SEED_CRACKS = 10,
    SEED_GRAIN = 11,
};

/* What is left of the body's depth below the floor. */
static const float BASE_SQUASH = 0.12f;

typedef struct {
    float x[LANES], y[LANES], z[LANES];
} lanes3;

typedef struct {
    lanes3 direction;
    lanes3 warp;
    lanes3 point, turned;                            /* on the cut stone, in radii */
    float first[LANES], second[LANES], third[LANES]; /* the greatest gauges */
    float rough[LANES];                              /* noise that frays every line */
    float reach[LANES];                              /* from the centre to the surface */
    float sunk[LANES];                               /* the share of it that the relief removes */
} block;

SHARED float3 get(const lanes3 *lanes, int i) {
    return make3(lanes->x[i], lanes->y[i], lanes->z[i]);
}

SHARED void set(lanes3 *lanes, int i, float3 value) {
    lanes->x[i] = value.x;
    lanes->y[i] = value.y;
    lanes->z[i] = value.z;
}

/* Quilez's quadratic smooth maximum. */
SHARED float smooth_max(float a, float b, float width) {
    float overlap = max(width - fabsf(a - b), 0.0f);
    return max(a, b) + overlap * overlap * (0.25f / width);
}

/* 1 on a line, falling steeply and then gently to 0 at `width` from it. The floor is rounded over
 * `blunt`, so that a coarse mesh doesn't zigzag along it. */
SHARED float groove(float distance, float width, float blunt) {
    float depth = saturated(1.0f - smooth_max(distance, -distance, blunt) * (1.0f / width));
    return depth * depth * depth;
}

/* Each noise has a loop of its own: V8 interleaves all that a loop holds, and runs out of
 * registers. */
SHARED void faceted(float *restrict values, const lanes3 *at, float frequency, uint32_t seed,
                    int lanes) {
    for (int i = 0; i < lanes; i++)
        values[i] = noise_faceted(scale3(get(at, i), frequency), seed);
}

SHARED void smooth(float *restrict values, const lanes3 *at, float frequency, uint32_t seed,
                   int lanes) {
    for (int i = 0; i < lanes; i++)
        values[i] = noise_smooth(scale3(get(at, i), frequency), seed);
}

SHARED void place(block *work, int i, float3 point) {
    set(&work->point, i, point);
    set(&work->turned, i, noise_turn(point));
}

SHARED void swell_body(block *restrict work, const quarry_rock_shape *shape, int lanes) {
    uint32_t seed = shape->noise_seed;
    for (int i = 0; i < lanes; i++) {
        float3 direction = unit3(get(&work->direction, i));
        set(&work->direction, i, direction);
        place(work, i, times3(direction, shape->stretch));
    }
    float outlines[2][LANES], lumps[2][LANES];
    smooth(outlines[0], &work->point, 0.55f, seed + SEED_OUTLINE, lanes);
    smooth(outlines[1], &work->turned, 1.1f, seed + SEED_OUTLINE + 1, lanes);
    faceted(lumps[0], &work->point, 2.3f, seed + SEED_LUMPS, lanes);
    faceted(lumps[1], &work->turned, 4.9f, seed + SEED_LUMPS + 1, lanes);
    for (int i = 0; i < lanes; i++) {
        work->first[i] = 1.0f - shape->relief.outline * (outlines[0][i] + 0.5f * outlines[1][i]) -
                         shape->relief.lumps * (lumps[0][i] + 0.5f * lumps[1][i]);
        work->second[i] = 0.0f;
        work->third[i] = 0.0f;
    }
    for (int i = 0; i < lanes; i++)
        set(&work->warp, i, noise_faceted3(scale3(get(&work->turned, i), 1.9f), seed + SEED_WARP));
}

SHARED void rank_inverse_radius(block *work, int i, float inverse_radius) {
    float runner_up = min(work->first[i], inverse_radius);
    work->first[i] = max(work->first[i], inverse_radius);
    work->third[i] = max(work->third[i], min(work->second[i], runner_up));
    work->second[i] = max(work->second[i], runner_up);
}

SHARED void cut_planes(block *restrict work, const quarry_rock_shape *shape, float spacing,
                       int lanes) {
    lanes3 bent;
    for (int i = 0; i < lanes; i++) {
        float3 warp = scale3(get(&work->warp, i), shape->relief.warp);
        set(&bent, i, add3(get(&work->direction, i), warp));
    }
    for (int k = 0; k < shape->plane_count; k++) {
        for (int i = 0; i < lanes; i++)
            rank_inverse_radius(work, i, dot3(get(&bent, i), shape->planes[k]));
    }
    float fillet = 0.03f + 3.0f * spacing;
    for (int k = 0; k < shape->notch_count; k++) {
        for (int i = 0; i < lanes; i++) {
            float tread = dot3(get(&bent, i), shape->notches[k][0]);
            float riser = dot3(get(&bent, i), shape->notches[k][1]);
            rank_inverse_radius(work, i, -smooth_max(-tread, -riser, fillet));
        }
    }
}

/* Rounds the edges where two gauges are close, and knocks chips out of them. */
SHARED void wear_edges(block *restrict work, const quarry_rock_shape *shape, float spacing,
                       int lanes) {
    uint32_t seed = shape->noise_seed;
    float wear = max(shape->wear, 1.7f * spacing / (1.0f + 6.0f * spacing));
    float fine = ramp(0.12f, 0.02f, spacing);
    float from_edge[LANES], coarse[LANES], finer[LANES], chips[LANES];
    for (int i = 0; i < lanes; i++) {
        float lesser_faces = smooth_max(work->second[i], work->third[i], wear);
        work->reach[i] = 1.0f / smooth_max(work->first[i], lesser_faces, wear);
        from_edge[i] = smooth_max(work->first[i] - lesser_faces, 0.0f, wear);
        place(work, i, scale3(get(&work->point, i), work->reach[i]));
    }
    faceted(coarse, &work->point, 7.0f, seed + SEED_ROUGH, lanes);
    faceted(finer, &work->turned, 19.0f, seed + SEED_ROUGH + 1, lanes);
    faceted(chips, &work->turned, 4.2f, seed + SEED_CHIPS, lanes);
    for (int i = 0; i < lanes; i++) {
        work->rough[i] = (coarse[i] + 0.45f * finer[i]) * fine;
        float chip = chips[i] + 0.55f * work->rough[i];
        float bite = smooth_max(chip + 0.1f - 6.0f * from_edge[i], 0.0f, 0.05f + 4.0f * spacing);
        work->sunk[i] = shape->relief.chipping * bite;
    }
}

SHARED void open_joints(block *restrict work, const quarry_rock_shape *shape, float spacing,
                        int lanes) {
    for (int k = 0; k < shape->joint_count; k++) {
        quarry_joint joint = shape->joints[k];
        float width = max(0.006f + 0.3f * joint.step, 1.1f * spacing);
        float cleft = 0.012f * ramp(0.05f, 0.01f, spacing);
        float3 along = noise_turn(joint.normal);
        for (int i = 0; i < lanes; i++) {
            float3 at = get(&work->point, i);
            float3 bent = add3(at, scale3(get(&work->warp, i), 0.11f));
            float beyond = dot3(bent, joint.normal) - joint.distance + 0.022f * work->rough[i];
            float open = ramp(-0.3f, 0.45f, dot3(at, along));
            float sunk =
                joint.step * ramp(-width, width, beyond) +
                cleft * groove(beyond - width, 0.028f + 2.0f * spacing, 0.004f + 2.0f * spacing) *
                    saturated(0.6f + work->rough[i]);
            work->sunk[i] += sunk * open;
        }
    }
}

/* Flakes that have come away, ridged cracks, and grain. */
SHARED void weather(block *restrict work, const quarry_rock_shape *shape, float spacing,
                    int lanes) {
    uint32_t seed = shape->noise_seed;
    quarry_relief relief = shape->relief;
    float riser = 0.012f + 2.0f * spacing;
    float crack_width = 0.045f + 2.5f * spacing;
    float crack_depth = relief.cracks;
    float grain_depth = relief.grain * ramp(0.12f, 0.02f, spacing);
    lanes3 sheet;
    for (int i = 0; i < lanes; i++)
        set(&sheet, i, times3(get(&work->turned, i), make3(1.2f, 2.6f, 1.5f)));
    float broads[LANES], smalls[LANES], lines[LANES], grains[LANES];
    faceted(broads, &sheet, 1.0f, seed + SEED_FLAKES, lanes);
    faceted(smalls, &work->point, 3.4f, seed + SEED_FLAKES + 1, lanes);
    faceted(lines, &work->turned, 0.9f, seed + SEED_CRACKS, lanes);
    faceted(grains, &work->point, 31.0f, seed + SEED_GRAIN, lanes);
    for (int i = 0; i < lanes; i++) {
        float rough = work->rough[i];
        float broad = broads[i] + 0.1f * rough, small = smalls[i] + 0.12f * rough;
        /* Each scar is deepest at its rim and fades out, as a flake tapers. */
        float scar = ramp(-riser, riser, broad - 0.1f) * saturated(1.0f - 1.3f * broad);
        float flakes = scar * saturated(0.45f + small) + 0.7f * fabsf(small);

        float line = lines[i] + 0.06f * rough;
        float open = 0.7f * work->warp.y[i] - 0.6f * broad;
        float crack = groove(line, crack_width, 0.004f + 3.0f * spacing) *
                      ramp(0.05f, 0.5f, open + 0.35f * rough);

        float grain = grains[i] * 0.3f + 1.4f * rough;
        work->sunk[i] += relief.flakes * flakes + crack_depth * crack + grain_depth * grain;
    }
}

SHARED void erode_strata(block *restrict work, const quarry_rock_shape *shape, float spacing,
                         int lanes) {
    float blur = 0.7f * spacing * sqrtf(dot3(shape->bedding, shape->bedding));
    for (int i = 0; i < lanes; i++) {
        float depth = dot3(get(&work->point, i), shape->bedding) + 0.06f * work->rough[i];
        float soft = 0.5f - strata_hardness(depth, blur, shape->noise_seed);
        float upward = work->direction.y[i];
        float exposed = (1.0f - upward * upward) * (1.0f + 0.6f * work->warp.x[i]);
        work->sunk[i] += shape->relief.strata * soft * exposed;
    }
}

SHARED void settle(block *restrict work, const quarry_rock_shape *shape, float spacing, int lanes) {
    float wear = max(shape->wear, 0.05f + 2.2f * spacing);
    float3 radii = make3(shape->radii.x, shape->radii.y, shape->radii.z);
    float3 centre = make3(shape->centre.x, shape->centre.y, shape->centre.z);
    for (int i = 0; i < lanes; i++) {
        float3 direction = get(&work->direction, i);
        float inverse_radius = (1.0f + work->sunk[i]) / work->reach[i];
        float floored = smooth_max(inverse_radius, -direction.y / shape->floor, wear);
        float reach = 1.0f / mix(floored, inverse_radius, BASE_SQUASH);
        set(&work->point, i, add3(centre, scale3(times3(direction, radii), reach)));
    }
}

/* `lanes` is a constant in each caller. A short last block repeats its final direction. */
SHARED void carve(vec3s *points, const quarry_rock_shape *planned, const vec3s *directions,
                  size_t count, float spacing, int lanes) {
    const quarry_rock_shape shape = *planned;
    block work;
    for (size_t first = 0; first < count; first += lanes) {
        int used = count - first < (size_t)lanes ? (int)(count - first) : lanes;
        for (int i = 0; i < lanes; i++) {
            const vec3s *direction = &directions[first + quarry_min(i, used - 1)];
            set(&work.direction, i, make3(direction->x, direction->y, direction->z));
        }
        swell_body(&work, &shape, lanes);
        cut_planes(&work, &shape, spacing, lanes);
        wear_edges(&work, &shape, spacing, lanes);
        open_joints(&work, &shape, spacing, lanes);
        weather(&work, &shape, spacing, lanes);
        if (shape.relief.strata > 0.0f)
            erode_strata(&work, &shape, spacing, lanes);
        settle(&work, &shape, spacing, lanes);
        for (int i = 0; i < used; i++)
            points[first + i] = quarry_vec3(work.point.x[i], work.point.y[i], work.point.z[i]);
    }
}

static void carve_vector(vec3s *points, const quarry_rock_shape *shape, const vec3s *directions,
                         size_t count, float spacing) {
    carve(points, shape, directions, count, spacing, LANES);
}

QUARRY_WIDE static void carve_wide(vec3s *points, const quarry_rock_shape *shape,
                                   const vec3s *directions, size_t count, float spacing) {
    carve(points, shape, directions, count, spacing, LANES);
}

void quarry_rock_points(vec3s *points, const quarry_rock_shape *shape, const vec3s *directions,
                        size_t count, float spacing) {
    if (quarry_has_wide_vectors())
        carve_wide(points, shape, directions, count, spacing);
    else
        carve_vector(points, shape, directions, count, spacing);
}

void quarry_rock_points_by(quarry_carver carver, vec3s *points, const quarry_rock_shape *shape,
                           const vec3s *directions, size_t count, float spacing) {
    if (carver == QUARRY_CARVE_SCALAR)
        carve(points, shape, directions, count, spacing, 1);
    else if (carver == QUARRY_CARVE_VECTOR)
        carve_vector(points, shape, directions, count, spacing);
    else
        quarry_rock_points(points, shape, directions, count, spacing);
}
