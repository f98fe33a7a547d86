/* Each triangle is cut by itself. Neighbours agree because every decision is exact (Cherchi and
 * others, "Fast and Robust Mesh Arrangements using Floating-point Arithmetic"). */
#include "geometry/boolean/arrangement.h"

#include "geometry/boolean/delaunay.h"
#include "geometry/mesh/topology.h"
#include "geometry/rays/predicates.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Between batches the caller may cancel. */
enum {
    TRIANGLES_IN_BATCH = 512
};

/* Where another triangle meets the one being cut: in this plane, between two listed points. */
typedef struct {
    quarry_cut_plane plane;
    uint32_t ends[2];
    double min[2], max[2];
} segment;

typedef struct {
    quarry_cut_point *points;
    uint32_t *faces;
    size_t point_count, face_count;
} pieces;

typedef struct {
    const vec3s *grid;
    quarry_cut_plane plane;
    int axis, facing;
    quarry_cut_point *points; /* the corners come first */
    size_t point_count, point_capacity;
    segment *segments;
    size_t segment_count, segment_capacity;
} cutter;

static int turn(const cutter *c, const quarry_cut_point *p, const quarry_cut_point *q,
                const quarry_cut_point *r) {
    return c->facing * quarry_points_turn(c->grid, &c->plane, p, q, r, c->axis);
}

static bool add_point(cutter *c, quarry_cut_point point) {
    if (!quarry_reserve(&c->points, &c->point_capacity, c->point_count + 1, sizeof point, NULL))
        return false;
    c->points[c->point_count++] = point;
    return true;
}

/* Adds the part of a segment, or of a single point, that lies in the triangle. */
static bool add_clipped(cutter *c, quarry_cut_point ends[2], quarry_cut_plane plane) {
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int sides[] = {turn(c, &c->points[i], &c->points[j], &ends[0]),
                       turn(c, &c->points[i], &c->points[j], &ends[1])};
        if (sides[0] < 0 && sides[1] < 0)
            return true;
        int out = sides[1] < 0;
        if (sides[out] < 0)
            ends[out] = sides[!out] == 0 ? ends[!out]
                                         : quarry_point_on_edge(c->grid, c->plane.through[i],
                                                                c->plane.through[j], plane);
    }
    if (quarry_points_equal(c->grid, &ends[0], &ends[1]))
        return add_point(c, ends[0]);
    segment added = {.plane = plane, .ends = {c->point_count, c->point_count + 1}};
    for (int i = 0; i < 2; i++) {
        double a = ends[0].near[(c->axis + 1 + i) % 3], b = ends[1].near[(c->axis + 1 + i) % 3];
        added.min[i] = (a < b ? a : b) - 1.0;
        added.max[i] = (a < b ? b : a) + 1.0;
    }
    if (!quarry_reserve(&c->segments, &c->segment_capacity, c->segment_count + 1, sizeof added,
                        NULL))
        return false;
    c->segments[c->segment_count++] = added;
    return add_point(c, ends[0]) && add_point(c, ends[1]);
}

static bool add_partner(cutter *c, const uint32_t other[3]) {
    const uint32_t *own = c->plane.through;
    int sides[3];
    for (int i = 0; i < 3; i++)
        sides[i] = quarry_side_of_plane(c->grid[own[0]], c->grid[own[1]], c->grid[own[2]],
                                        c->grid[other[i]]);
    quarry_cut_point ends[2];
    if (sides[0] || sides[1] || sides[2]) {
        int count = 0;
        for (int i = 0; i < 3; i++) {
            if (sides[i] == 0)
                ends[count++] = quarry_point_at_vertex(c->grid, other[i]);
            else if (sides[i] == -sides[(i + 1) % 3])
                ends[count++] =
                    quarry_point_on_edge(c->grid, other[i], other[(i + 1) % 3], c->plane);
        }
        ends[1] = ends[count - 1];
        return add_clipped(c, ends, (quarry_cut_plane){{other[0], other[1], other[2]}});
    }
    for (int i = 0; i < 3; i++) {
        uint32_t a = other[i], b = other[(i + 1) % 3];
        ends[0] = quarry_point_at_vertex(c->grid, a);
        ends[1] = quarry_point_at_vertex(c->grid, b);
        quarry_cut_plane upright = {{a < b ? a : b, a < b ? b : a, QUARRY_ALONG_AXIS + c->axis}};
        if (!add_clipped(c, ends, upright))
            return false;
    }
    return true;
}

static bool parts_ends(const cutter *c, const segment *line, const segment *other) {
    const quarry_cut_point *p = &c->points[line->ends[0]], *q = &c->points[line->ends[1]];
    int side = turn(c, p, q, &c->points[other->ends[0]]);
    return side != 0 && turn(c, p, q, &c->points[other->ends[1]]) == -side;
}

static int compare_starts(const void *first, const void *second) {
    const segment *a = first, *b = second;
    if (a->min[0] != b->min[0])
        return a->min[0] < b->min[0] ? -1 : 1;
    return (a->ends[0] > b->ends[0]) - (a->ends[0] < b->ends[0]);
}

static bool add_segment_crossings(cutter *c, size_t most_points) {
    if (c->segment_count == 0)
        return true;
    qsort(c->segments, c->segment_count, sizeof *c->segments, compare_starts);
    const segment *end = c->segments + c->segment_count;
    for (const segment *a = c->segments; a < end && c->point_count <= most_points; a++) {
        for (const segment *b = a + 1; b < end && b->min[0] <= a->max[0]; b++) {
            if (b->min[1] <= a->max[1] && a->min[1] <= b->max[1] && parts_ends(c, a, b) &&
                parts_ends(c, b, a) &&
                !add_point(c, quarry_point_of_planes(c->grid, c->plane, a->plane, b->plane)))
                return false;
        }
    }
    return true;
}

/* Writes the distinct points in order, a vertex standing for those that equal it, and the place of
 * each point among them. Returns how many there are, or 0 if memory ran out. */
static size_t merge_points(quarry_cut_point *distinct, uint32_t *places,
                           const quarry_cut_point *points, size_t count, const vec3s *grid) {
    quarry_point_entry *entries = quarry_alloc(count, sizeof *entries, NULL);
    if (!entries)
        return 0;
    for (size_t i = 0; i < count; i++)
        entries[i] = (quarry_point_entry){&points[i], grid};
    quarry_sort_points(entries, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const quarry_cut_point *point = entries[i].point;
        if (kept == 0 || !quarry_points_equal(grid, point, &distinct[kept - 1]))
            distinct[kept++] = *point;
        else if (quarry_point_vertex(point) != QUARRY_NO_INDEX)
            distinct[kept - 1] = *point;
        places[point - points] = (uint32_t)kept - 1;
    }
    quarry_free(entries);
    return kept;
}

static bool divide(pieces *out, const cutter *c) {
    uint32_t *places = quarry_alloc(c->point_count + 2 * c->segment_count, sizeof *places, NULL);
    quarry_cut_point *distinct = quarry_alloc(c->point_count, sizeof *distinct, NULL);
    size_t count =
        places && distinct ? merge_points(distinct, places, c->points, c->point_count, c->grid) : 0;
    if (count > 0 && (out->points = quarry_duplicate(distinct, count, sizeof *distinct, NULL)) &&
        (out->faces = quarry_alloc(6 * count, sizeof *out->faces, NULL))) {
        uint32_t(*segments)[2] = (uint32_t(*)[2])(places + c->point_count);
        for (size_t i = 0; i < c->segment_count; i++)
            for (int end = 0; end < 2; end++)
                segments[i][end] = places[c->segments[i].ends[end]];
        quarry_divided_triangle triangle = {c->grid,
                                            c->plane,
                                            c->axis,
                                            c->facing,
                                            distinct,
                                            count,
                                            {places[0], places[1], places[2]},
                                            segments,
                                            c->segment_count};
        out->point_count = count;
        out->face_count = quarry_divide_triangle(out->faces, &triangle);
    }
    quarry_free(distinct);
    quarry_free(places);
    return out->face_count > 0;
}

typedef struct {
    const quarry_mesh *grid;
    const uint32_t *pairs;
    quarry_lists partners; /* for each triangle, its places in the pairs */
    uint32_t *cut;         /* the triangles that have some */
    pieces *pieces;        /* beside those */
    size_t cut_count, point_count;
} arranger;

/* Past this many points in all, the work would take minutes and gigabytes. */
enum {
    MOST_POINTS = 6 << 20
};

/* Leaves the triangle with a count of points and no more, if they are too many. */
static bool cut_triangle(pieces *out, const arranger *a, uint32_t triangle, size_t most_points) {
    cutter c = {.grid = a->grid->positions};
    vec3s corners[3];
    bool ok = true;
    for (int i = 0; i < 3; i++) {
        c.plane.through[i] = a->grid->indices[3 * triangle + i];
        corners[i] = c.grid[c.plane.through[i]];
        ok = ok && add_point(&c, quarry_point_at_vertex(c.grid, c.plane.through[i]));
    }
    c.axis = quarry_facing_axis(corners);
    c.facing = quarry_turn_about(corners[0], corners[1], corners[2], c.axis);
    for (uint32_t i = a->partners.starts[triangle]; ok && i < a->partners.starts[triangle + 1]; i++)
        ok = add_partner(&c, a->grid->indices + 3 * a->pairs[a->partners.items[i] ^ 1]);
    ok = ok && add_segment_crossings(&c, most_points);
    if (c.point_count > most_points)
        out->point_count = MOST_POINTS + 1;
    else
        ok = ok && divide(out, &c);
    quarry_free(c.points);
    quarry_free(c.segments);
    return ok;
}

static bool cut_triangles(arranger *a, quarry_job *job) {
    for (size_t first = 0; first < a->cut_count; first += TRIANGLES_IN_BATCH) {
        size_t end =
            first + TRIANGLES_IN_BATCH < a->cut_count ? first + TRIANGLES_IN_BATCH : a->cut_count;
        atomic_bool ok = true;
#pragma omp parallel for schedule(dynamic, 4) num_threads(quarry_threads(job))
        for (size_t i = first; i < end; i++) {
            size_t so_far;
#pragma omp atomic read
            so_far = a->point_count;
            if (so_far > MOST_POINTS)
                continue;
            if (ok && !cut_triangle(&a->pieces[i], a, a->cut[i], MOST_POINTS / 4))
                ok = false;
#pragma omp atomic
            a->point_count += a->pieces[i].point_count;
        }
        if (!ok)
            return quarry_fail_memory(job);
        if (a->point_count > MOST_POINTS)
            return quarry_fail(job, QUARRY_TOO_LARGE,
                               "its triangles cross in more than %d points; simplify it first",
                               MOST_POINTS);
        if (!quarry_progress(job, NULL, 0.0f))
            return false;
    }
    return true;
}

/* Numbers the new points, and returns the numbers in the order that the pieces list them. */
static uint32_t *number_points(quarry_arrangement *out, const arranger *a, quarry_job *job) {
    quarry_cut_point *points = quarry_alloc(a->point_count, sizeof *points, job);
    size_t count = 0;
    for (const pieces *p = a->pieces; points && p < a->pieces + a->cut_count; p++)
        for (size_t i = 0; i < p->point_count; i++)
            if (quarry_point_vertex(&p->points[i]) == QUARRY_NO_INDEX)
                points[count++] = p->points[i];
    out->points = points ? quarry_alloc(count, sizeof *points, job) : NULL;
    uint32_t *places = out->points ? quarry_alloc(count, sizeof *places, job) : NULL;
    if (places && count > 0 &&
        !(out->point_count =
              merge_points(out->points, places, points, count, a->grid->positions))) {
        quarry_fail_memory(job);
        quarry_free(places);
        places = NULL;
    }
    quarry_free(points);
    return places;
}

static bool gather(quarry_arrangement *out, const arranger *a, quarry_job *job) {
    size_t count = a->grid->triangle_count - a->cut_count;
    for (size_t i = 0; i < a->cut_count; i++)
        count += a->pieces[i].face_count;
    uint32_t *places = number_points(out, a, job), *numbers = NULL;
    bool ok = places && (numbers = quarry_alloc(a->point_count, sizeof *numbers, job)) &&
              (out->corners = quarry_alloc(3 * count, sizeof *out->corners, job)) &&
              (out->sources = quarry_alloc(count, sizeof *out->sources, job));
    const uint32_t *place = places;
    for (size_t triangle = 0, cut = 0; ok && triangle < a->grid->triangle_count; triangle++) {
        uint32_t *corners = out->corners + 3 * out->face_count;
        if (cut == a->cut_count || a->cut[cut] != triangle) {
            memcpy(corners, a->grid->indices + 3 * triangle, 3 * sizeof *corners);
            out->sources[out->face_count++] = (uint32_t)triangle;
            continue;
        }
        const pieces *p = &a->pieces[cut++];
        for (size_t i = 0; i < p->point_count; i++) {
            uint32_t vertex = quarry_point_vertex(&p->points[i]);
            numbers[i] = vertex != QUARRY_NO_INDEX ? vertex : a->grid->vertex_count + *place++;
        }
        for (size_t i = 0; i < 3 * p->face_count; i++)
            corners[i] = numbers[p->faces[i]];
        for (size_t i = 0; i < p->face_count; i++)
            out->sources[out->face_count++] = (uint32_t)triangle;
    }
    quarry_free(numbers);
    quarry_free(places);
    return ok;
}

bool quarry_arrange(quarry_arrangement *arrangement, const quarry_mesh *grid,
                    const quarry_crossings *crossings, quarry_job *job) {
    *arrangement = (quarry_arrangement){.grid = grid};
    arranger a = {.grid = grid, .pairs = (const uint32_t *)crossings->pairs};
    bool ok = quarry_lists_by_key(&a.partners, a.pairs, 2 * crossings->count, grid->triangle_count,
                                  job) &&
              (a.cut = quarry_alloc(grid->triangle_count, sizeof *a.cut, job));
    for (uint32_t triangle = 0; ok && triangle < grid->triangle_count; triangle++)
        if (a.partners.starts[triangle] < a.partners.starts[triangle + 1])
            a.cut[a.cut_count++] = triangle;
    ok = ok && (a.pieces = quarry_alloc(a.cut_count, sizeof *a.pieces, job)) &&
         cut_triangles(&a, job) && gather(arrangement, &a, job);
    for (size_t i = 0; a.pieces && i < a.cut_count; i++) {
        quarry_free(a.pieces[i].points);
        quarry_free(a.pieces[i].faces);
    }
    quarry_free(a.pieces);
    quarry_free(a.cut);
    quarry_lists_release(&a.partners);
    return ok;
}

void quarry_arrangement_release(quarry_arrangement *arrangement) {
    quarry_free(arrangement->points);
    quarry_free(arrangement->corners);
    quarry_free(arrangement->sources);
    *arrangement = (quarry_arrangement){0};
}
