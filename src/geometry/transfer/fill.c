/* Gortler et al.'s push-pull, on a pyramid of grids round the mesh. */
#include "geometry/transfer/fill.h"

#include "image/sample.h"

enum {
    LEVELS = 7, /* the finest grid has 64 cells a side, and the coarsest one */
};

/* How much less a level counts than the next finer one. Its cells gather four times the surface. */
static const float LEVEL_WEIGHT = 1.0f / 12.0f;

typedef struct {
    vec4s sum;
    float weight;
} node;

typedef struct {
    node *levels[LEVELS];
    vec3s origin;
    float scale; /* to the unit cube */
    quarry_image *map;
    const uint8_t *missing;
} pyramid;

static size_t cells_across(int level) {
    return (size_t)1 << (LEVELS - 1 - level);
}

/* The eight nodes round a place in the unit cube, and their trilinear weights. */
static void nodes_round(const pyramid *self, int level, vec3s place, node *nodes[8],
                        float weights[8]) {
    int cells = (int)cells_across(level), low[3];
    for (int axis = 0; axis < 3; axis++) {
        float along = glm_clamp_zo(place.raw[axis]) * (float)cells;
        low[axis] = quarry_clamp((int)along, 0, cells - 1);
        place.raw[axis] = along - (float)low[axis];
    }
    for (int corner = 0; corner < 8; corner++) {
        size_t index = 0;
        weights[corner] = 1.0f;
        for (int axis = 2; axis >= 0; axis--) {
            int high = corner >> axis & 1;
            index = index * (cells + 1) + low[axis] + high;
            weights[corner] *= high ? place.raw[axis] : 1.0f - place.raw[axis];
        }
        nodes[corner] = &self->levels[level][index];
    }
}

static void add_node(node *to, node from, float share) {
    to->sum = glms_vec4_muladds(from.sum, share, to->sum);
    to->weight += share * from.weight;
}

static void splat(const pyramid *self, int level, vec3s place, node value) {
    node *nodes[8];
    float weights[8];
    nodes_round(self, level, place, nodes, weights);
    for (int i = 0; i < 8; i++)
        add_node(nodes[i], value, weights[i]);
}

static node gather(const pyramid *self, int level, vec3s place) {
    node *nodes[8], total = {0};
    float weights[8];
    nodes_round(self, level, place, nodes, weights);
    for (int i = 0; i < 8; i++)
        add_node(&total, *nodes[i], weights[i]);
    return total;
}

static vec3s place_of(const pyramid *self, const quarry_texel *texel) {
    return glms_vec3_scale(glms_vec3_sub(texel->position, self->origin), self->scale);
}

/* Pushes a level's nodes into the next coarser one, or pulls that one into them. */
static void exchange(const pyramid *self, int level, bool pull) {
    size_t across = cells_across(level) + 1;
    for (size_t i = 0; i < across * across * across; i++) {
        size_t x = i % across, y = i / across % across, z = i / across / across;
        vec3s place = glms_vec3_divs(quarry_vec3(x, y, z), (float)(across - 1));
        if (pull)
            add_node(&self->levels[level][i], gather(self, level + 1, place), LEVEL_WEIGHT);
        else if (self->levels[level][i].weight > 0.0f)
            splat(self, level + 1, place, self->levels[level][i]);
    }
}

static void fill_texel(void *user, const quarry_texel *texel) {
    const pyramid *self = user;
    if (self->missing[texel->index] == 0)
        return;
    node mean = gather(self, 0, place_of(self, texel));
    quarry_rgba *pixel = &self->map->pixels[texel->index];
    if (mean.weight > 0.0f)
        *pixel = quarry_to_rgba(glms_vec4_lerp(quarry_from_rgba(*pixel),
                                               glms_vec4_divs(mean.sum, mean.weight),
                                               (float)self->missing[texel->index] / 255.0f));
}

bool quarry_fill_texels(quarry_image *map, const quarry_baker *baker, const uint8_t *missing,
                        quarry_job *job) {
    quarry_box bounds = quarry_mesh_bounds(baker->mesh);
    pyramid self = {.origin = bounds.min, .map = map, .missing = missing};
    self.scale = 1.0f / glm_max(glms_vec3_max(quarry_box_size(bounds)), FLT_MIN);
    quarry_scratch scratch = {0};
    bool ok = true;
    for (int level = 0; ok && level < LEVELS; level++) {
        size_t across = cells_across(level) + 1;
        self.levels[level] =
            quarry_scratch_alloc(&scratch, across * across * across, sizeof(node), job);
        ok = self.levels[level] != NULL;
    }
    int step = quarry_max(baker->size / 512, 1);
    quarry_texel texel;
    for (int y = 0; ok && y < baker->size; y += step)
        for (int x = 0; x < baker->size; x += step)
            if (quarry_baker_texel(baker, x, y, &texel) && missing[texel.index] == 0)
                splat(&self, 0, place_of(&self, &texel),
                      (node){quarry_from_rgba(map->pixels[texel.index]), 1.0f});
    for (int level = 0; ok && level < LEVELS - 1; level++)
        exchange(&self, level, false);
    for (int level = LEVELS - 2; ok && level >= 0; level--)
        exchange(&self, level, true);
    ok = ok && quarry_bake(baker, fill_texel, &self, job);
    quarry_scratch_free(&scratch);
    return ok;
}
