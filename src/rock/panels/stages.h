/* The stages of unwrapping in panels: cut the seams, share out the map, and flatten each panel. */
#pragma once

#include "geometry/mesh/topology.h"

enum {
    QUARRY_PANELS = 6,
};

/* A place on a panel's rim, which runs anticlockwise round the unit square. */
typedef struct {
    uint32_t vertex;
    int side; /* from this vertex to the next: 0 along the bottom, 1 up the right... */
    vec2s place;
} quarry_rim_point;

/* Starts as {0}; free `points` with quarry_free. */
typedef struct {
    quarry_rim_point *points;
    size_t starts[QUARRY_PANELS + 1];
    float aspects[QUARRY_PANELS]; /* width over height, on the mesh */
    bool is_sound;
} quarry_rims;

/* Writes each triangle's panel, if the rims are sound. The lowest corners lie on the triangles of
 * least importance, if there are such. */
bool quarry_cut_panels(quarry_rims *rims, uint32_t *panels, const quarry_mesh *mesh, vec3s centre,
                       const float *importance, quarry_job *job);

/* In texels. */
typedef struct {
    int corner[2], extent[2];
    bool is_turned;
} quarry_cell;

/* Parts a map among panels of these extents, with the least stretch. No cell is under `least`. */
void quarry_share_map(quarry_cell cells[QUARRY_PANELS], const vec2s extents[QUARRY_PANELS],
                      int size, int least);

/* One panel of a mesh that is split along its seams. Its UVs are in metres. */
typedef struct {
    quarry_mesh *mesh;
    const quarry_lists *corners; /* of each vertex */
    const float *importance;     /* of each triangle */
    const uint8_t *pins;         /* of each vertex: bit 0 holds u, and bit 1 holds v */
    vec4s *shapes;               /* scratch for each corner */
    uint32_t first, end;         /* the panel's vertices */
} quarry_panel;

/* Spreads the vertices within the rim to an even density. False if a triangle stays turned over. */
bool quarry_flatten_panel(const quarry_panel *panel);
