/* The atlases' maps and materials. */
#include "export/write.h"

#include "formats/codecs/image_file.h"
#include "image/resize.h"

#define CLEARCOAT "KHR_materials_clearcoat"
#define EMISSIVE_STRENGTH "KHR_materials_emissive_strength"
#define WEBP "EXT_texture_webp"

#define CLEARCOAT_ROUGHNESS 0.04

enum {
    JPEG_QUALITY = 94,
    MOST_MAPS = QUARRY_ATLASES * QUARRY_BAKED_MAPS,
};

/* What varies slowly, or is mere grain, is made smaller. The inside is seen only in motion. */
typedef struct {
    int quality, divisor;
} webp_def;

static const struct {
    const char *name;
    quarry_image_format format; /* unless compressed */
    webp_def webp[QUARRY_ATLASES];
} kinds[QUARRY_BAKED_MAPS] = {
    [QUARRY_BAKED_COLOR] = {"color", QUARRY_IMAGE_JPEG, {{80, 1}, {45, 1}}},
    [QUARRY_BAKED_NORMAL] = {"normal", QUARRY_IMAGE_PNG, {{70, 1}, {65, 2}}},
    [QUARRY_BAKED_ORM] = {"occlusion_roughness_metal", QUARRY_IMAGE_JPEG, {{55, 2}, {20, 2}}},
    [QUARRY_BAKED_CLEARCOAT] = {"clearcoat", QUARRY_IMAGE_PNG, {{30, 2}, {10, 2}}},
    [QUARRY_BAKED_EMISSION] = {"emission", QUARRY_IMAGE_JPEG, {{75, 1}, {60, 2}}},
};

static const char *const material_names[QUARRY_ATLASES] = {"Stone", "Broken stone"};

static void encode_map(quarry_bytes *file, quarry_image *map, int number, bool compress,
                       quarry_job *job) {
    quarry_baked_map kind = number % QUARRY_BAKED_MAPS;
    webp_def webp = kinds[kind].webp[number / QUARRY_BAKED_MAPS];
    int size = map->width / webp.divisor;
    if (!compress)
        quarry_image_encode(file, map, kinds[kind].format, JPEG_QUALITY, job);
    else if (size == map->width || quarry_image_resize(map, size, size, QUARRY_EDGES_CLAMP, job))
        quarry_image_encode(file, map, QUARRY_IMAGE_WEBP, webp.quality, job);
}

static bool encode_maps(quarry_bytes files[MOST_MAPS], quarry_statue_atlas *atlases, int count,
                        bool compress, quarry_job *job) {
    quarry_job jobs[MOST_MAPS];
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (int i = 0; i < count * QUARRY_BAKED_MAPS; i++) {
        quarry_image *map = &atlases[i / QUARRY_BAKED_MAPS].maps[i % QUARRY_BAKED_MAPS];
        jobs[i] = quarry_default_job();
        jobs[i].threads = 1;
        if (map->pixels)
            encode_map(&files[i], map, i, compress, &jobs[i]);
    }
    for (int i = 0; i < count * QUARRY_BAKED_MAPS; i++)
        if (jobs[i].status != QUARRY_OK)
            return quarry_fail_with(job, jobs[i].status, jobs[i].message);
    return true;
}

static int add_texture(quarry_glb *glb, const quarry_bytes *file, const char *name,
                       quarry_job *job) {
    int image = quarry_glb_add_image(glb, file, name, job);
    if (image < 0 || (glb->compress && !quarry_glb_declare(glb, WEBP, true, job)))
        return -1;
    json_t *texture = glb->compress
                          ? json_pack("{s:{s:{s:i}}}", "extensions", WEBP, "source", image)
                          : json_pack("{s:i}", "source", image);
    return quarry_glb_add(glb, "textures", texture, job);
}

/* A viewer that lacks it still shows the material. */
static bool extend(quarry_glb *glb, json_t *material, const char *name, json_t *value,
                   quarry_job *job) {
    if (!json_object_get(material, "extensions"))
        json_object_set_new(material, "extensions", json_object());
    return quarry_json_put(json_object_get(material, "extensions"), name, value, job) &&
           quarry_glb_declare(glb, name, false, job);
}

static bool add_material(quarry_glb *glb, const quarry_bytes files[QUARRY_BAKED_MAPS],
                         const char *name, quarry_job *job) {
    int textures[QUARRY_BAKED_MAPS];
    for (int i = 0; i < QUARRY_BAKED_MAPS; i++)
        if (files[i].size > 0 &&
            (textures[i] = add_texture(glb, &files[i], kinds[i].name, job)) < 0)
            return false;
    int normal = textures[QUARRY_BAKED_NORMAL], orm = textures[QUARRY_BAKED_ORM];
    json_t *material = json_pack(
        "{s:s,s:{s:{s:i},s:{s:i}},s:{s:i},s:{s:i}}", "name", name, "pbrMetallicRoughness",
        "baseColorTexture", "index", textures[QUARRY_BAKED_COLOR], "metallicRoughnessTexture",
        "index", orm, "normalTexture", "index", normal, "occlusionTexture", "index", orm);
    bool ok = quarry_glb_add(glb, "materials", material, job) >= 0;
    if (ok && files[QUARRY_BAKED_CLEARCOAT].size > 0)
        ok = extend(glb, material, CLEARCOAT,
                    json_pack("{s:i,s:f,s:{s:i},s:{s:i}}", "clearcoatFactor", 1,
                              "clearcoatRoughnessFactor", CLEARCOAT_ROUGHNESS, "clearcoatTexture",
                              "index", textures[QUARRY_BAKED_CLEARCOAT], "clearcoatNormalTexture",
                              "index", normal),
                    job);
    if (ok && files[QUARRY_BAKED_EMISSION].size > 0)
        ok = quarry_json_put(material, "emissiveFactor", json_pack("[iii]", 1, 1, 1), job) &&
             quarry_json_put(material, "emissiveTexture",
                             json_pack("{s:i}", "index", textures[QUARRY_BAKED_EMISSION]), job) &&
             extend(glb, material, EMISSIVE_STRENGTH,
                    json_pack("{s:f}", "emissiveStrength", (double)QUARRY_EMISSION_STRENGTH), job);
    return ok;
}

bool quarry_write_materials(quarry_glb *glb, quarry_statue_atlas *atlases, int count,
                            quarry_job *job) {
    quarry_bytes files[MOST_MAPS] = {0};
    bool ok = encode_maps(files, atlases, count, glb->compress, job);
    for (size_t i = 0; ok && i < (size_t)count; i++)
        ok = add_material(glb, files + i * QUARRY_BAKED_MAPS, material_names[i], job);
    for (int i = 0; i < MOST_MAPS; i++)
        quarry_bytes_free(&files[i]);
    return ok;
}
