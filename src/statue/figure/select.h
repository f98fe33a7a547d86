/* Takes the figure from a mesh that holds other things too. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Makes a mesh of positions alone, without the materials that are named, those that can't be seen,
 * and transparent planes. A name is an error if it is no material's and has no bit in `found`. */
bool quarry_select_figure(quarry_mesh *shape, const quarry_mesh *source,
                          const quarry_text_list *without, uint32_t found, quarry_job *job);
