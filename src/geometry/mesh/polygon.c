#include "geometry/mesh/polygon.h"

double quarry_polygon_area(const vec2s *points, size_t count) {
    double sum = 0.0;
    for (size_t i = 2; i < count; i++)
        sum += quarry_turn(points[0], points[i - 1], points[i]);
    return 0.5 * sum;
}

typedef struct {
    uint32_t previous, next;
} links;

typedef struct {
    const vec2s *points;
    links *ring;
    double sense; /* 1 for an anticlockwise polygon, else -1 */
} outline;

static double bulge(const outline *shape, uint32_t tip) {
    const vec2s *points = shape->points;
    links link = shape->ring[tip];
    return shape->sense * quarry_turn(points[link.previous], points[tip], points[link.next]);
}

static bool is_ear(const outline *shape, uint32_t tip) {
    if (bulge(shape, tip) <= 0.0)
        return false;
    links link = shape->ring[tip];
    vec2s a = shape->points[link.previous], b = shape->points[tip], c = shape->points[link.next];
    for (uint32_t i = shape->ring[link.next].next; i != link.previous; i = shape->ring[i].next) {
        vec2s point = shape->points[i];
        bool is_inside = shape->sense * quarry_turn(c, a, point) >= 0.0 &&
                         shape->sense * quarry_turn(a, b, point) >= 0.0 &&
                         shape->sense * quarry_turn(b, c, point) >= 0.0;
        if (is_inside && !glms_vec2_eqv(point, a) && !glms_vec2_eqv(point, b) &&
            !glms_vec2_eqv(point, c))
            return false;
    }
    return true;
}

/* A polygon that crosses itself may have no ear, and then gives up the corner that matters least.
 */
static uint32_t find_tip(const outline *shape, uint32_t start, size_t left) {
    uint32_t flattest = start;
    for (uint32_t tip = start; left > 0; tip = shape->ring[tip].next, left--) {
        if (is_ear(shape, tip))
            return tip;
        if (fabs(bulge(shape, tip)) < fabs(bulge(shape, flattest)))
            flattest = tip;
    }
    return flattest;
}

bool quarry_triangulate(uint32_t *triangles, const vec2s *points, size_t count, quarry_job *job) {
    outline shape = {points, quarry_alloc(count, sizeof(links), job),
                     quarry_polygon_area(points, count) < 0.0 ? -1.0 : 1.0};
    if (!shape.ring)
        return false;
    for (size_t i = 0; i < count; i++)
        shape.ring[i] = (links){(uint32_t)((i + count - 1) % count), (uint32_t)((i + 1) % count)};

    uint32_t start = 1;
    for (size_t left = count; left >= 3; left--) {
        uint32_t tip = find_tip(&shape, start, left);
        links link = shape.ring[tip];
        *triangles++ = link.previous;
        *triangles++ = tip;
        *triangles++ = link.next;
        shape.ring[link.previous].next = link.next;
        shape.ring[link.next].previous = link.previous;
        /* Skipping a corner keeps one vertex from gathering a fan of slivers. */
        start = shape.ring[link.next].next;
    }
    quarry_free(shape.ring);
    return true;
}
