#include "formats/gltf/private.h"
#include "geometry/mesh/measure.h"
#include "support/files.h"
#include "support/shapes.h"

#include <unistd.h>

static const struct {
    float interleaved[4][6]; /* a tetrahedron's positions and normals */
    uint8_t triangles[12];
    int16_t quantised[4][4];
    uint8_t joints[4][4], weights[4][4];
    float inverse_bind[16];
} data = {
    {{0, 0, 0, 0.6f, 0.8f, 0}, {1, 0, 0, 1, 0, 0}, {0, 1, 0, 0, 1, 0}, {0, 0, 1, 0, 0, 1}},
    {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
    {{0, 0, 0}, {INT16_MAX, 0, 0}, {0, INT16_MAX, 0}, {0, 0, INT16_MIN}},
    {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
    {{255, 0}, {255, 0}, {255, 0}, {51, 204}},
    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1},
};

static const char base[] =
    "{'asset':{'version':'2.0'}, 'buffers':[{'uri':'data%20%E2%9D%A4.bin'}],"
    "'bufferViews':[{'buffer':0, 'byteLength':96, 'byteStride':24},"
    " {'buffer':0, 'byteOffset':96, 'byteLength':12},"
    " {'buffer':0, 'byteOffset':108, 'byteLength':32, 'byteStride':8},"
    " {'buffer':0, 'byteOffset':140, 'byteLength':32},"
    " {'buffer':0, 'byteOffset':172, 'byteLength':64}],"
    "'accessors':[{'bufferView':0, 'componentType':5126, 'count':4, 'type':'VEC3'},"
    " {'bufferView':0, 'byteOffset':12, 'componentType':5126, 'count':4, 'type':'VEC3'},"
    " {'bufferView':1, 'componentType':5121, 'count':12, 'type':'SCALAR'},"
    " {'bufferView':2, 'componentType':5122, 'count':4, 'type':'VEC3', 'normalized':true},"
    " {'bufferView':3, 'componentType':5121, 'count':4, 'type':'VEC4'},"
    " {'bufferView':3, 'byteOffset':16, 'componentType':5121, 'count':4, 'type':'VEC4',"
    "  'normalized':true},"
    " {'bufferView':4, 'componentType':5126, 'count':1, 'type':'MAT4'}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0, 'NORMAL':1}, 'indices':2}]}],"
    "'nodes':[{'mesh':0}]}";

#define MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define SOLID "'attributes':{'POSITION':0}, 'indices':2"

static json_t *parse_quoted(const char *text) {
    char *copy = quarry_duplicate(text, strlen(text) + 1, 1, NULL);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *value = json_loads(copy, 0, NULL);
    assert_non_null(value);
    quarry_free(copy);
    return value;
}

/* Saves model/a.gltf: the base, with the top-level members that `changes` replaces. */
static void save_model(const char *changes) {
    enter_empty_folder();
    save_bytes("model/data \xe2\x9d\xa4.bin", &data, sizeof data);
    json_t *root = parse_quoted(base);
    json_object_update_new(root, parse_quoted(changes));
    assert_int_equal(json_dump_file(root, "model/a.gltf", 0), 0);
    json_decref(root);
}

static quarry_mesh read_model(const char *changes) {
    save_model(changes);
    assert_survives_no_memory(attempt_to_read_mesh, "model/a.gltf");
    return read_mesh("model/a.gltf");
}

static void assert_model_refused(const char *changes, quarry_status status, const char *words) {
    save_model(changes);
    quarry_job job = quarry_default_job();
    assert_fails(attempt_to_read_mesh("model/a.gltf", &job), &job, status, words);
}

TEST(the_whole_node_chain_is_baked) {
    quarry_mesh mesh = read_model(
        "{'nodes':[{'children':[1], 'matrix':[1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]},"
        " {'mesh':0, 'translation':[0,0,5], 'rotation':[0,0,0.7071,0.7071], 'scale':[4,3,1]}]}");
    assert_vec3_near(mesh.positions[1], 10, 4, 5);
    assert_vec3_near(mesh.positions[2], 7, 0, 5);
    vec3s normal = glms_vec3_normalize(quarry_vec3(-0.8f / 3, 0.6f / 4, 0));
    assert_vec3_near(mesh.normals[0], normal.x, normal.y, normal.z);
    quarry_mesh_release(&mesh);
}

TEST(quantised_positions_get_their_nodes_scale) {
    quarry_mesh mesh = read_model("{" MESH(
        "'attributes':{'POSITION':3}, 'indices':2") ","
                                                    "'extensionsRequired':['KHR_mesh_quantization']"
                                                    ","
                                                    "'nodes':[{'mesh':0, 'scale':[2,2,2]}]}");
    assert_vec3_near(mesh.positions[1], 2, 0, 0);
    assert_vec3_near(mesh.positions[3], 0, 0, -2);
    quarry_mesh_release(&mesh);
}

TEST(a_mirrored_node_still_faces_outward) {
    quarry_mesh mesh = read_model("{'nodes':[{'mesh':0, 'scale':[-1,1,1], 'children':[1]},"
                                  " {'mesh':0, 'scale':[1,-1,1], 'translation':[0,0,3]}]}");
    assert_solid(&mesh);
    assert_near(quarry_mesh_volume(&mesh), 2 / 6.0, 1e-6);
    assert_vec3_near(mesh.normals[1], -1, 0, 0);
    quarry_mesh_release(&mesh);
}

TEST(only_the_default_scene_is_read) {
    quarry_mesh mesh = read_model("{'nodes':[{'mesh':0}, {'mesh':0, 'translation':[7,0,0]}],"
                                  "'scenes':[{'nodes':[0]}, {'nodes':[1, 1]}], 'scene':1}");
    assert_noted("2 scenes");
    assert_int_equal(mesh.triangle_count, 4);
    assert_vec3_near(mesh.positions[0], 7, 0, 0);
    quarry_mesh_release(&mesh);
}

TEST(instances_are_each_placed) {
    quarry_mesh mesh =
        read_model("{'nodes':[{'mesh':0, 'scale':[2,2,2], 'extensions':"
                   "{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}]}");
    assert_int_equal(mesh.triangle_count, 16);
    assert_vec3_near(quarry_mesh_bounds(&mesh).max, 4, 4, 4);
    quarry_mesh_release(&mesh);
}

TEST(strips_and_fans_become_triangles_and_lines_are_left_out) {
    quarry_mesh mesh = read_model("{'nodes':[], 'meshes':[{'primitives':["
                                  "{'attributes':{'POSITION':0}, 'mode':5},"
                                  "{'attributes':{'POSITION':0}, 'mode':1},"
                                  "{'attributes':{'POSITION':0}, 'mode':6}]}]}");
    static const uint32_t expected[] = {0, 1, 2, 1, 3, 2, 1, 2, 0, 2, 3, 0};
    assert_int_equal(mesh.triangle_count, 4);
    assert_memory_equal(mesh.indices, expected, sizeof expected);
    assert_noted("points and lines");
    quarry_mesh_release(&mesh);
}

TEST(sparse_values_replace_dense_ones) {
    quarry_mesh mesh = read_model(
        "{" MESH("'attributes':{'POSITION':0}") ", 'accessors':[{'componentType':5126, 'count':3,"
                                                "'type':'VEC3', 'sparse':{'count':2, "
                                                "'values':{'bufferView':4},"
                                                "'indices':{'bufferView':1, 'byteOffset':1, "
                                                "'componentType':5121}}}]}");
    assert_vec3_near(mesh.positions[0], 0, 0, 0);
    assert_vec3_near(mesh.positions[1], 0, 0, 1);
    assert_vec3_near(mesh.positions[2], 1, 0, 0);
    quarry_mesh_release(&mesh);
}

TEST(morphs_and_skins_take_their_default_pose) {
    quarry_mesh mesh = read_model("{'meshes':[{'weights':[1], 'primitives':[{" SOLID ","
                                  "'targets':[{'POSITION':0}]}]}],"
                                  "'nodes':[{'mesh':0}, {'mesh':0, 'weights':[0.5]}]}");
    assert_vec3_near(mesh.positions[1], 2, 0, 0);
    assert_vec3_near(mesh.positions[5], 1.5f, 0, 0);
    quarry_mesh_release(&mesh);

#define SKINNED                                                                                    \
    MESH("'attributes':{'POSITION':0, 'JOINTS_0':4, 'WEIGHTS_0':5}, 'indices':2")                  \
    ", 'nodes':[{'mesh':0, 'skin':0, 'scale':[9,9,9]}, {'translation':[0,3,0]},"                   \
    "{'translation':[0,0,5]}]"
    mesh = read_model("{" SKINNED ", 'skins':[{'joints':[1,2]}]}");
    assert_vec3_near(mesh.positions[1], 1, 3, 0);
    assert_vec3_near(mesh.positions[3], 0, 0.6f, 5);
    quarry_mesh_release(&mesh);
    mesh = read_model("{" SKINNED ", 'skins':[{'joints':[1], 'inverseBindMatrices':6}]}");
    assert_vec3_near(mesh.positions[1], 0, 3, 0);
    quarry_mesh_release(&mesh);
}

TEST(a_textures_transform_is_baked_into_the_uvs) {
    quarry_mesh mesh =
        read_model("{" MESH("'attributes':{'POSITION':0, 'TEXCOORD_1':0}, 'indices':2, "
                            "'material':0") ","
                                            "'materials':[{'pbrMetallicRoughness':{'"
                                            "baseColorTexture':{'index':0, 'texCoord':1,"
                                            " 'extensions':{'KHR_texture_transform':{'offset':[5,5]"
                                            ", 'scale':[2,3],"
                                            " 'rotation':1.5707963}}}}, "
                                            "'occlusionTexture':{'index':0}}],"
                                            "'textures':[{'source':0}], "
                                            "'images':[{'uri':'gone.png'}]}");
    assert_vec3_near(quarry_vec3(mesh.uvs[1].x, mesh.uvs[1].y, 0), 5, 3, 0);
    assert_vec3_near(quarry_vec3(mesh.uvs[2].x, mesh.uvs[2].y, 0), 8, 5, 0);
    assert_noted("gone.png");

    assert_near(mesh.materials[0].metallic, 1, 0);
    quarry_mesh_release(&mesh);
}

TEST(damage_is_named) {
#define POSITIONS(rest) "{" MESH("'attributes':{'POSITION':0}") ", 'accessors':[{" rest "}]}"
#define VEC3 "'bufferView':0, 'componentType':5126, 'type':'VEC3', "
    static const char *const cases[][2] = {
        {"{'nodes':[{'mesh':0, 'children':[0]}]}", "cycle"},
        {"{'nodes':[{'children':[1]}, {'children':[2]}, {'children':[1]}]}", "cycle"},
        {"{'nodes':[{'mesh':1}]}", "meshes[1] is used but does not exist"},
        {"{'nodes':[{'mesh':-1}]}", "not a number"},
        {"{'nodes':[{'mesh':0, 'scale':[1,1]}]}", "malformed transform"},
        {"{'bufferViews':[{'buffer':0, 'byteOffset':9e15, 'byteLength':12}]}", "reaches past"},
        {"{'bufferViews':[{'buffer':0, 'byteLength':237}]}", "cut off"},
        {"{'buffers':[{}]}", "has no data"},
        {"{'buffers':[{'uri':'data:;base64,?'}]}", "data URI"},
        {"{'asset':3}", "not glTF"},
        {"{" MESH("'attributes':{'POSITION':0}, 'indices':0") "}", "whole numbers"},
        {"{" MESH("'attributes':{'POSITION':6}, 'indices':2") "}", "uses vertex 2 of 1"},
        {"{" MESH("'attributes':{'POSITION':0, 'NORMAL':2}") "}", "12 elements where 4"},
        {POSITIONS(VEC3 "'count':5"), "more than its view holds"},
        {POSITIONS(VEC3 "'count':3, 'byteOffset':18446744073709551615.0"), "more than its view"},
        {POSITIONS(VEC3 "'count':-3"), "no valid count"},
        {POSITIONS("'count':3, 'type':'VEC3'"), "no valid count or type"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++)
        assert_model_refused(cases[i][0], QUARRY_BAD_FILE, cases[i][1]);
    assert_refused("a.gltf", "{\"asset\":{", QUARRY_BAD_FILE, "cut off");
}

TEST(what_is_unsupported_or_out_of_reach_is_named) {
    assert_model_refused("{'extensionsRequired':['ACME_holograms']}", QUARRY_UNSUPPORTED,
                         "ACME_holograms");
    assert_model_refused("{'asset':{'version':'1.0'}}", QUARRY_UNSUPPORTED, "glTF 2.0");
    assert_model_refused("{" MESH("'attributes':{'POSITION':0}, 'mode':0") "}", QUARRY_BAD_MESH,
                         "point cloud");
    assert_model_refused("{'buffers':[{'uri':'https://example.invalid/a.bin'}]}",
                         QUARRY_UNSUPPORTED, "network");
    assert_model_refused("{'buffers':[{'uri':'absent.bin'}]}", QUARRY_IO_ERROR, "absent.bin");

    save_model("{'buffers':[{'uri':'%2e%2e%2fprivate.bin'}]}");
    save_bytes("private.bin", &data, sizeof data);
    quarry_job job = quarry_default_job();
    assert_fails(attempt_to_read_mesh("model/a.gltf", &job), &job, QUARRY_IO_ERROR, "outside");
    job.allowed_folder = ".";
    assert_ok(attempt_to_read_mesh("model/a.gltf", &job), &job);
}

TEST(a_large_glb_is_judged_by_its_json) {
    static const char json[] = "{\"asset\":{}, \"accessors\":[{\"count\":180000000}],"
                               "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}]}";
    /* More than any GLB that would be read, and all holes, which take no room on the disk. */
    const uint32_t size = UINT32_MAX;
    struct {
        glb_header file;
        glb_chunk_header chunk;
        char text[sizeof json];
    } start = {{GLB_MAGIC, 2, size}, {sizeof json, GLB_JSON_CHUNK}, ""};
    memcpy(start.text, json, sizeof json);
    enter_empty_folder();
    save_bytes("huge.glb", &start, sizeof start);
    assert_int_equal(truncate("huge.glb", size), 0);
    quarry_job job = quarry_default_job();
    assert_fails(attempt_to_read_mesh("huge.glb", &job), &job, QUARRY_TOO_LARGE,
                 "60000000 triangles");
}

TEST(a_small_file_cannot_ask_for_a_huge_mesh) {
#define INSTANCED(count)                                                                           \
    "{" MESH("'attributes':{'POSITION':0}") ", 'accessors':[{'count':300}, {'count':" count "}],"  \
                                            "'nodes':[{'mesh':0, "                                 \
                                            "'extensions':{'EXT_mesh_gpu_instancing':{'"           \
                                            "attributes':{'SCALE':1}}}}]}"
    assert_model_refused(INSTANCED("500001"), QUARRY_TOO_LARGE, "50000100 triangles");
    assert_model_refused(POSITIONS("'componentType':5126, 'type':'VEC3', 'count':149999997"),
                         QUARRY_TOO_LARGE, "an accessor has");

    quarry_bytes deep = {0};
    quarry_bytes_print(&deep, NULL, "{'nodes':[");
    for (int i = 1; i <= 1000; i++)
        quarry_bytes_print(&deep, NULL, "{'children':[%d]},", i);
    quarry_bytes_print(&deep, NULL, "{'mesh':0}]}");
    assert_model_refused((char *)deep.data, QUARRY_TOO_LARGE, "nest deeper");
    quarry_bytes_free(&deep);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_node_chain_is_baked),
        cmocka_unit_test(quantised_positions_get_their_nodes_scale),
        cmocka_unit_test(a_mirrored_node_still_faces_outward),
        cmocka_unit_test(only_the_default_scene_is_read),
        cmocka_unit_test(instances_are_each_placed),
        cmocka_unit_test(strips_and_fans_become_triangles_and_lines_are_left_out),
        cmocka_unit_test(sparse_values_replace_dense_ones),
        cmocka_unit_test(morphs_and_skins_take_their_default_pose),
        cmocka_unit_test(a_textures_transform_is_baked_into_the_uvs),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(what_is_unsupported_or_out_of_reach_is_named),
        cmocka_unit_test(a_large_glb_is_judged_by_its_json),
        cmocka_unit_test(a_small_file_cannot_ask_for_a_huge_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
