#include "formats/annex/carry.h"

#include "formats/annex/carry_remainders.h"
#include "formats/annex/credit.h"
#include "formats/annex/losses.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"

/* A share of the model's size. A triangle farther than this from the old surface is a patch, and
 * belongs with its rim rather than with whatever is nearest. */
static const float PATCH_DISTANCE = 0.005f;

bool quarry_take_annex(quarry_mesh *before, quarry_mesh *mesh, quarry_job *job) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    quarry_mesh shape = {
        .vertex_count = mesh->vertex_count,
        .positions = mesh->positions,
        .uvs = annex->texture_count > 0 ? mesh->uvs : NULL,
        .triangle_count = mesh->triangle_count,
        .indices = mesh->indices,
        .triangle_materials = mesh->triangle_materials,
        .material_count = mesh->material_count,
        .materials = mesh->materials,
    };
    *before = (quarry_mesh){0};
    bool needs_shape = annex->triangle_parts || annex->property_count > 0 || annex->remainders;
    if (needs_shape && !quarry_mesh_copy(before, &shape, job))
        return false;
    before->annex = mesh->annex;
    mesh->annex = NULL;
    return true;
}

static quarry_nearest nearest_to(const quarry_rays *rays, const quarry_mesh *mesh,
                                 size_t triangle) {
    quarry_nearest found =
        quarry_rays_nearest(rays, quarry_mesh_centroid(mesh, triangle), INFINITY);
    found.triangle = found.triangle == QUARRY_NO_INDEX ? 0 : found.triangle;
    return found;
}

/* Spreads the parts of the first `count` triangles of `queue` over those that are not yet known. */
static bool spread_parts(uint32_t *parts, bool *is_known, uint32_t *queue, size_t count,
                         const quarry_mesh *mesh, quarry_job *job) {
    uint32_t *welded = quarry_welded_indices(mesh, job);
    quarry_triangles triangles = {welded, mesh->triangle_count, mesh->vertex_count};
    uint32_t *rings = welded ? quarry_edge_rings(triangles, job) : NULL;
    for (size_t i = 0; rings && i < count; i++) {
        for (uint32_t edge = 3 * queue[i]; edge < 3 * queue[i] + 3; edge++) {
            if (rings[edge] == QUARRY_NO_INDEX || is_known[rings[edge] / 3])
                continue;
            uint32_t next = queue[count++] = rings[edge] / 3;
            is_known[next] = true;
            parts[next] = parts[queue[i]];
        }
    }
    quarry_free(welded);
    quarry_free(rings);
    return rings != NULL;
}

static bool carry_parts(quarry_mesh *mesh, const quarry_mesh *before, const quarry_rays *rays,
                        quarry_job *job) {
    size_t count = mesh->triangle_count, known = 0;
    uint32_t *parts = mesh->annex->triangle_parts = quarry_alloc(count, sizeof *parts, job);
    uint32_t *queue = quarry_alloc(count, sizeof *queue, job);
    bool *is_known = quarry_alloc(count, sizeof *is_known, job);
    bool ok = parts && queue && is_known;
    float reach = PATCH_DISTANCE * glms_vec3_norm(quarry_box_size(quarry_mesh_bounds(before)));
    for (uint32_t t = 0; ok && t < count; t++) {
        quarry_nearest found = nearest_to(rays, mesh, t);
        parts[t] = before->annex->triangle_parts[found.triangle];
        is_known[t] = found.distance <= reach;
        if (is_known[t])
            queue[known++] = t;
    }
    ok = ok && (known == count || spread_parts(parts, is_known, queue, known, mesh, job));
    quarry_free(queue);
    quarry_free(is_known);
    return ok;
}

static bool copy_names_and_lines(quarry_annex *to, const quarry_annex *from, quarry_job *job) {
    to->lacks_ply_data = from->lacks_ply_data;
    to->part_count = from->part_count;
    to->line_point_count = from->line_point_count;
    to->line_count = from->line_count;
    return (from->part_count == 0 ||
            (quarry_bytes_append(&to->names, from->names.data, from->names.size, job) &&
             (to->parts =
                  quarry_duplicate(from->parts, from->part_count, sizeof *to->parts, job)))) &&
           (from->line_count == 0 ||
            ((to->line_points = quarry_duplicate(from->line_points, from->line_point_count,
                                                 sizeof(vec3s), job)) &&
             (to->line_ends =
                  quarry_duplicate(from->line_ends, 2 * from->line_count, sizeof(uint32_t), job))));
}

bool quarry_carry_annex(quarry_mesh *mesh, const quarry_mesh *before, bool is_moved,
                        quarry_job *job) {
    const quarry_annex *old = before->annex;
    if (!old)
        return true;
    if (is_moved)
        quarry_warn_of_losses(before, QUARRY_LOST_ALL & ~QUARRY_LOST_CREDIT, "a print", job);
    bool needs_rays = !is_moved && (old->triangle_parts || old->property_count > 0 ||
                                    (old->remainders && quarry_has_baked_material(mesh, before)));
    quarry_rays *rays = NULL;
    bool ok = (!needs_rays || (rays = quarry_rays_create(before, job))) &&
              (mesh->annex = quarry_alloc(1, sizeof *mesh->annex, job)) &&
              quarry_copy_credit(&mesh->annex->credit, old->credit, job) &&
              (!old->remainders || quarry_carry_remainders(mesh, before, rays, job));
    if (ok && !is_moved)
        ok = copy_names_and_lines(mesh->annex, old, job) &&
             (!old->triangle_parts || carry_parts(mesh, before, rays, job)) &&
             quarry_carry_properties(mesh, glms_vec3_zero(), before, rays, job);
    quarry_rays_free(rays);
    return ok;
}
