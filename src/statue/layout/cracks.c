/* Cracks, which walk over the surface from wound to wound and on round the figure. */
#include "statue/layout/steps.h"

#include "base/noise.h"

/* In units, for a waist-up man. */
#define STEP 0.012f
#define HALF_WIDTH 0.0016f
#define SEAM_HALF_WIDTH 0.0009f /* under gold, which is wider than the crack that it mends */
#define TIP 0.16f               /* the length over which a crack narrows to nothing */
#define RUN_ON 0.3f             /* how much farther it runs as the damage grows */
#define MEETS 0.016f
#define MOST_DETOUR 1.5f /* radians */
#define STRAY 0.014f     /* of a placed crack from the line between its points */

#define BARE 0.2f /* a place this far from every crack wants one */

enum {
    TARGETS_TRIED = 150
};

typedef struct {
    quarry_layout *layout;
    const quarry_survey *survey;
    quarry_random random;
    float half_width;
} grower;

static quarry_crack_point point_at(quarry_spot spot) {
    return (quarry_crack_point){spot.place, spot.normal, 0.0f};
}

/* The point of an earlier crack that lies next to a place, or NULL. */
static const quarry_crack_point *crack_beside(const quarry_layout *layout, vec3s place,
                                              float reach) {
    for (int i = 0; i < layout->crack_count; i++)
        for (int k = 0; k < layout->cracks[i].count; k++)
            if (glms_vec3_distance2(layout->cracks[i].points[k].place, place) < reach * reach)
                return &layout->cracks[i].points[k];
    return NULL;
}

float quarry_crack_clearance(const quarry_survey *survey, vec3s place) {
    if (!survey->has_plinth && place.y > 0.25f * survey->lowest)
        place.y = glm_max(place.y, survey->lowest + 0.04f);
    return quarry_survey_clearance(survey, place);
}

static float clearance_at(const grower *grow, vec3s place) {
    float clear = quarry_crack_clearance(grow->survey, place);
    /* The face's piece is larger than the features, and a crack across the brow makes a lid. */
    quarry_capsule face = grow->survey->face;
    face.ends[1].y += 0.28f * grow->survey->head_height;
    clear = glm_min(clear, quarry_capsule_distance(face, place) - 0.45f * face.radius);
    return glm_min(clear, quarry_layout_spared(grow->layout, place));
}

/* One step, turned aside as little as keeps it clear. Returns false at a dead end. */
static bool advance(const grower *grow, quarry_crack *crack, vec3s *heading, float veer) {
    const quarry_crack_point *last = &crack->points[crack->count - 1];
    float step = STEP * grow->survey->size;
    static const float turns[] = {0.0f, 0.4f, -0.4f, 0.8f, -0.8f};
    for (size_t i = 0; i < QUARRY_COUNT(turns); i++) {
        vec3s way = glms_vec3_rotate(*heading, turns[i], last->normal);
        vec3s ahead =
            quarry_survey_snap(grow->survey, quarry_along(last->place, way, 3 * step)).place;
        vec3s veered = glms_vec3_rotate(way, veer, last->normal);
        quarry_spot next =
            quarry_survey_snap(grow->survey, quarry_along(last->place, veered, step));
        if (clearance_at(grow, ahead) < 0.0f || clearance_at(grow, next.place) < 0.0f ||
            glms_vec3_distance(next.place, last->place) < 0.35f * step)
            continue;
        *heading = quarry_tangent(way, next.normal);
        crack->points[crack->count++] = point_at(next);
        return true;
    }
    return false;
}

void quarry_taper_crack(quarry_crack *crack, float half_width, float tip_steps, bool has_tip) {
    for (int i = 0; i < crack->count; i++) {
        float left = has_tip ? (float)(crack->shown - 1 - i) / tip_steps : 1.0f;
        float from_ends = (float)(has_tip ? i : quarry_min(i, crack->count - 1 - i));
        float swell = 0.6f + 0.4f * expf(-from_ends / 7.0f);
        /* Beyond the tip, the width says how soon the crack will arrive. */
        crack->points[i].half_width =
            left < 0.0f ? 0.0005f * left : half_width * swell * sqrtf(glm_min(left, 1.0f));
    }
}

/* A crack keeps its course, zigzags about it, and ends where it meets another or a wound. */
static void run(grower *grow, vec3s start, vec3s heading, const vec3s *target, float length,
                float width_share) {
    quarry_layout *layout = grow->layout;
    if (layout->crack_count == QUARRY_MOST_CRACKS)
        return;
    quarry_crack *crack = &layout->cracks[layout->crack_count];
    crack->points[0] = point_at(quarry_survey_snap(grow->survey, start));
    crack->count = 1;
    heading = quarry_tangent(heading, crack->points[0].normal);
    float size = grow->survey->size, curve = between(&grow->random, -0.018f, 0.018f), veer = 0.0f,
          detour = 0.0f;
    int shown = (int)(length / (STEP * size)), most = shown + (int)(RUN_ON / STEP);
    bool has_met = false;
    while (!has_met && crack->count < quarry_min(most, QUARRY_MOST_CRACK_POINTS)) {
        quarry_crack_point last = crack->points[crack->count - 1];
        if (between(&grow->random, 0.0f, 1.0f) < 0.3f)
            veer = copysignf(between(&grow->random, 0.1f, 0.55f), -veer);
        heading = glms_vec3_rotate(heading, curve, last.normal);
        if (target && glms_vec3_distance(*target, last.place) < 3.0f * STEP)
            target = NULL;
        if (target) {
            vec3s toward = quarry_tangent(glms_vec3_sub(*target, last.place), last.normal);
            heading = quarry_tangent(glms_vec3_lerp(heading, toward, 0.2f), last.normal);
        }
        vec3s meant = heading;
        if (!advance(grow, crack, &heading, veer))
            break;
        /* A crack that kept giving way would draw a ring round what it avoids. */
        detour += acosf(glm_min(
            glms_vec3_dot(quarry_tangent(meant, crack->points[crack->count - 1].normal), heading),
            1.0f));
        if (detour > MOST_DETOUR)
            break;
        last = crack->points[crack->count - 1];
        const quarry_crack_point *other =
            crack_beside(layout, last.place, crack->count > 8 ? 1.7f * MEETS : MEETS);
        has_met =
            crack->count > 5 &&
            (other ||
             quarry_layout_wounding(layout, grow->survey, last.place, last.normal).inside > 0);
        if (has_met && other && crack->count < QUARRY_MOST_CRACK_POINTS)
            crack->points[crack->count++] = *other;
    }
    /* One that meets another at once has only run along it. */
    if (crack->count < (has_met ? 9 : 5))
        return;
    crack->shown = quarry_min(shown, crack->count);
    float tip_steps = glm_min(TIP / STEP, 0.7f * (float)crack->shown + 1.0f);
    quarry_taper_crack(crack, grow->half_width * width_share, tip_steps,
                       !has_met || crack->count > shown);
    layout->crack_count++;
}

static void branch(grower *grow, const quarry_crack *parent, float length) {
    if (parent->shown < 12)
        return;
    int at = (int)(between(&grow->random, 0.25f, 0.7f) * (float)parent->shown);
    const quarry_crack_point *root = &parent->points[at];
    float angle = between(&grow->random, 0.6f, 1.05f);
    angle = copysignf(angle, between(&grow->random, -1.0f, 1.0f));
    vec3s heading = glms_vec3_sub(root[2].place, root[-2].place);
    run(grow, root->place, glms_vec3_rotate(heading, angle, root->normal), NULL, length, 0.6f);
}

/* From a wound's rim, across the part of the front that is farthest from any crack. */
static void cross_figure(grower *grow, const quarry_wound *wound, float length) {
    const quarry_survey *survey = grow->survey;
    vec3s target = wound->centre;
    float most = 0.0f;
    for (int i = 0; i < TARGETS_TRIED; i++) {
        const quarry_spot *spot =
            &survey->spots[quarry_random_below(&grow->random, (uint32_t)survey->spot_count)];
        if (glms_vec3_dot(spot->normal, survey->ahead) < 0.6f || spot->sky < 0.7f ||
            clearance_at(grow, spot->place) < 0.01f)
            continue;
        float bare = BARE * survey->size;
        while (bare > MEETS && crack_beside(grow->layout, spot->place, bare))
            bare *= 0.7f;
        float score = bare * spot->thickness * between(&grow->random, 0.5f, 1.0f) /
                      (0.5f + glms_vec3_distance(spot->place, wound->centre));
        if (score > most && quarry_wound_near(wound, spot->place).inside < -0.5f * wound->size) {
            most = score;
            target = spot->place;
        }
    }
    if (most == 0.0f)
        return;
    vec3s start = quarry_rim_towards(grow->layout, survey, wound, target);
    run(grow, start, glms_vec3_sub(target, start), &target, length,
        between(&grow->random, 0.6f, 0.9f));
}

/* The nearest wound not yet joined that lies more or less ahead, or NULL. */
static const quarry_wound *wound_ahead(const quarry_layout *layout, int from, vec3s tip,
                                       vec3s heading, uint32_t *joined) {
    int best = -1;
    float least = 0.62f;
    for (int i = 0; i < layout->origin_count; i++) {
        vec3s way = glms_vec3_sub(layout->origins[i].centre, tip);
        float ahead = glms_vec3_dot(glms_vec3_normalize(way), heading);
        float cost = glms_vec3_norm(way) * (1.7f - 0.7f * ahead);
        if (i != from && !(joined[from] >> i & 1) && ahead > -0.1f && cost < least) {
            least = cost;
            best = i;
        }
    }
    if (best < 0)
        return NULL;
    joined[from] |= 1u << best;
    joined[best] |= 1u << from;
    return &layout->origins[best];
}

void quarry_grow_cracks(quarry_layout *layout, const quarry_survey *survey, float wear,
                        bool is_mended, bool may_add_wound) {
    grower grow = {layout, survey, quarry_random_start(layout->seed, 6),
                   is_mended ? SEAM_HALF_WIDTH : HALF_WIDTH * glm_lerp(0.7f, 1.4f, wear)};
    uint32_t joined[QUARRY_MOST_WOUNDS] = {0};
    float reach = survey->size * glm_lerp(0.4f, 1.8f, wear) * (is_mended ? 2.2f : 1.0f);
    quarry_lay_faults(layout, survey, grow.half_width, may_add_wound);
    for (int i = 0; i < 2 * layout->origin_count; i++) {
        const quarry_wound *wound = &layout->origins[i / 2];
        /* A seam that has come this way already will do. */
        if (is_mended && i % 2 == 0 && crack_beside(layout, wound->centre, 3.0f * MEETS)) {
            i++;
            continue;
        }
        vec3s heading = glms_vec3_scale(wound->along, i % 2 ? -1.0f : 1.0f);
        /* With no wound to part them, the two cracks of an origin are one. */
        vec3s start =
            layout->wound_count > 0 ? quarry_wound_tip(wound, survey, heading) : wound->centre;
        const quarry_wound *next = wound_ahead(layout, i / 2, start, heading, joined);
        float weight = glm_clamp(wound->size / (0.06f * survey->size), 0.5f, 1.2f);
        float length = reach * weight * between(&grow.random, 0.16f, 0.55f);
        if (next)
            length = glm_max(length, 1.6f * glms_vec3_distance(start, next->centre));
        run(&grow, start, heading, next ? &next->centre : NULL, length, sqrtf(weight));
    }
    for (int i = 0, crossings = 0;
         i < 4 * layout->origin_count && crossings < (int)(0.7f + 2.4f * wear); i++) {
        const quarry_wound *wound = &layout->origins[i % layout->origin_count];
        int before = layout->crack_count;
        if (!quarry_survey_faces_away(survey, wound->normal))
            cross_figure(&grow, wound, reach * between(&grow.random, 0.5f, 0.85f));
        crossings += layout->crack_count > before && layout->cracks[before].shown > 20;
    }
    /* Branches come last, as there may be room for only some. */
    for (int i = 0, trunks = layout->crack_count; i < 2 * trunks; i++)
        if (between(&grow.random, 0.0f, 1.0f) < (is_mended ? 0.6f : 0.2f + 0.6f * wear))
            branch(&grow, &layout->cracks[i % trunks], reach * between(&grow.random, 0.07f, 0.24f));
}

/* Leaves the ends where they are. */
static void zigzag(const quarry_survey *survey, quarry_crack_point *points, int count) {
    vec3s way = glms_vec3_sub(points[count - 1].place, points[0].place);
    for (int i = 1; i + 1 < count; i++) {
        vec3s place = points[i].place;
        float3 at = scale3(make3(place.x, place.y, place.z), 24.0f / survey->size);
        float free = glm_smoothstep(0.0f, 5.0f, (float)quarry_min(i, count - 1 - i));
        vec3s side = glms_vec3_cross(points[i].normal, quarry_tangent(way, points[i].normal));
        place = quarry_along(place, side, STRAY * survey->size * free * noise_faceted(at, 3));
        points[i] = point_at(quarry_survey_snap(survey, place));
    }
}

void quarry_add_crack_through(quarry_layout *layout, const quarry_survey *survey,
                              const vec3s *points, int count) {
    quarry_crack *crack = &layout->cracks[layout->crack_count++];
    float length = 0.0f;
    for (int i = 1; i < count; i++)
        length += glms_vec3_distance(points[i - 1], points[i]);
    float step = glm_max(STEP * survey->size, 1.5f * length / QUARRY_MOST_CRACK_POINTS);
    quarry_spot at = quarry_survey_snap(survey, points[0]);
    crack->points[0] = point_at(at);
    crack->count = 1;
    for (int i = 1; i < count; i++) {
        quarry_spot target = quarry_survey_snap(survey, points[i]);
        int first = crack->count - 1;
        for (bool is_there = false; !is_there && crack->count < QUARRY_MOST_CRACK_POINTS;) {
            vec3s way = glms_vec3_sub(target.place, at.place);
            float left = glms_vec3_norm(way);
            is_there = left < 1.3f * step;
            /* Along the surface while that gains ground, and else straight across the gap. */
            quarry_spot next = quarry_survey_snap(
                survey, quarry_along(at.place, quarry_tangent(way, at.normal), step));
            for (int leap = 2;
                 !is_there && glms_vec3_distance(next.place, target.place) > left - 0.05f * step;
                 leap++) {
                is_there = (float)leap * step >= left;
                next = quarry_survey_snap(survey, quarry_along(at.place, way, leap * step / left));
            }
            at = is_there ? target : next;
            crack->points[crack->count++] = point_at(at);
        }
        zigzag(survey, crack->points + first, crack->count - first);
    }
    crack->shown = crack->count;
    for (int i = 0; i < crack->count; i++) {
        float from_ends = 0.4f + (float)quarry_min(i, crack->count - 1 - i);
        crack->points[i].half_width = HALF_WIDTH * sqrtf(glm_min(from_ends / 5.0f, 1.0f));
    }
}
