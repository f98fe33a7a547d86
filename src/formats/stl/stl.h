#pragma once

#include "formats/builder/mesh_format.h"

quarry_mesh_reader quarry_read_stl;
quarry_mesh_writer quarry_write_stl;

/* Whether the size is the one that a binary STL's count gives. Its first bytes may be anything. */
bool quarry_is_binary_stl(quarry_span file);
