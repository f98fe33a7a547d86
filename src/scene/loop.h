/* Motion for a film that ends where it began. A loop of 0 seconds is none. */
#pragma once

#include "scene/input.h"

/* The period nearest to `period` that fits a whole number of times into the loop. */
static inline double quarry_looped_period(double period, double loop) {
    return loop > 0.0 ? loop / fmax(round(loop / period), 1.0) : period;
}

/* The place within a period, from 0 to 1. In double, since the seconds grow without end. */
static inline float quarry_phase(double seconds, double period) {
    double turns = seconds / period;
    return (float)(turns - floor(turns));
}
