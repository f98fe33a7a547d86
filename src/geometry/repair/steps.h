/* The steps of cleaning, in their order. Each adds what it did to the repair's report. */
#pragma once

#include "geometry/repair/repair.h"

/* Flips triangles until neighbours agree, wherever the surface has two sides. */
bool quarry_repair_agree(quarry_repair *repair, quarry_job *job);

/* Closes a scan of something on a table with a skirt round the table's scrap and a flat base. */
bool quarry_repair_close_table(quarry_repair *repair, quarry_job *job);

/* Parts every non-manifold edge into pairs of faces, and open edges. */
bool quarry_repair_pair_edges(quarry_repair *repair, quarry_job *job);

/* Lists the open half-edges as loops, none of which passes a point twice. Edges must be paired. */
bool quarry_repair_rims(quarry_lists *rims, const quarry_repair *repair, quarry_job *job);

/* Lays triangles across tears, between open edges that face each other. */
bool quarry_repair_stitch(quarry_repair *repair, quarry_job *job);

/* Marks the vases and empty cloaks of one wall, whose hollows are their own. */
bool quarry_repair_find_open_hollows(quarry_repair *repair, quarry_job *job);

/* Gives a back and an edge to single sheets, which filling would flatten or make into blocks. Adds
 * to `scrap_area` those that look like loose scraps of a solid's surface. */
bool quarry_repair_thicken_sheets(quarry_repair *repair, double *scrap_area, quarry_job *job);

/* Patches these loops of open half-edges. */
bool quarry_repair_fill_rims(quarry_repair *repair, const quarry_lists *rims, quarry_job *job);

/* Afterwards every half-edge has a twin. */
bool quarry_repair_fill_holes(quarry_repair *repair, quarry_job *job);

/* Takes the patches off pieces whose backs still show, and marks those pieces as sheets. With
 * `spares_view` it also takes off those that cover too much, and marks linings instead. Sets `any`
 * if that leaves open edges. */
bool quarry_repair_reopen_inverted(quarry_repair *repair, bool *any, quarry_job *job);

/* For a closed mesh: whether much of what was thickened is a solid's surface with wide tears. */
bool quarry_repair_find_torn_solid(const quarry_repair *repair, bool *found, quarry_job *job);

/* Splits points and edges of a closed mesh until its indices alone say what its twins say. */
bool quarry_repair_untangle(quarry_repair *repair, quarry_job *job);

/* Drops parts that enclose nothing, and crumbs that the cut left. Adds the area of the
 * former to `scrap_area`. */
bool quarry_repair_drop_crumbs(quarry_repair *repair, double *scrap_area, quarry_job *job);

/* Leaves the result in the mesh, with a different position for every point. */
bool quarry_repair_finish(quarry_repair *repair, quarry_job *job);

/* Nudges vertices by the least that floats allow, until two are at one position only if they are in
 * one group. Groups are numbered below `group_count`; a vertex in none has QUARRY_NO_INDEX. */
bool quarry_keep_groups_apart(quarry_mesh *mesh, const uint32_t *groups, size_t group_count,
                              quarry_job *job);
