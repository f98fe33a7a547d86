/* Chains the segments of each face into loops, and gives each hole to the loop round it. */
#include "geometry/fracture/cut.h"

#include <stdlib.h>

typedef struct {
    quarry_cut *cut;
    uint32_t *leaving; /* for each point: a segment of this face not yet followed, plus one */
    uint32_t *others;  /* for each segment: the next such that leaves the same point */
    quarry_job *job;
} chainer;

static cut_wall wall_between(const quarry_cut *cut, const cut_segment *segment) {
    const dvec3 *sites = cut->diagram.sites;
    dvec3 normal = dvec3_unit(dvec3_sub(sites[segment->high_cell], sites[segment->low_cell]));
    dvec3 aside = fabs(normal.y) < 0.8 ? (dvec3){0, 1, 0} : (dvec3){1, 0, 0};
    dvec3 right = dvec3_unit(dvec3_cross(aside, normal));
    return (cut_wall){.cells = {segment->low_cell, segment->high_cell},
                      .origin = cut_warped(cut, segment->from),
                      .right = right,
                      .up = dvec3_cross(normal, right)};
}

static dvec3 loop_point(const quarry_cut *cut, const cut_loop *loop, uint32_t place) {
    return cut_warped(cut, cut->loop_points.items[loop->first_point + place % loop->point_count]);
}

static bool add_loop(chainer *chain, const cut_wall *plane, uint32_t start) {
    quarry_cut *cut = chain->cut;
    cut_loop loop = {.first_point = (uint32_t)cut->loop_points.count};
    uint32_t at = start;
    do {
        if (chain->leaving[at] == 0 || !CUT_PUSH(cut->loop_points, at, chain->job))
            return false;
        uint32_t segment = chain->leaving[at] - 1;
        chain->leaving[at] = chain->others[segment];
        at = cut->segments.items[segment].to;
        loop.point_count++;
    } while (at != start);

    dvec3 normal = dvec3_cross(plane->right, plane->up), first = loop_point(cut, &loop, 0);
    for (uint32_t i = 2; i < loop.point_count; i++)
        loop.area += 0.5 * dvec3_dot(normal, dvec3_area_normal(first, loop_point(cut, &loop, i - 1),
                                                               loop_point(cut, &loop, i)));
    return CUT_PUSH(cut->loops, loop, chain->job);
}

static bool surrounds(const quarry_cut *cut, const cut_wall *plane, const cut_loop *loop,
                      dvec3 point) {
    bool is_inside = false;
    for (uint32_t i = 0; i < loop->point_count; i++) {
        dvec3 a = dvec3_sub(loop_point(cut, loop, i), point);
        dvec3 b = dvec3_sub(loop_point(cut, loop, i + 1), point);
        double a_up = dvec3_dot(a, plane->up), b_up = dvec3_dot(b, plane->up);
        double turn = dvec3_dot(a, plane->right) * b_up - dvec3_dot(b, plane->right) * a_up;
        if ((a_up > 0.0) != (b_up > 0.0) && (turn > 0.0) == (b_up > 0.0))
            is_inside = !is_inside;
    }
    return is_inside;
}

static int by_wall(const void *one, const void *other) {
    const cut_loop *a = one, *b = other;
    if (a->wall != b->wall)
        return a->wall < b->wall ? -1 : 1;
    if (a->area != b->area)
        return a->area > b->area ? -1 : 1;
    return a->first_point < b->first_point ? -1 : a->first_point > b->first_point;
}

/* A backward loop that nothing surrounds comes of a fold in the skin, and is a wall of its own. */
static bool add_walls(chainer *chain, const cut_wall *plane, uint32_t first_loop) {
    quarry_cut *cut = chain->cut;
    cut_loop *loops = cut->loops.items + first_loop;
    uint32_t count = (uint32_t)cut->loops.count - first_loop;
    for (uint32_t i = 0; i < count; i++) {
        loops[i].wall = i;
        for (uint32_t j = 0; j < count && loops[i].area < 0.0; j++)
            if (loops[j].area > -loops[i].area &&
                (loops[i].wall == i || loops[j].area < loops[loops[i].wall].area) &&
                surrounds(cut, plane, &loops[j], loop_point(cut, &loops[i], 0)))
                loops[i].wall = j;
    }
    qsort(loops, count, sizeof *loops, by_wall);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || loops[i].wall != loops[i - 1].wall) {
            if (!CUT_PUSH(cut->walls, *plane, chain->job))
                return false;
            cut->walls.items[cut->walls.count - 1].first_loop = first_loop + i;
        }
        cut_wall *wall = &cut->walls.items[cut->walls.count - 1];
        wall->loop_count++;
        wall->outline_count += loops[i].point_count;
        wall->area += loops[i].area;
    }
    return true;
}

static bool add_face(chainer *chain, const uint32_t *members, uint32_t count) {
    const cut_segment *segments = chain->cut->segments.items;
    cut_wall plane = wall_between(chain->cut, &segments[members[0]]);
    uint32_t first_loop = (uint32_t)chain->cut->loops.count;
    for (uint32_t i = 0; i < count; i++) {
        chain->others[members[i]] = chain->leaving[segments[members[i]].from];
        chain->leaving[segments[members[i]].from] = members[i] + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        while (chain->leaving[segments[members[i]].from])
            if (!add_loop(chain, &plane, segments[members[i]].from))
                return false;
    return add_walls(chain, &plane, first_loop);
}

bool quarry_cut_walls(quarry_cut *cut, quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_table numbers = {0};
    quarry_lists faces = {0};
    chainer chain = {.cut = cut, .job = job};
    size_t count = cut->segments.count;
    bool ok = (chain.others = quarry_scratch_alloc(&scratch, count, sizeof(uint32_t), job)) &&
              (chain.leaving =
                   quarry_scratch_alloc(&scratch, cut_point_count(cut), sizeof(uint32_t), job));
    for (size_t i = 0; ok && i < count; i++) {
        const cut_segment *segment = &cut->segments.items[i];
        chain.others[i] = (uint32_t)numbers.count;
        ok = quarry_table_add(&numbers, (quarry_key){{segment->low_cell, segment->high_cell}},
                              &chain.others[i], job);
    }
    ok = ok && quarry_lists_by_key(&faces, chain.others, count, numbers.count, job);
    for (size_t i = 0; ok && i < faces.count; i++)
        ok = add_face(&chain, faces.items + faces.starts[i], faces.starts[i + 1] - faces.starts[i]);
    quarry_lists_release(&faces);
    quarry_table_release(&numbers);
    quarry_scratch_free(&scratch);
    return ok;
}
