/* An annex's points and lines as a glTF mesh, on a node that has no parent. */
#pragma once

#include "formats/builder/point.h"
#include "formats/gltf/glb_builder.h"

bool quarry_glb_add_lines(quarry_glb *glb, const quarry_annex *annex, quarry_point origin,
                          int first_material, quarry_job *job);
