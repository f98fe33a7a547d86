/* Finding and renumbering the references in a glTF's JSON. Members named "extras" are skipped. */
#pragma once

#include "formats/common/json.h"

/* Marks the meshes and images whose data still lies in the source, by their index there. */
#define QUARRY_SOURCE_TAG "quarry source"

#define QUARRY_FEATURES "EXT_mesh_features"

/* Whether a member is a material's reference to a texture, in an extension too. */
bool quarry_is_texture_info(const char *key, const json_t *value);

/* Whether a member may name something by its number, other than in a reference to a texture. */
bool quarry_has_whole_number(const char *key, json_t *value);

/* For each item of the top-level `list`, how many members named `key` within the top-level `users`
 * refer to it. For quarry_free, or NULL. */
size_t *quarry_count_references(json_t *root, const char *list, const char *users, const char *key,
                                quarry_job *job);

/* Drops the items that have no such reference, unless `spared` marks them, and renumbers the
 * references. `spared` may be NULL. */
bool quarry_prune_list(json_t *root, const char *list, const char *users, const char *key,
                       const bool *spared, quarry_job *job);

/* Lists an extension as used and required only while some object has it. */
bool quarry_prune_extension_lists(json_t *root, quarry_job *job);
