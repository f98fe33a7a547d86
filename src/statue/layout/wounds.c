/* The shape of a wound, and where a figure's wounds go. */
#include "statue/layout/steps.h"

#include "base/noise.h"

enum {
    ATTEMPTS = 8,
    CANDIDATES = 1500,
    NEIGHBOURS = 4000,
};

#define LEAST_FIT 0.1f /* of a place for a wound at its full size, from 0 to 1 */

/* For a waist-up man. */
#define FINGER 0.025f

/* The most that a wound on the outline takes off, in its own sizes and in the limb's thickness. */
#define BITE 0.55f
#define BITE_OF_LIMB 0.36f

static float between(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

/* The surface within some radius of a place. */
typedef struct {
    vec3s normal; /* the mean, which is shorter the more the surface bends */
    float open;   /* the share that lies in no fold */
    float stout;  /* the share that is thick enough to take a wound */
} patch;

static patch patch_round(const quarry_survey *survey, vec3s place, float radius) {
    patch sum = {0};
    float count = 1e-6f;
    for (size_t i = 0; i < NEIGHBOURS && i < survey->spot_count; i++) {
        const quarry_spot *spot = &survey->spots[i];
        if (glms_vec3_distance2(spot->place, place) > radius * radius)
            continue;
        sum.normal = glms_vec3_add(sum.normal, spot->normal);
        sum.open += glm_smoothstep(0.6f, 0.95f, spot->sky);
        sum.stout += glm_smoothstep(0.25f, 0.8f, spot->thickness / survey->size);
        count++;
    }
    return (patch){glms_vec3_divs(sum.normal, count), sum.open / count, sum.stout / count};
}

/* A splinter: long, pointed at both ends, with a ragged side and a straighter one. */
static void draw_outline(quarry_wound *wound, float stretch, quarry_random *random) {
    float bend = between(random, -0.3f, 0.3f);
    float kink = copysignf(0.45f * glm_max(stretch - 1.3f, 0.0f), -bend), area = 0.0f;
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++) {
        bool is_tip = i == 0 || i == QUARRY_WOUND_CORNERS / 2;
        float angle = 2.0f * GLM_PIf * (i + (is_tip ? 0.0f : between(random, -0.3f, 0.3f))) /
                      QUARRY_WOUND_CORNERS;
        float reach = is_tip ? between(random, 1.1f, 1.4f) : between(random, 0.5f, 1.2f);
        vec2s corner = quarry_vec2(reach * cosf(angle) * stretch, reach * sinf(angle) / stretch);
        /* A long one is kinked like lightning, or it would be a knife's. */
        corner.y += kink * sinf(3.3f * corner.x / stretch);
        corner.y += bend * corner.x * corner.x / (stretch * stretch);
        wound->corners[i] = corner;
    }
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++)
        area += 0.5f *
                glms_vec2_cross(wound->corners[i], wound->corners[(i + 1) % QUARRY_WOUND_CORNERS]);
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++)
        wound->corners[i] = glms_vec2_scale(wound->corners[i], wound->size * sqrtf(GLM_PIf / area));
}

/* How far a wound's outline would keep from all that it must not spoil. */
static float outline_clearance(const quarry_survey *survey, const quarry_wound *wound) {
    vec3s across = glms_vec3_cross(wound->normal, wound->along);
    float least = 0.01f;
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++) {
        vec3s corner = quarry_along(quarry_along(wound->centre, wound->along, wound->corners[i].x),
                                    across, wound->corners[i].y);
        quarry_spot spot = quarry_survey_snap(survey, corner);
        least = glm_min(least, quarry_survey_clearance(survey, spot.place));
        /* Across the brow, a wound looks like a second mouth. */
        float side = copysignf(1.0f, quarry_survey_aside(survey, wound->centre));
        if (quarry_survey_on_head(survey, &spot) > 0.9f)
            least = glm_min(least, 0.3f * (side * quarry_survey_aside(survey, spot.place) -
                                           0.5f * survey->face.radius));
    }
    return least;
}

quarry_wound quarry_wound_at(const quarry_layout *layout, const quarry_survey *survey, vec3s place,
                             float size, uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 100 + (uint32_t)layout->origin_count);
    quarry_spot spot = quarry_survey_snap(survey, place);
    vec3s normal = quarry_along(patch_round(survey, spot.place, size).normal, spot.normal, 0.05f);
    quarry_wound wound = {spot.place, glms_vec3_normalize(normal), .size = size};
    /* One that lies on the outline goes deeper, so that it bites. */
    float edge_on =
        1.0f - glm_smoothstep(0.7f, 0.95f, fabsf(glms_vec3_dot(wound.normal, survey->ahead)));
    vec3s inward = glms_vec3_negate(wound.normal);
    quarry_hit far_side =
        quarry_rays_hit(survey->rays, quarry_along(spot.place, inward, 0.005f), inward, 1.0f);
    float thickness = far_side.triangle == QUARRY_NO_INDEX ? 1.0f : far_side.distance;
    /* Seen face on, a small round wound is a gunshot, and a long one a fissure. */
    float fissure = (1.0f - edge_on) * (1.0f - 0.7f * glm_smoothstep(0.05f, 0.1f, size));
    float stretch = sqrtf(between(&random, 1.4f, 2.3f) + 1.4f * fissure);
    wound.depth = glm_min(survey->size * FINGER, 0.006f + 0.55f * size / stretch);
    wound.bite = glm_min(edge_on * BITE * size, BITE_OF_LIMB * thickness);
    draw_outline(&wound, stretch, &random);

    /* Slants are livelier than the level or the upright, and one that points at the first wound
     * belongs to the same break. */
    float slant = between(&random, 0.6f, 1.15f), side = between(&random, -1.0f, 1.0f);
    vec3s first =
        quarry_vec3(copysignf(cosf(slant), side), sinf(slant), between(&random, -0.5f, 0.5f));
    bool is_aimed = layout->origin_count > 0 && fissure > 0.3f;
    if (is_aimed)
        first = glms_vec3_sub(layout->origins[0].centre, wound.centre);
    first = quarry_tangent(first, wound.normal);
    quarry_wound best = wound;
    float most = -INFINITY;
    for (int turn = 0; turn < (is_aimed ? 3 : 8); turn++) {
        int steps = turn % 2 ? (turn + 1) / 2 : -turn / 2;
        wound.along = glms_vec3_rotate(first, (float)steps * GLM_PIf / 8.0f, wound.normal);
        float clearance = outline_clearance(survey, &wound);
        /* One that points at the camera is foreshortened to a blob. */
        float end_on = fabsf(glms_vec3_dot(wound.along, survey->ahead));
        clearance -= 0.004f * end_on + 0.004f * fissure * (1.0f - fabsf(wound.along.y));
        if (clearance > most + 0.001f) {
            most = clearance;
            best = wound;
        }
    }
    return best;
}

/* The outline is wrapped round the figure: a point's angle is that seen from above the centre, and
 * its distance the true one. */
float quarry_wound_inside(const quarry_wound *wound, vec3s point) {
    vec3s away = glms_vec3_sub(point, wound->centre);
    float distance = glms_vec3_norm(away);
    if (distance > 3.6f * wound->size + 0.06f)
        return 3.2f * wound->size - distance;
    vec2s place = quarry_vec2(glms_vec3_dot(away, wound->along),
                              glms_vec3_dot(away, glms_vec3_cross(wound->normal, wound->along)));
    place = glms_vec2_scale(place, distance / (glms_vec2_norm(place) + 1e-9f));
    float least = INFINITY;
    bool is_inside = false;
    for (int i = 0; i < QUARRY_WOUND_CORNERS; i++) {
        vec2s a = glms_vec2_sub(wound->corners[i], place);
        vec2s b = glms_vec2_sub(wound->corners[(i + 1) % QUARRY_WOUND_CORNERS], place);
        vec2s side = glms_vec2_sub(b, a);
        float share = glm_clamp_zo(-glms_vec2_dot(a, side) / glms_vec2_norm2(side));
        least = glm_min(least, glms_vec2_norm2(glms_vec2_lerp(a, b, share)));
        is_inside ^= (a.y > 0.0f) != (b.y > 0.0f) && (glms_vec2_cross(a, b) > 0.0f) == (b.y > 0.0f);
    }
    /* It does not reach what lies well behind, such as a wing. */
    float behind = fabsf(glms_vec3_dot(away, wound->normal));
    return glm_min(is_inside ? sqrtf(least) : -sqrtf(least), 0.015f + 0.9f * wound->size - behind);
}

typedef enum {
    ON_OUTLINE, /* a shoulder, or the rim of a bust */
    ON_SKULL,
    ON_FRONT,
    ON_BACK,
} role;

typedef struct {
    quarry_layout *layout;
    const quarry_survey *survey;
    quarry_random random;
    uint32_t seed;
    float least_fit;
} chooser;

static float bump(float value, float middle, float width) {
    return expf(-glm_pow2((value - middle) / width));
}

/* The camera stands low, and so sees little of what faces up. */
static vec3s to_camera(const quarry_survey *survey, vec3s place, role kind) {
    vec3s eye = quarry_turned_about_y(survey->eye, kind == ON_BACK ? GLM_PIf : 0.0f);
    return glms_vec3_normalize(glms_vec3_sub(eye, place));
}

/* From 0 to 1. */
static float suits_role(const quarry_survey *survey, const quarry_spot *spot, vec3s normal,
                        role kind, float side) {
    if (kind == ON_SKULL)
        normal = quarry_turned_about_y(normal, survey->figure->stance.yaw.y);
    float seen = glms_vec3_dot(normal, to_camera(survey, spot->place, kind));
    float head = quarry_survey_on_head(survey, spot);
    /* A head alone has no other back. */
    float on_head =
        kind != ON_BACK || survey->head_height < 0.7f ? glm_smoothstep(0.02f, 0.3f, head) : 0.0f;
    /* What reaches out of the frame, or far above the shoulders, is a raised arm or a wing. */
    float ceiling = survey->head_height > 0.0f ? survey->face.ends[0].y : 0.9f;
    float central = glm_lerp(1.0f, 0.05f, glm_smoothstep(-0.05f, 0.1f, spot->place.y - ceiling)) *
                    (1.0f - glm_smoothstep(0.36f, 0.5f,
                                           fabsf(glms_vec3_dot(spot->place, survey->right)) /
                                               glm_max(survey->figure->aspect, 1.0f)));
    float high = glm_smoothstep(survey->lowest, survey->lowest + (kind == ON_OUTLINE ? 0.3f : 0.1f),
                                spot->place.y);
    float aside = glm_smoothstep(0.0f, 0.5f,
                                 side * (glms_vec3_dot(normal, survey->right) +
                                         2.0f * quarry_survey_aside(survey, spot->place)));
    float half_width = 0.5f * quarry_box_size(survey->bounds).x;
    float far_out = glm_smoothstep(0.15f, 0.55f,
                                   side * quarry_survey_aside(survey, spot->place) /
                                       glm_min(half_width, 0.45f * survey->size));
    if (kind == ON_SKULL)
        return glm_smoothstep(0.9f, 1.0f, head) * bump(seen, 0.62f, 0.16f) * aside *
               glm_smoothstep(0.45f, 0.68f, side * glms_vec3_dot(normal, survey->right)) *
               glm_smoothstep(0.0f, 0.15f * survey->head_height,
                              spot->place.y - survey->face.ends[1].y);
    if (kind == ON_OUTLINE)
        return (1.0f - on_head) * bump(seen, 0.62f, 0.17f) * aside * high * far_out * central *
               glm_lerp(0.12f, 1.0f, glm_smoothstep(0.0f, 0.55f, normal.y));
    float facing = glm_smoothstep(0.55f, 0.9f, seen);
    return (1.0f - on_head) * facing * high * (kind == ON_BACK ? glm_max(central, 0.3f) : central) *
           glm_lerp(0.25f, 1.0f, aside);
}

static float room_for(const chooser *choose, role kind, vec3s place, float size) {
    const quarry_layout *layout = choose->layout;
    float clear = glm_min(quarry_survey_clearance(choose->survey, place),
                          quarry_layout_spared(layout, place));
    float room = glm_smoothstep(0.55f * size, 1.1f * size, clear);
    /* A wound in the neck is gory, and would twist with it. */
    const quarry_landmarks *marks = &choose->survey->figure->landmarks;
    if (kind != ON_SKULL && marks->neck_radius > 0.0f)
        room *= glm_smoothstep(0.4f * size, 1.4f * size,
                               glms_vec3_distance(place, marks->neck_pivot) - marks->neck_radius);
    for (int i = 0; i < layout->origin_count; i++) {
        const quarry_wound *other = &layout->origins[i];
        float apart = glms_vec3_distance(place, other->centre) / (size + other->size);
        room *= glm_smoothstep(1.4f, 2.4f, apart);
        /* Seen from the first, one on the front lies at a slant. */
        vec3s way = glms_vec3_sub(place, other->centre);
        if (kind == ON_FRONT && i == 0)
            room *= glm_lerp(0.1f, 1.0f, bump(atan2f(fabsf(way.y), fabsf(way.x)), 0.85f, 0.35f));
        /* Wounds at one height make a belt. */
        room *=
            glm_lerp(0.15f, 1.0f, glm_smoothstep(0.03f, 0.17f, fabsf(place.y - other->centre.y)));
    }
    return room;
}

static bool is_in_view(const quarry_survey *survey, const quarry_spot *spot, role kind) {
    vec3s way = to_camera(survey, spot->place, kind);
    return !quarry_rays_blocked(survey->rays, quarry_along(spot->place, spot->normal, 0.01f), way,
                                INFINITY);
}

/* Whether it reaches a place that must stay clear, or so far round a limb as to sever it. */
static bool spoils(const quarry_survey *survey, const quarry_wound *wound) {
    int inside = 0, behind = 0;
    for (const quarry_spot *spot = survey->spots; spot < survey->spots + survey->spot_count / 3;
         spot++) {
        if (quarry_wound_inside(wound, spot->place) < -0.004f)
            continue;
        if (quarry_survey_clearance(survey, spot->place) < 0.0f)
            return true;
        inside++;
        behind += glms_vec3_dot(spot->normal, wound->normal) < -0.4f;
    }
    return 8 * behind > inside;
}

/* The best of a random few of the places that would do. It shrinks until one does. Calm stone is
 * preferred, but a figure that is all curls and folds still gets its wounds at full size. */
static void place(chooser *choose, role kind, float side, float size) {
    const quarry_survey *survey = choose->survey;
    quarry_layout *layout = choose->layout;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++, size *= 0.87f) {
        const quarry_spot *best = NULL;
        float most = 0.0f, least_fit = choose->least_fit * (float)(ATTEMPTS - attempt) / ATTEMPTS;
        for (int i = 0; i < CANDIDATES && survey->spot_count > 0; i++) {
            const quarry_spot *spot =
                &survey->spots[quarry_random_below(&choose->random, (uint32_t)survey->spot_count)];
            /* Each seed favours its own regions, or the best place would win under every one. */
            float3 at = scale3(make3(spot->place.x, spot->place.y, spot->place.z), 7.0f);
            float chance =
                between(&choose->random, 0.3f, 1.0f) * expf(3.0f * noise_smooth(at, choose->seed));
            float fit = room_for(choose, kind, spot->place, size);
            if (fit < least_fit || fit * chance <= most || spot->sky < 0.6f)
                continue;
            /* One on the front wants a broad plane round it, which a limb is not. */
            float reach = kind == ON_FRONT ? glm_max(size, 0.085f * survey->size) : size;
            patch round = patch_round(survey, spot->place, 1.1f * reach);
            fit *= round.stout *
                   suits_role(survey, spot, glms_vec3_normalize(round.normal), kind, side);
            float score = fit * chance * powf(round.open, 3.0f) *
                          powf(glms_vec3_norm(round.normal), kind == ON_FRONT ? 7.0f : 2.0f);
            if (fit >= least_fit && score > most && is_in_view(survey, spot, kind)) {
                most = score;
                best = spot;
            }
        }
        for (int trim = 0; best && trim < 3; trim++) {
            quarry_wound wound = quarry_wound_at(layout, survey, best->place,
                                                 size * (1.0f - 0.1f * (float)trim), choose->seed);
            if (!spoils(survey, &wound)) {
                layout->origins[layout->origin_count++] = wound;
                return;
            }
        }
    }
}

void quarry_choose_origins(quarry_layout *layout, const quarry_survey *survey, uint32_t seed,
                           float wear, float side, int extra) {
    chooser choose = {layout, survey, quarry_random_start(seed, 5), seed,
                      LEAST_FIT * glm_lerp(1.0f, 0.1f, glm_smoothstep(0.4f, 0.9f, wear))};
    quarry_random *random = &choose.random;
    /* A slender figure's wounds must still show in the picture. */
    float growth = glm_lerp(0.65f, 1.9f, wear), unit = growth * glm_max(survey->size, 0.85f);
    /* One wound leads, and the others are clearly smaller. */
    bool front_leads = between(random, 0.0f, 1.0f) < 0.2f;
    float large = unit * between(random, 0.068f, 0.09f),
          less = unit * between(random, 0.045f, 0.058f);
    for (int attempt = 0; attempt < 2 && layout->origin_count == 0; attempt++) {
        side = attempt ? -side : side;
        place(&choose, ON_OUTLINE, side, front_leads ? less : large);
    }

    float skull = survey->head_height * growth * between(random, 0.135f, 0.17f);
    bool has_skull = between(random, 0.1f, 0.39f) < wear;
    if (survey->head_height > 0.0f && has_skull)
        place(&choose, ON_SKULL, side, glm_min(skull, 1.15f * large));

    int more = (int)(between(random, 0.5f, 2.0f) + 9.0f * wear * wear - 1.3f);
    more = quarry_max(more, front_leads || layout->origin_count < 2);
    bool spares_front = between(random, 0.0f, 1.0f) > 0.7f;
    for (int i = 0; i < more + extra; i++) {
        float size = i == 0 && front_leads ? large : unit * between(random, 0.034f, 0.052f);
        float other_side = between(random, 0.0f, 1.0f) < 0.75f ? -side : side;
        bool on_front = (i % 2 == 0) != (spares_front && !front_leads);
        place(&choose, on_front ? ON_FRONT : ON_OUTLINE, other_side, size);
    }
    for (int i = 0; i <= (int)(2.5f * wear - 0.1f); i++)
        place(&choose, ON_BACK, i % 2 ? side : -side, unit * between(random, 0.04f, 0.07f));
}
