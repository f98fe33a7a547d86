/* A shape as its nearest and farthest surface along one line of sight. This is all that posing
 * looks at, so holes, inner walls and winding make no difference to it. */
#pragma once

#include "geometry/raster/raster.h"

#include <stddef.h>

enum {
    QUARRY_DEPTH_SIZE = 512 /* pixels a side, which span the shape's longest side */
};

/* Depths are in pixels from the view's centre, and -INFINITY where there is nothing. */
typedef struct {
    quarry_view view;
    const float *near; /* towards the viewer */
    const float *far;  /* away from the viewer */
    ptrdiff_t step_x, step_y;
    vec3s size;    /* of the box that holds the shape */
    int left, top; /* empty columns and rows, with as many on the opposite side */
    float *memory; /* NULL in a map that borrows another's */
} quarry_depth_map;

/* `box` holds the mesh; `back` and `up` are at right angles. */
bool quarry_depth_map_draw(quarry_depth_map *map, const quarry_mesh *mesh, quarry_box box,
                           vec3s back, vec3s up, quarry_job *job);

/* The same pixels, seen from this side or the opposite one and turned by quarters. */
quarry_depth_map quarry_depth_map_turned(const quarry_depth_map *map, vec3s back, vec3s up);

void quarry_depth_map_release(quarry_depth_map *map);

static inline bool quarry_depth_holds(int x, int y) {
    return (unsigned)x < QUARRY_DEPTH_SIZE && (unsigned)y < QUARRY_DEPTH_SIZE;
}

static inline float quarry_depth_near(const quarry_depth_map *map, int x, int y) {
    return quarry_depth_holds(x, y) ? map->near[x * map->step_x + y * map->step_y] : -INFINITY;
}

static inline float quarry_depth_far(const quarry_depth_map *map, int x, int y) {
    return quarry_depth_holds(x, y) ? map->far[x * map->step_x + y * map->step_y] : -INFINITY;
}

static inline bool quarry_depth_covers(const quarry_depth_map *map, int x, int y) {
    return quarry_depth_near(map, x, y) > -INFINITY;
}

/* The point in the mesh's frame at a pixel's centre and a depth. */
vec3s quarry_depth_point(const quarry_depth_map *map, float x, float y, float depth);
