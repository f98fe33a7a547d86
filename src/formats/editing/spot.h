/* Points on a document's surfaces, and what the file says of them. */
#pragma once

#include "formats/editing/posed_scene.h"

enum {
    /* Three corners, with four joints a set. */
    QUARRY_MOST_INFLUENCES = 3 * 4 * QUARRY_MOST_JOINT_SETS
};

/* A point on a part. At a vertex, all three are that vertex. */
typedef struct {
    const quarry_part *part;
    uint32_t vertices[3];
    float u, v; /* the weights of the second and third */
} quarry_spot;

quarry_spot quarry_spot_on(const quarry_posed_scene *scene, size_t triangle, float u, float v);
quarry_spot quarry_spot_at(const quarry_posed_scene *scene, size_t triangle, int corner);

static inline bool quarry_is_at_vertex(const quarry_spot *spot) {
    return spot->vertices[0] == spot->vertices[1];
}

/* Gives the value that the spot has of `like`, which may be another part's attribute. Whole numbers
 * are not mixed. Returns false, and gives zeros, if the spot's part has no such attribute. */
bool quarry_spot_value(float *value, const quarry_spot *spot, const quarry_attribute *like);

typedef struct {
    uint32_t joint;
    float weight;
} quarry_influence;

/* Lists the `most` joints that move the spot most, with weights that sum to 1. Returns how many. */
int quarry_spot_influences(quarry_influence found[QUARRY_MOST_INFLUENCES], const quarry_spot *spot,
                           int most);

/* How differently two vertices of one skin and one morphing node are moved: 0 if alike, and 1 or
 * more if no joint is shared, or if a morph target parts them widely. */
float quarry_motion_difference(const quarry_spot *a, const quarry_spot *b);
