#include "formats/annex/rebake.h"

#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "formats/common/linked_file.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/merge.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/tangents.h"
#include "geometry/transfer/fill.h"
#include "geometry/transfer/material_sample.h"
#include "geometry/transfer/transfer.h"
#include "geometry/unwrap/unwrap.h"
#include "image/sample.h"

enum {
    /* A model may have dozens of these maps. */
    LARGEST_SIZE = 2048,
    SMALLEST_SIZE = 1024,
    MIRRORED_REPEAT = 33648,
};

/* In sides of the new triangles. Farther from the old surface, as on a patch, its maps fade out. */
static const double REACH = 1.5;

typedef enum {
    MAP_OF_VALUES,
    MAP_OF_LABELS,
    MAP_OF_NORMALS,
    MAP_OF_DIRECTIONS, /* in red and green, with a strength in blue */
} map_kind;

typedef struct {
    const quarry_rebaking *work;
    map_kind kind;
    bool is_tinted;
    float scale, rotation; /* of normals, and of directions */
    quarry_uv_choice choice;
    json_int_t wraps[2];
    quarry_transfer_def transfer;
    quarry_mesh part;
    quarry_image old, baked;
    uint8_t *missing;
} map_baker;

static bool unwrap(quarry_mesh *mesh, quarry_job *job) {
    quarry_unwrap_def layout = quarry_default_unwrap_def(SMALLEST_SIZE);
    layout.largest_size = 2 * LARGEST_SIZE;
    return (mesh->normals || quarry_mesh_smooth_normals(mesh, job)) &&
           quarry_unwrap(mesh, &layout, NULL, job) && quarry_mesh_make_tangents(mesh, job);
}

/* Of glass and its contents, only one may have been rebuilt. */
bool quarry_unwrap_for_rebaking(quarry_mesh *mesh, quarry_job *job) {
    bool *is_plain = quarry_alloc(mesh->triangle_count, sizeof *is_plain, job);
    size_t count = 0;
    for (size_t t = 0; is_plain && t < mesh->triangle_count; t++)
        count += is_plain[t] = quarry_is_plain(mesh, quarry_material_number(mesh, t));
    quarry_mesh part = {0};
    bool ok = is_plain != NULL;
    if (count > 0)
        ok = count == mesh->triangle_count
                 ? unwrap(mesh, job)
                 : quarry_mesh_split(&part, mesh, is_plain, job) && unwrap(&part, job) &&
                       quarry_mesh_merge(mesh, &part, job);
    quarry_mesh_release(&part);
    quarry_free(is_plain);
    return ok;
}

/* 0 if the surface has no UVs to bake for. */
static int size_of_map(const quarry_rebaking *work, int old_size) {
    const quarry_mesh *mesh = work->mesh;
    if (work->is_unwrapped)
        return old_size > SMALLEST_SIZE ? LARGEST_SIZE : SMALLEST_SIZE;
    uint32_t color = work->material < mesh->material_count && mesh->uvs
                         ? mesh->materials[work->material].maps[QUARRY_MAP_COLOR]
                         : QUARRY_NO_INDEX;
    return color == QUARRY_NO_INDEX ? 0
                                    : quarry_min(mesh->textures[color].image.width, LARGEST_SIZE);
}

static float wrapped(float along, json_int_t wrap, int size) {
    float margin = 0.5f / (float)size;
    if (wrap == MIRRORED_REPEAT)
        along = fabsf(remainderf(along, 2.0f));
    return wrap == MIRRORED_REPEAT || wrap == QUARRY_CLAMP_TO_EDGE
               ? glm_clamp(along, margin, 1 - margin)
               : along;
}

static bool find_uv(vec2s *uv, const map_baker *self, quarry_nearest point) {
    if (point.triangle == QUARRY_NO_INDEX ||
        !self->work->find_uv(uv, self->work->user, &point, self->choice.set))
        return false;
    *uv = quarry_transform_uv(&self->choice, *uv);
    return true;
}

/* The old map's vector, in the frame of the new surface. */
static quarry_rgba turned(const map_baker *self, quarry_texel texel, quarry_nearest found,
                          vec4s value, float missing) {
    quarry_texel place = {.triangle = found.triangle,
                          .weights = quarry_vec3(1 - found.u - found.v, found.u, found.v)};
    quarry_locate_texel(&place, self->work->old);
    vec2s old_uvs[3] = {0}, uvs[3];
    for (int i = 0; i < 3; i++) {
        find_uv(&old_uvs[i], self, (quarry_nearest){found.triangle, .u = i == 1, .v = i == 2});
        uvs[i] = self->part.uvs[self->part.indices[3 * (size_t)texel.triangle + i]];
    }
    if (!self->work->old->tangents)
        quarry_derive_frame(&place, self->work->old, old_uvs);
    if (!self->part.tangents)
        quarry_derive_frame(&texel, &self->part, uvs);

    vec2s flat = glms_vec2_rotate(quarry_vec2(2 * value.x - 1, 2 * value.y - 1), self->rotation);
    vec3s along = quarry_along(glms_vec3_scale(place.tangent, flat.x), place.bitangent, flat.y);
    if (self->kind == MAP_OF_NORMALS) {
        vec3s normal =
            quarry_along(glms_vec3_scale(place.normal, 2 * value.z - 1), along, self->scale);
        return quarry_carry_normal(&texel, &place, quarry_unit(normal), missing);
    }
    along = quarry_along(along, texel.normal, -glms_vec3_dot(along, texel.normal));
    quarry_rgba pixel = quarry_encode_normal(&texel, quarry_unit(along));
    pixel.b = quarry_to_byte(value.z);
    return pixel;
}

static int texel_along(float along, json_int_t wrap, int size) {
    along = wrapped(along, wrap, size);
    return isfinite(along) ? quarry_min((int)((along - floorf(along)) * (float)size), size - 1) : 0;
}

static void bake_texel(void *user, const quarry_texel *texel) {
    static const vec4s neutral[] = {[MAP_OF_VALUES] = {{1, 1, 1, 1}},
                                    [MAP_OF_NORMALS] = {{0.5f, 0.5f, 1, 1}},
                                    [MAP_OF_DIRECTIONS] = {{1, 0.5f, 1, 1}}};
    map_baker *self = user;
    quarry_nearest found = quarry_find_source(&self->transfer, texel);
    if (found.triangle == QUARRY_NO_INDEX)
        found = quarry_rays_nearest(self->work->rays, texel->position, INFINITY);
    vec4s value = neutral[self->kind];
    vec2s uv;
    bool applies = find_uv(&uv, self, found);
    if (self->kind == MAP_OF_LABELS) {
        const quarry_image *old = &self->old;
        if (applies)
            self->baked.pixels[texel->index] =
                old->pixels[(size_t)texel_along(uv.y, self->wraps[1], old->height) * old->width +
                            texel_along(uv.x, self->wraps[0], old->width)];
        return;
    }
    if (applies && self->old.pixels)
        value = quarry_image_sample(&self->old,
                                    quarry_vec2(wrapped(uv.x, self->wraps[0], self->old.width),
                                                wrapped(uv.y, self->wraps[1], self->old.height)));
    if (applies && self->is_tinted)
        value = quarry_tint_by_vertices(self->work->old, found, value);
    float missing = applies ? glm_clamp_zo(found.distance / self->transfer.reach - 1) : 1;
    self->missing[texel->index] = quarry_to_byte(missing);
    self->baked.pixels[texel->index] = applies && self->kind != MAP_OF_VALUES
                                           ? turned(self, *texel, found, value, missing)
                                           : quarry_to_rgba(value);
}

/* Borrows the vertices. */
static bool take_covered_part(map_baker *self, quarry_job *job) {
    const quarry_rebaking *work = self->work;
    const quarry_mesh *mesh = work->mesh;
    quarry_mesh *part = &self->part;
    *part = *mesh;
    part->triangle_count = 0;
    part->indices = quarry_alloc(mesh->triangle_count, 3 * sizeof(uint32_t), job);
    double squares = 0;
    for (size_t t = 0; part->indices && t < mesh->triangle_count; t++) {
        if (quarry_material_number(mesh, t) != work->material ||
            (work->covers && !work->covers(work->user, t)))
            continue;
        memcpy(part->indices + 3 * part->triangle_count++, mesh->indices + 3 * t,
               3 * sizeof(uint32_t));
        squares += glms_vec3_norm(quarry_mesh_area_normal(mesh, t));
    }
    double side = sqrt(squares / (double)part->triangle_count);
    self->transfer =
        (quarry_transfer_def){work->old, work->rays, .reach = (float)fmax(REACH * side, FLT_MIN)};
    return part->indices != NULL;
}

static bool bake(map_baker *self, quarry_job *job) {
    int size = size_of_map(self->work, self->old.width);
    size_t area = (size_t)size * size;
    quarry_baker baker = {0};
    bool ok = take_covered_part(self, job) && quarry_image_create(&self->baked, size, size, job) &&
              (self->missing = quarry_alloc(area, 1, job)) &&
              quarry_baker_create(&baker, &self->part, size, job) &&
              quarry_bake(&baker, bake_texel, self, job) &&
              (self->kind != MAP_OF_VALUES || !memchr(self->missing, UINT8_MAX, area) ||
               quarry_fill_texels(&self->baked, &baker, self->missing, job));
    if (ok)
        quarry_baker_pad(&baker, &self->baked);
    quarry_baker_release(&baker);
    quarry_free(self->part.indices);
    quarry_free(self->missing);
    return ok;
}

/* Makes the empty `fresh` a reference to a map that shows what `reference` did. */
static bool rebake(json_t *fresh, map_baker *self, const json_t *reference, quarry_job *job) {
    const quarry_rebaking *work = self->work;
    quarry_bytes picture = {0}, encoded = {0};
    const json_t *sampler = NULL;
    bool ok = !reference || (work->load(&picture, &sampler, work->user, reference, job) &&
                             quarry_image_decode(&self->old, picture.data, picture.size, job));
    self->choice = quarry_read_uv_choice(reference);
    self->wraps[0] = json_integer_value(json_object_get(sampler, "wrapS"));
    self->wraps[1] = json_integer_value(json_object_get(sampler, "wrapT"));
    ok = ok && bake(self, job) &&
         quarry_encode_derived_map(
             &encoded, &self->baked,
             reference && self->kind != MAP_OF_LABELS && quarry_is_lossy(&picture) ? picture.size
                                                                                   : 0,
             true, job) &&
         work->store(fresh, &encoded, work->user, job);
    /* What says how a map is used, and not where. The normals have taken their scale. */
    static const char *const kept[] = {"strength", "extras", QUARRY_MTL_TAG, "scale"};
    for (size_t i = 0; ok && i < QUARRY_COUNT(kept) - (self->kind == MAP_OF_NORMALS); i++) {
        json_t *value = json_object_get(reference, kept[i]);
        ok = !value || quarry_json_put(fresh, kept[i], json_incref(value), job);
    }
    quarry_bytes_free(&picture);
    quarry_bytes_free(&encoded);
    quarry_image_free(&self->old);
    quarry_image_free(&self->baked);
    return ok;
}

typedef struct {
    quarry_rebaking *work;
    quarry_job *job;
} material_baker;

/* `reference` is the holder's member `key`, or NULL for the old frame itself. */
static bool replace_map(const material_baker *baker, json_t *holder, const char *key,
                        json_t *reference) {
    quarry_rebaking *work = baker->work;
    quarry_job *job = baker->job;
    if (size_of_map(work, 0) == 0) {
        quarry_warn(job, "a new surface goes without its material's %.60s", key);
        json_object_del(holder, key);
        return true;
    }
    const json_t *scale = json_object_get(reference, "scale");
    map_baker self = {work, strcasestr(key, "normal") ? MAP_OF_NORMALS : MAP_OF_VALUES,
                      work->tints && quarry_is_color_map(key),
                      .scale = scale ? (float)json_number_value(scale) : 1};
    if (strcmp(key, "anisotropyTexture") == 0) {
        self.kind = MAP_OF_DIRECTIONS;
        self.rotation =
            (float)fmod(json_number_value(json_object_get(holder, "anisotropyRotation")), 2 * M_PI);
        json_object_del(holder, "anisotropyRotation");
    }
    json_t *order = json_pack("[ibfO?]", self.kind, self.is_tinted, self.rotation, reference);
    char *name = quarry_json_dump(order, job);
    json_decref(order);
    json_t *fresh = name ? json_deep_copy(json_object_get(work->done, name)) : NULL;
    bool ok = fresh || (name && ((fresh = json_object()) || quarry_fail_memory(job)) &&
                        rebake(fresh, &self, reference, job) &&
                        quarry_json_merge(&work->done, json_pack("{s:O}", name, fresh), job));
    ok = ok && quarry_json_put(holder, key, json_incref(fresh), job);
    json_decref(fresh);
    quarry_free(name);
    if (!ok)
        json_object_del(holder, key);
    return ok || quarry_go_on_without("a texture", job);
}

/* A reflection is read at no UVs. */
static bool visit_member(void *user, json_t *object, const char *key, json_t *value) {
    if (json_object_get(value, QUARRY_TEXTURE_TAG))
        return strcmp(key, "refl") == 0 || replace_map(user, object, key, value);
    return strcmp(key, QUARRY_ANISOTROPY) != 0 || json_object_get(value, "anisotropyTexture") ||
           json_number_value(json_object_get(value, "anisotropyStrength")) == 0 ||
           replace_map(user, value, "anisotropyTexture", NULL);
}

/* glTF takes a coat's or an anisotropy's frame from the normal map where there are no tangents. A
 * variant needs such a map to show the old shape as the baked material does. */
static bool give_normal_map(const material_baker *baker, json_t *material, bool has_baked_maps) {
    const quarry_rebaking *work = baker->work;
    const json_t *own = json_object_get(material, "normalTexture");
    if (!material || json_object_get(own, "index") || json_object_get(own, QUARRY_TEXTURE_TAG) ||
        size_of_map(work, 0) == 0)
        return true;
    const json_t *extensions = json_object_get(material, "extensions");
    bool needs_frame = json_object_get(extensions, QUARRY_ANISOTROPY) ||
                       json_object_get(json_object_get(extensions, "KHR_materials_clearcoat"),
                                       "clearcoatNormalTexture");
    bool shows_shape =
        !work->is_unwrapped &&
        work->mesh->materials[work->material].maps[QUARRY_MAP_NORMAL] != QUARRY_NO_INDEX;
    bool needs_map = shows_shape ? !has_baked_maps : needs_frame && !work->mesh->tangents;
    return !needs_map || replace_map(baker, material, "normalTexture", NULL);
}

/* A variant without a colour map needs one for the old vertex colours. */
static bool give_color_map(const material_baker *baker, json_t *variant) {
    static const char key[] = "pbrMetallicRoughness";
    return !variant || !baker->work->tints || quarry_map_reference(variant, QUARRY_MAP_COLOR) ||
           ((json_is_object(json_object_get(variant, key)) ||
             quarry_json_put(variant, key, json_object(), baker->job)) &&
            replace_map(baker, json_object_get(variant, key), "baseColorTexture", NULL));
}

bool quarry_rebake_maps(json_t *material, bool has_baked_maps, quarry_rebaking *work,
                        quarry_job *job) {
    material_baker baker = {work, job};
    bool ok = quarry_json_walk(material, visit_member, &baker) &&
              give_normal_map(&baker, material, has_baked_maps);
    const json_t *mappings =
        json_object_get(json_object_get(material, QUARRY_VARIANTS_TAG), "mappings");
    for (size_t i = 0; ok && i < json_array_size(mappings); i++) {
        json_t *variant = json_object_get(json_array_get(mappings, i), "material");
        ok = give_normal_map(&baker, variant, false) && give_color_map(&baker, variant);
    }
    return ok;
}

bool quarry_rebake_labels(json_t *holder, const char *key, quarry_rebaking *work, quarry_job *job) {
    json_t *reference = json_object_get(holder, key), *fresh = json_object();
    bool ok = (fresh || quarry_fail_memory(job)) &&
              (size_of_map(work, 0) > 0 ||
               quarry_fail(job, QUARRY_UNSUPPORTED, "the new surface has no UVs")) &&
              rebake(fresh, &(map_baker){work, .kind = MAP_OF_LABELS}, reference, job) &&
              quarry_json_merge(&reference, json_incref(fresh), job) &&
              quarry_put_uv_choice(reference, &QUARRY_FIRST_UVS, job);
    json_decref(fresh);
    return ok;
}
