/* The rounded ends of a solid, and what lies below each. A head is the one on a neck and shoulders,
 * whatever its size, its turn or its face. */
#pragma once

#include "statue/views/volume.h"

enum {
    QUARRY_MOST_LOBES = 12
};

typedef struct {
    vec3s centre; /* of the largest ball that fits */
    float radius;
    vec3s neck; /* where the thickest way down from it is narrowest */
    float neck_radius;
    vec3s trunk;  /* on that way, level with the chest */
    vec3s across; /* the longer axis of the slices there: level and of unit length */

    float waist; /* the neck's radius over the lesser of those above and below it; more if it is low
                  */
    float breadth;  /* half of the shoulders' width, in the ball's radii */
    float flatness; /* of the shoulders: 0 if they are round, and towards 1 as they grow thin */
    float freedom;  /* the share of the space beside and above it that is empty */
    float lean;     /* radians from upright, of the line from the trunk to the centre */
    float offset;   /* how far it lies beside the solid's centre of mass, in its radii */
    float share;    /* its radius over the solid's longest side */
    float level;    /* of its top, from 0 at the solid's foot to 1 */
} quarry_lobe;

/* Fills in those that point along `up`, highest first, and returns how many there are. */
int quarry_find_lobes(quarry_lobe lobes[QUARRY_MOST_LOBES], const quarry_volume *volume, vec3s up);

/* Measures the ball about `centre`, with its body on the side away from `up`. */
quarry_lobe quarry_measure_lobe(const quarry_volume *volume, vec3s centre, vec3s up);
