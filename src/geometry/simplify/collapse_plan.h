/* Where the two ends of an edge would meet, and at what cost. */
#pragma once

#include "geometry/simplify/collapser.h"

typedef struct {
    float along; /* from 0 at the edge's start to 1 at its end: blends the attributes */
    vec3s position;
    quarry_quadric quadric; /* measured from `position` */
    float cost;             /* a squared distance */
} quarry_collapse_plan;

/* An edge is named by the corner that it leaves. */
quarry_collapse_plan quarry_plan_collapse(const quarry_collapser *collapser, uint32_t edge);
