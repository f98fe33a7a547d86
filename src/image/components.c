/* Union-find over the runs of each row, so that the cost follows the outline and not the area. */
#include "image/components.h"

#include <string.h>

typedef struct {
    quarry_components *found;
    const quarry_byte_image *set;
    size_t span_capacity;
    uint32_t *row_starts; /* each row's first span, and one more entry for the end */
} labelling;

/* Skips eight pixels at a time while they all equal `value`. */
static size_t skip_equal(const uint8_t *values, size_t at, size_t end, uint8_t value) {
    uint64_t all = 0x0101010101010101ULL * value;
    for (uint64_t word; at + sizeof word <= end; at += sizeof word) {
        memcpy(&word, values + at, sizeof word);
        if (word != all)
            break;
    }
    while (at < end && (values[at] != 0) == (value != 0))
        at++;
    return at;
}

/* Until the components are numbered, a span's `component` is its parent in the forest. */
static bool collect_spans(labelling *work, quarry_job *job) {
    quarry_components *found = work->found;
    const quarry_byte_image *set = work->set;
    for (int y = 0; y < set->height; y++) {
        size_t end = (size_t)(y + 1) * set->width;
        size_t at = skip_equal(set->values, end - set->width, end, 0);
        while (at < end) {
            size_t stop = skip_equal(set->values, at, end, QUARRY_ON);
            if (!quarry_reserve(&found->spans, &work->span_capacity, found->span_count + 1,
                                sizeof *found->spans, job))
                return false;
            found->spans[found->span_count] = (quarry_row_span){at, stop, found->span_count};
            found->span_count++;
            at = skip_equal(set->values, stop, end, 0);
        }
        work->row_starts[y + 1] = (uint32_t)found->span_count;
    }
    return true;
}

static uint32_t root_of(quarry_row_span *spans, uint32_t span) {
    while (spans[span].component != span)
        span = spans[span].component = spans[spans[span].component].component;
    return span;
}

static void unite(quarry_row_span *spans, uint32_t first, uint32_t second) {
    uint32_t a = root_of(spans, first), b = root_of(spans, second);
    spans[a > b ? a : b].component = a > b ? b : a;
}

static void join_rows(const labelling *work, int upper, int lower, quarry_join join) {
    quarry_row_span *spans = work->found->spans;
    int64_t shift = (int64_t)(lower - upper) * work->set->width;
    int reach = join == QUARRY_JOIN_CORNERS;
    uint32_t a = work->row_starts[upper], b = work->row_starts[lower];
    while (a < work->row_starts[upper + 1] && b < work->row_starts[lower + 1]) {
        int64_t start = spans[a].start + shift, end = spans[a].end + shift;
        if (start < spans[b].end + reach && spans[b].start < end + reach)
            unite(spans, a, b);
        if (end < spans[b].end)
            a++;
        else
            b++;
    }
}

static void join_across_sides(const labelling *work, int left_row, int right_row) {
    size_t width = work->set->width;
    const uint8_t *values = work->set->values;
    if (values[left_row * width] && values[(right_row + 1) * width - 1])
        unite(work->found->spans, work->row_starts[left_row], work->row_starts[right_row + 1] - 1);
}

static void join_spans(const labelling *work, quarry_join join, quarry_edges edges) {
    int height = work->set->height;
    for (int y = 1; y < height; y++)
        join_rows(work, y - 1, y, join);
    if (edges != QUARRY_EDGES_WRAP)
        return;
    join_rows(work, height - 1, 0, join);
    int reach = join == QUARRY_JOIN_CORNERS;
    for (int y = 0; y < height; y++) {
        for (int step = -reach; step <= reach; step++)
            join_across_sides(work, y, quarry_wrap(y + step, height));
    }
}

/* A parent always comes before its child, so it has its number by the time that the child asks. */
static void number_components(quarry_components *found) {
    for (uint32_t i = 0; i < found->span_count; i++) {
        uint32_t parent = found->spans[i].component;
        found->spans[i].component = parent == i ? found->count++ : found->spans[parent].component;
    }
}

/* Sums about a component's first pixel. */
typedef struct {
    double origin_x, origin_y, x, y, xx, xy, yy;
} moments;

static void add_span(quarry_component *part, moments *sums, quarry_row_span span,
                     const quarry_byte_image *set, quarry_edges edges) {
    int row = (int)(span.start / set->width), left = (int)(span.start % set->width);
    int length = (int)(span.end - span.start);
    double x = left + 0.5 * length, y = row + 0.5;
    if (part->area == 0)
        *sums = (moments){.origin_x = x, .origin_y = y};
    x -= sums->origin_x;
    y -= sums->origin_y;
    if (edges == QUARRY_EDGES_WRAP) {
        x = remainder(x, set->width);
        y = remainder(y, set->height);
    }
    part->area += length;
    part->touches_edge |=
        row == 0 || row == set->height - 1 || left == 0 || left + length == set->width;
    sums->x += length * x;
    sums->y += length * y;
    sums->xx += length * (x * x + (double)length * length / 12.0);
    sums->xy += length * x * y;
    sums->yy += length * (y * y + 1.0 / 12.0);
}

static void fit_ellipse(quarry_component *part, const moments *sums) {
    double area = (double)part->area;
    double x = sums->x / area, y = sums->y / area;
    double xx = sums->xx / area - x * x, yy = sums->yy / area - y * y;
    double spread = hypot(0.5 * (xx - yy), sums->xy / area - x * y);
    part->centre = quarry_vec2((float)(sums->origin_x + x), (float)(sums->origin_y + y));
    part->major = 4.0f * (float)sqrt(0.5 * (xx + yy) + spread);
    part->minor = 4.0f * (float)sqrt(0.5 * (xx + yy) - spread);
}

static bool measure_components(quarry_components *found, const quarry_byte_image *set,
                               quarry_edges edges, quarry_job *job) {
    found->items = quarry_alloc(found->count, sizeof *found->items, job);
    moments *sums = found->items ? quarry_alloc(found->count, sizeof *sums, job) : NULL;
    if (!sums)
        return false;
    for (size_t i = 0; i < found->span_count; i++) {
        quarry_row_span span = found->spans[i];
        add_span(&found->items[span.component], &sums[span.component], span, set, edges);
    }
    for (size_t i = 0; i < found->count; i++)
        fit_ellipse(&found->items[i], &sums[i]);
    quarry_free(sums);
    return true;
}

bool quarry_components_find(quarry_components *found, const quarry_byte_image *set,
                            quarry_join join, quarry_edges edges, quarry_job *job) {
    *found = (quarry_components){0};
    labelling work = {.found = found, .set = set};
    work.row_starts = quarry_alloc(set->height + 1, sizeof *work.row_starts, job);
    bool ok = work.row_starts && collect_spans(&work, job);
    if (ok) {
        join_spans(&work, join, edges);
        number_components(found);
        ok = measure_components(found, set, edges, job);
    }
    quarry_free(work.row_starts);
    if (!ok)
        quarry_components_release(found);
    return ok;
}

void quarry_components_count_in(quarry_components *found, const quarry_byte_image *other) {
    for (size_t i = 0; i < found->count; i++)
        found->items[i].shared = 0;
    for (size_t i = 0; i < found->span_count; i++) {
        quarry_row_span span = found->spans[i];
        for (uint32_t at = span.start; at < span.end; at++)
            found->items[span.component].shared += other->values[at] != 0;
    }
}

void quarry_components_keep_peaks(quarry_components *found, const quarry_float_image *image,
                                  float peak) {
    for (size_t i = 0; i < found->count; i++)
        found->items[i].keep = false;
    for (size_t i = 0; i < found->span_count; i++) {
        quarry_row_span span = found->spans[i];
        for (uint32_t at = span.start; at < span.end; at++)
            found->items[span.component].keep |= image->values[at] > peak;
    }
}

void quarry_components_draw(quarry_byte_image *set, const quarry_components *found) {
    for (size_t i = 0; i < found->span_count; i++) {
        quarry_row_span span = found->spans[i];
        int value = found->items[span.component].keep ? QUARRY_ON : 0;
        memset(set->values + span.start, value, span.end - span.start);
    }
}

void quarry_components_release(quarry_components *found) {
    quarry_free(found->items);
    quarry_free(found->spans);
    *found = (quarry_components){0};
}

bool quarry_remove_small_parts(quarry_byte_image *set, size_t least_area, quarry_job *job) {
    quarry_components parts;
    if (!quarry_components_find(&parts, set, QUARRY_JOIN_CORNERS, QUARRY_EDGES_CLAMP, job))
        return false;
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i].keep = parts.items[i].area >= least_area;
    quarry_components_draw(set, &parts);
    quarry_components_release(&parts);
    return true;
}

bool quarry_fill_small_holes(quarry_byte_image *set, size_t most_area, quarry_job *job) {
    quarry_components gaps;
    quarry_byte_image_invert(set);
    bool ok = quarry_components_find(&gaps, set, QUARRY_JOIN_SIDES, QUARRY_EDGES_CLAMP, job);
    quarry_byte_image_invert(set);
    for (size_t i = 0; i < gaps.count; i++)
        gaps.items[i].keep = !gaps.items[i].touches_edge && gaps.items[i].area <= most_area;
    quarry_components_draw(set, &gaps);
    quarry_components_release(&gaps);
    return ok;
}
