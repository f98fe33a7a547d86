#include "statue/layout/steps.h"

#define TRACED_DEPTH 0.022f
#define DOME 4.0f /* the radius of a core's curve, in its wound's sizes */
/* Broken edges stray this far from the line that was laid out. */
#define SPARE_MARGIN 0.018f

enum {
    SLOPES_TRIED = 4 /* for the wind */
};

float quarry_layout_spared(const quarry_layout *layout, vec3s point) {
    float least = INFINITY;
    for (int i = 0; i < layout->spared_count; i++)
        least = glm_min(least, quarry_capsule_distance(layout->spared[i], point) - SPARE_MARGIN);
    return least;
}

quarry_wounding quarry_layout_wounding(const quarry_layout *layout, const quarry_survey *survey,
                                       vec3s point, vec3s normal) {
    float depth = TRACED_DEPTH * survey->size;
    quarry_wounding found = {-1.0f, depth, 0.3f * depth,
                             .to_floor = glms_vec3_scale(normal, -depth),
                             .is_traced = layout->traced.values != NULL};
    if (found.is_traced)
        found.inside = found.spalled = quarry_traced_inside(layout, survey, point, normal);
    const quarry_wound *nearest = NULL;
    for (int i = 0; i < layout->wound_count; i++) {
        const quarry_wound *wound = &layout->wounds[i];
        quarry_wounding near = quarry_wound_near(wound, point);
        if (near.inside > found.inside) {
            found = near;
            nearest = wound;
        }
    }
    if (nearest)
        found.to_floor = quarry_wound_floor(nearest, point, normal, found.is_break);
    quarry_wounding rift = quarry_rift_near(layout, survey, point);
    float inside = glm_max(found.inside, rift.inside);
    /* Where a rift opens into its wound, the deeper of the two counts. */
    if (rift.inside > glm_min(found.inside, 0.0f) &&
        (found.inside < 0.0f || glms_vec3_norm(found.to_floor) < rift.depth))
        found = rift;
    found.inside = glm_min(inside, quarry_layout_spared(layout, point));
    return found;
}

bool quarry_layout_in_break(const quarry_layout *layout, vec3s point) {
    for (int i = 0; i < layout->wound_count; i++)
        if (layout->wounds[i].bite > 0.0f &&
            quarry_wound_near(&layout->wounds[i], point).inside > 0.002f)
            return quarry_layout_spared(layout, point) > 0.0f;
    return false;
}

vec3s quarry_layout_core_normal(const quarry_layout *layout, vec3s point, vec3s normal) {
    float most = -INFINITY;
    for (const quarry_wound *wound = layout->wounds; wound < layout->wounds + layout->wound_count;
         wound++) {
        float inside = quarry_wound_near(wound, point).inside;
        if (inside > glm_max(most, -2.0f * wound->depth)) {
            most = inside;
            normal = quarry_severs_limb(wound)
                         ? quarry_along(quarry_stump_normal(wound, point), wound->normal, 0.3f)
                         : quarry_along(glms_vec3_sub(point, wound->centre), wound->normal,
                                        wound->bite + DOME * wound->size);
        }
    }
    return glms_vec3_normalize(normal);
}

static bool add_spared(quarry_layout *layout, const quarry_survey *survey,
                       const quarry_statue_def *def, quarry_job *job) {
    quarry_direction given;
    for (int i = 0; i < def->spared.count; i++) {
        if (!quarry_parse_direction(&given, QUARRY_DIRECT_SPARE, def->spared.items[i], survey, job))
            return false;
        layout->spared[layout->spared_count++] =
            (quarry_capsule){{given.points[0], given.points[0]}, given.size};
    }
    return true;
}

static bool add_given_wounds(quarry_layout *layout, const quarry_survey *survey,
                             const quarry_statue_def *def, uint32_t seed, quarry_job *job) {
    quarry_direction given;
    for (int i = 0; i < def->wounds.count && !quarry_means_none(&def->wounds); i++) {
        if (!quarry_parse_direction(&given, QUARRY_DIRECT_WOUND, def->wounds.items[i], survey, job))
            return false;
        quarry_wound wound = quarry_wound_at(layout, survey, given.points[0], given.size, seed);
        layout->wounds[layout->wound_count++] = layout->origins[layout->origin_count++] = wound;
    }
    return true;
}

static bool add_given_cracks(quarry_layout *layout, const quarry_survey *survey,
                             const quarry_statue_def *def, quarry_job *job) {
    quarry_direction given;
    for (int i = 0; i < def->crack_lines.count && !quarry_means_none(&def->crack_lines); i++) {
        if (!quarry_parse_direction(&given, QUARRY_DIRECT_CRACK, def->crack_lines.items[i], survey,
                                    job))
            return false;
        quarry_add_crack_through(layout, survey, given.points, given.count);
    }
    return true;
}

/* A large break far out on the body leads best: its pieces have room to leave. */
static int choose_lead(const quarry_layout *layout, const quarry_survey *survey) {
    int lead = 0;
    float most = 0.0f;
    for (int i = 0; i < layout->origin_count; i++) {
        const quarry_wound *origin = &layout->origins[i];
        float claim =
            origin->size * (0.04f + fabsf(quarry_survey_aside(survey, origin->centre))) *
            (0.2f + origin->centre.y) *
            (quarry_survey_snap(survey, origin->centre).head > QUARRY_HEAD_PROPER ? 0.5f : 1.0f) *
            (origin->bite > 0.0f ? 1.0f : 0.6f) *
            (quarry_survey_faces_away(survey, origin->normal) ? 0.1f : 1.0f);
        lead = claim > most ? i : lead;
        most = glm_max(most, claim);
    }
    return lead;
}

const quarry_wound *quarry_origin_in_skull(const quarry_layout *layout,
                                           const quarry_survey *survey) {
    for (int i = 0; i < layout->origin_count && survey->head_height > 0.0f; i++) {
        vec3s centre = layout->origins[i].centre;
        quarry_spot spot = quarry_survey_snap(survey, centre);
        if (centre.y > survey->face.ends[1].y && quarry_survey_on_head(survey, &spot) > 0.9f &&
            !quarry_survey_faces_away(survey, spot.normal))
            return &layout->origins[i];
    }
    return NULL;
}

float quarry_layout_wounded_side(const quarry_layout *layout, const quarry_survey *survey) {
    float sum = 0.0f, total = 0.0f;
    for (const quarry_wound *wound = layout->wounds; wound < layout->wounds + layout->wound_count;
         wound++) {
        quarry_spot spot = quarry_survey_snap(survey, wound->centre);
        if (spot.head > QUARRY_HEAD_PROPER && !quarry_survey_faces_away(survey, spot.normal)) {
            sum += copysignf(wound->size, quarry_survey_aside(survey, wound->centre));
            total += wound->size;
        }
    }
    return total > 0.0f ? sum / total : 0.0f;
}

static vec3s find_temple(const quarry_layout *layout, const quarry_survey *survey) {
    const quarry_wound *wound = quarry_origin_in_skull(layout, survey);
    if (wound)
        return wound->centre;
    vec3s place = quarry_along(survey->face.ends[1], GLMS_YUP, 0.45f * survey->head_height);
    place = quarry_along(place, survey->right, 0.45f * layout->lee * survey->head_height);
    place = quarry_along(place, survey->ahead, -0.12f * survey->head_height);
    return quarry_survey_snap(survey, place).place;
}

/* It blows away from the figure at the leading wound, so that what leaves never crosses the face.
 */
static void choose_wind(quarry_layout *layout, const quarry_survey *survey, quarry_random *random,
                        float side) {
    const quarry_wound *lead = &layout->origins[layout->lead];
    float aside = layout->origin_count ? quarry_survey_aside(survey, lead->centre) : 0.0f;
    layout->lee = copysignf(1.0f, fabsf(aside) > 0.02f ? aside : side);
    layout->temple = find_temple(layout, survey);
    layout->shoulder =
        quarry_survey_snap(survey, quarry_along(survey->figure->landmarks.collarbones,
                                                survey->right, 0.6f * layout->lee))
            .place;
    float rise = 0.0f, most = -1.0f;
    for (int i = 0; i < SLOPES_TRIED && most < 0.9f; i++) {
        float tried = between(random, -0.25f, 1.3f);
        /* From the middle of a body, the steepest gets clear soonest. */
        float open = quarry_open_air(survey, lead, tried) + 0.04f * tried;
        rise = open > most ? tried : rise;
        most = glm_max(most, open);
    }
    vec3s wind =
        quarry_along(quarry_vec3(0, sinf(rise), 0), survey->right, layout->lee * cosf(rise));
    layout->wind =
        glms_vec3_normalize(quarry_along(wind, survey->ahead, between(random, -0.3f, 0.0f)));
}

quarry_layout *quarry_layout_make(const quarry_survey *survey, quarry_layout_request request,
                                  quarry_job *job) {
    const quarry_statue_def *def = request.def;
    quarry_layout *layout = quarry_alloc(1, sizeof *layout, job);
    /* Figures that share a seed must not share a layout. */
    vec3s size = glms_vec3_scale(quarry_box_size(survey->bounds), 16.0f);
    uint32_t seed = def->seed + quarry_hash((uint32_t)size.x * 64u + (uint32_t)size.z);
    if (!layout || !add_spared(layout, survey, def, job) ||
        !add_given_wounds(layout, survey, def, seed, job) ||
        !add_given_cracks(layout, survey, def, job) ||
        (request.masks && !quarry_layout_trace(layout, survey, request.masks, job))) {
        quarry_layout_free(layout);
        return NULL;
    }
    layout->seed = seed;
    quarry_random random = quarry_random_start(seed, 4);
    /* The kinds of lead are odd in number, so each comes round on both sides. */
    float side = seed % 2 ? 1.0f : -1.0f;
    if (layout->origin_count == 0) {
        /* Seams need more places to start from than there would have been wounds. */
        bool is_mended = def->inlay == QUARRY_INLAY_KINTSUGI;
        bool is_stout = quarry_choose_origins(layout, survey, def->wear, side, is_mended ? 3 : 0,
                                              quarry_threads(job));
        if (is_stout && request.has_wounds && def->wear > 0.0f && def->wounds.count == 0) {
            layout->wound_count = layout->origin_count;
            memcpy(layout->wounds, layout->origins, sizeof layout->wounds);
        }
    }
    layout->lead = choose_lead(layout, survey);
    if (request.has_cracks && def->wear > 0.0f && def->crack_lines.count == 0)
        quarry_grow_cracks(layout, survey, def->wear, def->inlay == QUARRY_INLAY_KINTSUGI,
                           layout->wound_count > 0 && def->wounds.count == 0);
    for (int is_behind = 0; is_behind < 2; is_behind++) {
        quarry_survey view = quarry_survey_from(survey, is_behind);
        quarry_open_rifts(layout, &view, def->wear);
    }
    choose_wind(layout, survey, &random, side);
    return layout;
}

void quarry_layout_free(quarry_layout *layout) {
    if (layout) {
        quarry_float_image_free(&layout->traced);
        quarry_free(layout->stretches);
    }
    quarry_free(layout);
}
