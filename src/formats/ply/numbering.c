#include "formats/ply/numbering.h"

#include "geometry/mesh/measure.h"
#include "geometry/rays/rays.h"

/* Of a triangle's size. Its centre may round otherwise when its corners are turned. */
static const float SAME_CENTRE = 1e-3f;

/* Finds by their positions what an edit has renumbered. */
typedef struct {
    const quarry_mesh *mesh;
    quarry_rays *rays; /* made when first needed */
    bool has_failed;
    quarry_job *job;
} finder;

static uint32_t triangle_near(finder *self, vec3s point) {
    if (!self->rays && !self->has_failed)
        self->has_failed = !(self->rays = quarry_rays_create(self->mesh, self->job));
    return self->rays ? quarry_rays_nearest(self->rays, point, INFINITY).triangle : QUARRY_NO_INDEX;
}

static uint32_t find_vertex(finder *self, uint32_t former, vec3s point) {
    const quarry_mesh *mesh = self->mesh;
    if (former == QUARRY_NO_INDEX ||
        (former < mesh->vertex_count && glms_vec3_eqv(mesh->positions[former], point)))
        return former;
    size_t triangle = triangle_near(self, point);
    for (int i = 0; triangle < mesh->triangle_count && i < 3; i++) {
        if (glms_vec3_eqv(quarry_mesh_corner(mesh, triangle, i), point))
            return mesh->indices[3 * triangle + i];
    }
    return QUARRY_NO_INDEX;
}

/* An OBJ's line may end at a vertex of the surface, and have a UV or a normal of its own there. */
static bool stands_apart(const quarry_mesh *mesh, size_t point, uint32_t vertex) {
    const quarry_annex *annex = mesh->annex;
    if (annex->has_ply_edges || annex->line_count == 0)
        return false;
    vec2s uv = annex->line_point_uvs ? annex->line_point_uvs[point] : glms_vec2_zero();
    vec3s normal = annex->line_point_normals ? annex->line_point_normals[point] : glms_vec3_zero();
    return !(glms_vec2_eq(uv, 0) || (mesh->uvs && glms_vec2_eqv(uv, mesh->uvs[vertex]))) ||
           !(glms_vec3_eq(normal, 0) ||
             (mesh->normals && glms_vec3_eqv_eps(normal, mesh->normals[vertex])));
}

static bool is_centred(const quarry_mesh *mesh, uint32_t triangle, vec3s centre) {
    return triangle < mesh->triangle_count &&
           glms_vec3_distance(quarry_mesh_centroid(mesh, triangle), centre) <=
               SAME_CENTRE * glms_vec3_distance(quarry_mesh_corner(mesh, triangle, 0), centre);
}

static uint32_t find_face(finder *self, const quarry_ply_number *number) {
    if (number->index == QUARRY_NO_INDEX || is_centred(self->mesh, number->index, number->centre))
        return number->index;
    uint32_t triangle = triangle_near(self, number->centre);
    return is_centred(self->mesh, triangle, number->centre) ? triangle : QUARRY_NO_INDEX;
}

static void fill_numbers(quarry_ply_renumbering *numbering, finder *search,
                         const quarry_annex *annex) {
    size_t count, lost = 0;
    const quarry_ply_number *number = quarry_ply_numbers(&count, annex);
    for (size_t i = 0; i < count; i++, number++) {
        quarry_bytes *part =
            number->part == QUARRY_PLY_LISTS ? &numbering->lists : &numbering->others;
        /* A print has no other elements. */
        if (part->size == 0)
            continue;
        uint32_t index = number->is_face ? find_face(search, number)
                         : number->index < annex->line_point_count
                             ? numbering->vertices[number->index]
                             : QUARRY_NO_INDEX;
        memcpy(part->data + number->offset, &index, sizeof index);
        lost += index == QUARRY_NO_INDEX;
    }
    if (lost > 0 && !search->has_failed)
        quarry_warn(search->job,
                    "%zu numbers in the PLY's lists and elements become -1, since the vertex or "
                    "face that each named is gone or divided",
                    lost);
}

static bool copy_part(quarry_bytes *copy, const quarry_bytes *part, quarry_job *job) {
    return part->size == 0 || quarry_bytes_append(copy, part->data, part->size, job);
}

bool quarry_ply_renumber(quarry_ply_renumbering *numbering, const quarry_mesh *mesh,
                         quarry_job *job) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    *numbering = (quarry_ply_renumbering){.vertex_count = mesh->vertex_count};
    if (!(numbering->vertices = quarry_alloc(annex->line_point_count, sizeof(uint32_t), job)) ||
        !copy_part(&numbering->lists, &annex->ply[QUARRY_PLY_LISTS], job) ||
        !copy_part(&numbering->others, &annex->ply[QUARRY_PLY_OTHER_ELEMENTS], job))
        return false;
    finder search = {mesh, .job = job};
    for (size_t i = 0; i < annex->line_point_count; i++) {
        uint32_t vertex =
            find_vertex(&search, annex->line_point_vertices[i], annex->line_points[i]);
        bool is_shared = vertex != QUARRY_NO_INDEX && !stands_apart(mesh, i, vertex);
        numbering->vertices[i] = is_shared ? vertex : (uint32_t)numbering->vertex_count++;
    }
    fill_numbers(numbering, &search, annex);
    if (annex->ply_doubts[0] && annex->ply_digest != quarry_numbering_digest(mesh))
        quarry_warn(job,
                    "vertices or faces have new numbers, but these properties are copied as they "
                    "are, since their names do not say that they hold such numbers: %s",
                    annex->ply_doubts);
    quarry_rays_free(search.rays);
    return !search.has_failed;
}

void quarry_ply_renumbering_release(quarry_ply_renumbering *numbering) {
    quarry_free(numbering->vertices);
    quarry_bytes_free(&numbering->lists);
    quarry_bytes_free(&numbering->others);
}
