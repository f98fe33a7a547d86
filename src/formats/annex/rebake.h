/* Baking onto a new surface the maps that a quarry_material has no place for, such as a coat's. */
#pragma once

#include "formats/annex/remainder.h"
#include "geometry/rays/rays.h"

typedef struct {
    const quarry_mesh *mesh; /* the new surface */
    uint32_t material;       /* a baked one of it */
    const quarry_rays *rays; /* of the old surface */
    /* Whether the map is wanted on a triangle of that material. May be NULL. */
    bool (*covers)(const void *user, size_t triangle);
    /* A set of UVs at a point of the old surface. False where the map does not apply. Runs on
     * several threads at once. */
    bool (*find_uv)(vec2s *uv, const void *user, const quarry_nearest *point, size_t set);
    const void *user;
} quarry_rebaking;

/* Not on a surface with no maps of its own, nor a map of directions, which depend on the old UVs.
 */
bool quarry_can_rebake(const quarry_rebaking *work, const char *key);

/* Fills `encoded`, and takes the old set and transform off `reference`. `sampler` may be NULL. */
bool quarry_rebake_map(quarry_bytes *encoded, json_t *reference, const json_t *sampler,
                       const quarry_bytes *picture, const quarry_rebaking *work, quarry_job *job);
