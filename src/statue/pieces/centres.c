/* Where the pieces are small, where they are large, and what stays whole. */
#include "statue/pieces/ruin.h"

#include "base/noise.h"

enum {
    CANDIDATES = 5000
};

/* In units, for a waist-up man. */
#define FINEST_PIECE 0.04f
#define WIDEST_FROM 0.36f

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
        least =
            glm_min(least, i == layout->lead ? distance : 0.2f * survey->size + 4.0f * distance);
    }
    /* Whichever wound leads, a shoulder comes down soon after. */
    if (survey->figure->landmarks.neck_radius > 0.0f && survey->head_height < 0.7f)
        least = glm_min(least, 0.02f * survey->size +
                                   1.3f * glm_max(glms_vec3_distance(point, layout->shoulder) -
                                                      0.1f * survey->size,
                                                  0.0f));
    if (survey->head_height > 0.0f)
        least = glm_min(least, 0.035f * survey->size +
                                   2.2f * glm_max(glms_vec3_distance(point, layout->temple) -
                                                      0.2f * survey->head_height,
                                                  0.0f));
    return least;
}

/* On the side away from the temple, so that the face breaks off at a slant and not like a lid. */
static quarry_capsule find_brow(const quarry_survey *survey, const quarry_layout *layout) {
    vec3s start = survey->face.ends[1];
    float side = copysignf(1.0f, quarry_survey_aside(survey, layout->temple));
    vec3s end = quarry_along(start, GLMS_YUP, 0.3f * survey->head_height);
    end = quarry_along(end, survey->right, -0.22f * side * survey->head_height);
    end = quarry_along(end, survey->ahead, -0.22f * survey->head_height);
    return (quarry_capsule){{start, end}, 0.85f * survey->face.radius};
}

/* Whether a crack runs between a place and the middle of the face. */
static bool is_cracked_off(const quarry_ruin *ruin, vec3s place) {
    const quarry_capsule *face = &ruin->survey->face;
    vec3s middle = glms_vec3_center(face->ends[0], face->ends[1]);
    for (int i = 0; i < ruin->layout->crack_count; i++) {
        const quarry_crack *crack = &ruin->layout->cracks[i];
        const quarry_crack_point *nearest = NULL;
        float least = glm_pow2(face->radius);
        for (int k = 2; k + 2 < crack->count; k++) {
            float distance = glms_vec3_distance2(crack->points[k].place, place);
            nearest = distance < least ? &crack->points[k] : nearest;
            least = glm_min(least, distance);
        }
        if (!nearest || quarry_capsule_distance(*face, nearest->place) > 0.4f * face->radius)
            continue;
        vec3s side =
            glms_vec3_cross(nearest->normal, glms_vec3_sub(nearest[2].place, nearest[-2].place));
        if (glms_vec3_dot(glms_vec3_sub(place, nearest->place), side) *
                glms_vec3_dot(glms_vec3_sub(middle, nearest->place), side) <
            0.0f)
            return true;
    }
    return false;
}

uint32_t quarry_ruin_whole_group(const quarry_ruin *ruin, vec3s place, float margin) {
    const quarry_layout *layout = ruin->layout;
    const quarry_survey *survey = ruin->survey;
    for (int i = 0; i < layout->spared_count; i++)
        if (quarry_capsule_distance(layout->spared[i], place) < margin + 0.012f)
            return SPARED_GROUP + (uint32_t)i;
    if (glm_min(quarry_capsule_distance(survey->face, place),
                quarry_capsule_distance(find_brow(survey, layout), place)) <
            margin + FACE_MARGIN * survey->face.radius &&
        !is_cracked_off(ruin, place))
        return FACE_GROUP;
    return survey->has_plinth && place.y < 0.7f * survey->lowest ? PLINTH_GROUP : 0;
}

/* How wide the pieces are round a place, in proportion: grit at the leading wound, and slabs where
 * the ruin comes last, which keep the pose. */
static float piece_width(const quarry_ruin *ruin, vec3s place) {
    float size = ruin->survey->size;
    float remote = glm_min(quarry_ruin_remoteness(ruin, place) / size, WIDEST_FROM);
    float3 nest = scale3(make3(place.x, place.y, place.z), 9.0f / size);
    return (FINEST_PIECE + remote * (0.55f + 2.2f * remote)) *
           expf(0.55f * noise_smooth(nest, ruin->def->seed));
}

/* Each centre is the candidate with most room round it, so cells are compact and none is a blade.
 * Some claim far more room than their neighbours. Half the candidates lie just under the skin. */
bool quarry_ruin_choose_centres(const quarry_ruin *ruin, vec3s *centres, size_t *count,
                                quarry_random *random, quarry_job *job) {
    const quarry_survey *survey = ruin->survey;
    quarry_scratch scratch = {0};
    vec3s *places = quarry_scratch_alloc(&scratch, CANDIDATES, sizeof *places, job);
    float *widths = quarry_scratch_alloc(&scratch, CANDIDATES, sizeof *widths, job);
    float *rooms = quarry_scratch_alloc(&scratch, CANDIDATES, sizeof *rooms, job);
    bool ok = places && widths && rooms &&
              quarry_fracture_sites(places, CANDIDATES / 2, &survey->figure->mesh, NULL,
                                    ruin->def->seed, job);
    for (size_t i = 0; ok && i < CANDIDATES; i++) {
        const quarry_spot *spot = &survey->spots[i % survey->spot_count];
        if (i >= CANDIDATES / 2)
            places[i] = quarry_along(spot->place, spot->normal, -0.012f * survey->size);
        widths[i] = piece_width(ruin, places[i]) * quarry_random_between(random, 0.8f, 1.25f);
        widths[i] *= i < CANDIDATES / 2 ? 1.25f : 1.0f;
        rooms[i] = quarry_ruin_whole_group(ruin, places[i], 0.015f) ? 0.0f : 1e6f / widths[i];
    }
    size_t wanted = *count;
    for (*count = 0; ok && *count < wanted;) {
        size_t best = 0;
        for (size_t i = 1; i < CANDIDATES; i++)
            best = rooms[i] > rooms[best] ? i : best;
        if (rooms[best] == 0.0f)
            break;
        centres[(*count)++] = places[best];
        float claim = 0.75f + 2.2f * powf(quarry_random_between(random, 0.0f, 1.0f), 5.0f);
        for (size_t i = 0; i < CANDIDATES; i++) {
            vec3s away = quarry_squashed(glms_vec3_sub(places[i], places[best]), ruin->cut.grain);
            rooms[i] = glm_min(rooms[i], glms_vec3_norm(away) / (claim * widths[i]));
        }
    }
    quarry_scratch_free(&scratch);
    return ok;
}
