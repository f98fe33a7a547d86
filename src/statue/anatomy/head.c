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
/* In the head's radii. A head is carried over the body's weight, and a ship's funnel is not. */
static const quarry_ramp OFFSET = {4.0f, 2.8f};
/* Of the figure's longest side: a smaller lobe is more often a hand, a heel or a knob. */
static const quarry_ramp RADIUS = {0.024f, 0.036f};
/* A head is at least this share of the chest below it, which a knob or a plume is not. */
static const float HEAD_OF_CHEST = 0.5f;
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
    return prominence(lobe) * neck * shoulders * quarry_ramp_at(RADIUS, lobe->share) *
           quarry_ramp_at(OFFSET, lobe->offset);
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
        if (tried > 0 && head->lobe.radius > HEAD_OF_CHEST * other.lobe.radius)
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
