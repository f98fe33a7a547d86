#include "statue/cracks/fracture.h"

/* A line any thinner would fall between pixels. Below this it is drawn lower, not narrower. */
#define THINNEST_HALF_WIDTH 0.7f /* pixels */

#define SHORTEST_STEP 0.002f
#define LONGEST_STEP 0.007f
#define JITTER 0.42f       /* radians, from step to step */
#define TURNS_A_UNIT 24.0f /* abrupt ones */
#define BRANCHES_A_UNIT 11.0f

enum {
    WEB_TRUNKS = 11,
    WEB_HAIRS = 16,
};

typedef struct {
    vec2s place;
    float half_width;
} node;

static void draw_segment(quarry_float_image *field, quarry_edges edges, node from, node to) {
    float scale = (float)field->height;
    vec2s start = glms_vec2_scale(from.place, scale);
    vec2s end = glms_vec2_scale(to.place, scale);
    float reach = 2.0f * glm_max(glm_max(from.half_width, to.half_width) * scale, 1.0f);
    vec2s low = glms_vec2_subs(glms_vec2_minv(start, end), reach);
    vec2s high = glms_vec2_adds(glms_vec2_maxv(start, end), reach);
    for (int y = (int)floorf(low.y); y <= (int)high.y; y++) {
        for (int x = (int)floorf(low.x); x <= (int)high.x; x++) {
            bool is_outside = x < 0 || y < 0 || x >= field->width || y >= field->height;
            if (is_outside && edges == QUARRY_EDGES_CLAMP)
                continue;
            vec2s pixel = quarry_vec2(x + 0.5f, y + 0.5f);
            float along = quarry_nearest_on_segment(pixel, start, end);
            float distance = glms_vec2_distance(pixel, glms_vec2_lerp(start, end, along));
            float half_width = glm_lerp(from.half_width, to.half_width, along) * scale;
            float drawn = glm_max(half_width, THINNEST_HALF_WIDTH);
            float value = (1.0f - 0.5f * distance / drawn) * half_width / drawn;
            float *held = &field->values[(size_t)quarry_wrap(y, field->height) * field->width +
                                         quarry_wrap(x, field->width)];
            *held = glm_max(*held, value);
        }
    }
}

/* Moves `to` back to the first fracture on the way there, past the width of the path itself. */
static bool meets_another(const quarry_fracture_canvas *canvas, node from, node *to) {
    float scale = (float)canvas->field->height;
    float length = glms_vec2_distance(from.place, to->place) * scale;
    for (int step = (int)(2.0f * from.half_width * scale) + 2; (float)step <= length; step++) {
        vec2s place = glms_vec2_lerp(from.place, to->place, (float)step / length);
        if (quarry_float_image_sample(canvas->field, place.x * scale, place.y * scale,
                                      canvas->edges) > 0.4f) {
            to->place = place;
            return true;
        }
    }
    return false;
}

static float between(quarry_fracture_canvas *canvas, float low, float high) {
    return quarry_random_between(&canvas->random, low, high);
}

static float either_way(quarry_fracture_canvas *canvas, float low, float high) {
    float size = between(canvas, low, high);
    return quarry_random_below(&canvas->random, 2) ? size : -size;
}

/* The share of its full width that a fracture has, `done` of the way along. */
static float taper(const quarry_fracture *fracture, float done) {
    float left = glm_max(1.0f - done, 0.0f);
    if (fracture->is_rooted)
        return 0.45f * sqrtf(left) + 0.55f * left * left * left;
    return sqrtf(4.0f * done * left);
}

static void branch(quarry_fracture_canvas *canvas, const quarry_fracture *parent, node root,
                   float heading, float length_left) {
    quarry_fracture child = {
        .start = root.place,
        .half_width = 0.85f * root.half_width,
        .forks = parent->forks - 1,
        .is_rooted = true,
        .is_stopped = true,
    };
    child.heading = heading + either_way(canvas, 0.5f, 1.15f);
    child.length = between(canvas, 0.3f, 0.75f) * (0.6f * length_left + 0.15f * parent->length);
    quarry_draw_fracture(canvas, child);
}

void quarry_draw_fracture(quarry_fracture_canvas *canvas, quarry_fracture fracture) {
    quarry_float_image *field = fracture.forks == 0 ? canvas->twigs : canvas->field;
    node from = {fracture.start, fracture.half_width * taper(&fracture, 0.0f)};
    if (fracture.root > 0.0f) {
        vec2s buried =
            glms_vec2_muladds(quarry_heading(fracture.heading), -fracture.root, from.place);
        draw_segment(field, canvas->edges, (node){buried, from.half_width}, from);
    }
    float veer = 0.0f;
    float swell = 1.0f;
    for (float gone = 0.0f; gone < fracture.length;) {
        float step = between(canvas, SHORTEST_STEP, LONGEST_STEP);
        gone += step;
        /* A turn tends to undo the last, so that the fracture zigzags about its course. */
        bool turns = between(canvas, 0.0f, 1.0f) < TURNS_A_UNIT * step;
        if (turns)
            veer = either_way(canvas, 0.3f, 0.8f) - 0.3f * veer;
        float heading = fracture.heading + veer + between(canvas, -JITTER, JITTER);
        swell = glm_lerp(swell, between(canvas, 0.2f, 1.8f), 0.5f);

        node to = {glms_vec2_muladds(quarry_heading(heading), step, from.place),
                   fracture.half_width * swell * taper(&fracture, gone / fracture.length)};
        bool is_clear_of_root = gone > 2.0f * LONGEST_STEP;
        bool stops = fracture.is_stopped && is_clear_of_root && meets_another(canvas, from, &to);
        draw_segment(field, canvas->edges, from, to);
        if (stops)
            return;
        if (turns && fracture.forks > 0 && between(canvas, 0.0f, TURNS_A_UNIT) < BRANCHES_A_UNIT)
            branch(canvas, &fracture, from, fracture.heading, fracture.length - gone);
        from = to;
    }
}

void quarry_draw_web(quarry_float_image *tile, uint32_t seed) {
    quarry_fracture_canvas canvas = {tile, tile, QUARRY_EDGES_WRAP, quarry_random_start(seed, 1)};
    /* Roberts's sequence spreads the starts without the rows of a grid. */
    vec2s place = {0};
    place.x = between(&canvas, 0.0f, 1.0f);
    place.y = between(&canvas, 0.0f, 1.0f);
    for (int i = 0; i < WEB_TRUNKS + WEB_HAIRS; i++) {
        bool is_trunk = i < WEB_TRUNKS;
        place = glms_vec2_add(place, quarry_vec2(0.754878f, 0.569840f));
        place = quarry_vec2(place.x - floorf(place.x), place.y - floorf(place.y));
        quarry_fracture fracture = {.start = place, .forks = is_trunk ? 2 : 1, .is_stopped = true};
        fracture.heading = between(&canvas, 0.0f, 2.0f * GLM_PIf);
        fracture.length = between(&canvas, 0.3f, 0.6f) * (is_trunk ? 1.0f : 0.4f);
        fracture.half_width = between(&canvas, 0.0009f, 0.0013f) * (is_trunk ? 1.0f : 0.6f);
        quarry_draw_fracture(&canvas, fracture);
    }
}
