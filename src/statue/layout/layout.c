#include "statue/layout/steps.h"

#define TRACED_DEPTH 0.022f
#define DOME 4.0f /* the radius of a core's curve, in its wound's sizes */
/* Broken edges stray this far from the line that was laid out. */
#define SPARE_MARGIN 0.018f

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
    found.inside = glm_min(found.inside, quarry_layout_spared(layout, point));
    return found;
}

vec3s quarry_layout_core_normal(const quarry_layout *layout, vec3s point, vec3s normal) {
    float most = -INFINITY;
    for (const quarry_wound *wound = layout->wounds; wound < layout->wounds + layout->wound_count;
         wound++) {
        float inside = quarry_wound_near(wound, point).inside;
        if (inside > glm_max(most, -2.0f * wound->depth)) {
            most = inside;
            normal =
                glms_vec3_normalize(quarry_along(glms_vec3_sub(point, wound->centre), wound->normal,
                                                 wound->bite + DOME * wound->size));
        }
    }
    return normal;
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

/* A large wound far out on the body leads best: its pieces have room to leave. */
static int choose_lead(const quarry_layout *layout, const quarry_survey *survey) {
    int lead = 0;
    float most = 0.0f;
    for (int i = 0; i < layout->origin_count; i++) {
        const quarry_wound *origin = &layout->origins[i];
        float claim = origin->size * (0.04f + fabsf(quarry_survey_aside(survey, origin->centre))) *
                      (0.2f + origin->centre.y) *
                      (quarry_survey_faces_away(survey, origin->normal) ? 0.1f : 1.0f);
        lead = claim > most ? i : lead;
        most = glm_max(most, claim);
    }
    return lead;
}

static vec3s find_temple(const quarry_layout *layout, const quarry_survey *survey) {
    for (int i = 0; i < layout->origin_count; i++) {
        vec3s centre = layout->origins[i].centre;
        quarry_spot spot = quarry_survey_snap(survey, centre);
        if (centre.y > survey->face.ends[1].y && quarry_survey_on_head(survey, &spot) > 0.9f &&
            !quarry_survey_faces_away(survey, spot.normal))
            return centre;
    }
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
    float rise = quarry_random_between(random, 0.6f, 1.05f);
    vec3s wind =
        quarry_along(quarry_vec3(0, sinf(rise), 0), survey->right, layout->lee * cosf(rise));
    layout->wind = glms_vec3_normalize(
        quarry_along(wind, survey->ahead, quarry_random_between(random, -0.3f, 0.0f)));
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
    quarry_random random = quarry_random_start(seed, 4);
    float side = quarry_random_below(&random, 2) ? 1.0f : -1.0f;
    layout->lead = choose_lead(layout, survey);
    if (layout->origin_count == 0) {
        /* Seams need more places to start from than there would have been wounds. */
        bool is_mended = def->inlay == QUARRY_INLAY_KINTSUGI;
        bool is_stout = quarry_choose_origins(layout, survey, seed, def->wear, side,
                                              is_mended ? 3 : 0, quarry_threads(job));
        if (is_stout && request.has_wounds && def->wear > 0.0f && def->wounds.count == 0) {
            layout->wound_count = layout->origin_count;
            memcpy(layout->wounds, layout->origins, sizeof layout->wounds);
        }
    }
    if (request.has_cracks && def->wear > 0.0f && def->crack_lines.count == 0)
        quarry_grow_cracks(layout, survey, seed, def->wear, def->inlay == QUARRY_INLAY_KINTSUGI);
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
