/* A polygon is first stored as a fan, which is right only if it can be seen whole from its first
 * corner. The others are cut again here, once their points are known. */
#include "io/mesh_draft.h"
#include "mesh/polygon.h"

typedef struct {
    uint32_t values[QUARRY_MOST_POLYGON_CORNERS];
    vec2s outline[QUARRY_MOST_POLYGON_CORNERS];
    uint32_t triangles[3 * QUARRY_MOST_POLYGON_CORNERS];
} workspace;

static void unfold_fan(uint32_t *values, const uint32_t *fan, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = fan[i < 2 ? i : 3 * (i - 2) + 2];
}

/* Projects along the largest part of Newell's normal, so that the outline runs anticlockwise. */
static void flatten(vec2s *outline, const quarry_point *points, const uint32_t *corners,
                    size_t count) {
    const double *start = points[corners[0]].xyz;
    double normal[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const double *a = points[corners[i]].xyz;
        const double *b = points[corners[(i + 1) % count]].xyz;
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3;
            int v = (axis + 2) % 3;
            normal[axis] += (a[u] - b[u]) * (a[v] - start[v] + b[v] - start[v]);
        }
    }
    int axis = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    if (fabs(normal[2]) >= fabs(normal[axis]))
        axis = 2;
    int u = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
    int v = 3 - axis - u;
    for (size_t i = 0; i < count; i++) {
        const double *point = points[corners[i]].xyz;
        outline[i] = quarry_vec2((float)(point[u] - start[u]), (float)(point[v] - start[v]));
    }
}

static bool fan_fits(const vec2s *outline, size_t count) {
    for (size_t i = 2; i < count; i++) {
        if (quarry_turn(outline[0], outline[i - 1], outline[i]) <= 0)
            return false;
    }
    return true;
}

static bool triangulate(quarry_draft *draft, quarry_triangle_run polygon, workspace *work,
                        quarry_job *job) {
    size_t first_corner = 3 * (size_t)polygon.first;
    size_t count = polygon.value;
    const quarry_channel *points = &draft->channels[QUARRY_POINTS];
    unfold_fan(work->values, points->corners + first_corner, count);
    flatten(work->outline, points->values, work->values, count);
    if (fan_fits(work->outline, count))
        return true;
    if (!quarry_triangulate(work->triangles, work->outline, count, job))
        return false;

    for (int kind = 0; kind < QUARRY_CHANNEL_COUNT; kind++) {
        if (draft->channels[kind].corner_count <= first_corner)
            continue;
        uint32_t *corners = draft->channels[kind].corners + first_corner;
        unfold_fan(work->values, corners, count);
        for (size_t i = 0; i < 3 * (count - 2); i++)
            corners[i] = work->values[work->triangles[i]];
    }
    return true;
}

bool quarry_draft_triangulate(quarry_draft *draft, quarry_job *job) {
    if (draft->polygons.count == 0)
        return true;
    workspace *work = quarry_alloc(1, sizeof *work, job);
    bool ok = work != NULL;
    for (size_t i = 0; ok && i < draft->polygons.count; i++)
        ok = triangulate(draft, draft->polygons.items[i], work, job);
    quarry_free(work);
    return ok;
}
