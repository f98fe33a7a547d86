#include "statue/layout/steps.h"

#define TRACED_DEPTH 0.022f
/* Broken edges stray this far from the line that was laid out. */
#define SPARE_MARGIN 0.012f

float quarry_layout_spared(const quarry_layout *layout, vec3s point) {
    float least = INFINITY;
    for (int i = 0; i < layout->spared_count; i++)
        least = glm_min(least, quarry_capsule_distance(layout->spared[i], point) - SPARE_MARGIN);
    return least;
}

quarry_wounding quarry_layout_wounding(const quarry_layout *layout, const quarry_survey *survey,
                                       vec3s point, vec3s normal) {
    quarry_wounding found = {-1.0f, TRACED_DEPTH * survey->size, layout->traced.values != NULL};
    if (found.is_traced)
        found.inside = quarry_traced_inside(layout, survey, point, normal);
    for (int i = 0; i < layout->wound_count; i++) {
        float inside = quarry_wound_inside(&layout->wounds[i], point);
        if (inside > found.inside)
            found = (quarry_wounding){inside, layout->wounds[i].depth, false};
    }
    found.inside = glm_min(found.inside, quarry_layout_spared(layout, point));
    return found;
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
    for (int i = 0; i < def->wounds.count; i++) {
        if (!quarry_parse_direction(&given, QUARRY_DIRECT_WOUND, def->wounds.items[i], survey, job))
            return false;
        layout->wounds[layout->wound_count++] = layout->origins[layout->origin_count++] =
            quarry_wound_at(survey, given.points[0], given.size, seed, i);
    }
    return true;
}

static bool add_given_cracks(quarry_layout *layout, const quarry_survey *survey,
                             const quarry_statue_def *def, quarry_job *job) {
    quarry_direction given;
    for (int i = 0; i < def->crack_lines.count; i++) {
        if (!quarry_parse_direction(&given, QUARRY_DIRECT_CRACK, def->crack_lines.items[i], survey,
                                    job))
            return false;
        quarry_add_crack_through(layout, survey, given.points, given.count);
    }
    return true;
}

/* It blows away from the figure at its first wound, so that what leaves never crosses the face. */
static void choose_wind(quarry_layout *layout, const quarry_survey *survey, quarry_random *random,
                        float side) {
    const quarry_wound *first = layout->origins;
    for (int i = 1; i < layout->origin_count && layout->traced.values; i++)
        first = layout->origins[i].size > first->size ? &layout->origins[i] : first;
    float aside = layout->origin_count ? quarry_survey_aside(survey, first->centre) : 0.0f;
    layout->lee = copysignf(1.0f, fabsf(aside) > 0.02f ? aside : side);
    float rise = quarry_random_between(random, 0.6f, 1.15f);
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
    if (layout->origin_count == 0) {
        quarry_choose_origins(layout, survey, seed, def->wear, side);
        if (request.has_wounds && def->wear > 0.0f) {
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
