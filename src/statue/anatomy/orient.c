/* Each of the 24 poses collects evidence, and the one with the most wins. No single sign is safe:
 * a helmet hides the face, hair the neck and a robe the legs, and a socle upside down is a head. */
#include "statue/anatomy/orient.h"

#include "statue/anatomy/slices.h"

enum {
    POSE_COUNT = 24
};

/* What each sign is worth when it is beyond doubt. */
static const float FACE = 3.0f, NECK = 1.7f, LEGS = 0.5f, FLAT_BASE = 0.5f, TALL = 0.4f;
static const float SYMMETRY = 1.0f, TOES = 0.35f, CHIN = 0.25f, CUSTOM = 0.08f;

static const float WORTHLESS_FACE = 0.5f, CERTAIN_FACE = 0.75f;
static const float SLAB = 0.125f; /* its thickness over its length, at most */
static const float TURN_STEP = GLM_PIf / 6.0f;

typedef struct {
    quarry_axis up, front;
    float face, neck, base; /* each from 0 to 1 */
    float body;             /* all the evidence but the face */
    bool has_legs;
} pose;

/* Both run from -1 to 1, and are positive if the figure faces the viewer. Feet are judged a column
 * at a time, as one may stand before the other. */
static float toes_forward(const quarry_slices *slices, const quarry_depth_map *map) {
    float height = (float)(slices->bottom - slices->top + 1);
    int shin = slices->bottom - (int)(0.1f * height);
    float reach = 0.0f;
    int columns = 0;
    for (int x = map->left; x < QUARRY_DEPTH_SIZE - map->left; x++) {
        if (!quarry_depth_covers(map, x, shin))
            continue;
        float toe = -INFINITY, heel = -INFINITY;
        for (int y = shin; y <= slices->bottom; y++) {
            toe = glm_max(toe, quarry_depth_near(map, x, y));
            heel = glm_max(heel, quarry_depth_far(map, x, y));
        }
        reach += (toe - quarry_depth_near(map, x, shin)) - (heel - quarry_depth_far(map, x, shin));
        columns++;
    }
    return glm_clamp(reach / (0.025f * height * (float)quarry_max(columns, 1)), -1.0f, 1.0f);
}

static float chin_forward(const quarry_slices *slices, const quarry_neck *neck) {
    const quarry_slice *jaw = quarry_slice_at(slices, neck->row - 0.25f * neck->head_width);
    float overhang = 0.5f * (jaw->front + jaw->back) - slices->rows[neck->row].whole_depth;
    return glm_clamp(overhang / (0.08f * (float)neck->head_width), -1.0f, 1.0f);
}

static float flat_base(const quarry_slices *slices) {
    float largest = 1.0f;
    for (int y = slices->top; y <= slices->bottom; y++)
        largest = glm_max(largest, slices->rows[y].whole_area);
    float sole = quarry_slice_at(slices, (float)slices->bottom - 2.0f)->whole_area;
    return glm_smoothstep(0.08f, 0.4f, sole / largest);
}

/* glTF stands its figures on Y facing +Z; Blender and scanners on Z facing -Y. */
static float custom(const pose *way) {
    if (way->up == QUARRY_AXIS_Y)
        return way->front == QUARRY_AXIS_Z ? 1.0f : 0.7f;
    if (way->up == QUARRY_AXIS_Z)
        return way->front == QUARRY_AXIS_MINUS_Y ? 0.8f : 0.5f;
    return 0.0f;
}

static void weigh_body(pose *way, const quarry_depth_map *map) {
    quarry_slices slices;
    quarry_neck neck = quarry_find_neck(&slices, map);
    float height = (float)(slices.bottom - slices.top) / QUARRY_DEPTH_SIZE;

    way->has_legs = slices.has_legs;
    way->base = flat_base(&slices);
    /* Many things hold a head and shoulders from some side. A figure also stands on something. */
    bool is_standing = way->base > 0.3f;
    float trust = is_standing || way->has_legs ? 0.7f : 0.45f;
    way->neck = neck.likeness;
    if (custom(way) == 0.0f)
        way->neck *= is_standing ? 0.7f : 0.32f;
    way->body = NECK * neck.likeness * trust + FLAT_BASE * way->base + SYMMETRY * neck.symmetry +
                TALL * glm_smoothstep(0.4f, 0.9f, height) + CUSTOM * custom(way);
    if (way->has_legs)
        way->body += LEGS + TOES * toes_forward(&slices, map);
    if (neck.likeness > 0.0f)
        way->body += CHIN * chin_forward(&slices, &neck);
}

static float evidence(const pose *way) {
    float face = glm_max(way->face - WORTHLESS_FACE, 0.0f) / (CERTAIN_FACE - WORTHLESS_FACE);
    return way->body + FACE * face * face;
}

static int list_poses(pose *poses, const quarry_orientation *given) {
    int count = 0;
    for (quarry_axis up = 0; up < (int)QUARRY_AXIS_COUNT; up++) {
        for (quarry_axis front = 0; front < (int)QUARRY_AXIS_COUNT; front++) {
            if (up % 3 != front % 3 && (given->up == QUARRY_AXIS_AUTO || given->up == up) &&
                (given->front == QUARRY_AXIS_AUTO || given->front == front))
                poses[count++] = (pose){.up = up, .front = front};
        }
    }
    return count;
}

static bool weigh_poses(pose *poses, int count, const quarry_mesh *mesh, quarry_job *job) {
    quarry_box box = quarry_mesh_bounds(mesh);
    quarry_depth_map maps[3] = {0};
    bool ok = true;
    for (int axis = 0; ok && axis < 3; axis++)
        ok = quarry_depth_map_draw(&maps[axis], mesh, box, quarry_axis_vector(axis),
                                   quarry_axis_vector((axis + 1) % 3), job);
    if (ok) {
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic)
        for (int i = 0; i < count; i++) {
            pose *way = &poses[i];
            quarry_depth_map map = quarry_depth_map_turned(
                &maps[way->front % 3], quarry_axis_vector(way->front), quarry_axis_vector(way->up));
            weigh_body(way, &map);
            way->face = quarry_find_face(&map).match;
        }
    }
    for (int axis = 0; axis < 3; axis++)
        quarry_depth_map_release(&maps[axis]);
    return ok;
}

/* Looks from between the axes, and credits a face to the poses that it is turned 30 degrees from.
 */
static bool look_aslant(pose *poses, int count, const quarry_mesh *mesh, int up_axis, float turn,
                        int front_axis, quarry_job *job) {
    vec3s axle = quarry_axis_vector(up_axis), straight = quarry_axis_vector(front_axis);
    vec3s back = glms_vec3_rotate(straight, turn, axle);
    quarry_depth_map drawn = {0};
    for (pose *way = poses; way < poses + count; way++) {
        if (way->up % 3 != up_axis || way->front % 3 != front_axis)
            continue;
        if (!drawn.memory &&
            !quarry_depth_map_draw(&drawn, mesh, quarry_mesh_bounds(mesh), back, axle, job))
            return false;
        vec3s side = (int)way->front == front_axis ? back : glms_vec3_negate(back);
        quarry_depth_map map = quarry_depth_map_turned(&drawn, side, quarry_axis_vector(way->up));
        way->face = glm_max(way->face, quarry_find_face(&map).match);
    }
    quarry_depth_map_release(&drawn);
    return true;
}

static bool weigh_turned_heads(pose *poses, int count, const quarry_mesh *mesh, quarry_job *job) {
    for (int i = 0; i < count; i++)
        if (poses[i].face + 0.1f * poses[i].neck >= CERTAIN_FACE)
            return true;
    for (int view = 0; view < 12; view++) {
        int up_axis = view / 4;
        int front_axis = (up_axis + 1 + view / 2 % 2) % 3;
        if (!look_aslant(poses, count, mesh, up_axis, view % 2 ? TURN_STEP : -TURN_STEP, front_axis,
                         job))
            return false;
    }
    return true;
}

/* A thing that is no figure keeps a customary frame, and its base can only choose which. */
static float evidence_without_figure(const pose *way) {
    return 3.0f * custom(way) + (way->base > 0.5f ? 0.8f : 0.0f);
}

static const pose *best_pose(const pose *poses, int count, float (*score)(const pose *)) {
    const pose *best = poses;
    for (int i = 1; i < count; i++)
        if (score(&poses[i]) > score(best))
            best = &poses[i];
    return best;
}

/* A tablet or a relief that lies on its back is stood up to face the viewer. */
static void stand_slab(quarry_orientation *orientation, const quarry_mesh *mesh) {
    vec3s size = quarry_box_size(quarry_mesh_bounds(mesh));
    if (size.raw[orientation->up % 3] >= SLAB * glms_vec3_max(size))
        return;
    quarry_axis face = orientation->up;
    orientation->up = (orientation->front + 3) % QUARRY_AXIS_COUNT;
    orientation->front = face;
}

bool quarry_orient(quarry_orientation *orientation, const quarry_mesh *mesh, quarry_job *job) {
    pose poses[POSE_COUNT];
    int count = list_poses(poses, orientation);
    if (count > 1 &&
        !(weigh_poses(poses, count, mesh, job) && weigh_turned_heads(poses, count, mesh, job)))
        return false;

    const pose *best = best_pose(poses, count, evidence);
    orientation->evidence = NULL;
    if (best->face >= quarry_sure_face(best->has_legs))
        orientation->evidence = "the face";
    else if (best->neck >= quarry_sure_neck(best->face, best->has_legs))
        orientation->evidence = "the outline of head and shoulders";
    else
        best = best_pose(poses, count, evidence_without_figure);
    orientation->up = best->up;
    orientation->front = best->front;
    if (!orientation->evidence && count == POSE_COUNT)
        stand_slab(orientation, mesh);
    return true;
}

mat4s quarry_orientation_matrix(const quarry_orientation *orientation) {
    vec3s up = quarry_axis_vector(orientation->up), front = quarry_axis_vector(orientation->front);
    mat4s from_statue = glms_mat4_identity();
    from_statue.col[0] = glms_vec4(glms_vec3_cross(up, front), 0.0f);
    from_statue.col[1] = glms_vec4(up, 0.0f);
    from_statue.col[2] = glms_vec4(front, 0.0f);
    return glms_mat4_transpose(from_statue);
}

bool quarry_find_turned_face(quarry_face *face, const quarry_depth_map *front,
                             const quarry_mesh *mesh, quarry_job *job) {
    static const float turns[] = {-1.0f, 1.0f, -2.0f, 2.0f};
    quarry_box box = quarry_mesh_bounds(mesh);
    *face = quarry_find_face(front);
    for (size_t i = 0; i < QUARRY_COUNT(turns) && face->match < CERTAIN_FACE; i++) {
        vec3s back = glms_vec3_rotate(front->view.back, turns[i] * TURN_STEP, front->view.up);
        quarry_depth_map map;
        if (!quarry_depth_map_draw(&map, mesh, box, back, front->view.up, job))
            return false;
        quarry_face turned = quarry_find_face(&map);
        if (turned.match > face->match)
            *face = turned;
        quarry_depth_map_release(&map);
    }
    return true;
}
