/* A solid becomes pieces for a physics engine. */
#ifndef QUARRY_SHATTER_H
#define QUARRY_SHATTER_H

#include <quarry/asset.h>
#include <quarry/job.h>
#include <quarry/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The members are flags of `quarry shatter`, which the reference describes. */
typedef struct quarry_shatter_def {
    int pieces;
    uint32_t seed;
    quarry_numbers impact;
    float roughness;
    quarry_engine engine;
} quarry_shatter_def;

QUARRY_API quarry_shatter_def quarry_default_shatter_def(void);

typedef struct quarry_pieces quarry_pieces;

/* Leaves `mesh` as it is. libquarry cleans a mesh that is no sound solid. libquarry-rock unites
 * closed parts that overlap, and refuses a mesh that is not closed. */
QUARRY_API quarry_pieces *quarry_shatter(const quarry_mesh *mesh, const quarry_shatter_def *def,
                                         quarry_job *job);

/* What it points to lasts until the pieces are freed. */
typedef struct quarry_piece_view {
    float centre[3]; /* of mass, in the solid's coordinates; both meshes are measured from it */
    double volume;
    const quarry_mesh *mesh;     /* closed, once equal positions are welded */
    size_t outer_triangle_count; /* the solid's own surface, which comes before the broken faces */
    const quarry_mesh *collider; /* convex, of at most 32 vertices */
    const uint32_t *neighbours;  /* the pieces that share a face with it, in rising order */
    size_t neighbour_count;
} quarry_piece_view;

QUARRY_API size_t quarry_pieces_count(const quarry_pieces *pieces);
/* Past the last piece the view is all zero. */
QUARRY_API quarry_piece_view quarry_pieces_get(const quarry_pieces *pieces, size_t index);

/* Full. Writes a GLB for the definition's engine or, if the path ends in a slash, STL files. */
QUARRY_API bool quarry_pieces_save(const quarry_pieces *pieces, const char *path, quarry_job *job);

QUARRY_API void quarry_pieces_free(quarry_pieces *pieces);

#ifdef __cplusplus
}
#endif
#endif
