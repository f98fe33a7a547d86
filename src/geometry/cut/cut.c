#include "geometry/cut/cut.h"

#include "geometry/cut/split.h"
#include "geometry/mesh/edit.h"

/* A new vertex keeps this share of its edge from either end, so that no two coincide. */
static const float END_CLEARANCE = 0.02f;

static bool place_on_plane(void *context, const quarry_mesh *mesh, uint32_t edge, vec3s *point) {
    float height = *(const float *)context;
    vec3s from = quarry_edge_start(mesh, edge), to = quarry_edge_end(mesh, edge);
    if ((from.y > height) == (to.y > height))
        return false;
    float share = (height - from.y) / (to.y - from.y);
    *point = glms_vec3_lerp(from, to, glm_clamp(share, END_CLEARANCE, 1.0f - END_CLEARANCE));
    point->y = height;
    return true;
}

static bool keep_above(quarry_mesh *mesh, float height, quarry_job *job) {
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, job);
    if (!keep)
        return false;
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++)
        keep[corner / 3] |= mesh->positions[mesh->indices[corner]].y > height;
    bool ok = quarry_mesh_keep_triangles(mesh, keep, job);
    quarry_free(keep);
    return ok;
}

bool quarry_mesh_cut(quarry_mesh *mesh, float height, quarry_job *job) {
    /* The first pass spares linking the edges of all that goes. */
    if (!keep_above(mesh, height, job))
        return false;
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job);
    bool ok = rings && quarry_mesh_split_edges(mesh, rings, place_on_plane, &height, job) &&
              keep_above(mesh, height, job);
    quarry_free(rings);
    return ok;
}
