#include "formats/stl/layout.h"
#include "geometry/mesh/measure.h"
#include "support/files.h"

#include <unistd.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define CORNERS "property list uchar int vertex_indices\n"
#define SQUARE_HEADER "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ
#define SQUARE_POINTS "0 0 0\n2 0 0\n2 1 0\n0 1 0\n"
#define FACET(a, b, c)                                                                             \
    "facet normal 0 0 0\n outer loop\n  vertex " a "\n  vertex " b "\n  vertex " c                 \
    "\n endloop\nendfacet\n"

static const float square[4][3] = {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}};

/* Releases the mesh. */
static void assert_square(quarry_mesh mesh) {
    assert_int_equal(mesh.triangle_count, 2);
    assert_int_equal(mesh.vertex_count, 4);
    assert_vec3_near(quarry_mesh_bounds(&mesh).max, 2, 1, 0);
    assert_vec3_near(quarry_mesh_area_normal(&mesh, 0), 0, 0, 2);
    assert_vec3_near(quarry_mesh_area_normal(&mesh, 1), 0, 0, 2);
    quarry_mesh_release(&mesh);
}

static void assert_no_cut_is_taken_as_whole(const char *name, const quarry_bytes *file) {
    for (size_t size = 1; size < file->size; size++)
        assert_bytes_refused(name, ((quarry_span){file->data, size}), QUARRY_BAD_FILE, "");
}

TEST(text_formats_as_tools_write_them_give_the_same_mesh) {
    static const char *const variants[][2] = {
        {"a.ply",
         SQUARE_HEADER "element face 1\n" CORNERS "end_header\n" SQUARE_POINTS "4 0 1 2 3"},
        {"a.PLY",
         "ply\r\nformat ascii 1.0\r\nobj_info x\r\nelement face 2\r\nproperty int flags\r\n"
         "property list int16 uint32 vertex_index\r\nelement nothing 99999999999\r\n"
         "element vertex 4\r\nproperty int8 z\r\nproperty list uchar float extra\r\n"
         "property double y\r\nproperty float32 x\r\nelement edge 1\r\nproperty int a\r\n"
         "end_header\r\n7 3 0 1 2\r\n\r\n7 3 0 2 3\r\n0 0 0 0\r\n0 1 5 0 2,0\r\n"
         "0 2 5 5 1 2\r\n0 0 1 0\r\n3\r\n"},
        {"a.ply", SQUARE_HEADER "element tristrips 1\nproperty list int int vertex_indices\n"
                                "end_header\n" SQUARE_POINTS "8 0 1 3 2 2 -1 1 2\n"},
        {"a.off", "OFF\n4 1 0\n" SQUARE_POINTS "4 0 1 2 3\n"},
        {"a.off", "# by hand\r\nOFF4 2\r\n\r\n" SQUARE_POINTS "# faces\n3 0 1 2 7\n3 0 2 3 # last"},
        {"a.off", "4 1 0\n" SQUARE_POINTS "4 0 1 2 3\n"},
        {"a.stl", "solid a\n" FACET("0 0 0", "2 0 0", "2 1 0") "endsolid\nsolid facet b\n" FACET(
                      "0 0 0", "2.0e+00 1 0", "0 1 0") "endsolid facet b"},
        {"a.stl",
         "  SOLID\r\nFACET NORMAL 1.#IND 0 0 OUTER LOOP VERTEX 0 0 0 VERTEX 2 0 0 VERTEX 2 "
         "1 0 VERTEX 0 1 0 ENDLOOP ENDFACET\r\nENDSOLID\r\n"},
        {"misnamed.glb", "OFF\n4 1 0\n" SQUARE_POINTS "4 0 1 2 3\n"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(variants); i++) {
        assert_square(read_mesh_text(variants[i][0], variants[i][1]));
        assert_string_equal(job_notes(), "");
    }
}

static void append_ordered(quarry_bytes *file, const void *value, size_t size, bool big_endian) {
    for (size_t i = 0; i < size; i++)
        quarry_bytes_append(file, (const uint8_t *)value + (big_endian ? size - 1 - i : i), 1,
                            NULL);
}

static quarry_bytes make_binary_ply(bool big_endian) {
    quarry_bytes file = {0};
    quarry_bytes_print(&file, NULL,
                       "ply\nformat binary_%s_endian 1.0\nelement vertex 4\nproperty uchar red\n"
                       "property short y\nproperty double x\nproperty int64 z\n"
                       "property ushort green\nproperty float blue\nelement face 1\n"
                       "property list int uint vertex_indices\nend_header\n",
                       big_endian ? "big" : "little");
    for (int i = 0; i < 4; i++) {
        append_ordered(&file, &(uint8_t){'\n'}, sizeof(uint8_t), big_endian);
        append_ordered(&file, &(int16_t){square[i][1]}, sizeof(int16_t), big_endian);
        append_ordered(&file, &(double){square[i][0]}, sizeof(double), big_endian);
        append_ordered(&file, &(int64_t){0}, sizeof(int64_t), big_endian);
        append_ordered(&file, &(uint16_t){0x8000}, sizeof(uint16_t), big_endian);
        append_ordered(&file, &(float){0.2f}, sizeof(float), big_endian);
    }
    static const uint32_t face[] = {4, 0, 1, 2, 3};
    for (size_t i = 0; i < QUARRY_COUNT(face); i++)
        append_ordered(&file, &face[i], sizeof face[i], big_endian);
    return file;
}

TEST(binary_ply_is_read_in_both_byte_orders) {
    enter_empty_folder();
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        quarry_bytes file = make_binary_ply(big_endian);
        save_bytes("a.ply", file.data, file.size);
        quarry_mesh mesh = read_mesh("a.ply");
        assert_memory_equal(mesh.colors, (&(quarry_rgba){'\n', 128, 51, 255}), sizeof(quarry_rgba));
        assert_square(mesh);
        assert_no_cut_is_taken_as_whole("a.ply", &file);
        quarry_bytes_free(&file);
    }
    assert_survives_no_memory(attempt_to_read_mesh, "a.ply");
}

TEST(a_binary_stl_may_begin_with_solid) {
    enter_empty_folder();
    stl_header header = {"solid made by a CAD program", 2};
    quarry_bytes file = {0};
    quarry_bytes_append(&file, &header, sizeof header, NULL);
    for (int i = 0; i < 2; i++) {
        stl_triangle triangle = {0};
        memcpy(triangle.corners[1], square[i + 1], 2 * sizeof *square);
        quarry_bytes_append(&file, &triangle, sizeof triangle, NULL);
    }
    save_bytes("a.stl", file.data, file.size);
    assert_square(read_mesh("a.stl"));
    assert_survives_no_memory(attempt_to_read_mesh, "a.stl");
    assert_no_cut_is_taken_as_whole("a.stl", &file);

    memset(file.data + offsetof(stl_header, triangle_count), 0, sizeof header.triangle_count);
    save_bytes("uncounted.stl", file.data, file.size);
    assert_square(read_mesh("uncounted.stl"));
    quarry_bytes_free(&file);
}

TEST(meshlabs_textures_and_face_colours_are_kept) {
    enter_empty_folder();
    save_png("second map.png", (quarry_rgba){0});
    save_text("a.ply",
              SQUARE_HEADER "comment TextureFile first.png\n"
                            "comment TextureFile second map.png\nelement face 2\n" CORNERS
                            "property list uchar float texcoord\nproperty int texnumber\n"
                            "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                            "end_header\n" SQUARE_POINTS
                            "3 0 1 2 6 0 0 1 0 1 1 0 9 0 0\n3 0 2 3 6 0.5 0 1 1 0 1 1 0 7 0\n");
    quarry_mesh mesh = read_mesh("a.ply");
    assert_noted("first.png");
    assert_int_equal(mesh.vertex_count, 6);
    assert_near(mesh.uvs[mesh.indices[3]].x, 0.5, 0);
    assert_near(mesh.uvs[mesh.indices[3]].y, 1, 0);
    assert_int_equal(mesh.colors[mesh.indices[0]].r, 9);
    assert_int_equal(mesh.colors[mesh.indices[3]].g, 7);
    assert_int_equal(mesh.materials[mesh.triangle_materials[1]].maps[QUARRY_MAP_COLOR], 0);
    quarry_mesh_release(&mesh);
    assert_survives_no_memory(attempt_to_read_mesh, "a.ply");
}

TEST(off_has_colours_normals_and_uvs) {
    quarry_mesh mesh = read_mesh_text("a.off", "STCNOFF\n3 1 0\n0 0 0 1 0 0 255 51 0 255 0.5 0.25\n"
                                               "1 0 0 1 0 0 0 0 0 255 0 0\n"
                                               "0 1 0 1 0 0 0 0 0 255 0 0\n3 0 1 2\n");
    assert_vec3_near(mesh.normals[0], 1, 0, 0);
    assert_int_equal(mesh.colors[0].g, 51);
    assert_near(mesh.uvs[0].y, 0.75, 0);
    quarry_mesh_release(&mesh);

    mesh = read_mesh_text("a.off", "OFF\n4 2 0\n" SQUARE_POINTS "3 0 1 2\n3 0 2 3 1 0.2 0\n1 2\n");
    assert_noted("ignored the lines from 9");
    assert_int_equal(mesh.colors[mesh.indices[0]].g, 255);
    assert_int_equal(mesh.colors[mesh.indices[3]].g, 51);
    quarry_mesh_release(&mesh);
}

TEST(damage_is_named) {
    static const char *const cases[][3] = {
        {"a.ply", SQUARE_HEADER "element fa", "cut off"},
        {"a.ply", SQUARE_HEADER "element face 2\n" CORNERS "end_header\n" SQUARE_POINTS "3 0 1 2\n",
         "cut off at line 15"},
        {"a.ply",
         SQUARE_HEADER "element face 1\n" CORNERS "end_header\n" SQUARE_POINTS "3 0 1 -2\n",
         "-2 for a vertex"},
        {"a.ply", SQUARE_HEADER "element face 1\n" CORNERS "end_header\n" SQUARE_POINTS "-3 0 1\n",
         "-3 corners"},
        {"a.ply", SQUARE_HEADER "element face 9000000\n" CORNERS "end_header\n", "9000000 faces"},
        {"a.ply", SQUARE_HEADER "element face 1\nproperty int a\nend_header\n", "vertex_indices"},
        {"a.ply", SQUARE_HEADER "property real w\n", "\"real\" where a type"},
        {"a.ply", "ply\nelement vertex 1\nproperty float x\nend_header\n", "lack x, y or z"},
        {"a.ply", "ply\nformat binary\n", "byte order"},
        {"a.ply", "ply\nproperty float x\n", "before any element"},
        {"a.off", "OFF\n4 2 0\n" SQUARE_POINTS "3 0 1 2\n", "cut off"},
        {"a.off", "OFF\n4 1 0\n" SQUARE_POINTS "3 0 1 4\n", "the file has 4"},
        {"a.off", "OFF\n4 1 0\n" SQUARE_POINTS "3 0 1 1.5\n", "\"1.5\""},
        {"a.off", "OFF\n4 1 0\n0 0\n" SQUARE_POINTS, "line 3 ends"},
        {"a.off", "OFF\n9000000 9000000 0\n", "cut off"},
        {"a.stl", "solid\n" FACET("0 0 0", "1 0 0", "0 1 0"), "cut off"},
        {"a.stl", "solid\n" FACET("0 0 0", "1 0 0", "0 1") "endsolid", "line 6 ends"},
        {"a.glb", "Not Found", "does not begin as a GLB"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1], QUARRY_BAD_FILE, cases[i][2]);
}

TEST(what_quarry_cannot_read_is_named_with_the_way_out) {
    static const char *const cases[][3] = {
        {"a.glb", "Kaydara FBX Binary  ", "FBX file; export it as GLB"},
        {"A.FBX", "anything", "FBX"},
        {"a.blend", "\x28\xb5\x2f\xfd", "File > Export"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull"},
        {"a.glb", "\n<!doctype html>\n<title>404</title>", "HTML"},
        {"a.obj", "<Error><Code>AccessDenied</Code></Error>", "HTML or XML"},
        {"a.obj", "PK\x03\x04", "unpack it"},
        {"a.obj", "\xff\xfev", "UTF-8"},
        {"a.png", "\x89PNG\r\n\x1a\n and so on", "quarry generate"},
        {"a.off", "OFF BINARY\n", "binary OFF"},
        {"a.txt", "words", "export it as GLB"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++)
        assert_refused(cases[i][0], cases[i][1], QUARRY_UNSUPPORTED, cases[i][2]);
    assert_refused("a.ply", SQUARE_HEADER "end_header\n" SQUARE_POINTS, QUARRY_BAD_MESH,
                   "point cloud");
}

TEST(a_count_past_the_limit_is_refused_before_the_file_is_read) {
    assert_refused("a.off", "OFF\n3 50000001 0\n", QUARRY_TOO_LARGE, "limit is 50000000");
    assert_refused("a.off", "OFF\n150000001 1 0\n", QUARRY_TOO_LARGE, "vertices");
    assert_refused("a.off", "OFF\n4 1 0\n" SQUARE_POINTS "10001 0\n", QUARRY_TOO_LARGE, "corners");

    /* Three gigabytes of holes, which take no room on the disk. */
    enter_empty_folder();
    stl_header header = {"huge", 60000000};
    save_bytes("huge.stl", &header, sizeof header);
    assert_int_equal(truncate("huge.stl", sizeof header + 60000000 * sizeof(stl_triangle)), 0);
    quarry_job job = quarry_default_job();
    quarry_limit_allocations(1);
    bool ok = attempt_to_read_mesh("huge.stl", &job);
    quarry_limit_allocations(-1);
    assert_fails(ok, &job, QUARRY_TOO_LARGE, "huge.stl: it has at least 60000000 triangles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_formats_as_tools_write_them_give_the_same_mesh),
        cmocka_unit_test(binary_ply_is_read_in_both_byte_orders),
        cmocka_unit_test(a_binary_stl_may_begin_with_solid),
        cmocka_unit_test(meshlabs_textures_and_face_colours_are_kept),
        cmocka_unit_test(off_has_colours_normals_and_uvs),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(what_quarry_cannot_read_is_named_with_the_way_out),
        cmocka_unit_test(a_count_past_the_limit_is_refused_before_the_file_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
