#include "formats/annex/carry_remainders.h"

#include "formats/annex/rebake.h"
#include "formats/common/linked_file.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"

enum {
    /* Of a baked material, to find the old one that most of it replaces. */
    SAMPLED_TRIANGLES = 256
};

static uint32_t material_of(const quarry_mesh *mesh, size_t triangle) {
    return mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
}

/* Boyer and Moore's majority vote. NULL if no triangle has the material. */
static const quarry_material *replaced_by(const quarry_mesh *mesh, uint32_t material,
                                          const quarry_mesh *before, const quarry_rays *rays) {
    size_t count = 0, seen = 0, lead = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        count += material_of(mesh, t) == material;
    uint32_t old = 0;
    for (size_t t = 0; rays && t < mesh->triangle_count; t++) {
        if (material_of(mesh, t) != material || seen++ % (count / SAMPLED_TRIANGLES + 1) != 0)
            continue;
        uint32_t below =
            quarry_rays_nearest(rays, quarry_mesh_centroid(mesh, t), INFINITY).triangle;
        uint32_t vote = below == QUARRY_NO_INDEX ? 0 : material_of(before, below);
        old = lead == 0 ? vote : old;
        lead = vote == old ? lead + 1 : lead - 1;
    }
    return count > 0 ? &before->materials[old] : NULL;
}

typedef struct {
    quarry_rebaking rebaking;
    const quarry_mesh *before;
    const quarry_material *old;
    quarry_job *job;
} heir;

static bool find_uv(vec2s *uv, const void *user, const quarry_nearest *point, size_t set) {
    const heir *self = user;
    const quarry_mesh *before = self->before;
    const quarry_property *second = quarry_second_uvs(before->annex);
    if (&before->materials[material_of(before, point->triangle)] != self->old ||
        !(set == 0 ? (const void *)before->uvs : second))
        return false;
    const float weights[] = {1 - point->u - point->v, point->u, point->v};
    *uv = glms_vec2_zero();
    for (int i = 0; i < 3; i++) {
        size_t vertex = before->indices[3 * (size_t)point->triangle + i];
        vec2s corner = set == 0 ? before->uvs[vertex]
                                : quarry_vec2((float)second->values[2 * vertex],
                                              (float)second->values[2 * vertex + 1]);
        *uv = glms_vec2_muladds(corner, weights[i], *uv);
    }
    return true;
}

static bool rebake(const heir *self, json_t *reference) {
    quarry_annex *annex = self->rebaking.mesh->annex;
    size_t count = annex->texture_count;
    json_t *index = json_object_get(reference, QUARRY_TEXTURE_TAG);
    if (!quarry_reserve(&annex->textures, &(size_t){count}, count + 1, sizeof(quarry_texture),
                        self->job))
        return false;
    annex->textures[count] = (quarry_texture){0};
    if (!quarry_rebake_map(&annex->textures[count].encoded, reference,
                           json_object_get(reference, QUARRY_SAMPLER_TAG),
                           &annex->textures[json_integer_value(index)].encoded, &self->rebaking,
                           self->job))
        return false;
    json_object_del(reference, QUARRY_SAMPLER_TAG);
    return json_integer_set(index, (json_int_t)annex->texture_count++) == 0;
}

static bool has_own_map(const heir *self, const char *key) {
    const quarry_material *baked = &self->rebaking.mesh->materials[self->rebaking.material];
    for (int map = 0; map < QUARRY_MAP_COUNT; map++) {
        if (strcmp(key, quarry_gltf_map_slots[map].key) == 0)
            return baked->maps[map] != QUARRY_NO_INDEX;
    }
    return false;
}

/* A baked material has UVs of its own, which the old maps do not fit. A reflection needs none. */
static bool refit_map(void *user, json_t *object, const char *key, json_t *value) {
    const heir *self = user;
    if (strcmp(key, "refl") == 0)
        return true;
    if (json_object_get(value, QUARRY_HEIGHT_TAG) || strcmp(key, "diffuseTexture") == 0 ||
        strstr(key, "pbrSpecularGlossiness"))
        return json_object_del(object, key) == 0;
    if (!json_object_get(value, QUARRY_TEXTURE_TAG)) {
        json_object_del(value, QUARRY_SAMPLER_TAG);
        return true;
    }
    bool fits = !has_own_map(self, key) && quarry_can_rebake(&self->rebaking, key);
    if (fits && rebake(self, value))
        return true;
    if (!fits)
        quarry_warn(self->job, "a new surface goes without its material's %.60s", key);
    json_object_del(object, key);
    return !fits || quarry_go_on_without("a texture", self->job);
}

static bool inherit(heir *self, json_t *all) {
    json_t *remainder = json_deep_copy(quarry_remainder_of(all, self->old));
    if (json_array_append_new(all, remainder) != 0)
        return quarry_fail_memory(self->job);
    json_object_del(remainder, "name");
    self->rebaking.mesh->materials[self->rebaking.material].remainder =
        (uint32_t)json_array_size(all);
    return quarry_json_walk(remainder, refit_map, self);
}

static bool is_new(const quarry_material *material, const quarry_mesh *before) {
    for (size_t i = 0; !material->remainder && i < before->material_count; i++) {
        if (!before->materials[i].remainder &&
            strcmp(before->materials[i].name, material->name) == 0)
            return false;
    }
    return !material->remainder;
}

bool quarry_has_baked_material(const quarry_mesh *mesh, const quarry_mesh *before) {
    bool found = mesh->material_count == 0;
    for (size_t i = 0; i < mesh->material_count; i++)
        found |= is_new(&mesh->materials[i], before);
    return found;
}

/* A surface that was rebuilt with vertex colours has no material. */
static bool give_material(quarry_mesh *mesh, const quarry_material *old, quarry_job *job) {
    quarry_material plain = quarry_default_material();
    memcpy(plain.name, old->name, sizeof plain.name);
    plain.metallic = old->metallic;
    plain.roughness = old->roughness;
    quarry_free(mesh->materials);
    mesh->materials = quarry_duplicate(&plain, 1, sizeof plain, job);
    mesh->material_count = mesh->materials != NULL;
    return mesh->materials != NULL;
}

bool quarry_carry_remainders(quarry_mesh *mesh, const quarry_mesh *before, const quarry_rays *rays,
                             quarry_job *job) {
    quarry_annex *annex = mesh->annex;
    json_t *all = quarry_parse_remainders(before, job);
    quarry_mesh textures = {0};
    bool ok = all && quarry_mesh_copy_materials(
                         &textures,
                         &(quarry_mesh){.texture_count = before->annex->texture_count,
                                        .textures = before->annex->textures},
                         job);
    annex->textures = textures.textures;
    annex->texture_count = textures.texture_count;
    for (uint32_t i = 0; ok && (i == 0 || i < mesh->material_count); i++) {
        if (mesh->material_count > 0 && !is_new(&mesh->materials[i], before))
            continue;
        const quarry_material *old = replaced_by(mesh, i, before, rays);
        heir self = {{mesh, i, rays, .find_uv = find_uv, .user = &self}, before, old, job};
        if (old && old->remainder)
            ok = (mesh->material_count > 0 || give_material(mesh, old, job)) && inherit(&self, all);
    }
    ok = ok && (annex->remainders = quarry_json_dump(all, job));
    json_decref(all);
    return ok;
}
