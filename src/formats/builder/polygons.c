/* A polygon is first stored as a fan, which is right only if it can be seen whole from its first
 * corner. The others are cut again here, once their points are known. */
#include "formats/builder/builder.h"
#include "geometry/mesh/polygon.h"

typedef struct {
    uint32_t values[QUARRY_MOST_POLYGON_CORNERS];
    vec2s outline[QUARRY_MOST_POLYGON_CORNERS];
    uint32_t triangles[3 * QUARRY_MOST_POLYGON_CORNERS];
} workspace;

static void unfold_fan(uint32_t *values, const uint32_t *fan, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = fan[i < 2 ? i : 3 * (i - 2) + 2];
}

/* Of the fan's triangle that ends at corner `last`; twice its area long. */
static quarry_point fan_normal(const quarry_point *points, const uint32_t *corners, size_t last) {
    const double *a = points[corners[0]].xyz;
    const double *b = points[corners[last - 1]].xyz;
    const double *c = points[corners[last]].xyz;
    quarry_point normal;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        normal.xyz[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
    }
    return normal;
}

/* Sums the polygon's normal, and tells whether every triangle of the fan faces its way. */
static bool fan_fits(double *normal, const quarry_point *points, const uint32_t *corners,
                     size_t count) {
    for (size_t i = 2; i < count; i++) {
        quarry_point part = fan_normal(points, corners, i);
        for (int axis = 0; axis < 3; axis++)
            normal[axis] += part.xyz[axis];
    }
    for (size_t i = 2; i < count; i++) {
        quarry_point part = fan_normal(points, corners, i);
        if (part.xyz[0] * normal[0] + part.xyz[1] * normal[1] + part.xyz[2] * normal[2] <= 0)
            return false;
    }
    return true;
}

/* Projects along the largest part of the normal. */
static void flatten(vec2s *outline, const double *normal, const quarry_point *points,
                    const uint32_t *corners, size_t count) {
    int axis = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    if (fabs(normal[2]) >= fabs(normal[axis]))
        axis = 2;
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    const double *start = points[corners[0]].xyz;
    for (size_t i = 0; i < count; i++) {
        const double *point = points[corners[i]].xyz;
        outline[i] = quarry_vec2((float)(point[u] - start[u]), (float)(point[v] - start[v]));
    }
}

static bool triangulate(quarry_builder *builder, quarry_triangle_run polygon, workspace *work,
                        quarry_job *job) {
    size_t first_corner = 3 * (size_t)polygon.first;
    size_t count = polygon.value;
    const quarry_channel *points = &builder->channels[QUARRY_POINTS];
    unfold_fan(work->values, points->corners + first_corner, count);
    double normal[3] = {0};
    if (fan_fits(normal, points->values, work->values, count))
        return true;
    flatten(work->outline, normal, points->values, work->values, count);
    if (!quarry_triangulate(work->triangles, work->outline, count, job))
        return false;

    for (int kind = 0; kind < QUARRY_CHANNEL_COUNT; kind++) {
        if (builder->channels[kind].corner_count <= first_corner)
            continue;
        uint32_t *corners = builder->channels[kind].corners + first_corner;
        unfold_fan(work->values, corners, count);
        for (size_t i = 0; i < 3 * (count - 2); i++)
            corners[i] = work->values[work->triangles[i]];
    }
    return true;
}

bool quarry_builder_triangulate(quarry_builder *builder, quarry_job *job) {
    if (builder->polygons.count == 0)
        return true;
    workspace *work = quarry_alloc(1, sizeof *work, job);
    bool ok = work != NULL;
    for (size_t i = 0; ok && i < builder->polygons.count; i++)
        ok = triangulate(builder, builder->polygons.items[i], work, job);
    quarry_free(work);
    return ok;
}
