/* Tries every way to slice the map into six rectangles of the panels' areas. */
#include "rock/panels/stages.h"

enum {
    ALL_PANELS = (1 << QUARRY_PANELS) - 1,
};

typedef struct {
    const vec2s *extents;
    float areas[ALL_PANELS + 1]; /* of each set of panels */
    int least;
} sharing;

static float stretch_between(float aspect, float natural_aspect) {
    return aspect / natural_aspect + natural_aspect / aspect - 2.0f;
}

static float place_one(quarry_cell *cells, const sharing *self, int panel, quarry_cell region) {
    vec2s extent = self->extents[panel];
    float aspect = (float)region.extent[0] / (float)region.extent[1];
    float upright = stretch_between(aspect, extent.x / extent.y);
    float turned = stretch_between(aspect, extent.y / extent.x);
    region.is_turned = turned < upright;
    cells[panel] = region;
    /* The underside, which is small, may be stretched a long way to fit beside the others. */
    float share = self->areas[1 << panel] / self->areas[ALL_PANELS];
    return share * share * glm_min(upright, turned);
}

/* Returns the least stretch. */
static float place(quarry_cell *cells, const sharing *self, unsigned set, quarry_cell region) {
    if ((set & (set - 1)) == 0)
        return place_one(cells, self, __builtin_ctz(set), region);
    float best = INFINITY;
    for (unsigned some = (set - 1) & set; some > (set ^ some); some = (some - 1) & set) {
        for (int axis = 0; axis < 2; axis++) {
            int whole = region.extent[axis];
            if (whole < 2 * self->least)
                continue;
            int first = (int)(self->areas[some] / self->areas[set] * (float)whole + 0.5f);
            quarry_cell parts[2] = {region, region}, trial[QUARRY_PANELS];
            parts[0].extent[axis] = first = quarry_clamp(first, self->least, whole - self->least);
            parts[1].corner[axis] += first;
            parts[1].extent[axis] -= first;
            float stretch = place(trial, self, some, parts[0]);
            if (stretch < best)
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

void quarry_share_map(quarry_cell cells[QUARRY_PANELS], const vec2s extents[QUARRY_PANELS],
                      int size, int least) {
    sharing self = {extents, .least = least};
    for (unsigned set = 1; set <= ALL_PANELS; set++) {
        vec2s extent = extents[__builtin_ctz(set)];
        self.areas[set] = self.areas[set & (set - 1)] + extent.x * extent.y;
    }
    place(cells, &self, ALL_PANELS, (quarry_cell){.extent = {size, size}});
}
