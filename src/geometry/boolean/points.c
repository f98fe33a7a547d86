#include "geometry/boolean/points.h"

#include "geometry/rays/predicates.h"

#include <stdlib.h>
#include <string.h>

/* In grid steps: several times what a near coordinate can be off by, and covers the rounding of
 * the arithmetic on it too. */
static const double SLACK = 0x1p-47 * (1ull << QUARRY_GRID_BITS);

static const quarry_cut_plane NO_PLANE = {{QUARRY_NO_INDEX, QUARRY_NO_INDEX, QUARRY_NO_INDEX}};

static void cross(quarry_integer out[3], const quarry_integer a[3], const quarry_integer b[3]) {
    for (int i = 0; i < 3; i++) {
        quarry_integer_multiply(&out[i], &a[(i + 1) % 3], &b[(i + 2) % 3]);
        quarry_integer_add_product(&out[i], -1, &a[(i + 2) % 3], &b[(i + 1) % 3]);
    }
}

static void dot(quarry_integer *out, const quarry_integer *a, const quarry_integer *b, int count) {
    quarry_integer_multiply(out, a, b);
    for (int i = 1; i < count; i++)
        quarry_integer_add_product(out, 1, &a[i], &b[i]);
}

/* Points are homogeneous: x, y and z over a positive w. A plane's dot product with them is 0. */
static void exact_vertex(quarry_integer out[4], vec3s position) {
    for (int i = 0; i < 4; i++)
        quarry_integer_set(&out[i], i < 3 ? (int64_t)position.raw[i] : 1);
}

static void exact_plane(quarry_integer out[4], const vec3s *grid, const uint32_t through[3]) {
    quarry_integer start[4], edges[2][3];
    for (int edge = 0; edge < 2; edge++) {
        uint32_t end = through[edge + 1];
        for (uint32_t i = 0; i < 3; i++) {
            int64_t step = end >= QUARRY_ALONG_AXIS
                               ? end == QUARRY_ALONG_AXIS + i
                               : (int64_t)grid[end].raw[i] - (int64_t)grid[through[0]].raw[i];
            quarry_integer_set(&edges[edge][i], step);
        }
    }
    cross(out, edges[0], edges[1]);
    exact_vertex(start, grid[through[0]]);
    dot(&out[3], out, start, 3);
    out[3].sign *= -1;
}

static void exact_point(quarry_integer out[4], const vec3s *grid, const quarry_cut_point *point) {
    const uint32_t *first = point->planes[0].through;
    if (first[1] == QUARRY_NO_INDEX) {
        exact_vertex(out, grid[first[0]]);
    } else if (first[2] == QUARRY_NO_INDEX) {
        quarry_integer plane[4], ends[2][4], heights[2];
        exact_plane(plane, grid, point->planes[1].through);
        for (int end = 0; end < 2; end++) {
            exact_vertex(ends[end], grid[first[end]]);
            dot(&heights[end], plane, ends[end], 4);
        }
        for (int i = 0; i < 4; i++) {
            quarry_integer_multiply(&out[i], &ends[1][i], &heights[0]);
            quarry_integer_add_product(&out[i], -1, &ends[0][i], &heights[1]);
        }
    } else {
        quarry_integer planes[3][4], line[3];
        for (int i = 0; i < 3; i++) {
            exact_plane(planes[i], grid, point->planes[i].through);
            quarry_integer_set(&out[i], 0);
        }
        for (int plane = 0; plane < 3; plane++) {
            cross(line, planes[(plane + 1) % 3], planes[(plane + 2) % 3]);
            for (int i = 0; i < 3; i++)
                quarry_integer_add_product(&out[i], -1, &planes[plane][3], &line[i]);
        }
        dot(&out[3], planes[2], line, 3);
    }
    for (int i = 0, sign = out[3].sign; i < 4; i++)
        out[i].sign *= sign;
}

static quarry_cut_point located(const vec3s *grid, quarry_cut_point point) {
    quarry_integer exact[4];
    exact_point(exact, grid, &point);
    double w = quarry_integer_to_double(&exact[3]);
    for (int i = 0; i < 3; i++)
        point.near[i] = quarry_integer_to_double(&exact[i]) / w;
    return point;
}

quarry_cut_point quarry_point_at_vertex(const vec3s *grid, uint32_t vertex) {
    quarry_cut_point point = {{grid[vertex].x, grid[vertex].y, grid[vertex].z},
                              {NO_PLANE, NO_PLANE, NO_PLANE}};
    point.planes[0].through[0] = vertex;
    return point;
}

quarry_cut_point quarry_point_on_edge(const vec3s *grid, uint32_t a, uint32_t b,
                                      quarry_cut_plane plane) {
    quarry_cut_plane edge = {{a < b ? a : b, a < b ? b : a, QUARRY_NO_INDEX}};
    return located(grid, (quarry_cut_point){.planes = {edge, plane, NO_PLANE}});
}

static int compare_planes(const void *first, const void *second) {
    return memcmp(first, second, sizeof(quarry_cut_plane));
}

quarry_cut_point quarry_point_of_planes(const vec3s *grid, quarry_cut_plane a, quarry_cut_plane b,
                                        quarry_cut_plane c) {
    /* In one order, so that all three triangles make the point in the same way. */
    quarry_cut_point point = {.planes = {a, b, c}};
    qsort(point.planes, 3, sizeof *point.planes, compare_planes);
    return located(grid, point);
}

static bool same_making(const quarry_cut_point *a, const quarry_cut_point *b) {
    return memcmp(a->planes, b->planes, sizeof a->planes) == 0;
}

static int compare_points(const vec3s *grid, const quarry_cut_point *a, const quarry_cut_point *b) {
    quarry_integer p[4], q[4], difference;
    for (int i = 0; i < 3; i++) {
        if (fabs(a->near[i] - b->near[i]) > SLACK)
            return a->near[i] > b->near[i] ? 1 : -1;
        if (i == 0) {
            if (same_making(a, b))
                return 0;
            exact_point(p, grid, a);
            exact_point(q, grid, b);
        }
        quarry_integer_multiply(&difference, &p[i], &q[3]);
        quarry_integer_add_product(&difference, -1, &q[i], &p[3]);
        if (difference.sign)
            return difference.sign;
    }
    return 0;
}

static int compare_entries(const void *first, const void *second) {
    const quarry_point_entry *a = first, *b = second;
    int order = compare_points(a->grid, a->point, b->point);
    return order ? order : (a->point > b->point) - (a->point < b->point);
}

void quarry_sort_points(quarry_point_entry *entries, size_t count) {
    qsort(entries, count, sizeof *entries, compare_entries);
}

bool quarry_points_equal(const vec3s *grid, const quarry_cut_point *a, const quarry_cut_point *b) {
    for (int i = 0; i < 3; i++)
        if (fabs(a->near[i] - b->near[i]) > SLACK)
            return false;
    return compare_points(grid, a, b) == 0;
}

/* 0 if doubles can't tell. */
static int near_turn(const double a[3], const double b[3], const double c[3], int axis) {
    int i = (axis + 1) % 3, j = (axis + 2) % 3;
    double ux = b[i] - a[i], uy = b[j] - a[j], vx = c[i] - a[i], vy = c[j] - a[j];
    double turn = ux * vy - uy * vx;
    double doubt = SLACK * (fabs(ux) + fabs(uy) + fabs(vx) + fabs(vy) + SLACK);
    return (turn > doubt) - (turn < -doubt);
}

static int exact_turn(const quarry_integer a[4], const quarry_integer b[4],
                      const quarry_integer c[4], int axis) {
    const int columns[] = {(axis + 1) % 3, (axis + 2) % 3, 3};
    quarry_integer sum, minor;
    quarry_integer_set(&sum, 0);
    for (int i = 0; i < 3; i++) {
        int j = columns[(i + 1) % 3], k = columns[(i + 2) % 3];
        quarry_integer_multiply(&minor, &a[j], &b[k]);
        quarry_integer_add_product(&minor, -1, &a[k], &b[j]);
        quarry_integer_add_product(&sum, 1, &minor, &c[columns[i]]);
    }
    return sum.sign;
}

/* Whether the way that the point was made puts it on this plane or edge. */
static bool is_made_on(const quarry_cut_point *point, const quarry_cut_plane *place) {
    for (const quarry_cut_plane *own = point->planes; own < point->planes + 3; own++) {
        bool within = own->through[0] != QUARRY_NO_INDEX;
        for (const uint32_t *vertex = own->through; vertex < own->through + 3; vertex++)
            within &= *vertex == QUARRY_NO_INDEX || *vertex == place->through[0] ||
                      *vertex == place->through[1] || *vertex == place->through[2];
        if (within)
            return true;
    }
    return false;
}

/* Most points in a line are so because they were made on one edge, or on one plane beside their
 * own.
 */
static bool are_made_in_line(const quarry_cut_point *const points[3], const quarry_cut_plane *own) {
    for (int i = 0; i < 9; i++) {
        const quarry_cut_plane *place = &points[i / 3]->planes[i % 3];
        if (place->through[1] != QUARRY_NO_INDEX && compare_planes(place, own) != 0 &&
            is_made_on(points[0], place) && is_made_on(points[1], place) &&
            is_made_on(points[2], place))
            return true;
    }
    return false;
}

int quarry_points_turn(const vec3s *grid, const quarry_cut_plane *plane, const quarry_cut_point *a,
                       const quarry_cut_point *b, const quarry_cut_point *c, int axis) {
    int turn = near_turn(a->near, b->near, c->near, axis);
    if (turn || same_making(a, b) || same_making(b, c) || same_making(c, a) ||
        are_made_in_line((const quarry_cut_point *[]){a, b, c}, plane))
        return turn;
    quarry_integer exact[3][4];
    exact_point(exact[0], grid, a);
    exact_point(exact[1], grid, b);
    exact_point(exact[2], grid, c);
    return exact_turn(exact[0], exact[1], exact[2], axis);
}

void quarry_probe_start(quarry_probe *probe, const vec3s *grid,
                        const quarry_cut_point *const corners[3], int axis) {
    probe->grid = grid;
    probe->axis = axis;
    probe->is_exact = false;
    for (int i = 0; i < 3; i++) {
        probe->corners[i] = corners[i];
        probe->near[i] = (corners[0]->near[i] + corners[1]->near[i] + corners[2]->near[i]) / 3.0;
    }
}

static const quarry_integer *exact_start(quarry_probe *probe) {
    quarry_integer *sum = probe->exact, corner[4], scaled;
    if (probe->is_exact)
        return sum;
    exact_point(sum, probe->grid, probe->corners[0]);
    for (int next = 1; next < 3; next++) {
        exact_point(corner, probe->grid, probe->corners[next]);
        for (int i = 0; i < 4; i++) {
            quarry_integer_multiply(&scaled, &sum[i], &corner[3]);
            if (i < 3)
                quarry_integer_add_product(&scaled, 1, &corner[i], &sum[3]);
            sum[i] = scaled;
        }
    }
    quarry_integer_set(corner, 2);
    quarry_integer_add_product(&sum[3], 1, &scaled, corner);
    probe->is_exact = true;
    return sum;
}

static int probe_turn(quarry_probe *probe, vec3s a, vec3s b) {
    int turn =
        near_turn((double[]){a.x, a.y, a.z}, (double[]){b.x, b.y, b.z}, probe->near, probe->axis);
    if (turn)
        return turn;
    quarry_integer ends[2][4];
    exact_vertex(ends[0], a);
    exact_vertex(ends[1], b);
    turn = exact_turn(ends[0], ends[1], exact_start(probe), probe->axis);
    if (turn)
        return turn;
    /* As if the ray were moved a little along the next axis, and far less along the last. */
    int i = (probe->axis + 1) % 3, j = (probe->axis + 2) % 3;
    return (a.raw[j] != b.raw[j] ? a.raw[j] > b.raw[j] : b.raw[i] > a.raw[i]) ? 1 : -1;
}

/* 0 if doubles can't tell. */
static int near_side(const vec3s p[3], const double point[3]) {
    double height = 0.0, size = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        int i = (axis + 1) % 3, j = (axis + 2) % 3;
        double left = ((double)p[1].raw[i] - p[0].raw[i]) * ((double)p[2].raw[j] - p[0].raw[j]);
        double right = ((double)p[1].raw[j] - p[0].raw[j]) * ((double)p[2].raw[i] - p[0].raw[i]);
        height += (left - right) * (point[axis] - p[0].raw[axis]);
        size += fabs(left) + fabs(right);
    }
    return (height > 2.0 * SLACK * size) - (height < -2.0 * SLACK * size);
}

int quarry_probe_triangle(quarry_probe *probe, const uint32_t vertices[3], bool *at_start) {
    const vec3s p[] = {probe->grid[vertices[0]], probe->grid[vertices[1]],
                       probe->grid[vertices[2]]};
    int facing = quarry_turn_about(p[0], p[1], p[2], probe->axis);
    *at_start = false;
    for (int i = 0; i < 3; i++)
        if (!facing || probe_turn(probe, p[i], p[(i + 1) % 3]) != facing)
            return 0;
    int side = near_side(p, probe->near);
    if (side)
        return side == facing ? 0 : facing;
    quarry_integer plane[4], height;
    exact_plane(plane, probe->grid, vertices);
    dot(&height, plane, exact_start(probe), 4);
    *at_start = height.sign == 0;
    return height.sign == facing ? 0 : facing;
}
