/* Columnar jointing, as in basalt, and the blocks of bedded stone, which are wide columns that
 * share their cross joints. columns.glsl defines the pattern, for the paint too. */
#pragma once

#include "base/noise.h"
#include "rock/volume/body.h"

#include "rock/sculpt/columns.glsl"

/* Columns that stand square to the body's beds. `curve`, from -1 to 1, bends and spreads them. */
column_frame quarry_plan_columns(const quarry_body *body, float width, float curve, bool is_bedded);
