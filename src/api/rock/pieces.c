#include "api/rock/pieces.h"

#include "api/rock/boundary.h"
#include "geometry/mesh/annex.h"
#include "geometry/mesh/edit.h"

quarry_shatter_def quarry_default_shatter_def(void) {
    quarry_shatter_def def = {0};
    quarry_options_reset(quarry_shatter_options, &def);
    return def;
}

quarry_pieces *quarry_shatter_with(quarry_shatter_fn *shatter, const quarry_mesh *mesh,
                                   const quarry_shatter_def *def, quarry_job *job) {
    quarry_shatter_def own = def ? *def : quarry_default_shatter_def();
    if (!quarry_begin(mesh, "mesh", job) ||
        !quarry_options_check(quarry_shatter_options, &own, job))
        return NULL;
    quarry_mesh copy = {0};
    quarry_pieces *pieces = quarry_alloc(1, sizeof *pieces, job);
    bool ok =
        pieces && quarry_mesh_copy(&copy, mesh, job) && shatter(pieces, &copy, mesh, &own, job);
    quarry_mesh_release(&copy);
    if (ok)
        return pieces;
    quarry_pieces_free(pieces);
    return NULL;
}

size_t quarry_pieces_count(const quarry_pieces *pieces) {
    return pieces ? pieces->fracture.piece_count : 0;
}

quarry_piece_view quarry_pieces_get(const quarry_pieces *pieces, size_t index) {
    if (index >= quarry_pieces_count(pieces))
        return (quarry_piece_view){0};
    const quarry_piece *piece = &pieces->fracture.pieces[index];
    const quarry_lists *lists = &pieces->fracture.neighbours;
    const double *origin = quarry_annex_of(&pieces->source)->origin;
    return (quarry_piece_view){
        .centre = {(float)(origin[0] + piece->centre.x), (float)(origin[1] + piece->centre.y),
                   (float)(origin[2] + piece->centre.z)},
        .volume = piece->volume,
        .mesh = &pieces->meshes[index],
        .outer_triangle_count = piece->skin_triangle_count,
        .collider = &pieces->colliders[index],
        .neighbours = lists->items + lists->starts[index],
        .neighbour_count = lists->starts[index + 1] - lists->starts[index],
    };
}

void quarry_pieces_free(quarry_pieces *pieces) {
    if (pieces)
        quarry_pieces_release(pieces);
    quarry_free(pieces);
}
