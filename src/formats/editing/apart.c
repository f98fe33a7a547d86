/* Parts are grouped by what moves their nodes. In a group that deforms, the connected components
 * start apart, and are joined where their weights and morph targets show that they move as one. */
#include "formats/editing/apart.h"

#include "geometry/mesh/sets.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/point_grid.h"

#include <stdlib.h>

/* Of quarry_motion_difference: neighbours on one smooth skin stay below the first, and the
 * vertices of a rigid piece below the second. */
static const float APART = 0.35f, RIGID = 0.01f;
/* In sizes of the scene: past the gap of a generated double wall, and short of most limbs' width.
 */
static const float CONTACT_REACH = 0.012f;

enum {
    MOST_SAMPLES = 40000,
    FEWEST_SAMPLES_A_COMPONENT = 8,
    /* Two components are joined if this many contacts move together for each that does not. */
    CLEAR_MAJORITY = 10,
    MOST_COINCIDENT = 16,
    MOST_RIGID_MOTIONS = 1024,
};

enum {
    MOVES = 1,
    HIDES = 2,
};

static void mark_node(uint8_t *marks, const quarry_posed_scene *scene, size_t node, uint8_t mark) {
    if (node < scene->node_count)
        marks[node] |= mark;
}

static void mark_channel(uint8_t *marks, const quarry_posed_scene *scene, const json_t *target) {
    static const char nodes[] = "/nodes/";
    const char *pointer =
        quarry_gltf_text_at(quarry_gltf_extension(target, "KHR_animation_pointer"), "pointer");
    if (strncmp(pointer, nodes, strlen(nodes)) == 0)
        mark_node(marks, scene, strtoul(pointer + strlen(nodes), NULL, 10), MOVES);
    mark_node(marks, scene, quarry_gltf_size_at(target, "node", SIZE_MAX), MOVES);
}

/* A joint counts as moving, with or without an animation: it is there to be posed. */
static void mark_nodes(uint8_t *marks, const quarry_posed_scene *scene) {
    const json_t *root = scene->document->source.root;
    const json_t *animations = json_object_get(root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *channels = json_object_get(json_array_get(animations, i), "channels");
        for (size_t j = 0; j < json_array_size(channels); j++)
            mark_channel(marks, scene, json_object_get(json_array_get(channels, j), "target"));
    }
    const json_t *skins = json_object_get(root, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++) {
        const json_t *joints = json_object_get(json_array_get(skins, i), "joints");
        for (size_t j = 0; j < json_array_size(joints); j++)
            mark_node(marks, scene, quarry_gltf_size(json_array_get(joints, j), SIZE_MAX), MOVES);
    }
    for (size_t i = 0; i < scene->node_count; i++) {
        const json_t *node = json_array_get(json_object_get(root, "nodes"), i);
        if (quarry_gltf_extension(node, "KHR_node_visibility") ||
            quarry_gltf_extension(node, "MSFT_lod") ||
            quarry_gltf_extension(node, "EXT_mesh_gpu_instancing"))
            marks[i] |= HIDES;
    }
}

typedef struct {
    uint32_t anchor; /* the nearest node, up from its own, that can part it from the rest */
    const quarry_affine *skin;
    bool morphs;
    uint32_t part;
} group_key;

static group_key key_of(const quarry_posed_scene *scene, const uint8_t *marks, uint32_t index) {
    const quarry_part *part = &scene->parts[index];
    group_key key = {(uint32_t)part->placed.node, part->joints, part->target_count > 0, index};
    uint8_t matters = part->joints ? HIDES : HIDES | MOVES;
    while (!key.morphs && key.anchor != QUARRY_NO_INDEX && !(marks[key.anchor] & matters))
        key.anchor = scene->parents[key.anchor];
    return key;
}

static int compare_keys(const void *first, const void *second) {
    const group_key *a = first, *b = second;
    if (a->anchor != b->anchor)
        return a->anchor < b->anchor ? -1 : 1;
    if (a->skin != b->skin)
        return (uintptr_t)a->skin < (uintptr_t)b->skin ? -1 : 1;
    return a->morphs - b->morphs;
}

/* Gives each part the number of its group. */
static bool group_parts(uint32_t *groups, const quarry_posed_scene *scene, quarry_job *job) {
    uint8_t *marks = quarry_alloc(scene->node_count, 1, job);
    group_key *keys = quarry_alloc(scene->part_count, sizeof *keys, job);
    bool ok = marks && keys;
    if (ok) {
        mark_nodes(marks, scene);
        for (uint32_t i = 0; i < scene->part_count; i++)
            keys[i] = key_of(scene, marks, i);
        qsort(keys, scene->part_count, sizeof *keys, compare_keys);
        quarry_sets_reset(groups, scene->part_count);
        for (size_t i = 1; i < scene->part_count; i++) {
            if (compare_keys(&keys[i - 1], &keys[i]) == 0)
                quarry_sets_join(groups, keys[i - 1].part, keys[i].part);
        }
        quarry_sets_number(groups, scene->part_count);
    }
    quarry_free(marks);
    quarry_free(keys);
    return ok;
}

typedef struct {
    const quarry_posed_scene *scene;
    uint32_t *groups;   /* of each part */
    uint32_t *sets;     /* of each vertex */
    quarry_spot *spots; /* of each vertex that deforms; the others have no part */
    quarry_scratch memory;
} sorting;

/* Infinite for vertices that can't be compared. */
static float difference(const sorting *work, uint32_t a, uint32_t b) {
    const quarry_spot *first = &work->spots[a], *second = &work->spots[b];
    const quarry_part *parts = work->scene->parts;
    if (!first->part || !second->part ||
        work->groups[first->part - parts] != work->groups[second->part - parts])
        return INFINITY;
    return quarry_motion_difference(first, second);
}

/* Joins each triangle's corners, and all of each group that does not deform. */
static bool join_triangles(sorting *work, bool *is_any_deforming, quarry_job *job) {
    const quarry_posed_scene *scene = work->scene;
    uint32_t *firsts = quarry_scratch_alloc(&work->memory, scene->part_count, sizeof *firsts, job);
    for (size_t t = 0; firsts && t < scene->mesh.triangle_count; t++) {
        if (scene->part_of[t] == QUARRY_NO_INDEX)
            continue;
        const uint32_t *corners = scene->mesh.indices + 3 * t;
        uint32_t *first = &firsts[work->groups[scene->part_of[t]]]; /* one more than its vertex */
        bool deforms = quarry_deforms(&scene->parts[scene->part_of[t]]);
        if (deforms || !*first)
            *first = corners[0] + 1;
        for (int corner = 0; corner < 3; corner++) {
            quarry_sets_join(work->sets, *first - 1, corners[corner]);
            if (deforms)
                work->spots[corners[corner]] = quarry_spot_at(scene, t, corner);
        }
        *is_any_deforming |= deforms;
    }
    return firsts != NULL;
}

static bool join_seams(sorting *work, quarry_job *job) {
    const quarry_mesh *mesh = &work->scene->mesh;
    uint32_t *firsts = quarry_scratch_alloc(&work->memory, mesh->vertex_count, sizeof *firsts, job);
    uint32_t *next = quarry_scratch_alloc(&work->memory, mesh->vertex_count, sizeof *next, job);
    if (!firsts || !next || !quarry_weld_map(firsts, mesh->positions, mesh->vertex_count, job))
        return false;
    /* Each position has a chain of one vertex for each motion. 0 ends it. */
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        uint32_t other = firsts[vertex];
        for (int tries = 0; other != vertex && tries < MOST_COINCIDENT; tries++) {
            if (difference(work, vertex, other) < APART) {
                quarry_sets_join(work->sets, vertex, other);
                break;
            }
            other = next[other] = next[other] ? next[other] : vertex;
        }
    }
    return true;
}

typedef struct {
    uint32_t low, high; /* components */
    bool is_apart;
} contact;

static int compare_contacts(const void *first, const void *second) {
    const contact *a = first, *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

/* With the nearest vertex of another component. */
static bool find_contact(contact *found, sorting *work, const quarry_point_grid *grid,
                         uint32_t vertex) {
    const vec3s *positions = work->scene->mesh.positions;
    uint32_t near[QUARRY_MOST_NEAR_POINTS], own = quarry_sets_root(work->sets, vertex);
    uint32_t nearest = vertex;
    float least = grid->reach;
    for (size_t i = quarry_point_grid_near(grid, positions[vertex], near); i-- > 0;) {
        float distance = glms_vec3_distance(positions[vertex], positions[near[i]]);
        if (distance < least && work->spots[near[i]].part &&
            quarry_sets_root(work->sets, near[i]) != own) {
            least = distance;
            nearest = near[i];
        }
    }
    uint32_t other = quarry_sets_root(work->sets, nearest);
    *found = (contact){own < other ? own : other, own < other ? other : own,
                       difference(work, vertex, nearest) >= APART};
    return other != own;
}

static void join_by_majority(uint32_t *sets, contact *contacts, size_t count) {
    qsort(contacts, count, sizeof *contacts, compare_contacts);
    for (size_t start = 0, end = 0; start < count; start = end) {
        size_t apart = 0;
        while (end < count && compare_contacts(&contacts[start], &contacts[end]) == 0)
            apart += contacts[end++].is_apart;
        if (end - start - apart > CLEAR_MAJORITY * apart)
            quarry_sets_join(sets, contacts[start].low, contacts[start].high);
    }
}

/* Scraps of a torn skin, the walls of a double one, and a coat on its wearer. */
static bool join_contacts(sorting *work, quarry_job *job) {
    const quarry_mesh *mesh = &work->scene->mesh;
    size_t count = 0, stride = mesh->vertex_count / MOST_SAMPLES + 1;
    float reach = CONTACT_REACH * glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)));
    if (!isnormal(reach))
        return true;
    quarry_point_grid grid = {0};
    uint8_t *samples = quarry_scratch_alloc(&work->memory, mesh->vertex_count, 1, job);
    contact *contacts =
        quarry_scratch_alloc(&work->memory, mesh->vertex_count, sizeof *contacts, job);
    bool ok = samples && contacts &&
              quarry_point_grid_create(&grid, mesh->positions, mesh->vertex_count, reach, job);
    for (uint32_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        uint8_t *taken = &samples[quarry_sets_root(work->sets, vertex)];
        bool is_wanted = *taken < FEWEST_SAMPLES_A_COMPONENT;
        *taken += is_wanted;
        if (work->spots[vertex].part && (is_wanted || vertex % stride == 0))
            count += find_contact(&contacts[count], work, &grid, vertex);
    }
    if (ok)
        join_by_majority(work->sets, contacts, count);
    quarry_lists_release(&grid.cells);
    return ok;
}

/* Components that follow one joint alone move as one, however far apart their vertices are. */
static bool join_rigid(sorting *work, quarry_job *job) {
    size_t vertex_count = work->scene->mesh.vertex_count, motion_count = 0;
    bool *bends = quarry_scratch_alloc(&work->memory, vertex_count, sizeof *bends, job);
    if (!bends)
        return false;
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        uint32_t root = quarry_sets_root(work->sets, vertex);
        bends[root] = bends[root] || difference(work, vertex, root) > RIGID;
    }
    uint32_t motions[MOST_RIGID_MOTIONS];
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        if (work->sets[vertex] != vertex || bends[vertex])
            continue;
        size_t known = 0;
        while (known < motion_count && difference(work, vertex, motions[known]) > RIGID)
            known++;
        if (known < motion_count)
            quarry_sets_join(work->sets, vertex, motions[known]);
        else if (motion_count < MOST_RIGID_MOTIONS)
            motions[motion_count++] = vertex;
    }
    return true;
}

bool quarry_find_moving_pieces(quarry_lists *pieces, size_t *count, const quarry_posed_scene *scene,
                               quarry_job *job) {
    const quarry_mesh *mesh = &scene->mesh;
    sorting work = {.scene = scene};
    work.groups = quarry_scratch_alloc(&work.memory, scene->part_count, sizeof(uint32_t), job);
    work.sets = quarry_scratch_alloc(&work.memory, mesh->vertex_count, sizeof(uint32_t), job);
    work.spots = quarry_scratch_alloc(&work.memory, mesh->vertex_count, sizeof(quarry_spot), job);
    uint32_t *keys = quarry_scratch_alloc(&work.memory, mesh->triangle_count, sizeof *keys, job);
    bool ok = work.groups && work.sets && work.spots && keys;
    if (ok)
        quarry_sets_reset(work.sets, mesh->vertex_count);
    bool deforms = false;
    ok = ok && group_parts(work.groups, scene, job) && join_triangles(&work, &deforms, job) &&
         (!deforms ||
          (join_seams(&work, job) && join_rigid(&work, job) && join_contacts(&work, job)));
    if (ok) {
        *count = quarry_sets_number(work.sets, mesh->vertex_count);
        for (size_t t = 0; t < mesh->triangle_count; t++)
            keys[t] = scene->part_of[t] == QUARRY_NO_INDEX ? QUARRY_NO_INDEX
                                                           : work.sets[mesh->indices[3 * t]];
    }
    ok = ok && quarry_lists_by_key(pieces, keys, mesh->triangle_count, *count, job);
    quarry_scratch_free(&work.memory);
    return ok;
}

bool quarry_triangles_move_apart(const quarry_posed_scene *scene, size_t a, size_t b) {
    for (int pair = 0; pair < 3 * 3; pair++) {
        quarry_spot first = quarry_spot_at(scene, a, pair / 3);
        quarry_spot second = quarry_spot_at(scene, b, pair % 3);
        if (quarry_motion_difference(&first, &second) < APART)
            return false;
    }
    return true;
}
