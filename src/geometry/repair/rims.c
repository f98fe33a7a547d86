/* Decides which faces are joined where more than two meet, and follows the edges left open. */
#include "geometry/repair/steps.h"

#include <stdlib.h>

/* At a point where more rims than this meet, they are continued in any order. */
enum {
    MOST_RIMS_COMPARED = 16
};

/* The sides of a tear may overlap by this angle and still be taken as facing each other. */
static const float MOST_OVERLAP_RADIANS = 0.6f;

typedef struct {
    float angle;
    uint32_t half_edge;
    bool opens; /* the solid begins at this face, going round the edge */
} wing;

static int compare_wings(const void *first, const void *second) {
    const wing *a = first;
    const wing *b = second;
    if (a->angle != b->angle)
        return a->angle < b->angle ? -1 : 1;
    return (a->half_edge > b->half_edge) - (a->half_edge < b->half_edge);
}

/* Anticlockwise about the unit axis, from -pi to pi. */
static float angle_about(vec3s axis, vec3s from, vec3s to) {
    float cosine = glms_vec3_dot(from, to) - glms_vec3_dot(from, axis) * glms_vec3_dot(to, axis);
    return atan2f(glms_vec3_dot(glms_vec3_cross(from, to), axis), cosine);
}

/* Matches the faces round an edge like brackets. Going round twice lets a pair span the start. */
static void pair_wings(quarry_repair *repair, wing *wings, size_t count) {
    uint32_t first = wings[0].half_edge;
    vec3s origin = quarry_repair_from(repair, first);
    vec3s axis = quarry_unit(glms_vec3_sub(quarry_repair_to(repair, first), origin));
    vec3s start = glms_vec3_sub(quarry_repair_from(repair, quarry_previous_corner(first)), origin);
    for (size_t i = 0; i < count; i++) {
        uint32_t h = wings[i].half_edge;
        vec3s apex = glms_vec3_sub(quarry_repair_from(repair, quarry_previous_corner(h)), origin);
        wings[i].angle = angle_about(axis, start, apex);
        wings[i].opens = repair->shape.indices[h] != repair->shape.indices[first];
        repair->rings[h] = h;
    }
    qsort(wings, count, sizeof *wings, compare_wings);

    /* Solids that just touch along the edge become one: each pair then bounds a wedge of air. */
    bool touching = true;
    for (size_t i = 0; i < count; i++)
        touching &= wings[i].opens != wings[(i + 1) % count].opens;
    for (size_t i = 0; touching && i < count; i++)
        wings[i].opens = !wings[i].opens;

    wing *waiting = wings + count;
    size_t waiting_count = 0;
    for (size_t step = 0; step < 2 * count; step++) {
        const wing *face = &wings[step % count];
        if (face->opens && step < count)
            waiting[waiting_count++] = *face;
        else if (!face->opens && waiting_count > 0 &&
                 repair->rings[face->half_edge] == face->half_edge)
            quarry_join_half_edges(repair->rings, face->half_edge,
                                   waiting[--waiting_count].half_edge);
    }
}

bool quarry_repair_pair_edges(quarry_repair *repair, quarry_job *job) {
    wing *wings = NULL;
    size_t capacity = 0;
    bool ok = true;
    for (uint32_t first = 0; ok && first < 3 * repair->shape.triangle_count; first++) {
        if (repair->rings[first] == first || quarry_repair_across(repair, first) != QUARRY_NO_INDEX)
            continue;
        size_t count = 0;
        uint32_t h = first;
        do {
            ok = quarry_reserve(&wings, &capacity, 2 * (count + 1), sizeof *wings, job);
            if (ok)
                wings[count++].half_edge = h;
            h = repair->rings[h];
        } while (ok && h != first);
        if (ok)
            pair_wings(repair, wings, count);
    }
    quarry_free(wings);
    return ok;
}

/* Open half-edges are known by their places in `edges`. */
typedef struct {
    const quarry_repair *repair;
    size_t count;
    uint32_t *edges;
    uint32_t *successors;
    quarry_lists leaving, arriving; /* by point */
    uint32_t *path;
    uint32_t *path_place; /* by point: where the path leaves it, plus one */
} tracing;

/* The open half-edge that leaves the end of this one on the far side of the same fan of faces. */
static uint32_t across_own_fan(const quarry_repair *repair, uint32_t arriving) {
    uint32_t h = quarry_next_corner(arriving);
    while (repair->rings[h] != h)
        h = quarry_next_corner(repair->rings[h]);
    return h;
}

/* A rim goes on along the next fan of faces round the point, so that it outlines the gap between
 * two fans, however thin, and never a fan itself. Returns a place in `leaving`. */
static size_t choose_successor(const tracing *work, uint32_t arriving, const uint32_t *leaving,
                               size_t count) {
    const quarry_repair *repair = work->repair;
    if (count == 1 || count > MOST_RIMS_COMPARED)
        return 0;
    vec3s point = quarry_repair_to(repair, arriving);
    vec3s back = glms_vec3_sub(quarry_repair_from(repair, arriving), point);
    vec3s normal = quarry_mesh_face_normal(&repair->shape, arriving / 3);
    uint32_t own = across_own_fan(repair, arriving);
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        uint32_t h = work->edges[leaving[i]];
        vec3s axis =
            quarry_unit(glms_vec3_add(normal, quarry_mesh_face_normal(&repair->shape, h / 3)));
        float gap = angle_about(axis, back, glms_vec3_sub(quarry_repair_to(repair, h), point));
        gap = gap < -MOST_OVERLAP_RADIANS ? gap + 2.0f * GLM_PIf : fabsf(gap);
        if (h != own && gap < least) {
            least = gap;
            best = i;
        }
    }
    return best;
}

/* Each fan has one open half-edge that arrives and one that leaves, so the two lists are as long.
 */
static void find_successors(tracing *work) {
    for (size_t point = 0; point < work->leaving.count; point++) {
        uint32_t end = work->leaving.starts[point + 1];
        for (uint32_t i = work->leaving.starts[point]; i < end; i++) {
            uint32_t *leaving = work->leaving.items + i;
            uint32_t arriving = work->arriving.items[i];
            size_t best = choose_successor(work, work->edges[arriving], leaving, end - i);
            work->successors[arriving] = leaving[best];
            leaving[best] = leaving[0];
        }
    }
}

/* Sheds a loop whenever the path meets itself. */
static void follow_rim(quarry_lists *rims, tracing *work, uint32_t place) {
    const uint32_t *points = work->repair->shape.indices;
    uint32_t length = 0;
    while (work->successors[place] != QUARRY_NO_INDEX) {
        uint32_t h = work->edges[place];
        uint32_t next = work->successors[place];
        work->successors[place] = QUARRY_NO_INDEX;
        place = next;
        work->path[length++] = h;
        work->path_place[points[h]] = length;
        uint32_t met = work->path_place[points[quarry_next_corner(h)]];
        if (met == 0)
            continue;
        uint32_t filled = rims->starts[rims->count];
        for (uint32_t i = met - 1; i < length; i++) {
            rims->items[filled++] = work->path[i];
            work->path_place[points[work->path[i]]] = 0;
        }
        rims->starts[++rims->count] = filled;
        length = met - 1;
    }
}

static bool list_by_point(tracing *work, quarry_job *job) {
    const quarry_mesh *shape = &work->repair->shape;
    uint32_t *starts = work->path;
    uint32_t *ends = work->successors;
    for (uint32_t h = 0, place = 0; place < work->count; h++) {
        if (work->repair->rings[h] != h)
            continue;
        work->edges[place] = h;
        starts[place] = shape->indices[h];
        ends[place++] = shape->indices[quarry_next_corner(h)];
    }
    return quarry_lists_by_key(&work->leaving, starts, work->count, shape->vertex_count, job) &&
           quarry_lists_by_key(&work->arriving, ends, work->count, shape->vertex_count, job);
}

bool quarry_repair_rims(quarry_lists *rims, const quarry_repair *repair, quarry_job *job) {
    *rims = (quarry_lists){0};
    tracing work = {.repair = repair, .count = quarry_repair_open_edges(repair)};
    if (work.count == 0)
        return true;
    work.edges = quarry_alloc(3 * work.count + repair->shape.vertex_count, sizeof(uint32_t), job);
    rims->starts = quarry_alloc(work.count / 2 + 1, sizeof *rims->starts, job);
    rims->items = quarry_alloc(work.count, sizeof *rims->items, job);
    bool ok = work.edges && rims->starts && rims->items;
    if (ok) {
        work.successors = work.edges + work.count;
        work.path = work.successors + work.count;
        work.path_place = work.path + work.count;
        ok = list_by_point(&work, job);
    }
    if (ok) {
        find_successors(&work);
        for (uint32_t place = 0; place < work.count; place++)
            follow_rim(rims, &work, place);
    } else {
        quarry_lists_release(rims);
    }
    quarry_lists_release(&work.leaving);
    quarry_lists_release(&work.arriving);
    quarry_free(work.edges);
    return ok;
}
