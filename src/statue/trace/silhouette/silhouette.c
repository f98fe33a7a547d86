#include "statue/trace/silhouette/silhouette.h"

#include "image/components.h"
#include "image/levels.h"
#include "image/morphology.h"

enum {
    SEAL_RADIUS = 3, /* pixels: bridges where the stone is as bright as the backdrop */
    BLUR_RADIUS = 2, /* pixels */
    WISP_RADIUS = 2, /* pixels: parts smoke and shards from the figure */
};

static const float LEAST_PICTURE_SHARE = 0.004f;
static const float LEAST_PART_SHARE = 0.05f; /* of the largest: a head may be parted by an inlay */

static bool keep_large_parts(quarry_byte_image *set, quarry_job *job) {
    quarry_components parts;
    if (!quarry_components_find(&parts, set, QUARRY_JOIN_SIDES, QUARRY_EDGES_CLAMP, job))
        return false;
    float least = LEAST_PICTURE_SHARE * (float)quarry_byte_image_area(set);
    for (size_t i = 0; i < parts.count; i++)
        least = glm_max(least, LEAST_PART_SHARE * (float)parts.items[i].area);
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].keep = (float)parts.items[i].area >= least;
    quarry_components_draw(set, &parts);
    quarry_components_release(&parts);
    return true;
}

/* A low threshold takes in the blur around the figure. Its true edge is halfway up the step. */
static bool trim_blur(quarry_byte_image *set, const quarry_float_image *evidence, quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_byte_image core, peak;
    bool ok = quarry_scratch_byte_image(&scratch, &core, set->width, set->height, job) &&
              quarry_scratch_byte_image(&scratch, &peak, set->width, set->height, job) &&
              quarry_erode(&core, set, BLUR_RADIUS, job);
    if (ok)
        quarry_byte_image_from_field(&peak, evidence);
    ok = ok && quarry_dilate(&peak, &peak, BLUR_RADIUS, job);
    for (size_t i = 0; ok && i < quarry_byte_image_area(set); i++) {
        if (set->values[i] && !core.values[i] &&
            evidence->values[i] < 0.5f * peak.values[i] / 255.0f)
            set->values[i] = 0;
    }
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_silhouette_cut(quarry_silhouette *silhouette, const quarry_float_image *evidence,
                           float threshold, quarry_frame frame, quarry_job *job) {
    const size_t grain_area = 30;
    quarry_byte_image *set = &silhouette->set;
    quarry_byte_image_above(set, evidence, threshold);
    if (!quarry_remove_small_parts(set, grain_area, job) ||
        !quarry_close(set, set, SEAL_RADIUS, job) ||
        !quarry_fill_small_holes(set, quarry_byte_image_area(set), job) ||
        !quarry_open(set, set, WISP_RADIUS, job) || !keep_large_parts(set, job) ||
        !trim_blur(set, evidence, job))
        return false;
    silhouette->known = frame;
    silhouette->known.bottom = quarry_min(frame.bottom, (int)quarry_proportions_of(set).bottom);
    return true;
}

typedef struct {
    float middle, width;
} row_extent;

static row_extent extent_of(const quarry_byte_image *set, int y) {
    const uint8_t *row = set->values + (size_t)y * set->width;
    int left = 0, right = set->width;
    while (left < right && !row[left])
        left++;
    while (right > left && !row[right - 1])
        right--;
    return (row_extent){0.5f * (float)(left + right), (float)(right - left)};
}

/* Walks down from the crown: the head widens, the neck narrows, and the shoulders outgrow both. */
static void find_neck(quarry_proportions *shape, const quarry_byte_image *set) {
    const float neck_narrowing = 0.9f, shoulder_widening = 1.3f, shoulder_drop = 0.7f;
    float neck_width = 0.0f;
    int y = (int)shape->top;
    for (; y < (int)shape->bottom; y++) {
        row_extent row = extent_of(set, y);
        bool has_narrowed = neck_width < neck_narrowing * shape->head_width;
        bool is_below_head = (float)y - shape->top > shape->head_width;
        if (has_narrowed && is_below_head && row.width > shoulder_widening * shape->head_width)
            break;
        if (row.width > shape->head_width && !(has_narrowed && is_below_head)) {
            shape->head_width = neck_width = row.width;
            shape->head_x = row.middle;
        } else if (row.width < neck_width) {
            neck_width = row.width;
            shape->chin = (float)y;
        }
    }
    shape->has_neck = y < (int)shape->bottom;
    float shoulders = shape->chin + shoulder_drop * (shape->chin - shape->top);
    if (shape->has_neck)
        shape->shoulder_width = extent_of(set, (int)glm_min(shoulders, shape->bottom - 1.0f)).width;
}

quarry_proportions quarry_proportions_of(const quarry_byte_image *set) {
    const float crown_share = 0.06f;
    int top = 0, bottom = set->height;
    while (top < bottom && extent_of(set, top).width == 0.0f)
        top++;
    while (bottom > top && extent_of(set, bottom - 1).width == 0.0f)
        bottom--;
    quarry_proportions shape = {.top = (float)top, .bottom = (float)bottom};
    if (top == bottom)
        return shape;
    find_neck(&shape, set);
    if (!shape.has_neck)
        shape.head_x = extent_of(set, (int)glm_lerp(shape.top, shape.bottom, crown_share)).middle;
    return shape;
}
