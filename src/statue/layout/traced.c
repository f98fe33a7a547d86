/* Wounds where front masks have inlays, and seams where they have lines. */
#include "statue/layout/steps.h"

#include "image/components.h"
#include "image/distance.h"

/* In units. An inlay too narrow for a wound stays painted on. */
#define LEAST_HALF_WIDTH 0.006f
#define STRETCH 0.011f /* half the length of one */
#define LEAST_FACING 0.12f

enum {
    MOST_STRETCHES = 320
};

static vec2s pixel_of(vec3s point, int width, int height) {
    return quarry_vec2(point.x * (float)height + 0.5f * (float)width,
                       (1.0f - point.y) * (float)height);
}

/* Where the front view meets the figure. The normal is zero if it does not. */
static quarry_spot seen_at(const quarry_survey *survey, vec2s pixel, int width, int height) {
    vec3s before = quarry_vec3((pixel.x - 0.5f * (float)width) / (float)height,
                               1.0f - pixel.y / (float)height, survey->bounds.max.z + 0.1f);
    quarry_hit hit = quarry_rays_hit(survey->rays, before, quarry_vec3(0, 0, -1), INFINITY);
    if (hit.triangle == QUARRY_NO_INDEX)
        return (quarry_spot){.place = before};
    before.z -= hit.distance;
    return quarry_survey_snap(survey, before);
}

float quarry_traced_inside(const quarry_layout *layout, const quarry_survey *survey, vec3s point,
                           vec3s normal) {
    const quarry_float_image *field = &layout->traced;
    vec2s pixel = pixel_of(point, field->width, field->height);
    float inside = quarry_float_image_sample(field, pixel.x, pixel.y, QUARRY_EDGES_CLAMP);
    inside = glm_min(inside, 0.05f * (normal.z - LEAST_FACING));
    if (inside > -0.03f &&
        quarry_rays_blocked(survey->rays, quarry_along(point, normal, 0.006f), GLMS_ZUP, INFINITY))
        return glm_min(inside, -0.03f);
    return inside;
}

static void add_origins(quarry_layout *layout, const quarry_survey *survey,
                        const quarry_components *inlays, int width, int height) {
    for (size_t i = 0; i < inlays->count && layout->origin_count < QUARRY_MOST_WOUNDS; i++) {
        const quarry_component *inlay = &inlays->items[i];
        quarry_spot spot = seen_at(survey, inlay->centre, width, height);
        float size = sqrtf((float)inlay->area / GLM_PIf) / (float)height;
        if (!inlay->keep || spot.normal.z <= 0.0f)
            continue;
        quarry_wound origin = quarry_wound_at(layout, survey, spot.place, size, 0);
        layout->origins[layout->origin_count++] = origin;
    }
}

static bool carve_inlays(quarry_layout *layout, const quarry_survey *survey, quarry_image *masks,
                         quarry_job *job) {
    int width = masks->width, height = masks->height;
    size_t area = quarry_image_area(masks);
    quarry_scratch scratch = {0};
    quarry_byte_image set, rest;
    quarry_float_image inward;
    quarry_components inlays = {0};
    bool ok = quarry_scratch_byte_image(&scratch, &set, width, height, job) &&
              quarry_scratch_byte_image(&scratch, &rest, width, height, job) &&
              quarry_scratch_float_image(&scratch, &inward, width, height, job) &&
              quarry_float_image_create(&layout->traced, width, height, job);
    for (size_t i = 0; ok && i < area; i++) {
        set.values[i] = masks->pixels[i].r >= 128 ? QUARRY_ON : 0;
        rest.values[i] = QUARRY_ON - set.values[i];
    }
    ok = ok && quarry_distance_to(&inward, &rest, QUARRY_EDGES_CLAMP, job) &&
         quarry_components_find(&inlays, &set, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job);
    if (ok) {
        quarry_components_keep_peaks(&inlays, &inward, LEAST_HALF_WIDTH * (float)height);
        quarry_components_draw(&set, &inlays);
        add_origins(layout, survey, &inlays, width, height);
    }
    ok = ok && quarry_distance_to(&layout->traced, &set, QUARRY_EDGES_CLAMP, job);
    for (size_t i = 0; ok && i < area; i++) {
        float *value = &layout->traced.values[i];
        *value = (set.values[i] ? inward.values[i] - 0.5f : 0.5f - *value) / (float)height;
        if (*value > -LEAST_HALF_WIDTH)
            masks->pixels[i].r = 0;
    }
    quarry_components_release(&inlays);
    quarry_scratch_free(&scratch);
    return ok;
}

static bool is_line(const quarry_image *masks, int x, int y) {
    if (x < 0 || y < 0 || x >= masks->width || y >= masks->height)
        return false;
    quarry_rgba pixel = masks->pixels[(size_t)y * masks->width + x];
    return pixel.g >= 128 || pixel.b >= 128;
}

/* Fits a straight line to the pixels round one. Returns false at a fork or a speck. */
static bool fit_line(const quarry_image *masks, int x, int y, vec2s ends[2]) {
    int reach = quarry_max((int)(STRETCH * (float)masks->height), 2);
    float count = 0.0f, xx = 0.0f, xy = 0.0f, yy = 0.0f;
    vec2s mean = {0};
    for (int down = -reach; down <= reach; down++)
        for (int right = -reach; right <= reach; right++)
            if (right * right + down * down <= reach * reach &&
                is_line(masks, x + right, y + down)) {
                count++;
                mean = glms_vec2_add(mean, quarry_vec2((float)right, (float)down));
                xx += (float)(right * right);
                xy += (float)(right * down);
                yy += (float)(down * down);
            }
    mean = glms_vec2_divs(mean, count);
    xx = xx / count - mean.x * mean.x;
    xy = xy / count - mean.x * mean.y;
    yy = yy / count - mean.y * mean.y;
    float angle = 0.5f * atan2f(2.0f * xy, xx - yy);
    vec2s middle = quarry_vec2((float)x + 0.5f + mean.x, (float)y + 0.5f + mean.y);
    for (int end = 0; end < 2; end++)
        ends[end] = glms_vec2_muladds(quarry_vec2(cosf(angle), sinf(angle)),
                                      (end ? 0.5f : -0.5f) * (float)reach, middle);
    return hypotf(xx - yy, 2.0f * xy) > 0.7f * (xx + yy) && xx + yy > 0.2f * (float)(reach * reach);
}

static void add_stretch(quarry_layout *layout, const quarry_survey *survey,
                        const quarry_image *masks, int x, int y) {
    quarry_crack_point *added = layout->stretches + 2 * layout->stretch_count;
    vec2s here = quarry_vec2((float)x, (float)y), ends[2];
    for (const quarry_crack_point *other = layout->stretches; other < added; other += 2) {
        vec3s middle = glms_vec3_center(other[0].place, other[1].place);
        if (glms_vec2_distance(pixel_of(middle, masks->width, masks->height), here) <
            1.5f * STRETCH * (float)masks->height)
            return;
    }
    if (!fit_line(masks, x, y, ends))
        return;
    for (int end = 0; end < 2; end++) {
        quarry_spot spot = seen_at(survey, ends[end], masks->width, masks->height);
        if (spot.normal.z < LEAST_FACING)
            return;
        added[end] = (quarry_crack_point){spot.place, spot.normal, -0.0002f};
    }
    layout->stretch_count += glms_vec3_distance(added[0].place, added[1].place) < 3.0f * STRETCH;
}

bool quarry_layout_trace(quarry_layout *layout, const quarry_survey *survey, quarry_image *masks,
                         quarry_job *job) {
    layout->stretches = quarry_alloc(2 * MOST_STRETCHES, sizeof *layout->stretches, job);
    if (!layout->stretches)
        return false;
    /* The dark lines come first, since there may be room for only some of the veins. */
    for (int pass = 0; pass < 2; pass++)
        for (int y = 0; y < masks->height; y += 2)
            for (int x = 0; x < masks->width && layout->stretch_count < MOST_STRETCHES; x++) {
                quarry_rgba pixel = masks->pixels[(size_t)y * masks->width + x];
                if ((pass ? pixel.g : pixel.b) >= 128 && pixel.r < 128)
                    add_stretch(layout, survey, masks, x, y);
            }
    return carve_inlays(layout, survey, masks, job);
}
