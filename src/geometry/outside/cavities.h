/* Tells the hollows that a generator left from those that belong to the model. */
#pragma once

#include "geometry/outside/clusters.h"
#include "geometry/outside/outside.h"

/* Judges each connected region of the clusters that are not `outer`. Clears `keep` for the
 * triangles of those that are inner walls or sealed, and for the rim strips of their
 * punctures.
 *
 * Afterwards `outer` is false only for the clusters of large regions that were spared as real
 * hollows, within which a deeper look may yet find a cavity.
 * Sets `inside->twin_found` if a generator's inner wall is among them. */
bool quarry_remove_cavities(bool *keep, bool *outer, quarry_inside *inside,
                            const quarry_clusters *clusters, quarry_repair *repair,
                            quarry_job *job);
