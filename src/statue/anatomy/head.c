#include "statue/anatomy/head.h"

#include "statue/anatomy/close_up.h"
#include "statue/anatomy/ramp.h"

enum {
    /* A torch or a raised fist may stand higher than the head, but hardly three such things. */
    MOST_CLOSE_UPS = 3
};

/* Carved faces match from 0.7 to 0.9, and knees, curls and folds up to 0.63. */
static const quarry_ramp FACE_MATCH = {0.56f, 0.8f};
/* Each further lobe that is tried is one more chance of a false match, and needs this much more. */
static const float LATER_LOBE_HANDICAP = 0.05f;
/* Of `by_face`: what a face needs by itself, and what both signs need together. */
static const float SURE_FACE = 0.5f, SURE_HEAD = 0.5f;
/* What a face needs on something that has the outline of a head too. */
static const float LIKELY_FACE = 0.25f;

/* Only hair, a hat, a hand or a wing stands near a head, and only arms and attributes above it. */
static const quarry_ramp FREEDOM = {0.5f, 0.75f}, LEVEL = {0.55f, 0.8f};
/* A neck is at most three quarters of the head. A headless torso's waist is more of its chest. */
static const quarry_ramp WAIST = {0.88f, 0.66f};
/* In the head's radii. Less than this is two things that merely touch. */
static const quarry_ramp NECK_RADIUS = {0.05f, 0.13f};
/* In the head's radii: a cartoon's shoulders are narrower than its head, but not by half. */
static const quarry_ramp BREADTH = {0.4f, 0.62f};
/* A bottle's shoulders are round, and a board is flatter than any chest. */
static const quarry_ramp FLAT_ENOUGH = {0.04f, 0.22f}, NOT_A_BOARD = {0.88f, 0.75f};
/* Radians. A fist on its arm leans more than a head does, as does the head of one who crouches. */
static const quarry_ramp LEAN = {0.75f, 0.5f};
/* Of the figure's longest side: a smaller lobe is more often a hand, a heel or a knob. */
static const quarry_ramp RADIUS = {0.024f, 0.036f};
/* Shoulders flatter than this show their direction clearly. */
static const quarry_ramp CLEAR_SHOULDERS = {0.1f, 0.35f};
/* In the head's radii: less is the stump of a neck, or a socle. */
static const quarry_ramp CLEAR_BREADTH = {0.5f, 1.2f};

static float prominence(const quarry_lobe *lobe) {
    return quarry_ramp_at(FREEDOM, lobe->freedom) * quarry_ramp_at(LEVEL, lobe->level);
}

static float outline_likeness(const quarry_lobe *lobe) {
    float neck = quarry_ramp_at(WAIST, lobe->waist) * quarry_ramp_at(LEAN, lobe->lean) *
                 quarry_ramp_at(NECK_RADIUS, lobe->neck_radius / lobe->radius);
    float shoulders = quarry_ramp_at(BREADTH, lobe->breadth) *
                      quarry_ramp_at(FLAT_ENOUGH, lobe->flatness) *
                      quarry_ramp_at(NOT_A_BOARD, lobe->flatness);
    return prominence(lobe) * neck * shoulders * quarry_ramp_at(RADIUS, lobe->share);
}

static void weigh(quarry_head *head, float handicap) {
    const quarry_lobe *lobe = &head->lobe;
    head->by_outline = outline_likeness(lobe);
    head->by_face = quarry_ramp_at(FACE_MATCH, head->face.match - handicap) * prominence(lobe) *
                    quarry_ramp_at(NOT_A_BOARD, lobe->flatness);
}

bool quarry_weigh_head(quarry_head *head, const quarry_lobe *lobe, const quarry_mesh *mesh,
                       vec3s up, quarry_job *job) {
    head->lobe = *lobe;
    if (!quarry_look_for_face(&head->face, mesh, lobe->centre, lobe->radius, up, job))
        return false;
    weigh(head, 0.0f);
    return true;
}

/* A face is the rarer thing to find by chance. */
static float likeness(const quarry_head *head) {
    return 2.0f * head->by_face + head->by_outline;
}

bool quarry_find_head(quarry_head *head, const quarry_volume *volume, const quarry_mesh *mesh,
                      vec3s up, quarry_job *job) {
    quarry_lobe lobes[QUARRY_MOST_LOBES];
    int count = quarry_find_lobes(lobes, volume, up), tried = 0;
    *head = (quarry_head){0};
    for (int i = 0; i < count && tried < MOST_CLOSE_UPS && head->by_face < 1.0f; i++) {
        quarry_head other;
        if (prominence(&lobes[i]) == 0.0f)
            continue;
        if (!quarry_weigh_head(&other, &lobes[i], mesh, up, job))
            return false;
        weigh(&other, tried > 0 ? LATER_LOBE_HANDICAP : 0.0f);
        /* A chest on its waist has the outline of a head, but there is a head above it. */
        if (tried > 0 && head->lobe.radius > 0.5f * other.lobe.radius)
            other.by_outline = 0.0f;
        if (tried++ == 0 || (quarry_is_head(&other) && likeness(&other) > likeness(head)))
            *head = other;
    }
    return true;
}

bool quarry_head_has_face(const quarry_head *head) {
    return head->by_face >= (head->by_outline >= SURE_HEAD ? LIKELY_FACE : SURE_FACE);
}

bool quarry_is_head(const quarry_head *head) {
    return quarry_head_has_face(head) ||
           (head->by_outline > 0.0f && head->by_face + head->by_outline >= SURE_HEAD);
}

float quarry_shoulder_clarity(const quarry_lobe *lobe) {
    return quarry_ramp_at(CLEAR_SHOULDERS, lobe->flatness) *
           quarry_ramp_at(CLEAR_BREADTH, lobe->breadth);
}

/* Of the trunk's radius: a paw or a tail is thinner than an animal's head, and a haunch as thick.
 */
static const float THINNEST_HEAD = 0.33f, THICKEST_HEAD = 0.85f;
/* In the head's radii: how far it stands out from the body's middle, and above the ground. */
static const float LEAST_REACH = 3.0f, LEAST_HEIGHT = 2.0f;
/* The body is longer than it is wide, and than the head is high, which one who crouches is not. */
static const float LENGTH_OVER_WIDTH = 1.5f, LENGTH_OVER_HEIGHT = 0.9f;
/* An animal's neck is nearly as thick as its head, and never a thread. */
static const float MOST_WAIST = 0.97f, THINNEST_NECK = 0.4f;

static bool is_animal_head(const quarry_lobe *lobe, const quarry_volume *volume, vec3s ahead,
                           float trunk) {
    float length = glms_vec3_dot(quarry_box_size(volume->box), glms_vec3_abs(ahead));
    float height = lobe->centre.y - volume->box.min.y;
    float reach = glms_vec3_dot(glms_vec3_sub(lobe->centre, volume->centroid), ahead);
    return lobe->radius > THINNEST_HEAD * trunk && lobe->radius < THICKEST_HEAD * trunk &&
           reach > LEAST_REACH * lobe->radius && height > LEAST_HEIGHT * lobe->radius &&
           length > LENGTH_OVER_HEIGHT * (height + lobe->radius) && lobe->waist < MOST_WAIST &&
           lobe->neck_radius > THINNEST_NECK * lobe->radius && lobe->freedom > FREEDOM.surely;
}

quarry_lobe quarry_find_animal_head(const quarry_volume *volume) {
    vec3s sides = quarry_box_size(volume->box);
    quarry_lobe lobes[QUARRY_MOST_LOBES], best = {0};
    if (glm_max(sides.x, sides.z) < LENGTH_OVER_WIDTH * glm_min(sides.x, sides.z))
        return best;
    float trunk = 0.0f;
    for (int cell = 0; cell < quarry_volume_cells(volume); cell++)
        trunk = glm_max(trunk, volume->radii[cell]);

    int heads = 0;
    for (int end = -1; end <= 1; end += 2) {
        /* Its neck runs down and back. */
        vec3s ahead = glms_vec3_scale(sides.x > sides.z ? GLMS_XUP : GLMS_ZUP, (float)end);
        int i = 0, count = quarry_find_lobes(lobes, volume,
                                             glms_vec3_normalize(glms_vec3_add(ahead, GLMS_YUP)));
        while (i < count && !is_animal_head(&lobes[i], volume, ahead, trunk))
            i++;
        if (i < count) {
            best = lobes[i];
            heads++;
        }
    }
    /* With one at each end they are wings or handles. */
    return heads == 1 ? best : (quarry_lobe){0};
}
