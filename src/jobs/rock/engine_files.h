/* A finished rock as the files that an engine imports. */
#pragma once

#include "formats/builder/point.h"
#include "rock/asset/asset.h"
#include "system/file.h"

#include <jansson.h>

typedef struct {
    char text[40];
} quarry_rock_name;

typedef struct {
    const quarry_asset *asset;
    /* Nodes are named after this: never after the file, whose name could end in a suffix that an
     * engine acts on. */
    quarry_rock_name name;
    quarry_point place;
} quarry_engine_rock;

typedef struct {
    quarry_engine engine;
    const quarry_engine_rock *rocks; /* only one for Unreal */
    int rock_count;
    const quarry_mesh *look; /* holds the material for all */
    const char *atlas;       /* NULL, or the stem of the maps' names, if they lie beside the file */
} quarry_engine_file;

/* What a map's file is called after its stem, such as "_color.jpg". */
const char *quarry_map_ending(quarry_asset_map map);

/* Encodes the maps, so that each writer stores the same bytes. */
bool quarry_encode_maps(quarry_mesh *look, quarry_job *job);

/* Stages the encoded masks beside `path`, if there are any. `files` is as below. */
bool quarry_stage_masks(quarry_outputs *outputs, json_t *files, const quarry_mesh *look,
                        const char *path, quarry_job *job);

/* Before long work: fails if a rock at `path`, in any format, would clash with a file. */
bool quarry_check_engine_files(const quarry_asset_def *def, const char *path, quarry_job *job);

/* Stages `path`, a GLB, and for Unreal a file beside it for each further LOD. Each file's name is
 * appended to `files`, which may be NULL. */
bool quarry_stage_engine_files(quarry_outputs *outputs, json_t *files,
                               const quarry_engine_file *file, const char *path, quarry_job *job);

/* How many of the asset's LODs those files hold. */
static inline int quarry_engine_lod_count(const quarry_asset *asset, quarry_engine engine) {
    return engine == QUARRY_ENGINE_GODOT ? 1 : asset->lod_count;
}
