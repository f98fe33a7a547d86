#include "statue/figure/refine.h"

#include "geometry/cut/split.h"
#include "geometry/cut/subdivide.h"
#include "geometry/mesh/normals.h"
#include "geometry/simplify/simplify.h"

/* Shares of the budget. */
static const double FINE_ENOUGH = 1.1, SIMPLIFIED = 0.93;

/* In the statue's units. */
static const float LONGEST_EDGE = 0.025f, ON_BASE = 2e-5f;

/* How fast the simplifier's magnification grows towards the top and the front of the statue. */
static const float NEARER_AT_TOP = 0.36f, NEARER_IN_FRONT = 0.15f;

/* Cosines between a smooth normal and the faces round it, over which the faces take over. */
static const float NORMAL_AGREES = 0.985f, NORMAL_DISAGREES = 0.94f;

bool quarry_smooth_if_coarse(quarry_mesh *mesh, size_t budget, float crease, quarry_job *job) {
    int levels = 0;
    for (size_t count = mesh->triangle_count; count && count < FINE_ENOUGH * budget; count *= 4)
        levels++;
    return quarry_mesh_subdivide(mesh, levels, crease, job);
}

/* A perspective, as from just before the face. Unlike other warps it keeps flat faces flat, and
 * its inverse is the same map with the slope negated. */
static void magnify(quarry_mesh *mesh, vec3s slope) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec3s point = mesh->positions[i];
        mesh->positions[i] = glms_vec3_divs(point, 1.0f - glms_vec3_dot(slope, point));
    }
}

static bool is_on_base(const quarry_mesh *mesh, uint32_t vertex) {
    return mesh->positions[vertex].y < ON_BASE;
}

/* Leaves the underside out, which would bend the normals of the rim downwards. */
static bool side_normals(vec3s *normals, const quarry_mesh *mesh, quarry_job *job) {
    uint32_t *indices = quarry_alloc(mesh->triangle_count, 3 * sizeof *indices, job);
    if (!indices)
        return false;
    size_t count = 0;
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner += 3) {
        const uint32_t *corners = &mesh->indices[corner];
        bool is_underside = is_on_base(mesh, corners[0]) && is_on_base(mesh, corners[1]) &&
                            is_on_base(mesh, corners[2]);
        for (int i = 0; i < 3 && !is_underside; i++)
            indices[count++] = corners[i];
    }
    quarry_vertex_normals(normals, mesh->positions,
                          (quarry_triangles){indices, count / 3, mesh->vertex_count});
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (is_on_base(mesh, i) && normals[i].y == 1.0f)
            normals[i].y = -1.0f;
    quarry_free(indices);
    return true;
}

/* The dense mesh's normals are the smoother, but beside a crease they would smear it over the
 * large faces that are left. */
static bool mend_normals(quarry_mesh *mesh, quarry_job *job) {
    vec3s *coarse = quarry_alloc(mesh->vertex_count, sizeof *coarse, job);
    bool ok = coarse && side_normals(coarse, mesh, job);
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        float agreement = glms_vec3_dot(coarse[i], mesh->normals[i]);
        float trust = glm_smoothstep(NORMAL_DISAGREES, NORMAL_AGREES, agreement);
        mesh->normals[i] = glms_vec3_normalize(glms_vec3_lerp(coarse[i], mesh->normals[i], trust));
    }
    quarry_free(coarse);
    return ok;
}

static bool simplify_for_viewer(quarry_mesh *mesh, size_t triangles, quarry_job *job) {
    float reach = glm_max(quarry_mesh_bounds(mesh).max.z, 0.15f);
    vec3s slope = quarry_vec3(0.0f, NEARER_AT_TOP, NEARER_IN_FRONT / reach);
    magnify(mesh, slope);
    if (!quarry_simplify(mesh, triangles, NULL, job))
        return false;
    magnify(mesh, glms_vec3_negate(slope));
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (is_on_base(mesh, i))
            mesh->positions[i].y = 0.0f;
    return mend_normals(mesh, job);
}

typedef struct {
    const uint32_t *rings;
    float longest;
    size_t spare; /* triangles */
} edge_limit;

static bool halve_if_long(void *context, const quarry_mesh *mesh, uint32_t edge, vec3s *point) {
    edge_limit *limit = context;
    vec3s from = quarry_edge_start(mesh, edge), to = quarry_edge_end(mesh, edge);
    if (limit->spare < 2 || glm_max(from.y, to.y) < ON_BASE ||
        glms_vec3_distance(from, to) < limit->longest ||
        quarry_edge_twin(limit->rings, edge) == QUARRY_NO_INDEX)
        return false;
    limit->spare -= 2;
    *point = glms_vec3_center(from, to);
    return true;
}

/* The longest go first, in case the budget runs out. */
static bool split_long_edges(quarry_mesh *mesh, size_t budget, quarry_job *job) {
    static const float lengths[] = {8.0f, 4.0f, 2.8f, 2.0f, 1.4f, 1.0f};
    for (size_t i = 0; i < QUARRY_COUNT(lengths) && mesh->triangle_count + 2 <= budget; i++) {
        uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job);
        edge_limit limit = {rings, lengths[i] * LONGEST_EDGE, budget - mesh->triangle_count};
        bool ok = rings && quarry_mesh_split_edges(mesh, rings, halve_if_long, &limit, job);
        quarry_free(rings);
        if (!ok)
            return false;
    }
    return true;
}

bool quarry_fit_budget(quarry_mesh *mesh, size_t budget, quarry_job *job) {
    mesh->normals = quarry_alloc(mesh->vertex_count, sizeof *mesh->normals, job);
    if (!mesh->normals || !side_normals(mesh->normals, mesh, job))
        return false;
    if (mesh->triangle_count > budget &&
        !simplify_for_viewer(mesh, (size_t)(SIMPLIFIED * (double)budget), job))
        return false;
    return split_long_edges(mesh, budget, job);
}
