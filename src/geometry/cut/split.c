#include "geometry/cut/split.h"

#include "geometry/mesh/edit.h"

#include <string.h>

typedef struct {
    vec3s point;
    uint32_t ends[2];
} new_vertex;

typedef struct {
    uint32_t *middles; /* for each half-edge: its new vertex, or 0, which is always an old one */
    new_vertex *vertices;
    size_t vertex_count, vertex_capacity, triangle_count;
} split_plan;

static bool is_first_of_ring(const uint32_t *rings, uint32_t half_edge) {
    if (rings[half_edge] == QUARRY_NO_INDEX)
        return false;
    for (uint32_t other = rings[half_edge]; other != half_edge; other = rings[other])
        if (other < half_edge)
            return false;
    return true;
}

static bool plan_splits(split_plan *plan, const quarry_mesh *mesh, const uint32_t *rings,
                        quarry_split_fn *choose, void *context, quarry_job *job) {
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        new_vertex vertex = {
            .ends = {mesh->indices[edge], mesh->indices[quarry_next_corner(edge)]}};
        if (!is_first_of_ring(rings, edge) || !choose(context, mesh, edge, &vertex.point))
            continue;
        if (!quarry_reserve(&plan->vertices, &plan->vertex_capacity, plan->vertex_count + 1,
                            sizeof vertex, job))
            return false;
        for (uint32_t other = edge; !plan->middles[other]; other = rings[other]) {
            plan->middles[other] = (uint32_t)(mesh->vertex_count + plan->vertex_count);
            plan->triangle_count++;
        }
        plan->vertices[plan->vertex_count++] = vertex;
    }
    return true;
}

typedef struct {
    int count;
    uint32_t corners[4][3];
} pieces;

/* The first side is split. So is the second if two are, and the quad that is left is parted along
 * its shorter diagonal. */
static pieces divide(const vec3s *positions, const uint32_t corners[3], const uint32_t middles[3]) {
    uint32_t a = corners[0], b = corners[1], c = corners[2];
    uint32_t ab = middles[0], bc = middles[1], ca = middles[2];
    if (ca)
        return (pieces){4, {{ab, bc, ca}, {a, ab, ca}, {ab, b, bc}, {ca, bc, c}}};
    if (!bc)
        return (pieces){2, {{a, ab, c}, {ab, b, c}}};
    if (glms_vec3_distance2(positions[a], positions[bc]) <
        glms_vec3_distance2(positions[c], positions[ab]))
        return (pieces){3, {{ab, b, bc}, {a, ab, bc}, {a, bc, c}}};
    return (pieces){3, {{ab, b, bc}, {a, ab, c}, {ab, bc, c}}};
}

static pieces pieces_of(const quarry_mesh *mesh, size_t triangle, const uint32_t *all_middles) {
    const uint32_t *old = &mesh->indices[3 * triangle];
    const uint32_t *sides = &all_middles[3 * triangle];
    if (!sides[0] && !sides[1] && !sides[2])
        return (pieces){1, {{old[0], old[1], old[2]}}};

    int first = 0;
    for (int side = 0; side < 3; side++)
        if (sides[side] && !sides[(side + 2) % 3])
            first = side;
    uint32_t corners[3], middles[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = old[(first + i) % 3];
        middles[i] = sides[(first + i) % 3];
    }
    return divide(mesh->positions, corners, middles);
}

static void apply_splits(quarry_mesh *mesh, const split_plan *plan) {
    size_t first_vertex = mesh->vertex_count - plan->vertex_count;
    for (size_t i = 0; i < plan->vertex_count; i++) {
        const new_vertex *vertex = &plan->vertices[i];
        quarry_mesh_mix_vertices(mesh, first_vertex + i, vertex->ends[0], vertex->ends[1], 0.5f);
        mesh->positions[first_vertex + i] = vertex->point;
    }

    /* From the back, so that a triangle's pieces stay together and overwrite nothing unread. */
    size_t end = mesh->triangle_count;
    for (size_t triangle = end - plan->triangle_count; triangle-- > 0;) {
        pieces split = pieces_of(mesh, triangle, plan->middles);
        end -= (size_t)split.count;
        memcpy(&mesh->indices[3 * end], split.corners, split.count * sizeof split.corners[0]);
        for (int i = 0; mesh->triangle_materials && i < split.count; i++)
            mesh->triangle_materials[end + i] = mesh->triangle_materials[triangle];
    }
}

bool quarry_mesh_split_edges(quarry_mesh *mesh, const uint32_t *rings, quarry_split_fn *choose,
                             void *context, quarry_job *job) {
    split_plan plan = {.middles = quarry_alloc(3 * mesh->triangle_count, sizeof(uint32_t), job)};
    bool ok = plan.middles && plan_splits(&plan, mesh, rings, choose, context, job) &&
              quarry_mesh_grow(mesh, plan.vertex_count, plan.triangle_count, job);
    if (ok)
        apply_splits(mesh, &plan);
    quarry_free(plan.vertices);
    quarry_free(plan.middles);
    return ok;
}
