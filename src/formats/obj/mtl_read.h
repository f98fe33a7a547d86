/* The materials that an OBJ uses, and the MTL files that describe them. */
#pragma once

#include "formats/builder/annex_builder.h"

/* A map's -o, -s and -clamp. */
typedef struct {
    float offset[2], scale[2];
    bool clamps;
} quarry_mtl_placement;

/* A remainder's reference to one of the builder's textures, or with QUARRY_NO_INDEX to the
 * material's own map. NULL on failure. */
json_t *quarry_mtl_reference(const quarry_mtl_placement *placement, uint32_t texture,
                             quarry_job *job);

/* Starts with the builder and the folder alone. The JSON objects serve as tables of names. */
typedef struct {
    quarry_builder *builder;
    const char *folder;
    json_t *materials, *libraries, *textures, *foreign, *defined;
    quarry_mtl_placement (*placements)[QUARRY_MAP_COUNT]; /* of each material */
    json_t **remainders; /* likewise, and NULL while there is nothing to say */
} quarry_obj_materials;

/* The rest of a usemtl line, and of an mtllib line. They may come in either order. */
bool quarry_obj_use_material(quarry_obj_materials *materials, quarry_span name, quarry_job *job);
bool quarry_obj_note_library(quarry_obj_materials *materials, quarry_span name, quarry_job *job);

/* Fills in the materials that were used, and moves the UVs as their maps ask. A library that is
 * missing costs a warning. */
bool quarry_obj_read_libraries(quarry_obj_materials *materials, quarry_job *job);

void quarry_obj_materials_release(quarry_obj_materials *materials);

/* Blender's Ns for a roughness of zero. */
#define QUARRY_MTL_SHARPEST 1000.0
