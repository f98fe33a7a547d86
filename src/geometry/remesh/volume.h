/* Which nodes of a dense grid are inside a surface that may be torn, doubled or crossed. Nodes near
 * any face are solid, so that nothing is too thin to keep and no gap under a cell leaks. The others
 * follow the winding number of the faces that are known to face outward. */
#pragma once

#include "geometry/rays/winding_number.h"

/* In cells. Above a half, so that no edge of the grid passes through a face between free nodes. */
#define QUARRY_VOLUME_OFFSET 0.55f

typedef enum {
    QUARRY_NODE_UNKNOWN,
    QUARRY_NODE_OUTSIDE,
    QUARRY_NODE_INSIDE,
    QUARRY_NODE_WALL, /* within the offset of a face */
} quarry_node_kind;

/* Node (x, y, z) lies at that very place, so the faces are measured in cells. */
typedef struct {
    int size[3];
    uint8_t *nodes; /* x runs fastest */
    const quarry_rays *walls;
    const quarry_winding *winding;
    float level; /* of the winding number, above which a node is inside */
} quarry_volume;

/* Takes all but `nodes` from the volume, and makes those, for quarry_free. No node is left unknown,
 * and the outermost layer is outside. */
bool quarry_volume_label(quarry_volume *volume, quarry_job *job);

static inline uint32_t quarry_volume_index(const quarry_volume *volume, int x, int y, int z) {
    return (uint32_t)((z * volume->size[1] + y) * volume->size[0] + x);
}

/* The kind of the node nearest to a place, which may lie beyond the grid. */
quarry_node_kind quarry_volume_at(const quarry_volume *volume, vec3s place);

/* The boundary of all that is not outside: a closed manifold, by marching cubes, whose vertices lie
 * midway along edges of the grid or amid its cells. */
bool quarry_volume_contour(quarry_mesh *mesh, const quarry_volume *volume, quarry_job *job);
