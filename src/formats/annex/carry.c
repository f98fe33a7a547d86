#include "formats/annex/carry.h"

#include "formats/annex/carry_lines.h"
#include "formats/annex/carry_remainders.h"
#include "formats/annex/credit.h"
#include "formats/annex/losses.h"
#include "formats/annex/remainder.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"

/* A share of the model's size. A triangle farther than this from the old surface is a patch, and
 * belongs with its rim rather than with whatever is nearest. */
static const float PATCH_DISTANCE = 0.005f;

bool quarry_take_annex(quarry_mesh *before, quarry_mesh *mesh, quarry_job *job) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    bool needs_look = annex->texture_count > 0 || quarry_has_variants(mesh) ||
                      (annex->remainders && strstr(annex->remainders, QUARRY_ANISOTROPY));
    quarry_mesh shape = {
        .vertex_count = mesh->vertex_count,
        .positions = mesh->positions,
        .normals = needs_look ? mesh->normals : NULL,
        .tangents = needs_look ? mesh->tangents : NULL,
        .uvs = needs_look ? mesh->uvs : NULL,
        .colors = needs_look ? mesh->colors : NULL,
        .triangle_count = mesh->triangle_count,
        .indices = mesh->indices,
        .triangle_materials = mesh->triangle_materials,
        .material_count = mesh->material_count,
        .materials = mesh->materials,
        .texture_count = annex->line_materials ? mesh->texture_count : 0,
        .textures = mesh->textures,
    };
    *before = (quarry_mesh){0};
    bool needs_shape =
        annex->triangle_parts || annex->property_count > 0 || mesh->material_count > 0;
    if (needs_shape && !quarry_mesh_copy(before, &shape, job))
        return false;
    before->annex = mesh->annex;
    mesh->annex = NULL;
    return true;
}

void quarry_mark_materials(quarry_mesh *mesh) {
    for (size_t i = 0; i < mesh->material_count; i++)
        mesh->materials[i].part += !mesh->materials[i].part;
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

static bool copy_bytes(quarry_bytes *to, const quarry_bytes *from, quarry_job *job) {
    return from->size == 0 || quarry_bytes_append(to, from->data, from->size, job);
}

/* A print keeps only the lists, which belong to properties. The rest lies in the old coordinates.
 */
static bool copy_ply_data(quarry_annex *to, const quarry_annex *from, bool is_print,
                          quarry_job *job) {
    to->lacks_data = from->lacks_data || (is_print && from->has_ply_data);
    to->has_ply_data = from->has_ply_data && !is_print;
    to->has_ply_edges = from->has_ply_edges;
    memcpy(to->ply_doubts, from->ply_doubts, sizeof to->ply_doubts);
    to->ply_digest = from->ply_digest;
    bool ok = true;
    for (int i = 0; ok && i < (is_print ? QUARRY_PLY_OTHER_HEADER : QUARRY_PLY_PART_COUNT); i++)
        ok = copy_bytes(&to->ply[i], &from->ply[i], job);
    return ok;
}

static bool copy_text(char **copy, const char *text, quarry_job *job) {
    return !text || (*copy = quarry_duplicate(text, strlen(text) + 1, 1, job));
}

static bool copy_names_and_fixtures(quarry_annex *to, const quarry_annex *from, quarry_job *job) {
    memcpy(to->origin, from->origin, sizeof to->origin);
    to->part_count = from->part_count;
    return copy_bytes(&to->names, &from->names, job) &&
           copy_text(&to->fixtures, from->fixtures, job) &&
           (!from->parts ||
            (to->parts = quarry_duplicate(from->parts, from->part_count, sizeof *to->parts, job)));
}

bool quarry_carry_annex(quarry_mesh *mesh, const quarry_mesh *before, bool bakes,
                        const mat4s *placement, quarry_job *job) {
    const quarry_annex *old = quarry_annex_of(before);
    bool inherits = quarry_needs_heirs(mesh, before), has_parts = old->triangle_parts && !placement;
    if (!before->annex && !inherits)
        return true;
    bool needs_rays = inherits || has_parts || old->property_count > 0;
    quarry_mesh moved = {0};
    bool ok = true;
    if (placement) {
        quarry_warn_of_losses(before, QUARRY_LOST_PARTS | QUARRY_LOST_LINES, "a print", job);
        if (old->fixtures)
            quarry_warn(job,
                        "a print goes without the input's cameras, lights and extras of nodes");
        if (needs_rays && (ok = quarry_mesh_copy(&moved, before, job))) {
            quarry_mesh_transform(&moved, *placement);
            moved.annex = before->annex;
            before = &moved;
        }
    }
    quarry_rays *rays = NULL;
    ok = ok && (!needs_rays || (rays = quarry_rays_create(before, job))) &&
         (mesh->annex = quarry_alloc(1, sizeof *mesh->annex, job)) &&
         quarry_copy_credit(&mesh->annex->credit, old->credit, job) &&
         (!(inherits || old->remainders) ||
          quarry_carry_remainders(mesh, before, inherits ? rays : NULL, bakes, job)) &&
         copy_ply_data(mesh->annex, old, placement != NULL, job) &&
         copy_bytes(&mesh->annex->comments, &old->comments, job) &&
         copy_text(&mesh->annex->extras, old->extras, job) &&
         (placement || (copy_names_and_fixtures(mesh->annex, old, job) &&
                        quarry_carry_lines(mesh, before, job))) &&
         (!has_parts || carry_parts(mesh, before, rays, job)) &&
         quarry_carry_properties(mesh, glms_vec3_zero(), before, rays, job);
    quarry_rays_free(rays);
    moved.annex = NULL;
    quarry_mesh_release(&moved);
    return ok;
}
