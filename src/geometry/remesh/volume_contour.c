/* Marches through the cubes a layer at a time, so that only two layers of edges are remembered. */
#include "geometry/remesh/volume.h"

#include "geometry/remesh/cube_cases.h"

#include <string.h>

typedef struct {
    const quarry_volume *volume;
    quarry_cube_case cases[QUARRY_CUBE_CASES];
    uint32_t
        *layers[2]; /* by the parity of z: for each edge that leaves a node, its vertex plus one */
    quarry_mesh *mesh;
    size_t vertex_capacity, index_capacity;
} marching;

static uint32_t add_vertex(quarry_mesh *mesh, vec3s place) {
    mesh->positions[mesh->vertex_count] = place;
    return (uint32_t)mesh->vertex_count++;
}

static uint32_t vertex_on_edge(marching *work, int x, int y, int z, int edge) {
    int corner = edge / 3;
    x += corner & 1;
    y += corner >> 1 & 1;
    z += corner >> 2;
    uint32_t *known = &work->layers[z % 2][3 * (y * work->volume->size[0] + x) + edge % 3];
    if (*known == 0) {
        vec3s place = quarry_vec3(x, y, z);
        place.raw[edge % 3] += 0.5f;
        *known = add_vertex(work->mesh, place) + 1;
    }
    return *known - 1;
}

static bool add_cube(marching *work, const quarry_cube_case *cube, int x, int y, int z,
                     quarry_job *job) {
    const size_t most_vertices = 13;
    quarry_mesh *mesh = work->mesh;
    if (!quarry_reserve(&mesh->positions, &work->vertex_capacity,
                        mesh->vertex_count + most_vertices, sizeof(vec3s), job) ||
        !quarry_reserve(&mesh->indices, &work->index_capacity,
                        3 * (mesh->triangle_count + cube->triangle_count), sizeof(uint32_t), job))
        return false;
    uint32_t centre =
        cube->centre_count > 0 ? add_vertex(mesh, glms_vec3_adds(quarry_vec3(x, y, z), 0.5f)) : 0;
    for (int corner = 0; corner < 3 * cube->triangle_count; corner++) {
        int edge = cube->edges[corner / 3][corner % 3];
        mesh->indices[3 * mesh->triangle_count + corner] =
            edge == QUARRY_CUBE_CENTRE ? centre : vertex_on_edge(work, x, y, z, edge);
    }
    mesh->triangle_count += cube->triangle_count;
    return true;
}

static bool march_row(marching *work, int y, int z, quarry_job *job) {
    const quarry_volume *volume = work->volume;
    const uint8_t *rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = volume->nodes + quarry_volume_index(volume, 0, y + i % 2, z + i / 2);
    const int near_corners = 0x55;
    int inside = 0;
    for (int x = 1; x < volume->size[0]; x++) {
        inside = inside >> 1 & near_corners;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            inside |= (rows[i][x] != QUARRY_NODE_OUTSIDE) << (2 * i + 1);
        const quarry_cube_case *cube = &work->cases[inside];
        if (cube->triangle_count > 0 && !add_cube(work, cube, x - 1, y, z, job))
            return false;
    }
    return true;
}

bool quarry_volume_contour(quarry_mesh *mesh, const quarry_volume *volume, quarry_job *job) {
    *mesh = (quarry_mesh){0};
    marching work = {.volume = volume, .mesh = mesh};
    for (int inside = 0; inside < QUARRY_CUBE_CASES; inside++)
        work.cases[inside] = quarry_make_cube_case(inside);
    size_t layer_edges = 3 * (size_t)volume->size[0] * volume->size[1];
    work.layers[0] = quarry_alloc(2 * layer_edges, sizeof(uint32_t), job);
    bool ok = work.layers[0] != NULL;
    work.layers[1] = ok ? work.layers[0] + layer_edges : NULL;
    for (int z = 0; ok && z + 1 < volume->size[2]; z++) {
        memset(work.layers[(z + 1) % 2], 0, layer_edges * sizeof(uint32_t));
        for (int y = 0; ok && y + 1 < volume->size[1]; y++)
            ok = march_row(&work, y, z, job);
    }
    quarry_free(work.layers[0]);
    return ok;
}
