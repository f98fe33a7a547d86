/* The union of closed parts that overlap, touch or cross themselves. */
#pragma once

#include "geometry/rays/crossings.h"

typedef struct {
    bool changed;            /* false if the mesh was a sound solid, and is as it was */
    size_t crossings_before; /* pairs of triangles */
    size_t crossings;        /* triangles that rounding left crossed or without area: normally 0 */
} quarry_union_report;

/* Replaces the mesh by the surface of the space that it winds round at least once: parts that face
 * out add, and those that face in are cavities. The result is a manifold, also after welding by
 * position. Faces keep their attributes and materials, and vertices their places, except that a few
 * beside the seams move by some units in the last place to keep floats from crossing. Parts that
 * touch along a face or an edge become one; those that touch at a point are parted.
 *
 * The mesh may have seams, but after welding every edge must be run as often one way as the other.
 * If not, or if it holds no volume, this fails with QUARRY_BAD_MESH. After a failure the mesh is as
 * it was. The bytes are the same on every processor. `report` may be NULL. */
bool quarry_mesh_unite(quarry_mesh *mesh, quarry_union_report *report, quarry_job *job);

/* The same, but faster for a caller that has the mesh's hierarchy and all of its crossings. Both
 * may be NULL. */
bool quarry_mesh_unite_crossings(quarry_mesh *mesh, const quarry_rays *rays,
                                 const quarry_crossings *crossings, quarry_union_report *report,
                                 quarry_job *job);
