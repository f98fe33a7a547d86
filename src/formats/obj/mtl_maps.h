/* The maps that an MTL names for a material. */
#pragma once

#include "formats/common/text_reader.h"
#include "formats/obj/mtl_read.h"

typedef struct {
    quarry_span key, name; /* the name is empty if the material has no such map */
    quarry_mtl_placement placement;
    float strength;   /* its -bm */
    char options[96]; /* the rest, each after a blank */
    bool gives_normals, is_foreign;
} quarry_mtl_map;

/* Those that are packed into one picture are neighbours. */
typedef enum {
    QUARRY_MTL_COLOR,
    QUARRY_MTL_OPACITY,
    QUARRY_MTL_ROUGHNESS,
    QUARRY_MTL_METAL,
    QUARRY_MTL_NORMAL,
    QUARRY_MTL_OCCLUSION,
    QUARRY_MTL_EMISSIVE,
    QUARRY_MTL_MAP_COUNT,
} quarry_mtl_role;

/* Starts as {0}, and borrows from the MTL's text. */
typedef struct {
    quarry_mtl_map of[QUARRY_MTL_MAP_COUNT];
    quarry_mtl_map *others; /* that have no role; for quarry_free */
    size_t other_count, other_capacity;
} quarry_mtl_maps;

bool quarry_is_mtl_map_key(quarry_span key);

/* Takes the rest of a map's line. */
bool quarry_mtl_note_map(quarry_mtl_maps *maps, quarry_span key, quarry_text *text,
                         quarry_job *job);

/* At the end of a material's lines, reads the maps that were noted, and empties `maps`. */
bool quarry_mtl_read_maps(quarry_mtl_maps *maps, quarry_obj_materials *materials, size_t material,
                          quarry_job *job);

/* For the tables of names in quarry_obj_materials. */
const json_t *quarry_mtl_look_up(const json_t *table, quarry_span name);
bool quarry_mtl_enter(json_t **table, quarry_span name, size_t value, quarry_job *job);

quarry_span quarry_mtl_unquoted(quarry_span name);
bool quarry_is_same_placement(const quarry_mtl_placement *a, const quarry_mtl_placement *b);
