/* Finds the head by its bone, its face or its outline, and then the body below it. */
#include "statue/anatomy/anatomy.h"

#include "statue/anatomy/animal.h"
#include "statue/anatomy/body.h"
#include "statue/anatomy/head.h"
#include "statue/anatomy/legs.h"
#include "statue/anatomy/orient.h"

/* In spans. */
static const float FACE_TO_HEAD_CENTRE = 1.4f;
/* Of the usual length from the eyes: what hangs lower than a jaw is a beard, and what ends higher a
 * moustache. */
static const float LONGEST_JAW = 1.1f, SHORTEST_JAW = 0.85f;
/* In spans: a bare head's neck lies this far behind its centre, and no neck further from there. */
static const float NECK_BEHIND = 0.3f, NECK_STRAYS = 0.5f;

/* With no face, in the radii of the head's ball: the span, and how far below and before the centre
 * the jaw is sought. */
static const float SPAN_OF_BALL = 0.82f, LOWEST_JAW = 2.1f, JAW_AHEAD = 0.7f;

/* The plane of symmetry is sought in these steps, in radians, to 40 degrees from the chest's. It
 * must leave no more than a share of that one's difference, within some radii of the centre. */
enum {
    TURN_STEPS = 10
};
static const float TURN_STEP = 0.07f, CLEARLY_MORE_EVEN = 0.6f, MIRRORED_REACH = 1.4f;

/* In radii: the asymmetry that the grid alone gives a round head. */
static const float GRID_NOISE = 0.003f;

/* Radians. The front is the chest's nearest axis, with some room for error. No neck turns further
 * than a right angle, so such a face is a false one, or the user wants the figure's back. */
static const float MOST_CHEST_ANGLE = 0.87f, MOST_NECK_TURN = 1.66f;
/* Radians: a head that hangs this far before or beside its chest is that of one who crouches. */
static const float CROUCHING_LEAN = 0.8f;

static vec3s heading_vector(float angle) {
    return quarry_vec3(sinf(angle), 0.0f, cosf(angle));
}

static void head_from_face(quarry_anatomy *anatomy, const quarry_face *face) {
    float length = QUARRY_EYES_TO_JAW * face->span;
    float jaw = glm_clamp(face->chin.y, face->eyes.y - LONGEST_JAW * length,
                          face->eyes.y - SHORTEST_JAW * length);
    anatomy->span = face->span;
    anatomy->eyes = face->eyes;
    anatomy->lift = face->lift;
    anatomy->facing = face->facing;
    anatomy->landmarks.chin = face->chin;
    anatomy->landmarks.chin.y = glm_min(face->chin.y, jaw);
    anatomy->head = quarry_along(face->eyes, face->facing, -FACE_TO_HEAD_CENTRE * face->span);
    anatomy->head.y = jaw;

    /* Through long hair or a beard, the thickest way down is not the neck. */
    vec3s usual = quarry_along(anatomy->head, face->facing, -NECK_BEHIND * face->span);
    vec3s stray = glms_vec3_sub(anatomy->neck, usual);
    stray.y = 0.0f;
    float distance = glm_min(glms_vec3_norm(stray), NECK_STRAYS * face->span);
    anatomy->neck = quarry_along(usual, glms_vec3_normalize(stray), distance);
}

/* The largest ball lies anywhere within a broad head, so it is moved to the centre of mass. */
static vec3s middle_of(const quarry_volume *volume, const quarry_lobe *lobe) {
    enum {
        ROUNDS = 6,
        STEPS = 6,
        SIDE = 2 * STEPS + 1
    };
    vec3s middle = lobe->centre;
    float step = MIRRORED_REACH * lobe->radius / STEPS;
    for (int round = 0; round < ROUNDS; round++) {
        vec4s sum = {0};
        for (int i = 0; i < SIDE * SIDE; i++) {
            int row = i / SIDE;
            vec3s offset = glms_vec3_scale(quarry_vec3(i % SIDE - STEPS, 0, row - STEPS), step);
            sum =
                glms_vec4_muladds(glms_vec4(offset, 1.0f),
                                  quarry_volume_radius(volume, glms_vec3_add(middle, offset)), sum);
        }
        middle = quarry_along(middle, glms_vec3(sum), 1.0f / glm_max(sum.w, FLT_MIN));
    }
    return middle;
}

/* How much a lobe differs from its mirror image in the upright plane along `angle`: the mean, in
 * its radii. */
static float asymmetry(const quarry_volume *volume, const quarry_lobe *lobe, float angle) {
    enum {
        STEPS = 6,
        SIDE = 2 * STEPS + 1
    };
    vec3s ahead = heading_vector(angle), aside = heading_vector(angle + GLM_PI_2f);
    float step = MIRRORED_REACH * lobe->radius / STEPS, sum = 0.0f;
    for (int i = 0; i < SIDE * SIDE * STEPS; i++) {
        vec3s point = quarry_along(lobe->centre, ahead, step * (float)(i % SIDE - STEPS));
        point.y += 0.5f * step * (float)(i / SIDE % SIDE - STEPS);
        int steps_out = 1 + i / (SIDE * SIDE);
        float out = step * (float)steps_out;
        sum += fabsf(quarry_volume_radius(volume, quarry_along(point, aside, out)) -
                     quarry_volume_radius(volume, quarry_along(point, aside, -out)));
    }
    return sum / (lobe->radius * SIDE * SIDE * STEPS);
}

/* A head with no face looks along its plane of symmetry, or along the chest if it is a ball. */
static vec3s facing_of(const quarry_volume *volume, const quarry_lobe *ball, float chest) {
    quarry_lobe lobe = *ball;
    lobe.centre = middle_of(volume, ball);
    float best = chest, least = CLEARLY_MORE_EVEN * asymmetry(volume, &lobe, chest) - GRID_NOISE;
    for (int step = -TURN_STEPS; step <= TURN_STEPS; step++) {
        float angle = chest + TURN_STEP * (float)step, own = asymmetry(volume, &lobe, angle);
        if (own < least) {
            least = own;
            best = angle;
        }
    }
    return heading_vector(best);
}

/* Where the front of the head ends, or the neck's height if it runs on into the chest. */
static float jaw_height(const quarry_volume *volume, const quarry_lobe *lobe, vec3s facing) {
    vec3s point = quarry_along(lobe->centre, facing, JAW_AHEAD * lobe->radius);
    for (int step = 0; volume->spacing * (float)step < LOWEST_JAW * lobe->radius; step++) {
        point.y -= volume->spacing;
        if (quarry_volume_is_empty(volume, point))
            return point.y;
    }
    return glm_max(lobe->neck.y, point.y);
}

static void head_from_outline(quarry_anatomy *anatomy, const quarry_volume *volume,
                              const quarry_lobe *lobe) {
    anatomy->span = SPAN_OF_BALL * lobe->radius;
    anatomy->facing = facing_of(volume, lobe, quarry_heading(anatomy->chest_facing));
    anatomy->eyes = quarry_along(lobe->centre, anatomy->facing, lobe->radius);
    anatomy->head = lobe->centre;
    anatomy->head.y = jaw_height(volume, lobe, anatomy->facing);
    anatomy->landmarks.chin = quarry_along(anatomy->head, anatomy->facing, anatomy->span);
}

static void take_lobe(quarry_anatomy *anatomy, const quarry_lobe *lobe) {
    anatomy->has_head = true;
    anatomy->neck = lobe->neck;
    anatomy->neck_axis = glms_vec3_normalize(glms_vec3_sub(lobe->centre, lobe->neck));
    anatomy->landmarks.neck_radius = lobe->neck_radius;
}

/* Where the shoulders show little, the chest goes with the face. */
static float chest_angle(const quarry_head *head, const quarry_skeleton *skeleton) {
    vec3s by_bones = quarry_skeleton_front(skeleton, GLMS_YUP);
    if (by_bones.z > 0.0f)
        return quarry_heading(by_bones);
    vec3s normal = glms_vec3_cross(head->lobe.across, GLMS_YUP);
    float shoulders = quarry_heading(normal.z < 0.0f ? glms_vec3_negate(normal) : normal);
    bool face_shows = quarry_head_has_face(head) && head->face.facing.z > 0.0f;
    return glm_lerp(face_shows ? quarry_heading(head->face.facing) : 0.0f, shoulders,
                    quarry_shoulder_clarity(&head->lobe));
}

static void take_head(quarry_anatomy *anatomy, const quarry_volume *volume, const quarry_head *head,
                      const quarry_skeleton *skeleton) {
    take_lobe(anatomy, &head->lobe);
    float chest = glm_clamp(chest_angle(head, skeleton), -MOST_CHEST_ANGLE, MOST_CHEST_ANGLE);
    anatomy->chest_facing = heading_vector(chest);
    anatomy->has_face = quarry_head_has_face(head) &&
                        glms_vec3_angle(head->face.facing, anatomy->chest_facing) < MOST_NECK_TURN;
    if (anatomy->has_face)
        head_from_face(anatomy, &head->face);
    else
        head_from_outline(anatomy, volume, &head->lobe);
}

/* Its landmarks keep their usual order of height, wherever its body lies. */
static void take_animal(quarry_anatomy *anatomy, const quarry_volume *volume,
                        const quarry_lobe *lobe, vec3s centroid) {
    take_lobe(anatomy, lobe);
    anatomy->body = QUARRY_BODY_ANIMAL;
    anatomy->chest_facing = heading_vector(quarry_heading(glms_vec3_sub(lobe->centre, centroid)));
    head_from_outline(anatomy, volume, lobe);
    quarry_landmarks *marks = &anatomy->landmarks;
    marks->neck_pivot = lobe->neck;
    marks->collarbones = quarry_along(lobe->neck, GLMS_YUP, -0.5f * lobe->neck_radius);
    marks->chest = quarry_along(lobe->neck, GLMS_YUP, -lobe->neck_radius);
}

/* The largest ball that holds, or nearly holds, the head's joint, and lies above it. */
static quarry_lobe lobe_on_bone(const quarry_volume *volume, const quarry_skeleton *skeleton) {
    /* In the ball's radii: the joint lies at the base of the skull. */
    static const float FARTHEST = 1.7f;
    vec3s joint = skeleton->joints[QUARRY_JOINT_HEAD], best = joint;
    float largest = 0.0f;
    for (int cell = 0; cell < quarry_volume_cells(volume); cell++) {
        if (volume->radii[cell] <= largest)
            continue;
        vec3s centre = quarry_volume_centre(volume, cell);
        if (centre.y >= joint.y &&
            glms_vec3_distance(centre, joint) < FARTHEST * volume->radii[cell]) {
            largest = volume->radii[cell];
            best = centre;
        }
    }
    if (largest == 0.0f)
        return (quarry_lobe){0};
    quarry_lobe lobe = quarry_measure_lobe(volume, best, GLMS_YUP);
    lobe.neck = skeleton->has[QUARRY_JOINT_NECK]
                    ? glms_vec3_center(joint, skeleton->joints[QUARRY_JOINT_NECK])
                    : joint;
    return lobe;
}

static bool is_on_all_fours(const quarry_skeleton *skeleton) {
    vec3s spine =
        glms_vec3_sub(skeleton->joints[QUARRY_JOINT_HEAD], skeleton->joints[QUARRY_JOINT_HIPS]);
    return skeleton->has[QUARRY_JOINT_HIPS] && spine.y < hypotf(spine.x, spine.z);
}

static bool find_head(quarry_anatomy *anatomy, const quarry_volume *volume, const quarry_mesh *mesh,
                      const quarry_skeleton *skeleton, quarry_job *job) {
    quarry_head head;
    quarry_lobe lobe =
        skeleton->has[QUARRY_JOINT_HEAD] ? lobe_on_bone(volume, skeleton) : (quarry_lobe){0};
    if (lobe.radius > 0.0f && is_on_all_fours(skeleton)) {
        take_animal(anatomy, volume, &lobe, skeleton->joints[QUARRY_JOINT_HIPS]);
        return true;
    }
    if (lobe.radius > 0.0f ? !quarry_weigh_head(&head, &lobe, mesh, GLMS_YUP, job)
                           : !quarry_find_head(&head, volume, mesh, GLMS_YUP, job))
        return false;

    bool crouches = head.lobe.lean > CROUCHING_LEAN && quarry_shoulder_clarity(&head.lobe) > 0.0f;
    bool is_person = lobe.radius > 0.0f || (quarry_is_head(&head) && !crouches);
    /* A camel's head has the outline of a person's, and a rider's has a face. */
    bool may_be_animal = !is_person || (lobe.radius == 0.0f && !quarry_head_has_face(&head) &&
                                        quarry_stands_on_legs(volume, QUARRY_AXIS_Y));
    if (may_be_animal && (lobe = quarry_find_animal_head(volume)).radius > 0.0f)
        take_animal(anatomy, volume, &lobe, volume->centroid);
    else if (is_person)
        take_head(anatomy, volume, &head, skeleton);
    return true;
}

bool quarry_find_anatomy(quarry_anatomy *anatomy, const quarry_mesh *mesh,
                         const quarry_skeleton *skeleton, quarry_job *job) {
    *anatomy = (quarry_anatomy){0};
    quarry_volume volume;
    bool ok = quarry_volume_create(&volume, mesh, job) &&
              find_head(anatomy, &volume, mesh, skeleton, job);
    quarry_volume_release(&volume);
    return ok && (!anatomy->has_head || anatomy->body == QUARRY_BODY_ANIMAL ||
                  quarry_measure_body(anatomy, mesh, job));
}

void quarry_anatomy_reframe(quarry_anatomy *anatomy, vec3s origin, float scale) {
    quarry_landmarks *marks = &anatomy->landmarks;
    vec3s *points[] = {&marks->chest,  &marks->collarbones, &marks->chin,  &marks->neck_pivot,
                       &anatomy->head, &anatomy->eyes,      &anatomy->neck};
    for (size_t i = 0; i < QUARRY_COUNT(points); i++)
        *points[i] = glms_vec3_scale(glms_vec3_sub(*points[i], origin), scale);
    marks->neck_radius *= scale;
    anatomy->span *= scale;
    anatomy->hips = (anatomy->hips - origin.y) * scale;
}
