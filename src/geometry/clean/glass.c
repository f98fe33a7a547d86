#include "geometry/clean/glass.h"

#include "base/random.h"
#include "geometry/clean/parts.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"
#include "geometry/transfer/material_sample.h"

#include <string.h>

/* Through a material that stops less of the light than this, shapes can be made out. */
static const float CLEAR_ALPHA = 0.7f;

enum {
    LOOKS = 64, /* from each part */
    /* A part is in glass if it shows through that this many times as often as it shows directly. */
    MOSTLY = 8,
    FEWEST_THROUGH = 4, /* with fewer, a part is all but buried */
    BOUNCES = 4,        /* from the near side of the glass */
};

static bool is_glass(const quarry_mesh *mesh, uint32_t triangle) {
    quarry_material material = quarry_material_of(mesh, triangle);
    quarry_texel middle = {.triangle = triangle, .weights = glms_vec3_fill(1.0f / 3.0f)};
    return 1.0f - material.transmission < CLEAR_ALPHA ||
           (material.alpha_mode == QUARRY_ALPHA_BLEND &&
            quarry_sample_map(mesh, &material, &middle, QUARRY_MAP_COLOR).a < CLEAR_ALPHA);
}

/* The inner wall of a glass is not its contents, but the wine in it is. */
static bool is_more_of(const quarry_mesh *mesh, uint32_t triangle, uint32_t glass) {
    const uint32_t *materials = mesh->triangle_materials;
    return (!materials || materials[triangle] == materials[glass]) && is_glass(mesh, triangle);
}

static quarry_rays *opaque_rays(const quarry_mesh *mesh, quarry_job *job) {
    quarry_mesh opaque = *mesh;
    opaque.indices = quarry_alloc(mesh->triangle_count, 3 * sizeof(uint32_t), job);
    opaque.triangle_count = 0;
    for (uint32_t t = 0; opaque.indices && t < mesh->triangle_count; t++)
        if (!is_glass(mesh, t))
            memcpy(opaque.indices + 3 * opaque.triangle_count++, mesh->indices + 3 * t,
                   3 * sizeof(uint32_t));
    quarry_rays *rays = opaque.indices ? quarry_rays_create(&opaque, job) : NULL;
    quarry_free(opaque.indices);
    return rays;
}

/* A lone pane, such as a floor that only catches shadows, has open air on the near side too. */
static bool is_enclosing(const quarry_mesh *mesh, const quarry_rays *all, quarry_hit cover,
                         vec3s place, int look, float lift) {
    vec3s normal =
        glms_vec3_scale(quarry_mesh_face_normal(mesh, cover.triangle), cover.back ? -1.0f : 1.0f);
    for (int i = 0; i < BOUNCES; i++)
        if (!quarry_rays_blocked(
                all, quarry_along(place, normal, lift),
                quarry_cosine_direction(normal, i, BOUNCES, quarry_hash_unit(quarry_hash(look))),
                INFINITY))
            return false;
    return true;
}

static bool is_in_glass(const quarry_mesh *mesh, const uint32_t *triangles, uint32_t count,
                        const quarry_rays *all, const quarry_rays *opaque, float lift) {
    int direct = 0;
    int through = 0;
    for (int look = 0; look < LOOKS; look++) {
        uint32_t triangle = triangles[quarry_hash(look) % count];
        vec3s normal =
            glms_vec3_scale(quarry_mesh_face_normal(mesh, triangle), look % 2 ? 1.0f : -1.0f);
        vec3s origin = quarry_along(quarry_point_on(mesh, triangle, look), normal, lift);
        vec3s direction = quarry_cosine_direction(normal, look, LOOKS, 0.0f);
        quarry_hit cover = quarry_rays_hit(all, origin, direction, INFINITY);
        if (cover.triangle == QUARRY_NO_INDEX)
            direct++;
        else if (is_glass(mesh, cover.triangle) && !is_more_of(mesh, triangle, cover.triangle) &&
                 is_enclosing(mesh, all, cover, quarry_along(origin, direction, cover.distance),
                              look, lift))
            through += !quarry_rays_blocked(opaque, origin, direction, INFINITY);
    }
    return through >= FEWEST_THROUGH && through > MOSTLY * direct;
}

static bool mark_contents(bool *inside, const quarry_mesh *mesh, quarry_job *job) {
    quarry_triangles welded = quarry_mesh_triangles(mesh);
    uint32_t *indices = quarry_welded_indices(mesh, job);
    uint32_t *part_of = quarry_alloc(mesh->triangle_count, sizeof *part_of, job);
    quarry_rays *all = quarry_rays_create(mesh, job);
    quarry_rays *opaque = opaque_rays(mesh, job);
    welded.indices = indices;
    quarry_lists parts = {0};
    size_t count = 0;
    bool ok = indices && part_of && all && opaque &&
              quarry_label_parts(part_of, &count, welded, job) &&
              quarry_lists_by_key(&parts, part_of, mesh->triangle_count, count, job);
    float lift = QUARRY_CHECK_LIFT * glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)));
    for (size_t part = 0; ok && part < count; part++) {
        const uint32_t *start = parts.starts + part;
        bool enclosed =
            is_in_glass(mesh, parts.items + start[0], start[1] - start[0], all, opaque, lift);
        for (uint32_t at = start[0]; at < start[1]; at++)
            inside[parts.items[at]] = enclosed;
    }
    quarry_lists_release(&parts);
    quarry_rays_free(all);
    quarry_rays_free(opaque);
    quarry_free(part_of);
    quarry_free(indices);
    return ok;
}

bool quarry_take_out_of_glass(quarry_mesh *contents, quarry_mesh *mesh,
                              quarry_texture_decoder *decode, quarry_job *job) {
    bool alpha_in_map = false;
    for (size_t i = 0; i < mesh->material_count; i++)
        alpha_in_map |= mesh->materials[i].alpha_mode == QUARRY_ALPHA_BLEND &&
                        mesh->materials[i].maps[QUARRY_MAP_COLOR] != QUARRY_NO_INDEX;
    if (alpha_in_map && decode && !decode(mesh, job))
        return false;
    bool any_glass = false;
    for (uint32_t t = 0; mesh->material_count > 0 && !any_glass && t < mesh->triangle_count; t++)
        any_glass = is_glass(mesh, t);
    if (!any_glass)
        return true;
    size_t count = mesh->triangle_count;
    bool *inside = quarry_alloc(count, sizeof *inside, job);
    bool ok = inside && mark_contents(inside, mesh, job);
    if (ok && memchr(inside, true, count) && memchr(inside, false, count)) {
        ok = quarry_mesh_copy(contents, mesh, job) &&
             quarry_mesh_keep_triangles(contents, inside, job);
        for (size_t t = 0; t < count; t++)
            inside[t] = !inside[t];
        ok = ok && quarry_mesh_keep_triangles(mesh, inside, job);
    }
    quarry_free(inside);
    return ok;
}
