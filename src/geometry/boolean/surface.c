#include "geometry/boolean/surface.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/sets.h"

#include <string.h>

/* A part whose mean thickness is under this many float steps is an accident of rounding. */
static const double LEAST_THICKNESS = 2.0;
/* Where a surface folds through itself, the cuts set crumbs and bubbles loose. They have less than
 * this share of the area of the part that they come from. */
static const double CRUMB_SHARE = 1e-3;

static void cross(double out[3], const double a[3], const double b[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void face_normal(double normal[3], const quarry_arrangement *boundary, uint32_t face) {
    double edges[2][3];
    for (int i = 0; i < 2; i++)
        for (int axis = 0; axis < 3; axis++)
            edges[i][axis] =
                (double)quarry_mesh_corner(boundary->grid, boundary->sources[face], i + 1)
                    .raw[axis] -
                quarry_mesh_corner(boundary->grid, boundary->sources[face], 0).raw[axis];
    cross(normal, edges[0], edges[1]);
}

/* Rises from 0 to 4 with the angle through the air from one half-edge's face to another's. */
static double air_between(const quarry_arrangement *boundary, uint32_t edge, uint32_t other) {
    quarry_cut_point from = quarry_arranged_point(boundary, boundary->corners[edge]);
    quarry_cut_point to = quarry_arranged_point(boundary, boundary->corners[other]);
    double first[3], second[3], hinge[3], along[3];
    face_normal(first, boundary, edge / 3);
    face_normal(second, boundary, other / 3);
    cross(hinge, second, first);
    for (int axis = 0; axis < 3; axis++)
        along[axis] = to.near[axis] - from.near[axis];
    double x = -dot(first, second), y = sqrt(dot(hinge, hinge));
    double rise = 1.0 - x / (fabs(x) + y);
    return dot(hinge, along) >= 0.0 ? rise : 4.0 - rise;
}

/* Where solids touch along an edge, each face is paired with the next across the air, which joins
 * them. Returns false if one is left over. */
static bool pair_edges(uint32_t *twins, const quarry_arrangement *boundary, const uint32_t *rings) {
    memset(twins, 0xff, 3 * boundary->face_count * sizeof *twins);
    for (uint32_t edge = 0; edge < 3 * boundary->face_count; edge++) {
        if (twins[edge] != QUARRY_NO_INDEX)
            continue;
        uint32_t best = QUARRY_NO_INDEX;
        for (uint32_t other = rings[edge]; other != edge; other = rings[other]) {
            if (twins[other] == QUARRY_NO_INDEX &&
                boundary->corners[other] != boundary->corners[edge] &&
                (best == QUARRY_NO_INDEX ||
                 air_between(boundary, edge, other) < air_between(boundary, edge, best)))
                best = other;
        }
        if (best == QUARRY_NO_INDEX)
            return false;
        quarry_join_half_edges(twins, edge, best);
    }
    return true;
}

/* Each fan of faces gets a vertex. `fans` counts them for each of the boundary's points. */
static void make_vertices(quarry_surface *s, const quarry_arrangement *boundary, uint32_t *fans) {
    size_t edge_count = 3 * boundary->face_count;
    memset(s->edges.corners, 0xff, edge_count * sizeof *s->edges.corners);
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        if (s->edges.corners[edge] != QUARRY_NO_INDEX)
            continue;
        uint32_t vertex = (uint32_t)s->vertex_count++, point = boundary->corners[edge];
        quarry_cut_point exact = quarry_arranged_point(boundary, point);
        s->positions[vertex] =
            quarry_on_grid(quarry_vec3(exact.near[0], exact.near[1], exact.near[2]));
        s->is_new[vertex] = fans[point]++ > 0 || point >= boundary->grid->vertex_count;
        s->edges.leaving[vertex] = edge;
        for (uint32_t spoke = edge; s->edges.corners[spoke] != vertex;
             spoke = quarry_next_spoke(&s->edges, spoke))
            s->edges.corners[spoke] = vertex;
    }
}

static void halve_edge(quarry_surface *s, uint32_t edge) {
    quarry_half_edges *edges = &s->edges;
    uint32_t middle = (uint32_t)s->vertex_count++;
    s->positions[middle] = quarry_on_grid(glms_vec3_center(
        s->positions[edges->corners[edge]], s->positions[quarry_end_of(edges, edge)]));
    s->is_new[middle] = true;
    s->sources[edges->face_count] = s->sources[edges->face_count + 1] = s->sources[edge / 3];
    s->sources[edge / 3] = s->sources[edges->twins[edge] / 3];
    quarry_split_face(edges, edge, middle);
    quarry_flip_edge(edges, edge);
}

/* Two edges between the same vertices can be moved apart only once they have middles. */
static void halve_doubled_edges(quarry_surface *s, uint32_t (*ends)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t found = quarry_find_edge(&s->edges, ends[i][0], ends[i][1]), spoke = found;
        if (found == QUARRY_NO_INDEX)
            continue;
        do
            spoke = quarry_next_spoke(&s->edges, spoke);
        while (quarry_end_of(&s->edges, spoke) != ends[i][1]);
        if (spoke != found)
            halve_edge(s, spoke);
    }
}

/* For each of the grid's triangles, the area of the part that it is in. */
static double *part_areas(const quarry_mesh *grid, quarry_scratch *scratch, quarry_job *job) {
    size_t count = grid->triangle_count, part_count;
    uint32_t *parts = quarry_scratch_alloc(scratch, count, sizeof *parts, job);
    double *areas = parts ? quarry_scratch_alloc(scratch, count, sizeof *areas, job) : NULL;
    if (!areas || !quarry_label_parts(parts, &part_count, quarry_mesh_triangles(grid), job))
        return NULL;
    for (size_t i = 0; i < count; i++)
        areas[parts[i]] +=
            quarry_triangle_area(quarry_mesh_corner(grid, i, 0), quarry_mesh_corner(grid, i, 1),
                                 quarry_mesh_corner(grid, i, 2));
    /* No part's number is above that of its first triangle. */
    for (size_t i = count; i-- > 0;)
        areas[i] = areas[parts[i]];
    return areas;
}

typedef struct {
    vec3s apex;
    double area, volume, source_area;
    bool is_cut;
} shell;

static bool is_debris(const shell *part) {
    return fabs(part->volume) <= 0.5 * LEAST_THICKNESS * QUARRY_FLOAT_STEP * part->area ||
           (part->is_cut && part->area < CRUMB_SHARE * part->source_area);
}

static bool remove_debris(quarry_surface *s, const quarry_arrangement *boundary,
                          quarry_scratch *scratch, quarry_job *job) {
    uint32_t *parts = quarry_scratch_alloc(scratch, s->vertex_count, sizeof *parts, job);
    const double *areas = parts ? part_areas(boundary->grid, scratch, job) : NULL;
    if (!areas)
        return false;
    uint32_t *corners = s->edges.corners, *end = corners + 3 * s->edges.face_count;
    quarry_sets_reset(parts, s->vertex_count);
    for (const uint32_t *face = corners; face < end; face += 3) {
        quarry_sets_join(parts, face[0], face[1]);
        quarry_sets_join(parts, face[0], face[2]);
    }
    size_t count = quarry_sets_number(parts, s->vertex_count);
    shell *shells = quarry_scratch_alloc(scratch, count, sizeof *shells, job);
    if (!shells)
        return false;
    for (size_t vertex = 0; vertex < s->vertex_count; vertex++)
        shells[parts[vertex]].apex = s->positions[vertex];
    for (size_t i = 0; i < 3 * boundary->face_count; i++)
        shells[parts[corners[i]]].is_cut |= boundary->corners[i] >= boundary->grid->vertex_count;
    for (const uint32_t *face = corners; face < end; face += 3) {
        vec3s a = s->positions[face[0]], b = s->positions[face[1]], c = s->positions[face[2]];
        shell *part = &shells[parts[*face]];
        part->area += quarry_triangle_area(a, b, c);
        part->volume += quarry_cone_volume(part->apex, a, b, c);
        part->source_area = fmax(part->source_area, areas[s->sources[(face - corners) / 3]]);
    }
    for (uint32_t *face = corners; face < end; face += 3)
        if (is_debris(&shells[parts[*face]]))
            face[1] = face[2] = face[0];
    return true;
}

static bool build(quarry_surface *s, const quarry_arrangement *boundary, const uint32_t *rings,
                  quarry_scratch *scratch, quarry_job *job) {
    size_t edge_count = 3 * boundary->face_count, crowded = 0;
    for (uint32_t edge = 0; edge < edge_count; edge++)
        crowded += quarry_edge_twin(rings, edge) == QUARRY_NO_INDEX;
    /* No fan has fewer than two faces, and a crowded edge may add a vertex and two faces. */
    size_t faces = boundary->face_count + crowded, vertices = edge_count / 2 + crowded;
    size_t points = boundary->grid->vertex_count + boundary->point_count;
    quarry_scratch *memory = &s->memory;
    uint32_t *fans, (*ends)[2];
    if (!(s->edges.corners = quarry_scratch_alloc(memory, 3 * faces, sizeof(uint32_t), job)) ||
        !(s->edges.twins = quarry_scratch_alloc(memory, 3 * faces, sizeof(uint32_t), job)) ||
        !(s->edges.leaving = quarry_scratch_alloc(memory, vertices, sizeof(uint32_t), job)) ||
        !(s->sources = quarry_scratch_alloc(memory, faces, sizeof(uint32_t), job)) ||
        !(s->positions = quarry_scratch_alloc(memory, vertices, sizeof(vec3s), job)) ||
        !(s->is_new = quarry_scratch_alloc(memory, vertices, sizeof(bool), job)) ||
        !(fans = quarry_scratch_alloc(scratch, points, sizeof *fans, job)) ||
        !(ends = quarry_scratch_alloc(scratch, crowded, sizeof *ends, job)))
        return false;
    s->edges.face_count = boundary->face_count;
    memcpy(s->sources, boundary->sources, boundary->face_count * sizeof *s->sources);
    if (!pair_edges(s->edges.twins, boundary, rings))
        return quarry_fail_with(job, QUARRY_BAD_MESH, "the union of its parts is not closed");
    make_vertices(s, boundary, fans);

    crowded = 0;
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        if (quarry_edge_twin(rings, edge) == QUARRY_NO_INDEX && edge < s->edges.twins[edge]) {
            ends[crowded][0] = s->edges.corners[edge];
            ends[crowded++][1] = quarry_end_of(&s->edges, edge);
        }
    }
    halve_doubled_edges(s, ends, crowded);
    return remove_debris(s, boundary, scratch, job);
}

bool quarry_surface_create(quarry_surface *surface, const quarry_arrangement *boundary,
                           quarry_job *job) {
    *surface = (quarry_surface){0};
    quarry_triangles faces = {boundary->corners, boundary->face_count,
                              boundary->grid->vertex_count + boundary->point_count};
    quarry_scratch scratch = {0};
    uint32_t *rings = quarry_edge_rings(faces, job);
    bool ok = rings && build(surface, boundary, rings, &scratch, job);
    quarry_free(rings);
    quarry_scratch_free(&scratch);
    return ok;
}
