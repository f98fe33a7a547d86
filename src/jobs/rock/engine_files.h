/* A finished rock as the files that an engine imports. */
#pragma once

#include "rock/asset/asset.h"
#include "system/file.h"

#include <jansson.h>

/* Encodes the maps, so that each writer stores the same bytes: colour as JPEG, data as PNG. */
bool quarry_encode_asset_maps(quarry_asset *asset, quarry_job *job);

/* Before long work: fails if a rock at `path`, in any format, would clash with a file. */
bool quarry_check_engine_files(const quarry_asset_def *def, const char *path, quarry_job *job);

/* Stages `path`, a GLB, and for Unreal a file beside it for each further LOD. Nodes are named after
 * `name`: never the file's, which could end in a suffix that an engine acts on. Each file's name is
 * appended to `files`, which may be NULL. */
bool quarry_stage_engine_files(quarry_outputs *outputs, json_t *files, const quarry_asset *asset,
                               quarry_engine engine, const char *name, const char *path,
                               quarry_job *job);

/* How many of the asset's LODs those files hold. */
static inline int quarry_engine_lod_count(const quarry_asset *asset, quarry_engine engine) {
    return engine == QUARRY_ENGINE_GODOT ? 1 : asset->lod_count;
}
