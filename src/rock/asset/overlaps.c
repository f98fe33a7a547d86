#include "rock/asset/overlaps.h"

#include "geometry/mesh/edit.h"

#include <stdlib.h>

typedef struct {
    uint32_t triangle, chart;
    vec2s corners[3];
    float left, right;
    bool must_part;
} footprint;

/* Below 0 for the corners of a triangle that is not mirrored, as v runs down. */
static double turn(vec2s a, vec2s b, vec2s c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool is_mirrored(const footprint *one) {
    return turn(one->corners[0], one->corners[1], one->corners[2]) > 0.0;
}

static bool lies_beyond_an_edge(const footprint *own, const footprint *other) {
    for (int edge = 0; edge < 3; edge++) {
        bool is_beyond = true;
        for (int i = 0; is_beyond && i < 3; i++)
            is_beyond =
                turn(own->corners[edge], own->corners[(edge + 1) % 3], other->corners[i]) >= 0.0;
        if (is_beyond)
            return true;
    }
    return false;
}

static int by_chart_from_left(const void *first, const void *second) {
    const footprint *a = first, *b = second;
    if (a->chart != b->chart)
        return a->chart < b->chart ? -1 : 1;
    if (a->left != b->left)
        return a->left < b->left ? -1 : 1;
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

static footprint footprint_of(const quarry_mesh *lod, uint32_t triangle) {
    footprint one = {triangle, lod->triangle_materials[triangle], .left = INFINITY,
                     .right = -INFINITY};
    for (int i = 0; i < 3; i++) {
        one.corners[i] = lod->uvs[lod->indices[3 * triangle + i]];
        one.left = glm_min(one.left, one.corners[i].x);
        one.right = glm_max(one.right, one.corners[i].x);
    }
    one.must_part = is_mirrored(&one);
    return one;
}

/* Sweep and prune. Returns how many must part. */
static size_t mark_overlaps(footprint *all, size_t count) {
    qsort(all, count, sizeof *all, by_chart_from_left);
    size_t marked = 0;
    for (footprint *one = all; one < all + count; marked += one++->must_part)
        for (const footprint *other = one + 1;
             !one->must_part && other < all + count && other->chart == one->chart &&
             other->left < one->right;
             other++)
            one->must_part = !other->must_part && !lies_beyond_an_edge(one, other) &&
                             !lies_beyond_an_edge(other, one);
    return marked;
}

bool quarry_part_overlaps(quarry_mesh *lod, size_t *chart_count, quarry_job *job) {
    size_t count = lod->triangle_count, vertex = lod->vertex_count;
    footprint *all = quarry_alloc(count, sizeof *all, job);
    for (uint32_t triangle = 0; all && triangle < count; triangle++)
        all[triangle] = footprint_of(lod, triangle);
    bool ok = all && quarry_mesh_grow(lod, 3 * mark_overlaps(all, count), 0, job);
    for (const footprint *one = all; ok && one < all + count; one++) {
        if (!one->must_part)
            continue;
        lod->triangle_materials[one->triangle] = (uint32_t)(*chart_count)++;
        for (uint32_t corner = 3 * one->triangle; corner < 3 * one->triangle + 3; corner++) {
            quarry_mesh_copy_vertex(lod, vertex, lod->indices[corner]);
            if (is_mirrored(one))
                lod->uvs[vertex].x = 1.0f - lod->uvs[vertex].x;
            lod->indices[corner] = (uint32_t)vertex++;
        }
    }
    quarry_free(all);
    return ok && quarry_mesh_drop_unused_vertices(lod, job);
}
