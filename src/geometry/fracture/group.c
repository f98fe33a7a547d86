/* Finds the fragments, which are the connected parts of the cells, and joins them into pieces. */
#include "geometry/fracture/cut.h"

#include "geometry/mesh/sets.h"

/* Volume over wall area to the power 1.5, below which a piece is a sliver. A cube has 0.068, and a
 * plate fourteen times as wide as it is thick has this. */
#define SLIVER 0.021

typedef struct {
    uint32_t cell;
    double volume, wall_area; /* in the warped space; a root's cover all that joined it */
    double own_volume;
    double shared; /* with the piece that is looking for a neighbour */
    quarry_box bounds;
    uint32_t next; /* in the ring of the fragments of one piece */
    bool is_alone;
} fragment;

typedef struct {
    quarry_cut *cut;
    fragment *fragments;
    uint32_t *parents;
    size_t count, piece_count;
    quarry_lists sides; /* of walls, two to a wall, for each fragment */
} grouping;

static void join_nodes(quarry_cut *cut, uint32_t a, uint32_t b, uint32_t cell) {
    quarry_sets_join(cut->node_pieces, cut_node(cut, a, cell), cut_node(cut, b, cell));
}

static uint32_t first_point_of(const quarry_cut *cut, const cut_wall *wall) {
    return cut->loop_points.items[cut->loops.items[wall->first_loop].first_point];
}

static void connect_nodes(quarry_cut *cut) {
    for (size_t t = 0; t < cut->skin->triangle_count; t++)
        for (int k = 1; k < 3 && cut_is_whole(cut, t); k++)
            quarry_sets_join(cut->node_pieces, cut->welded[3 * t], cut->welded[3 * t + k]);
    for (size_t i = 0; i < cut->polygons.count; i++) {
        const cut_polygon *polygon = &cut->polygons.items[i];
        const cut_corner *corners = cut->corners.items + polygon->first_corner;
        for (uint32_t k = 1; k < polygon->corner_count; k++)
            join_nodes(cut, corners[0].point, corners[k].point, polygon->cell);
    }
    for (size_t i = 0; i < cut->walls.count; i++) {
        const cut_wall *wall = &cut->walls.items[i];
        const cut_loop *loops = cut->loops.items + wall->first_loop;
        for (uint32_t l = 0; l < wall->loop_count; l++)
            for (uint32_t k = 0; k < 2 * loops[l].point_count; k++)
                join_nodes(cut, first_point_of(cut, wall),
                           cut->loop_points.items[loops[l].first_point + k / 2],
                           wall->cells[k % 2]);
    }
}

/* Numbers the sets of nodes, leaving out the lone nodes that nothing uses. */
static size_t number_fragments(uint32_t *nodes, bool *has_members, size_t count) {
    size_t fragments = 0;
    for (uint32_t i = 0; i < count; i++)
        has_members[nodes[i]] |= nodes[i] != i;
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i] != i)
            nodes[i] = nodes[nodes[i]];
        else
            nodes[i] = has_members[i] ? (uint32_t)fragments++ : QUARRY_NO_INDEX;
    return fragments;
}

static void add_triangle(grouping *group, uint32_t cell, uint32_t a, uint32_t b, uint32_t c) {
    const quarry_cut *cut = group->cut;
    fragment *to = &group->fragments[cut->node_pieces[cut_node(cut, a, cell)]];
    to->cell = cell;
    to->volume += dvec3_triple(cut_warped(cut, a), cut_warped(cut, b), cut_warped(cut, c)) / 6.0;
    to->bounds = quarry_box_with(to->bounds, cut_position(cut, b));
}

static void measure_fragments(grouping *group, uint32_t *side_fragments) {
    quarry_cut *cut = group->cut;
    for (uint32_t i = 0; i < group->count; i++)
        group->fragments[i] =
            (fragment){.cell = QUARRY_FAR_SITES, .bounds = quarry_empty_box(), .next = i};
    for (size_t t = 0; t < cut->skin->triangle_count; t++) {
        const uint32_t *corners = cut->welded + 3 * t;
        if (cut_is_whole(cut, t) && !quarry_is_collapsed(cut->welded, t))
            add_triangle(group, cut->vertex_cells[corners[0]], corners[0], corners[1], corners[2]);
    }
    for (size_t i = 0; i < cut->polygons.count; i++) {
        const cut_polygon *polygon = &cut->polygons.items[i];
        const cut_corner *corners = cut->corners.items + polygon->first_corner;
        for (uint32_t k = 2; k < polygon->corner_count; k++)
            add_triangle(group, polygon->cell, corners[0].point, corners[k - 1].point,
                         corners[k].point);
    }
    for (size_t side = 0; side < 2 * cut->walls.count; side++) {
        const cut_wall *wall = &cut->walls.items[side / 2];
        uint32_t point = first_point_of(cut, wall), cell = wall->cells[side % 2];
        side_fragments[side] = cut->node_pieces[cut_node(cut, point, cell)];
        fragment *to = &group->fragments[side_fragments[side]];
        double cone = wall->area * dvec3_triple(wall->origin, wall->right, wall->up) / 3.0;
        to->cell = cell;
        to->volume += side % 2 ? -cone : cone;
        to->wall_area += fabs(wall->area);
        to->bounds = quarry_box_with(to->bounds, cut_position(cut, point));
        cut->walls.items[side / 2].pieces[side % 2] = side_fragments[side];
    }
    for (uint32_t i = 0; i < group->count; i++)
        group->fragments[i].own_volume = group->fragments[i].volume;
}

static uint32_t beyond(grouping *group, uint32_t side) {
    return quarry_sets_root(group->parents, group->cut->walls.items[side / 2].pieces[1 - side % 2]);
}

/* Totals the wall that a piece shares with each other, or with a `sign` of 0 clears the totals.
 * Returns the neighbour with most, or QUARRY_NO_INDEX. */
static uint32_t tally_walls(grouping *group, uint32_t piece, double sign) {
    uint32_t best = QUARRY_NO_INDEX, member = piece;
    do {
        for (uint32_t i = group->sides.starts[member]; i < group->sides.starts[member + 1]; i++) {
            uint32_t side = group->sides.items[i], other = beyond(group, side);
            double *shared = &group->fragments[other].shared;
            *shared = sign * (*shared + fabs(group->cut->walls.items[side / 2].area));
            if (other != piece &&
                (best == QUARRY_NO_INDEX || *shared > group->fragments[best].shared))
                best = other;
        }
        member = group->fragments[member].next;
    } while (member != piece);
    return best;
}

static void join(grouping *group, uint32_t a, uint32_t b) {
    a = quarry_sets_root(group->parents, a);
    b = quarry_sets_root(group->parents, b);
    if (a == b)
        return;
    tally_walls(group, b, 1.0);
    double between = group->fragments[a].shared;
    tally_walls(group, b, 0.0);

    fragment *root = &group->fragments[a < b ? a : b], *other = &group->fragments[a < b ? b : a];
    root->volume += other->volume;
    root->wall_area += other->wall_area - 2.0 * between;
    if (other->own_volume > root->own_volume) {
        root->own_volume = other->own_volume;
        root->cell = other->cell;
    }
    uint32_t next = root->next;
    root->next = other->next;
    other->next = next;
    quarry_sets_join(group->parents, a, b);
    group->piece_count--;
}

/* A void that no wall reaches belongs to the nearest, then largest, fragment of its cell. */
static void join_voids(grouping *group) {
    const fragment *all = group->fragments;
    for (uint32_t i = 0; i < group->count; i++) {
        if (all[i].volume > 0.0 || all[i].wall_area > 0.0 || group->parents[i] != i)
            continue;
        vec3s centre = quarry_box_centre(all[i].bounds);
        uint32_t best = i;
        float least = INFINITY;
        for (uint32_t j = 0; j < group->count; j++) {
            vec3s nearest =
                glms_vec3_minv(glms_vec3_maxv(centre, all[j].bounds.min), all[j].bounds.max);
            float distance = glms_vec3_distance2(centre, nearest);
            if (all[j].cell == all[i].cell && all[j].volume > 0.0 &&
                (distance < least || (distance == least && all[j].volume > all[best].volume))) {
                least = distance;
                best = j;
            }
        }
        join(group, best, i);
    }
}

static void join_groups(grouping *group) {
    const uint32_t *groups = group->cut->def->groups;
    for (size_t i = 0; groups && i < group->cut->walls.count; i++) {
        const cut_wall *wall = &group->cut->walls.items[i];
        if (groups[wall->cells[0] - QUARRY_FAR_SITES] == groups[wall->cells[1] - QUARRY_FAR_SITES])
            join(group, wall->pieces[0], wall->pieces[1]);
    }
}

static bool is_waste(const quarry_fracture_def *def, const fragment *piece) {
    return def->first_waste_group > 0 &&
           def->groups[piece->cell - QUARRY_FAR_SITES] >= def->first_waste_group;
}

static void join_smallest(grouping *group) {
    const quarry_cut *cut = group->cut;
    double radius = cut->warp.radius, least = cut->def->least_volume / (radius * radius * radius);
    for (;;) {
        bool too_many = cut->def->most_pieces && group->piece_count > cut->def->most_pieces;
        uint32_t chosen = QUARRY_NO_INDEX;
        bool chosen_is_unfit = false;
        for (uint32_t i = 0; i < group->count; i++) {
            const fragment *piece = &group->fragments[i];
            if (group->parents[i] != i || piece->is_alone)
                continue;
            double area = fabs(piece->wall_area);
            bool is_unfit = piece->volume < least || piece->volume < SLIVER * area * sqrt(area);
            is_unfit = is_unfit && !is_waste(cut->def, piece);
            if ((is_unfit || too_many) &&
                (chosen == QUARRY_NO_INDEX || is_unfit > chosen_is_unfit ||
                 (is_unfit == chosen_is_unfit &&
                  piece->volume < group->fragments[chosen].volume))) {
                chosen = i;
                chosen_is_unfit = is_unfit;
            }
        }
        if (chosen == QUARRY_NO_INDEX)
            return;
        uint32_t neighbour = tally_walls(group, chosen, 1.0);
        tally_walls(group, chosen, 0.0);
        if (neighbour == QUARRY_NO_INDEX)
            group->fragments[chosen].is_alone = true;
        else
            join(group, neighbour, chosen);
    }
}

static bool number_pieces(grouping *group, size_t node_count, quarry_job *job) {
    quarry_cut *cut = group->cut;
    for (uint32_t i = 0; i < group->count; i++)
        if (group->parents[i] == i && !CUT_PUSH(cut->piece_cells, group->fragments[i].cell, job))
            return false;
    quarry_sets_number(group->parents, group->count);
    for (size_t i = 0; i < node_count; i++)
        if (cut->node_pieces[i] != QUARRY_NO_INDEX)
            cut->node_pieces[i] = group->parents[cut->node_pieces[i]];
    for (size_t side = 0; side < 2 * cut->walls.count; side++) {
        uint32_t *piece = &cut->walls.items[side / 2].pieces[side % 2];
        *piece = group->parents[*piece];
    }
    return true;
}

bool quarry_cut_group(quarry_cut *cut, quarry_job *job) {
    quarry_scratch scratch = {0};
    grouping group = {.cut = cut};
    size_t node_count = cut->skin->vertex_count + 4 * cut->points.count;
    size_t side_count = 2 * cut->walls.count;
    bool *has_members = quarry_scratch_alloc(&scratch, node_count, sizeof(bool), job);
    bool ok = has_members && (cut->node_pieces = quarry_alloc(node_count, sizeof(uint32_t), job));
    if (ok) {
        quarry_sets_reset(cut->node_pieces, node_count);
        connect_nodes(cut);
        group.count = number_fragments(cut->node_pieces, has_members, node_count);
        group.piece_count = group.count;
    }
    uint32_t *sides = NULL;
    ok = ok && (sides = quarry_scratch_alloc(&scratch, side_count, sizeof *sides, job)) &&
         (group.parents = quarry_scratch_alloc(&scratch, group.count, sizeof(uint32_t), job)) &&
         (group.fragments = quarry_scratch_alloc(&scratch, group.count, sizeof(fragment), job));
    if (ok)
        measure_fragments(&group, sides);
    ok = ok && quarry_lists_by_key(&group.sides, sides, side_count, group.count, job);
    if (ok) {
        quarry_sets_reset(group.parents, group.count);
        join_voids(&group);
        join_groups(&group);
        join_smallest(&group);
    }
    ok = ok && number_pieces(&group, node_count, job);
    quarry_lists_release(&group.sides);
    quarry_scratch_free(&scratch);
    return ok;
}
