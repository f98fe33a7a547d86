/* Lévy et al.'s horizon packing: charts drop, largest first, onto those already placed. Each tries
 * several turns and every column. The scale is found by bisection. */
#include "base/random.h"
#include "geometry/unwrap/charts.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_COLUMNS = 256,
    SCALE_STEPS = 7,
    /* With this few charts every gap matters, and there is time to try more turns. */
    FEW_CHARTS = 100,
    /* The rest try only this many columns, from a random one, which keeps the time linear. */
    WINDOW = 96,
};

/* Cosines and sines of sixteenths of a quarter turn. */
static const float COSINES[17] = {1.0f,       0.9951847f, 0.9807853f, 0.9569403f, 0.9238795f,
                                  0.8819213f, 0.8314696f, 0.7730105f, 0.7071068f, 0.6343933f,
                                  0.5555702f, 0.4713967f, 0.3826834f, 0.2902847f, 0.1950903f,
                                  0.0980171f, 0.0f};

typedef struct {
    int turn; /* in 64ths of a full turn */
    vec2s offset;
} pose;

typedef struct {
    uint32_t chart, first, count; /* its outline is `count` pairs of ends */
    int upright;                  /* the turn that gives the smallest box */
    float girth;
    pose trial, best;
} piece;

typedef struct {
    int size, padding, columns, turn_step;
    float column_width;
    size_t piece_count;
    piece *pieces;
    vec2s *ends;
    float *horizon, *lows, *highs, *best_highs;
} packer;

static vec2s turned(vec2s point, int turn, float scale) {
    float cosine = scale * COSINES[turn % 16], sine = scale * COSINES[16 - turn % 16];
    point = quarry_vec2(point.x * cosine - point.y * sine, point.x * sine + point.y * cosine);
    for (int quarter = 0; quarter < turn / 16 % 4; quarter++)
        point = quarry_vec2(-point.y, point.x);
    return point;
}

static quarry_box box_of(const packer *self, const piece *one, int turn, float scale) {
    quarry_box box = quarry_empty_box();
    for (size_t i = 0; i < one->count; i++) {
        vec2s point = turned(self->ends[2 * (one->first + i)], turn, scale);
        box = quarry_box_with(box, quarry_vec3(point.x, point.y, 0.0f));
    }
    return box;
}

static int by_girth(const void *first, const void *second) {
    const piece *a = first, *b = second;
    return a->girth != b->girth ? (a->girth < b->girth ? 1 : -1) : (a->chart > b->chart ? 1 : -1);
}

/* Returns the area of all the charts. */
static double gather_pieces(packer *self, const quarry_charting *surface,
                            const quarry_lists *charts) {
    double area = 0.0;
    uint32_t used = 0;
    for (uint32_t chart = 0; chart < charts->count; chart++) {
        piece *one = &self->pieces[chart];
        *one = (piece){.chart = chart, .first = used};
        for (size_t i = 3 * (size_t)charts->starts[chart]; i < 3 * charts->starts[chart + 1]; i++) {
            uint32_t edge = 3 * charts->items[i / 3] + i % 3;
            if (!quarry_is_chart_border(surface, edge))
                continue;
            vec2s *ends = &self->ends[2 * (size_t)used++];
            ends[0] = surface->places[edge];
            ends[1] = surface->places[quarry_next_corner(edge)];
            area += 0.5 * glms_vec2_cross(ends[0], ends[1]);
        }
        one->count = used - one->first;
        float smallest = INFINITY;
        for (int turn = 0; turn < 16; turn++) {
            vec3s extent = quarry_box_size(box_of(self, one, turn, 1.0f));
            if (extent.x * extent.y < smallest) {
                smallest = extent.x * extent.y;
                one->upright = turn;
                one->girth = extent.x + extent.y;
            }
        }
    }
    qsort(self->pieces, self->piece_count, sizeof *self->pieces, by_girth);
    return area;
}

static void trace_edge(packer *self, vec2s a, vec2s b, int width) {
    float padding = (float)self->padding, slope = b.x > a.x ? (b.y - a.y) / (b.x - a.x) : 0.0f;
    int first = quarry_max((int)((a.x - padding) / self->column_width), 0);
    int last = quarry_min((int)((b.x + padding) / self->column_width), width - 1);
    for (int column = first; column <= last; column++) {
        float left = (float)column * self->column_width - padding;
        float right = left + self->column_width + 2.0f * padding;
        float enters = left > a.x ? a.y + slope * (glm_min(left, b.x) - a.x) : a.y;
        float leaves = right < b.x ? a.y + slope * (glm_max(right, a.x) - a.x) : b.y;
        self->lows[column] = glm_min(self->lows[column], glm_min(enters, leaves) - padding);
        self->highs[column] = glm_max(self->highs[column], glm_max(enters, leaves) + padding);
    }
}

/* Finds the bottom and top of the padded chart in each column. Returns how many columns it takes,
 * or 0 if the map has too few. */
static int trace_profile(packer *self, const piece *one, pose *at, float scale) {
    quarry_box box = box_of(self, one, at->turn, scale);
    float padding = (float)self->padding;
    float columns = (box.max.x - box.min.x + 2.0f * padding) / self->column_width;
    if (!(columns < (float)self->columns))
        return 0;
    int width = (int)columns + 1;
    at->offset = quarry_vec2(padding - box.min.x, padding - box.min.y);
    for (int column = 0; column < width; column++) {
        self->lows[column] = (float)self->size;
        self->highs[column] = 0.0f;
    }
    for (const vec2s *ends = self->ends + 2 * (size_t)one->first;
         ends < self->ends + 2 * ((size_t)one->first + one->count); ends += 2) {
        vec2s a = glms_vec2_add(turned(ends[0], at->turn, scale), at->offset);
        vec2s b = glms_vec2_add(turned(ends[1], at->turn, scale), at->offset);
        trace_edge(self, a.x < b.x ? a : b, a.x < b.x ? b : a, width);
    }
    return width;
}

typedef struct {
    float cost, lift;
    int column, width;
} berth;

/* Improves on `best` if it can. A berth costs the height of its top, and of the gap left below. */
static bool find_berth(const packer *self, int width, int first, int end, berth *best) {
    first = quarry_clamp(first, 0, self->columns - width);
    float top = 0.0f, low_sum = 0.0f, horizon_sum = 0.0f;
    for (int i = 0; i < width; i++) {
        top = glm_max(top, self->highs[i]);
        low_sum += self->lows[i];
        horizon_sum += i > 0 ? self->horizon[first + i - 1] : 0.0f;
    }
    bool found = false;
    for (int column = first; column < end && column + width <= self->columns; column++) {
        const float *horizon = self->horizon + column;
        horizon_sum += horizon[width - 1];
        float base = top + 2.0f * (low_sum - horizon_sum) / (float)width;
        float most_lift = glm_min((best->cost - base) / 3.0f, (float)self->size - top);
        float lift = 0.0f;
        for (int i = 0; i < width && lift < most_lift; i++)
            lift = glm_max(lift, horizon[i] - self->lows[i]);
        if (lift < most_lift) {
            *best = (berth){base + 3.0f * lift, lift, column, width};
            found = true;
        }
        horizon_sum -= horizon[0];
    }
    return found;
}

/* Places the chart in one of the columns from `first` to `end`, if there is room. */
static bool drop_piece(packer *self, piece *one, float scale, int first, int end) {
    berth best = {.cost = INFINITY};
    bool is_speck = one->girth * scale < 2.0f * (float)self->padding;
    for (int turn = 0; turn < (is_speck ? 1 : 64); turn += self->turn_step) {
        pose at = {.turn = one->upright + turn};
        int width = trace_profile(self, one, &at, scale);
        if (width == 0 || !find_berth(self, width, first, end, &best))
            continue;
        at.offset.x += (float)best.column * self->column_width;
        at.offset.y += best.lift;
        one->trial = at;
        memcpy(self->best_highs, self->highs, (size_t)width * sizeof *self->highs);
    }
    for (int i = 0; i < best.width; i++)
        self->horizon[best.column + i] =
            glm_max(self->horizon[best.column + i], best.lift + self->best_highs[i]);
    return best.width > 0;
}

static bool try_scale(packer *self, float scale) {
    memset(self->horizon, 0, (size_t)self->columns * sizeof *self->horizon);
    for (uint32_t i = 0; i < self->piece_count; i++) {
        int end = 1 + (int)(quarry_hash(i) % (uint32_t)(self->columns + WINDOW - 1));
        if (!(i >= 4 * FEW_CHARTS &&
              drop_piece(self, &self->pieces[i], scale, end - WINDOW, end)) &&
            !drop_piece(self, &self->pieces[i], scale, 0, self->columns))
            return false;
    }
    for (size_t i = 0; i < self->piece_count; i++)
        self->pieces[i].best = self->pieces[i].trial;
    return true;
}

static bool search_scale(packer *self, double area, float *scale, quarry_job *job) {
    double longest = self->pieces[0].girth + 1e-12, thin = 1e-6 * longest * longest;
    float too_large = (float)(self->size / sqrt(area > thin ? area : thin));
    for (int step = 0; step < SCALE_STEPS || (*scale == 0.0f && step < 3 * SCALE_STEPS); step++) {
        if (!quarry_progress(job, NULL, 0.0f))
            return false;
        float trial = 0.5f * (*scale + too_large);
        *(try_scale(self, trial) ? scale : &too_large) = trial;
    }
    return true;
}

bool quarry_pack_charts(quarry_charting *surface, const quarry_lists *charts, int size, int padding,
                        float *scale, quarry_job *job) {
    *scale = 0.0f;
    if (4.0 * padding * padding * (double)charts->count > (double)size * size)
        return true;
    int columns = LEAST_COLUMNS;
    while (columns < size && (size_t)columns * columns < 128 * charts->count)
        columns *= 2;
    packer self = {size,
                   padding,
                   columns,
                   .turn_step = charts->count < FEW_CHARTS ? 4 : 16,
                   .column_width = (float)size / (float)columns,
                   .piece_count = charts->count};
    size_t edge_count = 0;
    for (uint32_t edge = 0; edge < 3 * surface->triangle_count; edge++)
        edge_count += quarry_is_chart_border(surface, edge);

    quarry_scratch scratch = {0};
    self.pieces = quarry_scratch_alloc(&scratch, charts->count, sizeof *self.pieces, job);
    self.ends = quarry_scratch_alloc(&scratch, edge_count, 2 * sizeof *self.ends, job);
    self.horizon = quarry_scratch_alloc(&scratch, columns, 4 * sizeof *self.horizon, job);
    bool ok = self.pieces && self.ends && self.horizon;
    if (ok) {
        self.lows = self.horizon + columns;
        self.highs = self.lows + columns;
        self.best_highs = self.highs + columns;
        ok = search_scale(&self, gather_pieces(&self, surface, charts) / surface->layers, scale,
                          job);
    }
    for (size_t i = 0; ok && *scale > 0.0f && i < charts->count; i++) {
        const piece *one = &self.pieces[i];
        for (uint32_t k = charts->starts[one->chart]; k < charts->starts[one->chart + 1]; k++) {
            vec2s *places = surface->places + 3 * (size_t)charts->items[k];
            for (int corner = 0; corner < 3; corner++)
                places[corner] =
                    glms_vec2_add(turned(places[corner], one->best.turn, *scale), one->best.offset);
        }
    }
    quarry_scratch_free(&scratch);
    return ok;
}
