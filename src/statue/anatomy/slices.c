#include "statue/anatomy/slices.h"

#include <stdlib.h>

static float thickness(const quarry_depth_map *map, int x, int y) {
    if (!quarry_depth_covers(map, x, y))
        return 0.0f;
    /* A sheet counts as one pixel thick. */
    return glm_max(quarry_depth_near(map, x, y) + quarry_depth_far(map, x, y), 1.0f);
}

/* The column with as much of these rows on either side. */
static int middle_column(const quarry_depth_map *map, int top, int end) {
    double before[QUARRY_DEPTH_SIZE + 1] = {0};
    for (int x = 0; x < QUARRY_DEPTH_SIZE; x++) {
        before[x + 1] = before[x];
        for (int y = top; y < end && x >= map->left && x < QUARRY_DEPTH_SIZE - map->left; y += 2)
            before[x + 1] += thickness(map, x, y);
    }
    /* Between two legs or two arms the half is reached over a range of columns. */
    double half = 0.5 * before[QUARRY_DEPTH_SIZE];
    int first = 0, last = QUARRY_DEPTH_SIZE - 1;
    while (first < last && before[first + 1] < 0.9 * half)
        first++;
    while (last > first && before[last] > 1.1 * half)
        last--;
    return (first + last) / 2;
}

static quarry_slice slice_row(const quarry_depth_map *map, int y, int spine) {
    quarry_slice row = {.front = -INFINITY, .back = INFINITY};
    bool is_empty = y < map->top || y >= QUARRY_DEPTH_SIZE - map->top;
    for (int x = map->left; !is_empty && x < QUARRY_DEPTH_SIZE - map->left; x++) {
        float depth = thickness(map, x, y);
        if (depth == 0.0f)
            continue;
        row.pieces += !quarry_depth_covers(map, x - 1, y);
        row.whole_area += depth;
        row.whole_depth += depth * (quarry_depth_near(map, x, y) - 0.5f * depth);
    }
    row.whole_depth /= glm_max(row.whole_area, 1.0f);

    row.left = spine;
    while (quarry_depth_covers(map, row.left, y) && quarry_depth_covers(map, row.left - 1, y))
        row.left--;
    for (int x = row.left; quarry_depth_covers(map, x, y); x++) {
        row.width++;
        row.area += thickness(map, x, y);
        row.front = glm_max(row.front, quarry_depth_near(map, x, y));
        row.back = glm_min(row.back, -quarry_depth_far(map, x, y));
    }
    if (row.width == 0)
        row.front = row.back = row.whole_depth;
    return row;
}

static bool has_legs(const quarry_slices *slices) {
    float height = (float)(slices->bottom - slices->top);
    int first = slices->bottom - (int)(0.27f * height),
        last = slices->bottom - (int)(0.07f * height);
    /* A third piece may be a staff or a tree stump. */
    int parted = 0;
    for (int y = first; y <= last; y++)
        parted += slices->rows[y].pieces == 2 || slices->rows[y].pieces == 3;
    return 3 * parted > 2 * (last - first + 1);
}

void quarry_slice_figure(quarry_slices *slices, const quarry_depth_map *map, int spine) {
    slices->spine = spine;
    slices->top = -1;
    slices->bottom = 0;
    for (int y = 0; y < QUARRY_DEPTH_SIZE; y++) {
        slices->rows[y] = slice_row(map, y, spine);
        if (slices->rows[y].pieces > 0) {
            slices->top = slices->top < 0 ? y : slices->top;
            slices->bottom = y;
        }
    }
    slices->top = quarry_max(slices->top, 0);
    slices->has_legs = has_legs(slices);
}

static float symmetry(const quarry_depth_map *map, int spine) {
    double shared = 0.0, all = 0.0;
    for (int y = map->top; y < QUARRY_DEPTH_SIZE - map->top; y += 2) {
        for (int x = map->left; x < QUARRY_DEPTH_SIZE - map->left; x += 2) {
            int mirrored = 2 * spine - x;
            float front =
                glm_min(quarry_depth_near(map, x, y), quarry_depth_near(map, mirrored, y));
            float back = glm_min(quarry_depth_far(map, x, y), quarry_depth_far(map, mirrored, y));
            shared += glm_max(front + back, 0.0f);
            all += thickness(map, x, y);
        }
    }
    return all > 0.0 ? (float)(shared / all) : 0.0f;
}

/* 0 at `never`, 1 at `surely`, whichever is the greater. */
static float fit(float value, float never, float surely) {
    return glm_clamp_zo((value - never) / (surely - never));
}

static const quarry_slice *widest_between(const quarry_slices *slices, int from, int to) {
    const quarry_slice *widest = quarry_slice_at(slices, (float)from);
    for (int y = from; y <= quarry_min(to, slices->bottom); y++)
        if (slices->rows[y].width > widest->width)
            widest = &slices->rows[y];
    return widest;
}

static float neck_likeness(const quarry_slices *slices, const quarry_neck *neck,
                           const quarry_slice *head) {
    float width = (float)head->width;
    float height = (float)(slices->bottom - slices->top + 1);
    float tall = (float)(neck->row - neck->top) / width;
    float deep = (head->front - head->back) / width;
    float shape = fit(tall, 0.6f, 0.9f) * fit(tall, 3.0f, 2.0f) * fit(deep, 0.5f, 0.8f) *
                  fit(deep, 2.3f, 1.7f) * fit(width / height, 0.04f, 0.065f);

    const quarry_slice *shoulders = widest_between(slices, neck->row, neck->row + head->width);
    float mean_depth = shoulders->area / (float)shoulders->width;
    float body = fit((float)shoulders->width / width, 1.05f, 1.6f) *
                 fit((float)shoulders->width / mean_depth, 1.45f, 2.0f);

    float offset = fabsf(quarry_slice_middle(shoulders) - quarry_slice_middle(head));
    body *= fit(offset / (float)shoulders->width, 0.25f, 0.12f);

    /* An animal on end has a muzzle above its horns, but then a barrel and legs in a row. */
    float thickest = 1.0f, deepest = 1.0f;
    for (int y = neck->row; y < neck->row + 2 * (slices->bottom - neck->row) / 5; y++) {
        const quarry_slice *row = &slices->rows[y];
        thickest = glm_max(thickest, row->area / (float)quarry_max(row->width, 1));
        deepest = glm_max(deepest, row->front - row->back);
    }
    body *= fit((float)shoulders->width / thickest, 1.2f, 1.7f);
    if (slices->has_legs)
        body *= fit(deepest / height, 0.5f, 0.33f);

    /* A hood or a helmet has no waist, but counts for less. */
    float waist = 0.55f + 0.45f * fit(sqrtf(slices->rows[neck->row].area / head->area), 1.1f, 0.6f);
    float height_above = (float)(neck->top - slices->top) / height;
    return shape * body * waist * fit(height_above, 0.33f, 0.2f);
}

static quarry_neck neck_on_spine(const quarry_slices *slices) {
    int top = slices->top;
    while (top < slices->bottom && slices->rows[top].width == 0)
        top++;

    quarry_neck best = {0};
    float narrowest = INFINITY;
    const quarry_slice *head = &slices->rows[top];
    for (int y = top + 1; y < slices->bottom && head->width > 0; y++) {
        const quarry_slice *row = &slices->rows[y];
        if (row->width > head->width) {
            if (best.likeness > 0.5f && row->width > 3 * best.head_width / 2)
                break;
            head = row;
        }
        quarry_neck neck = {.top = top, .row = y, .head_width = head->width};
        neck.likeness = row->width > 0 ? neck_likeness(slices, &neck, head) : 0.0f;
        if (neck.likeness > best.likeness ||
            (neck.likeness == best.likeness && neck.likeness > 0.0f && row->area < narrowest)) {
            best = neck;
            narrowest = row->area;
        }
    }
    return best;
}

quarry_neck quarry_find_neck(quarry_slices *slices, const quarry_depth_map *map) {
    int middle = middle_column(map, map->top, QUARRY_DEPTH_SIZE - map->top);
    quarry_slice_figure(slices, map, middle);
    quarry_neck neck = neck_on_spine(slices);

    /* The head of a figure that leans is not above its middle. */
    int head = middle_column(map, slices->top, slices->top + (slices->bottom - slices->top) / 6);
    if (neck.likeness < 1.0f && abs(head - middle) > 2) {
        quarry_slices leaning;
        quarry_slice_figure(&leaning, map, head);
        quarry_neck other = neck_on_spine(&leaning);
        if (other.likeness > neck.likeness) {
            neck = other;
            *slices = leaning;
        }
    }
    neck.symmetry = symmetry(map, middle);
    neck.likeness *=
        slices->has_legs ? fit(neck.symmetry, 0.25f, 0.55f) : fit(neck.symmetry, 0.6f, 0.85f);
    return neck;
}
