/* The skeleton is a graph of pixels. Each vein's end at an inlay roots a tree of shortest paths,
 * which is pruned, and drawn tapering to nothing. */
#include "statue/trace/continuations.h"

#include "geometry/raster/draw.h"
#include "image/distance.h"

/* In pixels of the masks. */
enum {
    WIDEST_GAP = 9, /* between a vein's end and the inlay */
    HEADING_STEPS = 16,
    SHORTEST_TWIG = 14,
    LONGEST_PATH = 190,
    SMOOTHING_STEPS = 4,
};
static const float ROOT_WIDTH = 4.0f, TIP_WIDTH = 0.7f;
static const float LEAST_HEADING = 0.35f; /* distance gained from the inlay for each step */

enum {
    NO_PARENT = -1
};

typedef struct {
    uint32_t pixel;
    int parent;
    float path;  /* from the inlay */
    float reach; /* the longest path that leads through here */
    bool is_twig;
} node;

typedef struct {
    const quarry_byte_image *skeleton;
    quarry_float_image distance; /* to the nearest inlay */
    quarry_byte_image reached;
    ptrdiff_t steps[8]; /* to the neighbours, going round; the even ones share a side */
    node *nodes;        /* parents come before their children */
    int count;
} forest;

static vec2s place_of(const forest *work, uint32_t pixel) {
    uint32_t row = pixel / work->skeleton->width, column = pixel % work->skeleton->width;
    return quarry_vec2((float)column + 0.5f, (float)row + 0.5f);
}

static bool is_end(const forest *work, uint32_t pixel) {
    const uint8_t *at = work->skeleton->values + pixel;
    int branches = 0;
    for (int k = 0; k < 8; k++)
        branches += at[work->steps[k]] && !at[work->steps[(k + 1) % 8]];
    return branches == 1;
}

/* Walks on from an end, always further from it. A vein that skirts an inlay stays near it. */
static bool leads_away(const forest *work, uint32_t end) {
    uint32_t pixel = end;
    vec2s start = place_of(work, end);
    float gone = 0.0f;
    for (int step = 0; step < HEADING_STEPS; step++) {
        uint32_t from = pixel;
        for (int k = 0; k < 8; k++) {
            uint32_t next = from + work->steps[k];
            float further = glms_vec2_distance(place_of(work, next), start);
            if (work->skeleton->values[next] && further > gone) {
                pixel = next;
                gone = further;
            }
        }
    }
    float gained = work->distance.values[pixel] - work->distance.values[end];
    return gained > LEAST_HEADING * HEADING_STEPS;
}

static void add_node(forest *work, uint32_t pixel, int parent, float path) {
    work->reached.values[pixel] = QUARRY_ON;
    work->nodes[work->count++] = (node){pixel, parent, path, path, false};
}

static void grow_trees(forest *work, const uint32_t *pixels, size_t pixel_count) {
    for (size_t i = 0; i < pixel_count; i++) {
        float gap = work->distance.values[pixels[i]];
        if (gap <= WIDEST_GAP && is_end(work, pixels[i]) && leads_away(work, pixels[i]))
            add_node(work, pixels[i], NO_PARENT, gap);
    }
    for (int i = 0; i < work->count; i++) {
        node from = work->nodes[i];
        for (int k = 0; k < 8 && from.path < LONGEST_PATH; k++) {
            uint32_t next = from.pixel + work->steps[k];
            if (work->skeleton->values[next] && !work->reached.values[next])
                add_node(work, next, i, from.path + (k % 2 ? GLM_SQRT2f : 1.0f));
        }
    }
}

static void prune_twigs(forest *work) {
    node *nodes = work->nodes;
    for (int i = work->count - 1; i >= 0; i--) {
        if (nodes[i].parent != NO_PARENT)
            nodes[nodes[i].parent].reach = glm_max(nodes[nodes[i].parent].reach, nodes[i].reach);
    }
    for (int i = 0; i < work->count; i++) {
        bool is_short = nodes[i].reach - nodes[i].path < SHORTEST_TWIG;
        const node *parent = nodes[i].parent == NO_PARENT ? NULL : &nodes[nodes[i].parent];
        nodes[i].is_twig =
            parent ? parent->is_twig || (is_short && nodes[i].reach < parent->reach) : is_short;
    }
}

/* The mean of a few places towards the root, which irons out the pixels' stairs. */
static vec2s smooth_place(const forest *work, int index) {
    vec2s sum = glms_vec2_zero();
    for (int step = 0; step < SMOOTHING_STEPS; step++) {
        sum = glms_vec2_add(sum, place_of(work, work->nodes[index].pixel));
        index = work->nodes[index].parent == NO_PARENT ? index : work->nodes[index].parent;
    }
    return glms_vec2_divs(sum, SMOOTHING_STEPS);
}

static vec2s nearest_inlay(const forest *work, uint32_t pixel) {
    const float *at = work->distance.values + pixel;
    int width = work->distance.width;
    vec2s towards = glms_vec2_normalize(quarry_vec2(at[-1] - at[1], at[-width] - at[width]));
    return glms_vec2_muladds(towards, *at + 1.0f, place_of(work, pixel));
}

/* From the tips inwards, so that the stronger stroke lies on top. */
static void draw_trees(quarry_image *masks, size_t *count, const forest *work) {
    for (int i = work->count - 1; i >= 0; i--) {
        const node *at = &work->nodes[i];
        if (at->is_twig)
            continue;
        bool is_root = at->parent == NO_PARENT;
        *count += is_root;
        float left = 1.0f - at->path / at->reach;
        quarry_rgba blue = {0, 0, quarry_to_byte(sqrtf(left)), UINT8_MAX};
        vec2s from = is_root ? nearest_inlay(work, at->pixel) : smooth_place(work, at->parent);
        quarry_draw_line(masks, from, smooth_place(work, i),
                         glm_lerp(TIP_WIDTH, ROOT_WIDTH, left * left), blue);
    }
}

bool quarry_continuations_draw(quarry_image *masks, size_t *count,
                               const quarry_byte_image *skeleton, const quarry_byte_image *inlays,
                               quarry_job *job) {
    int width = skeleton->width, height = skeleton->height;
    forest work = {.skeleton = skeleton,
                   .steps = {1, width + 1, width, width - 1, -1, -width - 1, -width, 1 - width}};
    quarry_scratch scratch = {0};
    size_t pixel_count;
    uint32_t *pixels = quarry_byte_image_list(skeleton, &pixel_count, job);
    work.nodes = pixels ? quarry_scratch_alloc(&scratch, pixel_count, sizeof(node), job) : NULL;
    bool ok = work.nodes &&
              quarry_scratch_byte_image(&scratch, &work.reached, width, height, job) &&
              quarry_scratch_float_image(&scratch, &work.distance, width, height, job) &&
              quarry_distance_to(&work.distance, inlays, QUARRY_EDGES_CLAMP, job);
    *count = 0;
    if (ok) {
        grow_trees(&work, pixels, pixel_count);
        prune_twigs(&work);
        draw_trees(masks, count, &work);
    }
    quarry_free(pixels);
    quarry_scratch_free(&scratch);
    return ok;
}
