/* Baking onto a new surface the maps that a quarry_material has no place for, such as a coat's. */
#pragma once

#include "formats/annex/remainder.h"
#include "geometry/rays/rays.h"

typedef struct {
    const quarry_mesh *mesh; /* the new surface */
    uint32_t material;       /* a baked one of it, or any if it `is_unwrapped` */
    bool is_unwrapped;       /* by quarry_unwrap_for_rebaking */
    const quarry_mesh *old;
    const quarry_rays *rays; /* of the old surface */
    /* Whether the maps are wanted on a triangle of that material. May be NULL. */
    bool (*covers)(const void *user, size_t triangle);
    /* A set of UVs at a point of the old surface. False where the maps do not apply. Runs on
     * several threads at once. */
    bool (*find_uv)(vec2s *uv, const void *user, const quarry_nearest *point, size_t set);
    /* Fills `picture` with a copy of a reference's, and gives its sampler or NULL. */
    bool (*load)(quarry_bytes *picture, const json_t **sampler, const void *user,
                 const json_t *reference, quarry_job *job);
    /* Makes an empty reference name a new picture, whose bytes it may take. */
    bool (*store)(json_t *reference, quarry_bytes *picture, const void *user, quarry_job *job);
    const void *user;
    bool tints;   /* colour maps by the old vertex colours, which the new surface lacks */
    json_t *done; /* lets materials share a map that they shared; starts NULL, for json_decref */
} quarry_rebaking;

/* Whether a material of an edited mesh, which may have none, is that of a surface that was rebuilt
 * with vertex colours. Those that were there before have a `part`. */
static inline bool quarry_is_plain(const quarry_mesh *mesh, size_t material) {
    return mesh->material_count == 0 ||
           (!mesh->materials[material].part &&
            mesh->materials[material].maps[QUARRY_MAP_COLOR] == QUARRY_NO_INDEX);
}

/* Gives UVs to the plain triangles, if there are any. The others keep theirs. */
bool quarry_unwrap_for_rebaking(quarry_mesh *mesh, quarry_job *job);

/* Bakes anew every map of the glTF material whose reference has QUARRY_TEXTURE_TAG. Normals and
 * directions are turned into the new tangent frame, for which an even anisotropy gets a map too. A
 * material that `has_baked_maps` also shows those of the work's. */
bool quarry_rebake_maps(json_t *material, bool has_baked_maps, quarry_rebaking *work,
                        quarry_job *job);

/* Bakes anew the map of labels that the holder's member `key` refers to, without blending them. */
bool quarry_rebake_labels(json_t *holder, const char *key, quarry_rebaking *work, quarry_job *job);
