#include "geometry/mesh/topology.h"

#include "geometry/mesh/sets.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Most vertices have about six edges, where insertion beats any other sort. */
    MOST_FOR_INSERTION = 24,
    /* In vertices. A large mesh's order may put the triangles round one anywhere. */
    PREFETCH_DISTANCE = 8,
};

void quarry_lists_release(quarry_lists *lists) {
    quarry_free(lists->starts);
    quarry_free(lists->items);
    *lists = (quarry_lists){0};
}

/* A counting sort tallies list k in starts[k + 2], sums, and then fills it through starts[k + 1],
 * which leaves every start in its place. */
static bool begin_tally(quarry_lists *lists, size_t list_count, size_t most_items,
                        quarry_job *job) {
    lists->count = list_count;
    lists->starts = quarry_alloc(list_count + 2, sizeof *lists->starts, job);
    lists->items = quarry_alloc(most_items, sizeof *lists->items, job);
    if (lists->starts && lists->items)
        return true;
    quarry_lists_release(lists);
    return false;
}

static void end_tally(quarry_lists *lists) {
    for (size_t k = 0; k < lists->count; k++)
        lists->starts[k + 2] += lists->starts[k + 1];
}

bool quarry_lists_by_key(quarry_lists *lists, const uint32_t *keys, size_t count, size_t list_count,
                         quarry_job *job) {
    if (!begin_tally(lists, list_count, count, job))
        return false;
    for (size_t i = 0; i < count; i++)
        if (keys[i] != QUARRY_NO_INDEX)
            lists->starts[keys[i] + 2]++;
    end_tally(lists);
    for (size_t i = 0; i < count; i++)
        if (keys[i] != QUARRY_NO_INDEX)
            lists->items[lists->starts[keys[i] + 1]++] = (uint32_t)i;
    return true;
}

bool quarry_vertex_corners(quarry_lists *corners, quarry_triangles triangles, quarry_job *job) {
    return quarry_lists_by_key(corners, triangles.indices, 3 * triangles.triangle_count,
                               triangles.vertex_count, job);
}

static int compare_places(const void *a, const void *b, const uint32_t *key) {
    uint32_t first = *(const uint32_t *)a;
    uint32_t second = *(const uint32_t *)b;
    if (key && key[first] != key[second])
        return key[first] < key[second] ? -1 : 1;
    return (first > second) - (first < second);
}

/* WebAssembly's C library has no qsort_r to pass these with. */
static _Thread_local const uint32_t *sorting_keys;

static int compare_by_sorting_keys(const void *a, const void *b) {
    return compare_places(a, b, sorting_keys);
}

/* Sorts by keys[item], or by the items themselves if `keys` is NULL. */
static void sort_items(uint32_t *items, size_t count, const uint32_t *keys) {
    if (count > MOST_FOR_INSERTION) {
        sorting_keys = keys;
        qsort(items, count, sizeof *items, compare_by_sorting_keys);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint32_t item = items[i];
        size_t at = i;
        for (; at > 0 && compare_places(&items[at - 1], &item, keys) > 0; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

bool quarry_vertex_neighbours(quarry_lists *neighbours, quarry_triangles triangles,
                              quarry_job *job) {
    const uint32_t *indices = triangles.indices;
    size_t corner_count = 3 * triangles.triangle_count;
    if (!begin_tally(neighbours, triangles.vertex_count, 2 * corner_count, job))
        return false;
    uint32_t *starts = neighbours->starts;
    uint32_t *items = neighbours->items;
    for (size_t c = 0; c < corner_count; c++)
        starts[indices[c] + 2] += 2;
    end_tally(neighbours);
    for (uint32_t c = 0; c < corner_count; c++) {
        items[starts[indices[c] + 1]++] = indices[quarry_next_corner(c)];
        items[starts[indices[c] + 1]++] = indices[quarry_previous_corner(c)];
    }

    uint32_t kept = 0;
    for (size_t v = 0; v < triangles.vertex_count; v++) {
        uint32_t start = starts[v];
        sort_items(items + start, starts[v + 1] - start, NULL);
        starts[v] = kept;
        for (uint32_t i = start; i < starts[v + 1]; i++)
            if (items[i] != v && (kept == starts[v] || items[kept - 1] != items[i]))
                items[kept++] = items[i];
    }
    starts[triangles.vertex_count] = kept;
    return true;
}

static uint32_t lower_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Lists the half-edges under their lower vertex, and writes each one's higher vertex. */
static void list_half_edges(quarry_lists *lists, uint32_t *higher, quarry_triangles triangles) {
    for (size_t t = 0; t < triangles.triangle_count; t++) {
        const uint32_t *corners = triangles.indices + 3 * t;
        if (quarry_is_collapsed(corners, 0))
            continue;
        lists->starts[lower_of(corners[0], corners[1]) + 2]++;
        lists->starts[lower_of(corners[1], corners[2]) + 2]++;
        lists->starts[lower_of(corners[2], corners[0]) + 2]++;
    }
    end_tally(lists);
    for (size_t t = 0; t < triangles.triangle_count; t++) {
        const uint32_t *corners = triangles.indices + 3 * t;
        bool collapsed = quarry_is_collapsed(corners, 0);
        for (int c = 0; c < 3; c++) {
            uint32_t from = corners[c];
            uint32_t to = corners[c == 2 ? 0 : c + 1];
            higher[3 * t + c] = collapsed ? QUARRY_NO_INDEX : (from < to ? to : from);
            if (!collapsed)
                lists->items[lists->starts[lower_of(from, to) + 1]++] = (uint32_t)(3 * t + c);
        }
    }
}

/* `rings` holds these half-edges' higher vertices, and is left with their successors. */
static void link_rings(uint32_t *rings, uint32_t *half_edges, size_t count) {
    sort_items(half_edges, count, rings);
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint32_t higher = rings[half_edges[start]];
        for (end = start + 1; end < count && rings[half_edges[end]] == higher; end++)
            rings[half_edges[end - 1]] = half_edges[end];
        rings[half_edges[end - 1]] = half_edges[start];
    }
}

uint32_t *quarry_edge_rings(quarry_triangles triangles, quarry_job *job) {
    size_t corner_count = 3 * triangles.triangle_count;
    quarry_lists lists = {0};
    uint32_t *rings = quarry_alloc(corner_count, sizeof *rings, job);
    if (!rings || !begin_tally(&lists, triangles.vertex_count, corner_count, job)) {
        quarry_free(rings);
        return NULL;
    }
    list_half_edges(&lists, rings, triangles);
#pragma omp parallel for num_threads(quarry_threads(job)) if (corner_count > 100000)
    for (size_t v = 0; v < triangles.vertex_count; v++) {
        size_t ahead = v + PREFETCH_DISTANCE < triangles.vertex_count ? v + PREFETCH_DISTANCE : v;
        for (uint32_t i = lists.starts[ahead]; i < lists.starts[ahead + 1]; i++)
            __builtin_prefetch(&rings[lists.items[i]], 1);
        link_rings(rings, lists.items + lists.starts[v], lists.starts[v + 1] - lists.starts[v]);
    }
    quarry_lists_release(&lists);
    if (quarry_may_go_on(corner_count, job))
        return rings;
    quarry_free(rings);
    return NULL;
}

bool quarry_label_parts(uint32_t *labels, size_t *part_count, quarry_triangles triangles,
                        quarry_job *job) {
    uint32_t *parents = quarry_alloc(triangles.vertex_count, sizeof *parents, job);
    if (!parents)
        return false;
    quarry_sets_reset(parents, triangles.vertex_count);
    for (size_t t = 0; t < triangles.triangle_count; t++) {
        quarry_sets_join(parents, triangles.indices[3 * t], triangles.indices[3 * t + 1]);
        quarry_sets_join(parents, triangles.indices[3 * t], triangles.indices[3 * t + 2]);
    }
    for (size_t t = 0; t < triangles.triangle_count; t++)
        labels[t] = quarry_sets_root(parents, triangles.indices[3 * t]);

    uint32_t *numbers = memset(parents, 0xff, triangles.vertex_count * sizeof *parents);
    *part_count = 0;
    for (size_t t = 0; t < triangles.triangle_count; t++) {
        if (numbers[labels[t]] == QUARRY_NO_INDEX)
            numbers[labels[t]] = (uint32_t)(*part_count)++;
        labels[t] = numbers[labels[t]];
    }
    quarry_free(parents);
    return quarry_may_go_on(triangles.triangle_count, job);
}

/* A walk along open half-edges, which sheds a loop whenever it meets itself. */
typedef struct {
    const uint32_t *indices;
    uint32_t *edges;      /* all the open half-edges */
    uint32_t *leaving;    /* by vertex: its first unwalked place in `edges`, plus one */
    uint32_t *also;       /* by place: the next that leaves the same vertex, plus one */
    uint32_t *path;       /* half-edges */
    uint32_t *path_place; /* by vertex: where the path leaves it, plus one */
} rim_walk;

static void walk_rims(quarry_lists *loops, rim_walk *walk, uint32_t vertex) {
    uint32_t length = 0;
    while (walk->leaving[vertex] != 0 || length > 0) {
        if (walk->leaving[vertex] == 0) {
            vertex = walk->indices[walk->path[--length]];
            walk->path_place[vertex] = 0;
            continue;
        }
        uint32_t place = walk->leaving[vertex] - 1;
        walk->leaving[vertex] = walk->also[place];
        walk->path[length++] = walk->edges[place];
        walk->path_place[vertex] = length;
        vertex = walk->indices[quarry_next_corner(walk->edges[place])];
        if (walk->path_place[vertex] == 0)
            continue;

        uint32_t from = walk->path_place[vertex] - 1;
        uint32_t filled = loops->starts[loops->count];
        for (uint32_t i = from; i < length; i++) {
            loops->items[filled++] = walk->path[i];
            walk->path_place[walk->indices[walk->path[i]]] = 0;
        }
        loops->starts[++loops->count] = filled;
        length = from;
    }
}

bool quarry_boundary_loops(quarry_lists *loops, quarry_triangles triangles, const uint32_t *rings,
                           quarry_job *job) {
    size_t corner_count = 3 * triangles.triangle_count;
    size_t open_count = 0;
    for (uint32_t h = 0; h < corner_count; h++)
        open_count += rings[h] == h;

    size_t vertex_count = open_count > 0 ? triangles.vertex_count : 0;
    uint32_t *memory = quarry_alloc(3 * open_count + 2 * vertex_count, sizeof *memory, job);
    if (!memory || !begin_tally(loops, open_count / 2, open_count, job)) {
        quarry_free(memory);
        return false;
    }
    rim_walk walk = {.indices = triangles.indices, .edges = memory};
    walk.also = walk.edges + open_count;
    walk.path = walk.also + open_count;
    walk.leaving = walk.path + open_count;
    walk.path_place = walk.leaving + vertex_count;

    for (uint32_t h = 0, place = 0; place < open_count; h++) {
        if (rings[h] != h)
            continue;
        walk.edges[place] = h;
        walk.also[place] = walk.leaving[triangles.indices[h]];
        walk.leaving[triangles.indices[h]] = ++place;
    }
    loops->count = 0;
    for (size_t place = 0; place < open_count; place++)
        walk_rims(loops, &walk, triangles.indices[walk.edges[place]]);
    quarry_free(memory);
    return true;
}
