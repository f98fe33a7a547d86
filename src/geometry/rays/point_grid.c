#include "geometry/rays/point_grid.h"

#include "base/random.h"

/* Cells are twice the reach wide, so that eight cover a place's surroundings. */
static uint32_t cell_at(float reach, size_t cell_count, vec3s place) {
    const float farthest_cell = 1e9f;
    uint32_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        float cell =
            glm_clamp(floorf(place.raw[axis] / (2.0f * reach)), -farthest_cell, farthest_cell);
        hash = quarry_hash(hash + (uint32_t)(int32_t)cell);
    }
    return hash % cell_count;
}

bool quarry_point_grid_create(quarry_point_grid *grid, const vec3s *points, size_t count,
                              float reach, quarry_job *job) {
    *grid = (quarry_point_grid){.reach = reach};
    size_t cell_count = 2 * count + 1;
    uint32_t *keys = quarry_alloc(count, sizeof *keys, job);
    for (size_t i = 0; keys && i < count; i++)
        keys[i] = cell_at(reach, cell_count, points[i]);
    bool ok = keys && quarry_lists_by_key(&grid->cells, keys, count, cell_count, job);
    quarry_free(keys);
    return ok;
}

size_t quarry_point_grid_near(const quarry_point_grid *grid, vec3s place,
                              uint32_t found[QUARRY_MOST_NEAR_POINTS]) {
    size_t count = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3s probe = place;
        for (int axis = 0; axis < 3; axis++)
            probe.raw[axis] += corner >> axis & 1 ? grid->reach : -grid->reach;
        const uint32_t *start = grid->cells.starts + cell_at(grid->reach, grid->cells.count, probe);
        for (uint32_t i = start[0]; i < start[1] && i < start[0] + QUARRY_MOST_IN_CELL; i++)
            found[count++] = grid->cells.items[i];
    }
    return count;
}
