/* Which of a repair's triangles are the outside. `rays` holds its shape. Both calls first turn each
 * piece so that its more open side is its front. */
#pragma once

#include "geometry/rays/rays.h"
#include "geometry/repair/repair.h"

typedef enum {
    QUARRY_BY_HOLLOWS, /* each dark region is judged by its shape and its openings */
    QUARRY_BY_VOLUME,  /* what the outer faces wind round is inside */
    QUARRY_SPARINGLY,  /* only loose faces that nothing sees go */
} quarry_inside_rule;

typedef struct {
    quarry_inside_rule rule;
    bool twin_found;   /* the mesh has a generator's inner wall */
    bool vessel_found; /* it has a hollow that was modelled */
    bool torn;         /* it is loose scraps, or a solid with wide tears */
    bool sound;        /* it is one closed piece that hides little, so nothing was looked for */
} quarry_inside;

/* Removes inner walls along the shortest rims, so that what is left can be patched. */
bool quarry_remove_inside(quarry_inside *inside, quarry_repair *repair, const quarry_rays *rays,
                          quarry_job *job);

/* Keeps just the faces that plainly have solid behind them, however ragged that leaves the mesh. */
bool quarry_keep_outer_faces(const quarry_inside *inside, quarry_repair *repair,
                             const quarry_rays *rays, quarry_job *job);
