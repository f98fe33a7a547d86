#include "geometry/mesh/edit.h"
#include "geometry/transfer/material_sample.h"
#include "geometry/transfer/transfer.h"
#include "geometry/unwrap/unwrap.h"
#include "support/check.h"
#include "support/shapes.h"

enum {
    SIZE = 64
};

/* A sheet whose half at x < 0 is plain red metal. The other has a green map, and a normal map that
 * leans along u, which is mirrored: it runs against x. */
static quarry_mesh two_materials(void) {
    quarry_job job = {0};
    quarry_mesh mesh = shape_sheet(2.0f, 8);
    mesh.materials = quarry_alloc(mesh.material_count = 2, sizeof *mesh.materials, &job);
    mesh.textures = quarry_alloc(mesh.texture_count = 2, sizeof *mesh.textures, &job);
    mesh.triangle_materials = quarry_alloc(mesh.triangle_count, sizeof(uint32_t), &job);
    for (size_t i = 0; i < mesh.triangle_count; i++)
        mesh.triangle_materials[i] = quarry_mesh_centroid(&mesh, i).x > 0.0f;
    for (size_t i = 0; i < mesh.vertex_count; i++)
        mesh.uvs[i] = quarry_vec2(-mesh.positions[i].x, mesh.positions[i].z);
    const quarry_rgba texels[2] = {{0, 200, 0, 255}, {204, 128, 229, 255}};
    for (int i = 0; i < 2; i++) {
        mesh.materials[i] = quarry_default_material();
        assert_ok(quarry_image_create(&mesh.textures[i].image, 1, 1, &job), &job);
        mesh.textures[i].image.pixels[0] = texels[i];
    }
    mesh.materials[0].color = (vec4s){{1, 0, 0, 1}};
    mesh.materials[0].metallic = 1.0f;
    mesh.materials[1].maps[QUARRY_MAP_COLOR] = 0;
    mesh.materials[1].maps[QUARRY_MAP_NORMAL] = 1;
    return mesh;
}

static bool carry(quarry_mesh *target, const quarry_mesh *source, quarry_job *job) {
    quarry_rays *rays = quarry_rays_create(source, job);
    quarry_unwrap_def layout = quarry_default_unwrap_def(SIZE);
    quarry_transfer_def def = {source, rays, .reach = 0.1f};
    bool ok = rays && quarry_unwrap(target, &layout, NULL, job) &&
              quarry_transfer_maps(target, SIZE, &def, job);
    quarry_rays_free(rays);
    return ok;
}

static vec4s read_at(const quarry_mesh *mesh, vec3s point, quarry_map map) {
    quarry_job job = {0};
    quarry_rays *rays = quarry_rays_create(mesh, &job);
    quarry_nearest found = quarry_rays_nearest(rays, point, INFINITY);
    quarry_rays_free(rays);
    quarry_texel place = {.triangle = found.triangle,
                          .weights = quarry_vec3(1.0f - found.u - found.v, found.u, found.v)};
    quarry_locate_texel(&place, mesh);
    return quarry_sample_map(mesh, mesh->materials, &place, map);
}

#define assert_reads(mesh, x, map, a, b, c)                                                        \
    assert_between(glms_vec3_distance(glms_vec3(read_at(mesh, quarry_vec3(x, 0, 0.2f), map)),      \
                                      quarry_vec3(a, b, c)),                                       \
                   0.0, 0.02)

TEST(materials_and_mirrored_normals_become_one_set_of_maps) {
    quarry_job job = {0};
    quarry_mesh source = two_materials(), target = shape_sheet(2.0f, 3);
    shape_move(&target, quarry_vec3(0, 0.03f, 0));
    assert_ok(carry(&target, &source, &job), &job);
    assert_int_equal(target.material_count, 1);
    assert_int_equal(target.texture_count, 3);
    assert_reads(&target, -0.5f, QUARRY_MAP_COLOR, 1, 0, 0);
    assert_reads(&target, 0.5f, QUARRY_MAP_COLOR, 0, 200 / 255.0f, 0);
    assert_reads(&target, -0.5f, QUARRY_MAP_METAL_ROUGH, 1, 1, 1);
    assert_reads(&target, 0.5f, QUARRY_MAP_METAL_ROUGH, 1, 1, 0);
    assert_reads(&target, -0.5f, QUARRY_MAP_NORMAL, 0, 1, 0);
    assert_reads(&target, 0.5f, QUARRY_MAP_NORMAL, -0.6f, 0.8f, 0);
    quarry_mesh_release(&source);
    quarry_mesh_release(&target);
}

TEST(a_patch_blends_what_lies_round_it) {
    quarry_job job = {0};
    quarry_mesh source = two_materials(), target = shape_sheet(2.0f, 1);
    shape_puncture(&source, glms_vec3_zero(), 0.8f);
    assert_ok(carry(&target, &source, &job), &job);
    /* The nearest texel would jump from red to green in the middle. */
    float left = read_at(&target, quarry_vec3(-0.1f, 0, 0), QUARRY_MAP_COLOR).r;
    float right = read_at(&target, quarry_vec3(0.1f, 0, 0), QUARRY_MAP_COLOR).r;
    assert_between(left - right, 0.01, 0.4);
    assert_near(left + right, 1.0, 0.15);
    quarry_mesh_release(&source);
    quarry_mesh_release(&target);
}

TEST(each_side_of_a_thin_wall_keeps_its_vertex_colours) {
    quarry_job job = {0};
    quarry_mesh source = shape_sheet(2.0f, 1), under = shape_sheet(2.0f, 1);
    shape_invert(&under);
    shape_move(&under, quarry_vec3(0, -0.02f, 0));
    shape_add(&source, under);
    source.colors = quarry_alloc(source.vertex_count, sizeof *source.colors, &job);
    for (size_t i = 0; i < source.vertex_count; i++)
        source.colors[i] = (quarry_rgba){source.positions[i].y < 0.0f ? 0 : 153, 51, 0, 255};
    quarry_mesh target = shape_sheet(2.0f, 1);
    shape_move(&target, quarry_vec3(0, -0.018f, 0));
    assert_ok(carry(&target, &source, &job), &job);
    assert_int_equal(target.texture_count, 1);
    assert_reads(&target, 0.3f, QUARRY_MAP_COLOR, 0.6f, 0.2f, 0);
    quarry_mesh_release(&source);
    quarry_mesh_release(&target);
}

static bool attempt(void *context, quarry_job *job) {
    const quarry_mesh *meshes = context;
    quarry_mesh target = {0};
    bool ok = quarry_mesh_copy(&target, &meshes[1], job) && carry(&target, &meshes[0], job);
    quarry_mesh_release(&target);
    return ok;
}

TEST(survives_failed_allocations) {
    quarry_mesh meshes[2] = {two_materials(), shape_sheet(3.0f, 1)};
    assert_survives_no_memory(attempt, meshes);
    quarry_mesh_release(&meshes[0]);
    quarry_mesh_release(&meshes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(materials_and_mirrored_normals_become_one_set_of_maps),
        cmocka_unit_test(a_patch_blends_what_lies_round_it),
        cmocka_unit_test(each_side_of_a_thin_wall_keeps_its_vertex_colours),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
