/* A shape as its nearest and farthest surface along one line of sight. This is all that posing
 * looks at, so holes, inner walls and winding make no difference to it. */
#pragma once

#include "geometry/raster/raster.h"

#include <stddef.h>

enum {
    QUARRY_DEPTH_SIZE = 512 /* pixels a side of a whole figure's map, at most */
};

/* Square. Depths are in pixels from the view's centre, and -INFINITY where there is nothing. */
typedef struct {
    quarry_view view;
    const float *near; /* towards the viewer */
    const float *far;  /* away from the viewer */
    ptrdiff_t step_x;
    float *memory; /* NULL in a map that borrows another's */
} quarry_depth_map;

/* A view of `size` pixels a side that holds the box from any side, turned about `up`. */
quarry_view quarry_depth_view(quarry_box box, vec3s back, vec3s up, int size);

bool quarry_depth_map_draw(quarry_depth_map *map, const quarry_mesh *mesh, quarry_view view,
                           quarry_job *job);

/* The same pixels, seen from the opposite side. */
quarry_depth_map quarry_depth_map_reversed(const quarry_depth_map *map);

void quarry_depth_map_release(quarry_depth_map *map);

static inline float quarry_depth_at(const quarry_depth_map *map, const float *side, int x, int y) {
    unsigned size = (unsigned)map->view.width;
    return (unsigned)x < size && (unsigned)y < size ? side[x * map->step_x + y * (ptrdiff_t)size]
                                                    : -INFINITY;
}

static inline float quarry_depth_near(const quarry_depth_map *map, int x, int y) {
    return quarry_depth_at(map, map->near, x, y);
}

static inline float quarry_depth_far(const quarry_depth_map *map, int x, int y) {
    return quarry_depth_at(map, map->far, x, y);
}

static inline bool quarry_depth_covers(const quarry_depth_map *map, int x, int y) {
    return quarry_depth_near(map, x, y) > -INFINITY;
}

/* The point in the mesh's frame at a pixel's centre and a depth, and the reverse. */
vec3s quarry_depth_point(const quarry_depth_map *map, float x, float y, float depth);
vec3s quarry_depth_pixel(const quarry_depth_map *map, vec3s point);
