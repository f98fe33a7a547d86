#include "jobs/rock/rock_file.h"

#include "base/text.h"
#include "formats/gltf/private.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/mesh/normals.h"
#include "geometry/raster/shade.h"
#include "rock/sculpt/options.h"
#include "rock/sculpt/sculpt.h"

#include <stdio.h>
#include <string.h>

/* Radians. */
static const float THUMBNAIL_AZIMUTH = 0.5f, THUMBNAIL_ELEVATION = 0.4f;
/* The sketch's light suits pale clay, and stone is darker. */
static const float THUMBNAIL_EXPOSURE = 1.9f;
static const float THUMBNAIL_FILL = 0.92f;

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

quarry_rock_name quarry_name_rock(const quarry_rock_def *rock) {
    quarry_rock_name name;
    word preset = preset_name(rock->preset);
    snprintf(name.text, sizeof name.text, "%.*s_%u", preset.length, preset.text, rock->seed);
    return name;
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
    return true;
}

/* To a micrometre. */
static json_t *json_metres(float metres) {
    return json_real(round(1e6 * metres) / 1e6);
}

static bool describe(json_t *summary, const quarry_rock_def *rock, const quarry_mesh *mesh,
                     quarry_job *job) {
    word preset = preset_name(rock->preset);
    float metres = isnan(rock->metres) ? quarry_find_preset(rock->preset)->metres : rock->metres;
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

static bool stage_glb(quarry_outputs *outputs, json_t *summary, const quarry_asset *asset,
                      const quarry_rock_order *order, const char *path, quarry_job *job) {
    quarry_engine engine = order->asset.engine;
    json_t *files = json_array();
    json_int_t corners = (json_int_t)asset->collider.vertex_count;
    json_int_t pieces = (json_int_t)asset->pieces.fracture.piece_count;
    return quarry_json_put(summary, "files", files, job) &&
           quarry_stage_engine_files(outputs, files, asset, engine,
                                     quarry_name_rock(&order->rock).text, path, job) &&
           describe_levels(summary, asset, quarry_engine_lod_count(asset, engine), job) &&
           (pieces == 0 || quarry_json_put(summary, "pieces", json_integer(pieces), job)) &&
           quarry_json_put(summary, "collider_vertices", json_integer(corners), job);
}

bool quarry_prepare_rock_material(quarry_asset *asset, const quarry_rock_def *rock,
                                  quarry_job *job) {
    /* Engines that name a material's asset after it would take two rocks' for one. */
    quarry_material *material = asset->lods[0].materials;
    snprintf(material->name, sizeof material->name, "%s_stone", quarry_name_rock(rock).text);
    return quarry_progress(job, "encoding the maps", 0.0f) && quarry_encode_asset_maps(asset, job);
}

/* Only a GLB holds more than the finest LOD, and only it and an OBJ hold maps. */
static bool make(quarry_asset *asset, const quarry_rock_order *order, const char *path,
                 quarry_job *job) {
    if (order->bare) {
        quarry_rock_shape shape = quarry_plan_rock(&order->rock);
        return quarry_sculpt_rock(&asset->lods[0], &shape, order->rock.detail, job);
    }
    quarry_asset_def def = order->asset;
    if (!quarry_ends_with(path, ".glb"))
        def.lods = 1;
    if (!quarry_ends_with(path, ".glb") && !quarry_ends_with(path, ".obj"))
        return quarry_make_asset_meshes(asset, &order->rock, &def, job) &&
               quarry_mesh_smooth_normals(&asset->lods[0], job);
    return quarry_make_asset(asset, &order->rock, &def, job) &&
           quarry_prepare_rock_material(asset, &order->rock, job);
}

static bool stage_finest(quarry_outputs *outputs, json_t *summary, const quarry_mesh *mesh,
                         const char *path, quarry_job *job) {
    json_t *files = json_pack("[o*]", json_string(quarry_path_name(path)));
    return quarry_json_put(summary, "files", files, job) &&
           quarry_mesh_stage(outputs, mesh, path, job);
}

/* Round the rock itself: its box, seen from a corner, is much larger. */
static quarry_view close_view(const quarry_mesh *mesh, int width, int height) {
    quarry_view view = quarry_view_of(quarry_mesh_bounds(mesh), THUMBNAIL_AZIMUTH,
                                      THUMBNAIL_ELEVATION, width, height);
    quarry_box seen = quarry_empty_box();
    for (size_t i = 0; i < mesh->vertex_count; i++)
        seen = quarry_box_with(seen, quarry_view_project(&view, mesh->positions[i]));
    vec3s middle = quarry_box_centre(seen), extent = quarry_box_size(seen);
    view.centre =
        quarry_along(view.centre, view.right, (middle.x - 0.5f * width) / view.pixels_per_unit);
    view.centre =
        quarry_along(view.centre, view.up, (0.5f * height - middle.y) / view.pixels_per_unit);
    view.pixels_per_unit *= THUMBNAIL_FILL * glm_min(width / extent.x, height / extent.y);
    return view;
}

/* The sketch reads no normal map, so flat faces show the form better than the LOD's normals. */
static bool draw(quarry_image *thumbnail, const quarry_mesh *mesh, quarry_job *job) {
    quarry_mesh faceted = *mesh;
    faceted.normals = NULL;
    quarry_material brightened;
    if (mesh->material_count > 0) {
        brightened = mesh->materials[0];
        brightened.color = glms_vec4(glms_vec3_fill(THUMBNAIL_EXPOSURE), 1.0f);
        faceted.materials = &brightened;
    }
    quarry_view view = close_view(mesh, thumbnail->width, thumbnail->height);
    return quarry_rasterize_shaded(thumbnail, &faceted, &view, NULL, job);
}

bool quarry_write_rock(json_t *summary, quarry_image *thumbnail, const quarry_rock_order *order,
                       const char *path, quarry_job *job) {
    quarry_asset asset = {0};
    quarry_outputs outputs = {0};
    const quarry_mesh *finest = &asset.lods[0];
    bool is_for_engine = !order->bare && quarry_ends_with(path, ".glb");
    bool ok = make(&asset, order, path, job) && describe(summary, &order->rock, finest, job) &&
              (is_for_engine ? stage_glb(&outputs, summary, &asset, order, path, job)
                             : stage_finest(&outputs, summary, finest, path, job)) &&
              (!thumbnail || draw(thumbnail, finest, job)) && quarry_progress(job, NULL, 1.0f) &&
              quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    quarry_asset_release(&asset);
    return ok;
}
