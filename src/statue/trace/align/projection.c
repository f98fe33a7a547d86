#include "statue/trace/align/projection.h"

#include "image/components.h"
#include "image/morphology.h"
#include "image/resize.h"
#include "statue/trace/align/gold.h"
#include "statue/trace/align/refinement.h"

#include <string.h>

enum {
    GIVEN_SLACK = 5, /* pixels, for an alignment by hand */
    OUTLINE_BAND = 3,
};

static const float SAME_SHAPE_FIT = 0.95f; /* a mesh's own picture overlaps it by more */

/* x = a u + b v + c and y = d u + e v + f, where v runs up the masks. Four numbers are a box. */
static quarry_alignment alignment_from_numbers(const quarry_numbers *numbers,
                                               const quarry_gbuffer *gbuffer) {
    const float *n = numbers->values;
    const float of_box[6] = {n[2] - n[0], 0.0f, n[0], 0.0f, n[1] - n[3], n[3]};
    n = numbers->count == 4 ? of_box : n;
    return (quarry_alignment){
        .origin = quarry_vec2(n[1] + n[2], n[4] + n[5]),
        .across = glms_vec2_divs(quarry_vec2(n[0], n[3]), (float)gbuffer->width),
        .down = glms_vec2_divs(quarry_vec2(n[1], n[4]), -(float)gbuffer->height),
    };
}

void quarry_alignment_to_numbers(float numbers[6], const quarry_alignment *alignment,
                                 const quarry_gbuffer *gbuffer) {
    for (int axis = 0; axis < 2; axis++, numbers += 3) {
        numbers[0] = alignment->across.raw[axis] * (float)gbuffer->width;
        numbers[1] = -alignment->down.raw[axis] * (float)gbuffer->height;
        numbers[2] = alignment->origin.raw[axis] - numbers[1];
    }
}

static float luma_of(vec3s color) {
    return glms_vec3_dot(color, quarry_vec3(0.299f, 0.587f, 0.114f));
}

static float chroma_of(vec3s color) {
    return 0.5f * (color.r + color.g) - color.b;
}

/* One quality of each pixel, no finer than the masks can hold. */
static bool measure_picture(quarry_float_image *out, const quarry_image *picture,
                            float (*quality)(vec3s), float softness, quarry_job *job) {
    const float harmless_shrink = 0.8f;
    if (!quarry_float_image_create(out, picture->width, picture->height, job))
        return false;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (size_t i = 0; i < quarry_image_area(picture); i++)
        out->values[i] = quality(quarry_over_grey(picture->pixels[i]));
    return softness > harmless_shrink ||
           quarry_float_image_resize(out, (int)ceilf(softness * (float)picture->width),
                                     (int)ceilf(softness * (float)picture->height),
                                     QUARRY_EDGES_CLAMP, job);
}

/* The backdrop shows within the mesh's outline where the two shapes differ, and then hugs that
 * outline. A black inlay on the edge looks like a black backdrop too, but reaches into the stone.
 */
static bool keep_strays(quarry_byte_image *backdrop, const quarry_gbuffer *gbuffer,
                        quarry_scratch *scratch, quarry_job *job) {
    const float deepest_stray = 1.1f, largest_inlay = 0.012f;
    quarry_byte_image band;
    quarry_components parts;
    if (!quarry_scratch_byte_image(scratch, &band, gbuffer->width, gbuffer->height, job) ||
        !quarry_erode(&band, &gbuffer->cover, OUTLINE_BAND, job) ||
        !quarry_components_find(&parts, backdrop, QUARRY_JOIN_SIDES, QUARRY_EDGES_CLAMP, job))
        return false;
    quarry_byte_image_invert(&band);
    quarry_components_count_in(&parts, &band);
    for (size_t i = 0; i < parts.count; i++) {
        quarry_component *part = &parts.items[i];
        float contact = (float)part->shared / OUTLINE_BAND, area = (float)part->area;
        part->keep = contact * deepest_stray > 2.0f * sqrtf(area) ||
                     area > largest_inlay * (float)quarry_byte_image_area(backdrop);
    }
    quarry_components_draw(backdrop, &parts);
    quarry_components_release(&parts);
    return true;
}

static bool find_visible(quarry_projection *projection, const quarry_gbuffer *gbuffer,
                         quarry_scratch *scratch, quarry_job *job) {
    quarry_byte_image *visible = &projection->visible, hidden;
    size_t area = quarry_byte_image_area(&gbuffer->cover);
    if (!quarry_scratch_byte_image(scratch, visible, gbuffer->width, gbuffer->height, job) ||
        !quarry_scratch_byte_image(scratch, &hidden, gbuffer->width, gbuffer->height, job))
        return false;
    memcpy(visible->values, gbuffer->cover.values, area);
    memcpy(hidden.values, gbuffer->cover.values, area);
    quarry_placement_keep(&hidden, &projection->placement, QUARRY_SIGHT_UNKNOWN);
    quarry_byte_image_subtract(visible, &hidden);

    memcpy(hidden.values, visible->values, area);
    quarry_placement_keep(&hidden, &projection->placement, QUARRY_SIGHT_BACKDROP);
    if (!keep_strays(&hidden, gbuffer, scratch, job))
        return false;
    quarry_byte_image_subtract(visible, &hidden);
    return true;
}

static bool project_gold(quarry_projection *projection, const quarry_image *picture,
                         quarry_scratch *scratch, quarry_job *job) {
    quarry_float_image chroma = {0}, *gold = &projection->gold;
    bool ok = measure_picture(&chroma, picture, chroma_of, projection->softness, job) &&
              quarry_scratch_float_image(scratch, gold, projection->luma.width,
                                         projection->luma.height, job);
    if (ok) {
        quarry_alignment_warp(gold, &chroma, &projection->placement.alignment, job);
        quarry_measure_gold(gold, &projection->luma, &projection->visible);
    }
    quarry_float_image_free(&chroma);
    return ok;
}

/* With an alignment by hand, a picture with no usable silhouette is all figure. */
static void trust_given_alignment(quarry_placement *placement, const quarry_gbuffer *gbuffer) {
    const float usable_overlap = 0.7f;
    if (quarry_placement_agreement(placement, gbuffer).overlap > usable_overlap)
        return;
    quarry_byte_image *set = &placement->silhouette.set;
    memset(set->values, QUARRY_ON, quarry_byte_image_area(set));
    placement->silhouette.known = (quarry_frame){0, 0, set->width, set->height};
}

bool quarry_project(quarry_projection *projection, const quarry_image *picture,
                    const quarry_gbuffer *gbuffer, const quarry_statue_def *def,
                    quarry_scratch *scratch, quarry_job *job) {
    *projection = (quarry_projection){.slack = GIVEN_SLACK};
    quarry_placement *placement = &projection->placement;
    bool is_given = def->align.count > 0;
    quarry_alignment given = alignment_from_numbers(&def->align, gbuffer);
    if (!quarry_placement_find(placement, picture, gbuffer, is_given ? &given : NULL, scratch, job))
        return false;
    projection->fit = quarry_placement_agreement(placement, gbuffer).overlap;
    if (is_given)
        trust_given_alignment(placement, gbuffer);
    vec2s size = quarry_vec2((float)picture->width, (float)picture->height);
    projection->softness = 1.0f / glms_vec2_norm(glms_vec2_mul(placement->alignment.down, size));

    quarry_float_image luma = {0};
    bool ok =
        quarry_progress(job, "Tracing", 0.3f) &&
        measure_picture(&luma, picture, luma_of, projection->softness, job) &&
        (is_given || !placement->is_found ||
         quarry_placement_refine(placement, &projection->slack, &luma, gbuffer, scratch, job)) &&
        quarry_scratch_float_image(scratch, &projection->luma, gbuffer->width, gbuffer->height,
                                   job);
    if (ok)
        quarry_alignment_warp(&projection->luma, &luma, &placement->alignment, job);
    quarry_float_image_free(&luma);
    projection->is_other_shape =
        is_given ? projection->fit < SAME_SHAPE_FIT : placement->alignment.bend[0].values != NULL;
    return ok && find_visible(projection, gbuffer, scratch, job) &&
           (!quarry_is_gold(def->inlay) || project_gold(projection, picture, scratch, job));
}
