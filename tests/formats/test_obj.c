#include "formats/annex/carry.h"
#include "geometry/mesh/measure.h"
#include "support/files.h"

#include <stdio.h>
#include <unistd.h>

#define POINTS "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nv 0 0 -0.25\n"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl stone\nf 1/1 2/1 3/1\n"

static const quarry_rgba red = {255, 0, 0, 255};

TEST(files_as_tools_write_them_give_the_same_mesh) {
    static const char *const variants[] = {
        "v 0 0 0\r\nv 1.5 0 0\r\nv 0 1 0\r\nv 0 0 -0.25\r\nf 1 2 3\r\nf 1 3 4\r\n\x1a",
        "v 0 0 0\rv 1.5 0 0\rv 0 1 0\rv 0 0 -0.25\rf 1 2 3\rf 1 3 4",
        "\xef\xbb\xbf" POINTS "f 1 2 3\nf 1 3 4\n",
        "\n\tv\t0  0\t0 \nv 15e-1 +0 .0\n\nV 0 1. 0 1\nv 0 -0 -2.5E-001\nF 1 2 3#a\nf 1 3 4 # b\n",
        "v 0 0 0\nv 1,5 0 0\nv 0 1,000 0\nv 0 0 -0,25\nf 1 2 3\nf 1 3 4\n",
        "v 0 0 0\nv 1.50000000000000000000001 0 0\nv 0 1 0\nv 1e-99 0 -0.25\nf 1 2 3 4\n",
        POINTS "f 1 \\\n 2\\\r\n3\n# not continued \\\nf 1 3 4\n",
        POINTS "f -4 -3 -2\nv 9 9 9\nf -5 -3 -2\n",
        POINTS "o one\ng a b\ns 1\nf 1 2 3\ng c\nl 1 2\np 1\nf 1 2\nf 1 3 4\n",
        POINTS "mtllib missing.mtl\nusemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n",
        POINTS "vt 0 0\nvn 0 0 1\nf 1/1 2/1 3/1\nf 1//1 3/0/1 4/1/\n",
        POINTS "f 1/1/1 2/2/2 3/3/3\nf 1/1/1 3/3/3 4/4/4\n",
        "f 1 2 3\nf 1 3 4\n" POINTS "v nan nan nan\n",
    };
    enter_empty_folder();
    quarry_mesh clean = read_mesh_text("a.obj", POINTS "f 1 2 3\nf 1 3 4\n");
    assert_vec3_near(clean.positions[3], 0, 0, -0.25f);
    for (size_t i = 0; i < QUARRY_COUNT(variants); i++) {
        quarry_mesh mesh = read_mesh_text("A FILE.OBJ", variants[i]);
        assert_same_triangles(&mesh, &clean);
        quarry_mesh_release(&mesh);
    }
    quarry_mesh_release(&clean);
}

TEST(a_concave_polygon_is_covered_once_from_any_corner_and_keeps_its_uvs) {
    static const int outline[][2] = {{0, 0}, {3, 0}, {3, 2}, {2, 2},
                                     {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    const int count = QUARRY_COUNT(outline);
    for (int start = 0; start < 2 * count; start++) {
        int direction = start < count ? 1 : -1;
        quarry_bytes text = {0};
        for (int i = 0; i < count; i++) {
            const int *point = outline[quarry_wrap(start + direction * i, count)];
            quarry_bytes_print(&text, NULL, "v 7 %d %d\nvt %d 0\n", point[0], point[1], point[0]);
        }
        quarry_bytes_print(&text, NULL, "f 1/1 2/2 3/3 4/4 5/5 6/6 7/7 8/8\n");
        quarry_mesh mesh = read_mesh_text("a.obj", (char *)text.data);
        assert_near(quarry_mesh_area(&mesh), 5, 1e-9);
        for (size_t i = 0; i < mesh.triangle_count; i++)
            assert_true(quarry_mesh_area_normal(&mesh, i).x * direction > 0);
        for (size_t i = 0; i < mesh.vertex_count; i++)
            assert_true(mesh.uvs[i].x == mesh.positions[i].y);
        quarry_mesh_release(&mesh);
        quarry_bytes_free(&text);
    }
}

TEST(vertices_are_split_only_where_attributes_differ) {
    quarry_mesh mesh =
        read_mesh_text("a.obj", POINTS "vt 0 0.25\nvt 1 1\nvt 0 0.25\nvt 1 1\n"
                                       "f 1/1 2/1 3/1\nf 1/2 3/3 4/1\nf 1/4 4/1 2/1");
    assert_int_equal(mesh.vertex_count, 5);
    assert_near(mesh.uvs[mesh.indices[0]].y, 0.75, 0);
    assert_near(mesh.uvs[mesh.indices[3]].x, 1, 0);
    assert_int_equal(mesh.indices[3], mesh.indices[6]);
    quarry_mesh_release(&mesh);
}

TEST(unusable_normals_are_replaced) {
    quarry_mesh mesh = read_mesh_text(
        "a.obj", POINTS "vn 0 0 0\nvn -1.#IND -1.#IND 1.#QNAN\nvn 0 5 0\nf 1//1 2//2 3//3\n");
    assert_vec3_near(mesh.normals[0], 0, 0, 1);
    assert_vec3_near(mesh.normals[1], 0, 0, 1);
    assert_vec3_near(mesh.normals[2], 0, 1, 0);
    quarry_mesh_release(&mesh);
}

TEST(vertex_colours_run_to_1_or_to_255) {
    static const char *const variants[] = {"v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0\nf 1 2 3",
                                           "v 0 0 0 1 1 1\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3"};
    for (size_t i = 0; i < QUARRY_COUNT(variants); i++) {
        quarry_mesh mesh = read_mesh_text("a.obj", variants[i]);
        assert_memory_equal(&mesh.colors[1], (&(quarry_rgba){255, 51, 0, 255}), sizeof red);
        assert_memory_equal(&mesh.colors[2], (&(quarry_rgba){255, 255, 255, 255}), sizeof red);
        quarry_mesh_release(&mesh);
    }
}

static void save_textured_model(void) {
    enter_empty_folder();
    save_png("maps/Old Stone.png", red);
    save_png("stone_normal.png", red);
    save_png("height.png", red);
    save_text("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1 2 3\nusemtl old stone\n"
                           "f 1/1 2/1 3/1\nusemtl glass\nf 3/1 2/1 1/1\nmtllib My A.mtl b.mtl\n");
    save_text("My A.mtl", "newmtl unused\nmap_Kd absent.png\nnewmtl old stone\r\nKd 0 0 0\nNs 250\n"
                          "map_Kd -s 1 1 1 -clamp on MAPS\\old stone.PNG\n"
                          "map_Bump -bm 1 C:\\Users\\someone\\stone_normal.png\n");
    save_text("b.mtl", "newmtl glass\nKd 0.5\nd 0.25\nPm 1\nPr 0.1\nbump height.png\n"
                       "map_Ke \"maps/Old Stone.png\"\n");
}

TEST(materials_are_found_as_their_authors_spelt_them) {
    save_textured_model();
    quarry_mesh mesh = read_mesh("model.obj");
    assert_string_equal(job_notes(), "");
    assert_int_equal(mesh.material_count, 3);
    const quarry_material *stone = &mesh.materials[mesh.triangle_materials[1]];
    const quarry_material *glass = &mesh.materials[mesh.triangle_materials[2]];
    assert_string_equal(mesh.materials[mesh.triangle_materials[0]].name, "");
    assert_string_equal(stone->name, "old stone");
    assert_near(stone->color.x, 1, 0);
    assert_near(stone->roughness, 0.5, 1e-6);
    assert_int_not_equal(stone->maps[QUARRY_MAP_COLOR], QUARRY_NO_INDEX);
    assert_int_not_equal(stone->maps[QUARRY_MAP_NORMAL], QUARRY_NO_INDEX);
    assert_int_not_equal(glass->maps[QUARRY_MAP_NORMAL], stone->maps[QUARRY_MAP_NORMAL]);
    assert_int_equal(glass->alpha_mode, QUARRY_ALPHA_BLEND);
    assert_near(glass->color.z, 0.5, 0);
    assert_near(glass->metallic, 1, 0);
    quarry_mesh_release(&mesh);
    save_text("b.mtl", "newmtl glass\nmap_Pr stone_normal.png\nmap_d stone_normal.png\n");
    assert_survives_no_memory(attempt_to_read_mesh, "model.obj");
}

static size_t count_textures(const char *map, const char *allowed_folder) {
    char library[256];
    snprintf(library, sizeof library, "newmtl stone\nmap_Kd %s\n", map);
    save_text("model/a.mtl", library);
    quarry_job job = noting_job();
    job.allowed_folder = allowed_folder;
    quarry_mesh mesh;
    assert_ok(quarry_mesh_read(&mesh, "model/a.obj", &job), &job);
    size_t count = mesh.texture_count;
    quarry_mesh_release(&mesh);
    return count;
}

static bool read_carry_and_write(void *user, quarry_job *job) {
    (void)user;
    quarry_mesh mesh, before = {0};
    bool ok = quarry_mesh_read_whole(&mesh, NULL, "parts.obj", job) &&
              quarry_mesh_write(&mesh, "out.ply", job);
    quarry_mark_materials(&mesh);
    ok = ok && quarry_take_annex(&before, &mesh, job) &&
         quarry_carry_annex(&mesh, &before, true, NULL, job) &&
         quarry_mesh_write(&mesh, "out.glb", job) && quarry_mesh_write(&mesh, "out.obj", job);
    quarry_mesh_release(&before);
    quarry_mesh_release(&mesh);
    return ok;
}

TEST(an_annex_leaks_nothing_when_memory_runs_out) {
    save_textured_model();
    save_text("parts.obj", "# author: A\nmtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\no a\n"
                           "usemtl glass\nf 1/1 2/1 3/1\ng b\nf 3/1 2/1 1/1\nl 1 2\n");
    assert_survives_no_memory(read_carry_and_write, NULL);
}

TEST(a_model_reaches_nothing_outside_its_folder_unless_allowed) {
    enter_empty_folder();
    save_png("private/photo.png", red);
    save_text("model/a.obj", "mtllib a.mtl\n" TRIANGLE);
    assert_int_equal(symlink("../private/photo.png", "model/link.png"), 0);
    assert_int_equal(symlink("../private", "model/maps"), 0);
    char absolute[128];
    assert_non_null(getcwd(absolute, sizeof absolute / 2));
    stpcpy(absolute + strlen(absolute), "/private/photo.png");

    const char *ways_out[] = {"../private/photo.png", "..\\private\\photo.png", "link.png",
                              "maps/photo.png", absolute};
    for (size_t i = 0; i < QUARRY_COUNT(ways_out); i++) {
        assert_int_equal(count_textures(ways_out[i], NULL), 0);
        assert_noted("--allow-folder");
        assert_int_equal(count_textures(ways_out[i], "private"), 1);
    }
    assert_int_equal(count_textures("https://example.invalid/a.png", "private"), 0);
    assert_noted("network address");
    assert_int_equal(count_textures("a.obj", NULL), 0);
    assert_noted("not a PNG");
    assert_int_equal(count_textures("gone.png", NULL), 0);
    assert_noted("gone.png is missing");
}

TEST(damage_is_named_with_its_line) {
    assert_refused("a.obj", POINTS "f 1 2 5\n", QUARRY_BAD_FILE,
                   "vertex number 5, but the file has 4");
    assert_refused("a.obj", POINTS "vt 0 0\nf 1/2 2/1 3/1\n", QUARRY_BAD_FILE, "UV number 2");
    assert_refused("a.obj", POINTS "f 0 1 2\n", QUARRY_BAD_FILE, "line 5 has \"0\"");
    assert_refused("a.obj", POINTS "f 1 2 -5\n", QUARRY_BAD_FILE, "line 5 has \"-5\"");
    assert_refused("a.obj", POINTS "f 1 2 3x\n", QUARRY_BAD_FILE, "\"3x\"");
    assert_refused("a.obj", POINTS "f 1 2 3\nf 1 2", QUARRY_BAD_FILE, "cut off at line 6");
    assert_refused("a.obj", POINTS POINTS POINTS "f 1 2 3", QUARRY_BAD_FILE, "seems cut off");
    assert_refused("a.obj", "v\xc2\xa0 1 2 3\n" POINTS, QUARRY_BAD_FILE, "line 1 has \"v??\"");
    assert_refused("a.obj", "v 1,2,3\n", QUARRY_BAD_FILE, "line 1 has \"1,2,3\"");
    assert_refused("a.obj", "v 1 2\nv 1 2 3\n", QUARRY_BAD_FILE, "line 1 ends");
    assert_refused("a.obj", POINTS "vn 1\n", QUARRY_BAD_FILE, "normal");
    assert_refused("a.obj", POINTS "vt x\n", QUARRY_BAD_FILE, "UV");
    assert_refused("a.obj", POINTS "v nan 0 0\nf 1 2 5\n", QUARRY_BAD_FILE, "not a number");
    assert_refused("a.obj", POINTS "v 1e30 0 0\nf 1 2 5\n", QUARRY_TOO_LARGE, "scale the model");
    assert_refused("a.obj", POINTS, QUARRY_BAD_MESH, "point cloud");
    assert_refused("a.obj", "# nothing\n", QUARRY_BAD_MESH, "no triangles");
    assert_refused("a.obj", POINTS "surf 0 1 0 1 1 2 3 4\n", QUARRY_UNSUPPORTED, "NURBS");
    static const uint8_t zero_filled[100] = POINTS "f 1 2 3\n";
    assert_bytes_refused("a.obj", ((quarry_span){zero_filled, sizeof zero_filled}), QUARRY_BAD_FILE,
                         "binary data");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_tools_write_them_give_the_same_mesh),
        cmocka_unit_test(a_concave_polygon_is_covered_once_from_any_corner_and_keeps_its_uvs),
        cmocka_unit_test(vertices_are_split_only_where_attributes_differ),
        cmocka_unit_test(unusable_normals_are_replaced),
        cmocka_unit_test(vertex_colours_run_to_1_or_to_255),
        cmocka_unit_test(materials_are_found_as_their_authors_spelt_them),
        cmocka_unit_test(an_annex_leaks_nothing_when_memory_runs_out),
        cmocka_unit_test(a_model_reaches_nothing_outside_its_folder_unless_allowed),
        cmocka_unit_test(damage_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
