#include "rock/asset/atlas.h"

enum {
    ALL_CHARTS = (1 << QUARRY_CUBE_FACES) - 1,
    /* Cells start at multiples of the gutter, so mipmaps down to this size mix no two charts. */
    SMALLEST_CLEAN_MIPMAP = 128,
};

typedef struct {
    const vec2s *extents;
    float areas[ALL_CHARTS + 1]; /* of each set of charts */
    int gutter;
} packing;

static float stretch_between(float aspect, float natural_aspect) {
    return aspect / natural_aspect + natural_aspect / aspect - 2.0f;
}

static float place_one(quarry_cell *cells, const packing *self, int chart, quarry_cell region) {
    vec2s extent = self->extents[chart];
    float aspect = (float)region.extent[0] / (float)region.extent[1];
    float upright = stretch_between(aspect, extent.x / extent.y);
    float turned = stretch_between(aspect, extent.y / extent.x);
    region.is_turned = turned < upright;
    cells[chart] = region;
    return self->areas[1 << chart] * glm_min(upright, turned);
}

/* Cuts the region across an axis. Fails if a part would have no space inside its gutters. */
static bool split_region(quarry_cell parts[2], quarry_cell region, int axis, float share,
                         int gutter) {
    int least = 4 * gutter;
    if (region.extent[axis] < 2 * least)
        return false;
    int first = gutter * (int)(share * (float)region.extent[axis] / (float)gutter + 0.5f);
    first = quarry_clamp(first, least, region.extent[axis] - least);
    parts[0] = parts[1] = region;
    parts[0].extent[axis] = first;
    parts[1].corner[axis] += first;
    parts[1].extent[axis] -= first;
    return true;
}

/* Tries every way to part the set in two and the region with it. Returns the least stretch. */
static float place(quarry_cell *cells, const packing *self, unsigned set, quarry_cell region) {
    if ((set & (set - 1)) == 0)
        return place_one(cells, self, __builtin_ctz(set), region);
    float best = INFINITY;
    for (unsigned some = (set - 1) & set; some > (set ^ some); some = (some - 1) & set) {
        for (int axis = 0; axis < 2; axis++) {
            quarry_cell parts[2], trial[QUARRY_CUBE_FACES];
            if (!split_region(parts, region, axis, self->areas[some] / self->areas[set],
                              self->gutter))
                continue;
            float stretch = place(trial, self, some, parts[0]);
            stretch += place(trial, self, set ^ some, parts[1]);
            if (stretch >= best)
                continue;
            best = stretch;
            for (unsigned left = set; left; left &= left - 1)
                cells[__builtin_ctz(left)] = trial[__builtin_ctz(left)];
        }
    }
    return best;
}

quarry_atlas quarry_plan_atlas(const vec2s extents[QUARRY_CUBE_FACES], int size) {
    quarry_atlas atlas = {size, .gutter = quarry_max(size / SMALLEST_CLEAN_MIPMAP, 2)};
    packing self = {extents, .gutter = atlas.gutter};
    for (unsigned set = 1; set <= ALL_CHARTS; set++) {
        vec2s extent = extents[__builtin_ctz(set)];
        self.areas[set] = self.areas[set & (set - 1)] + extent.x * extent.y;
    }
    place(atlas.cells, &self, ALL_CHARTS, (quarry_cell){.extent = {size, size}});
    return atlas;
}

static float span_of(const quarry_atlas *atlas, const quarry_cell *cell, int axis) {
    return (float)(cell->extent[axis] - 2 * atlas->gutter - 1);
}

vec2s quarry_atlas_extent(const quarry_atlas *atlas, int chart) {
    const quarry_cell *cell = &atlas->cells[chart];
    return quarry_vec2(span_of(atlas, cell, cell->is_turned),
                       span_of(atlas, cell, !cell->is_turned));
}

vec2s quarry_atlas_uv(const quarry_atlas *atlas, int chart, vec2s place) {
    const quarry_cell *cell = &atlas->cells[chart];
    /* The map's v runs down, so either change keeps the picture unmirrored. */
    vec2s uv = cell->is_turned ? quarry_vec2(place.y, place.x) : quarry_vec2(place.x, 1 - place.y);
    for (int axis = 0; axis < 2; axis++) {
        float start = (float)(cell->corner[axis] + atlas->gutter) + 0.5f;
        uv.raw[axis] = (start + uv.raw[axis] * span_of(atlas, cell, axis)) / (float)atlas->size;
    }
    return uv;
}
