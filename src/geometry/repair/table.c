/* A scan of something on a table is one sheet: a level scrap, and the thing rising from it. A patch
 * across its rim would lie in the scrap, so the rim is first carried down below all of it. */
#include "geometry/repair/steps.h"

#include <string.h>

/* Shares of the rim's width: how far it strays from a plane, which is also how thick the layer is
 * that counts as table, and how far the thing must rise above it. */
static const float TABLE_ROUGHNESS = 0.025f;
static const float LEAST_RISE = 0.04f;
/* The table covers this share of what its rim encloses, and lies within 25 degrees of its plane. */
static const float LEAST_TABLE_SHARE = 0.12f;
static const float LEVEL_COSINE = 0.9f;
/* The rim encloses this much, in squares of the model's size, and its piece is most of the model.
 */
static const float LEAST_RIM_AREA = 0.05f;
static const double LEAST_PIECE_SHARE = 0.5;
/* A table within 8 degrees of level gets a base that is level exactly. */
static const float SNAP_COSINE = 0.99f;
/* A share of the model: the base lies this far under the lowest point. */
static const float BASE_THICKNESS = 0.005f;

typedef struct {
    uint32_t *edges;
    size_t count;
    quarry_opening opening;
    vec3s normal; /* towards the thing on the table */
    bool inverted;
} table;

static void find_widest_rim(table *top, const quarry_repair *repair, const quarry_lists *rims) {
    for (size_t rim = 0; rim < rims->count; rim++) {
        uint32_t *edges = rims->items + rims->starts[rim];
        size_t count = rims->starts[rim + 1] - rims->starts[rim];
        quarry_opening opening = quarry_repair_opening(repair, edges, count);
        if (opening.area > top->opening.area)
            *top = (table){edges, count, opening, .normal = glms_vec3_negate(opening.normal)};
    }
}

static float height_of(const table *top, vec3s place) {
    return glms_vec3_dot(glms_vec3_sub(place, top->opening.centre), top->normal);
}

/* `own` marks the triangles of the pieces along the rim. Turns the normal to the side of the thing.
 */
static bool is_table(table *top, const quarry_repair *repair, const bool *own) {
    float width = sqrtf(top->opening.area);
    float straying = 0.0f;
    for (size_t i = 0; i < top->count; i++)
        straying += fabsf(height_of(top, quarry_repair_from(repair, top->edges[i])));
    double area = 0.0;
    double level_area = 0.0;
    float lowest = 0.0f;
    float highest = 0.0f;
    for (size_t t = 0; t < repair->shape.triangle_count; t++) {
        if (!own[t])
            continue;
        float height = height_of(top, quarry_mesh_centroid(&repair->shape, t));
        float facing = glms_vec3_dot(quarry_mesh_face_normal(&repair->shape, t), top->normal);
        area += quarry_repair_area(repair, t);
        if (fabsf(height) < TABLE_ROUGHNESS * width && facing > LEVEL_COSINE)
            level_area += quarry_repair_area(repair, t);
        lowest = fminf(lowest, height);
        highest = fmaxf(highest, height);
    }
    top->inverted = -lowest > highest;
    if (top->inverted)
        top->normal = glms_vec3_negate(top->normal);
    float rise = fmaxf(highest, -lowest);
    float dip = fminf(highest, -lowest);
    /* A dish with a flat brim has the same shape, upside down. */
    bool is_dish = glms_vec3_dot(top->normal, repair->up) < -LEVEL_COSINE;
    return straying < TABLE_ROUGHNESS * width * (float)top->count && rise > LEAST_RISE * width &&
           dip < 0.5f * rise && level_area > LEAST_TABLE_SHARE * top->opening.area && !is_dish &&
           area * repair->size * repair->size > LEAST_PIECE_SHARE * repair->report->area_before;
}

static bool turn_over(table *top, quarry_repair *repair, const bool *own, quarry_job *job) {
    for (size_t i = 0; i < (top->count + 1) / 2; i++) {
        uint32_t first = top->edges[i];
        uint32_t last = top->edges[top->count - 1 - i];
        top->edges[i] = quarry_flipped_half_edge(last);
        top->edges[top->count - 1 - i] = quarry_flipped_half_edge(first);
    }
    return quarry_repair_flip(repair, own, job);
}

/* Leaves the skirt's lower rim in `edges`. */
static bool add_skirt(table *top, quarry_repair *repair, const bool *own, quarry_job *job) {
    if (glms_vec3_dot(top->normal, repair->up) > SNAP_COSINE)
        top->normal = repair->up;
    float base = INFINITY;
    for (uint32_t corner = 0; corner < 3 * repair->shape.triangle_count; corner++)
        if (own[corner / 3])
            base = fminf(base, height_of(top, quarry_repair_from(repair, corner)) - BASE_THICKNESS);

    uint32_t count = (uint32_t)top->count;
    uint32_t feet = (uint32_t)repair->shape.vertex_count;
    uint32_t first = (uint32_t)repair->shape.triangle_count;
    if (!quarry_repair_grow(repair, 7 * top->count, 2 * top->count, job))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t edge = top->edges[i];
        uint32_t next = (i + 1) % count;
        vec3s from = quarry_repair_from(repair, edge);
        quarry_repair_place(repair, feet + i,
                            quarry_along(from, top->normal, base - height_of(top, from)));
        top->edges[i] = quarry_repair_add_wall(repair, edge, (uint32_t[]){feet + i, feet + next},
                                               first + 2 * i, feet + count + 6 * i);
        quarry_join_half_edges(repair->rings, top->edges[i] + 1, 3 * (first + 2 * next) + 1);
    }
    return true;
}

static bool close_if_table(table *top, quarry_repair *repair, quarry_job *job) {
    size_t piece_count = 0;
    uint32_t *pieces = quarry_repair_pieces(repair, &piece_count, job);
    bool *own = quarry_alloc(repair->shape.triangle_count, sizeof *own, job);
    bool *on_rim = quarry_alloc(piece_count, sizeof *on_rim, job);
    bool ok = pieces && own && on_rim;
    for (size_t i = 0; ok && i < top->count; i++)
        on_rim[pieces[top->edges[i] / 3]] = true;
    for (size_t t = 0; ok && t < repair->shape.triangle_count; t++)
        own[t] = on_rim[pieces[t]];
    if (ok && is_table(top, repair, own)) {
        quarry_lists rim = {1, (uint32_t[]){0, (uint32_t)top->count}, top->edges};
        ok = (!top->inverted || turn_over(top, repair, own, job)) &&
             add_skirt(top, repair, own, job) && quarry_repair_fill_rims(repair, &rim, job);
        repair->report->capped = true;
    }
    quarry_free(pieces);
    quarry_free(own);
    quarry_free(on_rim);
    return ok;
}

bool quarry_repair_close_table(quarry_repair *repair, quarry_job *job) {
    if (repair->def->hollow || quarry_repair_open_edges(repair) == 0)
        return true;
    quarry_lists rims = {0};
    table top = {0};
    bool ok =
        quarry_boundary_loops(&rims, quarry_mesh_triangles(&repair->shape), repair->rings, job);
    if (ok)
        find_widest_rim(&top, repair, &rims);
    ok = ok && (top.opening.area < LEAST_RIM_AREA || close_if_table(&top, repair, job));
    quarry_lists_release(&rims);
    return ok;
}
