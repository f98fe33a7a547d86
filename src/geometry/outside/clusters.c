#include "geometry/outside/clusters.h"

#include "geometry/mesh/sets.h"

#include <string.h>

enum {
    USUAL_CLUSTER_COUNT = 12000
};

/* A cluster's triangles lie within 35 degrees of its first, so that none wraps round a wall's edge.
 */
static const float FLAT_COSINE = 0.82f;
/* A cluster smaller than this share of the usual takes any neighbour, so noise can't multiply them.
 */
static const float SPECK_SHARE = 0.04f;

static void grow_cluster(quarry_clusters *clusters, const quarry_repair *repair, uint32_t seed,
                         uint32_t *queue) {
    uint32_t cluster = (uint32_t)clusters->count++;
    vec3s normal = quarry_mesh_face_normal(&repair->shape, seed);
    float area = quarry_repair_area(repair, seed);
    clusters->of_triangle[seed] = cluster;
    queue[0] = seed;
    for (size_t at = 0, count = 1; at < count && area < clusters->usual_area; at++) {
        for (uint32_t h = 3 * queue[at]; h < 3 * queue[at] + 3; h++) {
            uint32_t twin = quarry_repair_across(repair, h);
            if (twin == QUARRY_NO_INDEX || clusters->of_triangle[twin / 3] != QUARRY_NO_INDEX)
                continue;
            vec3s other = quarry_mesh_area_normal(&repair->shape, twin / 3);
            float length = glms_vec3_norm(other);
            float grown = area + 0.5f * length;
            bool fits = glms_vec3_dot(normal, other) >= FLAT_COSINE * length &&
                        0.5f * length < clusters->usual_area;
            if (!fits && grown > SPECK_SHARE * clusters->usual_area)
                continue;
            area = grown;
            clusters->of_triangle[twin / 3] = cluster;
            queue[count++] = twin / 3;
        }
    }
}

typedef struct {
    size_t end_capacity, cost_capacity;
    uint32_t *latest; /* by cluster: its latest link, plus one */
} linking;

static bool add_border(quarry_graph *graph, linking *work, uint32_t cluster, uint32_t other,
                       float length, quarry_job *job) {
    uint32_t link = work->latest[other];
    if (link == 0 || graph->ends[2 * link - 2] != cluster) {
        link = work->latest[other] = (uint32_t)++graph->link_count;
        if (!quarry_reserve(&graph->ends, &work->end_capacity, 2 * link, sizeof(uint32_t), job) ||
            !quarry_reserve(&graph->costs, &work->cost_capacity, link, sizeof(float), job))
            return false;
        graph->ends[2 * link - 2] = cluster;
        graph->ends[2 * link - 1] = other;
        graph->costs[link - 1] = 0.0f;
    }
    graph->costs[link - 1] += length;
    return true;
}

static bool link_clusters(quarry_clusters *clusters, const quarry_repair *repair, quarry_job *job) {
    linking work = {.latest = quarry_alloc(clusters->count, sizeof(uint32_t), job)};
    bool ok = work.latest != NULL;
    clusters->graph.node_count = clusters->count;
    for (size_t i = 0; ok && i < repair->shape.triangle_count; i++) {
        uint32_t triangle = clusters->members.items[i];
        uint32_t cluster = clusters->of_triangle[triangle];
        clusters->items[cluster].area += quarry_repair_area(repair, triangle);
        for (uint32_t h = 3 * triangle; ok && h < 3 * triangle + 3; h++) {
            uint32_t other = clusters->of_triangle[repair->rings[h] / 3];
            if (other <= cluster || quarry_repair_across(repair, h) == QUARRY_NO_INDEX)
                continue;
            float length =
                glms_vec3_distance(quarry_repair_from(repair, h), quarry_repair_to(repair, h));
            ok = add_border(&clusters->graph, &work, cluster, other, length, job);
        }
    }
    quarry_free(work.latest);
    return ok;
}

static bool find_pieces(quarry_clusters *clusters, uint32_t *pieces, quarry_job *job) {
    quarry_sets_reset(pieces, clusters->count);
    for (size_t link = 0; link < clusters->graph.link_count; link++)
        quarry_sets_join(pieces, clusters->graph.ends[2 * link],
                         clusters->graph.ends[2 * link + 1]);
    clusters->piece_count = quarry_sets_number(pieces, clusters->count);
    clusters->piece_areas = quarry_alloc(clusters->piece_count, sizeof *clusters->piece_areas, job);
    for (size_t i = 0; clusters->piece_areas && i < clusters->count; i++) {
        clusters->items[i].piece = pieces[i];
        clusters->piece_areas[pieces[i]] += clusters->items[i].area;
    }
    return clusters->piece_areas != NULL;
}

static bool find_open_pieces(quarry_clusters *clusters, const quarry_repair *repair,
                             quarry_job *job) {
    clusters->open_pieces = quarry_alloc(clusters->piece_count, sizeof(bool), job);
    for (uint32_t h = 0; clusters->open_pieces && h < 3 * repair->shape.triangle_count; h++)
        if (quarry_repair_across(repair, h) == QUARRY_NO_INDEX)
            clusters->open_pieces[clusters->items[clusters->of_triangle[h / 3]].piece] = true;
    return clusters->open_pieces != NULL;
}

bool quarry_clusters_create(quarry_clusters *clusters, const quarry_repair *repair,
                            quarry_job *job) {
    size_t count = repair->shape.triangle_count;
    clusters->area = (float)(repair->report->area_before / (repair->size * repair->size));
    clusters->usual_area = fmaxf(clusters->area / USUAL_CLUSTER_COUNT, FLT_MIN);
    clusters->of_triangle = quarry_alloc(count, sizeof *clusters->of_triangle, job);
    uint32_t *spare = quarry_alloc(count, sizeof *spare, job);
    bool ok = clusters->of_triangle && spare;
    if (ok) {
        memset(clusters->of_triangle, 0xff, count * sizeof *clusters->of_triangle);
        for (uint32_t t = 0; t < count; t++)
            if (clusters->of_triangle[t] == QUARRY_NO_INDEX)
                grow_cluster(clusters, repair, t, spare);
        clusters->items = quarry_alloc(clusters->count, sizeof *clusters->items, job);
    }
    ok = ok && clusters->items &&
         quarry_lists_by_key(&clusters->members, clusters->of_triangle, count, clusters->count,
                             job) &&
         link_clusters(clusters, repair, job) && find_pieces(clusters, spare, job) &&
         find_open_pieces(clusters, repair, job);
    quarry_free(spare);
    return ok;
}

void quarry_clusters_release(quarry_clusters *clusters) {
    quarry_free(clusters->items);
    quarry_free(clusters->of_triangle);
    quarry_lists_release(&clusters->members);
    quarry_free(clusters->graph.ends);
    quarry_free(clusters->graph.costs);
    quarry_free(clusters->piece_areas);
    quarry_free(clusters->open_pieces);
    *clusters = (quarry_clusters){0};
}
