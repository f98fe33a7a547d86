#include "statue/trace/align/gbuffer.h"

#include "image/components.h"
#include "image/morphology.h"
#include "statue/figure/front.h"

#include <string.h>

enum {
    MOST_SPAN = 8 /* heights */
};

/* In pixels of the masks. */
enum {
    OUTLINE_SPACING = 6,
    OUTLINE_REACH = 4, /* of the disc that gives the outline's direction */
    BASE_MARGIN = 24,
    CREASE_REACH = 3,
    OVERHANG_STEP = 16,
    FEATURE_RADIUS = 14, /* spans an eye from lid to lid */
    HOLLOW_RADIUS = 28,  /* spans an eye socket */
};

/* In heights of the figure. */
static const float OVERLAP_STEP = 0.02f; /* where one part stands before another */
static const float HOLLOW_DEPTH = 0.012f, OVERHANG_DEPTH = 0.045f;
static const float DEPTH_RANGE = 0.5f; /* behind the nearest point, that a byte has to hold */

static const float SHUT_IN = 0.45f; /* ambient occlusion */

static void read_samples(quarry_gbuffer *gbuffer, const quarry_raster *raster,
                         const quarry_figure *figure, const quarry_job *job) {
    const quarry_mesh *mesh = &figure->mesh;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (size_t i = 0; i < quarry_byte_image_area(&gbuffer->cover); i++) {
        const quarry_sample *sample = &raster->samples[i];
        if (sample->triangle == QUARRY_NO_INDEX)
            continue;
        const uint32_t *corners = &mesh->indices[3 * (size_t)sample->triangle];
        vec3s ao = quarry_vec3(figure->shade[corners[0]].r, figure->shade[corners[1]].r,
                               figure->shade[corners[2]].r);
        gbuffer->cover.values[i] = QUARRY_ON;
        gbuffer->depth.values[i] = sample->depth;
        gbuffer->ao.values[i] = glms_vec3_dot(quarry_sample_weights(sample), ao) / 255.0f;
        gbuffer->normals[i] = glms_vec3_normalize(quarry_sample_blend(sample, mesh, mesh->normals));
    }
}

/* The mean place of the uncovered pixels nearby. It is short in a slit, which has no one side. */
static vec2s outward_pull(const quarry_byte_image *cover, int x, int y) {
    vec2s sum = glms_vec2_zero();
    for (int dy = -OUTLINE_REACH; dy <= OUTLINE_REACH; dy++) {
        for (int dx = -OUTLINE_REACH; dx <= OUTLINE_REACH; dx++) {
            bool in_disc = dx * dx + dy * dy <= OUTLINE_REACH * (OUTLINE_REACH + 1);
            if (in_disc && !quarry_byte_image_at(cover, x + dx, y + dy))
                sum = glms_vec2_add(sum, quarry_vec2((float)dx, (float)dy));
        }
    }
    return glms_vec2_divs(sum, OUTLINE_REACH * OUTLINE_REACH * OUTLINE_REACH);
}

static bool find_outline_in_cell(quarry_outline_point *point, const quarry_byte_image *cover,
                                 int left, int top) {
    const float one_sided = 0.6f;
    for (int y = top; y < top + OUTLINE_SPACING; y++) {
        for (int x = left; x < left + OUTLINE_SPACING; x++) {
            if (!quarry_byte_image_at(cover, x, y) ||
                (quarry_byte_image_at(cover, x - 1, y) && quarry_byte_image_at(cover, x + 1, y) &&
                 quarry_byte_image_at(cover, x, y - 1) && quarry_byte_image_at(cover, x, y + 1)))
                continue;
            vec2s pull = outward_pull(cover, x, y);
            point->outward = glms_vec2_normalize(pull);
            point->place = glms_vec2_muladds(point->outward, 0.5f,
                                             quarry_vec2((float)x + 0.5f, (float)y + 0.5f));
            return glms_vec2_norm(pull) > one_sided;
        }
    }
    return false;
}

static bool find_outline(quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job) {
    size_t cells =
        (size_t)(gbuffer->width / OUTLINE_SPACING + 1) * (gbuffer->height / OUTLINE_SPACING);
    gbuffer->outline = quarry_scratch_alloc(scratch, cells, sizeof *gbuffer->outline, job);
    if (!gbuffer->outline)
        return false;
    for (int top = 0; top < gbuffer->height - BASE_MARGIN; top += OUTLINE_SPACING) {
        for (int left = 0; left < gbuffer->width; left += OUTLINE_SPACING) {
            quarry_outline_point *next = &gbuffer->outline[gbuffer->outline_count];
            gbuffer->outline_count += find_outline_in_cell(next, &gbuffer->cover, left, top);
        }
    }
    return true;
}

static bool overhangs(const quarry_gbuffer *gbuffer, int x, int upper, int lower) {
    if (!quarry_byte_image_at(&gbuffer->cover, x, upper) ||
        !quarry_byte_image_at(&gbuffer->cover, x, lower))
        return false;
    const float *column = gbuffer->depth.values + x;
    return column[(size_t)upper * gbuffer->width] >
           column[(size_t)lower * gbuffer->width] + OVERHANG_DEPTH;
}

/* A fold shows under any light, and a ridge under some. */
static float crease_between(const quarry_gbuffer *gbuffer, size_t before, size_t after,
                            vec2s across) {
    const float ridge_share = 0.4f;
    if (!gbuffer->cover.values[before] || !gbuffer->cover.values[after] ||
        fabsf(gbuffer->depth.values[before] - gbuffer->depth.values[after]) > OVERLAP_STEP)
        return 1.0f;
    vec3s turn = glms_vec3_sub(gbuffer->normals[before], gbuffer->normals[after]);
    float fold = turn.x * across.x - turn.y * across.y;
    return glm_max(fold, -ridge_share * fold);
}

static void mark_creases(quarry_byte_image *creases, const quarry_gbuffer *gbuffer, float angle,
                         const quarry_job *job) {
    vec2s across = quarry_vec2(cosf(angle), sinf(angle));
    ptrdiff_t step =
        lroundf(CREASE_REACH * across.y) * gbuffer->width + lroundf(CREASE_REACH * across.x);
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = CREASE_REACH; y < gbuffer->height - CREASE_REACH; y++) {
        for (int x = CREASE_REACH; x < gbuffer->width - CREASE_REACH; x++) {
            size_t at = (size_t)y * gbuffer->width + x;
            if (gbuffer->cover.values[at])
                creases->values[at] =
                    quarry_to_byte(crease_between(gbuffer, at - step, at + step, across));
        }
    }
}

static bool find_creases(quarry_gbuffer *gbuffer, quarry_scratch *scratch, quarry_job *job) {
    for (int k = 0; k < QUARRY_LINE_DIRECTIONS; k++) {
        if (!quarry_scratch_byte_image(scratch, &gbuffer->creases[k], gbuffer->width,
                                       gbuffer->height, job))
            return false;
        mark_creases(&gbuffer->creases[k], gbuffer, GLM_PIf * (float)k / QUARRY_LINE_DIRECTIONS,
                     job);
    }
    /* The jaw's line is drawn higher from a low camera. */
    quarry_byte_image *level_lines = &gbuffer->creases[QUARRY_LINE_DIRECTIONS / 2];
    for (int y = 0; y < gbuffer->neck_row; y++) {
        for (int x = 0; x < gbuffer->width; x++) {
            if (overhangs(gbuffer, x, y, y + OVERHANG_STEP))
                level_lines->values[y * gbuffer->width + x] = QUARRY_ON;
        }
    }
    return true;
}

bool quarry_gbuffer_render(quarry_gbuffer *gbuffer, const quarry_figure *figure,
                           quarry_scratch *scratch, quarry_job *job) {
    quarry_view view = quarry_front_view(figure, QUARRY_MASK_HEIGHT);
    view.centre.z = quarry_mesh_bounds(&figure->mesh).max.z;
    int width = view.width, height = view.height;
    if (width > MOST_SPAN * height)
        return quarry_fail(
            job, QUARRY_BAD_MESH,
            "the figure is over %d times as wide as it is tall, too wide to trace onto: check --up",
            MOST_SPAN);
    *gbuffer = (quarry_gbuffer){.width = width, .height = height};
    gbuffer->neck_row = (int)(glm_clamp_zo(1.0f - figure->landmarks.neck_pivot.y) * (float)height);
    gbuffer->face_column = quarry_view_pixel(&view, figure->landmarks.chin).x;
    quarry_raster raster = {0};
    size_t area = (size_t)width * height;
    gbuffer->normals = quarry_scratch_alloc(scratch, area, sizeof *gbuffer->normals, job);
    bool ok = gbuffer->normals &&
              quarry_scratch_byte_image(scratch, &gbuffer->cover, width, height, job) &&
              quarry_scratch_byte_image(scratch, &gbuffer->solid, width, height, job) &&
              quarry_scratch_float_image(scratch, &gbuffer->depth, width, height, job) &&
              quarry_scratch_float_image(scratch, &gbuffer->ao, width, height, job) &&
              quarry_rasterize(&raster, &figure->mesh, &view, job);
    if (ok) {
        read_samples(gbuffer, &raster, figure, job);
        memcpy(gbuffer->solid.values, gbuffer->cover.values, area);
    }
    quarry_raster_release(&raster);
    return ok && quarry_fill_small_holes(&gbuffer->solid, area, job) &&
           find_outline(gbuffer, scratch, job) && find_creases(gbuffer, scratch, job);
}

/* Art gives eyes, nostrils and a mouth deep blacks where a mesh has only their rims. */
static bool find_features(quarry_byte_image *features, const quarry_gbuffer *gbuffer,
                          quarry_job *job) {
    const uint8_t plain_crease = 70;
    memset(features->values, 0, quarry_byte_image_area(features));
    quarry_byte_image head = {gbuffer->width, gbuffer->neck_row, features->values};
    quarry_byte_image head_cover = {gbuffer->width, gbuffer->neck_row, gbuffer->cover.values};
    if (!quarry_erode(&head, &head_cover, FEATURE_RADIUS, job))
        return false;
    for (size_t i = 0; i < quarry_byte_image_area(&head); i++) {
        if (quarry_max(gbuffer->creases[0].values[i], gbuffer->creases[2].values[i]) < plain_crease)
            head.values[i] = 0;
    }
    return quarry_close(&head, &head, FEATURE_RADIUS, job);
}

/* Light mostly comes from above, and leaves a hard shadow under a jaw. A low camera also sees the
 * jaw's dark underside, which the mesh's front view hides. */
static bool is_by_overhang(const quarry_gbuffer *gbuffer, size_t pixel) {
    int x = (int)(pixel % gbuffer->width), y = (int)(pixel / gbuffer->width);
    return overhangs(gbuffer, x, y, y + OVERHANG_STEP) ||
           overhangs(gbuffer, x, y - OVERHANG_STEP, y) ||
           overhangs(gbuffer, x, y - 2 * OVERHANG_STEP, y);
}

bool quarry_gbuffer_hollows(quarry_byte_image *hollows, const quarry_gbuffer *gbuffer, int slack,
                            quarry_scratch *scratch, quarry_job *job) {
    quarry_byte_image nearness;
    if (!quarry_scratch_byte_image(scratch, &nearness, gbuffer->width, gbuffer->height, job) ||
        !quarry_scratch_byte_image(scratch, hollows, gbuffer->width, gbuffer->height, job))
        return false;
    size_t area = quarry_byte_image_area(hollows);
    for (size_t i = 0; i < area; i++)
        nearness.values[i] = gbuffer->cover.values[i] &
                             quarry_to_byte(1.0f + gbuffer->depth.values[i] / DEPTH_RANGE);
    quarry_byte_image features = nearness;
    if (!quarry_black_top_hat(hollows, &nearness, HOLLOW_RADIUS, job) ||
        !find_features(&features, gbuffer, job))
        return false;

    uint8_t deep = quarry_to_byte(HOLLOW_DEPTH / DEPTH_RANGE);
    for (size_t i = 0; i < area; i++) {
        bool is_shut_in = gbuffer->cover.values[i] &&
                          (gbuffer->ao.values[i] < SHUT_IN || is_by_overhang(gbuffer, i));
        hollows->values[i] =
            hollows->values[i] >= deep || is_shut_in ? QUARRY_ON : features.values[i];
    }
    return quarry_dilate(hollows, hollows, slack, job);
}
