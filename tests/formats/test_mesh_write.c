#include "base/random.h"
#include "formats/codecs/image_file.h"
#include "support/files.h"
#include "support/shapes.h"

#include <jansson.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS = 12
};

static const char *const names[] = {"a b.glb", "a b.OBJ", "a b.ply", "a b.stl"};

static void write_mesh(const quarry_mesh *mesh, const char *path) {
    quarry_job job = noting_job();
    assert_ok(quarry_mesh_write(mesh, path, &job), &job);
}

/* A crumpled torus with every attribute, from micrometres to thousands of kilometres across. */
static quarry_mesh make_random_mesh(uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 0);
    quarry_mesh mesh = shape_torus(1, 0.3f, 3 + (int)quarry_random_below(&random, 4));
    float scale = powf(10, (float)seed * 2 - 14);
    mesh.normals = quarry_alloc(mesh.vertex_count, sizeof *mesh.normals, NULL);
    mesh.uvs = quarry_alloc(mesh.vertex_count, sizeof *mesh.uvs, NULL);
    mesh.colors = quarry_alloc(mesh.vertex_count, sizeof *mesh.colors, NULL);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        mesh.normals[i] = glms_vec3_normalize(mesh.positions[i]);
        for (int axis = 0; axis < 3; axis++)
            mesh.positions[i].raw[axis] *= scale * quarry_random_between(&random, 0.9f, 1.1f);
        mesh.uvs[i].x = quarry_random_between(&random, -1, 2);
        mesh.uvs[i].y = quarry_random_between(&random, -1, 2);
        uint32_t bits = quarry_random_next(&random);
        mesh.colors[i] = (quarry_rgba){bits, bits >> 8, bits >> 16, UINT8_MAX};
    }
    return mesh;
}

static void assert_same_attributes(const quarry_mesh *mesh, const quarry_mesh *expected) {
    size_t count = expected->vertex_count;
    assert_memory_equal(mesh->indices, expected->indices,
                        3 * expected->triangle_count * sizeof(uint32_t));
    assert_memory_equal(mesh->colors, expected->colors, count * sizeof *mesh->colors);
    for (size_t i = 0; i < count; i++) {
        assert_true(glms_vec3_eqv(mesh->normals[i], expected->normals[i]));
        assert_near(glms_vec2_distance(mesh->uvs[i], expected->uvs[i]), 0, 2e-7);
    }
}

TEST(round_trips_keep_the_mesh) {
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        enter_empty_folder();
        quarry_mesh mesh = make_random_mesh(seed);
        for (size_t i = 0; i < QUARRY_COUNT(names); i++) {
            write_mesh(&mesh, names[i]);
            quarry_mesh again = read_mesh(names[i]);
            assert_int_equal(again.vertex_count, mesh.vertex_count);
            assert_same_triangles(&again, &mesh);
            if (!strstr(names[i], ".stl"))
                assert_same_attributes(&again, &mesh);
            quarry_mesh_release(&again);
        }
        quarry_mesh_release(&mesh);
    }
}

TEST(a_model_in_map_coordinates_keeps_its_millimetres) {
    enter_empty_folder();
    save_text("scan.obj", "v 451234.001 5412345.002 310.003\nv 451235.004 5412345.002 310.003\n"
                          "v 451234.001 5412346.507 310.003\nf 1 2 3\n");
    quarry_job job = noting_job();
    const char *chain[] = {"scan.obj", "a.ply", "a.glb", "a.obj", "a.stl", "b.obj"};
    for (size_t i = 0; i + 1 < QUARRY_COUNT(chain); i++) {
        assert_string_equal(job_notes(), "");
        quarry_mesh mesh;
        quarry_point origin;
        assert_ok(quarry_mesh_read_local(&mesh, &origin, chain[i], &job), &job);
        assert_near(quarry_point_at(origin, mesh.positions[1]).xyz[0], 451235.004, 1e-6);
        assert_near(quarry_point_at(origin, mesh.positions[2]).xyz[1], 5412346.507, 1e-6);
        assert_ok(quarry_mesh_write_local(&mesh, origin, chain[i + 1], &job), &job);
        quarry_mesh_release(&mesh);
    }
    assert_string_equal(job_notes(), "");

    quarry_mesh rounded = read_mesh("scan.obj");
    assert_noted("loses detail");
    quarry_mesh_release(&rounded);
}

/* Triangles alternate between a material with a WebP, and one with pixels that are not encoded. */
static quarry_mesh make_textured_mesh(void) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sheet(1, 2);
    mesh.material_count = mesh.texture_count = 2;
    mesh.materials = quarry_alloc(2, sizeof *mesh.materials, NULL);
    mesh.textures = quarry_alloc(2, sizeof *mesh.textures, NULL);
    mesh.triangle_materials = quarry_alloc(mesh.triangle_count, sizeof(uint32_t), NULL);
    for (size_t i = 0; i < mesh.triangle_count; i++)
        mesh.triangle_materials[i] = i % 2;
    for (uint32_t i = 0; i < 2; i++) {
        mesh.materials[i] = quarry_default_material();
        snprintf(mesh.materials[i].name, sizeof mesh.materials[i].name, "caf\xe9\nmap_Kd x");
        mesh.materials[i].roughness = 0.25f + 0.5f * i;
        mesh.materials[i].maps[QUARRY_MAP_COLOR] = i;
        quarry_image_create(&mesh.textures[i].image, 1, 1, &job);
        mesh.textures[i].image.pixels[0] = (quarry_rgba){100 + i, 0, 0, UINT8_MAX};
    }
    mesh.materials[1].alpha_mode = QUARRY_ALPHA_MASK;
    mesh.materials[1].maps[QUARRY_MAP_NORMAL] = 0;
    assert_ok(quarry_image_encode(&mesh.textures[0].encoded, &mesh.textures[0].image,
                                  QUARRY_IMAGE_WEBP, QUARRY_LOSSLESS, &job),
              &job);
    quarry_image_free(&mesh.textures[0].image);
    return mesh;
}

static void assert_textured(const char *path, size_t vertex_count) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = read_mesh(path);
    assert_string_equal(job_notes(), "");
    assert_int_equal(mesh.vertex_count, vertex_count);
    assert_int_equal(mesh.texture_count, 2);
    assert_ok(quarry_mesh_decode_textures(&mesh, &job), &job);
    size_t in_second = 0;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        uint32_t index = mesh.triangle_materials[i];
        const quarry_texture *map = &mesh.textures[mesh.materials[index].maps[QUARRY_MAP_COLOR]];
        assert_int_equal(quarry_image_format_of(map->encoded.data, map->encoded.size),
                         QUARRY_IMAGE_PNG);
        assert_int_equal(map->image.pixels[0].r, 100 + index);
        assert_near(mesh.materials[index].roughness, 0.25 + 0.5 * index, 1e-6);
        in_second += index;
    }
    assert_int_equal(2 * in_second, mesh.triangle_count);
    assert_int_equal(mesh.materials[1].maps[QUARRY_MAP_NORMAL], 0);
    quarry_mesh_release(&mesh);
}

TEST(materials_survive_and_webp_becomes_png) {
    enter_empty_folder();
    quarry_mesh mesh = make_textured_mesh();
    write_mesh(&mesh, "out/a b.glb");
    assert_textured("out/a b.glb", mesh.vertex_count);
    write_mesh(&mesh, "out/a b.obj");
    assert_textured("out/a b.obj", mesh.vertex_count);
    write_mesh(&mesh, "a.ply");
    assert_noted("PLY holds only a material's colour map");
    quarry_mesh_release(&mesh);
}

TEST(an_obj_replaces_only_the_companions_that_quarry_wrote) {
    enter_empty_folder();
    save_text("a.mtl", "the user's own");
    save_text("a_color.png", "this too");
    quarry_mesh mesh = make_textured_mesh();
    for (int run = 0; run < 2; run++) {
        write_mesh(&mesh, "a.obj");
        assert_int_equal(count_entries("."), 7);
        assert_textured("a.obj", mesh.vertex_count);
    }
    assert_file_holds("a.mtl", "the user's own");
    assert_file_holds("a_color.png", "this too");
    quarry_mesh_release(&mesh);
}

/* Builds the locale, since few systems have one installed. */
static void use_decimal_comma(void) {
    quarry_bytes charmap = {0};
    quarry_bytes_print(&charmap, NULL, "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n");
    for (int i = 0; i <= INT8_MAX; i++)
        quarry_bytes_print(&charmap, NULL, "<U%04X> /x%02x\n", i, i);
    quarry_bytes_print(&charmap, NULL, "END CHARMAP\n");
    save_bytes("charmap", charmap.data, charmap.size);
    quarry_bytes_free(&charmap);
    save_text("source", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\n"
                        "grouping -1\nEND LC_NUMERIC\n");
    assert_int_not_equal(system("localedef -c -f ./charmap -i ./source ./comma 2>/dev/null"), -1);
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
}

TEST(a_program_with_a_decimal_comma_reads_and_writes_the_same_bytes) {
    enter_empty_folder();
    quarry_mesh mesh = make_textured_mesh();
    mesh.positions[0].x = 1.5e-30f;
    write_mesh(&mesh, "point/a.obj");
    write_mesh(&mesh, "point/a.glb");
    use_decimal_comma();
    write_mesh(&mesh, "a.obj");
    write_mesh(&mesh, "a.glb");
    assert_textured("a.obj", mesh.vertex_count);
    assert_textured("a.glb", mesh.vertex_count);
    quarry_mesh again = read_mesh("a.obj");
    setlocale(LC_NUMERIC, "C");

    assert_same_triangles(&again, &mesh);
    assert_int_equal(system("for f in a.obj a.mtl a.glb; do cmp $f point/$f || exit; done"), 0);
    quarry_mesh_release(&again);
    quarry_mesh_release(&mesh);
}

TEST(a_mesh_that_no_reader_would_take_is_not_written) {
    enter_empty_folder();
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = shape_sphere(1, 1);
    mesh.positions[2].y = NAN;
    for (size_t i = 0; i < QUARRY_COUNT(names); i++) {
        assert_fails(quarry_mesh_write(&mesh, names[i], &job), &job, QUARRY_BAD_MESH, "finite");
        assert_fails(quarry_mesh_write(&(quarry_mesh){0}, names[i], &job), &job, QUARRY_BAD_MESH,
                     "no triangles");
    }
    assert_int_equal(count_entries("."), 0);
    quarry_mesh_release(&mesh);
}

typedef struct {
    quarry_mesh mesh;
    const char *path;
} writing;

static bool attempt_to_write(void *context, quarry_job *job) {
    const writing *attempt = context;
    bool ok = quarry_mesh_write(&attempt->mesh, attempt->path, job);
    assert_true(ok || count_entries(".") == 0);
    return ok;
}

static void *allocate_for_json(size_t size) {
    return quarry_alloc(size, 1, NULL);
}

TEST(running_out_of_memory_writes_nothing) {
    writing attempt = {.mesh = make_textured_mesh()};
    attempt.mesh.colors = quarry_alloc(attempt.mesh.vertex_count, sizeof(quarry_rgba), NULL);
    for (size_t i = 0; i < QUARRY_COUNT(names); i++) {
        enter_empty_folder();
        attempt.path = names[i];
        json_set_alloc_funcs(allocate_for_json, quarry_free);
        assert_survives_no_memory(attempt_to_write, &attempt);
        json_set_alloc_funcs(malloc, free);
        assert_survives_no_memory(attempt_to_read_mesh, (void *)names[i]);
    }
    quarry_mesh_release(&attempt.mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_trips_keep_the_mesh),
        cmocka_unit_test(a_model_in_map_coordinates_keeps_its_millimetres),
        cmocka_unit_test(materials_survive_and_webp_becomes_png),
        cmocka_unit_test(an_obj_replaces_only_the_companions_that_quarry_wrote),
        cmocka_unit_test(a_program_with_a_decimal_comma_reads_and_writes_the_same_bytes),
        cmocka_unit_test(a_mesh_that_no_reader_would_take_is_not_written),
        cmocka_unit_test(running_out_of_memory_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
