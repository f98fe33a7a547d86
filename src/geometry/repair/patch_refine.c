#include "geometry/repair/patch.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"

#include <string.h>

enum {
    MOST_SPLIT_ROUNDS = 12,
    MOST_FLIP_ROUNDS = 48,
    SMOOTHING_ROUNDS = 6,
};

/* How much longer edges may be for each unit of distance from the rim. */
static const float GRADING = 0.25f;
/* A triangle is split above this area, in squares of the edge length that is wanted there. */
static const float LARGEST_AREA = 0.8f;

typedef struct {
    quarry_patch *patch;
    float *lengths; /* the edge length wanted at each vertex */
    size_t length_capacity, twin_capacity;
} refining;

static bool is_too_large(const refining *work, size_t triangle) {
    const uint32_t *corners = work->patch->mesh.indices + 3 * triangle;
    float wanted =
        (work->lengths[corners[0]] + work->lengths[corners[1]] + work->lengths[corners[2]]) / 3.0f;
    float area = 0.5f * glms_vec3_norm(quarry_mesh_area_normal(&work->patch->mesh, triangle));
    return area > LARGEST_AREA * wanted * wanted;
}

static void split_triangle(refining *work, uint32_t triangle, uint32_t vertex, uint32_t spare) {
    quarry_mesh *mesh = &work->patch->mesh;
    uint32_t *twins = work->patch->twins;
    uint32_t corners[3];
    memcpy(corners, mesh->indices + 3 * triangle, sizeof corners);
    vec3s centre = quarry_mesh_centroid(mesh, triangle);
    mesh->positions[vertex] = centre;
    work->lengths[vertex] = INFINITY;

    const uint32_t firsts[3] = {3 * triangle, 3 * spare, 3 * spare + 3};
    for (int i = 1; i < 3; i++)
        quarry_move_half_edge(twins, firsts[i], firsts[0] + i);
    for (int i = 0; i < 3; i++) {
        mesh->indices[firsts[i]] = corners[i];
        mesh->indices[firsts[i] + 1] = corners[(i + 1) % 3];
        mesh->indices[firsts[i] + 2] = vertex;
        quarry_join_half_edges(twins, firsts[i] + 1, firsts[(i + 1) % 3] + 2);
        float distance = glms_vec3_distance(centre, mesh->positions[corners[i]]);
        work->lengths[vertex] =
            fminf(work->lengths[vertex], work->lengths[corners[i]] + GRADING * distance);
    }
}

static bool split_large_triangles(refining *work, size_t *count, quarry_job *job) {
    quarry_mesh *mesh = &work->patch->mesh;
    size_t triangle_count = mesh->triangle_count;
    uint32_t vertex = (uint32_t)mesh->vertex_count;
    *count = 0;
    for (size_t t = 0; t < triangle_count; t++)
        *count += is_too_large(work, t);
    if (!quarry_mesh_grow(mesh, *count, 2 * *count, job) ||
        !quarry_reserve(&work->lengths, &work->length_capacity, mesh->vertex_count, sizeof(float),
                        job) ||
        !quarry_reserve(&work->patch->twins, &work->twin_capacity, 3 * mesh->triangle_count,
                        sizeof(uint32_t), job))
        return false;
    uint32_t spare = (uint32_t)triangle_count;
    for (uint32_t t = 0; t < triangle_count; t++) {
        if (!is_too_large(work, t))
            continue;
        split_triangle(work, t, vertex++, spare);
        spare += 2;
    }
    return true;
}

/* Whether the two angles across from the edge come to more than half a turn. */
static bool is_not_delaunay(vec3s from, vec3s to, vec3s left, vec3s right) {
    const float slack = 1e-3f;
    float left_cosine = glms_vec3_dot(glms_vec3_normalize(glms_vec3_sub(from, left)),
                                      glms_vec3_normalize(glms_vec3_sub(to, left)));
    float right_cosine = glms_vec3_dot(glms_vec3_normalize(glms_vec3_sub(from, right)),
                                       glms_vec3_normalize(glms_vec3_sub(to, right)));
    return left_cosine + right_cosine < -slack;
}

static bool flip_if_better(quarry_patch *patch, uint32_t edge) {
    uint32_t *indices = patch->mesh.indices;
    uint32_t twin = patch->twins[edge];
    uint32_t before_edge = quarry_previous_corner(edge);
    uint32_t before_twin = quarry_previous_corner(twin);
    uint32_t left = indices[before_edge];
    uint32_t right = indices[before_twin];
    const vec3s *at = patch->mesh.positions;
    if (left == right ||
        !is_not_delaunay(at[indices[edge]], at[indices[twin]], at[left], at[right]))
        return false;

    uint32_t after_edge = quarry_next_corner(edge);
    uint32_t after_twin = quarry_next_corner(twin);
    indices[after_edge] = right;
    indices[after_twin] = left;
    quarry_move_half_edge(patch->twins, edge, after_twin);
    quarry_move_half_edge(patch->twins, twin, after_edge);
    quarry_join_half_edges(patch->twins, after_edge, after_twin);
    return true;
}

/* An edge is looked at again only if one of its triangles has changed since it last was. */
static bool flip_edges(quarry_patch *patch, quarry_job *job) {
    size_t count = patch->mesh.triangle_count;
    uint8_t *due = quarry_alloc(count, sizeof *due, job); /* the last round to look at each */
    bool ok = due != NULL, flipped = true;
    for (int round = 0; ok && flipped && round < MOST_FLIP_ROUNDS; round++) {
        flipped = false;
        for (uint32_t edge = 0; edge < 3 * count; edge++) {
            uint32_t twin = patch->twins[edge];
            if (twin > edge && (due[edge / 3] >= round || due[twin / 3] >= round) &&
                flip_if_better(patch, edge)) {
                due[edge / 3] = due[twin / 3] = (uint8_t)(round + 1);
                flipped = true;
            }
        }
    }
    quarry_free(due);
    return ok;
}

bool quarry_patch_smooth(const quarry_patch *patch, vec3s *values, int rounds, quarry_job *job) {
    const quarry_mesh *mesh = &patch->mesh;
    if (mesh->vertex_count == patch->rim_count)
        return true;
    quarry_lists corners;
    if (!quarry_vertex_corners(&corners, quarry_mesh_triangles(mesh), job))
        return false;
    for (int round = 0; round < rounds; round++) {
        for (size_t v = patch->rim_count; v < mesh->vertex_count; v++) {
            vec3s sum = glms_vec3_zero();
            for (uint32_t i = corners.starts[v]; i < corners.starts[v + 1]; i++)
                sum =
                    glms_vec3_add(sum, values[mesh->indices[quarry_next_corner(corners.items[i])]]);
            values[v] = glms_vec3_divs(sum, (float)(corners.starts[v + 1] - corners.starts[v]));
        }
    }
    quarry_lists_release(&corners);
    return true;
}

/* A few tiny edges, as marching cubes leaves, must not make a whole patch fine. */
static void measure_rim(refining *work) {
    const vec3s *points = work->patch->mesh.positions;
    size_t count = work->patch->rim_count;
    float mean = 0.0f;
    for (size_t i = 0; i < count; i++) {
        work->lengths[i] = glms_vec3_distance(points[i], points[(i + 1) % count]);
        mean += work->lengths[i] / (float)count;
    }
    for (size_t i = 0; i < count; i++)
        work->lengths[i] = fmaxf(work->lengths[i], mean);
}

bool quarry_patch_refine(quarry_patch *patch, quarry_job *job) {
    refining work = {.patch = patch, .twin_capacity = 3 * patch->mesh.triangle_count};
    bool ok =
        quarry_reserve(&work.lengths, &work.length_capacity, patch->rim_count, sizeof(float), job);
    if (ok)
        measure_rim(&work);
    for (int round = 0; ok && round < MOST_SPLIT_ROUNDS; round++) {
        size_t split_count;
        ok = split_large_triangles(&work, &split_count, job);
        if (!ok || split_count == 0)
            break;
        ok = flip_edges(patch, job) &&
             quarry_patch_smooth(patch, patch->mesh.positions, SMOOTHING_ROUNDS, job) &&
             flip_edges(patch, job) && quarry_progress(job, NULL, 0.0f);
    }
    quarry_free(work.lengths);
    return ok;
}
