/* Greedy face clustering, after Sander et al., "Texture mapping progressive meshes". It works in
 * passes rather than from a heap: each merges the best pairs whose clusters are still untouched. */
#include "geometry/mesh/sets.h"
#include "geometry/unwrap/charts.h"

#include <stdlib.h>

/* How much a bend between two clusters counts against the share of their outline that they lose. */
static const float BEND_COST = 1.5f;
/* Perimeter squared over area, above which a chart packs badly. A square has 16. */
static const float MOST_STRAGGLE = 60.0f;
/* Clusters that differ more in importance stay apart, unless one is a mere scrap of the other. */
static const float MOST_IMPORTANCE_RATIO = 1.6f, SCRAP_SHARE = 0.02f;

enum {
    STRAIGHTENING_PASSES = 4
};

typedef struct {
    vec3s normal; /* the sum of area normals */
    float area, importance, perimeter;
    uint32_t count, pass;
} cluster;

typedef struct {
    uint32_t a, b;
    float length, cost;
} contact;

typedef struct {
    quarry_charting *surface;
    const uint32_t *limits;
    float flatness;
    cluster *clusters;
    uint32_t *parents, *slots;
    contact *contacts, *spare;
    size_t contact_count;
} segmenter;

static float edge_length(const quarry_charting *surface, uint32_t edge) {
    return glms_vec3_distance(surface->points[edge], surface->points[quarry_next_corner(edge)]);
}

static void start_clusters(segmenter *self) {
    const quarry_charting *surface = self->surface;
    for (uint32_t triangle = 0; triangle < surface->triangle_count; triangle++) {
        if (self->limits[triangle] == 0)
            continue;
        cluster *made = &self->clusters[triangle];
        made->normal = glms_vec3_scale(quarry_charting_normal(surface, triangle), 0.5f);
        made->area = glms_vec3_norm(made->normal) + 1e-20f;
        made->importance = surface->importance[triangle];
        made->count = 1;
        for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
            float length = edge_length(surface, edge) + 1e-12f;
            made->perimeter += length;
            if (!quarry_is_chart_border(surface, edge) && surface->twins[edge] > edge)
                self->contacts[self->contact_count++] =
                    (contact){triangle, surface->twins[edge] / 3, length, 0.0f};
        }
    }
}

static cluster merged(const cluster *a, const cluster *b, float shared_length) {
    float area = a->area + b->area;
    return (cluster){
        .normal = glms_vec3_add(a->normal, b->normal),
        .area = area,
        .importance = (a->importance * a->area + b->importance * b->area) / area,
        .perimeter = a->perimeter + b->perimeter - 2.0f * shared_length,
        .count = a->count + b->count,
    };
}

static float straggle(const cluster *one) {
    return one->perimeter * one->perimeter / one->area;
}

/* Infinite if the two may not merge. */
static float merge_cost(const segmenter *self, const contact *pair) {
    const cluster *a = &self->clusters[pair->a], *b = &self->clusters[pair->b];
    const cluster *larger = a->area > b->area ? a : b, *smaller = larger == a ? b : a;
    cluster both = merged(a, b, pair->length);
    bool is_scrap = smaller->area < SCRAP_SHARE * larger->area;
    float flatness = self->flatness * (is_scrap ? 0.9f : 1.0f);
    float ratio = glm_max(a->importance / b->importance, b->importance / a->importance);
    if (both.count > self->limits[pair->a] || glms_vec3_norm(both.normal) < flatness * both.area ||
        (!is_scrap && ratio > MOST_IMPORTANCE_RATIO && both.count > 8) ||
        (!is_scrap && straggle(&both) > glm_max(MOST_STRAGGLE, straggle(larger))))
        return INFINITY;
    float bend = 1.0f - glms_vec3_dot(glms_vec3_divs(a->normal, a->area),
                                      glms_vec3_divs(b->normal, b->area));
    return BEND_COST * bend + ratio - pair->length / glm_min(a->perimeter, b->perimeter);
}

static int by_cost(const void *first, const void *second) {
    const contact *x = first, *y = second;
    if (x->cost != y->cost)
        return x->cost < y->cost ? -1 : 1;
    return x->a != y->a ? (x->a < y->a ? -1 : 1) : (x->b > y->b) - (x->b < y->b);
}

/* Renames the contacts after merges, and makes one of those between the same two clusters. */
static bool gather_contacts(segmenter *self, quarry_job *job) {
    uint32_t *keys = quarry_alloc(self->contact_count, sizeof *keys, job);
    for (size_t i = 0; keys && i < self->contact_count; i++) {
        contact *pair = &self->contacts[i];
        uint32_t a = quarry_sets_root(self->parents, pair->a);
        uint32_t b = quarry_sets_root(self->parents, pair->b);
        self->spare[i] = (contact){a < b ? a : b, a < b ? b : a, pair->length, 0.0f};
        keys[i] = a == b ? QUARRY_NO_INDEX : self->spare[i].a;
    }
    quarry_lists lists = {0};
    bool ok = keys && quarry_lists_by_key(&lists, keys, self->contact_count,
                                          self->surface->triangle_count, job);
    uint32_t count = 0;
    for (size_t i = 0; ok && i < lists.starts[lists.count]; i++) {
        contact pair = self->spare[lists.items[i]];
        contact *known = &self->contacts[self->slots[pair.b]];
        if (self->slots[pair.b] < count && known->a == pair.a && known->b == pair.b) {
            known->length += pair.length;
        } else {
            self->slots[pair.b] = count;
            self->contacts[count++] = pair;
        }
    }
    self->contact_count = count;
    quarry_lists_release(&lists);
    quarry_free(keys);
    return ok;
}

/* Returns whether anything merged. */
static bool merge_pass(segmenter *self, uint32_t pass) {
    size_t count = 0;
    for (size_t i = 0; i < self->contact_count; i++) {
        contact pair = self->contacts[i];
        pair.cost = merge_cost(self, &pair);
        if (pair.cost < INFINITY)
            self->spare[count++] = pair;
    }
    qsort(self->spare, count, sizeof *self->spare, by_cost);
    /* The dearer half waits, as better partners may yet come free. */
    for (size_t i = 0; i < (count + 1) / 2; i++) {
        const contact *pair = &self->spare[i];
        uint32_t a = quarry_sets_root(self->parents, pair->a);
        uint32_t b = quarry_sets_root(self->parents, pair->b);
        cluster *x = &self->clusters[a], *y = &self->clusters[b];
        /* A hub takes in many small neighbours in one pass, or the passes would be as many. */
        bool waits = (x->pass == pass && x->count < 8 * y->count) ||
                     (y->pass == pass && y->count < 8 * x->count);
        if (a == b || waits || merge_cost(self, &(contact){a, b, pair->length, 0}) == INFINITY)
            continue;
        cluster both = merged(x, y, pair->length);
        both.pass = pass;
        self->clusters[a < b ? a : b] = both;
        quarry_sets_join(self->parents, a, b);
    }
    return count > 0;
}

/* Hands a triangle that juts into another chart over to it. Its own chart stays connected, as it
 * touches that along one edge at most. */
static void straighten_at(segmenter *self, uint32_t triangle) {
    const quarry_charting *surface = self->surface;
    uint32_t across[3];
    for (uint32_t side = 0; side < 3; side++) {
        uint32_t edge = 3 * triangle + side;
        across[side] = quarry_is_chart_border(surface, edge)
                           ? QUARRY_NO_INDEX
                           : self->parents[surface->twins[edge] / 3];
    }
    for (int side = 0; side < 3; side++) {
        uint32_t other = across[side];
        if (other == QUARRY_NO_INDEX || other == self->parents[triangle] ||
            other != across[(side + 1) % 3] || self->clusters[other].count >= self->limits[other] ||
            glms_vec3_dot(self->clusters[other].normal, quarry_charting_normal(surface, triangle)) <
                0.0f)
            continue;
        self->clusters[other].count++;
        self->parents[triangle] = other;
    }
}

static void name_charts(segmenter *self) {
    quarry_charting *surface = self->surface;
    size_t count = surface->triangle_count;
    for (uint32_t triangle = 0; triangle < count; triangle++)
        self->parents[triangle] = quarry_sets_root(self->parents, triangle);
    for (int pass = 0; pass < STRAIGHTENING_PASSES; pass++)
        for (uint32_t triangle = 0; triangle < count; triangle++)
            if (self->limits[triangle] > 0)
                straighten_at(self, triangle);
    /* A root may have changed sides, and a name must be one of the chart's own triangles. */
    for (uint32_t triangle = 0; triangle < count; triangle++)
        self->slots[self->parents[triangle]] = triangle;
    for (uint32_t triangle = 0; triangle < count; triangle++)
        if (self->limits[triangle] > 0)
            surface->charts[triangle] = self->slots[self->parents[triangle]];
}

bool quarry_segment_charts(quarry_charting *surface, const uint32_t *limits, float flatness,
                           quarry_job *job) {
    size_t count = surface->triangle_count, most_contacts = 3 * count / 2 + 1;
    quarry_scratch scratch = {0};
    segmenter self = {.surface = surface, .limits = limits, .flatness = flatness};
    self.clusters = quarry_scratch_alloc(&scratch, count, sizeof *self.clusters, job);
    self.parents = quarry_scratch_alloc(&scratch, count, sizeof *self.parents, job);
    self.slots = quarry_scratch_alloc(&scratch, count, sizeof *self.slots, job);
    self.contacts = quarry_scratch_alloc(&scratch, most_contacts, sizeof(contact), job);
    self.spare = quarry_scratch_alloc(&scratch, most_contacts, sizeof(contact), job);
    bool ok = self.clusters && self.parents && self.slots && self.contacts && self.spare;
    if (ok) {
        quarry_sets_reset(self.parents, count);
        start_clusters(&self);
    }
    for (uint32_t pass = 1; ok; pass++) {
        ok = quarry_progress(job, NULL, 0.0f) && gather_contacts(&self, job);
        if (ok && !merge_pass(&self, pass))
            break;
    }
    if (ok)
        name_charts(&self);
    quarry_scratch_free(&scratch);
    return ok;
}
