#include "geometry/mesh/weld.h"

#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/topology.h"

#include <string.h>

/* Far enough ahead to hide a cache miss in the table behind the work on earlier vertices. */
enum {
    PREFETCH_DISTANCE = 16
};

static uint32_t hash_position(vec3s position) {
    /* Adding zero turns -0 into 0. */
    vec3s plain = glms_vec3_adds(position, 0.0f);
    uint32_t bits[3];
    memcpy(bits, plain.raw, sizeof bits);
    uint64_t hash = ((uint64_t)bits[0] << 32 | bits[1]) * 0x9e3779b97f4a7c15ULL;
    hash = (hash ^ (hash >> 29) ^ bits[2]) * 0xbf58476d1ce4e5b9ULL;
    return (uint32_t)(hash >> 32);
}

static bool attributes_agree(const quarry_attributes *attributes, size_t a, size_t b) {
    for (int i = 0; i < attributes->count; i++) {
        size_t size = attributes->items[i].size;
        const uint8_t *values = attributes->items[i].values;
        if (memcmp(values + a * size, values + b * size, size) != 0)
            return false;
    }
    return true;
}

/* Vertices that share a position and differ otherwise must not all probe from one slot. */
static uint32_t hash_vertex(const vec3s *positions, const quarry_attributes *also, size_t vertex) {
    uint32_t hash = hash_position(positions[vertex]);
    for (int i = 0; i < also->count; i++) {
        size_t size = also->items[i].size;
        const uint8_t *value = (const uint8_t *)also->items[i].values + vertex * size;
        for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
            uint32_t word;
            memcpy(&word, value + at, sizeof word);
            hash = quarry_hash(hash ^ word);
        }
    }
    return hash;
}

static bool find_firsts(uint32_t *first, const vec3s *positions, size_t count,
                        const quarry_attributes *also, quarry_job *job) {
    size_t slot_count = 16;
    while (slot_count < count + count / 2)
        slot_count *= 2;
    uint32_t *slots = quarry_alloc(slot_count, sizeof *slots, job); /* a vertex plus one */
    if (!slots)
        return false;

    uint32_t mask = (uint32_t)(slot_count - 1);
    for (size_t v = 0; v < count; v++)
        first[v] = hash_vertex(positions, also, v) & mask;
    for (size_t v = 0; v < count; v++) {
        if (v + PREFETCH_DISTANCE < count)
            __builtin_prefetch(&slots[first[v + PREFETCH_DISTANCE]]);
        uint32_t slot = first[v];
        first[v] = (uint32_t)v;
        if (glms_vec3_isnan(positions[v]))
            continue;
        while (slots[slot] != 0 && !(glms_vec3_eqv(positions[slots[slot] - 1], positions[v]) &&
                                     attributes_agree(also, slots[slot] - 1, v)))
            slot = (slot + 1) & mask;
        if (slots[slot] == 0)
            slots[slot] = (uint32_t)v + 1;
        first[v] = slots[slot] - 1;
    }
    quarry_free(slots);
    return quarry_may_go_on(count, job);
}

bool quarry_weld_map(uint32_t *first, const vec3s *positions, size_t count, quarry_job *job) {
    return find_firsts(first, positions, count, &(quarry_attributes){0}, job);
}

static bool redirect(uint32_t *indices, const quarry_mesh *mesh, const quarry_attributes *also,
                     quarry_job *job) {
    uint32_t *first = quarry_alloc(mesh->vertex_count, sizeof *first, job);
    bool ok = first && find_firsts(first, mesh->positions, mesh->vertex_count, also, job);
    for (size_t i = 0; ok && i < 3 * mesh->triangle_count; i++)
        indices[i] = first[mesh->indices[i]];
    quarry_free(first);
    return ok;
}

uint32_t *quarry_welded_indices(const quarry_mesh *mesh, quarry_job *job) {
    uint32_t *indices = quarry_alloc(mesh->triangle_count, 3 * sizeof *indices, job);
    if (indices && redirect(indices, mesh, &(quarry_attributes){0}, job))
        return indices;
    quarry_free(indices);
    return NULL;
}

uint32_t *quarry_welded_parts(const quarry_mesh *mesh, size_t *count, quarry_job *job) {
    quarry_triangles welded = quarry_mesh_triangles(mesh);
    uint32_t *indices = quarry_welded_indices(mesh, job);
    uint32_t *parts = indices ? quarry_alloc(mesh->triangle_count, sizeof *parts, job) : NULL;
    welded.indices = indices;
    if (parts && !quarry_label_parts(parts, count, welded, job)) {
        quarry_free(parts);
        parts = NULL;
    }
    quarry_free(indices);
    return parts;
}

bool quarry_mesh_weld(quarry_mesh *mesh, quarry_job *job) {
    bool *keep = quarry_alloc(mesh->triangle_count, sizeof *keep, job);
    bool ok = keep && redirect(mesh->indices, mesh, &(quarry_attributes){0}, job);
    for (size_t t = 0; ok && t < mesh->triangle_count; t++)
        keep[t] = !quarry_is_collapsed(mesh->indices, t);
    ok = ok && quarry_mesh_keep_triangles(mesh, keep, job);
    quarry_free(keep);
    return ok;
}

bool quarry_mesh_merge_equal_vertices(quarry_mesh *mesh, quarry_job *job) {
    quarry_attributes attributes = quarry_mesh_attributes(mesh);
    return redirect(mesh->indices, mesh, &attributes, job) &&
           quarry_mesh_drop_unused_vertices(mesh, job);
}
