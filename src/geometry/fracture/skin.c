/* Clips each triangle that lies in several cells to each of them. */
#include "geometry/fracture/cut.h"

#include <float.h>

/* A corner of the polygon being clipped, and the side that starts there. */
typedef struct {
    double weights[3];
    uint32_t side; /* below 3: that edge of the triangle; else the cell beyond it */
} clip_corner;

_Static_assert(QUARRY_FAR_SITES >= 3, "no cell that meets the skin has the number of an edge");

typedef struct {
    quarry_cut *cut;
    quarry_table names;
    uint32_t triangle;
    dvec3 warped[3];
    clip_corner *polygon, *spare;
    CUT_ARRAY(uint32_t) queue;
    uint32_t *queued_for; /* for each cell: the last triangle that met it, plus one */
    quarry_job *job;
} clipper;

static void label_vertices(quarry_cut *cut, quarry_job *job) {
    const long run = 4096, count = (long)cut->skin->vertex_count;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (long first = 0; first < count; first += run) {
        uint32_t cell = QUARRY_FAR_SITES;
        for (long i = first; i < first + run && i < count; i++)
            cut->vertex_cells[i] = cell = quarry_nearest_site(&cut->diagram, cut->warped[i], cell);
    }
    (void)job;
}

static double weighted(const double weights[3], const double values[3]) {
    return weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2];
}

/* Sutherland and Hodgman's clipping, in barycentric coordinates: there even a triangle with no area
 * has some. */
static size_t clip(clipper *clipping, size_t count, const double beyond[3], uint32_t other) {
    const clip_corner *from = clipping->polygon;
    clip_corner *to = clipping->spare;
    size_t kept = 0;
    for (size_t i = 0; i < count && kept <= count; i++) {
        const clip_corner *a = &from[i], *b = &from[(i + 1) % count];
        double at_a = weighted(a->weights, beyond), at_b = weighted(b->weights, beyond);
        if (at_a <= 0.0)
            to[kept++] = *a;
        if ((at_a <= 0.0) == (at_b <= 0.0))
            continue;
        double share = at_a / (at_a - at_b);
        for (int k = 0; k < 3; k++)
            to[kept].weights[k] = a->weights[k] + share * (b->weights[k] - a->weights[k]);
        to[kept++].side = at_a <= 0.0 ? other : a->side;
    }
    clipping->spare = clipping->polygon;
    clipping->polygon = to;
    return kept;
}

static size_t clip_to_cell(clipper *clipping, uint32_t cell) {
    const quarry_delaunay *diagram = &clipping->cut->diagram;
    double own[3];
    for (uint32_t k = 0; k < 3; k++) {
        clipping->polygon[k] = (clip_corner){{k == 0, k == 1, k == 2}, k};
        own[k] = dvec3_distance2(clipping->warped[k], diagram->sites[cell]);
    }
    size_t count = 3;
    const uint32_t *starts = diagram->neighbours.starts;
    for (uint32_t i = starts[cell]; i < starts[cell + 1]; i++) {
        uint32_t other = diagram->neighbours.items[i];
        double beyond[3];
        for (int k = 0; k < 3; k++)
            beyond[k] = own[k] - dvec3_distance2(clipping->warped[k], diagram->sites[other]);
        if (beyond[0] > 0.0 || beyond[1] > 0.0 || beyond[2] > 0.0)
            count = clip(clipping, count, beyond, other);
    }
    return count;
}

static void order(uint32_t *low, uint32_t *high) {
    if (*low > *high) {
        uint32_t swapped = *low;
        *low = *high;
        *high = swapped;
    }
}

/* A point keeps a few steps of a float clear of the corners, or welding would join it to one. */
static vec3s position_at(const clipper *clipping, const double weights[3]) {
    dvec3 corners[3], place = {0};
    for (int k = 0; k < 3; k++) {
        corners[k] = dvec3_of(quarry_mesh_corner(clipping->cut->skin, clipping->triangle, k));
        place = dvec3_along(place, corners[k], weights[k]);
    }
    double clearance = 8.0 * FLT_EPSILON * dvec3_length(place);
    for (int k = 0; k < 3; k++) {
        dvec3 away = dvec3_sub(place, corners[k]);
        double distance = dvec3_length(away);
        if (distance > 0.0 && distance < clearance && distance > 4.0 * clearance * (1 - weights[k]))
            return dvec3_rounded(dvec3_along(corners[k], away, clearance / distance));
    }
    return dvec3_rounded(place);
}

/* Going round a cell's polygon, two neighbours come in the order that makes the area normal of the
 * three sites point out of the solid. */
static bool add_crossing(clipper *clipping, uint32_t point, uint32_t cell, uint32_t before,
                         uint32_t after) {
    quarry_cut *cut = clipping->cut;
    const uint32_t *cells = cut_new_point(cut, point)->cells;
    const dvec3 *sites = cut->diagram.sites;
    dvec3 direction = dvec3_area_normal(sites[cells[0]], sites[cells[1]], sites[cells[2]]);
    bool is_even = ((cell > before) + (cell > after) + (before > after)) % 2 == 0;
    cut_crossing crossing = {{cells[0], cells[1], cells[2]},
                             point,
                             dvec3_dot(cut_warped(cut, point), direction),
                             is_even ? -1 : 1};
    return CUT_PUSH(cut->crossings, crossing, clipping->job);
}

static bool name_corner(clipper *clipping, cut_corner *named, uint32_t cell, uint32_t before,
                        const clip_corner *corner) {
    quarry_cut *cut = clipping->cut;
    const uint32_t *vertices = cut->welded + 3 * (size_t)clipping->triangle;
    const double *weights = corner->weights;
    uint32_t low = before, high = corner->side;
    order(&low, &high);
    *named = (cut_corner){cut_point_count(cut),
                          {(float)weights[0], (float)weights[1], (float)weights[2]},
                          (low < 3 ? 1u << low : 0) | (high < 3 ? 1u << high : 0)};
    if (high < 3) {
        named->point = vertices[corner->side];
        return cut->vertex_cells[named->point] == cell;
    }

    cut_point point = {.cells = {cell, high, low < 3 ? QUARRY_NO_INDEX : low, QUARRY_NO_INDEX}};
    order(&point.cells[0], &point.cells[1]);
    order(&point.cells[1], &point.cells[2]);
    order(&point.cells[0], &point.cells[1]);
    quarry_key name = {{point.cells[0], point.cells[1], point.cells[2], ~clipping->triangle}};
    if (low < 3) {
        name.parts[2] = vertices[low];
        name.parts[3] = vertices[(low + 1) % 3];
        order(&name.parts[2], &name.parts[3]);
    }
    if (!quarry_table_add(&clipping->names, name, &named->point, clipping->job))
        return false;
    if (named->point < cut_point_count(cut))
        return true;
    for (int k = 0; k < 3; k++)
        point.warped = dvec3_along(point.warped, clipping->warped[k], weights[k]);
    point.position = position_at(clipping, weights);
    return CUT_PUSH(cut->points, point, clipping->job) &&
           (low < 3 || add_crossing(clipping, named->point, cell, before, corner->side));
}

static bool enqueue(clipper *clipping, uint32_t cell) {
    if (clipping->queued_for[cell] == clipping->triangle + 1)
        return true;
    clipping->queued_for[cell] = clipping->triangle + 1;
    return CUT_PUSH(clipping->queue, cell, clipping->job);
}

static bool add_polygon(clipper *clipping, uint32_t cell) {
    quarry_cut *cut = clipping->cut;
    size_t count = clip_to_cell(clipping, cell);
    cut_polygon polygon = {clipping->triangle, cell, (uint32_t)cut->corners.count, (uint32_t)count};
    bool ok = count >= 3 && CUT_PUSH(cut->polygons, polygon, clipping->job);
    for (size_t i = 0; ok && i < count; i++) {
        cut_corner corner;
        ok = name_corner(clipping, &corner, cell, clipping->polygon[(i + count - 1) % count].side,
                         &clipping->polygon[i]) &&
             CUT_PUSH(cut->corners, corner, clipping->job);
    }
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t other = clipping->polygon[i].side;
        const cut_corner *corners = cut->corners.items + polygon.first_corner;
        cut_segment segment = {cell, other, corners[(i + 1) % count].point, corners[i].point};
        if (other >= 3)
            ok = enqueue(clipping, other) &&
                 (other < cell || CUT_PUSH(cut->segments, segment, clipping->job));
    }
    return ok;
}

static bool cut_triangle(clipper *clipping, uint32_t triangle) {
    const quarry_cut *cut = clipping->cut;
    const uint32_t *vertices = cut->welded + 3 * (size_t)triangle;
    clipping->triangle = triangle;
    clipping->queue.count = 0;
    for (int k = 0; k < 3; k++)
        clipping->warped[k] = cut->warped[vertices[k]];
    bool ok = enqueue(clipping, cut->vertex_cells[vertices[0]]);
    for (size_t i = 0; ok && i < clipping->queue.count; i++)
        ok = add_polygon(clipping, clipping->queue.items[i]);
    return ok;
}

bool quarry_cut_skin(quarry_cut *cut, quarry_job *job) {
    quarry_scratch scratch = {0};
    size_t sites = cut->diagram.site_count, most_corners = 2 * sites + 8;
    clipper clipping = {.cut = cut, .job = job};
    bool ok =
        (cut->vertex_cells = quarry_alloc(cut->skin->vertex_count, sizeof(uint32_t), job)) &&
        (clipping.queued_for = quarry_scratch_alloc(&scratch, sites, sizeof(uint32_t), job)) &&
        (clipping.polygon =
             quarry_scratch_alloc(&scratch, most_corners, sizeof(clip_corner), job)) &&
        (clipping.spare = quarry_scratch_alloc(&scratch, most_corners, sizeof(clip_corner), job));
    if (ok)
        label_vertices(cut, job);
    for (uint32_t t = 0; ok && t < cut->skin->triangle_count; t++)
        if (!cut_is_whole(cut, t) && !quarry_is_collapsed(cut->welded, t))
            ok = cut_triangle(&clipping, t);
    quarry_free(clipping.queue.items);
    quarry_table_release(&clipping.names);
    quarry_scratch_free(&scratch);
    return ok;
}
