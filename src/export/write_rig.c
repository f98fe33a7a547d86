/* The joints, the skin and the clips. */
#include "export/write.h"

#include <stdio.h>

/* Eight breaths, so that the two clips loop together. */
#define IDLE_SECONDS (8.0 * QUARRY_BREATH_SECONDS)
#define IDLE_RETURN 5.0f /* the last seconds, in which the gaze comes back to where it began */
/* So that the clip's time is the damage. */
#define BREAK_SECONDS 1.0

enum {
    BREATH_KEYS = 23,
    IDLE_KEYS = 177,
    BREAK_KEYS = 3 * (QUARRY_PATH_POINTS - 2) + 1,
    BONE_BITS = 16, /* a breath is only a few thousandths deep */
};

typedef enum {
    TRANSLATION,
    ROTATION,
    SCALE,
} path;

static const struct {
    const char *name;
    size_t offset, width;
} paths[] = {
    [TRANSLATION] = {"translation", offsetof(quarry_joint_pose, translation), 3},
    [ROTATION] = {"rotation", offsetof(quarry_joint_pose, rotation), 4},
    [SCALE] = {"scale", offsetof(quarry_joint_pose, scale), 3},
};

typedef struct {
    const char *name;
    double seconds;
    size_t key_count, first_joint, joint_count;
    path first_path, last_path;
    int bits;
    /* Fills in all the keys of one joint. */
    void (*sample)(quarry_joint_pose *keys, const quarry_skeleton *skeleton, size_t joint);
} clip;

static const char *const bone_names[QUARRY_BONES] = {"root", "chest", "head"};

static bool append(json_t *array, json_t *item, quarry_job *job) {
    return json_array_append_new(array, item) == 0 || quarry_fail_memory(job);
}

static json_t *piece_node(const quarry_skeleton *skeleton, const quarry_joint *joint) {
    bool is_first = joint[-1].piece != joint->piece;
    char name[32];
    snprintf(name, sizeof name, "piece_%d%s%s", joint->piece, is_first ? "" : "_",
             is_first ? "" : bone_names[joint->bone]);
    const quarry_stored_piece *piece = &skeleton->statue->pieces.pieces[joint->piece];
    return json_pack("{s:s,s:{s:f,s:f}}", "name", name, "extras", "head", piece->head / 1e3,
                     "radius", piece->radius / 1e3);
}

static bool add_joint(quarry_glb *glb, const quarry_skeleton *skeleton, size_t number,
                      quarry_job *job) {
    const quarry_joint *joint = &skeleton->joints[number];
    bool is_bone = joint->piece < 0;
    quarry_joint_pose pose =
        is_bone ? quarry_bone_pose(skeleton, joint->bone, &(quarry_statue_motion){0})
                : quarry_piece_joint_pose(skeleton, joint, skeleton->statue->damage);
    json_t *node =
        is_bone ? json_pack("{s:s}", "name", bone_names[number]) : piece_node(skeleton, joint);
    if (quarry_glb_add(glb, "nodes", node, job) < 0 ||
        !quarry_json_put(node, "translation", quarry_json_floats(pose.translation.raw, 3), job) ||
        (glms_quat_imaglen(pose.rotation) > 0.0f &&
         !quarry_json_put(node, "rotation", quarry_json_floats(pose.rotation.raw, 4), job)) ||
        (pose.scale.x != 1.0f &&
         !quarry_json_put(node, "scale", quarry_json_floats(pose.scale.raw, 3), job)))
        return false;
    if (number == QUARRY_BONE_ROOT)
        return true;
    json_t *parent = quarry_glb_item(glb, "nodes", (int)joint->bone - is_bone);
    if (!json_object_get(parent, "children"))
        json_object_set_new(parent, "children", json_array());
    return append(json_object_get(parent, "children"), json_integer((json_int_t)number), job);
}

static int add_accessor(quarry_glb *glb, int view, size_t offset, size_t count, const char *type,
                        quarry_job *job) {
    json_t *accessor =
        json_pack("{s:i,s:I,s:i,s:I,s:s}", "bufferView", view, "byteOffset", (json_int_t)offset,
                  "componentType", QUARRY_GLTF_FLOAT, "count", (json_int_t)count, "type", type);
    return quarry_glb_add(glb, "accessors", accessor, job);
}

bool quarry_write_skeleton(quarry_glb *glb, const quarry_skeleton *skeleton, quarry_job *job) {
    mat4s *inverse_binds = quarry_alloc(skeleton->count, sizeof *inverse_binds, job);
    json_t *joints = json_array();
    bool ok = inverse_binds != NULL;
    for (size_t i = 0; ok && i < skeleton->count; i++) {
        inverse_binds[i] = glms_translate_make(glms_vec3_negate(skeleton->joints[i].place));
        ok = add_joint(glb, skeleton, i, job) && append(joints, json_integer((json_int_t)i), job);
    }
    int view = ok ? quarry_glb_add_floats(glb, (float *)inverse_binds, skeleton->count, 16,
                                          QUARRY_JOINT_BITS, job)
                  : -1;
    int accessor = view < 0 ? -1 : add_accessor(glb, view, 0, skeleton->count, "MAT4", job);
    ok = accessor >= 0 &&
         quarry_glb_add(glb, "skins",
                        json_pack("{s:s,s:i,s:O,s:i}", "name", "skeleton", "skeleton", 0, "joints",
                                  joints, "inverseBindMatrices", accessor),
                        job) >= 0;
    json_decref(joints);
    quarry_free(inverse_binds);
    return ok;
}

static void sample_breath(quarry_joint_pose *keys, const quarry_skeleton *skeleton, size_t joint) {
    for (int key = 0; key < BREATH_KEYS; key++) {
        quarry_statue_motion motion = {.seconds = QUARRY_BREATH_SECONDS * key / (BREATH_KEYS - 1)};
        keys[key] = quarry_bone_pose(skeleton, joint, &motion);
    }
}

/* What a statue that is left alone does in its first seconds. */
static void sample_idling(quarry_joint_pose *keys, const quarry_skeleton *skeleton, size_t joint) {
    quarry_statue_motion motion = {.wounded_side = skeleton->statue->wounded_side};
    for (int key = 0; key < IDLE_KEYS; key++) {
        double seconds = IDLE_SECONDS * key / (IDLE_KEYS - 1);
        while (motion.seconds < seconds - 0.5 * QUARRY_STEP)
            quarry_statue_step(&motion, &(quarry_input){0}, false);
        float share = glm_smoothstep(0.0f, IDLE_RETURN, (float)(IDLE_SECONDS - seconds));
        quarry_statue_motion shown = {.gaze = glms_vec2_scale(motion.gaze, share),
                                      .torso = glms_vec2_scale(motion.torso, share)};
        keys[key] = quarry_bone_pose(skeleton, joint, &shown);
    }
}

static void sample_break(quarry_joint_pose *keys, const quarry_skeleton *skeleton, size_t joint) {
    for (int key = 0; key < BREAK_KEYS; key++)
        keys[key] = quarry_piece_joint_pose(skeleton, &skeleton->joints[joint],
                                            (float)key / (BREAK_KEYS - 1));
}

/* `values` is scratch. */
static int add_times(quarry_glb *glb, const clip *def, float *values, quarry_job *job) {
    for (size_t key = 0; key < def->key_count; key++)
        values[key] = (float)(def->seconds * (double)key / (double)(def->key_count - 1));
    int view = quarry_glb_add_view(glb, values, def->key_count * sizeof *values, job);
    int index = view < 0 ? -1 : add_accessor(glb, view, 0, def->key_count, "SCALAR", job);
    json_t *accessor = quarry_glb_item(glb, "accessors", index);
    bool ok =
        index >= 0 && quarry_json_put(accessor, "min", quarry_json_floats(values, 1), job) &&
        quarry_json_put(accessor, "max", quarry_json_floats(values + def->key_count - 1, 1), job);
    return ok ? index : -1;
}

typedef struct {
    const clip *def;
    json_t *animation;
    int times;
    quarry_joint_pose *keys; /* of one joint after another */
    float *values;
    int *curves; /* of each joint, or -1 */
} clip_writer;

/* Gathers each joint's curve into `values`, and returns how many there are. The joints of one piece
 * mostly turn and shrink alike, and then share a curve. A scale that is always 1 gets none. */
static int gather_curves(const clip_writer *self, path which) {
    size_t keys = self->def->key_count, width = paths[which].width;
    int count = 0;
    for (size_t joint = 0; joint < self->def->joint_count; joint++) {
        float *curve = self->values + count * keys * width;
        bool is_needed = which != SCALE;
        for (size_t key = 0; key < keys; key++) {
            const char *pose = (const char *)&self->keys[joint * keys + key];
            memcpy(curve + key * width, pose + paths[which].offset, width * sizeof *curve);
            is_needed |= curve[key * width] != 1.0f;
        }
        count += is_needed && (count == 0 || memcmp((const char *)curve, curve - keys * width,
                                                    keys * width * sizeof *curve) != 0);
        self->curves[joint] = is_needed ? count - 1 : -1;
    }
    return count;
}

static bool add_channels(quarry_glb *glb, const clip_writer *self, path which, quarry_job *job) {
    const clip *def = self->def;
    size_t count = (size_t)gather_curves(self, which), width = paths[which].width;
    if (count == 0)
        return true;
    int view = quarry_glb_add_floats(glb, self->values, count * def->key_count, (int)width,
                                     def->bits, job);
    json_t *samplers = json_object_get(self->animation, "samplers");
    int first = (int)json_array_size(samplers);
    bool ok = view >= 0;
    for (size_t i = 0; ok && i < count; i++) {
        int output = add_accessor(glb, view, i * def->key_count * width * sizeof(float),
                                  def->key_count, width == 4 ? "VEC4" : "VEC3", job);
        ok = output >= 0 &&
             append(samplers, json_pack("{s:i,s:i}", "input", self->times, "output", output), job);
    }
    for (size_t i = 0; ok && i < def->joint_count; i++)
        ok = self->curves[i] < 0 ||
             append(json_object_get(self->animation, "channels"),
                    json_pack("{s:i,s:{s:i,s:s}}", "sampler", first + self->curves[i], "target",
                              "node", (int)(def->first_joint + i), "path", paths[which].name),
                    job);
    return ok;
}

static bool add_clip(quarry_glb *glb, const quarry_skeleton *skeleton, const clip *def,
                     quarry_job *job) {
    size_t count = def->key_count * def->joint_count;
    clip_writer self = {
        .def = def,
        .animation = json_pack("{s:s,s:[],s:[]}", "name", def->name, "channels", "samplers"),
        .keys = quarry_alloc(count, sizeof *self.keys, job),
        .values = quarry_alloc(count, sizeof(versors), job),
        .curves = quarry_alloc(def->joint_count, sizeof *self.curves, job),
    };
    bool ok = quarry_glb_add(glb, "animations", self.animation, job) >= 0 && self.keys &&
              self.values && self.curves &&
              (self.times = add_times(glb, def, self.values, job)) >= 0;
    for (size_t i = 0; ok && i < def->joint_count; i++)
        def->sample(self.keys + i * def->key_count, skeleton, def->first_joint + i);
    for (path which = def->first_path; ok && which <= def->last_path; which++)
        ok = add_channels(glb, &self, which, job);
    quarry_free(self.curves);
    quarry_free(self.keys);
    quarry_free(self.values);
    return ok;
}

/* No two clips move the same property, so all may play at once. */
bool quarry_write_clips(quarry_glb *glb, const quarry_skeleton *skeleton, quarry_job *job) {
    const clip clips[] = {
        {"breathe", QUARRY_BREATH_SECONDS, BREATH_KEYS, QUARRY_BONE_CHEST, 2, TRANSLATION,
         TRANSLATION, BONE_BITS, sample_breath},
        {"idle", IDLE_SECONDS, IDLE_KEYS, QUARRY_BONE_CHEST, 2, ROTATION, ROTATION, BONE_BITS,
         sample_idling},
        {"break", BREAK_SECONDS, BREAK_KEYS, QUARRY_BONES, skeleton->count - QUARRY_BONES,
         TRANSLATION, SCALE, QUARRY_JOINT_BITS, sample_break},
    };
    for (size_t i = 0; i < QUARRY_COUNT(clips); i++)
        if (clips[i].joint_count > 0 && !add_clip(glb, skeleton, &clips[i], job))
            return false;
    return true;
}
