#include "formats/gltf/read/figure.h"

#include "formats/gltf/read/bone_names.h"

/* The neck's own skin takes half of the head's turn. */
static const float NECK_SHARE = 0.5f;

/* Radians from hanging straight down. Arms between the first two are spread for rigging; higher
 * ones are raised on purpose. The calm angle keeps the hands clear of the hips. */
static const float LEAST_SPREAD = 0.45f, MOST_SPREAD = 1.92f, CALM_SPREAD = 0.26f;
/* Radians. A rigging pose has its arms straight, to the sides and alike; a gesture has not. */
static const float MOST_ELBOW_BEND = 1.05f, MOST_REACH_FORWARD = 0.6f, MOST_ASYMMETRY = 0.3f;

typedef struct {
    uint8_t joint;  /* that it is, or QUARRY_JOINT_COUNT */
    uint8_t within; /* the nearest joint among itself and its ancestors */
    bool is_bone, is_child, is_left_out;
} node_role;

typedef struct {
    const json_t *root, *list;
    quarry_gltf_nodes *nodes;
    quarry_selection *selection;
    node_role *roles;
    size_t count;
    bool names_forearms;
    int ranks[QUARRY_JOINT_COUNT]; /* of the nodes that gave the joints' places; 0 for none */
} survey;

static const json_t *children_of(const survey *self, size_t node) {
    return json_object_get(json_array_get(self->list, node), "children");
}

static const char *name_of(const survey *self, size_t node) {
    return quarry_gltf_text_at(json_array_get(self->list, node), "name");
}

/* A node with no name goes by its mesh's. */
static quarry_span label_of(const survey *self, size_t node) {
    size_t mesh = quarry_gltf_size_at(json_array_get(self->list, node), "mesh", SIZE_MAX);
    const char *name = name_of(self, node);
    if (!name[0])
        name = quarry_gltf_text_at(json_array_get(json_object_get(self->root, "meshes"), mesh),
                                   "name");
    return quarry_span_of_text(name);
}

static bool is_hidden(const json_t *node) {
    const json_t *extras = json_object_get(node, "extras");
    return json_is_false(
               json_object_get(quarry_gltf_extension(node, "KHR_node_visibility"), "visible")) ||
           json_is_false(json_object_get(extras, "visible")) ||
           json_is_true(json_object_get(extras, "hidden"));
}

static void mark_bones(survey *self) {
    const json_t *skins = json_object_get(self->root, "skins");
    for (size_t skin = 0; skin < json_array_size(skins); skin++) {
        const json_t *joints = json_object_get(json_array_get(skins, skin), "joints");
        for (size_t i = 0; i < json_array_size(joints); i++) {
            size_t node = quarry_gltf_size(json_array_get(joints, i), SIZE_MAX);
            if (node < self->count)
                self->roles[node].is_bone = true;
        }
    }
}

static void assign_vrm_bone(survey *self, const char *bone, const json_t *entry) {
    size_t node = quarry_gltf_size_at(entry, "node", SIZE_MAX);
    if (node < self->count)
        self->roles[node].joint = (uint8_t)quarry_joint_named(bone);
}

/* VRM says which node is which, in a list in its first version and an object in its second. */
static void name_joints(survey *self) {
    const json_t *vrm = quarry_gltf_extension(self->root, "VRMC_vrm");
    vrm = vrm ? vrm : quarry_gltf_extension(self->root, "VRM");
    json_t *bones = json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
    for (size_t node = 0; node < self->count; node++)
        if (self->roles[node].is_bone && !bones)
            self->roles[node].joint = (uint8_t)quarry_joint_named(name_of(self, node));

    const char *key;
    const json_t *entry;
    json_object_foreach(bones, key, entry) assign_vrm_bone(self, key, entry);
    for (size_t i = 0; i < json_array_size(bones); i++) {
        entry = json_array_get(bones, i);
        assign_vrm_bone(self, quarry_gltf_text_at(entry, "bone"), entry);
    }
}

/* The first bone of a chain gives the joint's place, and Rigify's deforming bones outrank the
 * controls of the same name. */
static void place_joint(survey *self, size_t node) {
    quarry_body_joint joint = self->roles[node].joint;
    int rank = strncmp(name_of(self, node), "DEF-", 4) == 0 ? 2 : 1;
    if (joint == QUARRY_JOINT_COUNT || rank <= self->ranks[joint])
        return;
    self->ranks[joint] = rank;
    self->selection->hints.skeleton.has[joint] = true;
    for (int axis = 0; axis < 3; axis++)
        self->selection->joints[joint].xyz[axis] = self->nodes->worlds[node].rows[axis][3];
}

/* Some rigs call every bone of the limb "arm", and number them. */
static uint8_t place_in_limb(uint8_t joint, uint8_t above) {
    for (int side = 0; side < 2; side++) {
        if (joint == QUARRY_JOINT_LEFT_ARM + side && above == joint)
            return (uint8_t)(QUARRY_JOINT_LEFT_FOREARM + side);
        if (joint == QUARRY_JOINT_LEFT_ARM + side && above >= QUARRY_JOINT_LEFT_FOREARM &&
            above <= QUARRY_JOINT_RIGHT_HAND)
            return (uint8_t)(QUARRY_JOINT_LEFT_HAND + side);
    }
    return joint;
}

/* Placing the nodes has shown that they form trees of a bounded depth. */
static void walk(survey *self, size_t node, node_role parent) {
    node_role *role = &self->roles[node];
    if (!self->names_forearms)
        role->joint = place_in_limb(role->joint, parent.within);
    role->within = role->joint == QUARRY_JOINT_COUNT ? parent.within : role->joint;
    role->is_left_out = quarry_selection_excludes(self->selection, label_of(self, node)) ||
                        parent.is_left_out ||
                        (self->selection->is_figure && is_hidden(json_array_get(self->list, node)));
    place_joint(self, node);
    const json_t *children = children_of(self, node);
    for (size_t i = 0; i < json_array_size(children); i++)
        walk(self, quarry_gltf_size(json_array_get(children, i), 0), *role);
}

static void assign_roles(survey *self) {
    for (size_t node = 0; node < self->count; node++) {
        self->roles[node].joint = QUARRY_JOINT_COUNT;
        const json_t *children = children_of(self, node);
        for (size_t i = 0; i < json_array_size(children); i++)
            self->roles[quarry_gltf_size(json_array_get(children, i), 0)].is_child = true;
    }
    if (self->selection->is_figure) {
        mark_bones(self);
        name_joints(self);
    }
    for (size_t node = 0; node < self->count; node++)
        self->names_forearms |= self->roles[node].joint == QUARRY_JOINT_LEFT_FOREARM;
    for (size_t node = 0; node < self->count; node++)
        if (!self->roles[node].is_child)
            walk(self, node, (node_role){.within = QUARRY_JOINT_COUNT});
}

/* Of unit length, or zero if either joint is missing. */
static vec3s direction(const survey *self, quarry_body_joint from, quarry_body_joint to) {
    const quarry_point *joints = self->selection->joints;
    vec3s offset = glms_vec3_zero();
    for (int axis = 0; self->ranks[from] && self->ranks[to] && axis < 3; axis++)
        offset.raw[axis] = (float)(joints[to].xyz[axis] - joints[from].xyz[axis]);
    return glms_vec3_normalize(offset);
}

static float angle_between(vec3s a, vec3s b) {
    return acosf(glm_clamp(glms_vec3_dot(a, b), -1.0f, 1.0f));
}

static void swing_arm(survey *self, int side, vec3s from, vec3s to) {
    mat3s turn = glms_quat_mat3(glms_quat_from_vecs(from, to));
    const double *shoulder = self->selection->joints[QUARRY_JOINT_LEFT_ARM + side].xyz;
    quarry_affine swing = {0};
    for (int row = 0; row < 3; row++) {
        swing.rows[row][3] = shoulder[row];
        for (int column = 0; column < 3; column++) {
            swing.rows[row][column] = turn.raw[column][row];
            swing.rows[row][3] -= turn.raw[column][row] * shoulder[column];
        }
    }
    for (size_t node = 0; node < self->count; node++) {
        int joint = self->roles[node].within - side;
        if (joint == QUARRY_JOINT_LEFT_ARM || joint == QUARRY_JOINT_LEFT_FOREARM ||
            joint == QUARRY_JOINT_LEFT_HAND)
            self->nodes->worlds[node] = quarry_affine_product(&swing, &self->nodes->worlds[node]);
    }
}

/* Returns whether they were spread. */
static bool lower_arms(survey *self) {
    quarry_body_joint top = self->ranks[QUARRY_JOINT_NECK] ? QUARRY_JOINT_NECK : QUARRY_JOINT_HEAD;
    vec3s down = direction(self, top, QUARRY_JOINT_HIPS);
    if (glms_vec3_norm2(down) == 0.0f)
        down = quarry_vec3(0.0f, -1.0f, 0.0f);
    vec3s left = direction(self, QUARRY_JOINT_RIGHT_ARM, QUARRY_JOINT_LEFT_ARM);
    vec3s front = glms_vec3_normalize(glms_vec3_cross(down, left));

    vec3s arms[2];
    for (int side = 0; side < 2; side++) {
        quarry_body_joint elbow = QUARRY_JOINT_LEFT_FOREARM + side;
        arms[side] = direction(self, QUARRY_JOINT_LEFT_ARM + side, elbow);
        vec3s forearm = direction(self, elbow, QUARRY_JOINT_LEFT_HAND + side);
        bool is_bent =
            glms_vec3_norm2(forearm) > 0.0f && angle_between(forearm, arms[side]) > MOST_ELBOW_BEND;
        if (self->ranks[QUARRY_JOINT_LEFT_HAND + side])
            arms[side] =
                direction(self, QUARRY_JOINT_LEFT_ARM + side, QUARRY_JOINT_LEFT_HAND + side);
        /* They swing sideways only, and keep whatever reach they have before or behind. */
        float forward = glms_vec3_dot(arms[side], front);
        arms[side] = glms_vec3_normalize(quarry_along(arms[side], front, -forward));
        float spread = angle_between(arms[side], down);
        bool points_out = glms_vec3_dot(arms[side], left) * (side ? -1.0f : 1.0f) > 0.0f;
        if (!points_out || is_bent || !(spread > LEAST_SPREAD && spread < MOST_SPREAD) ||
            fabsf(forward) > sinf(MOST_REACH_FORWARD))
            return false;
    }
    if (fabsf(angle_between(arms[0], down) - angle_between(arms[1], down)) > MOST_ASYMMETRY)
        return false;
    for (int side = 0; side < 2; side++) {
        vec3s calm = quarry_along(down, left, side ? -tanf(CALM_SPREAD) : tanf(CALM_SPREAD));
        swing_arm(self, side, arms[side], glms_vec3_normalize(calm));
    }
    return true;
}

static bool keep_shown(survey *self, quarry_job *job) {
    quarry_gltf_nodes *nodes = self->nodes;
    size_t kept = 0;
    for (size_t i = 0; i < nodes->shown_count; i++) {
        size_t node = nodes->shown[i];
        if (self->roles[node].is_left_out)
            continue;
        nodes->shown[kept++] = node;
        if (!quarry_selection_add_name(self->selection, label_of(self, node), job))
            return false;
    }
    if (kept == 0 && nodes->shown_count > 0)
        return quarry_fail(
            job, QUARRY_BAD_MESH,
            "every mesh in it is hidden or left out by --without; keep at least one");
    nodes->shown_count = kept;
    return true;
}

static float *list_head_shares(const survey *self, quarry_job *job) {
    float *shares = quarry_alloc(self->count, sizeof *shares, job);
    for (size_t node = 0; shares && node < self->count; node++) {
        /* Some rigs hang the collarbones on the neck, so its children take no share. */
        node_role role = self->roles[node];
        shares[node] = role.joint == QUARRY_JOINT_NECK ? NECK_SHARE
                                                       : (float)(role.within == QUARRY_JOINT_HEAD);
    }
    return shares;
}

bool quarry_gltf_select(float **head_shares, quarry_gltf_nodes *nodes, const quarry_gltf *gltf,
                        quarry_selection *selection, quarry_job *job) {
    survey self = {.root = gltf->root, .nodes = nodes, .selection = selection};
    self.list = json_object_get(gltf->root, "nodes");
    self.count = json_array_size(self.list);
    self.roles = quarry_alloc(self.count, sizeof *self.roles, job);
    *head_shares = NULL;
    if (!self.roles)
        return false;
    selection->hints.is_y_up = true;
    assign_roles(&self);
    if (!selection->keeps_pose && lower_arms(&self))
        quarry_note(job, "lowered the arms with the file's skeleton (--pose file keeps them)");
    bool ok = keep_shown(&self, job) &&
              (!self.ranks[QUARRY_JOINT_HEAD] || (*head_shares = list_head_shares(&self, job)));
    quarry_free(self.roles);
    return ok;
}
