#include "support/shapes.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "support/check.h"

#include <string.h>

/* Vertex (column, row) is number row * (columns + 1) + column. The squares face the side from which
 * columns run right and rows run up. */
static quarry_mesh make_grid(int columns, int rows) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh;
    size_t vertex_count = (size_t)(columns + 1) * (rows + 1);
    assert_ok(quarry_mesh_create(&mesh, vertex_count, (size_t)2 * columns * rows, &job), &job);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            uint32_t low = row * (columns + 1) + column;
            uint32_t high = low + columns + 1;
            uint32_t square[6] = {low, low + 1, high, low + 1, high + 1, high};
            memcpy(mesh.indices + 6 * (row * columns + column), square, sizeof square);
        }
    }
    return mesh;
}

static quarry_mesh welded(quarry_mesh mesh) {
    quarry_job job = quarry_default_job();
    assert_ok(quarry_mesh_weld(&mesh, &job), &job);
    return mesh;
}

quarry_mesh shape_sphere(float radius, int steps) {
    /* Each square grid is two faces of the octahedron, which meet along its diagonal. */
    const vec3s equator[] = {{{1, 0, 0}}, {{0, 0, -1}}, {{-1, 0, 0}}, {{0, 0, 1}}};
    quarry_mesh sphere = {0};
    for (int side = 0; side < 4; side++) {
        quarry_mesh pair = make_grid(steps, steps);
        for (size_t v = 0; v < pair.vertex_count; v++) {
            int column = (int)v % (steps + 1);
            int row = (int)v / (steps + 1);
            int height = steps - column - row;
            vec3s point = quarry_vec3(0.0f, height, 0.0f);
            point = quarry_along(point, equator[side], height >= 0 ? column : steps - row);
            point =
                quarry_along(point, equator[(side + 1) % 4], height >= 0 ? row : steps - column);
            pair.positions[v] = glms_vec3_scale(glms_vec3_normalize(point), radius);
        }
        shape_add(&sphere, pair);
    }
    return welded(sphere);
}

quarry_mesh shape_lathe(const vec2s *profile, int count, int steps) {
    quarry_mesh mesh = make_grid(steps, count - 1);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        vec2s point = profile[v / (steps + 1)];
        float angle = 2.0f * GLM_PIf * (float)(v % (steps + 1) % steps) / (float)steps;
        mesh.positions[v] = quarry_vec3(point.x * sinf(angle), point.y, point.x * cosf(angle));
    }
    return welded(mesh);
}

quarry_mesh shape_torus(float ring_radius, float tube_radius, int steps) {
    vec2s profile[steps + 1];
    for (int i = 0; i <= steps; i++) {
        float angle = 2.0f * GLM_PIf * (float)(i % steps) / (float)steps;
        profile[i] =
            quarry_vec2(ring_radius + tube_radius * cosf(angle), tube_radius * sinf(angle));
    }
    return shape_lathe(profile, steps + 1, 2 * steps);
}

quarry_mesh shape_box(vec3s size, int steps) {
    quarry_mesh box = {0};
    for (int face = 0; face < 6; face++) {
        int axis = face % 3;
        bool low = face >= 3;
        quarry_mesh side = make_grid(steps, steps);
        for (size_t v = 0; v < side.vertex_count; v++) {
            int column = (int)v % (steps + 1);
            int row = (int)v / (steps + 1);
            vec3s point;
            point.raw[axis] = low ? -0.5f : 0.5f;
            point.raw[(axis + 1) % 3] = (float)column / (float)steps - 0.5f;
            point.raw[(axis + 2) % 3] = (float)row / (float)steps - 0.5f;
            side.positions[v] = glms_vec3_mul(point, size);
        }
        if (low)
            shape_invert(&side);
        shape_add(&box, side);
    }
    return welded(box);
}

quarry_mesh shape_sheet(float side, int steps) {
    quarry_mesh mesh = make_grid(steps, steps);
    mesh.uvs = quarry_alloc(mesh.vertex_count, sizeof *mesh.uvs, NULL);
    assert_non_null(mesh.uvs);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        int column = (int)v % (steps + 1);
        int row = (int)v / (steps + 1);
        vec2s uv = quarry_vec2((float)column / (float)steps, 1.0f - (float)row / (float)steps);
        mesh.uvs[v] = uv;
        mesh.positions[v] = quarry_vec3((uv.x - 0.5f) * side, 0.0f, (uv.y - 0.5f) * side);
    }
    return mesh;
}

void shape_move(quarry_mesh *mesh, vec3s offset) {
    quarry_mesh_transform(mesh, glms_translate_make(offset));
}

void shape_invert(quarry_mesh *mesh) {
    for (size_t t = 0; t < mesh->triangle_count; t++)
        quarry_flip_triangle(mesh->indices, t);
}

void shape_add(quarry_mesh *mesh, quarry_mesh other) {
    quarry_job job = quarry_default_job();
    assert_ok(quarry_mesh_append(mesh, &other, &job), &job);
    quarry_mesh_release(&other);
}

void shape_puncture(quarry_mesh *mesh, vec3s point, float radius) {
    quarry_job job = quarry_default_job();
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, &job);
    assert_non_null(keep);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        vec3s centre = glms_vec3_zero();
        for (int c = 0; c < 3; c++)
            centre = quarry_along(centre, quarry_mesh_corner(mesh, t, c), 1.0f / 3.0f);
        keep[t] = glms_vec3_distance(centre, point) > radius;
    }
    assert_ok(quarry_mesh_keep_triangles(mesh, keep, &job), &job);
    quarry_free(keep);
}

void shape_unweld(quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    size_t first = mesh->vertex_count;
    assert_ok(quarry_mesh_grow(mesh, 3 * mesh->triangle_count, 0, &job), &job);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        quarry_mesh_copy_vertex(mesh, first + i, mesh->indices[i]);
        mesh->indices[i] = (uint32_t)(first + i);
    }
    assert_ok(quarry_mesh_drop_unused_vertices(mesh, &job), &job);
}

quarry_measures shape_measures(const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_measures measures;
    assert_ok(quarry_mesh_measure(&measures, mesh, &job), &job);
    return measures;
}

void check_solid(const quarry_mesh *mesh, const char *file, int line) {
    quarry_measures measures = shape_measures(mesh);
    if (quarry_is_closed(&measures) && measures.flipped_edges == 0 && measures.volume > 0.0)
        return;
    print_error("not a solid: %zu open, %zu non-manifold and %zu flipped edges, volume %g\n",
                measures.open_edges, measures.nonmanifold_edges, measures.flipped_edges,
                measures.volume);
    _fail(file, line);
}

long quarry_genus(const quarry_measures *measures) {
    long faces = (long)(measures->triangles - measures->collapsed_triangles);
    long euler = (long)measures->welded_vertices - (long)measures->edges + faces;
    return (long)measures->parts - euler / 2;
}
