#include "formats/annex/carry.h"
#include "formats/annex/remainder.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"

/* A corner is looked up this share of the way to its triangle's centre, which tells the two sides
 * of a seam apart. */
static const float INSET = 0.01f;
/* UVs that differ by more than this lie on two sides of a seam. */
static const double SEAM = 1e-3;

/* A point of the old surface. */
typedef struct {
    const uint32_t *vertices;
    vec3s weights;
} site;

typedef struct {
    quarry_mesh *mesh;
    vec3s offset;
    const quarry_mesh *before;
    const quarry_rays *rays;
} carrier;

static uint32_t triangle_near(const carrier *self, vec3s point) {
    uint32_t found =
        quarry_rays_nearest(self->rays, glms_vec3_add(point, self->offset), INFINITY).triangle;
    return found == QUARRY_NO_INDEX ? 0 : found;
}

static site site_of(const carrier *self, size_t corner) {
    vec3s point = self->mesh->positions[self->mesh->indices[corner]];
    uint32_t triangle = triangle_near(
        self, glms_vec3_lerp(point, quarry_mesh_centroid(self->mesh, corner / 3), INSET));
    point = glms_vec3_add(point, self->offset);
    site found = {.vertices = self->before->indices + 3 * (size_t)triangle};
    const vec3s *positions = self->before->positions;
    vec3s normal = quarry_mesh_face_normal(self->before, triangle), areas;
    for (int i = 0; i < 3; i++) {
        if (glms_vec3_eqv(positions[found.vertices[i]], point)) {
            found.weights.raw[i] = 1;
            return found;
        }
        vec3s area = quarry_area_normal(point, positions[found.vertices[(i + 1) % 3]],
                                        positions[found.vertices[(i + 2) % 3]]);
        areas.raw[i] = fmaxf(glms_vec3_dot(area, normal), 0);
    }
    float total = glms_vec3_hadd(areas);
    found.weights = isnormal(total) ? glms_vec3_divs(areas, total) : quarry_vec3(1, 0, 0);
    return found;
}

static double value_at(const quarry_property *property, const site *place, int component) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double value =
            property->values[(size_t)place->vertices[i] * property->components + component];
        if (property->is_whole && place->weights.raw[i] == glms_vec3_max(place->weights))
            return value;
        sum += place->weights.raw[i] > 0 ? place->weights.raw[i] * value : 0;
    }
    return sum;
}

static bool lie_apart(const quarry_annex *annex, const site *a, const site *b) {
    for (size_t i = 0; i < annex->property_count; i++) {
        const quarry_property *uvs = &annex->properties[i];
        if (quarry_set_of(uvs, false) && (fabs(value_at(uvs, a, 0) - value_at(uvs, b, 0)) > SEAM ||
                                          fabs(value_at(uvs, a, 1) - value_at(uvs, b, 1)) > SEAM))
            return true;
    }
    return false;
}

/* Gives each vertex its site, and each corner its vertex. `sites` has room for the copies that
 * seams may need, which follow the mesh's own vertices. Returns how many there are in all. */
static size_t find_sites(site *sites, uint32_t *indices, uint32_t *next_copies, const carrier *self,
                         bool has_uvs) {
    size_t count = self->mesh->vertex_count;
    for (size_t corner = 0; corner < 3 * self->mesh->triangle_count; corner++) {
        uint32_t vertex = indices[corner] = self->mesh->indices[corner];
        if (sites[vertex].vertices && !has_uvs)
            continue;
        site own = site_of(self, corner);
        while (sites[vertex].vertices && lie_apart(self->before->annex, &sites[vertex], &own)) {
            if (!next_copies[vertex])
                next_copies[vertex] = (uint32_t)count++;
            vertex = next_copies[vertex];
        }
        if (!sites[vertex].vertices)
            sites[vertex] = own;
        indices[corner] = vertex;
    }
    return count;
}

/* For quarry_free, or NULL. */
static site *place_vertices(const carrier *self, quarry_job *job) {
    quarry_mesh *mesh = self->mesh;
    bool has_uvs = quarry_find_set(self->before->annex, 1, false);
    size_t corner_count = 3 * mesh->triangle_count;
    size_t most = mesh->vertex_count + (has_uvs ? corner_count : 0);
    site *sites = quarry_alloc(most, sizeof *sites, job);
    uint32_t *next_copies = quarry_alloc(most, sizeof *next_copies, job);
    uint32_t *indices = quarry_alloc(corner_count, sizeof *indices, job);
    bool ok = sites && next_copies && indices &&
              quarry_mesh_grow(
                  mesh, find_sites(sites, indices, next_copies, self, has_uvs) - mesh->vertex_count,
                  0, job);
    for (size_t corner = 0; ok && corner < corner_count; corner++) {
        if (indices[corner] != mesh->indices[corner])
            quarry_mesh_copy_vertex(mesh, indices[corner], mesh->indices[corner]);
        mesh->indices[corner] = indices[corner];
    }
    quarry_free(next_copies);
    quarry_free(indices);
    if (!ok)
        quarry_free(sites);
    return ok ? sites : NULL;
}

static void fill(quarry_property *to, const quarry_property *from, const site *sites,
                 const carrier *self) {
    size_t width = (size_t)to->components;
    for (size_t i = 0; i < to->count; i++) {
        if (to->is_per_triangle) {
            size_t old = triangle_near(self, quarry_mesh_centroid(self->mesh, i));
            memcpy(to->values + i * width, from->values + old * width, width * sizeof(double));
            continue;
        }
        for (size_t c = 0; sites[i].vertices && c < width; c++)
            to->values[i * width + c] = value_at(from, &sites[i], (int)c);
    }
}

bool quarry_carry_properties(quarry_mesh *mesh, vec3s offset, const quarry_mesh *before,
                             const quarry_rays *rays, quarry_job *job) {
    const quarry_annex *old = quarry_annex_of(before);
    if (old->property_count == 0)
        return true;
    carrier self = {mesh, offset, before, rays};
    site *sites = place_vertices(&self, job);
    bool ok =
        sites && (mesh->annex || (mesh->annex = quarry_alloc(1, sizeof *mesh->annex, job))) &&
        (mesh->annex->properties = quarry_alloc(old->property_count, sizeof(quarry_property), job));
    for (size_t i = 0; ok && i < old->property_count; i++) {
        quarry_property *property = &mesh->annex->properties[mesh->annex->property_count++];
        *property = old->properties[i];
        property->count = property->capacity =
            property->is_per_triangle ? mesh->triangle_count : mesh->vertex_count;
        property->values =
            quarry_alloc(property->count, property->components * sizeof(double), job);
        ok = property->values != NULL;
        if (ok)
            fill(property, &old->properties[i], sites, &self);
    }
    quarry_free(sites);
    return ok;
}
