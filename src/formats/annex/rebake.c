#include "formats/annex/rebake.h"

#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "geometry/unwrap/bake.h"
#include "image/sample.h"

enum {
    /* A model may have dozens of these maps. */
    LARGEST_SIZE = 2048,
    MIRRORED_REPEAT = 33648,
};

typedef struct {
    const quarry_rebaking *work;
    quarry_uv_choice choice;
    json_int_t wraps[2];
    quarry_image old, baked;
} map_baker;

static int size_of_maps(const quarry_rebaking *work) {
    const quarry_mesh *mesh = work->mesh;
    uint32_t color = work->material < mesh->material_count && mesh->uvs
                         ? mesh->materials[work->material].maps[QUARRY_MAP_COLOR]
                         : QUARRY_NO_INDEX;
    return color == QUARRY_NO_INDEX ? 0
                                    : quarry_min(mesh->textures[color].image.width, LARGEST_SIZE);
}

bool quarry_can_rebake(const quarry_rebaking *work, const char *key) {
    return work->rays && size_of_maps(work) > 0 && !strcasestr(key, "normal") &&
           !strstr(key, "anisotropy");
}

static float wrapped(float along, json_int_t wrap, int size) {
    float margin = 0.5f / (float)size;
    if (wrap == MIRRORED_REPEAT)
        along = fabsf(remainderf(along, 2.0f));
    return wrap == MIRRORED_REPEAT || wrap == QUARRY_CLAMP_TO_EDGE
               ? glm_clamp(along, margin, 1 - margin)
               : along;
}

/* White leaves a factor as it is. */
static void bake_texel(void *user, const quarry_texel *texel) {
    map_baker *self = user;
    quarry_nearest found = quarry_rays_nearest(self->work->rays, texel->position, INFINITY);
    vec4s value = glms_vec4_one();
    vec2s uv;
    if (found.triangle != QUARRY_NO_INDEX &&
        self->work->find_uv(&uv, self->work->user, &found, self->choice.set)) {
        uv = quarry_transform_uv(&self->choice, uv);
        value = quarry_image_sample(&self->old,
                                    quarry_vec2(wrapped(uv.x, self->wraps[0], self->old.width),
                                                wrapped(uv.y, self->wraps[1], self->old.height)));
    }
    self->baked.pixels[texel->index] = quarry_to_rgba(value);
}

/* Borrows the vertices. Free its indices. */
static quarry_mesh covered_part(const quarry_rebaking *work, quarry_job *job) {
    const quarry_mesh *mesh = work->mesh;
    quarry_mesh part = {.vertex_count = mesh->vertex_count,
                        .positions = mesh->positions,
                        .uvs = mesh->uvs,
                        .indices = quarry_alloc(mesh->triangle_count, 3 * sizeof(uint32_t), job)};
    for (size_t t = 0; part.indices && t < mesh->triangle_count; t++) {
        if ((!mesh->triangle_materials || mesh->triangle_materials[t] == work->material) &&
            (!work->covers || work->covers(work->user, t)))
            memcpy(part.indices + 3 * part.triangle_count++, mesh->indices + 3 * t,
                   3 * sizeof(uint32_t));
    }
    return part;
}

bool quarry_rebake_map(quarry_bytes *encoded, json_t *reference, const json_t *sampler,
                       const quarry_bytes *picture, const quarry_rebaking *work, quarry_job *job) {
    *encoded = (quarry_bytes){0};
    map_baker self = {work, quarry_read_uv_choice(reference),
                      .wraps = {json_integer_value(json_object_get(sampler, "wrapS")),
                                json_integer_value(json_object_get(sampler, "wrapT"))}};
    int size = size_of_maps(work);
    quarry_mesh part = covered_part(work, job);
    quarry_baker baker = {0};
    bool ok = part.indices && quarry_image_decode(&self.old, picture->data, picture->size, job) &&
              quarry_image_create(&self.baked, size, size, job) &&
              quarry_baker_create(&baker, &part, size, job) &&
              quarry_bake(&baker, bake_texel, &self, job);
    if (ok)
        quarry_baker_pad(&baker, &self.baked);
    ok = ok &&
         quarry_encode_derived_map(encoded, &self.baked,
                                   quarry_is_lossy(picture) ? picture->size : 0, true, job) &&
         quarry_put_uv_choice(reference, &QUARRY_FIRST_UVS, job);
    if (!ok)
        quarry_bytes_free(encoded);
    quarry_baker_release(&baker);
    quarry_free(part.indices);
    quarry_image_free(&self.old);
    quarry_image_free(&self.baked);
    return ok;
}
