/* A scene as one quantised, meshopt-compressed GLB. docs/scene-format.md gives the layout. */
#pragma once

#include "base/bytes.h"
#include "scene/scene.h"

#define QUARRY_SCENE_VERSION 2

/* "statue" or "meadow", or NULL for a kind that is never stored. */
const char *quarry_scene_kind_name(quarry_scene_kind kind);

/* Vertices and triangles are reordered, so nothing in the scene may refer to one by its index. */
bool quarry_scene_encode(quarry_bytes *file, const quarry_scene *scene, quarry_job *job);
bool quarry_scene_write(const quarry_scene *scene, const char *path, quarry_job *job);

/* Both leave the scene as {0} on failure. */
bool quarry_scene_decode(quarry_scene *scene, const uint8_t *data, size_t size, quarry_job *job);
bool quarry_scene_read(quarry_scene *scene, const char *path, quarry_job *job);

/* Whether the file is a GLB with Quarry's data in it, of any version, rather than a plain mesh. */
bool quarry_is_scene_file(const char *path);
