/* Carries colour from one mesh to the vertices of another that follows its surface. */
#pragma once

#include "geometry/rays/rays.h"

/* Whether the mesh has vertex colours or materials. */
static inline bool quarry_has_color(const quarry_mesh *mesh) {
    return mesh->colors || mesh->material_count > 0;
}

/* Gives `mesh`, which needs normals, the colours that `source` has within `reach` along them. Where
 * there is none, as over a hole, the colours round about spread in. `rays` holds the source. */
bool quarry_recolor(quarry_mesh *mesh, const quarry_mesh *source, const quarry_rays *rays,
                    float reach, quarry_job *job);
