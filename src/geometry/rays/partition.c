/* Parts the triangles by planes that run along their own edges, until few are left together. One
 * that a plane cuts goes to both sides. One that touches it with a single corner need not: it could
 * meet the other side only in a corner that both have, which is no crossing. */
#include "geometry/rays/partition.h"

#include "base/memory.h"
#include "base/random.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/bvh.h"
#include "geometry/rays/predicates.h"

enum {
    FEWEST_TO_PART = 16,
    MOST_DEPTH = 64,
    PLANES_TRIED = 9,
    MOST_SAMPLES = 32,
    MOST_UNASKED = 512, /* with more triangles, the caller may cancel */
    BEHIND = 1,
    AHEAD = 2,
};

/* A plane that leaves a greater share of the pairs together is of no use. */
static const double MOST_PAIRS_LEFT = 0.95;

typedef struct {
    uint64_t met;   /* two that share a bit were together on the other side of that depth's plane */
    uint32_t place; /* four times the leaf, plus the lane */
} item;

typedef struct {
    const quarry_rays *rays;
    quarry_pair_fn *found;
    void *user;
    bool ended;
    quarry_random random;
} parting;

typedef struct {
    vec3s points[3];
} plane;

static void corners_of(vec3s corners[3], const parting *work, item own) {
    quarry_bvh_corners(corners, &work->rays->leaves[own.place / 4], (int)(own.place % 4));
}

static uint32_t triangle_of(const parting *work, item own) {
    return work->rays->leaves[own.place / 4].triangles[own.place % 4];
}

static int sides_of(const parting *work, item own, const plane *cut) {
    vec3s corners[3];
    corners_of(corners, work, own);
    int sides = 0, touching = 0;
    for (int i = 0; i < 3; i++) {
        int side = quarry_side_of_plane(cut->points[0], cut->points[1], cut->points[2], corners[i]);
        sides |= side < 0 ? BEHIND : side > 0 ? AHEAD : 0;
        touching += side == 0;
    }
    return touching > 1 ? BEHIND | AHEAD : sides;
}

/* Upright on the triangle along its longest edge, or through that edge to a far triangle, or square
 * to an axis at its centre. */
static plane plane_at(parting *work, const item *items, size_t count, int kind) {
    vec3s p[3], other[3];
    corners_of(p, work, items[quarry_random_below(&work->random, (uint32_t)count)]);
    corners_of(other, work, items[quarry_random_below(&work->random, (uint32_t)count)]);
    int longest = 0;
    for (int i = 1; i < 3; i++)
        if (glms_vec3_distance2(p[i], p[(i + 1) % 3]) >
            glms_vec3_distance2(p[longest], p[(longest + 1) % 3]))
            longest = i;
    plane cut = {{p[longest], p[(longest + 1) % 3], other[0]}};
    float length = glms_vec3_distance(cut.points[0], cut.points[1]);
    if (kind < 3) {
        cut.points[0] = cut.points[1] = cut.points[2] =
            glms_vec3_center(cut.points[0], cut.points[1]);
        cut.points[1].raw[kind] += length;
        cut.points[2].raw[(kind + 1) % 3] += length;
    } else if (kind % 3 != 0) {
        cut.points[2] =
            quarry_along(cut.points[0], quarry_unit(quarry_area_normal(p[0], p[1], p[2])), length);
    }
    return cut;
}

/* Judged by a sample. */
static bool choose_plane(plane *best, parting *work, const item *items, size_t count) {
    double least = MOST_PAIRS_LEFT;
    size_t stride = count / MOST_SAMPLES | 1;
    for (int kind = 0; kind < PLANES_TRIED; kind++) {
        plane cut = plane_at(work, items, count, kind);
        if (!isfinite(glms_vec3_hadd(glms_vec3_add(cut.points[1], cut.points[2]))))
            continue;
        double behind = 0.0, ahead = 0.0, total = 0.0;
        for (size_t i = 0; i < count; i += stride, total++) {
            int sides = sides_of(work, items[i], &cut);
            behind += sides != AHEAD;
            ahead += sides != BEHIND;
        }
        double left = (behind * behind + ahead * ahead) / (total * total);
        if (left < least) {
            least = left;
            *best = cut;
        }
    }
    return least < MOST_PAIRS_LEFT;
}

static bool test_all(parting *work, const item *items, size_t count, quarry_job *job) {
    for (size_t i = 1; i < count && !work->ended; i++) {
        if (i >= MOST_UNASKED && !quarry_progress(job, NULL, 0.0f))
            return false;
        vec3s first[3], second[3];
        corners_of(first, work, items[i]);
        for (size_t j = 0; j < i && !work->ended; j++) {
            corners_of(second, work, items[j]);
            if (!(items[i].met & items[j].met) && quarry_triangles_cross(first, second))
                work->ended = !work->found(work->user, triangle_of(work, items[i]),
                                           triangle_of(work, items[j]));
        }
    }
    return true;
}

/* Overwrites the items. */
static bool part(parting *work, item *items, size_t count, int depth, quarry_job *job) {
    plane cut;
    /* The planes are drawn at random, so a large set gets more draws before it is given up. */
    bool parts = false;
    for (size_t left = count; !parts && left >= FEWEST_TO_PART && depth < MOST_DEPTH; left /= 2)
        parts = choose_plane(&cut, work, items, count);
    if (!parts)
        return test_all(work, items, count, job);
    item *ahead = quarry_alloc(count, sizeof *ahead, job);
    size_t ahead_count = 0, behind_count = 0;
    for (size_t i = 0; ahead && i < count; i++) {
        item own = items[i];
        int sides = sides_of(work, own, &cut);
        if (sides & BEHIND)
            items[behind_count++] = own;
        own.met |= (uint64_t)(sides == (BEHIND | AHEAD)) << depth;
        if (sides & AHEAD)
            ahead[ahead_count++] = own;
    }
    bool ok = ahead && (count < MOST_UNASKED || quarry_progress(job, NULL, 0.0f)) &&
              part(work, ahead, ahead_count, depth + 1, job);
    quarry_free(ahead);
    return ok && (work->ended || part(work, items, behind_count, depth + 1, job));
}

bool quarry_partition_crossings(const quarry_rays *rays, quarry_pair_fn *found, void *user,
                                quarry_job *job) {
    parting work = {rays, found, user, .random = quarry_random_start(0, 0)};
    item *items = quarry_alloc(4 * rays->leaf_count, sizeof *items, job);
    size_t count = 0;
    for (uint32_t place = 0; items && place < 4 * rays->leaf_count; place++) {
        items[count].place = place;
        count += triangle_of(&work, items[count]) != QUARRY_NO_INDEX;
    }
    bool ok = items && part(&work, items, count, 0, job);
    quarry_free(items);
    return ok;
}
