#include "jobs/rock/engine_files.h"

#include "formats/codecs/image_file.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"
#include "formats/pieces/piece_files.h"
#include "system/ownership.h"

#include <stdio.h>

enum {
    NAME_SIZE = 96,
};

/* MSFT_screencoverage switches LODs where the next is less than a pixel off on a screen so tall. */
static const float SCREEN_HEIGHT = 1080.0f;

/* JPEG at these qualities keeps full chroma, so a map's channels don't bleed into each other. */
static const struct {
    const char *ending;
    int quality;
} map_files[QUARRY_ASSET_MAP_COUNT] = {
    {"_color.jpg", 90}, {"_normal.jpg", 92}, {"_surface.jpg", 90}, {"_masks.png", QUARRY_LOSSLESS}};

const char *quarry_map_ending(quarry_asset_map map) {
    return map_files[map].ending;
}

bool quarry_encode_maps(quarry_mesh *look, quarry_job *job) {
    quarry_job outcomes[QUARRY_ASSET_MAP_COUNT];
#pragma omp parallel for schedule(static, 1) num_threads(quarry_threads(job))
    for (size_t map = 0; map < look->texture_count; map++) {
        quarry_texture *texture = &look->textures[map];
        outcomes[map] = quarry_default_job();
        quarry_bytes_free(&texture->encoded);
        quarry_image_encode(&texture->encoded, &texture->image,
                            quarry_image_format_named(map_files[map].ending),
                            map_files[map].quality, &outcomes[map]);
    }
    for (size_t map = 0; map < look->texture_count; map++)
        if (outcomes[map].status != QUARRY_OK)
            return quarry_fail_with(job, outcomes[map].status, outcomes[map].message);
    return true;
}

bool quarry_stage_masks(quarry_outputs *outputs, json_t *files, const quarry_mesh *look,
                        const char *path, quarry_job *job) {
    if (look->texture_count <= QUARRY_ASSET_MASKS)
        return true;
    const quarry_bytes *png = &look->textures[QUARRY_ASSET_MASKS].encoded;
    char *folder = quarry_path_folder(path, job);
    char *name =
        quarry_path_with_ending(quarry_path_name(path), quarry_map_ending(QUARRY_ASSET_MASKS), job);
    bool ok =
        folder && name && quarry_outputs_add_in(outputs, folder, name, png->data, png->size, job);
    if (ok)
        json_array_append_new(files, json_string(name));
    quarry_free(name);
    quarry_free(folder);
    return ok;
}

typedef struct {
    quarry_glb glb;
    const quarry_asset *asset; /* the rock being added */
    const char *name;
    int material, clear_material; /* the second is -1 until it is needed */
    json_t *roots;                /* the scene's nodes */
    quarry_point place;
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

static int node_count(const rock_glb *file) {
    return (int)json_array_size(json_object_get(file->glb.root, "nodes"));
}

/* For each node that has no parent. */
static bool put_place(const rock_glb *file, json_t *node, quarry_job *job) {
    const double *xyz = file->place.xyz;
    return node &&
           (quarry_is_zero_point(file->place) ||
            quarry_json_put(node, "translation", json_pack("[fff]", xyz[0], xyz[1], xyz[2]), job));
}

/* Puts the nodes from `first` up to `end` in the scene, at the rock's place. */
static bool add_roots(rock_glb *file, int first, int end, quarry_job *job) {
    for (int index = first; index < end; index++) {
        json_t *node = json_array_get(json_object_get(file->glb.root, "nodes"), (size_t)index);
        if (json_array_append_new(file->roots, json_integer(index)) != 0)
            return quarry_fail_memory(job);
        if (!put_place(file, node, job))
            return false;
    }
    return true;
}

static node_name collider_name(const rock_glb *file, quarry_engine engine, int part) {
    char number[16] = "";
    if (file->asset->part_count > 1)
        snprintf(number, sizeof number, "%d", part);
    node_name result;
    /* Unreal takes the mesh's name from between the first and the last underscore. Godot strips its
     * suffix, and what is left must differ from the rock's name. */
    if (engine == QUARRY_ENGINE_UNREAL)
        snprintf(result.text, sizeof result.text, "UCX_%s_%02d", file->name, part);
    else
        snprintf(result.text, sizeof result.text, "%s_collider%s%s", file->name, number,
                 engine == QUARRY_ENGINE_GODOT ? "-convcolonly" : "");
    return result;
}

static bool add_colliders(rock_glb *file, quarry_engine engine, quarry_job *job) {
    if (file->clear_material < 0)
        file->clear_material = quarry_glb_collider_material(&file->glb, job);
    bool ok = file->clear_material >= 0;
    for (int part = 0; ok && part < file->asset->part_count; part++)
        ok = add_node(file, &file->asset->parts[part], collider_name(file, engine, part).text,
                      file->clear_material, job);
    return ok;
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

/* The share of the screen below which each LOD gives way: of its area as Babylon.js reads it, or of
 * its height as UnityGLTF does. The last never gives way. */
static json_t *screen_coverages(const quarry_asset *asset, bool of_height) {
    float across = glms_vec3_norm(quarry_box_size(quarry_mesh_bounds(&asset->lods[0])));
    float coverages[QUARRY_MOST_LODS] = {0}, height = 1.0f;
    for (int level = 1; level < asset->lod_count; level++) {
        height = glm_min(0.9f * height, across / (asset->errors[level] * SCREEN_HEIGHT));
        coverages[level - 1] = of_height ? height : height * height;
    }
    return quarry_json_floats(coverages, (size_t)asset->lod_count);
}

/* The finest LOD is in the scene, and the others hang on it. Returns its extras for Quarry, or
 * NULL. */
static json_t *add_lod_chain(rock_glb *file, bool of_height, quarry_job *job) {
    int first = node_count(file), count = file->asset->lod_count;
    json_t *finest = add_lod(file, 0, file->name, job), *extras = json_object_get(finest, "extras");
    bool ok = finest && add_roots(file, first, first + 1, job);
    for (int level = 1; ok && level < count; level++)
        ok = put_place(file, add_lod(file, level, lod_name(file->name, level).text, job), job);
    if (ok && count > 1)
        ok = quarry_glb_declare(&file->glb, "MSFT_lod", false, job) &&
             quarry_json_put(extras, "MSFT_screencoverage",
                             screen_coverages(file->asset, of_height), job) &&
             quarry_json_put(
                 finest, "extensions",
                 json_pack("{s:{s:o}}", "MSFT_lod", "ids", json_range(first + 1, first + count)),
                 job);
    return ok ? json_object_get(extras, "quarry") : NULL;
}

/* The colliders have no nodes, as some viewers show all. */
static bool arrange_for_gltf(rock_glb *file, quarry_job *job) {
    const quarry_asset *asset = file->asset;
    json_t *extras = add_lod_chain(file, false, job);
    int first = (int)json_array_size(json_object_get(file->glb.root, "meshes"));
    bool ok = extras != NULL;
    for (int part = 0; ok && part < asset->part_count; part++)
        ok = quarry_glb_add_mesh(&file->glb, &asset->parts[part],
                                 collider_name(file, QUARRY_ENGINE_GLTF, part).text, -1, job) >= 0;
    return ok &&
           quarry_json_put(extras, "collider_meshes", json_range(first, first + asset->part_count),
                           job) &&
           (asset->part_count > 1 ||
            quarry_json_put(extras, "collider_mesh", json_integer(first), job));
}

static bool arrange_for_unity(rock_glb *file, quarry_job *job) {
    int first = node_count(file);
    for (int level = 0; level < file->asset->lod_count; level++)
        if (!add_lod(file, level, lod_name(file->name, level).text, job))
            return false;
    if (!add_colliders(file, QUARRY_ENGINE_UNITY, job))
        return false;
    json_t *group = json_pack("{s:s, s:o}", "name", file->name, "children",
                              json_range(first, node_count(file)));
    int index = quarry_glb_add(&file->glb, "nodes", group, job);
    return index >= 0 && add_roots(file, index, index + 1, job);
}

static bool arrange(rock_glb *file, quarry_engine engine, quarry_job *job) {
    if (engine == QUARRY_ENGINE_GLTF)
        return arrange_for_gltf(file, job);
    if (engine == QUARRY_ENGINE_UNITY)
        return arrange_for_unity(file, job);
    bool has_chain = engine == QUARRY_ENGINE_UNITYGLTF;
    int first = node_count(file) + (has_chain ? file->asset->lod_count : 0);
    return (has_chain ? add_lod_chain(file, true, job) : add_lod(file, 0, file->name, job)) &&
           add_colliders(file, engine, job) && add_roots(file, first, node_count(file), job);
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
    if (index < 0 ||
        !quarry_glb_add_pieces(&file->glb, json_object_get(group, "children"), &file->asset->pieces,
                               (quarry_point){0}, file->material, job))
        return false;
    if (engine != QUARRY_ENGINE_GLTF)
        return add_roots(file, index, index + 1, job);
    json_t *scene = json_pack("{s:s, s:[i]}", "name", "pieces", "nodes", index);
    return quarry_glb_add(&file->glb, "scenes", scene, job) >= 0 && put_place(file, group, job);
}

/* The maps are files beside this one. */
static int add_atlas_material(quarry_glb *glb, const char *name, const char *stem,
                              quarry_job *job) {
    for (int map = 0; map < QUARRY_ASSET_MASKS; map++) {
        json_t *image = json_pack("{s:s+}", "uri", stem, quarry_map_ending(map));
        if (quarry_glb_add(glb, "images", image, job) < 0 ||
            quarry_glb_add(glb, "textures", json_pack("{s:i}", "source", map), job) < 0)
            return -1;
    }
    json_t *pbr =
        json_pack("{s:{s:i}, s:{s:i}, s:i}", "baseColorTexture", "index", QUARRY_ASSET_COLOR,
                  "metallicRoughnessTexture", "index", QUARRY_ASSET_SURFACE, "metallicFactor", 0);
    json_t *material = json_pack(
        "{s:s, s:o, s:{s:i}, s:{s:i}}", "name", name, "pbrMetallicRoughness", pbr, "normalTexture",
        "index", QUARRY_ASSET_NORMAL, "occlusionTexture", "index", QUARRY_ASSET_SURFACE);
    return quarry_glb_add(glb, "materials", material, job);
}

static bool fill_main_file(rock_glb *file, const quarry_engine_file *def, quarry_job *job) {
    file->material =
        def->atlas && def->look->uvs
            ? add_atlas_material(&file->glb, def->look->materials->name, def->atlas, job)
            : quarry_glb_add_materials(&file->glb, def->look, job);
    json_t *scene = json_pack("{s:[]}", "nodes");
    file->roots = json_object_get(scene, "nodes");
    bool ok = quarry_glb_add(&file->glb, "scenes", scene, job) >= 0 && file->material >= 0;
    for (const quarry_engine_rock *rock = def->rocks; ok && rock < def->rocks + def->rock_count;
         rock++) {
        file->asset = rock->asset;
        file->name = rock->name.text;
        file->place = rock->place;
        bool is_broken = rock->asset->pieces.fracture.piece_count > 0;
        ok = (!is_broken || add_inner_material(file, job)) && arrange(file, def->engine, job) &&
             (!is_broken || add_pieces(file, def->engine, job));
    }
    return ok;
}

/* The material is a name alone, by which the LOD finds the main file's. */
static bool fill_lod_file(rock_glb *file, const quarry_engine_file *def, int level,
                          quarry_job *job) {
    json_t *material = json_pack("{s:s, s:{s:i}}", "name", def->look->materials->name,
                                 "pbrMetallicRoughness", "metallicFactor", 0);
    file->material = quarry_glb_add(&file->glb, "materials", material, job);
    return file->material >= 0 &&
           put_place(file, add_lod(file, level, lod_name(def->rocks->name.text, level).text, job),
                     job);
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
    char *masks = ok && def->mask_maps
                      ? quarry_path_with_ending(path, quarry_map_ending(QUARRY_ASSET_MASKS), job)
                      : NULL;
    ok = ok && (!def->mask_maps || (masks && quarry_check_output_file(masks, job)));
    quarry_free(masks);
    return ok;
}

static bool encode_level(quarry_bytes *bytes, const quarry_engine_file *def, int level,
                         quarry_job *job) {
    rock_glb file = {.asset = def->rocks->asset, .clear_material = -1, .place = def->rocks->place};
    bool ok = quarry_glb_start(&file.glb, false, job);
    file.glb.keeps_doubles = !quarry_is_zero_point(file.place);
    ok = ok &&
         (level > 0 ? fill_lod_file(&file, def, level, job) : fill_main_file(&file, def, job)) &&
         quarry_glb_finish(&file.glb, bytes, job);
    quarry_glb_release(&file.glb);
    return ok;
}

bool quarry_stage_engine_files(quarry_outputs *outputs, json_t *files,
                               const quarry_engine_file *file, const char *path, quarry_job *job) {
    int file_count = file->engine == QUARRY_ENGINE_UNREAL ? file->rocks->asset->lod_count : 1;
    char *folder = quarry_path_folder(path, job);
    bool ok = folder != NULL;
    for (int level = 0; ok && level < QUARRY_MOST_LODS; level++) {
        char *file_name = level_path(quarry_path_name(path), level, job);
        quarry_bytes bytes = {0};
        if (level >= file_count) {
            ok = file_name && quarry_outputs_retire(outputs, folder, file_name, job);
        } else {
            ok = file_name && encode_level(&bytes, file, level, job) &&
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
