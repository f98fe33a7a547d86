#include "geometry/clean/glass.h"

#include "base/random.h"
#include "geometry/clean/parts.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/merge.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"
#include "geometry/transfer/material_sample.h"

#include <string.h>

/* Less light than this changes a pixel by a few levels at most. */
static const float LEAST_LIGHT = 0.02f;
/* Within one material, contents let this much less light pass than their cover. A generator's alpha
 * map differs by less between its two walls. */
static const float LEAST_CONTRAST = 0.15f;

enum {
    LOOKS = 64, /* from each part, and through each one of glass */
    /* Glass is in glass if it shows through that this many times as often as it shows directly. */
    MOSTLY = 8,
    FEWEST_THROUGH = 4, /* with fewer, a part is all but buried */
    BOUNCES = 4,        /* from the near side of the glass */
};

typedef struct {
    uint32_t glass_triangles;
    int direct, through; /* looks from it that leave the model, without and with glass in the way */
    int covers;          /* looks from others that leave through it */
} part;

typedef struct {
    const quarry_mesh *mesh;
    quarry_rays *all, *opaque;
    float size;
    uint32_t *part_of;
    quarry_lists members;
    part *parts;
} survey;

static float light_through(const quarry_mesh *mesh, uint32_t triangle) {
    quarry_material material = quarry_material_of(mesh, triangle);
    quarry_texel middle = {.triangle = triangle, .weights = glms_vec3_fill(1.0f / 3.0f)};
    float alpha = material.alpha_mode == QUARRY_ALPHA_BLEND
                      ? quarry_sample_map(mesh, &material, &middle, QUARRY_MAP_COLOR).a
                      : 1.0f;
    return 1.0f - alpha * (1.0f - material.transmission);
}

static bool is_glass(const quarry_mesh *mesh, uint32_t triangle) {
    return light_through(mesh, triangle) >= LEAST_LIGHT;
}

/* The inner wall of a glass is not its contents, but the wine in it is. */
static bool is_more_of(const quarry_mesh *mesh, uint32_t triangle, uint32_t glass) {
    const uint32_t *materials = mesh->triangle_materials;
    return (!materials || materials[triangle] == materials[glass]) &&
           light_through(mesh, triangle) > light_through(mesh, glass) - LEAST_CONTRAST;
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

static vec3s lifted(const survey *work, vec3s place, vec3s direction) {
    return quarry_along(place, direction, QUARRY_CHECK_LIFT * work->size);
}

static vec3s near_side(const survey *work, quarry_hit hit) {
    return glms_vec3_scale(quarry_mesh_face_normal(work->mesh, hit.triangle),
                           hit.back ? -1.0f : 1.0f);
}

/* A lone pane, such as a floor that only catches shadows, has open air on the near side too. */
static bool is_enclosed(const survey *work, vec3s place, vec3s normal, int look) {
    for (int i = 0; i < BOUNCES; i++)
        if (!quarry_rays_blocked(
                work->all, lifted(work, place, normal),
                quarry_cosine_direction(normal, i, BOUNCES, quarry_hash_unit(quarry_hash(look))),
                INFINITY))
            return false;
    return true;
}

/* Counts a look from `origin`, just off the triangle, if only enclosing glass is in its way. */
static void look_through(survey *work, uint32_t triangle, vec3s origin, vec3s direction, int look) {
    quarry_hit near = quarry_rays_hit(work->all, origin, direction, INFINITY);
    if (near.triangle == QUARRY_NO_INDEX ||
        quarry_rays_blocked(work->opaque, origin, direction, INFINITY) ||
        !is_enclosed(work, quarry_along(origin, direction, near.distance), near_side(work, near),
                     look))
        return;
    float beyond = 2.0f * work->size;
    uint32_t cover = quarry_rays_hit(work->all, quarry_along(origin, direction, beyond),
                                     glms_vec3_negate(direction), beyond)
                         .triangle;
    if (cover == QUARRY_NO_INDEX || work->part_of[cover] == work->part_of[triangle] ||
        is_more_of(work->mesh, triangle, cover))
        return;
    work->parts[work->part_of[triangle]].through++;
    work->parts[work->part_of[cover]].covers++;
}

/* Looks from a small part find it in a wide globe, and those from a small pane the dial under it.
 */
static void look_from(survey *work, size_t index) {
    const quarry_mesh *mesh = work->mesh;
    const uint32_t *start = work->members.starts + index;
    for (int look = 0; look < LOOKS; look++) {
        uint32_t triangle =
            work->members.items[start[0] + quarry_hash(look) % (start[1] - start[0])];
        vec3s normal =
            glms_vec3_scale(quarry_mesh_face_normal(mesh, triangle), look % 2 ? 1.0f : -1.0f);
        vec3s origin = lifted(work, quarry_point_on(mesh, triangle, look), normal);
        vec3s direction = quarry_cosine_direction(normal, look, LOOKS, 0.0f);
        quarry_hit hit = quarry_rays_hit(work->all, origin, direction, INFINITY);
        if (hit.triangle == QUARRY_NO_INDEX) {
            work->parts[index].direct++;
            continue;
        }
        look_through(work, triangle, origin, direction, look);
        if (is_glass(mesh, triangle) && !is_glass(mesh, hit.triangle))
            look_through(
                work, hit.triangle,
                lifted(work, quarry_along(origin, direction, hit.distance), near_side(work, hit)),
                glms_vec3_negate(direction), look);
    }
}

static bool is_contents(const part *own) {
    return own->through >= FEWEST_THROUGH &&
           (own->glass_triangles == 0 || own->through > MOSTLY * own->direct);
}

/* Opaque parts go with the contents, which they may have to be united with. But a cover that is
 * partly opaque, as a car's body is, has as good a claim to them. */
static void mark_parts(bool *inside, const survey *work) {
    bool any = false;
    bool cover_is_mixed = false;
    for (size_t i = 0; i < work->members.count; i++) {
        const part *own = &work->parts[i];
        any |= is_contents(own);
        cover_is_mixed |= own->covers > 0 && own->glass_triangles < work->members.starts[i + 1] -
                                                                        work->members.starts[i];
    }
    for (size_t t = 0; any && t < work->mesh->triangle_count; t++) {
        const part *own = &work->parts[work->part_of[t]];
        inside[t] = is_contents(own) || (own->glass_triangles == 0 && !cover_is_mixed);
    }
}

static bool mark_contents(bool *inside, const quarry_mesh *mesh, quarry_job *job) {
    survey work = {mesh, .size = glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)))};
    size_t count = 0;
    bool ok = (work.part_of = quarry_welded_parts(mesh, &count, job)) &&
              (work.all = quarry_rays_create(mesh, job)) &&
              (work.opaque = opaque_rays(mesh, job)) &&
              (work.parts = quarry_alloc(count, sizeof *work.parts, job)) &&
              quarry_lists_by_key(&work.members, work.part_of, mesh->triangle_count, count, job);
    for (uint32_t t = 0; ok && t < mesh->triangle_count; t++)
        work.parts[work.part_of[t]].glass_triangles += is_glass(mesh, t);
    for (size_t i = 0; ok && i < count; i++) {
        look_from(&work, i);
        ok = quarry_progress(job, NULL, 0.0f);
    }
    if (ok)
        mark_parts(inside, &work);
    quarry_lists_release(&work.members);
    quarry_rays_free(work.all);
    quarry_rays_free(work.opaque);
    quarry_free(work.part_of);
    quarry_free(work.parts);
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
    if (ok && memchr(inside, true, count) && memchr(inside, false, count))
        ok = quarry_mesh_split(contents, mesh, inside, job);
    quarry_free(inside);
    return ok;
}
