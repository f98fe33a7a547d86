/* Exact Euclidean distances, in time linear in the pixels. */
#pragma once

#include "image/byte_image.h"
#include "image/sample.h"

/* Fills `out`, of the set's size, with the distance in pixels to the nearest pixel of the set. If
 * the set is empty, every distance exceeds the picture's width plus its height. */
bool quarry_distance_to(quarry_float_image *out, const quarry_byte_image *set, quarry_edges edges,
                        quarry_job *job);
