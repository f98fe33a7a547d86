#include "jobs/rock/engine_files.h"

#include "formats/codecs/image_file.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"
#include "formats/pieces/piece_files.h"
#include "system/ownership.h"

#include <stdio.h>

enum {
    COLOR_QUALITY = 92,
    NAME_SIZE = 96,
};

/* MSFT_screencoverage switches LODs where the next is less than a pixel off on a screen so tall. */
static const float SCREEN_HEIGHT = 1080.0f;

static bool encode_maps(quarry_mesh *mesh, quarry_job *job) {
    quarry_job outcomes[QUARRY_ASSET_MAP_COUNT];
#pragma omp parallel for schedule(static, 1) num_threads(quarry_threads(job))
    for (size_t map = 0; map < mesh->texture_count; map++) {
        quarry_texture *texture = &mesh->textures[map];
        outcomes[map] = quarry_default_job();
        quarry_bytes_free(&texture->encoded); /* an earlier save's */
        quarry_image_encode(&texture->encoded, &texture->image,
                            map == QUARRY_ASSET_COLOR ? QUARRY_IMAGE_JPEG : QUARRY_IMAGE_PNG,
                            COLOR_QUALITY, &outcomes[map]);
    }
    for (size_t map = 0; map < mesh->texture_count; map++)
        if (outcomes[map].status != QUARRY_OK)
            return quarry_fail_with(job, outcomes[map].status, outcomes[map].message);
    return true;
}

bool quarry_encode_asset_maps(quarry_asset *asset, quarry_job *job) {
    return encode_maps(&asset->lods[0], job) && encode_maps(&asset->pieces.fracture.mesh, job);
}

typedef struct {
    quarry_glb glb;
    const quarry_asset *asset;
    const char *name;
    int material;
} rock_glb;

typedef struct {
    char text[NAME_SIZE];
} node_name;

static node_name name_with(const char *prefix, const char *name, const char *suffix) {
    node_name result;
    snprintf(result.text, sizeof result.text, "%s%s%s", prefix, name, suffix);
    return result;
}

static node_name lod_name(const char *name, int level) {
    node_name result;
    snprintf(result.text, sizeof result.text, "%s_LOD%d", name, level);
    return result;
}

/* Returns the node, which the builder owns, or NULL. Nodes are numbered as they are added. */
static json_t *add_node(rock_glb *file, const quarry_mesh *mesh, const char *name, int material,
                        quarry_job *job) {
    int index = quarry_glb_add_mesh(&file->glb, mesh, name, material, job);
    if (index < 0)
        return NULL;
    json_t *node = json_pack("{s:s, s:i}", "name", name, "mesh", index);
    return quarry_glb_add(&file->glb, "nodes", node, job) >= 0 ? node : NULL;
}

static json_t *add_lod(rock_glb *file, int level, const char *name, quarry_job *job) {
    json_t *node = add_node(file, &file->asset->lods[level], name, file->material, job);
    double error = file->asset->errors[level];
    bool ok = node && quarry_json_put(
                          node, "extras",
                          json_pack("{s:{s:i, s:f}}", "quarry", "lod", level, "error", error), job);
    return ok ? node : NULL;
}

static bool add_collider(rock_glb *file, const char *name, quarry_job *job) {
    int material = quarry_glb_collider_material(&file->glb, job);
    return material >= 0 && add_node(file, &file->asset->collider, name, material, job);
}

/* The whole numbers from `first` up to, but not including, `end`; or NULL. */
static json_t *json_range(int first, int end) {
    json_t *numbers = json_array();
    for (int i = first; i < end; i++) {
        if (json_array_append_new(numbers, json_integer(i)) != 0) {
            json_decref(numbers);
            return NULL;
        }
    }
    return numbers;
}

/* The share of the screen's area below which each LOD gives way. The last never does. */
static json_t *screen_coverages(const quarry_asset *asset) {
    float across = glms_vec3_norm(quarry_box_size(quarry_mesh_bounds(&asset->lods[0])));
    float coverages[QUARRY_MOST_LODS] = {0}, height = 1.0f;
    for (int level = 1; level < asset->lod_count; level++) {
        height = glm_min(0.9f * height, across / (asset->errors[level] * SCREEN_HEIGHT));
        coverages[level - 1] = height * height;
    }
    return quarry_json_floats(coverages, (size_t)asset->lod_count);
}

/* The scene holds the finest LOD alone. The collider has no node, as some viewers show all. */
static bool arrange_for_gltf(rock_glb *file, quarry_job *job) {
    const quarry_asset *asset = file->asset;
    json_t *finest = add_lod(file, 0, file->name, job);
    bool ok = finest != NULL;
    for (int level = 1; ok && level < asset->lod_count; level++)
        ok = add_lod(file, level, lod_name(file->name, level).text, job);
    node_name name = name_with("", file->name, "_collider");
    int collider = ok ? quarry_glb_add_mesh(&file->glb, &asset->collider, name.text, -1, job) : -1;
    json_t *extras = json_object_get(finest, "extras");
    if (collider < 0 ||
        !quarry_json_put(json_object_get(extras, "quarry"), "collider_mesh", json_integer(collider),
                         job) ||
        quarry_glb_add(&file->glb, "scenes", json_pack("{s:[i]}", "nodes", 0), job) < 0)
        return false;
    if (asset->lod_count == 1)
        return true;
    return quarry_glb_declare(&file->glb, "MSFT_lod", false, job) &&
           quarry_json_put(extras, "MSFT_screencoverage", screen_coverages(asset), job) &&
           quarry_json_put(
               finest, "extensions",
               json_pack("{s:{s:o}}", "MSFT_lod", "ids", json_range(1, asset->lod_count)), job);
}

static bool arrange_for_godot(rock_glb *file, quarry_job *job) {
    return add_lod(file, 0, file->name, job) &&
           add_collider(file, name_with("", file->name, "-convcolonly").text, job);
}

static bool arrange_for_unity(rock_glb *file, quarry_job *job) {
    int count = file->asset->lod_count;
    for (int level = 0; level < count; level++)
        if (!add_lod(file, level, lod_name(file->name, level).text, job))
            return false;
    if (!add_collider(file, name_with("", file->name, "_collider").text, job))
        return false;
    json_t *group =
        json_pack("{s:s, s:o}", "name", file->name, "children", json_range(0, count + 1));
    return quarry_glb_add(&file->glb, "nodes", group, job) >= 0;
}

/* Unreal takes the mesh's name from between the first and the last underscore: hence the _00. */
static bool arrange_for_unreal(rock_glb *file, quarry_job *job) {
    return add_lod(file, 0, file->name, job) &&
           add_collider(file, name_with("UCX_", file->name, "_00").text, job);
}

/* Their inner material follows the rock's own in the file. */
static bool add_inner_material(rock_glb *file, quarry_job *job) {
    quarry_mesh walls = file->asset->pieces.fracture.mesh;
    quarry_material inner = walls.materials[walls.material_count - 1];
    snprintf(inner.name, sizeof inner.name, "%s_inner", file->name);
    walls.materials = &inner;
    walls.material_count = 1;
    return quarry_glb_add_materials(&file->glb, &walls, job) >= 0;
}

/* Engines import one scene alone, so only plain glTF gets a second for the pieces. */
static bool add_pieces(rock_glb *file, quarry_engine engine, quarry_job *job) {
    json_t *group =
        json_pack("{s:s, s:[]}", "name", name_with("", file->name, "_pieces").text, "children");
    int index = quarry_glb_add(&file->glb, "nodes", group, job);
    return index >= 0 &&
           quarry_glb_add_pieces(&file->glb, json_object_get(group, "children"),
                                 &file->asset->pieces, (quarry_point){0}, file->material, job) &&
           (engine != QUARRY_ENGINE_GLTF ||
            quarry_glb_add(&file->glb, "scenes",
                           json_pack("{s:s, s:[i]}", "name", "pieces", "nodes", index), job) >= 0);
}

static bool fill_main_file(rock_glb *file, quarry_engine engine, quarry_job *job) {
    static bool (*const arrangements[])(rock_glb *, quarry_job *) = {
        [QUARRY_ENGINE_GLTF] = arrange_for_gltf,
        [QUARRY_ENGINE_GODOT] = arrange_for_godot,
        [QUARRY_ENGINE_UNITY] = arrange_for_unity,
        [QUARRY_ENGINE_UNREAL] = arrange_for_unreal,
    };
    file->material = quarry_glb_add_materials(&file->glb, &file->asset->lods[0], job);
    bool is_broken = file->asset->pieces.fracture.piece_count > 0;
    return file->material >= 0 && (!is_broken || add_inner_material(file, job)) &&
           arrangements[engine](file, job) && (!is_broken || add_pieces(file, engine, job));
}

/* The material is a name alone, by which the LOD finds the main file's. */
static bool fill_lod_file(rock_glb *file, int level, quarry_job *job) {
    json_t *material = json_pack("{s:s, s:{s:i}}", "name", file->asset->lods[0].materials[0].name,
                                 "pbrMetallicRoughness", "metallicFactor", 0);
    file->material = quarry_glb_add(&file->glb, "materials", material, job);
    return file->material >= 0 && add_lod(file, level, lod_name(file->name, level).text, job);
}

static char *level_path(const char *path, int level, quarry_job *job) {
    node_name ending =
        name_with(level > 0 ? lod_name("", level).text : "", quarry_path_extension(path), "");
    return quarry_path_with_ending(path, ending.text, job);
}

bool quarry_check_engine_files(const quarry_asset_def *def, const char *path, quarry_job *job) {
    bool ok = quarry_check_output_file(path, job) && quarry_check_set_unedited(path, job);
    for (int level = 1; ok && def->engine == QUARRY_ENGINE_UNREAL && level < def->lods; level++) {
        char *file_path = level_path(path, level, job);
        ok = file_path && quarry_check_output_file(file_path, job);
        quarry_free(file_path);
    }
    return ok;
}

static bool encode_level(quarry_bytes *bytes, rock_glb file, quarry_engine engine, int level,
                         quarry_job *job) {
    bool ok = quarry_glb_start(&file.glb, false, job) &&
              (level > 0 ? fill_lod_file(&file, level, job) : fill_main_file(&file, engine, job)) &&
              quarry_glb_finish(&file.glb, bytes, job);
    quarry_glb_release(&file.glb);
    return ok;
}

bool quarry_stage_engine_files(quarry_outputs *outputs, json_t *files, const quarry_asset *asset,
                               quarry_engine engine, const char *name, const char *path,
                               quarry_job *job) {
    int file_count = engine == QUARRY_ENGINE_UNREAL ? asset->lod_count : 1;
    char *folder = quarry_path_folder(path, job);
    bool ok = folder != NULL;
    for (int level = 0; ok && level < QUARRY_MOST_LODS; level++) {
        char *file_name = level_path(quarry_path_name(path), level, job);
        quarry_bytes bytes = {0};
        if (level >= file_count) {
            ok = file_name && quarry_outputs_retire(outputs, folder, file_name, job);
        } else {
            ok = file_name &&
                 encode_level(&bytes, (rock_glb){.asset = asset, .name = name}, engine, level,
                              job) &&
                 (level == 0 ? quarry_outputs_add(outputs, path, bytes.data, bytes.size, job)
                             : quarry_outputs_add_in(outputs, folder, file_name, bytes.data,
                                                     bytes.size, job));
            json_array_append_new(files, json_string(file_name));
        }
        quarry_bytes_free(&bytes);
        quarry_free(file_name);
    }
    quarry_free(folder);
    return ok;
}
