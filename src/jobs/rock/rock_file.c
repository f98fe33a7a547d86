#include "jobs/rock/rock_file.h"

#include "base/text.h"
#include "formats/gltf/private.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/mesh/normals.h"
#include "jobs/rock/thumbnail.h"
#include "rock/sculpt/options.h"
#include "rock/volume/sculpture.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *text;
    int length;
} word;

static word preset_name(quarry_preset preset) {
    const char *text = QUARRY_PRESET_CHOICES;
    for (int i = 0; i < (int)preset; i++)
        text = strchr(text, '|') + 1;
    return (word){text, (int)strcspn(text, "|")};
}

quarry_rock_name quarry_name_rock(const quarry_rock_order *order) {
    const quarry_rock_def *rock = &order->rock;
    const char *stem = order->sources && rock->shape ? order->sources->stem : NULL;
    quarry_rock_name name;
    word preset = stem ? (word){stem, (int)strlen(stem)} : preset_name(rock->preset);
    snprintf(name.text, sizeof name.text, "%.*s_%u", preset.length, preset.text, rock->seed);
    return name;
}

quarry_point quarry_rock_origin(const quarry_rock_order *order) {
    const quarry_rock_sources *sources = order->sources;
    if (!sources || quarry_is_zero_point(sources->origin))
        return (quarry_point){0};
    vec3s size = quarry_box_size(quarry_mesh_bounds(&sources->blockout));
    vec3s scale = quarry_blockout_scale(&order->rock, size);
    const double *xyz = sources->origin.xyz;
    return (quarry_point){{xyz[0] * scale.x, xyz[1] * scale.y, xyz[2] * scale.z}};
}

bool quarry_check_rock_order(const quarry_rock_order *order, const char *path, quarry_job *job) {
    if (!quarry_check_rock_def(&order->rock, job) || !quarry_check_asset_def(&order->asset, job))
        return false;
    if (order->asset.engine != QUARRY_ENGINE_GLTF &&
        (order->bare || !quarry_ends_with(path, ".glb")))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--engine arranges LODs and a collider in a GLB, so it can't go with %s",
                           order->bare ? "--bare" : "another format");
    if (order->asset.pieces > 0 && (order->bare || !quarry_ends_with(path, ".glb")))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--pieces adds pieces to a finished rock's GLB, so it can't go with %s; "
                           "quarry shatter breaks any mesh",
                           order->bare ? "--bare" : "another format");
    if (order->asset.pieces > 0 && order->has_atlas)
        return quarry_fail(
            job, QUARRY_BAD_OPTION,
            "pieces have maps of their own, so give either --pieces or --atlas, not both");
    bool holds_maps =
        !order->bare && (quarry_ends_with(path, ".glb") || quarry_ends_with(path, ".obj"));
    if (order->asset.mask_maps && !holds_maps)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--mask-maps needs UVs: write a GLB or an OBJ, without --bare");
    if (order->bare && order->asset.style == QUARRY_STYLE_FLAT)
        return quarry_fail(job, QUARRY_BAD_OPTION, "give either --bare or --style flat, not both");
    if (order->has_atlas && (order->bare || !quarry_ends_with(path, ".glb")))
        return quarry_fail(job, QUARRY_BAD_OPTION, "--atlas needs GLB files, without --bare");
    return true;
}

/* To a micrometre. */
static json_t *json_metres(float metres) {
    return json_real(round(1e6 * metres) / 1e6);
}

static bool describe(json_t *summary, const quarry_rock_def *rock, const quarry_mesh *mesh,
                     quarry_job *job) {
    word preset = preset_name(rock->preset);
    float metres = rock->shape ? glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)))
                               : quarry_rock_metres(rock);
    return quarry_json_put(summary, "seed", json_integer(rock->seed), job) &&
           quarry_json_put(summary, "preset", json_stringn(preset.text, (size_t)preset.length),
                           job) &&
           quarry_json_put(summary, "size", json_metres(metres), job) &&
           quarry_json_put(summary, "triangles", json_integer((json_int_t)mesh->triangle_count),
                           job);
}

static bool describe_levels(json_t *summary, const quarry_asset *asset, int count,
                            quarry_job *job) {
    json_t *lods = json_array();
    bool ok = quarry_json_put(summary, "lods", lods, job);
    for (int level = 0; ok && level < count; level++) {
        json_t *lod =
            json_pack("{s:I, s:o}", "triangles", (json_int_t)asset->lods[level].triangle_count,
                      "error", json_metres(asset->errors[level]));
        ok = json_array_append_new(lods, lod) == 0 || quarry_fail_memory(job);
    }
    return ok;
}

static bool describe_asset(json_t *summary, const quarry_asset *asset, quarry_engine engine,
                           quarry_job *job) {
    json_int_t corners = 0, pieces = (json_int_t)asset->pieces.fracture.piece_count;
    for (int part = 0; part < asset->part_count; part++)
        corners += (json_int_t)asset->parts[part].vertex_count;
    return describe_levels(summary, asset, quarry_engine_lod_count(asset, engine), job) &&
           (pieces == 0 || quarry_json_put(summary, "pieces", json_integer(pieces), job)) &&
           quarry_json_put(summary, "colliders", json_integer(asset->part_count), job) &&
           quarry_json_put(summary, "collider_vertices", json_integer(corners), job);
}

static bool stage_glb(quarry_outputs *outputs, json_t *summary, const quarry_asset *asset,
                      const quarry_rock_order *order, const char *path, quarry_job *job) {
    json_t *files = json_array();
    quarry_engine_rock rock = {asset, quarry_name_rock(order), quarry_rock_origin(order)};
    quarry_engine_file file = {order->asset.engine, &rock, 1, asset->lods,
                               order->atlas ? order->atlas->name : NULL};
    return quarry_json_put(summary, "files", files, job) &&
           quarry_stage_engine_files(outputs, files, &file, path, job);
}

bool quarry_finish_rock_material(quarry_asset *asset, const quarry_rock_order *order,
                                 quarry_job *job) {
    quarry_material *material = asset->lods[0].materials;
    if (!material)
        return true;
    /* Engines that name a material's asset after it would take two rocks' for one. */
    snprintf(material->name, sizeof material->name, "%s_stone",
             order->atlas ? order->atlas->name : quarry_name_rock(order).text);
    if (order->atlas)
        quarry_move_into_atlas(order->atlas, order->tile, asset);
    return quarry_progress(job, "encoding the maps", 0.0f) &&
           quarry_encode_maps(asset->lods, job) &&
           quarry_encode_maps(&asset->pieces.fracture.mesh, job);
}

/* Only a GLB holds more than the finest LOD, and only it and an OBJ hold maps. */
static bool make(quarry_asset *asset, const quarry_rock_order *order, const char *path,
                 quarry_job *job) {
    if (order->bare) {
        quarry_sculpture sculpture;
        bool ok = quarry_sculpture_create(&sculpture, &order->rock, order->rock.detail, job);
        asset->lods[0] = sculpture.mesh;
        return ok;
    }
    quarry_asset_def def = order->asset;
    if (order->atlas)
        def.texture = order->atlas->tiles[order->tile].size;
    if (!quarry_ends_with(path, ".glb"))
        def.lods = 1;
    if (quarry_ends_with(path, ".glb") || quarry_ends_with(path, ".obj") ||
        def.style == QUARRY_STYLE_FLAT)
        return quarry_make_asset(asset, &order->rock, &def, job);
    return quarry_make_asset_meshes(asset, &order->rock, &def, job) &&
           quarry_mesh_smooth_normals(&asset->lods[0], job);
}

bool quarry_make_ordered_rock(quarry_asset *asset, json_t *summary, const quarry_rock_order *order,
                              const char *path, quarry_job *job) {
    if (!make(asset, order, path, job))
        return job->status == QUARRY_BAD_MESH && order->sources && order->sources->shape_path &&
               quarry_blame(job, order->sources->shape_path);
    return describe(summary, &order->rock, asset->lods, job) &&
           (order->bare || !quarry_ends_with(path, ".glb") ||
            describe_asset(summary, asset, order->asset.engine, job));
}

bool quarry_stage_rock_mesh(quarry_outputs *outputs, const quarry_mesh *mesh, quarry_point origin,
                            const char *path, quarry_job *job) {
    if (!quarry_ends_with(path, ".stl"))
        return quarry_mesh_stage(outputs, mesh, origin, path, job);
    quarry_mesh turned = {mesh->vertex_count, .triangle_count = mesh->triangle_count,
                          .indices = mesh->indices};
    turned.positions =
        quarry_duplicate(mesh->positions, mesh->vertex_count, sizeof *mesh->positions, job);
    if (!turned.positions)
        return false;
    for (vec3s *at = turned.positions; at < turned.positions + turned.vertex_count; at++)
        *at = quarry_vec3(at->x, -at->z, at->y);
    origin = (quarry_point){{origin.xyz[0], -origin.xyz[2], origin.xyz[1]}};
    bool ok = quarry_mesh_stage(outputs, &turned, origin, path, job);
    quarry_free(turned.positions);
    return ok;
}

static bool stage_finest(quarry_outputs *outputs, json_t *summary, const quarry_mesh *mesh,
                         const quarry_rock_order *order, const char *path, quarry_job *job) {
    json_t *files = json_pack("[o*]", json_string(quarry_path_name(path)));
    return quarry_json_put(summary, "files", files, job) &&
           quarry_stage_rock_mesh(outputs, mesh, quarry_rock_origin(order), path, job);
}

bool quarry_write_rock(json_t *summary, quarry_image *thumbnail, const quarry_rock_order *order,
                       const char *path, quarry_job *job) {
    quarry_asset asset = {0};
    quarry_outputs outputs = {0};
    const quarry_mesh *finest = &asset.lods[0];
    bool is_for_engine = !order->bare && quarry_ends_with(path, ".glb");
    bool ok = quarry_make_ordered_rock(&asset, summary, order, path, job) &&
              (!thumbnail || quarry_draw_thumbnail(thumbnail, finest, job)) &&
              quarry_finish_rock_material(&asset, order, job) &&
              (is_for_engine ? stage_glb(&outputs, summary, &asset, order, path, job)
                             : stage_finest(&outputs, summary, finest, order, path, job)) &&
              quarry_stage_masks(&outputs, json_object_get(summary, "files"), finest, path, job) &&
              quarry_progress(job, NULL, 1.0f) && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    quarry_asset_release(&asset);
    return ok;
}
