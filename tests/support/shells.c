#include "support/shells.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "support/check.h"

#include <string.h>

void shape_double_wall(quarry_mesh *surface, float thickness) {
    quarry_job job = quarry_default_job();
    quarry_mesh inner;
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(surface), &job);
    assert_ok(rings && quarry_mesh_copy(&inner, surface, &job) &&
                  quarry_mesh_smooth_normals(&inner, &job),
              &job);
    for (size_t v = 0; v < inner.vertex_count; v++)
        inner.positions[v] = quarry_along(inner.positions[v], inner.normals[v], -thickness);
    shape_invert(&inner);

    uint32_t behind = (uint32_t)surface->vertex_count;
    size_t corner_count = 3 * surface->triangle_count;
    shape_add(surface, inner);
    for (uint32_t h = 0; h < corner_count; h++) {
        if (rings[h] != h)
            continue;
        uint32_t from = surface->indices[h];
        uint32_t to = surface->indices[quarry_next_corner(h)];
        const uint32_t wall[6] = {to, from, from + behind, to, from + behind, to + behind};
        assert_ok(quarry_mesh_grow(surface, 0, 2, &job), &job);
        memcpy(surface->indices + 3 * (surface->triangle_count - 2), wall, sizeof wall);
    }
    quarry_free(rings);
}

quarry_mesh shape_leaky_ball(int steps, int punctures, float puncture_radius) {
    const float golden_angle = 2.399963f;
    quarry_mesh ball = shape_sphere(1.0f, steps);
    for (int i = 0; i < punctures; i++) {
        float y = 1.0f - 2.0f * ((float)i + 0.5f) / (float)punctures;
        float radius = sqrtf(1.0f - y * y);
        float angle = golden_angle * (float)i;
        shape_puncture(&ball, quarry_vec3(radius * cosf(angle), y, radius * sinf(angle)),
                       puncture_radius);
    }
    shape_double_wall(&ball, 0.02f);
    return ball;
}

void shape_trim(quarry_mesh *mesh, float low, float high) {
    quarry_job job = quarry_default_job();
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, &job);
    assert_non_null(keep);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        float y = quarry_mesh_centroid(mesh, t).y;
        keep[t] = y >= low && y <= high;
    }
    assert_ok(quarry_mesh_keep_triangles(mesh, keep, &job), &job);
    quarry_free(keep);
}

void shape_paint(quarry_mesh *mesh, quarry_rgba color) {
    quarry_job job = quarry_default_job();
    quarry_material material = quarry_default_material();
    material.maps[QUARRY_MAP_COLOR] = 0;
    mesh->materials = quarry_duplicate(&material, 1, sizeof material, &job);
    mesh->textures = quarry_alloc(1, sizeof *mesh->textures, &job);
    assert_ok(mesh->materials && mesh->textures &&
                  quarry_image_create(&mesh->textures->image, 1, 1, &job),
              &job);
    mesh->material_count = mesh->texture_count = 1;
    mesh->textures->image.pixels[0] = color;
}

quarry_clean_def clean_defaults(void) {
    quarry_clean_def def = {0};
    quarry_options_reset(quarry_clean_options, &def);
    return def;
}

quarry_clean_report clean_solid(quarry_mesh *mesh, const quarry_clean_def *def) {
    quarry_job job = quarry_default_job();
    quarry_clean_def defaults = clean_defaults();
    quarry_clean_report report;
    assert_ok(quarry_clean_mesh(mesh, def ? def : &defaults, &report, &job), &job);
    assert_solid(mesh);
    assert_string_equal(report.fault, "");
    assert_int_equal(report.triangles_after, mesh->triangle_count);
    return report;
}

void assert_same_mesh(const quarry_mesh *a, const quarry_mesh *b) {
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->triangle_count, b->triangle_count);
    assert_memory_equal(a->positions, b->positions, a->vertex_count * sizeof *a->positions);
    assert_memory_equal(a->indices, b->indices, 3 * a->triangle_count * sizeof *a->indices);
}

void assert_comes_back(quarry_mesh mesh, const quarry_clean_def *def) {
    quarry_job job = quarry_default_job();
    quarry_mesh before;
    assert_ok(quarry_mesh_copy(&before, &mesh, &job), &job);
    clean_solid(&mesh, def);
    assert_same_mesh(&mesh, &before);
    quarry_mesh_release(&mesh);
    quarry_mesh_release(&before);
}

bool quarry_clean_mesh(quarry_mesh *mesh, const quarry_clean_def *def, quarry_clean_report *report,
                       quarry_job *job) {
    quarry_clean_report unwanted;
    report = report ? report : &unwanted;
    if (!quarry_clean_mesh_decoding(mesh, def, NULL, NULL, report, job))
        return false;
    quarry_warn_of_fault(report, job);
    return true;
}
