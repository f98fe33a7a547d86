#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/weld.h"
#include "support/check.h"
#include "support/shapes.h"

/* A sheet with every attribute, each a function of the position, and two materials. */
static quarry_mesh dressed_sheet(void) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sheet(1.0f, 4);
    mesh.tangents = quarry_alloc(mesh.vertex_count, sizeof *mesh.tangents, &job);
    mesh.colors = quarry_alloc(mesh.vertex_count, sizeof *mesh.colors, &job);
    mesh.cavity = quarry_alloc(mesh.vertex_count, sizeof *mesh.cavity, &job);
    mesh.triangle_materials = quarry_alloc(mesh.triangle_count, sizeof(uint32_t), &job);
    mesh.materials = quarry_alloc(mesh.material_count = 2, sizeof *mesh.materials, &job);
    mesh.textures = quarry_alloc(mesh.texture_count = 1, sizeof *mesh.textures, &job);
    assert_ok(quarry_mesh_smooth_normals(&mesh, &job) &&
                  quarry_image_create(&mesh.textures[0].image, 2, 2, &job) &&
                  quarry_bytes_append(&mesh.textures[0].encoded, "png", 3, &job),
              &job);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        mesh.tangents[v] = (vec4s){{1.0f, 0.0f, 0.0f, 1.0f}};
        mesh.colors[v].r = (uint8_t)(mesh.uvs[v].x * 200.0f);
        mesh.cavity[v] = mesh.positions[v].z;
    }
    for (size_t t = 0; t < mesh.triangle_count; t++)
        mesh.triangle_materials[t] = quarry_mesh_corner(&mesh, t, 0).x > 0.0f;
    return mesh;
}

static void assert_still_dressed(const quarry_mesh *mesh) {
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        assert_near(mesh->uvs[v].x, mesh->positions[v].x + 0.5f, 1e-6);
        assert_near(mesh->colors[v].r, mesh->uvs[v].x * 200.0f, 0.5);
        assert_near(mesh->cavity[v], mesh->positions[v].z, 1e-6);
        assert_near(mesh->normals[v].y, 1.0, 1e-6);
        assert_near(mesh->tangents[v].x, 1.0, 1e-6);
    }
    for (size_t t = 0; t < mesh->triangle_count; t++)
        assert_int_equal(mesh->triangle_materials[t], quarry_mesh_corner(mesh, t, 0).x > 0.0f);
}

TEST(attributes_follow_their_vertices) {
    quarry_job job = quarry_default_job();
    quarry_mesh original = dressed_sheet();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_copy(&mesh, &original, &job), &job);
    quarry_mesh_release(&original);
    assert_string_equal((char *)mesh.textures[0].encoded.data, "png");

    shape_puncture(&mesh, quarry_vec3(-0.5f, 0.0f, 0.5f), 0.6f);
    size_t kept = mesh.vertex_count;
    assert_between(kept, 10, 24);
    shape_unweld(&mesh);
    assert_ok(quarry_mesh_merge_equal_vertices(&mesh, &job), &job);
    assert_int_equal(mesh.vertex_count, kept);
    assert_ok(quarry_mesh_grow(&mesh, 1, 0, &job), &job);
    quarry_mesh_mix_vertices(&mesh, kept, 0, kept - 1, 0.25f);
    assert_still_dressed(&mesh);
    quarry_mesh_release(&mesh);
}

TEST(merging_keeps_a_seam_that_welding_closes) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sheet(1.0f, 1);
    shape_unweld(&mesh);
    for (int corner = 0; corner < 3; corner++)
        mesh.uvs[mesh.indices[corner]].x += 2.0f;
    assert_ok(quarry_mesh_merge_equal_vertices(&mesh, &job), &job);
    assert_int_equal(mesh.vertex_count, 6);
    assert_ok(quarry_mesh_weld(&mesh, &job), &job);
    assert_int_equal(mesh.vertex_count, 4);
    quarry_mesh_release(&mesh);
}

TEST(a_mirrored_and_stretched_solid_still_faces_out) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(1.0f, 12);
    shape_unweld(&mesh);
    assert_ok(quarry_mesh_smooth_normals(&mesh, &job), &job);
    vec3s scale = quarry_vec3(-3e-9f, 1e-9f, 2e-9f);
    quarry_mesh_transform(&mesh, glms_scale_make(scale));
    assert_solid(&mesh);
    for (size_t v = 0; v < mesh.vertex_count; v++) {
        vec3s gradient = glms_vec3_div(glms_vec3_div(mesh.positions[v], scale), scale);
        assert_near(glms_vec3_dot(mesh.normals[v], glms_vec3_normalize(gradient)), 1.0, 0.01);
    }
    quarry_mesh_release(&mesh);
}

static bool edit_a_copy(void *original, quarry_job *job) {
    quarry_mesh mesh;
    bool ok = quarry_mesh_copy(&mesh, original, job) && quarry_mesh_append(&mesh, original, job) &&
              quarry_mesh_merge_equal_vertices(&mesh, job) && quarry_mesh_weld(&mesh, job);
    quarry_mesh_strip(&mesh);
    ok = ok && quarry_mesh_smooth_normals(&mesh, job);
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh mesh = dressed_sheet();
    assert_survives_no_memory(edit_a_copy, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_follow_their_vertices),
        cmocka_unit_test(merging_keeps_a_seam_that_welding_closes),
        cmocka_unit_test(a_mirrored_and_stretched_solid_still_faces_out),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
