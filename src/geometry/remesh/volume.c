/* Winding numbers cost too much to take at every node. They are taken at seeds, a flood from those
 * labels the rest, and where two floods meet the numbers are taken until the front stops moving. */
#include "geometry/remesh/volume.h"

#include "base/random.h"

#include <string.h>

enum {
    BLOCK = 8,       /* nodes along a block, which has one seed if no face is near */
    SEED_STRIDE = 8, /* one of this many nodes beside a wall is a seed, so thin limbs have some */
    KIND_BITS = 3,
    ASKED = 4, /* set beside the kind: the node has had, or awaits, its own winding number */
};

typedef struct {
    uint32_t *items;
    size_t count, capacity;
} node_list;

typedef struct {
    quarry_volume *volume;
    int steps[6]; /* to a node's neighbours */
    node_list front, next;
} labelling;

static bool push(node_list *list, uint32_t node, quarry_job *job) {
    if (list->count == list->capacity &&
        !quarry_reserve(&list->items, &list->capacity, list->count + 1, sizeof node, job))
        return false;
    list->items[list->count++] = node;
    return true;
}

static void advance(labelling *work) {
    node_list done = work->front;
    work->front = work->next;
    work->next = (node_list){done.items, 0, done.capacity};
}

static quarry_node_kind kind_by_winding(const quarry_volume *volume, vec3s place) {
    return quarry_winding_number(volume->winding, place) > volume->level ? QUARRY_NODE_INSIDE
                                                                         : QUARRY_NODE_OUTSIDE;
}

static void fill_cube(quarry_volume *volume, const int low[3], int side, quarry_node_kind kind) {
    for (int z = low[2]; z < quarry_min(low[2] + side, volume->size[2]); z++)
        for (int y = low[1]; y < quarry_min(low[1] + side, volume->size[1]); y++)
            memset(volume->nodes + quarry_volume_index(volume, low[0], y, z), kind,
                   quarry_clamp(volume->size[0] - low[0], 0, side));
}

static void mark_walls(quarry_volume *volume, const int low[3], int side) {
    if (low[0] >= volume->size[0] || low[1] >= volume->size[1] || low[2] >= volume->size[2])
        return;
    float half = 0.5f * (float)(side - 1);
    vec3s centre = glms_vec3_adds(quarry_vec3(low[0], low[1], low[2]), half);
    float reach = sqrtf(3.0f) * half + QUARRY_VOLUME_OFFSET;
    if (quarry_rays_nearest(volume->walls, centre, reach).triangle == QUARRY_NO_INDEX) {
        if (side == BLOCK)
            fill_cube(volume, low, side, kind_by_winding(volume, centre));
    } else if (side == 1) {
        fill_cube(volume, low, side, QUARRY_NODE_WALL);
    } else {
        side /= 2;
        for (int i = 0; i < 8; i++)
            mark_walls(volume,
                       (int[]){low[0] + side * (i & 1), low[1] + side * (i >> 1 & 1),
                               low[2] + side * (i >> 2)},
                       side);
    }
}

static void close_border(quarry_volume *volume) {
    const int *size = volume->size;
    for (int z = 0; z < size[2]; z++) {
        for (int y = 0; y < size[1]; y++) {
            uint8_t *row = volume->nodes + quarry_volume_index(volume, 0, y, z);
            row[0] = row[size[0] - 1] = QUARRY_NODE_OUTSIDE | ASKED;
            if (y == 0 || z == 0 || y == size[1] - 1 || z == size[2] - 1)
                memset(row, QUARRY_NODE_OUTSIDE | ASKED, size[0]);
        }
    }
}

static bool mark_blocks(quarry_volume *volume, quarry_job *job) {
    for (int z = 0; z < volume->size[2]; z += BLOCK) {
        if (!quarry_progress(job, "Rebuilding", 0.3f * (float)z / (float)volume->size[2]))
            return false;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
        for (int y = 0; y < volume->size[1]; y += BLOCK)
            for (int x = 0; x < volume->size[0]; x += BLOCK)
                mark_walls(volume, (int[]){x, y, z}, BLOCK);
    }
    close_border(volume);
    return true;
}

static size_t node_count(const quarry_volume *volume) {
    return (size_t)volume->size[0] * volume->size[1] * volume->size[2];
}

/* The node must not be on the border. */
static quarry_node_kind neighbour(const labelling *work, uint32_t node, int side) {
    return work->volume->nodes[node + work->steps[side]] & KIND_BITS;
}

static bool is_beside(const labelling *work, uint32_t node, quarry_node_kind kind) {
    bool found = false;
    for (int side = 0; side < 6; side++)
        found |= neighbour(work, node, side) == kind;
    return found;
}

static void ask_front(labelling *work, quarry_job *job) {
    quarry_volume *volume = work->volume;
    uint32_t width = (uint32_t)volume->size[0];
    uint32_t depth = (uint32_t)volume->size[1];
#pragma omp parallel for schedule(dynamic, 256) num_threads(quarry_threads(job))
    for (size_t i = 0; i < work->front.count; i++) {
        uint32_t node = work->front.items[i];
        uint32_t row = node / width;
        uint32_t layer = row / depth;
        volume->nodes[node] =
            kind_by_winding(volume, quarry_vec3(node % width, row % depth, layer)) | ASKED;
    }
}

static bool plant_seeds(labelling *work, quarry_job *job) {
    const uint8_t *nodes = work->volume->nodes;
    const uint8_t *end = nodes + node_count(work->volume);
    for (const uint8_t *at = nodes; (at = memchr(at, QUARRY_NODE_UNKNOWN, end - at)); at++) {
        uint32_t node = (uint32_t)(at - nodes);
        if (quarry_hash(node) % SEED_STRIDE == 0 && is_beside(work, node, QUARRY_NODE_WALL) &&
            !push(&work->front, node, job))
            return false;
    }
    ask_front(work, job);
    return true;
}

/* What no seed reaches is a pocket between walls. */
static bool flood(labelling *work, quarry_job *job) {
    uint8_t *nodes = work->volume->nodes;
    for (; work->front.count > 0; advance(work)) {
        for (size_t i = 0; i < work->front.count; i++) {
            uint32_t node = work->front.items[i];
            for (int side = 0; side < 6; side++) {
                if (neighbour(work, node, side) != QUARRY_NODE_UNKNOWN)
                    continue;
                nodes[node + work->steps[side]] = nodes[node] & KIND_BITS;
                if (!push(&work->next, node + work->steps[side], job))
                    return false;
            }
        }
    }
    const uint8_t *end = nodes + node_count(work->volume);
    for (uint8_t *at = nodes; (at = memchr(at, QUARRY_NODE_UNKNOWN, end - at)); at++)
        *at = QUARRY_NODE_INSIDE;
    return true;
}

static bool enlist(labelling *work, uint32_t node, quarry_job *job) {
    if (work->volume->nodes[node] & ASKED)
        return true;
    work->volume->nodes[node] |= ASKED;
    return push(&work->next, node, job);
}

/* Lists both ends of each edge at this node that joins the inside to the outside. */
static bool enlist_disputes(labelling *work, uint32_t node, quarry_job *job) {
    quarry_node_kind other = (work->volume->nodes[node] & KIND_BITS) == QUARRY_NODE_INSIDE
                                 ? QUARRY_NODE_OUTSIDE
                                 : QUARRY_NODE_INSIDE;
    for (int side = 0; side < 6; side++)
        if (neighbour(work, node, side) == other &&
            !(enlist(work, node, job) && enlist(work, node + work->steps[side], job)))
            return false;
    return true;
}

static bool settle_front(labelling *work, quarry_job *job) {
    const uint8_t *nodes = work->volume->nodes;
    for (uint32_t node = 0; node < node_count(work->volume); node++)
        if ((nodes[node] & KIND_BITS) == QUARRY_NODE_INSIDE && !enlist_disputes(work, node, job))
            return false;
    for (advance(work); work->front.count > 0; advance(work)) {
        if (!quarry_progress(job, "Rebuilding", 0.4f))
            return false;
        ask_front(work, job);
        for (size_t i = 0; i < work->front.count; i++)
            if (!enlist_disputes(work, work->front.items[i], job))
                return false;
    }
    return true;
}

bool quarry_volume_label(quarry_volume *volume, quarry_job *job) {
    int row = volume->size[0];
    int layer = row * volume->size[1];
    labelling work = {volume, .steps = {-1, 1, -row, row, -layer, layer}};
    size_t count = node_count(volume);
    uint8_t *nodes = volume->nodes = quarry_alloc(count, sizeof *nodes, job);
    bool ok = nodes && mark_blocks(volume, job) && plant_seeds(&work, job) && flood(&work, job) &&
              settle_front(&work, job);
    for (size_t node = 0; ok && node < count; node++)
        nodes[node] &= KIND_BITS;
    quarry_free(work.front.items);
    quarry_free(work.next.items);
    return ok;
}

quarry_node_kind quarry_volume_at(const quarry_volume *volume, vec3s place) {
    int at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = quarry_clamp((int)(place.raw[axis] + 0.5f), 0, volume->size[axis] - 1);
    return volume->nodes[quarry_volume_index(volume, at[0], at[1], at[2])];
}
