/* Pieces as glTF nodes for an engine, or as STL files for a printer. */
#pragma once

#include "formats/builder/point.h"
#include "formats/gltf/glb_builder.h"
#include "geometry/shatter/shatter.h"

/* Adds a node for each piece, and appends to the array `roots` those nodes that have no parent. The
 * pieces' materials are in the file already, counted from `first_material`. */
bool quarry_glb_add_pieces(quarry_glb *glb, json_t *roots, const quarry_pieces *pieces,
                           quarry_point origin, int first_material, quarry_job *job);

/* A material that is cut away entirely, for colliders that are nodes: a viewer that knows no naming
 * rule still shows only the model. Returns its index, or -1. */
int quarry_glb_collider_material(quarry_glb *glb, quarry_job *job);

/* Before long work: fails unless `path` is a GLB or a folder that can be written. */
bool quarry_check_pieces_output(const char *path, quarry_engine engine, quarry_job *job);

bool quarry_pieces_write(const quarry_pieces *pieces, quarry_point origin, const char *path,
                         quarry_job *job);
