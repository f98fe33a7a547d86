#pragma once

#include "formats/builder/mesh_format.h"

quarry_mesh_writer quarry_write_glb;
