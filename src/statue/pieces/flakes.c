/* The flakes that hang by a wound at rest. The largest have only lifted from their places. The rest
 * trail off downwind, ever smaller, and each keeps clear of those before it in the picture. */
#include "statue/pieces/ruin.h"

#define STOUT 0.1f /* a flake's least volume, in cubes of its radius; less looks like paper */
#define SLAB_EROSION 0.04f
#define MOST_EROSION 0.9f
#define FRAME_SHARE 0.9f

enum {
    MOST_HANGING = 30, /* by one wound */
    LIFTS_TRIED = 14,
    PLACES_TRIED = 30,
};

typedef struct {
    quarry_ruin *ruin;
    const quarry_wound *wound;
    quarry_random random;
    float head; /* the wound's head weight */
    float length, spread, curl;
    vec4s taken[MOST_HANGING]; /* centres and radii */
    int count;
} trail;

static float between(trail *of, float low, float high) {
    return quarry_random_between(&of->random, low, high);
}

/* Of those still gone. One with skin is plainly a part of the figure. */
static uint32_t largest_flake(const trail *of) {
    const quarry_ruin *ruin = of->ruin;
    uint32_t best = QUARRY_NO_INDEX;
    float most = 0.0f;
    for (uint32_t i = 0; i < ruin->fracture.piece_count; i++) {
        const ruin_piece *piece = &ruin->pieces[i];
        const quarry_piece *cut = &ruin->fracture.pieces[i];
        if (!piece->is_gone || piece->radius > 1.2f * of->wound->size ||
            glms_vec3_distance(cut->centre, of->wound->centre) > 2.0f * of->wound->size ||
            cut->volume < STOUT * powf(piece->radius, 3.0f))
            continue;
        float score = piece->radius * (cut->skin_triangle_count > 2 ? 1.0f : 0.1f);
        best = score > most ? i : best;
        most = glm_max(most, score);
    }
    return best;
}

/* A lost corner leaves air where the figure was. */
static bool is_before_figure(const trail *of, vec3s place) {
    return quarry_survey_covers(of->ruin->survey, place) &&
           !(of->wound->is_rim && quarry_layout_in_break(of->ruin->layout, place));
}

/* From 0 to 1. Before the figure a flake reads as a blemish, and outside the frame it is lost. */
static float showing_at(const trail *of, vec3s place, float radius) {
    const quarry_survey *survey = of->ruin->survey;
    vec3s way = glms_vec3_normalize(glms_vec3_sub(place, survey->eye));
    vec2s framed = quarry_survey_in_frame(survey, place);
    /* A turning head swings its flakes towards the camera, and so up the picture. */
    framed.y += 0.15f * of->head * fabsf(quarry_survey_aside(survey, place));
    float showing =
        (is_before_figure(of, place) ? 0.2f : 1.0f) *
        (glm_max(fabsf(framed.x), framed.y) + 1.7f * radius < FRAME_SHARE ? 1.0f : 0.05f);
    for (int i = 0; i < of->count; i++) {
        vec3s apart = glms_vec3_cross(glms_vec3_sub(glms_vec3(of->taken[i]), place), way);
        showing *=
            0.02f +
            0.98f * glm_smoothstep(0.6f, 1.1f, glms_vec3_norm(apart) / (radius + of->taken[i].w));
    }
    return showing;
}

/* Slabs lift together, as little as leaves the wound in view, and part as they go. */
static bool lift_slab(trail *of, vec3s *found, vec3s centre, float radius) {
    const quarry_survey *survey = of->ruin->survey;
    const quarry_wound *wound = of->wound;
    vec3s way =
        quarry_tangent(quarry_along(wound->normal, of->ruin->layout->wind, 1.2f), survey->ahead);
    vec3s parted = glms_vec3_lerp(wound->centre, centre, 1.25f);
    for (int i = 0; i < LIFTS_TRIED; i++) {
        /* Over a head the frame is near, so they go more and more sideways. */
        way.y *= 1.0f - 0.15f * of->head;
        way = glms_vec3_normalize(way);
        *found = quarry_along(parted, way, wound->size * (0.35f + 0.08f * (float)i));
        vec3s inner = wound->is_rim ? quarry_along(*found, wound->normal, -0.9f * radius)
                                    : quarry_along(*found, way, -0.4f * radius);
        if (!is_before_figure(of, inner) && showing_at(of, *found, 0.75f * radius) > 0.4f)
            return true;
    }
    return false;
}

/* `rank` runs from 0 to 1. Returns false if it finds no room. */
static bool place_in_trail(trail *of, vec3s *found, float rank, float radius) {
    const quarry_layout *layout = of->ruin->layout;
    vec3s across = glms_vec3_cross(layout->wind, of->ruin->survey->ahead);
    for (int i = 0; i < PLACES_TRIED; i++) {
        float reach = of->length * sqrtf(rank) * between(of, 0.05f, 1.0f);
        float width = 0.6f * of->wound->size + of->spread * reach;
        float aside = width * between(of, -1.0f, 1.0f);
        aside *= between(of, 0.3f, 1.0f + 0.04f * (float)i);
        *found = quarry_along(of->wound->centre, layout->wind, 0.4f * of->wound->size + reach);
        *found = quarry_along(*found, across, aside + of->curl * reach * reach);
        *found =
            quarry_along(*found, of->ruin->survey->ahead, 0.5f * width * between(of, -1.0f, 1.0f));
        if (showing_at(of, *found, radius) > 0.8f)
            return true;
    }
    return false;
}

static void hang_by(quarry_ruin *ruin, int number) {
    const quarry_layout *layout = ruin->layout;
    const quarry_wound *wound = &layout->origins[number];
    trail of = {ruin, wound, .random = quarry_random_start(layout->seed, 20 + (uint32_t)number)};
    of.head = quarry_survey_snap(ruin->survey, wound->centre).head;
    /* A jet from the temple would be a gunshot, so a skull sheds little but slabs. */
    float share = (number == layout->lead ? 1.0f : 0.55f) * (1.0f - 0.72f * of.head);
    of.length = glm_max(ruin->survey->size, 0.8f) * share * between(&of, 0.25f, 0.5f);
    of.spread = between(&of, 0.05f, 0.4f) + 0.8f * of.head;
    of.curl = between(&of, -0.6f, 0.6f);
    /* Sizes fall as a power of the rank, as in real debris. Equal ones look like gravel. */
    float fall = between(&of, 0.5f, 0.7f);
    float wanted = share * between(&of, 140.0f, 220.0f) * wound->size / ruin->survey->size;
    int count = quarry_min((int)(wanted + 2.0f * of.head),
                           quarry_min(1 + ruin->def->pieces / 7, MOST_HANGING));
    int slabs = (int)between(&of, 2.0f + 2.0f * of.head, 7.0f), chips = 0;
    for (uint32_t i; of.count < count && (i = largest_flake(&of)) != QUARRY_NO_INDEX; of.count++) {
        ruin_piece *flake = &ruin->pieces[i];
        vec3s centre = ruin->fracture.pieces[i].centre, place;
        float rank = (float)(of.count + 1) / (float)count;
        float radius = (1.0f - SLAB_EROSION) * flake->radius;
        if (of.count >= slabs || !lift_slab(&of, &place, centre, radius)) {
            float least = (1.0f - MOST_EROSION) * radius;
            radius = glm_clamp(0.3f * wound->size * powf((float)++chips, -fall), least, radius);
            while (radius >= least && !place_in_trail(&of, &place, rank, radius))
                radius *= 0.7f;
            if (radius < least)
                return;
            flake->hanging_turn = between(&of, 0.3f, 2.0f);
        } else {
            flake->hanging_turn = between(&of, 0.05f, 0.22f);
        }
        flake->erosion = 1.0f - radius / flake->radius;
        of.taken[of.count] = glms_vec4(place, (chips ? 1.0f : 0.75f) * radius);
        flake->is_gone = false;
        flake->hangs = true;
        flake->hanging_offset = glms_vec3_sub(place, centre);
    }
}

void quarry_ruin_hang_flakes(quarry_ruin *ruin) {
    const quarry_layout *layout = ruin->layout;
    for (int i = 0; i < layout->origin_count && ruin->def->pieces > 0; i++) {
        const quarry_wound *wound = &layout->origins[i];
        if (i == layout->lead || (wound->bite > 0.0f && wound->centre.y > ruin->survey->lowest &&
                                  !quarry_survey_faces_away(ruin->survey, wound->normal) &&
                                  glms_vec3_dot(wound->normal, layout->wind) > 0.15f))
            hang_by(ruin, i);
    }
}
