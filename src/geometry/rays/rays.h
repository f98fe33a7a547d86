/* Rays, nearest points and overlaps against a mesh, on a 4-wide bounding volume hierarchy. Both
 * sides of a triangle block, and no ray slips between neighbours. Any number of threads may ask at
 * once, and the answers are the same on every processor. */
#pragma once

#include "geometry/mesh/mesh.h"

typedef struct quarry_rays quarry_rays;

typedef struct {
    uint32_t triangle; /* QUARRY_NO_INDEX for a miss */
    float distance;    /* in lengths of the direction; infinite for a miss */
    float u, v;        /* the weights of the triangle's second and third corners */
    bool back;         /* whether the ray met the side that faces in */
} quarry_hit;

/* Copies the positions and indices, so the mesh may change afterwards. Returns NULL on failure. */
quarry_rays *quarry_rays_create(const quarry_mesh *mesh, quarry_job *job);
void quarry_rays_free(quarry_rays *rays);

/* `reach` may be INFINITY. A ray that starts on the surface must first be moved off it. */
quarry_hit quarry_rays_hit(const quarry_rays *rays, vec3s origin, vec3s direction, float reach);
bool quarry_rays_blocked(const quarry_rays *rays, vec3s origin, vec3s direction, float reach);

typedef struct {
    uint32_t triangle; /* QUARRY_NO_INDEX if none is within reach */
    float distance;    /* infinite if none is */
    float u, v;        /* the weights of the triangle's second and third corners */
    vec3s point;
} quarry_nearest;

/* The surface's nearest point. `reach` may be INFINITY; a short one is faster. */
quarry_nearest quarry_rays_nearest(const quarry_rays *rays, vec3s point, float reach);

/* Returns false to end the search. */
typedef bool quarry_triangle_fn(void *user, uint32_t triangle, const vec3s corners[3]);

/* Visits each triangle whose own box overlaps or touches this one. False if a visit ended it. */
bool quarry_rays_in_box(const quarry_rays *rays, quarry_box box, quarry_triangle_fn *visit,
                        void *user);

/* Direction `index` of `count` that are spread evenly, cosine-weighted, about a unit normal.
 * `turn`, from 0 to 1, spins the set about the normal, so that neighbours can sample different
 * ones. */
vec3s quarry_cosine_direction(vec3s normal, int index, int count, float turn);

/* A place on the triangle. Over many seeds they cover it evenly. */
vec3s quarry_point_on(const quarry_mesh *mesh, uint32_t triangle, uint32_t seed);
