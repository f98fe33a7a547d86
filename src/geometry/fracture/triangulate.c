/* Fills each wall: ears are clipped, edges are flipped until the triangles are Delaunay, and long
 * edges are split until the wall can follow the warp. */
#include "geometry/fracture/cut.h"

#include "geometry/mesh/polygon.h"

#include <stdatomic.h>

/* In lengths of the detail. Split edges come out at about the detail on average. */
#define LONGEST_EDGE 1.5
/* In lengths of its base. */
#define EAR_HEIGHT 0.5

typedef struct {
    CUT_ARRAY(vec2s) places;
    uint32_t *indices, *twins; /* an open half-edge is its own twin */
    size_t corner_count, index_capacity, twin_capacity;
    CUT_ARRAY(uint32_t) suspects;
    uint32_t outline_count; /* 0 while the flips are toward Delaunay; then they remove ears */
} sheet;

static bool segments_cross(vec2s a, vec2s b, vec2s c, vec2s d) {
    return quarry_turn(a, b, c) * quarry_turn(a, b, d) < 0.0 &&
           quarry_turn(c, d, a) * quarry_turn(c, d, b) < 0.0;
}

/* Whether a line from a corner of the outline to `target` starts inward and crosses nothing. */
static bool can_see(const vec2s *places, const uint32_t *outline, size_t count, size_t corner,
                    vec2s target) {
    vec2s before = places[outline[(corner + count - 1) % count]], at = places[outline[corner]];
    vec2s after = places[outline[(corner + 1) % count]];
    int sides = (quarry_turn(before, at, target) > 0.0) + (quarry_turn(at, after, target) > 0.0);
    if (sides < (quarry_turn(before, at, after) > 0.0 ? 2 : 1))
        return false;
    for (size_t i = 0; i < count; i++)
        if (segments_cross(at, target, places[outline[i]], places[outline[(i + 1) % count]]))
            return false;
    return true;
}

typedef struct {
    uint32_t first, count, rightmost; /* among the wall's vertices */
} hole;

/* Joins a hole to the outline by an edge there and back, and returns the outline's new length.
 * Holes come from right to left, so no other is in the way of a bridge that runs rightwards. */
static size_t bridge(const vec2s *places, uint32_t *outline, size_t count, hole gap) {
    vec2s from = places[gap.rightmost];
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        float distance = glms_vec2_distance2(from, places[outline[i]]);
        if (distance < least && places[outline[i]].x >= from.x &&
            can_see(places, outline, count, i, from)) {
            least = distance;
            best = i;
        }
    }
    memmove(outline + best + gap.count + 2, outline + best, (count - best) * sizeof *outline);
    for (uint32_t i = 0; i <= gap.count; i++)
        outline[best + 1 + i] = gap.first + (gap.rightmost - gap.first + i) % gap.count;
    return count + gap.count + 2;
}

static void trace_outline(const quarry_cut *cut, const cut_wall *wall, const vec2s *places,
                          uint32_t *outline, hole *holes) {
    const cut_loop *loops = cut->loops.items + wall->first_loop;
    size_t count = loops[0].point_count;
    for (uint32_t i = 0; i < count; i++)
        outline[i] = i;
    for (uint32_t l = 1, first = (uint32_t)count; l < wall->loop_count; l++) {
        hole gap = {first, loops[l].point_count, first};
        for (; first < gap.first + gap.count; first++)
            if (places[first].x > places[gap.rightmost].x)
                gap.rightmost = first;
        uint32_t at = l - 1;
        for (; at > 0 && places[holes[at - 1].rightmost].x < places[gap.rightmost].x; at--)
            holes[at] = holes[at - 1];
        holes[at] = gap;
    }
    for (uint32_t l = 1; l < wall->loop_count; l++)
        count = bridge(places, outline, count, holes[l - 1]);
}

static bool clip_ears(sheet *flat, const quarry_cut *cut, const cut_wall *wall) {
    quarry_scratch scratch = {0};
    size_t count = wall->outline_count + 2 * (wall->loop_count - 1);
    uint32_t *outline = quarry_scratch_alloc(&scratch, count, sizeof *outline, NULL);
    vec2s *corners = quarry_scratch_alloc(&scratch, count, sizeof *corners, NULL);
    hole *holes = quarry_scratch_alloc(&scratch, wall->loop_count, sizeof *holes, NULL);
    flat->corner_count = flat->index_capacity = flat->twin_capacity = 3 * (count - 2);
    flat->indices = quarry_alloc(flat->corner_count, sizeof *flat->indices, NULL);
    bool ok = outline && corners && holes && flat->indices;
    if (ok) {
        trace_outline(cut, wall, flat->places.items, outline, holes);
        for (size_t i = 0; i < count; i++)
            corners[i] = flat->places.items[outline[i]];
    }
    ok = ok && (count < 3 || quarry_triangulate(flat->indices, corners, count, NULL));
    for (size_t i = 0; ok && i < flat->corner_count; i++)
        flat->indices[i] = outline[flat->indices[i]];
    quarry_scratch_free(&scratch);

    quarry_triangles triangles = {flat->indices, flat->corner_count / 3, flat->places.count};
    quarry_job own = quarry_default_job();
    own.threads = 1;
    ok = ok && (flat->twins = quarry_edge_rings(triangles, &own));
    for (uint32_t h = 0; ok && h < flat->corner_count; h++)
        if (quarry_edge_twin(flat->twins, h) == QUARRY_NO_INDEX)
            flat->twins[h] = h;
    return ok;
}

static vec2s place_at(const sheet *flat, uint32_t corner) {
    return flat->places.items[flat->indices[corner]];
}

static double dot_at(vec2s tip, vec2s a, vec2s b) {
    return ((double)a.x - tip.x) * ((double)b.x - tip.x) +
           ((double)a.y - tip.y) * ((double)b.y - tip.y);
}

/* Whether the angles that face the edge from a to b add up to clearly more than a half turn. */
static bool should_flip(vec2s a, vec2s b, vec2s left, vec2s right) {
    double one = quarry_turn(a, b, left) * dot_at(right, a, b);
    double other = quarry_turn(b, a, right) * dot_at(left, a, b);
    bool both_flat = one == 0.0 && other == 0.0;
    return !both_flat && one + other < -1e-9 * (fabs(one) + fabs(other)) &&
           quarry_turn(left, a, right) > 0.0 && quarry_turn(right, b, left) > 0.0;
}

/* A flat triangle of three points of the outline lies in the skin once the warp is undone, so its
 * tip is joined to what is beyond it instead. */
static bool is_ear(const sheet *flat, uint32_t h) {
    uint32_t twin = flat->twins[h], before = quarry_previous_corner(h);
    vec2s a = place_at(flat, h), b = place_at(flat, twin), tip = place_at(flat, before);
    vec2s far = place_at(flat, quarry_previous_corner(twin));
    double least = flat->indices[quarry_previous_corner(twin)] < flat->outline_count
                       ? quarry_turn(a, b, tip)
                       : 0.0;
    return flat->indices[h] < flat->outline_count && flat->indices[twin] < flat->outline_count &&
           flat->indices[before] < flat->outline_count && quarry_turn(tip, a, far) > least &&
           quarry_turn(far, b, tip) > least &&
           quarry_turn(a, b, tip) < EAR_HEIGHT * dot_at(a, b, b);
}

static bool wants_flip(const sheet *flat, uint32_t h) {
    uint32_t twin = flat->twins[h];
    if (flat->outline_count > 0)
        return is_ear(flat, h) || is_ear(flat, twin);
    return should_flip(place_at(flat, h), place_at(flat, twin),
                       place_at(flat, quarry_previous_corner(h)),
                       place_at(flat, quarry_previous_corner(twin)));
}

/* Lawson's flips. Their number is bounded, since an outline that crosses itself may never settle.
 */
static bool settle(sheet *flat) {
    size_t flips_left = 64 * flat->corner_count + 1024;
    while (flat->suspects.count > 0) {
        uint32_t h = flat->suspects.items[--flat->suspects.count], twin = flat->twins[h];
        uint32_t before = quarry_previous_corner(h), twin_before = quarry_previous_corner(twin);
        if (twin == h || flips_left == 0 || !wants_flip(flat, h))
            continue;
        flips_left--;
        flat->indices[h] = flat->indices[twin_before];
        flat->indices[twin] = flat->indices[before];
        quarry_move_half_edge(flat->twins, h, twin_before);
        quarry_move_half_edge(flat->twins, twin, before);
        quarry_join_half_edges(flat->twins, before, twin_before);
        const uint32_t sides[4] = {h, twin, quarry_next_corner(h), quarry_next_corner(twin)};
        for (int k = 0; k < 4; k++)
            if (!CUT_PUSH(flat->suspects, sides[k], NULL))
                return false;
    }
    return true;
}

static bool settle_all(sheet *flat) {
    for (uint32_t h = 0; h < flat->corner_count; h++)
        if (flat->twins[h] > h && !CUT_PUSH(flat->suspects, h, NULL))
            return false;
    return settle(flat);
}

/* Ends the half-edge at the new vertex, and returns the first half-edge of a new triangle that
 * holds the rest of it. */
static uint32_t split_triangle(sheet *flat, uint32_t h, uint32_t vertex) {
    uint32_t next = quarry_next_corner(h), rest = (uint32_t)flat->corner_count;
    flat->corner_count += 3;
    flat->indices[rest] = vertex;
    flat->indices[rest + 1] = flat->indices[next];
    flat->indices[rest + 2] = flat->indices[quarry_previous_corner(h)];
    flat->indices[next] = vertex;
    quarry_move_half_edge(flat->twins, rest + 1, next);
    quarry_join_half_edges(flat->twins, next, rest + 2);
    return rest;
}

static bool split_edge(sheet *flat, uint32_t h) {
    uint32_t twin = flat->twins[h], vertex = (uint32_t)flat->places.count;
    vec2s middle = glms_vec2_scale(glms_vec2_add(place_at(flat, h), place_at(flat, twin)), 0.5f);
    size_t needed = flat->corner_count + 6;
    if (!CUT_PUSH(flat->places, middle, NULL) ||
        !quarry_reserve(&flat->indices, &flat->index_capacity, needed, sizeof(uint32_t), NULL) ||
        !quarry_reserve(&flat->twins, &flat->twin_capacity, needed, sizeof(uint32_t), NULL))
        return false;
    uint32_t rest = split_triangle(flat, h, vertex), twin_rest = split_triangle(flat, twin, vertex);
    quarry_join_half_edges(flat->twins, h, twin_rest);
    quarry_join_half_edges(flat->twins, twin, rest);
    const uint32_t sides[4] = {quarry_previous_corner(h), quarry_previous_corner(twin), rest + 1,
                               twin_rest + 1};
    for (int k = 0; k < 4; k++)
        if (!CUT_PUSH(flat->suspects, sides[k], NULL))
            return false;
    return settle(flat);
}

/* The longest edges go first, which spaces the new vertices evenly. */
static bool refine(sheet *flat, double area, double detail) {
    double most = (double)flat->places.count * 2.0 + 4.0 * fabs(area) / (detail * detail);
    double last = LONGEST_EDGE * LONGEST_EDGE * detail * detail, limit = last;
    while (limit < fabs(area))
        limit *= 2.0;
    for (; limit >= last; limit *= 0.5)
        for (uint32_t h = 0; h < flat->corner_count && (double)flat->places.count < most; h++)
            if (flat->twins[h] != h &&
                glms_vec2_distance2(place_at(flat, h), place_at(flat, flat->twins[h])) > limit &&
                !split_edge(flat, h))
                return false;
    return true;
}

static bool fill(const quarry_cut *cut, cut_wall *wall) {
    sheet flat = {0};
    bool ok = true;
    for (uint32_t l = 0; l < wall->loop_count; l++) {
        const cut_loop *loop = &cut->loops.items[wall->first_loop + l];
        for (uint32_t i = 0; ok && i < loop->point_count; i++) {
            dvec3 place = cut_warped(cut, cut->loop_points.items[loop->first_point + i]);
            place = dvec3_sub(place, wall->origin);
            vec2s in_plane = quarry_vec2((float)dvec3_dot(place, wall->right),
                                         (float)dvec3_dot(place, wall->up));
            ok = CUT_PUSH(flat.places, in_plane, NULL);
        }
    }
    ok = ok && clip_ears(&flat, cut, wall) && settle_all(&flat);
    if (ok && cut->warp.octaves > 0) {
        ok = refine(&flat, wall->area, cut->detail);
        flat.outline_count = wall->outline_count;
        ok = ok && settle_all(&flat);
    }
    quarry_free(flat.twins);
    quarry_free(flat.suspects.items);
    wall->indices = flat.indices;
    wall->places = flat.places.items;
    if (!ok)
        return false;

    wall->triangle_count = (uint32_t)flat.corner_count / 3;
    wall->inner_count = (uint32_t)flat.places.count - wall->outline_count;
    wall->inner_positions = quarry_alloc(wall->inner_count, sizeof(vec3s), NULL);
    for (uint32_t i = 0; wall->inner_positions && i < wall->inner_count; i++) {
        vec2s place = wall->places[wall->outline_count + i];
        dvec3 warped =
            dvec3_along(dvec3_along(wall->origin, wall->right, place.x), wall->up, place.y);
        wall->inner_positions[i] = quarry_unwarp_point(&cut->warp, warped);
    }
    return wall->inner_positions;
}

bool quarry_cut_triangulate(quarry_cut *cut, quarry_job *job) {
    atomic_bool ok = true;
#pragma omp parallel for schedule(dynamic, 8) num_threads(quarry_threads(job))
    for (size_t i = 0; i < cut->walls.count; i++) {
        cut_wall *wall = &cut->walls.items[i];
        if (ok && !(wall->pieces[0] == wall->pieces[1] || fill(cut, wall)))
            ok = false;
    }
    return ok || quarry_fail_memory(job);
}
