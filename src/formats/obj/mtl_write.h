/* The MTL and the maps that go beside an OBJ. */
#pragma once

#include "formats/builder/mesh_format.h"

/* The first line of both. */
#define QUARRY_OBJ_MARK "# Written by Quarry\n"

/* Stages the files, and appends the mtllib line to `obj`. */
bool quarry_mtl_stage(quarry_bytes *obj, const quarry_mesh_target *target, quarry_job *job);

/* Whether materials would share a name, so that all must be numbered. */
bool quarry_mtl_needs_numbers(const quarry_mesh *mesh);

/* Appends a line of `key` and the material's name. */
bool quarry_mtl_append_name(quarry_bytes *file, const char *key, const quarry_mesh *mesh,
                            size_t material, bool is_numbered, quarry_job *job);
