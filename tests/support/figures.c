/* A body is a smooth union of tapered limbs, meshed by Gibson's surface nets. */
#include "support/figures.h"

#include "support/check.h"

enum {
    MOST_LIMBS = 40
};

/* A round cone on the figure's +X side, mirrored onto the other. `depth` squashes it along Z. */
typedef struct {
    vec3s from, to;
    float from_radius, to_radius, depth, blend;
    bool is_hollow;
} limb;

typedef struct {
    limb limbs[MOST_LIMBS];
    int count, head_count; /* the head's come first */
    float floor, head_turn, head_lift, head_scale;
} body;

static const limb HEAD[] = {
    {{{0, 1.66f, 0}}, {{0, 1.675f, 0}}, 0.075f, 0.075f, 1.25f, 0.01f, false},
    {{{0.008f, 1.61f, 0.028f}}, {{0.008f, 1.553f, 0.058f}}, 0.062f, 0.033f, 1.0f, 0.02f, false},
};
static const limb THROAT = {
    {{0, 1.6f, -0.015f}}, {{0, 1.44f, -0.025f}}, 0.054f, 0.056f, 1.0f, 0.015f, false};
static const limb FACE[] = {
    {{{0.033f, 1.635f, 0.105f}}, {{0.035f, 1.635f, 0.105f}}, 0.026f, 0.026f, 1.0f, 0.015f, true},
    {{{0, 1.64f, 0.081f}}, {{0, 1.6f, 0.094f}}, 0.009f, 0.018f, 1.0f, 0.012f, false},
    {{{0, 1.563f, 0.089f}}, {{0.018f, 1.563f, 0.081f}}, 0.011f, 0.008f, 1.0f, 0.008f, false},
    {{{0.075f, 1.635f, -0.01f}}, {{0.07f, 1.605f, 0}}, 0.016f, 0.012f, 1.0f, 0.005f, false},
};
static const limb SOCKET = {
    {{0.025f, 1.635f, 0.075f}}, {{0.041f, 1.635f, 0.075f}}, 0.006f, 0.006f, 4.0f, 0.001f, true};
static const limb CHEST[] = {
    {{{0, 1.44f, -0.03f}}, {{0.18f, 1.39f, -0.02f}}, 0.052f, 0.06f, 1.0f, 0.025f, false},
    {{{0.06f, 1.31f, 0}}, {{0.04f, 1.1f, 0}}, 0.115f, 0.1f, 1.0f, 0.04f, false},
};
static const limb LEGS[] = {
    {{{0.04f, 1.1f, 0}}, {{0.07f, 0.93f, -0.015f}}, 0.1f, 0.105f, 1.0f, 0.02f, false},
    {{{0.09f, 0.9f, 0}}, {{0.13f, 0.08f, -0.03f}}, 0.082f, 0.038f, 1.0f, 0.02f, false},
    {{{0.13f, 0.03f, -0.05f}}, {{0.14f, 0.015f, 0.14f}}, 0.045f, 0.035f, 1.0f, 0.02f, false},
};
static const limb SOCLE[] = {
    {{{0, 1.2f, 0}}, {{0, 1.02f, 0}}, 0.07f, 0.045f, 1.0f, 0.03f, false},
    {{{0, 0.93f, 0}}, {{0, 0.92f, 0}}, 0.1f, 0.1f, 1.0f, 0.03f, false},
};
static const limb SEATED_LEGS[] = {
    {{{0.04f, 1.1f, 0}}, {{0.07f, 0.93f, -0.015f}}, 0.1f, 0.105f, 1.0f, 0.02f, false},
    {{{0.09f, 0.9f, 0}}, {{0.12f, 0.9f, 0.45f}}, 0.082f, 0.06f, 1.0f, 0.02f, false},
    {{{0.12f, 0.9f, 0.45f}}, {{0.12f, 0.42f, 0.45f}}, 0.06f, 0.04f, 1.0f, 0.02f, false},
    {{{0.03f, 0.68f, 0}}, {{0.03f, 0.4f, 0}}, 0.17f, 0.2f, 1.0f, 0.02f, false},
};
static const limb HAND_ON_CHEEK[] = {
    {{{0.19f, 1.39f, -0.02f}}, {{0.17f, 1.3f, 0.15f}}, 0.05f, 0.045f, 1.0f, 0.015f, false},
    {{{0.17f, 1.3f, 0.15f}}, {{0.09f, 1.57f, 0.03f}}, 0.045f, 0.035f, 1.0f, 0.005f, false},
};
static const limb ANIMAL[] = {
    {{{0, 0.55f, -0.3f}}, {{0, 0.55f, 0.25f}}, 0.15f, 0.16f, 1.0f, 0.03f, false},
    {{{0, 0.6f, 0.3f}}, {{0, 0.8f, 0.48f}}, 0.085f, 0.07f, 1.0f, 0.03f, false},
    {{{0, 0.84f, 0.52f}}, {{0, 0.8f, 0.68f}}, 0.095f, 0.045f, 1.0f, 0.02f, false},
    {{{0.09f, 0.5f, 0.25f}}, {{0.09f, 0, 0.25f}}, 0.055f, 0.035f, 1.0f, 0.03f, false},
    {{{0.09f, 0.5f, -0.32f}}, {{0.09f, 0, -0.35f}}, 0.065f, 0.035f, 1.0f, 0.03f, false},
    {{{0, 0.62f, -0.4f}}, {{0, 0.85f, -0.6f}}, 0.03f, 0.02f, 1.0f, 0.02f, false},
};
/* The head turns and grows about this point. */
static const vec3s NECK = {{0, 1.5f, -0.02f}};
static const limb BEARD = {
    {{0, 1.55f, 0.06f}}, {{0, 1.482f, 0.095f}}, 0.045f, 0.022f, 0.8f, 0.01f, false};
static const limb CROWN = {
    {{0, 1.71f, 0}}, {{0, 1.86f, -0.04f}}, 0.082f, 0.13f, 1.0f, 0.01f, false};
static const limb HAIR = {
    {{0.03f, 1.66f, -0.035f}}, {{0.06f, 1.4f, -0.08f}}, 0.068f, 0.065f, 1.0f, 0.01f, false};
static const limb ROBE = {{{0, 1.0f, 0}}, {{0, 0.05f, 0}}, 0.17f, 0.27f, 0.8f, 0.03f, false};

static void add_limbs(body *figure, const limb *limbs, size_t count) {
    for (size_t i = 0; i < count; i++)
        figure->limbs[figure->count++] = limbs[i];
}

static limb arm(float lift) {
    float angle = glm_rad(25.0f + lift);
    vec3s shoulder = quarry_vec3(0.19f, 1.39f, -0.02f);
    vec3s hand = quarry_along(shoulder, quarry_vec3(sinf(angle), -cosf(angle), 0.0f), 0.68f);
    return (limb){shoulder, hand, 0.055f, 0.028f, 1.0f, 0.015f, false};
}

static body assemble(test_figure_def def) {
    static const float floors[] = {0.0f, 1.2f, 0.95f, 1.48f, 0.0f};
    body figure = {.floor = def.seated ? 0.4f : floors[def.kind],
                   .head_turn = glm_rad(def.head_turn),
                   .head_lift = glm_rad(def.head_lift),
                   .head_scale = 1.0f + def.head_growth};
    if (def.kind == TEST_FIGURE_ANIMAL) {
        add_limbs(&figure, ANIMAL, QUARRY_COUNT(ANIMAL));
        return figure;
    }
    add_limbs(&figure, HEAD, def.headless ? 0 : QUARRY_COUNT(HEAD));
    /* A cartoon's neck does not grow with its head. */
    add_limbs(&figure, &THROAT, !def.headless && def.head_growth == 0.0f);
    add_limbs(&figure, FACE, def.faceless || def.headless ? 0 : QUARRY_COUNT(FACE));
    add_limbs(&figure, &SOCKET, def.empty_sockets);
    add_limbs(&figure, &BEARD, def.beard);
    add_limbs(&figure, &CROWN, def.crown);
    add_limbs(&figure, &HAIR, def.long_hair);
    figure.head_count = figure.count;
    add_limbs(&figure, &THROAT, def.head_growth != 0.0f);
    if (def.kind == TEST_FIGURE_HEAD)
        return figure;

    add_limbs(&figure, CHEST, QUARRY_COUNT(CHEST));
    add_limbs(&figure, HAND_ON_CHEEK, def.hand_on_cheek ? QUARRY_COUNT(HAND_ON_CHEEK) : 0);
    if (def.kind == TEST_FIGURE_BUST_ON_SOCLE) {
        figure.limbs[figure.count - 1].to = quarry_vec3(0.0f, 1.25f, 0.0f);
        add_limbs(&figure, SOCLE, QUARRY_COUNT(SOCLE));
    } else if (def.kind == TEST_FIGURE_WHOLE) {
        figure.limbs[figure.count++] = arm(def.arm_lift);
        add_limbs(&figure, LEGS, def.seated ? 0 : QUARRY_COUNT(LEGS));
        add_limbs(&figure, SEATED_LEGS, def.seated ? QUARRY_COUNT(SEATED_LEGS) : 0);
        add_limbs(&figure, &ROBE, def.robe);
    }
    return figure;
}

static float limb_distance(const limb *part, vec3s point) {
    vec3s along = glms_vec3_sub(part->to, part->from);
    vec3s offset = glms_vec3_sub(point, part->from);
    float share = glm_clamp_zo(glms_vec3_dot(offset, along) / glms_vec3_norm2(along));
    vec3s across = quarry_along(offset, along, -share);
    across.z /= part->depth;
    return glms_vec3_norm(across) - glm_lerp(part->from_radius, part->to_radius, share);
}

/* Quilez's polynomial smooth minimum. */
static float smooth_min(float a, float b, float blend) {
    float overlap = glm_max(blend - fabsf(a - b), 0.0f) / blend;
    return glm_min(a, b) - 0.25f * overlap * overlap * blend;
}

static bool is_head_moved(const body *figure) {
    return figure->head_turn != 0.0f || figure->head_lift != 0.0f || figure->head_scale != 1.0f;
}

static float body_distance(const body *figure, vec3s point) {
    vec3s on_head = point;
    if (is_head_moved(figure)) {
        vec3s offset = glms_vec3_rotate(glms_vec3_sub(point, NECK), -figure->head_turn, GLMS_YUP);
        offset = glms_vec3_rotate(offset, figure->head_lift, GLMS_XUP);
        on_head = quarry_along(NECK, offset, 1.0f / figure->head_scale);
    }
    on_head.x = fabsf(on_head.x);
    point.x = fabsf(point.x);
    float distance = 1.0f;
    for (int i = 0; i < figure->count; i++) {
        const limb *part = &figure->limbs[i];
        float own =
            i < figure->head_count ? limb_distance(part, on_head) : limb_distance(part, point);
        distance = part->is_hollow ? -smooth_min(-distance, own, part->blend)
                                   : smooth_min(distance, own, part->blend);
    }
    return glm_max(distance, figure->floor - point.y);
}

typedef struct {
    vec3s origin;
    float cell;
    int size[3], stride[3], count;
    float *distances;
    uint32_t *vertices; /* of the cell whose lowest corner is this point */
} grid;

static grid grid_around(const body *figure, float cell) {
    quarry_box box = quarry_empty_box();
    for (int i = 0; i < figure->count; i++) {
        const limb *part = &figure->limbs[i];
        float reach = 1.25f * glm_max(part->from_radius, part->to_radius) + 2.0f * cell;
        box = quarry_box_with(box, glms_vec3_adds(glms_vec3_maxv(part->from, part->to), reach));
        box = quarry_box_with(box, glms_vec3_subs(glms_vec3_minv(part->from, part->to), reach));
    }
    if (is_head_moved(figure)) {
        float reach = figure->head_scale;
        box = quarry_box_with(box, quarry_along(NECK, quarry_vec3(0.15f, 0.3f, 0.15f), reach));
        box = quarry_box_with(box, quarry_along(NECK, quarry_vec3(0.0f, 0.0f, -0.2f), reach));
    }
    box.min.x = -cell * ceilf(box.max.x / cell);
    box.min.y = figure->floor - 1.5f * cell;

    grid points = {.origin = box.min, .cell = cell, .count = 1};
    for (int axis = 0; axis < 3; axis++) {
        points.size[axis] = (int)(quarry_box_size(box).raw[axis] / cell) + 2;
        points.stride[axis] = points.count;
        points.count *= points.size[axis];
    }
    return points;
}

static vec3s grid_point(const grid *points, int index) {
    vec3s point = points->origin;
    for (int axis = 0; axis < 3; axis++) {
        int steps = index / points->stride[axis] % points->size[axis];
        point.raw[axis] += points->cell * (float)steps;
    }
    return point;
}

static bool is_crossed(const grid *points, int index, int axis) {
    int next = index + points->stride[axis];
    return next < points->count &&
           (points->distances[index] < 0.0f) != (points->distances[next] < 0.0f);
}

/* Each crossed edge pulls the vertices of its four cells towards the crossing, and joins them. */
static void add_quad(quarry_mesh *mesh, float *pulls, grid *points, int index, int axis) {
    float here = points->distances[index];
    float there = points->distances[index + points->stride[axis]];
    vec3s crossing = grid_point(points, index);
    crossing.raw[axis] += points->cell * here / (here - there);

    int first = points->stride[(axis + 1) % 3], second = points->stride[(axis + 2) % 3];
    int cells[4] = {index - first - second, index - second, index, index - first};
    uint32_t quad[4];
    for (int i = 0; i < 4; i++) {
        uint32_t *vertex = &points->vertices[cells[here < 0.0f ? i : 3 - i]];
        if (*vertex == QUARRY_NO_INDEX)
            *vertex = (uint32_t)mesh->vertex_count++;
        pulls[*vertex] += 1.0f;
        mesh->positions[*vertex] =
            glms_vec3_lerp(mesh->positions[*vertex], crossing, 1.0f / pulls[*vertex]);
        quad[i] = *vertex;
    }
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        mesh->indices[3 * mesh->triangle_count + i] = quad[corners[i]];
    mesh->triangle_count += 2;
}

static void sample(grid *points, const body *figure) {
    for (int index = 0; index < points->count; index++) {
        /* Far from the surface only the sign counts, which the last point has shown. */
        bool starts_row = index % points->size[0] == 0;
        float before = starts_row ? 0.0f : points->distances[index - 1];
        points->distances[index] = before > 4.0f * points->cell
                                       ? before - 1.3f * points->cell
                                       : body_distance(figure, grid_point(points, index));
        points->vertices[index] = QUARRY_NO_INDEX;
    }
}

quarry_mesh test_figure(test_figure_def def) {
    quarry_job job = quarry_default_job();
    quarry_scratch scratch = {0};
    body figure = assemble(def);
    grid points = grid_around(&figure, def.cell > 0.0f ? def.cell : 0.014f);
    points.distances = quarry_scratch_alloc(&scratch, points.count, sizeof(float), &job);
    points.vertices = quarry_scratch_alloc(&scratch, points.count, sizeof(uint32_t), &job);
    assert_ok(points.distances && points.vertices, &job);
    sample(&points, &figure);

    size_t quads = 0;
    for (int edge = 0; edge < 3 * points.count; edge++)
        quads += is_crossed(&points, edge / 3, edge % 3);
    quarry_mesh mesh;
    float *pulls = quarry_scratch_alloc(&scratch, 4 * quads, sizeof *pulls, &job);
    assert_ok(pulls && quarry_mesh_create(&mesh, 4 * quads, 2 * quads, &job), &job);
    mesh.vertex_count = mesh.triangle_count = 0;
    for (int edge = 0; edge < 3 * points.count; edge++)
        if (is_crossed(&points, edge / 3, edge % 3))
            add_quad(&mesh, pulls, &points, edge / 3, edge % 3);
    quarry_scratch_free(&scratch);
    return mesh;
}
