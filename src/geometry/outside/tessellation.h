/* What the triangles of a wall say about how it was made. */
#pragma once

#include "geometry/repair/repair.h"

typedef enum {
    QUARRY_IRREGULAR, /* as contouring a volume, scanning and decimating leave it */
    QUARRY_GRID,      /* small flat faces, which a modeller and a contour both give */
    QUARRY_REGULAR,   /* six triangles round each vertex, as from sweeping or subdividing */
    QUARRY_FACETED,   /* flat faces that no contour has */
    QUARRY_TESSELLATION_COUNT,
} quarry_tessellation;

/* `thickness` is that of the wall there, and may be infinite. */
quarry_tessellation quarry_tessellation_at(const quarry_repair *repair, uint32_t triangle,
                                           float thickness);
