/* Shattering any mesh, which is cleaned first if it must be. */
#pragma once

#include "formats/builder/point.h"
#include "geometry/shatter/shatter.h"

typedef struct {
    size_t pieces, triangles;
    double volume, smallest, largest;
    bool cleaned;
} quarry_shatter_report;

/* `def` must be in range. `mesh` becomes the solid that was broken, and `original` has the annex.
 * Release the pieces either way.
 */
bool quarry_shatter_mesh(quarry_pieces *pieces, quarry_shatter_report *report, quarry_mesh *mesh,
                         const quarry_mesh *original, quarry_point origin,
                         const quarry_shatter_def *def, quarry_job *job);

bool quarry_shatter_file(quarry_shatter_report *report, const char *input, const char *output,
                         const quarry_shatter_def *def, quarry_job *job);
