#include "geometry/clean/parts.h"

#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/sets.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"

#include <stdlib.h>
#include <string.h>

/* A speck is under this share of the model long, and has under this share of the largest part's
 * area. */
static const float LONGEST_SPECK = 0.08f;
static const double LARGEST_SPECK = 0.01;
/* Shares of the model. From these lengths on, a void or a part with flat faces was modelled. */
static const float LEAST_POCKET = 0.005f;
static const float LEAST_MODELLED_PART = 0.02f;
/* A model with more of its area in specks, such as a heap of gravel, keeps them all. */
static const double MOST_IN_FLOATERS = 0.1;
/* A speck belongs to what is within its own length, kept between these shares of the model. */
static const float TOUCHING = 0.005f;
static const float HOVERING = 0.04f;
/* A void that a union seals stays if it holds this share of the solid's volume, as a pot does under
 * its lid. */
static const double LEAST_ROOM = 0.25;
/* A splinter has under this share of the area, and lies within this share of the model of a larger
 * part. */
static const double LARGEST_SPLINTER = 2e-4;
static const float SPLINTER_REACH = 0.002f;

enum {
    LOOKS = 64 /* rays that seek a way out from a part that seems buried */
};

typedef enum {
    KEPT,
    INNER,
    FLOATING
} verdict;

typedef struct {
    quarry_box box;
    vec3s tip; /* its vertex of greatest x */
    double area, volume;
    verdict verdict;
} part;

typedef struct {
    quarry_mesh welded; /* owns its indices alone */
    uint32_t *part_of, *rings;
    quarry_lists members;
    part *parts;
    size_t count;
    const quarry_rays *rays;
    const quarry_parts_def *def;
} sorting;

static bool measure_parts(sorting *work, const quarry_mesh *mesh, quarry_job *job) {
    work->welded = *mesh;
    work->welded.indices = quarry_welded_indices(mesh, job);
    work->part_of = quarry_alloc(mesh->triangle_count, sizeof *work->part_of, job);
    if (!work->welded.indices || !work->part_of ||
        !quarry_label_parts(work->part_of, &work->count, quarry_mesh_triangles(&work->welded),
                            job) ||
        !quarry_lists_by_key(&work->members, work->part_of, mesh->triangle_count, work->count, job))
        return false;
    work->parts = quarry_alloc(work->count, sizeof *work->parts, job);
    for (size_t i = 0; work->parts && i < work->count; i++) {
        const uint32_t *start = work->members.starts + i;
        vec3s apex = quarry_mesh_corner(mesh, work->members.items[start[0]], 0);
        part own = {quarry_empty_box(), .tip = apex};
        for (uint32_t at = start[0]; at < start[1]; at++) {
            vec3s corners[3];
            for (int c = 0; c < 3; c++) {
                corners[c] = quarry_mesh_corner(mesh, work->members.items[at], c);
                own.tip = corners[c].x > own.tip.x ? corners[c] : own.tip;
                own.box = quarry_box_with(own.box, corners[c]);
            }
            own.area += quarry_triangle_area(corners[0], corners[1], corners[2]);
            own.volume += quarry_cone_volume(apex, corners[0], corners[1], corners[2]);
        }
        work->parts[i] = own;
    }
    return work->parts != NULL;
}

static void release(sorting *work) {
    quarry_free(work->welded.indices);
    quarry_free(work->part_of);
    quarry_free(work->rings);
    quarry_free(work->parts);
    quarry_lists_release(&work->members);
}

static bool add_box(quarry_boxes *boxes, quarry_box box, quarry_job *job) {
    if (!quarry_reserve(&boxes->items, &boxes->capacity, boxes->count + 1, sizeof box, job))
        return false;
    boxes->items[boxes->count++] = box;
    return true;
}

bool quarry_list_voids(quarry_boxes *voids, const quarry_mesh *mesh, quarry_job *job) {
    sorting work = {0};
    bool ok = measure_parts(&work, mesh, job);
    for (size_t i = 0; ok && i < work.count; i++)
        ok = work.parts[i].volume >= 0.0 || add_box(voids, work.parts[i].box, job);
    release(&work);
    return ok;
}

static float length_of(const sorting *work, quarry_box box) {
    return glms_vec3_max(quarry_box_size(box)) / work->def->size;
}

static bool is_modelled(const sorting *work, uint32_t index, float least_length) {
    if (!work->rings || length_of(work, work->parts[index].box) < least_length)
        return false;
    const uint32_t *start = work->members.starts + index;
    uint32_t flat = 0;
    for (uint32_t at = start[0]; at < start[1]; at++)
        flat += quarry_is_on_flat(&work->welded, work->rings, work->members.items[at]);
    return 2 * flat > start[1] - start[0];
}

static bool is_pocket(const sorting *work, uint32_t index, double solid_volume) {
    const part *own = &work->parts[index];
    const quarry_boxes *pockets = work->def->pockets;
    bool was_there = !pockets;
    for (size_t i = 0; !was_there && i < pockets->count; i++)
        was_there = glms_vec3_eqv(pockets->items[i].min, own->box.min) &&
                    glms_vec3_eqv(pockets->items[i].max, own->box.max);
    if (!was_there)
        return -own->volume > LEAST_ROOM * solid_volume;
    return length_of(work, own->box) > LONGEST_SPECK || is_modelled(work, index, LEAST_POCKET);
}

static bool is_seen(const sorting *work, uint32_t index) {
    const uint32_t *start = work->members.starts + index;
    for (int look = 0; look < LOOKS; look++) {
        uint32_t triangle =
            work->members.items[start[0] + quarry_hash(look) % (start[1] - start[0])];
        vec3s normal = quarry_mesh_face_normal(&work->welded, triangle);
        vec3s origin = quarry_along(quarry_mesh_centroid(&work->welded, triangle), normal,
                                    QUARRY_CHECK_LIFT * work->def->size);
        if (!quarry_rays_blocked(work->rays, origin,
                                 quarry_cosine_direction(normal, look, LOOKS, 0.0f), INFINITY))
            return true;
    }
    return false;
}

/* Looks along x from the part's tip. Whatever lies there reaches farther, and is judged already. */
static bool belongs(const sorting *work, uint32_t index, double solid_volume) {
    const part *own = &work->parts[index];
    vec3s origin = own->tip;
    origin.x = nextafterf(origin.x + FLT_EPSILON * work->def->size, INFINITY);
    quarry_hit hit = quarry_rays_hit(work->rays, origin, quarry_vec3(1.0f, 0.0f, 0.0f), INFINITY);
    bool met = hit.triangle != QUARRY_NO_INDEX;
    bool beside_dropped = met && work->parts[work->part_of[hit.triangle]].verdict != KEPT;
    if (own->volume <= 0.0)
        return met && hit.back && !work->def->fill_voids && is_pocket(work, index, solid_volume);
    return !met || !(hit.back || beside_dropped) || is_seen(work, index);
}

typedef struct {
    float reach;
    uint32_t index;
} ranked;

static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    if (a->reach != b->reach)
        return a->reach > b->reach ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

typedef struct {
    const sorting *work;
    double least_area;
} part_search;

static bool is_of_small_part(void *user, uint32_t triangle, const vec3s corners[3]) {
    (void)corners;
    const part_search *search = user;
    const part *other = &search->work->parts[search->work->part_of[triangle]];
    return other->verdict != KEPT || other->area < search->least_area;
}

/* Patching and uniting leave splinters that lie flat on a larger part, and are not missed. A link
 * of a chain is as small, but stands clear. */
static bool is_splinter(const sorting *work, uint32_t index, double total_area) {
    const part *own = &work->parts[index];
    part_search search = {work, LARGEST_SPLINTER * total_area};
    if (!work->def->altered || own->area >= search.least_area)
        return false;
    float reach = SPLINTER_REACH * work->def->size;
    for (uint32_t at = work->members.starts[index]; at < work->members.starts[index + 1]; at++) {
        vec3s place = quarry_mesh_centroid(&work->welded, work->members.items[at]);
        quarry_box box = {glms_vec3_subs(place, reach), glms_vec3_adds(place, reach)};
        if (quarry_rays_in_box(work->rays, box, is_of_small_part, &search))
            return false;
    }
    return true;
}

static bool find_inner(sorting *work, quarry_job *job) {
    ranked *order = quarry_alloc(work->count, sizeof *order, job);
    if (!order)
        return false;
    double solid_volume = 0.0;
    double area = 0.0;
    for (uint32_t i = 0; i < work->count; i++) {
        order[i] = (ranked){work->parts[i].tip.x, i};
        solid_volume += work->parts[i].volume;
        area += work->parts[i].area;
    }
    qsort(order, work->count, sizeof *order, compare_ranked);
    for (size_t i = 0; i < work->count; i++)
        if (!belongs(work, order[i].index, solid_volume))
            work->parts[order[i].index].verdict = INNER;
    for (uint32_t i = 0; i < work->count; i++)
        if (is_splinter(work, i, area))
            work->parts[i].verdict = INNER;
    quarry_free(order);
    return true;
}

typedef struct {
    const sorting *work;
    uint32_t *groups; /* of parts that are near each other; the last is all that is no speck */
    uint32_t index;
} grouping;

static bool join_neighbour(void *user, uint32_t triangle, const vec3s corners[3]) {
    (void)corners;
    grouping *near = user;
    uint32_t other = near->work->part_of[triangle];
    if (near->work->parts[other].verdict == KEPT)
        quarry_sets_join(near->groups, near->index, other);
    return quarry_sets_root(near->groups, near->index) !=
           quarry_sets_root(near->groups, (uint32_t)near->work->count);
}

static void group_specks(grouping *near) {
    const sorting *work = near->work;
    double largest = 0.0;
    for (size_t i = 0; i < work->count; i++)
        largest = fmax(largest, work->parts[i].area);
    /* Only a mesh that needed no patch is believed about its small parts. */
    bool is_whole = work->def->report->patch_triangles == 0 && !work->def->fill_voids;
    quarry_sets_reset(near->groups, work->count + 1);
    for (uint32_t i = 0; i < work->count; i++) {
        const part *own = &work->parts[i];
        if (own->verdict != KEPT || own->volume < 0.0 ||
            length_of(work, own->box) > LONGEST_SPECK || own->area > LARGEST_SPECK * largest ||
            (is_whole && is_modelled(work, i, LEAST_MODELLED_PART)) ||
            (work->def->has_glass && !is_seen(work, i)))
            quarry_sets_join(near->groups, i, (uint32_t)work->count);
    }
    for (near->index = 0; near->index < work->count; near->index++) {
        quarry_box box = work->parts[near->index].box;
        float reach = glm_clamp(length_of(work, box), TOUCHING, HOVERING) * work->def->size;
        box = (quarry_box){glms_vec3_subs(box.min, reach), glms_vec3_adds(box.max, reach)};
        quarry_rays_in_box(work->rays, box, join_neighbour, near);
    }
}

static bool find_floaters(sorting *work, quarry_job *job) {
    grouping near = {work, .groups = quarry_alloc(work->count + 1, sizeof(uint32_t), job)};
    if (!near.groups)
        return false;
    group_specks(&near);
    uint32_t body = quarry_sets_root(near.groups, (uint32_t)work->count);
    double total = 0.0;
    double floating = 0.0;
    for (uint32_t i = 0; i < work->count; i++) {
        total += work->parts[i].area;
        floating += quarry_sets_root(near.groups, i) != body ? work->parts[i].area : 0.0;
    }
    for (uint32_t i = 0; floating <= MOST_IN_FLOATERS * total && i < work->count; i++)
        if (quarry_sets_root(near.groups, i) != body)
            work->parts[i].verdict = FLOATING;
    quarry_free(near.groups);
    return true;
}

static bool drop_parts(quarry_mesh *mesh, const sorting *work, quarry_job *job) {
    quarry_clean_report *report = work->def->report;
    report->parts = 0;
    for (size_t i = 0; i < work->count; i++) {
        const part *own = &work->parts[i];
        size_t triangles = work->members.starts[i + 1] - work->members.starts[i];
        report->parts += own->verdict == KEPT && own->volume > 0.0;
        if (own->verdict == INNER) {
            report->voids += own->volume < 0.0;
            report->inner_triangles += report->remeshed ? 0 : triangles;
            report->inner_area += report->remeshed ? 0.0 : own->area;
        } else if (own->verdict == FLOATING) {
            report->floaters++;
            report->floater_triangles += triangles;
            report->floater_area += own->area;
            if (!add_box(work->def->floaters, own->box, job))
                return false;
        }
    }
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, job);
    for (size_t t = 0; keep && t < mesh->triangle_count; t++)
        keep[t] = work->parts[work->part_of[t]].verdict == KEPT;
    bool ok = keep && (!memchr(keep, false, mesh->triangle_count) ||
                       quarry_mesh_keep_triangles(mesh, keep, job));
    quarry_free(keep);
    return ok;
}

bool quarry_sort_parts(quarry_mesh *mesh, const quarry_rays *rays, const quarry_parts_def *def,
                       quarry_job *job) {
    sorting work = {.rays = rays, .def = def};
    bool ok = measure_parts(&work, mesh, job);
    if (ok && work.count > 1 && !def->fill_voids) {
        work.rings = quarry_edge_rings(quarry_mesh_triangles(&work.welded), job);
        ok = work.rings != NULL;
    }
    ok = ok && (def->has_glass || find_inner(&work, job)) &&
         (def->keep_floaters || find_floaters(&work, job)) && drop_parts(mesh, &work, job);
    release(&work);
    return ok;
}
