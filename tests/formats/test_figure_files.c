#include "formats/gltf/read/bone_names.h"
#include "formats/mesh/mesh_file.h"
#include "statue/figure/select.h"
#include "support/files.h"

#include <stdio.h>

static const struct {
    float positions[4][3]; /* of a small tetrahedron */
    uint8_t triangles[12];
    uint8_t joints[4][4], weights[4][4];
} data = {
    {{0, 0, 0}, {0.01f, 0, 0}, {0, 0.01f, 0}, {0, 0, 0.01f}},
    {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
    {{0, 2}, {1, 2}, {2, 0}, {0, 2}},
    {{255, 0}, {255, 0}, {255, 0}, {51, 204}},
};

/* A T-pose with a skinned solid, one in the left hand, a hidden one and a shadow plane. */
static const char FIGURE[] =
    "{'asset':{'version':'2.0'}, 'buffers':[{'uri':'data.bin'}], %s"
    "'extensionsRequired':['KHR_texture_basisu', 'KHR_node_visibility'],"
    "'bufferViews':[{'buffer':0, 'byteLength':92}],"
    "'accessors':[{'bufferView':0, 'componentType':5126, 'count':4, 'type':'VEC3'},"
    " {'bufferView':0, 'byteOffset':48, 'componentType':5121, 'count':12, 'type':'SCALAR'},"
    " {'bufferView':0, 'byteOffset':60, 'componentType':5121, 'count':4, 'type':'VEC4'},"
    " {'bufferView':0, 'byteOffset':76, 'componentType':5121, 'count':4, 'type':'VEC4',"
    "  'normalized':true},"
    " {'bufferView':0, 'byteOffset':48, 'componentType':5121, 'count':3, 'type':'SCALAR'}],"
    "'materials':[{'name':'steel'}, {'name':'shadow', 'alphaMode':'BLEND'}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0, 'JOINTS_0':2, 'WEIGHTS_0':3},"
    "  'indices':1}]},"
    " {'primitives':[{'attributes':{'POSITION':0}, 'indices':1, 'material':0}]},"
    " {'primitives':[{'attributes':{'POSITION':0}, 'indices':4, 'material':1}]}],"
    "'skins':[{'joints':[0,1,2,3,4,5,6]}],"
    "'nodes':[{'name':'Hips', 'translation':[0,1,0], 'children':[1,3,5]},"
    " {'name':'Neck', 'translation':[0,0.5,0], 'children':[2]},"
    " {'name':'Head', 'translation':[0,0.1,0]},"
    " {'name':'LeftArm', 'translation':[0.2,0.4,0], 'children':[4]},"
    " {'name':'Left%s', 'translation':[0.3,0,0], 'children':[7]},"
    " {'name':'RightArm', 'translation':[-0.2,0.4,0], 'children':[6]},"
    " {'name':'Right%s', 'translation':[%s]},"
    " {'name':'Sword', 'mesh':1, 'translation':[0.3,0,0]},"
    " {'name':'Body', 'mesh':0, 'skin':0},"
    " {'name':'Ghost', 'mesh':1, 'extensions':{'KHR_node_visibility':{'visible':false}}},"
    " {'name':'Floor', 'mesh':2}]}";

static const char T_POSE[] = "-0.3,0,0", WAVING[] = "-0.1,0.3,0";

static void save_rig(const char *members, const char *forearm, const char *right_elbow) {
    char text[sizeof FIGURE + 256];
    int length = snprintf(text, sizeof text, FIGURE, members, forearm, forearm, right_elbow);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    enter_empty_folder();
    save_bytes("data.bin", &data, sizeof data);
    save_bytes("a.gltf", text, (size_t)length);
}

static void save_figure(const char *members, const char *right_elbow) {
    save_rig(members, "ForeArm", right_elbow);
}

static quarry_mesh read_selected(quarry_selection *selection, const char *path) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh;
    assert_ok(quarry_mesh_read_selection(&mesh, &(quarry_point){0}, selection, path, &job), &job);
    return mesh;
}

static float reach_of(quarry_selection selection) {
    quarry_mesh mesh = read_selected(&selection, "a.gltf");
    float reach = quarry_mesh_bounds(&mesh).max.x;
    quarry_mesh_release(&mesh);
    quarry_selection_release(&selection);
    return reach;
}

static bool attempt_to_read_figure(void *path, quarry_job *job) {
    quarry_selection selection = {.is_figure = true};
    quarry_mesh mesh;
    bool ok = quarry_mesh_read_selection(&mesh, &(quarry_point){0}, &selection, path, job);
    quarry_mesh_release(&mesh);
    quarry_selection_release(&selection);
    return ok;
}

TEST(the_bones_of_common_rigs_are_known) {
    static const struct {
        quarry_body_joint joint;
        const char *names[6];
    } cases[] = {
        {QUARRY_JOINT_HEAD,
         {"mixamorig:Head", "DEF-spine.006", "J_Bip_C_Head", "b_Head_05", "HEAD"}},
        {QUARRY_JOINT_NECK, {"neck_01", "Bip01 Neck", "DEF-spine.004", "CC_Base_Neck"}},
        {QUARRY_JOINT_HIPS, {"mixamorigHips", "pelvis", "DEF-spine"}},
        {QUARRY_JOINT_LEFT_ARM,
         {"mixamorig:LeftArm", "DEF-upper_arm.L", "upperarm_l", "LUpperArm"}},
        {QUARRY_JOINT_RIGHT_FOREARM, {"RightForeArm", "LowerArm.R", "rightLowerArm", "forearm.R"}},
        {QUARRY_JOINT_COUNT, {"HeadTop_End", "forehead", "head_end", "LeftHandThumb1", "Arm", ""}},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++)
        for (size_t j = 0; j < QUARRY_COUNT(cases[i].names) && cases[i].names[j]; j++)
            assert_int_equal(quarry_joint_named(cases[i].names[j]), cases[i].joint);
}

TEST(a_skeleton_gives_its_joints_and_the_heads_weights) {
    save_figure("", T_POSE);
    assert_survives_no_memory(attempt_to_read_figure, "a.gltf");
    quarry_selection selection = {.is_figure = true};
    quarry_mesh mesh = read_selected(&selection, "a.gltf");
    const quarry_skeleton *skeleton = &selection.hints.skeleton;
    assert_true(selection.hints.is_y_up);
    assert_vec3_near(skeleton->joints[QUARRY_JOINT_HEAD], 0, 1.6, 0);
    assert_false(skeleton->has[QUARRY_JOINT_LEFT_FOOT]);
    static const float weights[] = {0, 0, 0, 0, 0, 0.5f, 1, 0.8f};
    for (size_t i = 0; i < QUARRY_COUNT(weights); i++)
        assert_near(skeleton->head_weights[i], weights[i], 1e-5);
    assert_int_equal(skeleton->skin.triangle_count, mesh.triangle_count);
    quarry_mesh_release(&mesh);
    quarry_selection_release(&selection);
}

TEST(vrm_overrules_the_names) {
    static const char *const versions[] = {
        "'extensions':{'VRM':{'humanoid':{'humanBones':[{'bone':'head', 'node':1}]}}},",
        "'extensions':{'VRMC_vrm':{'humanoid':{'humanBones':{'head':{'node':1}}}}},",
    };
    for (size_t i = 0; i < QUARRY_COUNT(versions); i++) {
        save_figure(versions[i], T_POSE);
        quarry_selection selection = {.is_figure = true};
        quarry_mesh mesh = read_selected(&selection, "a.gltf");
        assert_vec3_near(selection.hints.skeleton.joints[QUARRY_JOINT_HEAD], 0, 1.5, 0);
        quarry_mesh_release(&mesh);
        quarry_selection_release(&selection);
    }
}

TEST(a_t_pose_is_lowered_unless_it_is_kept_and_a_gesture_stays) {
    save_figure("", T_POSE);
    assert_between(reach_of((quarry_selection){.is_figure = true}), 0.3, 0.42);
    assert_near(reach_of((quarry_selection){.is_figure = true, .keeps_pose = true}), 0.81, 1e-4);
    save_rig("", "_arm_joint_2", T_POSE);
    assert_between(reach_of((quarry_selection){.is_figure = true}), 0.3, 0.42);
    save_figure("", WAVING);
    assert_near(reach_of((quarry_selection){.is_figure = true}), 0.81, 1e-4);
}

/* How many triangles are left, or -1 if the name is refused. */
static int triangles_without(const char *path, const char *name) {
    quarry_job job = quarry_default_job();
    quarry_text_list without = {name != NULL, {name}};
    quarry_selection selection = {.is_figure = true, .without = &without};
    quarry_mesh mesh = read_selected(&selection, path), shape = {0};
    bool ok = quarry_select_figure(&shape, &mesh, &without, selection.hints.without_found, &job);
    int count = ok ? (int)shape.triangle_count : -1;
    assert_int_equal(job.status, ok ? QUARRY_OK : QUARRY_BAD_OPTION);
    quarry_mesh_release(&shape);
    quarry_mesh_release(&mesh);
    quarry_selection_release(&selection);
    return count;
}

TEST(only_the_figure_is_taken) {
    save_figure("", T_POSE);
    assert_int_equal(triangles_without("a.gltf", NULL), 8);
    assert_int_equal(triangles_without("a.gltf", "Sword"), 4);
    assert_int_equal(triangles_without("a.gltf", "LeftArm"), 4);
    assert_int_equal(triangles_without("a.gltf", "steel"), 4);
    assert_int_equal(triangles_without("a.gltf", "Swor"), -1);

    static const char obj[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                              "o old stand\nf 1 2 3\ng top\nf 1 2 4\no man\nf 2 3 4\n";
    save_bytes("a.obj", obj, strlen(obj));
    assert_int_equal(triangles_without("a.obj", "old stand"), 1);
    assert_int_equal(triangles_without("a.obj", "top"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bones_of_common_rigs_are_known),
        cmocka_unit_test(a_skeleton_gives_its_joints_and_the_heads_weights),
        cmocka_unit_test(vrm_overrules_the_names),
        cmocka_unit_test(a_t_pose_is_lowered_unless_it_is_kept_and_a_gesture_stays),
        cmocka_unit_test(only_the_figure_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
