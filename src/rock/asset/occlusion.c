/* A star-shaped surface is a height field on a sphere, so horizons can be found by walking over it,
 * as in Bavoil, Sainz and Dimitrov's horizon-based occlusion, with no rays. */
#include "rock/asset/occlusion.h"

#include "rock/asset/cube.h"
#include "rock/sculpt/sculpt.h"

enum {
    SIDE = 56,
    BEARINGS = 8,
    STEPS = 4,
};

/* Shares of the radius. Each step is twice as long as the last. */
static const float FIRST_STEP = 0.045f;
/* Horizons lower than this sine are only the surface's own grain. */
static const float LOWEST_HORIZON = 0.08f;

static const vec2s bearings[BEARINGS] = {
    {{1, 0}},  {{0.7071f, 0.7071f}},   {{0, 1}},  {{-0.7071f, 0.7071f}},
    {{-1, 0}}, {{-0.7071f, -0.7071f}}, {{0, -1}}, {{0.7071f, -0.7071f}},
};

/* The sine of the highest angle at which the rock rises, in one direction along the surface. */
static float horizon(const quarry_rock_sample *grid, const quarry_rock_sample *from, vec3s heading,
                     const quarry_rock_shape *shape) {
    float highest = LOWEST_HORIZON;
    for (int step = 0; step < STEPS; step++) {
        float distance = FIRST_STEP * shape->radius * (float)(1 << step);
        vec3s ahead = quarry_along(from->position, heading, distance);
        vec2s place;
        int face = quarry_cube_locate(&place, quarry_rock_direction(shape, ahead), SIDE);
        size_t point = quarry_cube_point(SIDE, face, (int)(place.x + 0.5f), (int)(place.y + 0.5f));
        vec3s offset = glms_vec3_sub(grid[point].position, from->position);
        float length = glm_max(glms_vec3_norm(offset), 0.5f * distance);
        highest = glm_max(highest, glms_vec3_dot(offset, from->normal) / length);
    }
    return highest - LOWEST_HORIZON;
}

static float ao_of(const quarry_rock_sample *grid, const quarry_rock_sample *sample,
                   const quarry_rock_shape *shape) {
    vec3s other = fabsf(sample->normal.y) < 0.9f ? quarry_vec3(0, 1, 0) : quarry_vec3(1, 0, 0);
    vec3s east = glms_vec3_crossn(other, sample->normal);
    vec3s north = glms_vec3_cross(sample->normal, east);
    float hidden = 0.0f;
    for (int i = 0; i < BEARINGS; i++) {
        vec3s heading = quarry_along(glms_vec3_scale(east, bearings[i].x), north, bearings[i].y);
        hidden += horizon(grid, sample, heading, shape);
    }
    return 1.0f - hidden / BEARINGS;
}

bool quarry_measure_occlusion(quarry_float_image *ao, const quarry_rock_shape *shape,
                              quarry_job *job) {
    size_t count = quarry_cube_point_count(SIDE);
    vec3s *directions = quarry_alloc(count, sizeof *directions, job);
    quarry_rock_sample *grid = quarry_alloc(count, sizeof *grid, job);
    bool ok = directions && grid &&
              quarry_float_image_create(ao, SIDE + 1, QUARRY_CUBE_FACES * (SIDE + 1), job);
    if (ok) {
        quarry_cube_directions(directions, SIDE);
#pragma omp parallel num_threads(quarry_threads(job))
        {
#pragma omp for
            for (size_t first = 0; first < count; first += SIDE + 1)
                quarry_probe_rock(grid + first, shape, directions + first, SIDE + 1,
                                  GLM_PI_2f / SIDE);
#pragma omp for
            for (size_t point = 0; point < count; point++)
                ao->values[point] = ao_of(grid, &grid[point], shape);
        }
    }
    quarry_free(grid);
    quarry_free(directions);
    return ok;
}

float quarry_ao_at(const quarry_float_image *ao, vec3s direction) {
    vec2s place;
    int face = quarry_cube_locate(&place, direction, SIDE);
    int column = quarry_min((int)place.x, SIDE - 1), row = quarry_min((int)place.y, SIDE - 1);
    const float *near = &ao->values[quarry_cube_point(SIDE, face, column, row)];
    const float *far = near + SIDE + 1;
    float across = place.x - (float)column;
    return glm_lerp(glm_lerp(near[0], near[1], across), glm_lerp(far[0], far[1], across),
                    place.y - (float)row);
}
