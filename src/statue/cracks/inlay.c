#include "statue/cracks/inlay.h"

/* The mask runs from 0 to 1 over twice this distance, so its edge stays crisp when magnified. */
#define EDGE_RAMP 0.004f

enum {
    MOST_CORNERS = 20,
    ROUGHENINGS = 3,
    MOST_POINTS = MOST_CORNERS << ROUGHENINGS,
    SPLINTERS = 3,
};

typedef struct {
    vec2s points[MOST_POINTS];
    int count;
} outline;

/* Breaks every edge at a point pushed to one side, which keeps the pieces straight. */
static void roughen(outline *shape, float strength, quarry_random *random) {
    outline before = *shape;
    shape->count = 0;
    for (int i = 0; i < before.count; i++) {
        vec2s from = before.points[i];
        vec2s edge = glms_vec2_sub(before.points[(i + 1) % before.count], from);
        float along = quarry_random_between(random, 0.25f, 0.75f);
        float aside = quarry_random_between(random, -strength, strength);
        shape->points[shape->count++] = from;
        shape->points[shape->count++] = quarry_vec2(from.x + along * edge.x - aside * edge.y,
                                                    from.y + along * edge.y + aside * edge.x);
    }
}

/* Above zero inside. */
static float depth_in(const outline *shape, vec2s point) {
    float least = INFINITY;
    bool is_inside = false;
    vec2s from = shape->points[shape->count - 1];
    for (int i = 0; i < shape->count; i++) {
        vec2s to = shape->points[i];
        vec2s nearest = glms_vec2_lerp(from, to, quarry_nearest_on_segment(point, from, to));
        least = glm_min(least, glms_vec2_distance2(point, nearest));
        if ((from.y > point.y) != (to.y > point.y))
            is_inside ^= point.x < from.x + (point.y - from.y) * (to.x - from.x) / (to.y - from.y);
        from = to;
    }
    return is_inside ? sqrtf(least) : -sqrtf(least);
}

static void fill(quarry_float_image *field, const outline *shape) {
    vec2s low = shape->points[0];
    vec2s high = low;
    for (int i = 1; i < shape->count; i++) {
        low = glms_vec2_minv(low, shape->points[i]);
        high = glms_vec2_maxv(high, shape->points[i]);
    }
    float scale = (float)field->height;
    low = glms_vec2_scale(glms_vec2_subs(low, EDGE_RAMP), scale);
    high = glms_vec2_scale(glms_vec2_adds(high, EDGE_RAMP), scale);
    for (int y = quarry_max((int)low.y, 0); y <= quarry_min((int)high.y, field->height - 1); y++) {
        for (int x = quarry_max((int)low.x, 0); x <= quarry_min((int)high.x, field->width - 1);) {
            float depth = depth_in(shape, quarry_vec2((x + 0.5f) / scale, (y + 0.5f) / scale));
            float value = glm_clamp_zo(0.5f + 0.5f * depth / EDGE_RAMP);
            /* Pixels as near as the outline is far, less the ramp, have the same value. */
            int run = quarry_max((int)((fabsf(depth) - EDGE_RAMP) * scale), 1);
            for (; run > 0 && x < field->width; run--, x++) {
                float *held = &field->values[(size_t)y * field->width + x];
                *held = glm_max(*held, value);
            }
        }
    }
}

/* Even corners are points, and odd ones the bays between them. */
static outline star(quarry_inlay_site site, int points, quarry_random *random) {
    outline shape = {.count = 2 * points};
    float stretch = quarry_random_between(random, 1.2f, 1.55f);
    for (int i = 0; i < shape.count; i++) {
        float angle =
            2.0f * GLM_PIf * (i + quarry_random_between(random, -0.33f, 0.33f)) / shape.count;
        float reach = i % 2 ? quarry_random_between(random, 0.5f, 0.85f)
                            : quarry_random_between(random, 0.95f, 1.5f);
        vec2s corner = glms_vec2_mul(quarry_heading(angle), quarry_vec2(stretch, 1.0f / stretch));
        corner = glms_vec2_rotate(corner, site.heading);
        shape.points[i] = glms_vec2_muladds(corner, reach * site.radius, site.centre);
    }
    return shape;
}

/* Draws in the sides of each point, so that it narrows into its line instead of meeting it bluntly.
 */
static void sharpen(outline *shape, vec2s centre) {
    outline before = *shape;
    shape->count = 0;
    for (int i = 0; i < before.count; i++) {
        vec2s next = before.points[(i + 1) % before.count];
        vec2s tip = i % 2 ? next : before.points[i];
        vec2s bay = i % 2 ? before.points[i] : next;
        vec2s spine = glms_vec2_lerp(tip, centre, 0.3f);
        shape->points[shape->count++] = before.points[i];
        shape->points[shape->count++] = glms_vec2_lerp(spine, bay, 0.3f);
    }
}

static float heading_between(vec2s from, vec2s to) {
    return atan2f(to.y - from.y, to.x - from.x);
}

/* The farther a point juts out, the longer and bolder its line. A bay gets a grey vein at most. */
static void draw_lines(quarry_mask_fields *masks, const outline *corners, quarry_inlay_site site,
                       quarry_random *random) {
    quarry_fracture_canvas black = {&masks->lines, &masks->veins, QUARRY_EDGES_CLAMP,
                                    quarry_random_start(quarry_random_next(random), 0)};
    quarry_fracture_canvas grey = {&masks->veins, &masks->veins, QUARRY_EDGES_CLAMP,
                                   quarry_random_start(quarry_random_next(random), 0)};
    for (int i = 0; i < corners->count; i++) {
        vec2s corner = corners->points[i];
        float reach = glms_vec2_distance(corner, site.centre);
        bool is_black = i % 2 == 0;
        quarry_fracture line = {
            .start = glms_vec2_lerp(site.centre, corner, 0.97f),
            .heading = heading_between(site.centre, corner),
            .length = reach * quarry_random_between(random, 1.0f, 2.0f),
            .half_width = is_black ? 0.001f + 0.016f * reach : 0.0011f,
            .root = 0.4f * reach,
            .forks = is_black ? 2 : 1,
            .is_rooted = true,
        };
        if (is_black || quarry_random_below(random, 3) == 0)
            quarry_draw_fracture(is_black ? &black : &grey, line);
    }
}

/* Small chips that have come away where a line leaves the inlay. */
static void draw_splinters(quarry_float_image *inlays, const quarry_float_image *lines,
                           quarry_inlay_site site, quarry_random *random) {
    float scale = (float)lines->height;
    for (int tries = 0, drawn = 0; tries < 600 && drawn < SPLINTERS; tries++) {
        quarry_inlay_site chip = {.heading = quarry_random_between(random, 0.0f, 2.0f * GLM_PIf)};
        float distance = site.radius * quarry_random_between(random, 1.1f, 2.2f);
        chip.centre = glms_vec2_muladds(quarry_heading(chip.heading), distance, site.centre);
        vec2s pixel = glms_vec2_scale(chip.centre, scale);
        if (quarry_float_image_sample(lines, pixel.x, pixel.y, QUARRY_EDGES_CLAMP) < 0.6f)
            continue;
        chip.radius = site.radius * quarry_random_between(random, 0.07f, 0.14f);
        outline shape = star(chip, 2, random);
        roughen(&shape, 0.15f, random);
        fill(inlays, &shape);
        drawn++;
    }
}

void quarry_draw_inlay(quarry_mask_fields *masks, quarry_inlay_site site, quarry_random *random) {
    static const float strengths[ROUGHENINGS] = {0.28f, 0.26f, 0.15f};
    outline shape = star(site, 4 + (int)quarry_random_below(random, 2), random);
    draw_lines(masks, &shape, site, random);
    sharpen(&shape, site.centre);
    for (int i = 0; i < ROUGHENINGS; i++)
        roughen(&shape, strengths[i], random);
    fill(&masks->inlays, &shape);
    draw_splinters(&masks->inlays, &masks->lines, site, random);
}
