/* A function on a cubic grid, stored only in the bricks of nodes that matter. Everywhere else it
 * is interpolated from a sparse grid of half the resolution, so it has one value at every node. */
#pragma once

#include "base/maths.h"
#include "base/memory.h"

enum {
    QUARRY_BRICK_SIDE = 8,
    QUARRY_BRICK_NODES = QUARRY_BRICK_SIDE * QUARRY_BRICK_SIDE * QUARRY_BRICK_SIDE,
};

/* The function is above zero inside the solid, and has this value beyond the grid. */
#define QUARRY_SPARSE_GRID_OUTSIDE (-0.5f)
#define QUARRY_NO_BRICK UINT32_MAX

typedef struct {
    int at[3];
} quarry_node;

typedef struct {
    quarry_node origin;
    float values[QUARRY_BRICK_NODES]; /* x runs fastest */
} quarry_brick;

typedef struct quarry_sparse_grid {
    const struct quarry_sparse_grid *coarser; /* its node n is this one's node 2n; or NULL */
    int nodes_across;
    uint32_t *table; /* for each place, its brick's number plus one */
    quarry_brick *bricks;
    size_t brick_count, brick_capacity;
} quarry_sparse_grid;

static inline quarry_node quarry_node_moved(quarry_node node, int axis, int steps) {
    node.at[axis] += steps;
    return node;
}

/* The place of a node among the values of its brick. */
static inline int quarry_brick_place(int x, int y, int z) {
    return (z * QUARRY_BRICK_SIDE + y) * QUARRY_BRICK_SIDE + x;
}

bool quarry_sparse_grid_create(quarry_sparse_grid *grid, const quarry_sparse_grid *coarser,
                               int nodes_across, quarry_job *job);
void quarry_sparse_grid_release(quarry_sparse_grid *grid);

/* The number of the brick that holds the node, or QUARRY_NO_BRICK. */
uint32_t quarry_sparse_grid_find(const quarry_sparse_grid *grid, quarry_node node);

/* Makes sure that a brick holds the node, if it is in the grid. No value changes. */
bool quarry_sparse_grid_cover(quarry_sparse_grid *grid, quarry_node node, quarry_job *job);

/* Adds bricks until the zero set leaves the sparse grid nowhere. */
bool quarry_sparse_grid_follow_surface(quarry_sparse_grid *grid, quarry_job *job);

/* Reads a box of nodes, at most QUARRY_BRICK_SIDE + 1 a side, with x running fastest. */
void quarry_sparse_grid_read(const quarry_sparse_grid *grid, quarry_node first, quarry_node size,
                             float *values);
