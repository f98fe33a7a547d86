#include "geometry/clean/clusters.h"

#include "geometry/mesh/sets.h"

#include <string.h>

enum {
    USUAL_TILE_COUNT = 12000
};

/* A tile's triangles lie within 35 degrees of its first, so that none wraps round a wall's edge. */
static const float FLAT_COSINE = 0.82f;
/* A tile smaller than this share of the usual takes any neighbour, so noise can't multiply them. */
static const float SPECK_SHARE = 0.04f;

static void grow_tile(quarry_tiles *tiles, const quarry_envelope *envelope, uint32_t seed,
                      uint32_t *queue) {
    uint32_t tile = (uint32_t)tiles->count++;
    vec3s normal = quarry_mesh_face_normal(&envelope->shape, seed);
    float area = quarry_envelope_area(envelope, seed);
    tiles->of_triangle[seed] = tile;
    queue[0] = seed;
    for (size_t at = 0, count = 1; at < count && area < tiles->usual_area; at++) {
        for (uint32_t h = 3 * queue[at]; h < 3 * queue[at] + 3; h++) {
            uint32_t twin = quarry_envelope_across(envelope, h);
            if (twin == QUARRY_NO_INDEX || tiles->of_triangle[twin / 3] != QUARRY_NO_INDEX)
                continue;
            vec3s other = quarry_mesh_area_normal(&envelope->shape, twin / 3);
            float length = glms_vec3_norm(other);
            float grown = area + 0.5f * length;
            bool fits = glms_vec3_dot(normal, other) >= FLAT_COSINE * length &&
                        0.5f * length < tiles->usual_area;
            if (!fits && grown > SPECK_SHARE * tiles->usual_area)
                continue;
            area = grown;
            tiles->of_triangle[twin / 3] = tile;
            queue[count++] = twin / 3;
        }
    }
}

typedef struct {
    size_t end_capacity, cost_capacity;
    uint32_t *latest; /* by tile: its latest link, plus one */
} linking;

static bool add_border(quarry_graph *graph, linking *work, uint32_t tile, uint32_t other,
                       float length, quarry_job *job) {
    uint32_t link = work->latest[other];
    if (link == 0 || graph->ends[2 * link - 2] != tile) {
        link = work->latest[other] = (uint32_t)++graph->link_count;
        if (!quarry_reserve(&graph->ends, &work->end_capacity, 2 * link, sizeof(uint32_t), job) ||
            !quarry_reserve(&graph->costs, &work->cost_capacity, link, sizeof(float), job))
            return false;
        graph->ends[2 * link - 2] = tile;
        graph->ends[2 * link - 1] = other;
        graph->costs[link - 1] = 0.0f;
    }
    graph->costs[link - 1] += length;
    return true;
}

static bool link_tiles(quarry_tiles *tiles, const quarry_envelope *envelope, quarry_job *job) {
    linking work = {.latest = quarry_alloc(tiles->count, sizeof(uint32_t), job)};
    bool ok = work.latest != NULL;
    tiles->graph.node_count = tiles->count;
    for (size_t i = 0; ok && i < envelope->shape.triangle_count; i++) {
        uint32_t triangle = tiles->members.items[i];
        uint32_t tile = tiles->of_triangle[triangle];
        tiles->items[tile].area += quarry_envelope_area(envelope, triangle);
        for (uint32_t h = 3 * triangle; ok && h < 3 * triangle + 3; h++) {
            uint32_t other = tiles->of_triangle[envelope->rings[h] / 3];
            if (other <= tile || quarry_envelope_across(envelope, h) == QUARRY_NO_INDEX)
                continue;
            float length = glms_vec3_distance(quarry_envelope_from(envelope, h),
                                              quarry_envelope_to(envelope, h));
            ok = add_border(&tiles->graph, &work, tile, other, length, job);
        }
    }
    quarry_free(work.latest);
    return ok;
}

static bool find_pieces(quarry_tiles *tiles, uint32_t *pieces, quarry_job *job) {
    quarry_sets_reset(pieces, tiles->count);
    for (size_t link = 0; link < tiles->graph.link_count; link++)
        quarry_sets_join(pieces, tiles->graph.ends[2 * link], tiles->graph.ends[2 * link + 1]);
    tiles->piece_count = quarry_sets_number(pieces, tiles->count);
    tiles->piece_areas = quarry_alloc(tiles->piece_count, sizeof *tiles->piece_areas, job);
    for (size_t i = 0; tiles->piece_areas && i < tiles->count; i++) {
        tiles->items[i].piece = pieces[i];
        tiles->piece_areas[pieces[i]] += tiles->items[i].area;
    }
    return tiles->piece_areas != NULL;
}

bool quarry_tiles_create(quarry_tiles *tiles, const quarry_envelope *envelope, quarry_job *job) {
    size_t count = envelope->shape.triangle_count;
    tiles->area = (float)(envelope->report->area_before / (envelope->size * envelope->size));
    tiles->usual_area = fmaxf(tiles->area / USUAL_TILE_COUNT, FLT_MIN);
    tiles->of_triangle = quarry_alloc(count, sizeof *tiles->of_triangle, job);
    uint32_t *spare = quarry_alloc(count, sizeof *spare, job);
    bool ok = tiles->of_triangle && spare;
    if (ok) {
        memset(tiles->of_triangle, 0xff, count * sizeof *tiles->of_triangle);
        for (uint32_t t = 0; t < count; t++)
            if (tiles->of_triangle[t] == QUARRY_NO_INDEX)
                grow_tile(tiles, envelope, t, spare);
        tiles->items = quarry_alloc(tiles->count, sizeof *tiles->items, job);
    }
    ok = ok && tiles->items &&
         quarry_lists_by_key(&tiles->members, tiles->of_triangle, count, tiles->count, job) &&
         link_tiles(tiles, envelope, job) && find_pieces(tiles, spare, job);
    quarry_free(spare);
    return ok;
}

void quarry_tiles_release(quarry_tiles *tiles) {
    quarry_free(tiles->items);
    quarry_free(tiles->of_triangle);
    quarry_lists_release(&tiles->members);
    quarry_free(tiles->graph.ends);
    quarry_free(tiles->graph.costs);
    quarry_free(tiles->piece_areas);
    *tiles = (quarry_tiles){0};
}
