/* Scatters sites through a solid, which is sampled by a grid of parallel lines. */
#include "geometry/fracture/fracture.h"

#include "base/noise.h"
#include "base/random.h"
#include "geometry/fracture/cut.h"

#include <stdlib.h>

enum {
    LINES = 96, /* along each side */
    TRIALS = 4096,
};

/* In lengths of the solid's diagonal. */
#define CLUSTER_SIZE 0.3f
#define IMPACT_SIZE 0.05f

/* Where a line passes through the skin; later, the start of a span inside. */
typedef struct {
    uint32_t line;
    int step;
    double height, length, total;
} mark;

typedef struct {
    quarry_box bounds;
    int axis; /* of the lines: the shortest side, so that a plate is not missed */
    CUT_ARRAY(mark) marks;
    const vec3s *impact;
    uint32_t seed;
} sampler;

/* Lines lie at whole x and y, a little off centre so as to miss the edges of a regular mesh. */
static const double offsets[2] = {0.4871, 0.5213};

static dvec3 on_grid(const sampler *grid, vec3s point) {
    double place[3];
    for (int k = 0; k < 3; k++) {
        int axis = (grid->axis + 1 + k) % 3;
        double low = grid->bounds.min.raw[axis];
        place[k] = (point.raw[axis] - low) / (grid->bounds.max.raw[axis] - low) * LINES;
    }
    return (dvec3){place[0] - offsets[0], place[1] - offsets[1], place[2]};
}

static bool mark_triangle(sampler *grid, dvec3 a, dvec3 b, dvec3 c, quarry_job *job) {
    int right = (int)(fmax(a.x, fmax(b.x, c.x)) + 1.0),
        top = (int)(fmax(a.y, fmax(b.y, c.y)) + 1.0);
    for (int y = (int)(fmin(a.y, fmin(b.y, c.y)) + 1.0); y < top; y++)
        for (int x = (int)(fmin(a.x, fmin(b.x, c.x)) + 1.0); x < right; x++) {
            dvec3 line = {x, y, 0.0};
            double u = dvec3_area_normal(line, b, c).z, v = dvec3_area_normal(line, c, a).z;
            double w = dvec3_area_normal(line, a, b).z;
            if (!(u > 0.0 && v > 0.0 && w > 0.0) && !(u < 0.0 && v < 0.0 && w < 0.0))
                continue;
            mark crossing = {(uint32_t)(y * LINES + x), u > 0.0 ? -1 : 1,
                             .height = (u * a.z + v * b.z + w * c.z) / (u + v + w)};
            if (!CUT_PUSH(grid->marks, crossing, job))
                return false;
        }
    return true;
}

static int by_line(const void *one, const void *other) {
    const mark *a = one, *b = other;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return a->height != b->height ? (a->height < b->height ? -1 : 1) : a->step - b->step;
}

/* Returns the length of all the spans. */
static double measure_spans(sampler *grid) {
    mark *marks = grid->marks.items;
    double total = 0.0;
    int winding = 0;
    if (grid->marks.count > 0)
        qsort(marks, grid->marks.count, sizeof *marks, by_line);
    for (size_t i = 0; i < grid->marks.count; i++) {
        bool goes_on = i + 1 < grid->marks.count && marks[i + 1].line == marks[i].line;
        winding = goes_on ? winding + marks[i].step : 0;
        marks[i].length = winding > 0 ? marks[i + 1].height - marks[i].height : 0.0;
        marks[i].total = total += marks[i].length;
    }
    return total;
}

static vec3s draw_point(const sampler *grid, quarry_random *random) {
    const mark *marks = grid->marks.items;
    size_t low = 0, high = grid->marks.count - 1;
    double target = marks[high].total * quarry_random_between(random, 0.0f, 1.0f);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (marks[middle].total <= target)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t column = marks[low].line % LINES, row = marks[low].line / LINES;
    double place[3] = {column + offsets[0], row + offsets[1],
                       marks[low].height + marks[low].total - target};
    vec3s point;
    for (int k = 0; k < 3; k++) {
        int axis = (grid->axis + 1 + k) % 3;
        double low_end = grid->bounds.min.raw[axis], size = grid->bounds.max.raw[axis] - low_end;
        place[k] += k < 2 ? quarry_random_between(random, -0.3f, 0.3f) : 0.0f;
        point.raw[axis] = (float)(low_end + size * place[k] / LINES);
    }
    return point;
}

static float density_at(const sampler *grid, vec3s point) {
    dvec3 low = dvec3_of(grid->bounds.min);
    double size = dvec3_length(dvec3_sub(dvec3_of(grid->bounds.max), low));
    vec3s place = dvec3_rounded(dvec3_scale(dvec3_sub(dvec3_of(point), low), 1.0 / size));
    float3 in_noise = scale3(make3(place.x, place.y, place.z), 1.0f / CLUSTER_SIZE);
    float cluster = 1.0f + 0.6f * noise_faceted(in_noise, grid->seed);
    cluster *= cluster;
    if (!grid->impact)
        return cluster * cluster;
    double away = dvec3_length(dvec3_sub(dvec3_of(point), dvec3_of(*grid->impact))) / size;
    float nearness = IMPACT_SIZE / (IMPACT_SIZE + (float)fmin(away, 100.0));
    return cluster * nearness * nearness * nearness;
}

bool quarry_fracture_sites(vec3s *sites, size_t count, const quarry_mesh *solid,
                           const vec3s *impact, uint32_t seed, quarry_job *job) {
    sampler grid = {quarry_mesh_bounds(solid), .impact = impact, .seed = seed};
    vec3s size = quarry_box_size(grid.bounds);
    for (int axis = 1; axis < 3; axis++)
        if (size.raw[axis] < size.raw[grid.axis])
            grid.axis = axis;
    bool ok = true;
    for (size_t t = 0; ok && size.raw[grid.axis] > 0.0f && t < solid->triangle_count; t++)
        ok = mark_triangle(&grid, on_grid(&grid, quarry_mesh_corner(solid, t, 0)),
                           on_grid(&grid, quarry_mesh_corner(solid, t, 1)),
                           on_grid(&grid, quarry_mesh_corner(solid, t, 2)), job);
    ok = ok && (measure_spans(&grid) > 0.0 ||
                quarry_fail_with(job, QUARRY_BAD_MESH, "the mesh has no volume to break"));

    quarry_random random = quarry_random_start(seed, ~0u);
    float most = 0.0f;
    for (int i = 0; ok && i < TRIALS; i++)
        most = max(most, density_at(&grid, draw_point(&grid, &random)));
    for (size_t i = 0; ok && i < count;) {
        sites[i] = draw_point(&grid, &random);
        i += quarry_random_between(&random, 0.0f, most) <= density_at(&grid, sites[i]);
    }
    quarry_free(grid.marks.items);
    return ok;
}
