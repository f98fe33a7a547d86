/* Each way up collects evidence, and then each front. No single sign is safe: a helmet hides the
 * face, hair the neck and a robe the legs, and a socle upside down is a head. */
#include "statue/anatomy/orient.h"

#include "statue/anatomy/head.h"
#include "statue/anatomy/legs.h"
#include "statue/anatomy/ramp.h"
#include "statue/anatomy/signs.h"

/* What each sign of up is worth when it is beyond doubt. The file's word yields to a clear face, or
 * to a flat base under a tall shape, but not to one weak sign. */
static const float UP_FACE = 3.5f, UP_OUTLINE = 1.6f, UP_BASE = 1.9f, UP_TALL = 0.7f;
/* Legs count as a base does, and so outweigh length: a horse is no pillar. */
static const float UP_LEGS = 1.9f;
static const float UP_DECLARED = 2.0f;
/* Exporters mix up Y and Z, but seldom turn a model over, and a pot's rim is as flat as a base. */
static const float UP_AGAINST_DECLARED = -1.0f;
/* Nothing stands on its side: the one plane that mirrors a shape is upright. The lead is over the
 * other two planes, as a share of the solid. */
static const float UP_ACROSS_MIRROR = -0.9f;
static const quarry_ramp MIRROR_LEAD = {0.03f, 0.15f};
/* A thing with no head stands with its weight low, as a share of its height. A person does not. */
static const float UP_STABLE = 0.55f;
static const quarry_ramp LOW_WEIGHT = {0.48f, 0.42f};
/* Where the format says nothing, most tools have Y up, and scanners, Blender and CAD have Z. */
static const float UP_USUAL_Y = 0.45f, UP_USUAL_Z = 0.3f;
/* Of the longest side. A relief or a mask that lies on its flat back is not standing on it. */
static const quarry_ramp HEIGHT = {0.35f, 0.9f}, STANDING = {0.3f, 0.6f};

/* The same for the front. The shoulders choose the line and the face its end, so that a head may be
 * turned by nearly a right angle. */
static const float FRONT_FACE = 2.5f, FRONT_SHOULDERS = 1.6f, FRONT_SYMMETRY = 2.0f;
static const float FRONT_RELIEF = 0.5f, FRONT_TOES = 0.5f, FRONT_CHIN = 0.12f;
static const float FRONT_HEAD_RELIEF = 0.5f;
static const float FRONT_DECLARED = 1.2f, FRONT_USUAL = 0.2f;
/* In the head's radii: how far its centre lies before the neck's when there is no doubt. */
static const float SURE_OVERHANG = 0.25f;
/* In the head's radii: how far a face's features lie from its centre. */
static const float FEATURES_REACH = 1.3f;

/* A runner-up within this much of the winner is worth naming: more than custom alone gives. */
static const float CLOSE = 0.5f;
/* A base that is this flat is worth naming as the reason. */
static const float CLEAR_BASE = 0.5f;
/* A slab's thickness over its length, at most. */
static const float SLAB = 0.125f;
/* The cosine within which a skeleton's spine or legs agree with the file's up: 60 degrees. */
static const float UPRIGHT = 0.5f;

typedef struct {
    quarry_axis best, second;
    float best_score, second_score;
} ranking;

static const ranking NO_RANKING = {QUARRY_AXIS_AUTO, QUARRY_AXIS_AUTO, -INFINITY, -INFINITY};

static void rank(ranking *order, quarry_axis axis, float score) {
    if (score > order->best_score)
        *order = (ranking){axis, order->best, score, order->best_score};
    else if (score > order->second_score)
        *order = (ranking){order->best, axis, order->best_score, score};
}

static bool is_close(const ranking *order) {
    return order->best_score - order->second_score < CLOSE;
}

/* `given` and `other` are what the user said of this axis and of the other one. */
static bool is_allowed(quarry_axis axis, quarry_axis given, quarry_axis other) {
    if (given != QUARRY_AXIS_AUTO)
        return axis == given;
    return other == QUARRY_AXIS_AUTO || axis % 3 != other % 3;
}

static ranking rank_along(vec3s direction, quarry_axis given, quarry_axis other) {
    ranking order = NO_RANKING;
    for (quarry_axis axis = 0; axis < (int)QUARRY_AXIS_COUNT; axis++)
        if (is_allowed(axis, given, other))
            rank(&order, axis, glms_vec3_dot(quarry_axis_vector(axis), direction));
    return order;
}

/* Of unit length, or zero if either joint is missing. */
static vec3s bone(const quarry_skeleton *skeleton, quarry_body_joint from, quarry_body_joint to) {
    if (!skeleton->has[from] || !skeleton->has[to])
        return glms_vec3_zero();
    vec3s offset = glms_vec3_sub(skeleton->joints[to], skeleton->joints[from]);
    float longest = glms_vec3_max(glms_vec3_abs(offset));
    return isnormal(longest) ? glms_vec3_normalize(glms_vec3_divs(offset, longest))
                             : glms_vec3_zero();
}

vec3s quarry_skeleton_front(const quarry_skeleton *skeleton, vec3s up) {
    vec3s left = bone(skeleton, QUARRY_JOINT_RIGHT_ARM, QUARRY_JOINT_LEFT_ARM);
    if (glms_vec3_norm2(left) == 0.0f)
        left = bone(skeleton, QUARRY_JOINT_RIGHT_FOOT, QUARRY_JOINT_LEFT_FOOT);
    return glms_vec3_cross(left, up);
}

/* Returns whether the skeleton has the joints to tell. An animal's spine lies level, and the legs
 * of one who sits, so either will do to bear out the file's own up. */
static bool orient_by_skeleton(quarry_orientation *way, const quarry_skeleton *skeleton) {
    vec3s spine = bone(skeleton, QUARRY_JOINT_HIPS, QUARRY_JOINT_HEAD);
    if (glms_vec3_norm2(spine) == 0.0f)
        spine = bone(skeleton, QUARRY_JOINT_NECK, QUARRY_JOINT_HEAD);
    if (glms_vec3_norm2(spine) == 0.0f)
        return false;
    vec3s leg = bone(skeleton, QUARRY_JOINT_LEFT_FOOT, QUARRY_JOINT_HIPS);
    bool is_y_up = spine.y > UPRIGHT || leg.y > UPRIGHT;
    quarry_axis up = rank_along(is_y_up ? GLMS_YUP : spine, way->up, way->front).best;
    vec3s front = quarry_skeleton_front(skeleton, quarry_axis_vector(up));
    if (glms_vec3_norm2(front) == 0.0f)
        return false;
    way->up = up;
    way->front = rank_along(front, way->front, up).best;
    way->evidence = "the skeleton";
    return true;
}

typedef struct {
    const quarry_mesh *mesh;
    bool is_y_up;
    quarry_volume volume;
    quarry_head heads[QUARRY_AXIS_COUNT]; /* for each way up */
    float bases[QUARRY_AXIS_COUNT];
    bool has_legs[QUARRY_AXIS_COUNT];
    float symmetries[3]; /* across each axis */
    bool has_head;       /* some way up */
} survey;

static float mirror_evidence(const survey *shape, quarry_axis up) {
    float others = glm_max(shape->symmetries[(up + 1) % 3], shape->symmetries[(up + 2) % 3]);
    return UP_ACROSS_MIRROR * quarry_ramp_at(MIRROR_LEAD, shape->symmetries[up % 3] - others);
}

static float weight_evidence(const survey *shape, quarry_axis up) {
    float level =
        quarry_volume_level(&shape->volume, shape->volume.centroid, quarry_axis_vector(up));
    return shape->has_head ? 0.0f : UP_STABLE * quarry_ramp_at(LOW_WEIGHT, level);
}

static float up_evidence(survey *shape, quarry_axis up) {
    vec3s sides = quarry_box_size(shape->volume.box);
    float height = sides.raw[up % 3] / glms_vec3_max(sides);
    const quarry_head *head = &shape->heads[up];
    shape->bases[up] = quarry_flat_base(&shape->volume, up) * quarry_ramp_at(STANDING, height);
    shape->has_legs[up] = quarry_stands_on_legs(&shape->volume, up);
    float sum = UP_FACE * head->by_face * head->by_face + UP_OUTLINE * head->by_outline +
                glm_max(UP_BASE * shape->bases[up], shape->has_legs[up] ? UP_LEGS : 0.0f) +
                UP_TALL * quarry_ramp_at(HEIGHT, height) + mirror_evidence(shape, up) +
                weight_evidence(shape, up);
    if (up == QUARRY_AXIS_Y)
        return sum + (shape->is_y_up ? UP_DECLARED : UP_USUAL_Y);
    if (up == QUARRY_AXIS_MINUS_Y && shape->is_y_up)
        return sum + UP_AGAINST_DECLARED;
    return sum + (up == QUARRY_AXIS_Z ? UP_USUAL_Z : 0.0f);
}

/* A figure has one head, and a socle may pass for a second. What has such outlines three ways up
 * has wheels or knobs, so an outline counts only by its lead over the third best. */
static void discount_knobs(survey *shape) {
    float best[3] = {0};
    for (quarry_axis up = 0; up < (int)QUARRY_AXIS_COUNT; up++) {
        float outline = shape->heads[up].by_outline;
        best[2] = glm_max(best[2], glm_min(best[1], outline));
        best[1] = glm_max(best[1], glm_min(best[0], outline));
        best[0] = glm_max(best[0], outline);
    }
    for (quarry_axis up = 0; up < (int)QUARRY_AXIS_COUNT; up++) {
        shape->heads[up].by_outline = glm_max(shape->heads[up].by_outline - best[2], 0.0f);
        shape->has_head |= quarry_is_head(&shape->heads[up]);
    }
}

static bool rank_ups(ranking *order, survey *shape, const quarry_orientation *given,
                     quarry_job *job) {
    static const quarry_axis likeliest_first[] = {QUARRY_AXIS_Y,       QUARRY_AXIS_Z,
                                                  QUARRY_AXIS_X,       QUARRY_AXIS_MINUS_Y,
                                                  QUARRY_AXIS_MINUS_Z, QUARRY_AXIS_MINUS_X};
    bool is_sure = false;
    size_t tried = 0;
    for (; tried < QUARRY_COUNT(likeliest_first) && !is_sure; tried++) {
        quarry_axis up = likeliest_first[tried];
        quarry_head *head = &shape->heads[up];
        if (is_allowed(up, given->up, given->front) &&
            !quarry_find_head(head, &shape->volume, shape->mesh, quarry_axis_vector(up), job))
            return false;

        /* Nothing outweighs a perfect face on a neck. */
        is_sure = head->by_face == 1.0f && head->by_outline > 0.0f;
    }
    discount_knobs(shape);
    for (quarry_axis across = 0; across < 3; across++)
        shape->symmetries[across] = quarry_symmetry(&shape->volume, across);
    *order = NO_RANKING;
    for (size_t i = 0; i < tried; i++)
        if (is_allowed(likeliest_first[i], given->up, given->front))
            rank(order, likeliest_first[i], up_evidence(shape, likeliest_first[i]));
    return true;
}

/* A headless figure's highest lobe still has shoulders. */
static float head_evidence(const quarry_head *head, const quarry_volume *volume, quarry_axis axis) {
    const quarry_lobe *lobe = &head->lobe;
    vec3s front = quarry_axis_vector(axis);
    float along = glms_vec3_dot(lobe->across, front);
    float sum = FRONT_FACE * head->by_face * glms_vec3_dot(head->face.facing, front) +
                FRONT_SHOULDERS * quarry_shoulder_clarity(lobe) * (1.0f - 2.0f * along * along);
    if (!quarry_is_head(head))
        return sum;
    float overhang = glms_vec3_dot(glms_vec3_sub(lobe->centre, lobe->neck), front) / lobe->radius;
    float relief = quarry_relief_forward(volume, axis, lobe->centre, FEATURES_REACH * lobe->radius);
    /* Where a face was found, curls behind it say nothing more. */
    return sum + FRONT_CHIN * glm_clamp(overhang / SURE_OVERHANG, -1.0f, 1.0f) +
           FRONT_HEAD_RELIEF * (1.0f - head->by_face) * relief;
}

static float front_evidence(const survey *shape, quarry_axis up, quarry_axis front) {
    const quarry_volume *volume = &shape->volume;
    float body = FRONT_SYMMETRY * shape->symmetries[3 - up % 3 - front % 3] +
                 FRONT_RELIEF * quarry_relief_forward(volume, front, volume->centroid, INFINITY) +
                 FRONT_TOES * (1.0f - shape->bases[up]) * quarry_toes_forward(volume, up, front);
    float sum = body + head_evidence(&shape->heads[up], volume, front);
    if (up == QUARRY_AXIS_Y && front == QUARRY_AXIS_Z)
        return sum + (shape->is_y_up ? FRONT_DECLARED : FRONT_USUAL);
    return sum + (up == QUARRY_AXIS_Z && front == QUARRY_AXIS_MINUS_Y ? FRONT_USUAL : 0.0f);
}

static ranking rank_fronts(const survey *shape, quarry_axis up, quarry_axis given) {
    ranking order = NO_RANKING;
    for (quarry_axis front = 0; front < (int)QUARRY_AXIS_COUNT; front++)
        if (is_allowed(front, given, up))
            rank(&order, front, front_evidence(shape, up, front));
    return order;
}

static const char *name_evidence(const survey *shape, quarry_axis up) {
    if (quarry_head_has_face(&shape->heads[up]))
        return "the face";
    if (quarry_is_head(&shape->heads[up]))
        return "the outline of head and shoulders";
    if (shape->is_y_up && up == QUARRY_AXIS_Y)
        return "the file's own axes";
    if (shape->has_legs[up])
        return "the legs that it stands on";
    return shape->bases[up] > CLEAR_BASE ? "the flat base" : NULL;
}

static void choose(quarry_orientation *way, const survey *shape, const ranking *ups) {
    ranking fronts = rank_fronts(shape, ups->best, way->front);
    way->is_close = is_close(ups) || is_close(&fronts);
    way->other_up = is_close(ups) ? ups->second : ups->best;
    way->other_front =
        is_close(ups) ? rank_fronts(shape, ups->second, way->front).best : fronts.second;
    way->up = ups->best;
    way->front = fronts.best;
    way->evidence = name_evidence(shape, way->up);
}

/* A tablet or a relief with no face is stood on its edge, to show its broad side. */
static void stand_slab(quarry_orientation *way, const survey *shape) {
    vec3s sides = quarry_box_size(shape->volume.box);
    int thin = sides.y == glms_vec3_min(sides) ? 1 : sides.z == glms_vec3_min(sides) ? 2 : 0;
    if (sides.raw[thin] >= SLAB * glms_vec3_max(sides) || quarry_is_head(&shape->heads[way->up]) ||
        sides.raw[(thin + 1) % 3] < SLAB * glms_vec3_max(sides) ||
        sides.raw[(thin + 2) % 3] < SLAB * glms_vec3_max(sides))
        return;
    *way =
        (quarry_orientation){.up = thin == 1 ? QUARRY_AXIS_MINUS_Z : QUARRY_AXIS_Y, .front = thin};
}

bool quarry_orient(quarry_orientation *orientation, const quarry_mesh *mesh,
                   const quarry_figure_hints *hints, quarry_job *job) {
    *orientation = (quarry_orientation){.up = orientation->up, .front = orientation->front};
    bool is_free = orientation->up == QUARRY_AXIS_AUTO && orientation->front == QUARRY_AXIS_AUTO;
    if ((orientation->up != QUARRY_AXIS_AUTO && orientation->front != QUARRY_AXIS_AUTO) ||
        orient_by_skeleton(orientation, &hints->skeleton))
        return true;

    survey shape = {.mesh = mesh, .is_y_up = hints->is_y_up};
    ranking ups;
    bool ok =
        quarry_volume_create(&shape.volume, mesh, job) && rank_ups(&ups, &shape, orientation, job);
    if (ok)
        choose(orientation, &shape, &ups);
    if (ok && is_free)
        stand_slab(orientation, &shape);
    quarry_volume_release(&shape.volume);
    return ok;
}

mat4s quarry_orientation_matrix(const quarry_orientation *orientation) {
    vec3s up = quarry_axis_vector(orientation->up), front = quarry_axis_vector(orientation->front);
    mat4s from_statue = glms_mat4_identity();
    from_statue.col[0] = glms_vec4(glms_vec3_cross(up, front), 0.0f);
    from_statue.col[1] = glms_vec4(up, 0.0f);
    from_statue.col[2] = glms_vec4(front, 0.0f);
    return glms_mat4_transpose(from_statue);
}
