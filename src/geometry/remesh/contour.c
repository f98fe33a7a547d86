/* Counts each brick's vertices and triangles first, so that bricks can then write side by side. */
#include "geometry/remesh/contour.h"

#include "geometry/remesh/cube_cases.h"

enum {
    SIDE = QUARRY_BRICK_SIDE,
    BLOCK = SIDE + 1,
    MASK_WORDS = 3 * QUARRY_BRICK_NODES / 32,
};

/* A vertex keeps this share of a cell from the nodes, which parts it from all others. */
static const float NODE_CLEARANCE = 0.03f;

/* A brick owns the edges that leave its nodes: bit 3 * place + axis says that one has a vertex. */
typedef struct {
    uint32_t crossed[MASK_WORDS];
    uint16_t crossed_before[MASK_WORDS];
    uint32_t edge_vertices, centres, triangles;
    uint32_t first_vertex, first_triangle;
} brick_tally;

typedef struct {
    const quarry_sparse_grid *grid;
    quarry_cube_case cases[QUARRY_CUBE_CASES];
    brick_tally *tallies;
    quarry_mesh *mesh;
} contouring;

/* A brick's values, with the next layer of nodes on each far side. */
typedef struct {
    float values[BLOCK][BLOCK][BLOCK];
} block;

static void read_block(block *nodes, const quarry_sparse_grid *grid, size_t brick) {
    quarry_sparse_grid_read(grid, grid->bricks[brick].origin, (quarry_node){{BLOCK, BLOCK, BLOCK}},
                            &nodes->values[0][0][0]);
}

static quarry_node corner_node(int place, int corner) {
    return (quarry_node){{place % SIDE + (corner & 1), place / SIDE % SIDE + (corner >> 1 & 1),
                          place / (SIDE * SIDE) + (corner >> 2)}};
}

static float value_at(const block *nodes, quarry_node node) {
    return nodes->values[node.at[2]][node.at[1]][node.at[0]];
}

static int inside_corners(const block *nodes, int place) {
    int inside = 0;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++)
        inside |= (value_at(nodes, corner_node(place, corner)) > 0.0f) << corner;
    return inside;
}

static void tally_brick(const contouring *work, size_t brick) {
    brick_tally *tally = &work->tallies[brick];
    block nodes;
    read_block(&nodes, work->grid, brick);
    for (int place = 0; place < QUARRY_BRICK_NODES; place++) {
        int inside = inside_corners(&nodes, place);
        if (work->cases[inside].triangle_count == 0)
            continue;
        tally->triangles += work->cases[inside].triangle_count;
        tally->centres += work->cases[inside].centre_count;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t crossed = (inside ^ inside >> (1 << axis)) & 1;
            tally->crossed[(3 * place + axis) / 32] |= crossed << (3 * place + axis) % 32;
        }
    }
    for (int word = 0; word < MASK_WORDS; word++) {
        tally->crossed_before[word] = (uint16_t)tally->edge_vertices;
        tally->edge_vertices += __builtin_popcount(tally->crossed[word]);
    }
}

static uint32_t vertex_on_edge(const contouring *work, size_t brick, quarry_node node, int axis) {
    if (node.at[0] == SIDE || node.at[1] == SIDE || node.at[2] == SIDE) {
        quarry_node in_grid = work->grid->bricks[brick].origin;
        for (int i = 0; i < 3; i++)
            in_grid.at[i] += node.at[i];
        brick = quarry_sparse_grid_find(work->grid, in_grid);
    }
    const brick_tally *tally = &work->tallies[brick];
    int bit =
        3 * quarry_brick_place(node.at[0] % SIDE, node.at[1] % SIDE, node.at[2] % SIDE) + axis;
    uint32_t earlier = tally->crossed[bit / 32] & ((1U << bit % 32) - 1);
    return tally->first_vertex + tally->crossed_before[bit / 32] + __builtin_popcount(earlier);
}

/* The function levels off within a cell or two of the surface. This undoes that curve, which would
 * otherwise leave terraces where a straight line is drawn between two nodes. */
static float as_distance(float value) {
    float x = glm_clamp(value, -0.5f, 0.5f);
    return x * (4.0f / 3.0f + x * x * (1.0f + 8.0f * x * x));
}

static vec3s crossing(const block *nodes, quarry_node origin, quarry_node node, int axis) {
    float here = as_distance(value_at(nodes, node));
    float there = as_distance(value_at(nodes, quarry_node_moved(node, axis, 1)));
    vec3s position = quarry_vec3(origin.at[0] + node.at[0], origin.at[1] + node.at[1],
                                 origin.at[2] + node.at[2]);
    position.raw[axis] += glm_clamp(here / (here - there), NODE_CLEARANCE, 1.0f - NODE_CLEARANCE);
    return position;
}

static vec3s centre_of(const quarry_cube_case *cube, const block *nodes, quarry_node origin,
                       int place) {
    vec3s sum = glms_vec3_zero();
    int count = 0;
    for (int i = 0; i < cube->triangle_count; i++) {
        if (cube->edges[i][0] != QUARRY_CUBE_CENTRE)
            continue;
        int edge = cube->edges[i][1];
        sum = glms_vec3_add(sum, crossing(nodes, origin, corner_node(place, edge / 3), edge % 3));
        count++;
    }
    return glms_vec3_divs(sum, (float)count);
}

static void write_brick(const contouring *work, size_t brick) {
    const brick_tally *tally = &work->tallies[brick];
    quarry_node origin = work->grid->bricks[brick].origin;
    block nodes;
    read_block(&nodes, work->grid, brick);
    vec3s *positions = work->mesh->positions;
    uint32_t *index = work->mesh->indices + 3 * (size_t)tally->first_triangle;
    uint32_t vertex = tally->first_vertex;
    uint32_t centre = tally->first_vertex + tally->edge_vertices;

    for (int place = 0; place < QUARRY_BRICK_NODES; place++) {
        int inside = inside_corners(&nodes, place);
        const quarry_cube_case *cube = &work->cases[inside];
        for (int axis = 0; cube->triangle_count > 0 && axis < 3; axis++) {
            if ((inside ^ inside >> (1 << axis)) & 1)
                positions[vertex++] = crossing(&nodes, origin, corner_node(place, 0), axis);
        }
        for (int corner = 0; corner < 3 * cube->triangle_count; corner++) {
            int edge = cube->edges[corner / 3][corner % 3];
            *index++ = edge == QUARRY_CUBE_CENTRE
                           ? centre
                           : vertex_on_edge(work, brick, corner_node(place, edge / 3), edge % 3);
        }
        if (cube->centre_count > 0)
            positions[centre++] = centre_of(cube, &nodes, origin, place);
    }
}

bool quarry_contour(quarry_mesh *mesh, quarry_sparse_grid *grid, quarry_job *job) {
    contouring work = {.grid = grid, .mesh = mesh};
    if (quarry_sparse_grid_follow_surface(grid, job))
        work.tallies = quarry_alloc(grid->brick_count, sizeof *work.tallies, job);
    if (!work.tallies)
        return false;
    for (int inside = 0; inside < QUARRY_CUBE_CASES; inside++)
        work.cases[inside] = quarry_make_cube_case(inside);

#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 32)
    for (size_t brick = 0; brick < grid->brick_count; brick++)
        tally_brick(&work, brick);
    size_t vertex_count = 0;
    size_t triangle_count = 0;
    for (size_t brick = 0; brick < grid->brick_count; brick++) {
        brick_tally *tally = &work.tallies[brick];
        tally->first_vertex = (uint32_t)vertex_count;
        tally->first_triangle = (uint32_t)triangle_count;
        vertex_count += tally->edge_vertices + tally->centres;
        triangle_count += tally->triangles;
    }

    bool ok = quarry_mesh_create(mesh, vertex_count, triangle_count, job);
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 32)
        for (size_t brick = 0; brick < grid->brick_count; brick++) {
            if (work.tallies[brick].triangles > 0)
                write_brick(&work, brick);
        }
    }
    quarry_free(work.tallies);
    return ok;
}
