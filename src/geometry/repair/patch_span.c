#include "geometry/repair/patch.h"

#include "geometry/mesh/topology.h"

/* The best triangulation takes cubic time, so longer rims first lose their flattest ears. */
enum {
    MOST_FOR_SEARCH = 96
};

/* Among triangulations of equal area, as all of a flat hole's are, short edges win. */
static const float EDGE_WEIGHT = 0.01f;
/* What a triangle's area counts for if it lies folded back over its neighbour or the hole. */
static const float FOLD_WEIGHT = 4.0f;
static const float FOLDED_COSINE = -0.7f;

typedef struct {
    const quarry_rim *rim;
    vec3s normal;      /* of the whole hole */
    uint32_t *outline; /* the rim's points that are still open */
    size_t count;
    quarry_mesh *mesh;
} spanning;

static void add_triangle(spanning *work, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *corners = work->mesh->indices + 3 * work->mesh->triangle_count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static bool folds_over_rim(const quarry_rim *rim, uint32_t from, uint32_t to, vec3s normal,
                           float length) {
    bool on_rim = to == from + 1 || (to == 0 && from + 1 == rim->count);
    return on_rim && glms_vec3_dot(normal, rim->normals[from]) < FOLDED_COSINE * length;
}

static float triangle_cost(const spanning *work, uint32_t a, uint32_t b, uint32_t c) {
    const quarry_rim *rim = work->rim;
    vec3s normal = quarry_area_normal(rim->points[a], rim->points[b], rim->points[c]);
    float area = glms_vec3_norm(normal);
    if (folds_over_rim(rim, a, b, normal, area) || folds_over_rim(rim, b, c, normal, area) ||
        folds_over_rim(rim, c, a, normal, area))
        area *= FOLD_WEIGHT;
    return area + EDGE_WEIGHT * glms_vec3_distance2(rim->points[a], rim->points[c]);
}

static float ear_cost(const spanning *work, uint32_t a, uint32_t b, uint32_t c) {
    const vec3s *points = work->rim->points;
    bool reflex =
        glms_vec3_dot(quarry_area_normal(points[a], points[b], points[c]), work->normal) < 0;
    return triangle_cost(work, a, b, c) * (reflex ? FOLD_WEIGHT * FOLD_WEIGHT : 1.0f);
}

/* Clips ears that cost at most `limit`, never two in a row. Returns the least cost passed over. */
static float clip_ears(spanning *work, float limit) {
    uint32_t *outline = work->outline;
    size_t count = work->count;
    size_t kept = 1;
    float least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        uint32_t before = outline[kept - 1];
        uint32_t after = outline[(i + 1) % count];
        float cost = ear_cost(work, before, outline[i], after);
        if (cost > limit || work->count <= MOST_FOR_SEARCH) {
            least = fminf(least, cost);
            outline[kept++] = outline[i];
            continue;
        }
        add_triangle(work, before, outline[i], after);
        work->count--;
        if (++i < count)
            outline[kept++] = after;
    }
    return least;
}

static void add_best(spanning *work, const uint8_t *apexes, size_t first, size_t last) {
    if (last - first < 2)
        return;
    size_t apex = apexes[first * work->count + last];
    add_triangle(work, work->outline[first], work->outline[apex], work->outline[last]);
    add_best(work, apexes, first, apex);
    add_best(work, apexes, apex, last);
}

/* Barequet and Sharir's dynamic programme over the arcs of the outline. */
static void search(spanning *work) {
    float costs[MOST_FOR_SEARCH * MOST_FOR_SEARCH];
    uint8_t apexes[MOST_FOR_SEARCH * MOST_FOR_SEARCH];
    const uint32_t *outline = work->outline;
    size_t count = work->count;
    for (size_t length = 1; length < count; length++) {
        for (size_t first = 0, last = length; last < count; first++, last++) {
            float best = length == 1 ? 0.0f : INFINITY;
            apexes[first * count + last] = (uint8_t)(first + 1);
            for (size_t apex = first + 1; apex < last; apex++) {
                float cost = costs[first * count + apex] + costs[apex * count + last];
                if (cost < best)
                    cost += triangle_cost(work, outline[first], outline[apex], outline[last]);
                if (cost < best) {
                    best = cost;
                    apexes[first * count + last] = (uint8_t)apex;
                }
            }
            costs[first * count + last] = best;
        }
    }
    add_best(work, apexes, 0, count - 1);
}

bool quarry_patch_span(quarry_patch *patch, const quarry_rim *rim, quarry_job *job) {
    spanning work = {.rim = rim, .count = rim->count, .mesh = &patch->mesh};
    work.outline = quarry_alloc(rim->count, sizeof *work.outline, job);
    if (!work.outline || !quarry_mesh_create(&patch->mesh, rim->count, rim->count - 2, job)) {
        quarry_free(work.outline);
        return false;
    }
    for (size_t i = 0; i < rim->count; i++) {
        work.outline[i] = (uint32_t)i;
        patch->mesh.positions[i] = rim->points[i];
        vec3s fan =
            quarry_area_normal(rim->points[0], rim->points[i], rim->points[(i + 1) % rim->count]);
        work.normal = glms_vec3_add(work.normal, fan);
    }
    patch->rim_count = rim->count;
    patch->mesh.triangle_count = 0;

    const float limit_growth = 1.5f;
    for (float limit = 0.0f; work.count > MOST_FOR_SEARCH;) {
        float least = clip_ears(&work, limit);
        limit = limit_growth * fmaxf(limit, isfinite(least) ? least : FLT_MIN);
    }
    search(&work);
    quarry_free(work.outline);
    patch->twins = quarry_edge_rings(quarry_mesh_triangles(&patch->mesh), job);
    return patch->twins != NULL;
}

void quarry_patch_release(quarry_patch *patch) {
    quarry_mesh_release(&patch->mesh);
    quarry_free(patch->twins);
    *patch = (quarry_patch){0};
}
