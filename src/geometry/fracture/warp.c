#include "geometry/fracture/warp.h"

#include "base/noise.h"

/* At right angles to each other, and askew to the axes along which things are modelled. */
static const dvec3 axes[3] = {{0.0, 0.8, 0.6}, {-0.8, 0.36, -0.48}, {-0.6, -0.48, 0.64}};

#define LACUNARITY 2.3f
#define GAIN 0.46f

/* The first octave is smooth, which makes a break conchoidal; the others are facets and steps. */
static double shear(const quarry_warp *warp, int axis, dvec3 point) {
    float u = (float)dvec3_dot(point, axes[(axis + 1) % 3]);
    float v = (float)dvec3_dot(point, axes[(axis + 2) % 3]);
    float3 place = noise_turn(make3(u * warp->frequency, v * warp->frequency, 0.37f));
    uint32_t seed = warp->seed * 64u + (uint32_t)axis * 16u;
    float sum = noise_smooth(scale3(place, 0.6f), seed), amplitude = 1.0f;
    for (int octave = 1; octave < warp->octaves; octave++) {
        place = noise_turn(scale3(place, LACUNARITY));
        amplitude *= GAIN;
        sum += amplitude * noise_faceted(place, seed + (uint32_t)octave);
    }
    return warp->amplitude * sum;
}

dvec3 quarry_warp_point(const quarry_warp *warp, vec3s point) {
    dvec3 place = dvec3_scale(dvec3_sub(dvec3_of(point), warp->centre), 1.0 / warp->radius);
    place = dvec3_along(place, warp->grain, -dvec3_dot(place, warp->grain));
    for (int axis = 0; axis < 3 && warp->octaves > 0; axis++)
        place = dvec3_along(place, axes[axis], shear(warp, axis, place));
    return place;
}

vec3s quarry_unwarp_point(const quarry_warp *warp, dvec3 point) {
    for (int axis = 2; axis >= 0 && warp->octaves > 0; axis--)
        point = dvec3_along(point, axes[axis], -shear(warp, axis, point));
    point =
        dvec3_along(point, warp->grain,
                    dvec3_dot(point, warp->grain) / (1.0 - dvec3_dot(warp->grain, warp->grain)));
    return dvec3_rounded(dvec3_along(warp->centre, point, warp->radius));
}
