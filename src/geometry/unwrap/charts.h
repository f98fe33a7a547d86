/* The unwrapper's stages: segment a surface into charts, flatten each, and pack them. */
#pragma once

#include "geometry/mesh/topology.h"

typedef struct {
    size_t triangle_count;
    int layers;        /* how many times each chart is covered, by LODs */
    vec3s *points;     /* at each corner, scaled to about unit size */
    uint32_t *twins;   /* of each half-edge; QUARRY_NO_INDEX where a chart must end */
    float *importance; /* of each triangle */
    uint32_t *charts;  /* of each triangle */
    vec2s *places;     /* of each corner: anticlockwise in its chart's plane, later in the map */
} quarry_charting;

static inline vec3s quarry_charting_normal(const quarry_charting *self, uint32_t triangle) {
    const vec3s *points = self->points + 3 * (size_t)triangle;
    return quarry_area_normal(points[0], points[1], points[2]);
}

static inline bool quarry_is_chart_border(const quarry_charting *self, uint32_t edge) {
    uint32_t twin = self->twins[edge];
    return twin == QUARRY_NO_INDEX || self->charts[twin / 3] != self->charts[edge / 3];
}

/* Parts each chart that has a limit above 0 into connected ones of about that many triangles at
 * most, whose mean normal is at least `flatness` long. Every chart is then named by one of its
 * triangles. `limits` has a value for each triangle. */
bool quarry_segment_charts(quarry_charting *surface, const uint32_t *limits, float flatness,
                           quarry_job *job);

typedef enum {
    QUARRY_FLATTENED,
    QUARRY_FLATTEN_REFUSED, /* it would fold, overlap itself or stretch; never a lone triangle */
    QUARRY_FLATTEN_NO_MEMORY,
} quarry_flatten_result;

/* Writes the places of one chart's corners. `corner_sets` is scratch with a value for each corner
 * of the surface. Threads may flatten different charts at once. */
quarry_flatten_result quarry_flatten_chart(const quarry_charting *surface,
                                           const uint32_t *triangles, size_t count,
                                           uint32_t *corner_sets);

/* Moves the places into a map of `size` texels, at the largest scale that fits, which it gives in
 * texels per unit. If none does, the scale is 0 and the places stay. */
bool quarry_pack_charts(quarry_charting *surface, const quarry_lists *charts, int size, int padding,
                        float *scale, quarry_job *job);
