/* Draco's decoder, which has no C interface of its own. */
#pragma once

#include "base/job.h"

typedef struct quarry_draco quarry_draco;

/* Returns NULL on failure. A stream that declares more than `most_triangles` is refused before it
 * is unpacked. */
quarry_draco *quarry_draco_decode(const uint8_t *data, size_t size, size_t most_triangles,
                                  quarry_job *job);
/* The same for a point cloud. */
quarry_draco *quarry_draco_decode_points(const uint8_t *data, size_t size, size_t most_points,
                                         quarry_job *job);
void quarry_draco_free(quarry_draco *draco);

size_t quarry_draco_vertex_count(const quarry_draco *draco);
size_t quarry_draco_triangle_count(const quarry_draco *draco);

/* Both fill room that the caller made. Integers are not normalised, and missing components are left
 * alone. */
bool quarry_draco_indices(const quarry_draco *draco, uint32_t *indices, quarry_job *job);
bool quarry_draco_attribute(const quarry_draco *draco, size_t id, int components, float *values,
                            quarry_job *job);
