#pragma once

#include "geometry/mesh/mesh.h"

/* Simplifying can fold a chart, or lay its outline across itself. This gives each triangle that is
 * mirrored, or lies on another of its chart, a chart of its own, to be packed and baked apart. The
 * triangles' materials name their charts, and `chart_count` rises with each new one. */
bool quarry_part_overlaps(quarry_mesh *lod, size_t *chart_count, quarry_job *job);
