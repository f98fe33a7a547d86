#include "geometry/remesh/sparse_grid.h"

enum {
    SIDE = QUARRY_BRICK_SIDE,
    COARSE_SIDE = SIDE / 2 + 1, /* of the coarse nodes that lie round a part of one brick */
};

/* A box of nodes within one brick's place, and where its values go. */
typedef struct {
    quarry_node first, size;
    float *values;
    int row_step, slice_step;
} piece;

bool quarry_sparse_grid_create(quarry_sparse_grid *grid, const quarry_sparse_grid *coarser,
                               int nodes_across, quarry_job *job) {
    size_t across = (size_t)nodes_across / SIDE;
    *grid = (quarry_sparse_grid){.coarser = coarser, .nodes_across = nodes_across};
    grid->table = quarry_alloc(across * across * across, sizeof *grid->table, job);
    return grid->table != NULL;
}

void quarry_sparse_grid_release(quarry_sparse_grid *grid) {
    quarry_free(grid->table);
    quarry_free(grid->bricks);
    *grid = (quarry_sparse_grid){0};
}

static uint32_t *table_entry(const quarry_sparse_grid *grid, quarry_node node) {
    size_t place = 0;
    for (int axis = 2; axis >= 0; axis--) {
        if (node.at[axis] < 0 || node.at[axis] >= grid->nodes_across)
            return NULL;
        place = place * (size_t)(grid->nodes_across / SIDE) + (size_t)node.at[axis] / SIDE;
    }
    return &grid->table[place];
}

uint32_t quarry_sparse_grid_find(const quarry_sparse_grid *grid, quarry_node node) {
    const uint32_t *entry = table_entry(grid, node);
    return entry ? *entry - 1 : QUARRY_NO_BRICK;
}

static void copy_piece(const quarry_brick *brick, piece part) {
    const float *source =
        brick->values + quarry_brick_place(part.first.at[0] % SIDE, part.first.at[1] % SIDE,
                                           part.first.at[2] % SIDE);
    for (int z = 0; z < part.size.at[2]; z++) {
        for (int y = 0; y < part.size.at[1]; y++) {
            float *row = part.values + z * part.slice_step + y * part.row_step;
            for (int x = 0; x < part.size.at[0]; x++)
                row[x] = source[quarry_brick_place(x, y, z)];
        }
    }
}

/* A node's value depends on nothing but the node, so all that read it agree on its sign. */
static void interpolate_piece(const quarry_sparse_grid *coarser, piece part) {
    quarry_node first;
    quarry_node size;
    int odd[3];
    for (int axis = 0; axis < 3; axis++) {
        odd[axis] = part.first.at[axis] & 1;
        first.at[axis] = (part.first.at[axis] - odd[axis]) / 2;
        size.at[axis] = (odd[axis] + part.size.at[axis]) / 2 + 1;
    }
    float coarse[COARSE_SIDE * COARSE_SIDE * COARSE_SIDE];
    quarry_sparse_grid_read(coarser, first, size, coarse);

    for (int z = 0; z < part.size.at[2]; z++) {
        const float *near = coarse + (z + odd[2]) / 2 * size.at[0] * size.at[1];
        const float *far = coarse + (z + odd[2] + 1) / 2 * size.at[0] * size.at[1];
        for (int y = 0; y < part.size.at[1]; y++) {
            int low = (y + odd[1]) / 2 * size.at[0];
            int high = (y + odd[1] + 1) / 2 * size.at[0];
            float sums[COARSE_SIDE];
            for (int x = 0; x < size.at[0]; x++)
                sums[x] = near[low + x] + near[high + x] + far[low + x] + far[high + x];
            float *row = part.values + z * part.slice_step + y * part.row_step;
            for (int x = 0; x < part.size.at[0]; x++)
                row[x] = 0.125f * (sums[(x + odd[0]) / 2] + sums[(x + odd[0] + 1) / 2]);
        }
    }
}

static void read_piece(const quarry_sparse_grid *grid, piece part) {
    uint32_t brick = quarry_sparse_grid_find(grid, part.first);
    if (brick != QUARRY_NO_BRICK) {
        copy_piece(&grid->bricks[brick], part);
    } else if (grid->coarser) {
        interpolate_piece(grid->coarser, part);
    } else {
        for (int z = 0; z < part.size.at[2]; z++) {
            for (int y = 0; y < part.size.at[1]; y++) {
                for (int x = 0; x < part.size.at[0]; x++)
                    part.values[z * part.slice_step + y * part.row_step + x] =
                        QUARRY_SPARSE_GRID_OUTSIDE;
            }
        }
    }
}

void quarry_sparse_grid_read(const quarry_sparse_grid *grid, quarry_node first, quarry_node size,
                             float *values) {
    const int steps[3] = {1, size.at[0], size.at[0] * size.at[1]};
    int in_first[3];
    int straddled = 0;
    for (int axis = 0; axis < 3; axis++) {
        in_first[axis] = quarry_min(size.at[axis], SIDE - quarry_wrap(first.at[axis], SIDE));
        straddled |= (in_first[axis] < size.at[axis]) << axis;
    }
    for (int octant = 0; octant <= straddled; octant++) {
        if (octant & ~straddled)
            continue;
        piece part = {first, size, values, steps[1], steps[2]};
        for (int axis = 0; axis < 3; axis++) {
            int skipped = octant >> axis & 1 ? in_first[axis] : 0;
            part.first.at[axis] += skipped;
            part.size.at[axis] = skipped ? size.at[axis] - skipped : in_first[axis];
            part.values += skipped * steps[axis];
        }
        read_piece(grid, part);
    }
}

bool quarry_sparse_grid_cover(quarry_sparse_grid *grid, quarry_node node, quarry_job *job) {
    uint32_t *entry = table_entry(grid, node);
    if (!entry || *entry != 0)
        return true;
    if (!quarry_reserve(&grid->bricks, &grid->brick_capacity, grid->brick_count + 1,
                        sizeof *grid->bricks, job))
        return false;
    quarry_brick *brick = &grid->bricks[grid->brick_count];
    for (int axis = 0; axis < 3; axis++)
        brick->origin.at[axis] = node.at[axis] / SIDE * SIDE;
    quarry_sparse_grid_read(grid, brick->origin, (quarry_node){{SIDE, SIDE, SIDE}}, brick->values);
    *entry = (uint32_t)++grid->brick_count;
    return true;
}

/* Whether the surface crosses the wall of nodes that parts two bricks' cells. */
static bool crosses_wall(const quarry_sparse_grid *grid, quarry_node first, int axis) {
    quarry_node size = {{SIDE + 1, SIDE + 1, SIDE + 1}};
    size.at[axis] = 1;
    float values[(SIDE + 1) * (SIDE + 1)];
    quarry_sparse_grid_read(grid, first, size, values);
    for (size_t i = 1; i < QUARRY_COUNT(values); i++) {
        if ((values[i] > 0.0f) != (values[0] > 0.0f))
            return true;
    }
    return false;
}

bool quarry_sparse_grid_follow_surface(quarry_sparse_grid *grid, quarry_job *job) {
    for (size_t brick = 0; brick < grid->brick_count; brick++) {
        quarry_node origin = grid->bricks[brick].origin;
        for (int wall = 0; wall < 6; wall++) {
            int axis = wall / 2;
            quarry_node beyond = quarry_node_moved(origin, axis, wall % 2 ? SIDE : -SIDE);
            if (quarry_sparse_grid_find(grid, beyond) == QUARRY_NO_BRICK &&
                crosses_wall(grid, wall % 2 ? beyond : origin, axis) &&
                !quarry_sparse_grid_cover(grid, beyond, job))
                return false;
        }
    }
    return true;
}
