/* What stands in a glTF's default scene besides its meshes: cameras, lights and extras. */
#pragma once

#include "formats/builder/annex_builder.h"
#include "formats/gltf/read/nodes.h"

bool quarry_gltf_add_fixtures(quarry_builder *builder, quarry_gltf *gltf,
                              const quarry_gltf_nodes *nodes, quarry_job *job);
