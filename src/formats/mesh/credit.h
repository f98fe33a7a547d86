/* The copyright notice of a mesh file. Only glTF has a place for one. */
#pragma once

#include "base/bytes.h"

/* `notice` is for quarry_free, and NULL where there is none. */
bool quarry_mesh_decode_copyright(char **notice, quarry_span file, quarry_job *job);
bool quarry_mesh_read_copyright(char **notice, const char *path, quarry_job *job);
