/* Rims are taken backwards and seen as (x, z), so that the outline of a face that looks down runs
 * anticlockwise and a hole in it clockwise. */
#include "geometry/cut/cut.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/polygon.h"
#include "geometry/mesh/topology.h"

#include <stdlib.h>

typedef struct {
    uint32_t *vertices;
    vec2s *points;
    size_t count, rightmost;
    double area;
} rim;

typedef struct {
    rim *rims;
    size_t count;
    quarry_scratch scratch;
} section;

static bool make_room(rim *loop, size_t count, section *cut, quarry_job *job) {
    loop->vertices = quarry_scratch_alloc(&cut->scratch, count, sizeof *loop->vertices, job);
    loop->points = quarry_scratch_alloc(&cut->scratch, count, sizeof *loop->points, job);
    loop->count = 0;
    return loop->vertices && loop->points;
}

static void append(rim *loop, uint32_t vertex, vec2s point) {
    loop->vertices[loop->count] = vertex;
    loop->points[loop->count] = point;
    if (point.x > loop->points[loop->rightmost].x)
        loop->rightmost = loop->count;
    loop->count++;
}

static bool add_level_rim(section *cut, const quarry_mesh *mesh, const uint32_t *edges,
                          size_t count, float height, quarry_job *job) {
    for (size_t i = 0; i < count; i++)
        if (mesh->positions[mesh->indices[edges[i]]].y != height)
            return true;
    rim loop = {0};
    if (!make_room(&loop, count, cut, job))
        return false;
    for (size_t i = count; i-- > 0;) {
        uint32_t vertex = mesh->indices[edges[i]];
        append(&loop, vertex, quarry_vec2(mesh->positions[vertex].x, mesh->positions[vertex].z));
    }
    loop.area = quarry_polygon_area(loop.points, loop.count);
    if (count >= 3)
        cut->rims[cut->count++] = loop;
    return true;
}

static bool find_rims(section *cut, const quarry_mesh *mesh, float height, quarry_job *job) {
    quarry_lists loops = {0};
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job);
    bool ok = rings && quarry_boundary_loops(&loops, quarry_mesh_triangles(mesh), rings, job) &&
              (cut->rims = quarry_scratch_alloc(&cut->scratch, loops.count, sizeof(rim), job));
    for (size_t i = 0; ok && i < loops.count; i++)
        ok = add_level_rim(cut, mesh, &loops.items[loops.starts[i]],
                           loops.starts[i + 1] - loops.starts[i], height, job);
    quarry_lists_release(&loops);
    quarry_free(rings);
    return ok;
}

static bool contains(const rim *loop, vec2s point) {
    bool is_inside = false;
    for (size_t i = 0; i < loop->count; i++) {
        vec2s a = loop->points[i], b = loop->points[(i + 1) % loop->count];
        if ((a.y > point.y) != (b.y > point.y) && (quarry_turn(a, b, point) > 0.0) == (b.y > a.y))
            is_inside = !is_inside;
    }
    return is_inside;
}

static rim *smallest_outline_around(const section *cut, const rim *hole) {
    rim *best = NULL;
    for (rim *loop = cut->rims; loop < cut->rims + cut->count; loop++)
        if (loop->area > -hole->area && (!best || loop->area < best->area) &&
            contains(loop, hole->points[hole->rightmost]))
            best = loop;
    return best;
}

/* Whether a line from the point reaches this corner from the inside, crossing no side. */
static bool is_in_sight(const rim *loop, size_t corner, vec2s point) {
    vec2s end = loop->points[corner];
    vec2s before = loop->points[(corner + loop->count - 1) % loop->count];
    vec2s after = loop->points[(corner + 1) % loop->count];
    int sides = (quarry_turn(before, end, point) > 0.0) + (quarry_turn(end, after, point) > 0.0);
    if (sides < (quarry_turn(before, end, after) > 0.0 ? 2 : 1))
        return false;
    for (size_t i = 0; i < loop->count; i++) {
        vec2s a = loop->points[i], b = loop->points[(i + 1) % loop->count];
        if (quarry_turn(point, end, a) * quarry_turn(point, end, b) < 0.0 &&
            quarry_turn(a, b, point) * quarry_turn(a, b, end) < 0.0)
            return false;
    }
    return true;
}

static size_t nearest_corner_to_the_right(const rim *loop, vec2s point) {
    size_t best = loop->rightmost;
    float nearest = INFINITY;
    for (size_t i = 0; i < loop->count; i++) {
        float distance = glms_vec2_distance2(loop->points[i], point);
        if (loop->points[i].x >= point.x && distance < nearest && is_in_sight(loop, i, point)) {
            nearest = distance;
            best = i;
        }
    }
    return best;
}

/* Makes the hole part of the outline, by a bridge that is walked there and back. */
static bool absorb_hole(section *cut, rim *outline, rim *hole, quarry_job *job) {
    size_t bridge = nearest_corner_to_the_right(outline, hole->points[hole->rightmost]);
    rim joined = {.area = outline->area};
    if (!make_room(&joined, outline->count + hole->count + 2, cut, job))
        return false;
    const rim *loops[2] = {outline, hole};
    size_t starts[2] = {bridge, hole->rightmost};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i <= loops[side]->count; i++) {
            size_t at = (starts[side] + i) % loops[side]->count;
            append(&joined, loops[side]->vertices[at], loops[side]->points[at]);
        }
    }
    *outline = joined;
    hole->count = 0;
    return true;
}

static int from_right_to_left(const void *first, const void *second) {
    const rim *a = first, *b = second;
    float a_x = a->points[a->rightmost].x, b_x = b->points[b->rightmost].x;
    if (a_x != b_x)
        return a_x > b_x ? -1 : 1;
    return a->vertices[0] < b->vertices[0] ? -1 : 1;
}

/* Bridges run to the right, so in this order none meets a hole that is still apart (Eberly). */
static bool absorb_holes(section *cut, quarry_job *job) {
    qsort(cut->rims, cut->count, sizeof *cut->rims, from_right_to_left);
    for (rim *hole = cut->rims; hole < cut->rims + cut->count; hole++) {
        rim *outline = hole->area < 0.0 ? smallest_outline_around(cut, hole) : NULL;
        if (outline && !absorb_hole(cut, outline, hole, job))
            return false;
    }
    return true;
}

static bool add_face(quarry_mesh *mesh, const rim *loop, quarry_job *job) {
    size_t first = 3 * mesh->triangle_count;
    if (!quarry_mesh_grow(mesh, 0, loop->count - 2, job) ||
        !quarry_triangulate(&mesh->indices[first], loop->points, loop->count, job))
        return false;
    for (size_t corner = first; corner < 3 * mesh->triangle_count; corner++)
        mesh->indices[corner] = loop->vertices[mesh->indices[corner]];
    return true;
}

bool quarry_mesh_cap(quarry_mesh *mesh, float height, quarry_job *job) {
    section cut = {0};
    bool ok = find_rims(&cut, mesh, height, job) && absorb_holes(&cut, job);
    for (size_t i = 0; ok && i < cut.count; i++)
        ok = cut.rims[i].count == 0 || add_face(mesh, &cut.rims[i], job);
    quarry_scratch_free(&cut.scratch);
    return ok;
}
