/* Each node's equation is (6 + s) x - (the sum of its neighbours) = divergence + s target.
 *
 * Normals are spread by quadratic B-splines. The screening term, which asks for zero at the points,
 * is lumped on the nodes: each is pulled towards the value that the points' tangent planes give it.
 * That keeps the stencil at seven nodes. */
#include "geometry/remesh/poisson_level.h"

#include "geometry/mesh/topology.h"

#include <string.h>

enum {
    SIDE = QUARRY_BRICK_SIDE,
    PADDED = SIDE + 2,
    MARGIN = 3, /* nodes that the sparse grid reaches past every point, at least */
    SWEEPS = 2, /* through a brick while it is in the cache */
};

static const float SCREENING = 4.0f;
static const float OVER_RELAXATION = 1.4f;

typedef struct {
    float constants[QUARRY_BRICK_NODES];
    float inverse_diagonals[QUARRY_BRICK_NODES];
} brick_equations;

typedef struct {
    float divergence, weight, target;
    vec3s normal;
} node_sums;

typedef struct {
    quarry_sparse_grid *grid;
    const quarry_oriented_points *points;
    quarry_lists brick_points;
    brick_equations *equations;
} level;

static quarry_node nearest_node(vec3s position) {
    return (quarry_node){
        {(int)(position.x + 0.5f), (int)(position.y + 0.5f), (int)(position.z + 0.5f)}};
}

static bool cover_around(quarry_sparse_grid *grid, quarry_node node, quarry_job *job) {
    quarry_node low;
    quarry_node high;
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = (node.at[axis] - MARGIN) / SIDE * SIDE;
        high.at[axis] = node.at[axis] + MARGIN;
    }
    for (int z = low.at[2]; z <= high.at[2]; z += SIDE) {
        for (int y = low.at[1]; y <= high.at[1]; y += SIDE) {
            for (int x = low.at[0]; x <= high.at[0]; x += SIDE) {
                if (!quarry_sparse_grid_cover(grid, (quarry_node){{x, y, z}}, job))
                    return false;
            }
        }
    }
    return true;
}

/* The coarsest band is the whole grid. The others lie round the points and across the holes. */
static bool lay_bricks(level *work, quarry_job *job) {
    quarry_sparse_grid *grid = work->grid;
    int across = grid->coarser ? 0 : grid->nodes_across / SIDE;
    bool ok = true;
    for (int i = 0; ok && i < across * across * across; i++) {
        quarry_node node = {
            {i % across * SIDE, i / across % across * SIDE, i / (across * across) * SIDE}};
        ok = quarry_sparse_grid_cover(grid, node, job);
    }

    uint32_t *homes = ok ? quarry_alloc(work->points->count, sizeof *homes, job) : NULL;
    ok = homes != NULL;
    for (size_t i = 0; ok && i < work->points->count; i++) {
        quarry_node node = nearest_node(work->points->items[i].position);
        ok = cover_around(grid, node, job);
        homes[i] = quarry_sparse_grid_find(grid, node);
    }
    ok = ok && quarry_sparse_grid_follow_surface(grid, job) &&
         quarry_lists_by_key(&work->brick_points, homes, work->points->count, grid->brick_count,
                             job);
    quarry_free(homes);
    return ok;
}

/* The solution at a depth below a flat surface: close to the B-spline's integral. */
static float step_profile(float depth) {
    float x = glm_clamp(depth * (1.0f / 1.25f), -1.0f, 1.0f);
    return x * (0.9375f - x * x * (0.625f - 0.1875f * x * x));
}

static void splat(node_sums *sums, quarry_node origin, quarry_oriented_point point) {
    quarry_node centre = nearest_node(point.position);
    int first[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = centre.at[axis] - 1 - origin.at[axis];
        if (first[axis] < -2 || first[axis] >= SIDE)
            return;
    }
    float area = glms_vec3_norm(point.normal);
    float weights[3][3], slopes[3][3], depths[3][3];
    for (int axis = 0; axis < 3; axis++) {
        float t = point.position.raw[axis] - (float)centre.at[axis];
        float normal = point.normal.raw[axis];
        weights[axis][0] = 0.5f * (0.5f - t) * (0.5f - t);
        weights[axis][1] = 0.75f - t * t;
        weights[axis][2] = 0.5f * (0.5f + t) * (0.5f + t);
        slopes[axis][0] = normal * (0.5f - t);
        slopes[axis][1] = normal * 2.0f * t;
        slopes[axis][2] = normal * (-0.5f - t);
        for (int i = 0; i < 3; i++)
            depths[axis][i] = area > 0.0f ? normal / area * (t + 1.0f - (float)i) : 0.0f;
    }

    for (int k = quarry_max(-first[2], 0); k < quarry_min(SIDE - first[2], 3); k++) {
        for (int j = quarry_max(-first[1], 0); j < quarry_min(SIDE - first[1], 3); j++) {
            float row_weight = weights[1][j] * weights[2][k];
            float row_slope = slopes[1][j] * weights[2][k] + weights[1][j] * slopes[2][k];
            for (int i = quarry_max(-first[0], 0); i < quarry_min(SIDE - first[0], 3); i++) {
                node_sums *node =
                    &sums[quarry_brick_place(first[0] + i, first[1] + j, first[2] + k)];
                float weight = weights[0][i] * row_weight;
                float depth = depths[0][i] + depths[1][j] + depths[2][k];
                node->divergence += slopes[0][i] * row_weight + weights[0][i] * row_slope;
                node->weight += weight * area;
                node->target += weight * area * step_profile(depth);
                node->normal = quarry_along(node->normal, point.normal, weight);
            }
        }
    }
}

/* The place in a brick of node (u, v) of a layer across an axis. */
static int layer_place(int axis, int layer, int u, int v) {
    if (axis == 0)
        return quarry_brick_place(layer, u, v);
    return axis == 1 ? quarry_brick_place(u, layer, v) : quarry_brick_place(u, v, layer);
}

/* Neighbours beyond the sparse grid never change, so they join the constants. */
static void hold_edge(const quarry_sparse_grid *grid, quarry_node origin, float *constants) {
    for (int wall = 0; wall < 6; wall++) {
        int axis = wall / 2;
        quarry_node beyond = quarry_node_moved(origin, axis, wall % 2 ? SIDE : -1);
        if (quarry_sparse_grid_find(grid, beyond) != QUARRY_NO_BRICK)
            continue;
        quarry_node size = {{SIDE, SIDE, SIDE}};
        size.at[axis] = 1;
        float values[SIDE * SIDE];
        quarry_sparse_grid_read(grid, beyond, size, values);
        for (int i = 0; i < SIDE * SIDE; i++)
            constants[layer_place(axis, wall % 2 * (SIDE - 1), i % SIDE, i / SIDE)] += values[i];
    }
}

static void set_equations(const level *work, size_t brick) {
    quarry_node origin = work->grid->bricks[brick].origin;
    const quarry_lists *lists = &work->brick_points;
    node_sums sums[QUARRY_BRICK_NODES] = {0};
    for (int around = 0; around < 27; around++) {
        quarry_node node = {{origin.at[0] + (around % 3 - 1) * SIDE,
                             origin.at[1] + (around / 3 % 3 - 1) * SIDE,
                             origin.at[2] + (around / 9 - 1) * SIDE}};
        uint32_t home = quarry_sparse_grid_find(work->grid, node);
        if (home == QUARRY_NO_BRICK)
            continue;
        for (uint32_t i = lists->starts[home]; i < lists->starts[home + 1]; i++)
            splat(sums, origin, work->points->items[lists->items[i]]);
    }

    brick_equations *equations = &work->equations[brick];
    for (int place = 0; place < QUARRY_BRICK_NODES; place++) {
        /* Where normals disagree the level is too coarse to part two walls, and screening would
         * draw the whole neighbourhood to zero. */
        const node_sums *node = &sums[place];
        float agreement = glms_vec3_norm2(node->normal) / (node->weight * node->weight + FLT_MIN);
        float screening = SCREENING * agreement * agreement;
        equations->constants[place] = node->divergence + screening * node->target;
        equations->inverse_diagonals[place] = 1.0f / (6.0f + screening * node->weight);
    }
    hold_edge(work->grid, origin, equations->constants);
}

static void copy_neighbours(const quarry_sparse_grid *grid, quarry_node origin,
                            float padded[PADDED][PADDED][PADDED]) {
    static const float NONE[QUARRY_BRICK_NODES];
    const float *walls[6];
    for (int wall = 0; wall < 6; wall++) {
        uint32_t brick = quarry_sparse_grid_find(
            grid, quarry_node_moved(origin, wall / 2, wall % 2 ? SIDE : -1));
        walls[wall] = brick == QUARRY_NO_BRICK ? NONE : grid->bricks[brick].values;
    }
    for (int v = 0; v < SIDE; v++) {
        for (int u = 0; u < SIDE; u++) {
            padded[v + 1][u + 1][0] = walls[0][layer_place(0, SIDE - 1, u, v)];
            padded[v + 1][u + 1][SIDE + 1] = walls[1][layer_place(0, 0, u, v)];
            padded[v + 1][0][u + 1] = walls[2][layer_place(1, SIDE - 1, u, v)];
            padded[v + 1][SIDE + 1][u + 1] = walls[3][layer_place(1, 0, u, v)];
            padded[0][v + 1][u + 1] = walls[4][layer_place(2, SIDE - 1, u, v)];
            padded[SIDE + 1][v + 1][u + 1] = walls[5][layer_place(2, 0, u, v)];
        }
    }
}

/* Red-black successive over-relaxation. */
static void relax(const level *work, size_t number) {
    quarry_brick *brick = &work->grid->bricks[number];
    const brick_equations *equations = &work->equations[number];
    float padded[PADDED][PADDED][PADDED];
    copy_neighbours(work->grid, brick->origin, padded);
    for (int row = 0; row < SIDE * SIDE; row++)
        memcpy(&padded[row / SIDE + 1][row % SIDE + 1][1], brick->values + row * SIDE,
               SIDE * sizeof(float));

    for (int colour = 0; colour < 2 * SWEEPS; colour++) {
        for (int z = 1; z <= SIDE; z++) {
            for (int y = 1; y <= SIDE; y++) {
                for (int x = 1 + ((colour + y + z) & 1); x <= SIDE; x += 2) {
                    int place = quarry_brick_place(x - 1, y - 1, z - 1);
                    float sum = (padded[z][y][x - 1] + padded[z][y][x + 1]) +
                                (padded[z][y - 1][x] + padded[z][y + 1][x]) +
                                (padded[z - 1][y][x] + padded[z + 1][y][x]);
                    float value =
                        (sum + equations->constants[place]) * equations->inverse_diagonals[place];
                    padded[z][y][x] += OVER_RELAXATION * (value - padded[z][y][x]);
                }
            }
        }
    }
    for (int row = 0; row < SIDE * SIDE; row++)
        memcpy(brick->values + row * SIDE, &padded[row / SIDE + 1][row % SIDE + 1][1],
               SIDE * sizeof(float));
}

/* Bricks take turns like the squares of a chessboard, so none reads one that is being written. */
static void relax_all(const level *work, int rounds, int threads) {
    for (int turn = 0; turn < 2 * rounds; turn++) {
#pragma omp parallel for num_threads(threads) schedule(dynamic, 32)
        for (size_t brick = 0; brick < work->grid->brick_count; brick++) {
            const int *origin = work->grid->bricks[brick].origin.at;
            if ((origin[0] + origin[1] + origin[2]) / SIDE % 2 == turn % 2)
                relax(work, brick);
        }
    }
}

/* With the grid's skin outside, no input can leave the surface open there. */
static void seal_grid(quarry_sparse_grid *grid) {
    for (size_t number = 0; number < grid->brick_count; number++) {
        quarry_brick *brick = &grid->bricks[number];
        for (int wall = 0; wall < 6; wall++) {
            int layer = wall % 2 * (SIDE - 1);
            if (brick->origin.at[wall / 2] + layer != wall % 2 * (grid->nodes_across - 1))
                continue;
            for (int i = 0; i < SIDE * SIDE; i++)
                brick->values[layer_place(wall / 2, layer, i % SIDE, i / SIDE)] =
                    QUARRY_SPARSE_GRID_OUTSIDE;
        }
    }
}

bool quarry_poisson_level(quarry_sparse_grid *grid, const quarry_oriented_points *points,
                          int rounds, quarry_job *job) {
    level work = {.grid = grid, .points = points};
    if (lay_bricks(&work, job))
        work.equations = quarry_alloc(grid->brick_count, sizeof *work.equations, job);
    bool ok = work.equations != NULL;
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 4)
        for (size_t brick = 0; brick < grid->brick_count; brick++)
            set_equations(&work, brick);
        relax_all(&work, rounds, quarry_threads(job));
        seal_grid(grid);
    }
    quarry_free(work.equations);
    quarry_lists_release(&work.brick_points);
    return ok;
}
