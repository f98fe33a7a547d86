#include "rock/volume/slivers.h"

#include "base/noise.h"

#include <string.h>

enum {
    SIDE = QUARRY_BRICK_SIDE
};

/* The share of air round a place, beyond which it is a sliver or a slit. */
static const float SLIVER_AIR = 0.75f, SLIT_AIR = 0.25f;

/* A box filter of five nodes along one axis. Rows run on into each other, at margins
 * that are all air. */
static void blur_along(float *to, const float *from, const quarry_body *body, int axis) {
    size_t stride = (size_t)(axis > 0 ? body->size[0] : 1) * (axis > 1 ? body->size[1] : 1);
    size_t count = quarry_body_node_count(body);
    memcpy(to, from, count * sizeof *to);
    for (size_t node = 2 * stride; node + 2 * stride < count; node++)
        to[node] = 0.2f * (from[node - 2 * stride] + from[node - stride] + from[node] +
                           from[node + stride] + from[node + 2 * stride]);
}

static vec3s place_in(const quarry_brick *brick, int node, vec3s origin, float voxel) {
    const int *at = brick->origin.at;
    int x = at[0] + node % SIDE, y = at[1] + node / SIDE % SIDE, z = at[2] + node / (SIDE * SIDE);
    return quarry_along(origin, quarry_vec3(x, y, z), voxel);
}

/* Each of the body's nodes takes the share of air at the grid's nearest. */
static void sample_air(float *air, const quarry_body *body, const quarry_sparse_grid *grid,
                       vec3s origin, float scale) {
    for (size_t node = 0; node < quarry_body_node_count(body); node++) {
        vec3s at =
            glms_vec3_divs(glms_vec3_sub(quarry_body_node_place(body, node), origin), body->voxel);
        quarry_node nearest = {
            {(int)(at.x + 0.5f), (int)(max(at.y, 0.0f) + 0.5f), (int)(at.z + 0.5f)}};
        uint32_t brick = quarry_sparse_grid_find(grid, nearest);
        int place =
            quarry_brick_place(nearest.at[0] % SIDE, nearest.at[1] % SIDE, nearest.at[2] % SIDE);
        air[node] = brick == QUARRY_NO_BRICK
                        ? 1.0f
                        : ramp(-1.0f, 1.0f, grid->bricks[brick].values[place] / scale);
    }
}

bool quarry_break_slivers(quarry_sparse_grid *grid, vec3s origin, float scale, quarry_body *body,
                          quarry_job *job) {
    size_t count = quarry_body_node_count(body);
    float *air = quarry_alloc(count, 2 * sizeof *air, job);
    if (!air)
        return false;
    sample_air(air, body, grid, origin, scale);
    for (int axis = 0; axis < 3; axis++) {
        blur_along(air + count, air, body, axis);
        blur_along(air, air + count, body, axis);
    }
    for (size_t node = 0; node < count; node++)
        body->nodes[node].x =
            7.0f * ramp(SLIVER_AIR, 1.0f, air[node]) - 4.0f * ramp(SLIT_AIR, 0.0f, air[node]);
    quarry_free(air);
#pragma omp parallel for schedule(dynamic, 16) num_threads(quarry_threads(job))
    for (size_t index = 0; index < grid->brick_count; index++) {
        quarry_brick *brick = &grid->bricks[index];
        for (int i = 0; i < QUARRY_BRICK_NODES; i++) {
            vec3s place = place_in(brick, i, origin, body->voxel);
            if (place.y > body->floor && fabsf(brick->values[i] / scale) < 6.0f)
                brick->values[i] += scale * quarry_body_at(body, place).x;
        }
    }
    return true;
}
