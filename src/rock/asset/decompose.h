/* Approximate convex decomposition. */
#pragma once

#include "rock/asset/asset.h"

/* Parts the closed mesh `solid` into convex hulls that reach no farther than `tolerance` into the
 * air, as far as QUARRY_MOST_COLLIDER_PARTS allows. Together they hold all of `stack`, which lies
 * near it. `hulls` start as {0}, and are to be released even after a failure. */
bool quarry_decompose(quarry_mesh *hulls, int *count, const quarry_mesh *solid,
                      const quarry_mesh *stack, float tolerance, quarry_job *job);
