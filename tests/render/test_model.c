/* Pictures of a square that faces the camera. */
#include "host/native/offscreen_render.h"
#include "jobs/scene/model_scene.h"
#include "support/check.h"

enum {
    SIDE = 48,
    NEAR = 15,
    FAR = SIDE - NEAR,
};

static quarry_job job;

static quarry_mesh upright_square(float side) {
    job = quarry_default_job();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_create(&mesh, 4, 2, &job), &job);
    mesh.uvs = quarry_alloc(4, sizeof *mesh.uvs, &job);
    mesh.normals = quarry_alloc(4, sizeof *mesh.normals, &job);
    for (int i = 0; i < 4; i++) {
        mesh.uvs[i] = quarry_vec2(i & 1 ? 1.0f : 0.0f, i & 2 ? 1.0f : 0.0f);
        mesh.positions[i] = quarry_vec3(side * mesh.uvs[i].x, -side * mesh.uvs[i].y, 9.0f * side);
        mesh.normals[i] = quarry_vec3(0.0f, 0.0f, 1.0f);
    }
    const uint32_t corners[] = {0, 2, 1, 1, 2, 3};
    for (size_t i = 0; i < QUARRY_COUNT(corners); i++)
        mesh.indices[i] = corners[i];
    mesh.material_count = 2;
    mesh.materials = quarry_alloc(2, sizeof *mesh.materials, &job);
    mesh.materials[0] = mesh.materials[1] = quarry_default_material();
    return mesh;
}

static void add_map(quarry_mesh *mesh, quarry_map map, quarry_rgba top, quarry_rgba bottom) {
    mesh->texture_count = 1;
    mesh->textures = quarry_alloc(1, sizeof *mesh->textures, &job);
    assert_ok(quarry_image_create(&mesh->textures[0].image, 1, 8, &job), &job);
    for (int row = 0; row < 8; row++)
        mesh->textures[0].image.pixels[row] = row < 4 ? top : bottom;
    mesh->materials[0].maps[map] = 0;
}

typedef struct {
    quarry_rgba top_left, bottom_right, corner;
} glimpse;

/* Releases the mesh. */
static glimpse look_at(quarry_mesh *mesh) {
    quarry_scene scene;
    quarry_image image;
    quarry_render_def def = quarry_render_defaults();
    def.width = def.height = SIDE;
    assert_ok(quarry_scene_from_mesh(&scene, mesh, &job), &job);
    assert_ok(quarry_render_offscreen(&image, &scene, &def, &job), &job);
    glimpse seen = {image.pixels[NEAR * SIDE + NEAR], image.pixels[FAR * SIDE + FAR],
                    image.pixels[0]};
    quarry_image_free(&image);
    quarry_scene_release(&scene);
    quarry_mesh_release(mesh);
    return seen;
}

TEST(a_tiny_mesh_far_from_the_origin_is_framed_with_its_texture_upright) {
    quarry_mesh mesh = upright_square(1e-6f);
    add_map(&mesh, QUARRY_MAP_COLOR, (quarry_rgba){200, 0, 0, 255}, (quarry_rgba){0, 0, 200, 255});
    glimpse seen = look_at(&mesh);
    assert_true(seen.top_left.r > 2 * seen.top_left.b);
    assert_true(seen.bottom_right.b > 2 * seen.bottom_right.r);
    assert_int_equal(seen.corner.a, 0);
}

TEST(a_green_normal_faces_the_light_above) {
    quarry_mesh mesh = upright_square(1.0f);
    add_map(&mesh, QUARRY_MAP_NORMAL, (quarry_rgba){128, 218, 218, 255},
            (quarry_rgba){128, 38, 218, 255});
    glimpse seen = look_at(&mesh);
    assert_true(seen.top_left.g > seen.bottom_right.g + 40);
}

static quarry_mesh half_cut_away(void) {
    quarry_mesh mesh = upright_square(1000.0f);
    mesh.colors = quarry_alloc(4, sizeof *mesh.colors, &job);
    for (int i = 0; i < 4; i++)
        mesh.colors[i] = (quarry_rgba){0, 160, 0, 255};
    mesh.triangle_materials = quarry_alloc(2, sizeof *mesh.triangle_materials, &job);
    mesh.triangle_materials[0] = 1;
    mesh.materials[0].alpha_mode = QUARRY_ALPHA_MASK;
    mesh.materials[0].color.w = 0.0f;
    return mesh;
}

TEST(each_triangle_has_its_own_material_and_vertex_colours) {
    quarry_mesh mesh = half_cut_away();
    glimpse seen = look_at(&mesh);
    assert_true(seen.top_left.g > seen.top_left.r + 50);
    assert_int_equal(seen.bottom_right.a, 0);
}

static bool convert(void *mesh, quarry_job *attempt) {
    quarry_scene scene;
    bool ok = quarry_scene_from_mesh(&scene, mesh, attempt);
    quarry_scene_release(&scene);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_mesh mesh = half_cut_away();
    add_map(&mesh, QUARRY_MAP_NORMAL, (quarry_rgba){0}, (quarry_rgba){0});
    assert_survives_no_memory(convert, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiny_mesh_far_from_the_origin_is_framed_with_its_texture_upright),
        cmocka_unit_test(a_green_normal_faces_the_light_above),
        cmocka_unit_test(each_triangle_has_its_own_material_and_vertex_colours),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
