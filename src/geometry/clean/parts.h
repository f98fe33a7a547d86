/* Which parts of a closed mesh without crossings belong to the solid. */
#pragma once

#include "geometry/rays/rays.h"

#include <quarry/clean.h>

/* A share of the model: rays start this far off a result, whose coordinates may be coarse. */
#define QUARRY_CHECK_LIFT 5e-5f

/* Starts as {0}; free `items`. */
typedef struct {
    quarry_box *items;
    size_t count, capacity;
} quarry_boxes;

typedef struct {
    float size; /* of the model */
    bool keep_floaters;
    bool has_glass;              /* then only floaters go, and what is enclosed is none */
    bool altered;                /* by patches, a union or a rebuild, which may leave splinters */
    bool fill_voids;             /* all of them, as none can have been designed */
    const quarry_boxes *pockets; /* the voids that there were before a union; NULL without one */
    quarry_boxes *floaters;      /* receives those that are dropped */
    quarry_clean_report *report;
} quarry_parts_def;

/* Lists the bounds of the parts that face inward. */
bool quarry_list_voids(quarry_boxes *voids, const quarry_mesh *mesh, quarry_job *job);

/* Drops bubbles, parts that lie in solid, and floaters. `rays` holds the mesh as it was before. */
bool quarry_sort_parts(quarry_mesh *mesh, const quarry_rays *rays, const quarry_parts_def *def,
                       quarry_job *job);
