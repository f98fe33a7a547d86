#include "formats/builder/vertices.h"

#include "base/random.h"

typedef struct {
    const quarry_builder *builder;
    uint32_t *corners; /* one of each vertex */
    size_t count, capacity;
} vertex_list;

static bool corners_agree(const quarry_builder *builder, size_t a, size_t b) {
    const uint32_t *points = builder->channels[QUARRY_POINTS].corners;
    if (points[a] != points[b])
        return false;
    for (int kind = QUARRY_POINTS + 1; kind < QUARRY_CHANNEL_COUNT; kind++) {
        if (!builder->channels[kind].corners)
            continue;
        const void *first = quarry_builder_value(builder, kind, a);
        const void *second = quarry_builder_value(builder, kind, b);
        if (first != second &&
            (!first || !second || memcmp(first, second, quarry_channel_sizes[kind]) != 0))
            return false;
    }
    return true;
}

static uint32_t hash_corner(const quarry_builder *builder, size_t corner) {
    uint32_t hash = quarry_hash(builder->channels[QUARRY_POINTS].corners[corner]);
    for (int kind = QUARRY_POINTS + 1; kind < QUARRY_CHANNEL_COUNT; kind++) {
        const uint8_t *value =
            builder->channels[kind].corners ? quarry_builder_value(builder, kind, corner) : NULL;
        for (size_t at = 0; value && at < quarry_channel_sizes[kind]; at += sizeof hash) {
            uint32_t word;
            memcpy(&word, value + at, sizeof word);
            hash = quarry_hash(hash ^ word);
        }
    }
    return hash;
}

static bool number_points(vertex_list *vertices, uint32_t *indices, quarry_job *job) {
    const quarry_channel *points = &vertices->builder->channels[QUARRY_POINTS];
    uint32_t *numbers = quarry_alloc(points->count, sizeof *numbers, job);
    if (!numbers || !quarry_reserve(&vertices->corners, &vertices->capacity, points->count,
                                    sizeof *vertices->corners, job)) {
        quarry_free(numbers);
        return false;
    }
    /* A point holds one more than its first corner, until that gives way to its number. */
    for (size_t corner = points->corner_count; corner > 0; corner--)
        numbers[points->corners[corner - 1]] = (uint32_t)corner;
    for (size_t point = 0; point < points->count; point++) {
        if (numbers[point] == 0)
            continue;
        vertices->corners[vertices->count] = numbers[point] - 1;
        numbers[point] = (uint32_t)vertices->count++;
    }
    for (size_t corner = 0; corner < points->corner_count; corner++)
        indices[corner] = numbers[points->corners[corner]];
    quarry_free(numbers);
    return true;
}

/* Marks with QUARRY_NO_INDEX the corners that differ from their vertex, and counts them. */
static size_t mark_seams(const vertex_list *vertices, uint32_t *indices, size_t corner_count) {
    size_t marked = 0;
    for (size_t corner = 0; corner < corner_count; corner++) {
        if (!corners_agree(vertices->builder, corner, vertices->corners[indices[corner]])) {
            indices[corner] = QUARRY_NO_INDEX;
            marked++;
        }
    }
    return marked;
}

static bool split_seams(vertex_list *vertices, uint32_t *indices, size_t corner_count,
                        quarry_job *job) {
    size_t marked = mark_seams(vertices, indices, corner_count);
    size_t slot_count = 1;
    while (slot_count < 2 * marked)
        slot_count *= 2;
    if (!quarry_reserve(&vertices->corners, &vertices->capacity, vertices->count + marked,
                        sizeof *vertices->corners, job))
        return false;
    /* A slot holds a vertex that was split off, which is never vertex 0. */
    uint32_t *slots = quarry_alloc(slot_count, sizeof *slots, job);
    if (!slots)
        return false;

    for (size_t corner = 0; corner < corner_count; corner++) {
        if (indices[corner] != QUARRY_NO_INDEX)
            continue;
        size_t slot = hash_corner(vertices->builder, corner) & (slot_count - 1);
        while (slots[slot] &&
               !corners_agree(vertices->builder, corner, vertices->corners[slots[slot]]))
            slot = (slot + 1) & (slot_count - 1);
        if (!slots[slot]) {
            slots[slot] = (uint32_t)vertices->count;
            vertices->corners[vertices->count++] = (uint32_t)corner;
        }
        indices[corner] = slots[slot];
    }
    quarry_free(slots);
    return true;
}

static bool has_corner_values(const quarry_builder *builder) {
    for (int kind = QUARRY_POINTS + 1; kind < QUARRY_CHANNEL_COUNT; kind++) {
        if (builder->channels[kind].corners)
            return true;
    }
    return false;
}

uint32_t *quarry_builder_number_vertices(const quarry_builder *builder, quarry_mesh *mesh,
                                         quarry_job *job) {
    mesh->triangle_count = quarry_builder_triangles(builder);
    size_t corner_count = 3 * mesh->triangle_count;
    mesh->indices = quarry_alloc(corner_count, sizeof *mesh->indices, job);
    vertex_list vertices = {.builder = builder};
    if (!mesh->indices || !number_points(&vertices, mesh->indices, job) ||
        (has_corner_values(builder) && !split_seams(&vertices, mesh->indices, corner_count, job))) {
        quarry_free(vertices.corners);
        return NULL;
    }
    mesh->vertex_count = vertices.count;
    return vertices.corners;
}
