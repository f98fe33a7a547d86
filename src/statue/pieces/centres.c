/* Where the pieces are small, where they are large, and what stays whole. */
#include "statue/pieces/ruin.h"

#include "base/noise.h"

enum {
    CANDIDATES = 5000
};

#define FINEST_PIECE 0.06f /* in units, for a waist-up man */

/* The face's piece takes in this much more than the features, as a share of their radius. */
#define FACE_MARGIN 0.22f

float quarry_ruin_remoteness(const quarry_ruin *ruin, vec3s point) {
    const quarry_layout *layout = ruin->layout;
    const quarry_survey *survey = ruin->survey;
    float least = layout->origin_count ? INFINITY : 1.0f - point.y;
    for (int i = 0; i < layout->origin_count; i++) {
        const quarry_wound *origin = &layout->origins[i];
        vec3s away = glms_vec3_sub(point, origin->centre);
        /* It runs through the figure's depth, and downwind, sooner than against the wind. */
        float downwind = glm_max(glms_vec3_dot(away, layout->wind), 0.0f);
        away = quarry_along(away, survey->ahead, -0.35f * glms_vec3_dot(away, survey->ahead));
        float distance = glm_max(glms_vec3_norm(away) - origin->size - 0.4f * downwind, 0.0f);
        least = glm_min(least, i == layout->lead ? distance : 0.1f * survey->size + 4 * distance);
    }
    if (survey->head_height > 0.0f)
        least = glm_min(least, 0.025f * survey->size +
                                   1.5f * glm_max(glms_vec3_distance(point, layout->temple) -
                                                      0.2f * survey->head_height,
                                                  0.0f));
    return least;
}

/* On the side away from the temple, so that the face breaks off at a slant and not like a lid. */
static quarry_capsule find_brow(const quarry_survey *survey, const quarry_layout *layout) {
    vec3s start = survey->face.ends[1];
    float side = copysignf(1.0f, quarry_survey_aside(survey, layout->temple));
    vec3s end = quarry_along(start, GLMS_YUP, 0.3f * survey->head_height);
    end = quarry_along(end, survey->right, -0.17f * side * survey->head_height);
    end = quarry_along(end, survey->ahead, -0.1f * survey->head_height);
    return (quarry_capsule){{start, end}, 0.6f * survey->face.radius};
}

uint32_t quarry_ruin_whole_group(const quarry_ruin *ruin, vec3s place, float margin) {
    const quarry_layout *layout = ruin->layout;
    const quarry_survey *survey = ruin->survey;
    for (int i = 0; i < layout->spared_count; i++)
        if (quarry_capsule_distance(layout->spared[i], place) < margin + 0.012f)
            return SPARED_GROUP + (uint32_t)i;
    if (glm_min(quarry_capsule_distance(survey->face, place),
                quarry_capsule_distance(find_brow(survey, layout), place)) <
        margin + FACE_MARGIN * survey->face.radius)
        return FACE_GROUP;
    return survey->has_plinth && place.y < 0.7f * survey->lowest ? PLINTH_GROUP : 0;
}

/* Draws without replacement, by Efraimidis and Spirakis's keys. Half the candidates lie just under
 * the skin, where pieces can be seen. */
bool quarry_ruin_choose_centres(const quarry_ruin *ruin, vec3s *centres, size_t *count,
                                quarry_random *random, quarry_job *job) {
    const quarry_survey *survey = ruin->survey;
    quarry_scratch scratch = {0};
    vec3s *places = quarry_scratch_alloc(&scratch, CANDIDATES, sizeof *places, job);
    float *keys = quarry_scratch_alloc(&scratch, CANDIDATES, sizeof *keys, job);
    bool ok = places && keys &&
              quarry_fracture_sites(places, CANDIDATES / 2, &survey->figure->mesh, NULL,
                                    ruin->def->seed, job);
    for (size_t i = 0; ok && i < CANDIDATES; i++) {
        const quarry_spot *spot = &survey->spots[i % survey->spot_count];
        if (i >= CANDIDATES / 2)
            places[i] = quarry_along(spot->place, spot->normal, -0.012f * survey->size);
        float remote = quarry_ruin_remoteness(ruin, places[i]) / survey->size;
        float density = (spot->head > 0.9f && i >= CANDIDATES / 2 ? 0.7f : 0.4f) +
                        0.025f / powf(FINEST_PIECE + remote, 3.0f);
        /* Nests of small pieces lie between the large ones. */
        float3 nest = scale3(make3(places[i].x, places[i].y, places[i].z), 7.0f / survey->size);
        density *= 1.0f + 8.0f * ramp(0.42f, 0.6f, noise_smooth(nest, ruin->def->seed)) /
                              (1.0f + 0.1f * density);
        density *= expf(2.6f * noise_smooth(scale3(nest, 1.9f), ruin->def->seed + 1));
        density *= i < CANDIDATES / 2 ? 0.45f : 1.0f;
        density *= places[i].y < survey->lowest ? 0.6f : 1.0f;
        keys[i] = -logf(quarry_random_between(random, 1e-6f, 1.0f)) / density;
        if (quarry_ruin_whole_group(ruin, places[i], 0.015f))
            keys[i] = INFINITY;
    }
    size_t wanted = *count;
    for (*count = 0; ok && *count < wanted;) {
        size_t first = 0;
        for (size_t i = 1; i < CANDIDATES; i++)
            first = keys[i] < keys[first] ? i : first;
        if (keys[first] == INFINITY)
            break;
        keys[first] = INFINITY;
        centres[(*count)++] = places[first];
    }
    quarry_scratch_free(&scratch);
    return ok;
}
