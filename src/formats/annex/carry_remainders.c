#include "formats/annex/carry_remainders.h"

#include "formats/annex/rebake.h"
#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/transfer/material_sample.h"
#include "image/sample.h"

#include <stdio.h>

typedef struct {
    quarry_mesh *mesh;
    const quarry_mesh *before;
    const quarry_rays *rays;
    json_t *remainders;
    bool bakes;
    bool is_rebuilt, is_plain; /* a plain surface was rebuilt with vertex colours */
    bool keeps_tints; /* its materials do, so its vertices have only the old ones' colours */
    bool is_lost[QUARRY_MAP_COUNT];
    uint32_t old; /* the material that is being inherited */
} succession;

static bool find_uv(vec2s *uv, const void *user, const quarry_nearest *point, size_t set) {
    const succession *self = user;
    const quarry_mesh *before = self->before;
    const quarry_property *further = quarry_find_set(quarry_annex_of(before), set, false);
    if (quarry_material_number(before, point->triangle) != self->old ||
        !(set == 0 ? (const void *)before->uvs : further))
        return false;
    const float weights[] = {1 - point->u - point->v, point->u, point->v};
    *uv = glms_vec2_zero();
    for (int i = 0; i < 3; i++) {
        size_t vertex = before->indices[3 * (size_t)point->triangle + i];
        vec2s corner = set == 0 ? before->uvs[vertex]
                                : quarry_vec2((float)further->values[2 * vertex],
                                              (float)further->values[2 * vertex + 1]);
        *uv = glms_vec2_muladds(corner, weights[i], *uv);
    }
    return true;
}

static bool load(quarry_bytes *picture, const json_t **sampler, const void *user,
                 const json_t *reference, quarry_job *job) {
    const quarry_annex *annex = ((const succession *)user)->before->annex;
    const quarry_texture *texture =
        &annex->textures[json_integer_value(json_object_get(reference, QUARRY_TEXTURE_TAG))];
    *sampler = json_object_get(reference, QUARRY_SAMPLER_TAG);
    return quarry_check_not_foreign_texture(texture, job) &&
           quarry_bytes_append(picture, texture->encoded.data, texture->encoded.size, job);
}

static bool store(json_t *reference, quarry_bytes *picture, const void *user, quarry_job *job) {
    quarry_annex *annex = ((const succession *)user)->mesh->annex;
    size_t count = annex->texture_count;
    if (!quarry_reserve(&annex->textures, &(size_t){count}, count + 1, sizeof(quarry_texture), job))
        return false;
    annex->textures[annex->texture_count++] = (quarry_texture){.encoded = *picture};
    *picture = (quarry_bytes){0};
    return quarry_json_put(reference, QUARRY_TEXTURE_TAG, json_integer((json_int_t)count), job);
}

/* The material's own maps have taken these in, and have UVs of their own. */
static bool drop_baked(void *user, json_t *object, const char *key, json_t *value) {
    (void)user;
    if (json_object_get(value, QUARRY_HEIGHT_TAG) || strstr(key, "pbrSpecularGlossiness"))
        json_object_del(object, key);
    else if (!json_object_get(value, QUARRY_TEXTURE_TAG))
        json_object_del(value, QUARRY_SAMPLER_TAG);
    return true;
}

/* A core map that lay on other UVs than the first was not baked with the rest. Vertex colours hold
 * no factor but the colour. */
static void take_factors(quarry_material *heir, succession *self, const json_t *remainder) {
    const quarry_material *old = &self->before->materials[self->old];
    for (quarry_map map = QUARRY_MAP_COLOR + 1; map < QUARRY_MAP_COUNT; map++) {
        bool is_apart = json_object_get(quarry_map_reference(remainder, map), QUARRY_TEXTURE_TAG);
        if (!is_apart && (!self->is_plain || old->maps[map] != QUARRY_NO_INDEX)) {
            self->is_lost[map] |= self->is_plain;
            continue;
        }
        heir->maps[map] = QUARRY_NO_INDEX;
        if (map == QUARRY_MAP_EMISSIVE)
            heir->emissive = old->emissive;
        if (map == QUARRY_MAP_METAL_ROUGH) {
            heir->metallic = old->metallic;
            heir->roughness = old->roughness;
        }
    }
    if (self->is_plain) {
        heir->color = self->keeps_tints ? old->color : glms_vec4(glms_vec3_one(), old->color.a);
        heir->alpha_mode = old->alpha_mode;
        heir->alpha_cutoff = old->alpha_cutoff;
    }
}

static bool inherit(succession *self, uint32_t index, quarry_job *job) {
    const quarry_material *old = &self->before->materials[self->old];
    quarry_material *heir = &self->mesh->materials[index];
    const json_t *source = quarry_remainder_of(self->remainders, old);
    if (self->is_rebuilt)
        memcpy(heir->name, old->name, sizeof heir->name);
    take_factors(heir, self, source);
    if (!source)
        return true;
    json_t *remainder = json_deep_copy(source);
    if (json_array_append_new(self->remainders, remainder) != 0)
        return quarry_fail_memory(job);
    heir->remainder = (uint32_t)json_array_size(self->remainders);
    if (!self->is_rebuilt)
        json_object_del(remainder, "name");
    json_t *variants = json_incref(json_object_get(remainder, QUARRY_VARIANTS_TAG));
    json_object_del(remainder, QUARRY_VARIANTS_TAG);
    quarry_json_walk(remainder, drop_baked, NULL);
    quarry_rebaking work = {self->mesh,
                            index,
                            self->is_plain && self->mesh->uvs,
                            self->before,
                            self->rays,
                            .find_uv = find_uv,
                            .load = load,
                            .store = store,
                            .user = self,
                            .tints = !self->is_plain && self->before->colors};
    bool ok = (!variants || quarry_json_put(remainder, QUARRY_VARIANTS_TAG, variants, job)) &&
              (!self->bakes || quarry_rebake_maps(remainder, true, &work, job));
    json_decref(work.done);
    return ok;
}

static void take_old_colors(const succession *self, size_t triangle) {
    quarry_mesh *mesh = self->mesh;
    for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        uint32_t vertex = mesh->indices[corner];
        quarry_nearest near = quarry_rays_nearest(self->rays, mesh->positions[vertex], INFINITY);
        mesh->colors[vertex] =
            quarry_to_rgba(quarry_tint_by_vertices(self->before, near, glms_vec4_one()));
    }
}

/* Divides a new material into one for each old one that lies under it. They share its maps. */
static bool divide(succession *self, uint32_t material, quarry_job *job) {
    quarry_mesh *mesh = self->mesh;
    size_t old_count = self->before->material_count, found = 0;
    uint32_t *heirs = quarry_alloc(old_count, sizeof *heirs, job); /* one more than each index */
    bool ok =
        heirs &&
        quarry_reserve(&mesh->materials, &(size_t){mesh->material_count},
                       mesh->material_count + old_count, sizeof *mesh->materials, job) &&
        (mesh->triangle_materials ||
         (mesh->triangle_materials = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), job)));
    for (size_t t = 0; ok && t < mesh->triangle_count; t++) {
        if (mesh->triangle_materials[t] != material)
            continue;
        if (self->keeps_tints && mesh->colors)
            take_old_colors(self, t);
        uint32_t below =
            quarry_rays_nearest(self->rays, quarry_mesh_centroid(mesh, t), INFINITY).triangle;
        uint32_t *heir =
            &heirs[below == QUARRY_NO_INDEX ? 0 : quarry_material_number(self->before, below)];
        if (!*heir && found++ > 0) {
            quarry_material *copy = &mesh->materials[mesh->material_count++];
            *copy = mesh->materials[material];
            snprintf(copy->name, sizeof copy->name, "patches_%zu", found);
            *heir = (uint32_t)mesh->material_count;
        }
        *heir = *heir ? *heir : material + 1;
        mesh->triangle_materials[t] = *heir - 1;
    }
    for (self->old = 0; ok && self->old < old_count; self->old++)
        ok = !heirs[self->old] || inherit(self, heirs[self->old] - 1, job);
    quarry_free(heirs);
    return ok;
}

static bool has_plain_surface(const quarry_mesh *mesh) {
    bool found = quarry_is_plain(mesh, 0);
    for (size_t i = 1; i < mesh->material_count; i++)
        found |= quarry_is_plain(mesh, i);
    return found;
}

bool quarry_needs_heirs(const quarry_mesh *mesh, const quarry_mesh *before) {
    bool found = has_plain_surface(mesh);
    for (size_t i = 0; quarry_annex_of(before)->remainders && i < mesh->material_count; i++)
        found |= !mesh->materials[i].part;
    return found && before->material_count > 0;
}

/* A surface that was rebuilt with vertex colours has neither a material nor UVs. The materials'
 * share in those colours would show through the variants, so they take it back if they can. */
static bool dress_plain(succession *self, quarry_job *job) {
    quarry_mesh *mesh = self->mesh;
    const quarry_mesh *before = self->before;
    const quarry_annex *annex = quarry_annex_of(before);
    self->keeps_tints = self->bakes && quarry_has_variants(before);
    for (size_t i = 0; i < before->material_count; i++)
        self->keeps_tints &= before->materials[i].maps[QUARRY_MAP_COLOR] == QUARRY_NO_INDEX;
    if (self->keeps_tints && !before->colors) {
        quarry_free(mesh->colors);
        mesh->colors = NULL;
    }
    if (mesh->material_count == 0) {
        quarry_material plain = quarry_default_material();
        quarry_free(mesh->materials);
        mesh->materials = quarry_duplicate(&plain, 1, sizeof plain, job);
        mesh->material_count = mesh->materials != NULL;
    }
    bool needs_uvs = self->bakes && before->uvs && annex->remainders &&
                     (annex->texture_count > 0 || strstr(annex->remainders, QUARRY_ANISOTROPY));
    return mesh->materials && (!needs_uvs || quarry_unwrap_for_rebaking(mesh, job));
}

bool quarry_carry_remainders(quarry_mesh *mesh, const quarry_mesh *before, const quarry_rays *rays,
                             bool bakes, quarry_job *job) {
    quarry_annex *annex = mesh->annex;
    const quarry_annex *old = quarry_annex_of(before);
    succession self = {mesh,  before,
                       rays,  quarry_parse_remainders(before, job),
                       bakes, .is_plain = rays && has_plain_surface(mesh)};
    self.is_rebuilt = self.is_plain || mesh->material_count == 1;
    quarry_mesh textures = {0};
    bool ok =
        self.remainders &&
        quarry_mesh_copy_materials(
            &textures,
            &(quarry_mesh){.texture_count = old->texture_count, .textures = old->textures}, job);
    annex->textures = textures.textures;
    annex->texture_count = textures.texture_count;
    ok = ok && (!self.is_plain || dress_plain(&self, job));
    for (size_t i = 0, count = mesh->material_count; ok && rays && i < count; i++)
        ok = mesh->materials[i].part || divide(&self, (uint32_t)i, job);
    for (quarry_map map = 0; ok && map < QUARRY_MAP_COUNT; map++) {
        if (self.is_lost[map])
            quarry_warn(job,
                        "a surface that is rebuilt with vertex colours goes without its %s map",
                        quarry_map_name(map));
    }
    ok = ok && (!old->remainders || (annex->remainders = quarry_json_dump(self.remainders, job)));
    json_decref(self.remainders);
    return ok;
}
