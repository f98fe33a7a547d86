/* Which UVs a map is read at. A mesh has one set, so each material has the choice of its first map
 * baked into that. */
#pragma once

#include "base/maths.h"

#include <jansson.h>

typedef struct {
    size_t set;
    float offset[2], scale[2], rotation;
    /* Of a baked choice that a map can't be restated from: the set in which the annex has the same
     * UVs untransformed. Otherwise 0. */
    size_t spare_set;
} quarry_uv_choice;

#define QUARRY_FIRST_UVS ((quarry_uv_choice){.scale = {1, 1}})

/* That of a glTF material's reference to a texture. */
quarry_uv_choice quarry_read_uv_choice(const json_t *reference);

bool quarry_same_uv_choice(const quarry_uv_choice *a, const quarry_uv_choice *b);
vec2s quarry_transform_uv(const quarry_uv_choice *choice, vec2s uv);

/* The reverse. Along an axis that is scaled to nothing, any value will do. */
vec2s quarry_untransform_uv(const quarry_uv_choice *choice, vec2s uv);

/* The number of a file's set beside a mesh that has `baked`, which changes places with the first.
 */
static inline size_t quarry_rebased_set(size_t set, const quarry_uv_choice *baked) {
    return set == baked->set ? 0 : set == 0 ? baked->set : set;
}

/* Restates `choice` for a mesh that has `baked`. False, and no change, if that takes a shear. */
bool quarry_rebase_uv_choice(quarry_uv_choice *choice, const quarry_uv_choice *baked);
