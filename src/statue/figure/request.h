/* The options of a figure that are typed as text. */
#pragma once

#include "geometry/fair/fair.h"
#include "scene/statue/landmarks.h"

#include <quarry/statue.h>

/* The share of the height to remove: 0 for "none", NaN for "auto". */
bool quarry_parse_cut(float *fraction, const char *text, quarry_job *job);

/* Reads "X,Y,Z,RADIUS" or "LANDMARK,RADIUS". */
bool quarry_parse_statue_region(quarry_fair_region *region, const char *text,
                                const quarry_landmarks *landmarks, quarry_job *job);
