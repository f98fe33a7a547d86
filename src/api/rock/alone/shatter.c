/* libquarry-rock's quarry_shatter, which has no cleaning to call on. */
#include "api/rock/pieces.h"
#include "geometry/boolean/union.h"

static bool shatter_closed(quarry_pieces *pieces, quarry_mesh *mesh, const quarry_mesh *original,
                           const quarry_shatter_def *def, quarry_job *job) {
    (void)original; /* only the full library reads files, which give annexes */
    return quarry_mesh_unite(mesh, NULL, job) && quarry_shatter_solid(pieces, mesh, def, job);
}

quarry_pieces *quarry_shatter(const quarry_mesh *mesh, const quarry_shatter_def *def,
                              quarry_job *job) {
    return quarry_shatter_with(shatter_closed, mesh, def, job);
}
