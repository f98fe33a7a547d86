/* Finds crossings where boxes can't tell triangles apart, as in a fan or among long, slanted
 * slivers.
 */
#pragma once

#include "geometry/rays/rays.h"

/* Returns false to end the search. */
typedef bool quarry_pair_fn(void *user, uint32_t first, uint32_t second);

/* Gives `found` each pair that crosses, once. Returns false only if the job fails. */
bool quarry_partition_crossings(const quarry_rays *rays, quarry_pair_fn *found, void *user,
                                quarry_job *job);
