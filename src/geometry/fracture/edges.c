/* Finds the stretches of the diagram's edges that lie inside the solid, by counting crossings from
 * outside. Where the solid passes through itself, each layer has a stretch of its own. */
#include "geometry/fracture/cut.h"

#include <stdlib.h>

#define UNREACHED INT32_MIN

/* The edge that leaves a corner of the diagram through one face of its tetrahedron. */
typedef struct {
    uint32_t cells[3]; /* rising */
    bool is_forward;   /* it leaves along the area normal of those sites */
    const cut_crossing *crossings;
    size_t crossing_count;
} edge;

typedef struct {
    quarry_cut *cut;
    quarry_table first_crossings;
    int32_t *windings;        /* at each corner */
    uint32_t *first_points;   /* of each corner, which has one for each layer */
    CUT_ARRAY(uint32_t) open; /* where each layer's stretch began */
    quarry_job *job;
} tracer;

static int by_edge(const void *one, const void *other) {
    const cut_crossing *a = one, *b = other;
    for (int k = 0; k < 3; k++)
        if (a->cells[k] != b->cells[k])
            return a->cells[k] < b->cells[k] ? -1 : 1;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    return a->point < b->point ? -1 : a->point > b->point;
}

static quarry_key key_of(const uint32_t cells[3]) {
    return (quarry_key){{cells[0], cells[1], cells[2], 0}};
}

static edge edge_from(const tracer *trace, uint32_t corner, int face) {
    const quarry_cut *cut = trace->cut;
    edge found = {.is_forward = true};
    for (int k = 0; k < 3; k++)
        found.cells[k] = cut->diagram.tetrahedra[corner].sites[quarry_tetrahedron_faces[face][k]];
    for (int step = 0; step < 3; step++) {
        uint32_t *pair = found.cells + step % 2, first = pair[0];
        if (first > pair[1]) {
            pair[0] = pair[1];
            pair[1] = first;
            found.is_forward = !found.is_forward;
        }
    }
    uint32_t first = quarry_table_find(&trace->first_crossings, key_of(found.cells));
    if (first == QUARRY_NO_INDEX)
        return found;
    found.crossings = cut->crossings.items + first;
    while (first + found.crossing_count < cut->crossings.count &&
           memcmp(found.crossings[found.crossing_count].cells, found.cells, sizeof found.cells) ==
               0)
        found.crossing_count++;
    return found;
}

static bool spread_windings(tracer *trace, uint32_t *queue) {
    const quarry_delaunay *diagram = &trace->cut->diagram;
    size_t count = 0;
    for (uint32_t i = 0; i < diagram->count; i++) {
        const uint32_t *sites = diagram->tetrahedra[i].sites;
        bool is_far = false;
        for (int k = 0; k < 4; k++)
            is_far |= sites[k] < QUARRY_FAR_SITES;
        trace->windings[i] = is_far ? 0 : UNREACHED;
        if (is_far)
            queue[count++] = i;
    }
    for (size_t i = 0; i < count; i++)
        for (int face = 0; face < 4; face++) {
            uint32_t next = diagram->tetrahedra[queue[i]].beyond[face];
            if (next == QUARRY_NO_INDEX)
                continue;
            edge way = edge_from(trace, queue[i], face);
            int32_t winding = trace->windings[queue[i]];
            for (size_t k = 0; k < way.crossing_count; k++)
                winding += way.is_forward ? way.crossings[k].step : -way.crossings[k].step;
            if (trace->windings[next] == UNREACHED)
                queue[count++] = next;
            else if (trace->windings[next] != winding)
                return false;
            trace->windings[next] = winding;
        }
    return true;
}

static bool add_point(tracer *trace, dvec3 place, const uint32_t *cells, size_t cell_count) {
    cut_point point = {place, quarry_unwarp_point(&trace->cut->warp, place),
                       .cells[3] = QUARRY_NO_INDEX};
    memcpy(point.cells, cells, cell_count * sizeof *cells);
    return CUT_PUSH(trace->cut->points, point, trace->job);
}

static bool add_corners(tracer *trace) {
    const quarry_delaunay *diagram = &trace->cut->diagram;
    bool ok = true;
    for (uint32_t i = 0; i < diagram->count; i++) {
        trace->first_points[i] = cut_point_count(trace->cut);
        for (int layer = 0; ok && layer < abs(trace->windings[i]); layer++)
            ok = add_point(trace, quarry_circumcentre(diagram, i), diagram->tetrahedra[i].sites, 4);
    }
    return ok;
}

/* Gives a stretch to the three faces that meet along it, in steps that can follow the warp. */
static bool add_stretch(tracer *trace, const uint32_t cells[3], uint32_t from, uint32_t to,
                        bool is_inside_out) {
    quarry_cut *cut = trace->cut;
    uint32_t at = is_inside_out ? to : from, last = is_inside_out ? from : to;
    dvec3 start = cut_warped(cut, at), way = dvec3_sub(cut_warped(cut, last), start);
    double length = dvec3_length(way);
    int steps = length < 4.0 ? 1 + (int)(length / cut->detail) : 1;
    bool ok = true;
    for (int step = 1; ok && step <= steps; step++) {
        uint32_t next = step < steps ? cut_point_count(cut) : last;
        ok = step == steps ||
             add_point(trace, dvec3_along(start, way, (double)step / steps), cells, 3);
        const cut_segment segments[3] = {{cells[0], cells[1], at, next},
                                         {cells[1], cells[2], at, next},
                                         {cells[0], cells[2], next, at}};
        for (int k = 0; ok && k < 3; k++)
            ok = CUT_PUSH(cut->segments, segments[k], trace->job);
        at = next;
    }
    return ok;
}

static bool follow(tracer *trace, const edge *way, uint32_t from, uint32_t to) {
    int32_t winding = trace->windings[from];
    bool ok = true;
    trace->open.count = 0;
    for (int layer = 0; ok && layer < abs(winding); layer++)
        ok = CUT_PUSH(trace->open, trace->first_points[from] + layer, trace->job);
    for (size_t i = 0; ok && i < way->crossing_count; i++) {
        const cut_crossing *crossing = &way->crossings[i];
        if (winding * crossing->step >= 0)
            ok = CUT_PUSH(trace->open, crossing->point, trace->job);
        else
            ok = add_stretch(trace, way->cells, trace->open.items[--trace->open.count],
                             crossing->point, winding < 0);
        winding += crossing->step;
    }
    for (uint32_t layer = 0; ok && layer < trace->open.count; layer++)
        ok = add_stretch(trace, way->cells, trace->open.items[layer],
                         trace->first_points[to] + layer, winding < 0);
    return ok;
}

bool quarry_cut_edges(quarry_cut *cut, quarry_job *job) {
    quarry_scratch scratch = {0};
    tracer trace = {.cut = cut, .job = job};
    size_t count = cut->diagram.count;
    if (cut->crossings.count > 0)
        qsort(cut->crossings.items, cut->crossings.count, sizeof(cut_crossing), by_edge);
    bool ok = (trace.windings = quarry_scratch_alloc(&scratch, count, sizeof(int32_t), job)) &&
              (trace.first_points = quarry_scratch_alloc(&scratch, count, sizeof(uint32_t), job));
    for (uint32_t i = 0; ok && i < cut->crossings.count; i++) {
        uint32_t first = i;
        ok = quarry_table_add(&trace.first_crossings, key_of(cut->crossings.items[i].cells), &first,
                              job);
    }
    ok = ok && spread_windings(&trace, trace.first_points) && add_corners(&trace);
    for (uint32_t corner = 0; ok && corner < count; corner++)
        for (int face = 0; ok && face < 4; face++) {
            uint32_t next = cut->diagram.tetrahedra[corner].beyond[face];
            edge way = edge_from(&trace, corner, face);
            if (next != QUARRY_NO_INDEX && way.is_forward)
                ok = follow(&trace, &way, corner, next);
        }
    quarry_free(trace.open.items);
    quarry_table_release(&trace.first_crossings);
    quarry_scratch_free(&scratch);
    return ok;
}
