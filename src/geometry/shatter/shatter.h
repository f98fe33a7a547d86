/* A solid as a given number of pieces, each about its own centre and with a collider. */
#pragma once

#include "base/options.h"
#include "geometry/fracture/fracture.h"

#include <quarry/shatter.h>

enum {
    QUARRY_MOST_PIECES = 10000,
    QUARRY_PIECE_COLLIDER_VERTICES = 32,
};

/* Starts as {0}. */
struct quarry_pieces {
    /* Its positions are measured from each piece's centre, and its indices from each piece's first
     * vertex. The mesh's last material is that of the walls. */
    quarry_fracture fracture;
    quarry_mesh *meshes; /* views of that mesh, which own nothing */
    quarry_mesh *colliders;
    quarry_engine engine;
    quarry_mesh source; /* holds the annex of what was broken, if that had one */
};

extern const quarry_option quarry_shatter_options[];

/* The two halves of quarry_shatter_solid, between which a caller may dress the walls. The first
 * leaves one mesh in the solid's coordinates. */
bool quarry_break_solid(quarry_pieces *pieces, const quarry_mesh *solid,
                        const quarry_shatter_def *def, quarry_job *job);
bool quarry_part_pieces(quarry_pieces *pieces, quarry_job *job);

/* `def` must be in range. The walls get the mean colour of the surface, for which its colour maps
 * must be decoded. Release the pieces whether or not it fails. */
bool quarry_shatter_solid(quarry_pieces *pieces, const quarry_mesh *solid,
                          const quarry_shatter_def *def, quarry_job *job);

void quarry_pieces_release(quarry_pieces *pieces);
