#include "formats/gltf/glb_builder.h"
#include "support/files.h"
#include "support/shapes.h"

#include <meshoptimizer.h>

#define CORPUS TESTS_FOLDER "/../fuzz/corpus/gltf/"

TEST(draco_and_data_uris_are_read) {
    const char *paths[] = {CORPUS "draco.gltf", CORPUS "draco_sequential.gltf"};
    for (size_t i = 0; i < QUARRY_COUNT(paths); i++) {
        quarry_mesh mesh = read_mesh(paths[i]);
        assert_solid(&mesh);
        assert_near(quarry_mesh_volume(&mesh), 1 / 6.0, 1e-3);
        assert_memory_equal(mesh.colors, (&(quarry_rgba){255, 0, 128, 255}), sizeof(quarry_rgba));
        quarry_mesh_release(&mesh);
        assert_survives_no_memory(attempt_to_read_mesh, (void *)paths[i]);
    }
}

static quarry_bytes build_compressed(const quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_glb glb;
    quarry_bytes file;
    assert_ok(quarry_glb_start(&glb, true, &job), &job);
    assert_int_equal(quarry_glb_add_mesh(&glb, mesh, "ball", -1, &job), 0);
    assert_ok(quarry_glb_finish(&glb, &file, &job), &job);
    quarry_glb_release(&glb);
    return file;
}

TEST(meshopt_is_read_and_its_newer_codec_is_named) {
    enter_empty_folder();
    quarry_mesh ball = shape_sphere(1, 4);
    quarry_bytes file = build_compressed(&ball);
    save_bytes("ball.glb", file.data, file.size);
    quarry_mesh mesh = read_mesh("ball.glb");
    assert_memory_equal(mesh.positions, ball.positions, ball.vertex_count * sizeof(vec3s));
    assert_solid(&mesh);
    assert_survives_no_memory(attempt_to_read_mesh, "ball.glb");
    for (size_t size = strlen("glTF"); size < file.size; size += 7)
        assert_bytes_refused("a.glb", ((quarry_span){file.data, size}), QUARRY_BAD_FILE, "cut off");

    uint8_t *stream = (uint8_t *)memmem(file.data, file.size, "BIN\0", 4) + 4;
    *stream = 0xa1;
    quarry_job job = quarry_default_job();
    quarry_mesh_release(&mesh);
    assert_false(quarry_mesh_decode(&mesh, NULL, quarry_span_of(&file), "a.glb", NULL, &job));
    assert_non_null(strstr(job.message, MESHOPTIMIZER_VERSION < 230 ? "gltfpack -cc" : "damaged"));
    quarry_bytes_free(&file);
    quarry_mesh_release(&ball);
}

TEST(a_draco_stream_unpacks_to_no_more_than_its_accessors_declare) {
    json_t *root = json_load_file(CORPUS "draco.gltf", 0, NULL);
    json_object_set_new(json_array_get(json_object_get(root, "accessors"), 2), "count",
                        json_integer(9));
    char *text = json_dumps(root, 0);
    assert_refused("a.gltf", text, QUARRY_BAD_FILE, "more than its accessors");
    free(text);
    json_decref(root);
}

static void set_filter(quarry_glb *glb, int view, const char *filter) {
    json_t *extensions = json_object_get(
        json_array_get(json_object_get(glb->root, "bufferViews"), view), "extensions");
    json_object_set_new(json_object_get(extensions, "EXT_meshopt_compression"), "filter",
                        json_string(filter));
}

TEST(meshopts_filters_are_undone) {
    static const float positions[3][3] = {{0, 0, 0}, {1.5f, 0, 0}, {0, -0.25f, 0}};
    static const float normals[3][4] = {{0.6f, 0, -0.8f}, {0, 1, 0}, {1, 0, 0}};
    uint32_t exponential[3][3];
    int16_t octahedral[3][4];
#if MESHOPTIMIZER_VERSION >= 200
    meshopt_encodeFilterExp(exponential, 3, sizeof *exponential, 15, *positions,
                            meshopt_EncodeExpSharedVector);
#else
    meshopt_encodeFilterExp(exponential, 3, sizeof *exponential, 15, *positions);
#endif
    meshopt_encodeFilterOct(octahedral, 3, sizeof *octahedral, 16, *normals);

    quarry_job job = quarry_default_job();
    quarry_glb glb;
    assert_ok(quarry_glb_start(&glb, true, &job), &job);
    quarry_glb_array points = {exponential, 3, .type = QUARRY_GLTF_FLOAT, .components = 3};
    quarry_glb_array directions = {octahedral, 3, .type = QUARRY_GLTF_INT16, .components = 4,
                                   .normalized = true};
    set_filter(&glb, quarry_glb_add_attribute(&glb, points, &job), "EXPONENTIAL");
    set_filter(&glb, quarry_glb_add_attribute(&glb, directions, &job), "OCTAHEDRAL");
    quarry_glb_add(
        &glb, "meshes",
        json_pack("{s:[{s:{s:i,s:i}}]}", "primitives", "attributes", "POSITION", 0, "NORMAL", 1),
        &job);

    quarry_bytes file;
    quarry_mesh mesh;
    assert_ok(quarry_glb_finish(&glb, &file, &job), &job);
    assert_ok(quarry_mesh_decode(&mesh, NULL, quarry_span_of(&file), "a.glb", NULL, &job), &job);
    assert_memory_equal(mesh.positions, positions, sizeof positions);
    assert_near(mesh.normals[0].z, -0.8, 1e-3);
    quarry_mesh_release(&mesh);

    static const char right[] = "EXPONENTIAL\"";
    memcpy(memmem(file.data, file.size, right, strlen(right)), "QUATERNION\" ", sizeof right - 1);
    assert_bytes_refused("a.glb", quarry_span_of(&file), QUARRY_BAD_FILE, "does not fit");
    quarry_bytes_free(&file);
    quarry_glb_release(&glb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draco_and_data_uris_are_read),
        cmocka_unit_test(meshopt_is_read_and_its_newer_codec_is_named),
        cmocka_unit_test(a_draco_stream_unpacks_to_no_more_than_its_accessors_declare),
        cmocka_unit_test(meshopts_filters_are_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
