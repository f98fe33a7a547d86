#include "statue/views/cluster.h"

enum {
    KEY_BITS = 21 /* for each axis */
};

typedef struct {
    uint64_t key; /* 0 in an empty slot */
    uint32_t vertex;
} slot;

typedef struct {
    quarry_mesh *coarse;
    vec3s origin;
    float cell;
    slot *slots;
    size_t mask;
} clustering;

/* A bit for each side of the box that the point lies beyond. */
static uint8_t outcode(quarry_box box, vec3s point) {
    unsigned code = 0;
    for (int axis = 0; axis < 3; axis++)
        code = code << 2 | (point.raw[axis] < box.min.raw[axis]) << 1 |
               (point.raw[axis] > box.max.raw[axis]);
    return (uint8_t)code;
}

/* A cell's first point stands for it, as that lies on the surface. */
static uint32_t vertex_for(clustering *work, vec3s point) {
    static const float MIDDLE = 1 << (KEY_BITS - 1);
    uint64_t key = 1;
    for (int axis = 0; axis < 3; axis++) {
        float along = floorf((point.raw[axis] - work->origin.raw[axis]) / work->cell);
        key = key << KEY_BITS | (uint64_t)(glm_clamp(along, -MIDDLE, MIDDLE - 1.0f) + MIDDLE);
    }
    size_t at = (size_t)(key * 0x9e3779b97f4a7c15u >> 32) & work->mask;
    while (work->slots[at].key != 0 && work->slots[at].key != key)
        at = (at + 1) & work->mask;
    if (work->slots[at].key == 0) {
        work->slots[at] = (slot){key, (uint32_t)work->coarse->vertex_count};
        work->coarse->positions[work->coarse->vertex_count++] = point;
    }
    return work->slots[at].vertex;
}

static bool reaches_in(const uint8_t *codes, const uint32_t *corners) {
    return (codes[corners[0]] & codes[corners[1]] & codes[corners[2]]) == 0;
}

static void add_triangles(clustering *work, const quarry_mesh *mesh, const uint8_t *codes,
                          uint32_t *numbers) {
    quarry_mesh *coarse = work->coarse;
    coarse->vertex_count = coarse->triangle_count = 0;
    memset(numbers, 0xff, mesh->vertex_count * sizeof *numbers);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *from = &mesh->indices[3 * i];
        if (!reaches_in(codes, from))
            continue;
        uint32_t *to = &coarse->indices[3 * coarse->triangle_count];
        for (int corner = 0; corner < 3; corner++) {
            if (numbers[from[corner]] == QUARRY_NO_INDEX)
                numbers[from[corner]] = vertex_for(work, mesh->positions[from[corner]]);
            to[corner] = numbers[from[corner]];
        }
        coarse->triangle_count += to[0] != to[1] && to[1] != to[2] && to[2] != to[0];
    }
}

bool quarry_cluster(quarry_mesh *coarse, const quarry_mesh *mesh, quarry_box box, float cell,
                    quarry_job *job) {
    *coarse = (quarry_mesh){0};
    uint8_t *codes = quarry_alloc(mesh->vertex_count, sizeof *codes, job);
    if (!codes)
        return false;
    size_t triangles = 0, slots = 2;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        codes[i] = outcode(box, mesh->positions[i]);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        triangles += reaches_in(codes, &mesh->indices[3 * i]);
    size_t vertices = triangles < mesh->vertex_count / 3 ? 3 * triangles : mesh->vertex_count;
    while (slots <= vertices + vertices / 4)
        slots *= 2;

    clustering work = {coarse, box.min, cell, quarry_alloc(slots, sizeof(slot), job), slots - 1};
    uint32_t *numbers = quarry_alloc(mesh->vertex_count, sizeof *numbers, job);
    bool ok = work.slots && numbers && quarry_mesh_create(coarse, vertices, triangles, job);
    if (ok)
        add_triangles(&work, mesh, codes, numbers);
    quarry_free(numbers);
    quarry_free(work.slots);
    quarry_free(codes);
    return ok;
}
