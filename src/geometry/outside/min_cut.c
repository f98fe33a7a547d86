/* Dinic's maximum flow, from the nodes that gain to those that lose. Whole numbers keep it exact.
 */
#include "geometry/outside/min_cut.h"

#include "geometry/mesh/topology.h"

/* Arc a runs from ends[a] to ends[a ^ 1]. */
typedef struct {
    const quarry_graph *graph;
    quarry_lists arcs; /* that leave each node */
    int64_t *residual; /* by arc */
    int64_t *excess;   /* by node: what it has left to send or, below zero, to take */
    uint32_t *levels, *cursors, *stack;
} network;

/* Numbers the nodes by their distance from an excess. Returns whether flow can still arrive. */
static bool find_levels(network *net) {
    uint32_t *queue = net->stack;
    size_t count = 0;
    for (uint32_t node = 0; node < net->graph->node_count; node++) {
        net->levels[node] = net->excess[node] > 0 ? 0 : QUARRY_NO_INDEX;
        net->cursors[node] = net->arcs.starts[node];
        if (net->excess[node] > 0)
            queue[count++] = node;
    }
    bool arrives = false;
    for (size_t at = 0; at < count; at++) {
        uint32_t node = queue[at];
        arrives |= net->excess[node] < 0;
        for (uint32_t i = net->arcs.starts[node]; i < net->arcs.starts[node + 1]; i++) {
            uint32_t arc = net->arcs.items[i];
            uint32_t next = net->graph->ends[arc ^ 1];
            if (net->residual[arc] > 0 && net->levels[next] == QUARRY_NO_INDEX) {
                net->levels[next] = net->levels[node] + 1;
                queue[count++] = next;
            }
        }
    }
    return arrives;
}

static void send_along_path(network *net, uint32_t source, uint32_t sink, size_t length) {
    int64_t flow =
        net->excess[source] < -net->excess[sink] ? net->excess[source] : -net->excess[sink];
    for (size_t i = 0; i < length; i++)
        flow = net->residual[net->stack[i]] < flow ? net->residual[net->stack[i]] : flow;
    for (size_t i = 0; i < length; i++) {
        net->residual[net->stack[i]] -= flow;
        net->residual[net->stack[i] ^ 1] += flow;
    }
    net->excess[source] -= flow;
    net->excess[sink] += flow;
}

static void drain(network *net, uint32_t source) {
    const uint32_t *ends = net->graph->ends;
    uint32_t node = source;
    size_t length = 0;
    while (net->excess[source] > 0) {
        if (net->excess[node] < 0) {
            send_along_path(net, source, node, length);
            node = source;
            length = 0;
        } else if (net->cursors[node] < net->arcs.starts[node + 1]) {
            uint32_t arc = net->arcs.items[net->cursors[node]];
            if (net->residual[arc] > 0 && net->levels[ends[arc ^ 1]] == net->levels[node] + 1) {
                net->stack[length++] = arc;
                node = ends[arc ^ 1];
            } else {
                net->cursors[node]++;
            }
        } else if (length > 0) {
            node = ends[net->stack[--length]];
            net->cursors[node]++;
        } else {
            return;
        }
    }
}

static void fill_network(network *net, const float *gains, float weight) {
    const quarry_graph *graph = net->graph;
    double total = DBL_MIN;
    for (size_t node = 0; node < graph->node_count; node++)
        total += fabsf(gains[node]);
    for (size_t link = 0; link < graph->link_count; link++)
        total += (double)weight * graph->costs[link];

    const double whole = 0x1p52;
    for (size_t node = 0; node < graph->node_count; node++)
        net->excess[node] = (int64_t)(gains[node] / total * whole);
    for (size_t arc = 0; arc < 2 * graph->link_count; arc++)
        net->residual[arc] = 1 + (int64_t)((double)weight * graph->costs[arc / 2] / total * whole);
}

bool quarry_min_cut(bool *keep, const quarry_graph *graph, const float *gains, float weight,
                    quarry_job *job) {
    size_t count = graph->node_count;
    quarry_scratch scratch = {0};
    network net = {.graph = graph};
    net.residual = quarry_scratch_alloc(&scratch, 2 * graph->link_count, sizeof *net.residual, job);
    net.excess = quarry_scratch_alloc(&scratch, count, sizeof *net.excess, job);
    net.levels = quarry_scratch_alloc(&scratch, 3 * count, sizeof *net.levels, job);
    bool ok = net.residual && net.excess && net.levels &&
              quarry_lists_by_key(&net.arcs, graph->ends, 2 * graph->link_count, count, job);
    if (ok) {
        net.cursors = net.levels + count;
        net.stack = net.cursors + count;
        fill_network(&net, gains, weight);
        while (find_levels(&net))
            for (uint32_t node = 0; node < count; node++)
                drain(&net, node);
        for (size_t node = 0; node < count; node++)
            keep[node] = net.levels[node] != QUARRY_NO_INDEX;
    }
    quarry_lists_release(&net.arcs);
    quarry_scratch_free(&scratch);
    return ok;
}
