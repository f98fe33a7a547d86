/* Divides long triangles. Each becomes a ladder whose rungs run from its longest edge to the other
 * two, so a long thin one, as CAD makes them, costs no more than its length. */
#include "geometry/fracture/cut.h"

#include "geometry/mesh/edit.h"

#include <string.h>

/* Along one edge. */
enum {
    MOST_STEPS = 4096
};

typedef struct {
    uint32_t from, to;
    float share;
} between;

/* A row of vertices, as its ends and the run of new vertices between them. */
typedef struct {
    uint32_t start, end, first, steps;
    bool is_backward; /* the run is numbered from the end */
} row;

typedef struct {
    uint32_t vertices[3], source;
} new_triangle;

typedef struct {
    const quarry_mesh *solid;
    double longest;
    quarry_table edges;
    CUT_ARRAY(between) vertices;
    CUT_ARRAY(vec3s) positions; /* of those */
    CUT_ARRAY(new_triangle) triangles;
    uint32_t source;
    quarry_job *job;
} refiner;

static dvec3 place_of(const refiner *r, uint32_t vertex) {
    size_t own = r->solid->vertex_count;
    return dvec3_of(vertex < own ? r->solid->positions[vertex] : r->positions.items[vertex - own]);
}

static uint32_t steps_for(double length, double longest) {
    return length <= longest ? 1 : (uint32_t)fmin(length / longest + 1.0, MOST_STEPS);
}

static uint32_t vertex_in(row line, uint32_t step) {
    if (step == 0 || step == line.steps)
        return step == 0 ? line.start : line.end;
    return line.first + (line.is_backward ? line.steps - step : step) - 1;
}

/* The places follow from the ends' positions alone, so both sides of a UV seam are divided alike.
 */
static bool make_row(row *line, refiner *r, uint32_t start, uint32_t end, bool is_edge) {
    dvec3 a = place_of(r, start), b = place_of(r, end);
    bool is_backward = a.x != b.x ? a.x > b.x : a.y != b.y ? a.y > b.y : a.z > b.z;
    uint32_t next = (uint32_t)(r->solid->vertex_count + r->vertices.count);
    *line =
        (row){start, end, next, steps_for(dvec3_length(dvec3_sub(b, a)), r->longest), is_backward};
    uint32_t from = is_backward ? end : start, to = is_backward ? start : end;
    if (line->steps > 1 && is_edge &&
        !quarry_table_add(&r->edges, (quarry_key){{from, to}}, &line->first, r->job))
        return false;
    dvec3 origin = place_of(r, from), way = dvec3_sub(place_of(r, to), origin);
    for (uint32_t step = 1; line->first == next && step < line->steps; step++) {
        double share = (double)step / line->steps;
        between made = {from, to, (float)share};
        if (!CUT_PUSH(r->vertices, made, r->job) ||
            !CUT_PUSH(r->positions, dvec3_rounded(dvec3_along(origin, way, share)), r->job))
            return false;
    }
    return true;
}

static bool add_triangle(refiner *r, uint32_t a, uint32_t b, uint32_t c) {
    new_triangle made = {{a, b, c}, r->source};
    return a == b || b == c || c == a || CUT_PUSH(r->triangles, made, r->job);
}

/* Rungs that share an end must leave it together, or a triangle would lie along one of them. */
static bool join_rungs(refiner *r, row left, row right) {
    uint32_t i = 0, j = 0;
    bool ok = true;
    while (ok && (i < left.steps || j < right.steps)) {
        bool left_moves = (2 * i + 1) * right.steps < (2 * j + 1) * left.steps;
        if (left.start == right.start && (i == 0) != (j == 0))
            left_moves = i == 0;
        else if (left.end == right.end && (i + 1 == left.steps) != (j + 1 == right.steps))
            left_moves = j + 1 == right.steps;
        left_moves = j == right.steps || (left_moves && i < left.steps);
        uint32_t a = vertex_in(left, i), b = vertex_in(right, j);
        ok = add_triangle(r, a, b, left_moves ? vertex_in(left, ++i) : vertex_in(right, ++j));
    }
    return ok;
}

static uint32_t on_roof(const row roof[2], uint32_t step) {
    return step < roof[0].steps ? vertex_in(roof[0], step)
                                : vertex_in(roof[1], step - roof[0].steps);
}

/* The edge from a to b is the longest. */
static bool divide(refiner *r, uint32_t a, uint32_t b, uint32_t c) {
    row base, roof[2], rung = {a, a, 0, 0, false};
    if (!make_row(&base, r, a, b, true) || !make_row(&roof[0], r, a, c, true) ||
        !make_row(&roof[1], r, c, b, true))
        return false;
    dvec3 start = place_of(r, a), way = dvec3_sub(place_of(r, b), start);
    double scale = base.steps / dvec3_dot(way, way);
    uint32_t roof_steps = roof[0].steps + roof[1].steps;
    for (uint32_t i = 1, j = 1; i < base.steps || j < roof_steps;) {
        row next;
        if (!make_row(&next, r, vertex_in(base, i), on_roof(roof, j), false) ||
            !join_rungs(r, rung, next))
            return false;
        rung = next;
        bool base_is_done = i + 1 == base.steps, roof_is_done = j + 1 == roof_steps;
        if (base_is_done && roof_is_done)
            break;
        double ahead = scale * dvec3_dot(dvec3_sub(place_of(r, on_roof(roof, j + 1)), start), way);
        bool base_moves = !base_is_done && (roof_is_done || ahead > i + 0.5);
        j += !roof_is_done && (!base_moves || ahead < i + 1.5);
        i += base_moves;
    }
    return join_rungs(r, rung, (row){b, b, 0, 0, false});
}

static bool refine_triangle(refiner *r, uint32_t triangle) {
    const uint32_t *corners = r->solid->indices + 3 * (size_t)triangle;
    int first = 0;
    double most = 0.0;
    for (int k = 0; k < 3; k++) {
        double length =
            dvec3_length(dvec3_sub(place_of(r, corners[k]), place_of(r, corners[(k + 1) % 3])));
        first = length > most ? k : first;
        most = fmax(most, length);
    }
    r->source = triangle;
    if (steps_for(most, r->longest) == 1)
        return add_triangle(r, corners[0], corners[1], corners[2]);
    return divide(r, corners[first], corners[(first + 1) % 3], corners[(first + 2) % 3]);
}

static bool write_mesh(quarry_mesh *fine, const refiner *r) {
    const quarry_mesh *solid = r->solid;
    if (!quarry_mesh_copy(fine, solid, r->job))
        return false;
    fine->triangle_count = 0;
    if (!quarry_mesh_grow(fine, r->vertices.count, r->triangles.count, r->job))
        return false;
    for (size_t i = 0; i < r->vertices.count; i++) {
        const between *made = &r->vertices.items[i];
        quarry_mesh_mix_vertices(fine, solid->vertex_count + i, made->from, made->to, made->share);
        fine->positions[solid->vertex_count + i] = r->positions.items[i];
    }
    for (size_t i = 0; i < r->triangles.count; i++) {
        memcpy(fine->indices + 3 * i, r->triangles.items[i].vertices, 3 * sizeof *fine->indices);
        if (solid->triangle_materials)
            fine->triangle_materials[i] = solid->triangle_materials[r->triangles.items[i].source];
    }
    return true;
}

bool quarry_refine_skin(quarry_mesh *fine, const quarry_mesh *solid, const uint32_t *welded,
                        double longest, quarry_job *job) {
    refiner r = {.solid = solid, .longest = longest, .job = job};
    bool ok = true;
    for (uint32_t t = 0; ok && t < solid->triangle_count; t++)
        ok = quarry_is_collapsed(welded, t) || refine_triangle(&r, t);
    ok = ok && quarry_progress(job, NULL, 0.0f) && (r.vertices.count == 0 || write_mesh(fine, &r));
    quarry_table_release(&r.edges);
    quarry_free(r.vertices.items);
    quarry_free(r.positions.items);
    quarry_free(r.triangles.items);
    return ok;
}
