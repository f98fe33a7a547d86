#pragma once

#include "formats/builder/mesh_format.h"

quarry_mesh_reader quarry_read_off;
