/* The pictures of `quarry clean`. */
#pragma once

#include "geometry/raster/sheet.h"
#include "geometry/repair/repair.h"

/* From the front and a little to one side and above, for a model with this up. */
quarry_view quarry_portrait_view(const quarry_mesh *mesh, quarry_axis up, int side);

/* Explains "cutaway-WHEN": the mesh whole, and cut through its middle from the front and the side.
 * A cut face is drawn where the plane passes through solid, so a shell shows as a thin line. */
bool quarry_explain_cut_away(const quarry_mesh *mesh, quarry_axis up, const char *when,
                             quarry_job *job);

/* Explains "patches": what was added and flipped, from four sides. */
bool quarry_explain_changes(const quarry_repair *repair, quarry_job *job);
