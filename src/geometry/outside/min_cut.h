/* The cheapest way to part a graph's nodes in two. */
#pragma once

#include "base/memory.h"

/* Link i joins nodes ends[2 * i] and ends[2 * i + 1]. */
typedef struct {
    size_t node_count, link_count;
    uint32_t *ends;
    float *costs; /* of parting each link's ends */
} quarry_graph;

/* Chooses the nodes to keep so that their gains, less `weight` times the costs of the links between
 * kept and other nodes, are greatest. Of equal choices it keeps the fewest nodes. */
bool quarry_min_cut(bool *keep, const quarry_graph *graph, const float *gains, float weight,
                    quarry_job *job);
