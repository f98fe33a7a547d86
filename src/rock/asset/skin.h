/* A closed, welded mesh round a rock, in six charts: the faces of a cube about its centre.
 *
 * Every chart is a unit square in its own UVs. Decimating and relaxing keep each triangle the right
 * way round there, so charts stay whole and can't overlap themselves, and keep it facing away from
 * the centre, so the mesh can't cross itself. */
#pragma once

#include "geometry/mesh/topology.h"
#include "rock/asset/cube.h"
#include "rock/sculpt/shape.h"

typedef struct {
    uint8_t charts; /* a bit for each that holds the vertex: two on a seam, three on a corner */
    vec2s uvs[3];   /* for chart / 2, as opposite charts share no vertex; y runs up */
} quarry_skin_vertex;

typedef struct {
    /* Its vertices are the points of the cube's grids, whether or not triangles still use them. */
    quarry_mesh mesh;
    quarry_skin_vertex *vertices;
    struct quarry_quadric *quadrics; /* what decimating remembers of the full surface */
    vec3s centre;
    int side;
} quarry_skin;

/* Samples the sculpt on grids of `side` by `side` squares. Release it even after a failure. */
bool quarry_wrap_skin(quarry_skin *skin, const quarry_rock_shape *shape, int side, quarry_job *job);

/* Removes vertices, those that matter least first, until at most `triangles` remain or no more can
 * go. The others stay where they are. */
bool quarry_decimate_skin(quarry_skin *skin, size_t triangles, quarry_job *job);

void quarry_skin_release(quarry_skin *skin);

/* The only chart that holds all three of a triangle's corners. */
static inline int quarry_skin_chart(const quarry_skin *skin, size_t triangle) {
    const uint32_t *corners = skin->mesh.indices + 3 * triangle;
    return __builtin_ctz(skin->vertices[corners[0]].charts & skin->vertices[corners[1]].charts &
                         skin->vertices[corners[2]].charts);
}
