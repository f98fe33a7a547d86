#pragma once

#include "image/plane.h"

/* Thins a set to lines one pixel wide that join at corners, keeping its parts, holes and ends. The
 * picture's outermost pixels are cleared, so every pixel of the result has eight neighbours. */
bool quarry_thin(quarry_plane *set, quarry_job *job);
