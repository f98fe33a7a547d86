#include "geometry/clean/rounding.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"

/* In steps of a float at the largest coordinate. */
static const double DEEPEST_STEPS = 8.0;
/* Pairs for each triangle. With more, faces lie on each other by design. */
static const double MOST_PAIRS = 0.02;

/* How far two triangles overlap along the axis across two edges. Doubles, since for a sliver that
 * axis is noise in floats. */
static double overlap_across(double corners[6][3], int first, int second) {
    double axis[3];
    const double *u = corners[first], *u_end = corners[quarry_next_corner(first)];
    const double *v = corners[second], *v_end = corners[quarry_next_corner(second)];
    for (int x = 0; x < 3; x++) {
        int y = (x + 1) % 3, z = (x + 2) % 3;
        axis[x] = (u_end[y] - u[y]) * (v_end[z] - v[z]) - (u_end[z] - u[z]) * (v_end[y] - v[y]);
    }
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 6; i++) {
        double along = axis[0] * corners[i][0] + axis[1] * corners[i][1] + axis[2] * corners[i][2];
        low[i / 3] = fmin(low[i / 3], along);
        high[i / 3] = fmax(high[i / 3], along);
    }
    double length = hypot(axis[0], hypot(axis[1], axis[2]));
    return length > 0.0 ? fmin(high[0] - low[1], high[1] - low[0]) / length : INFINITY;
}

/* The shortest move that parts them, by the separating axis theorem. */
static double penetration(const quarry_mesh *mesh, const uint32_t pair[2]) {
    double corners[6][3];
    for (int i = 0; i < 6; i++)
        for (int axis = 0; axis < 3; axis++)
            corners[i][axis] = quarry_mesh_corner(mesh, pair[i / 3], i % 3).raw[axis];
    double depth = INFINITY;
    for (int first = 0; first < 6; first++)
        for (int second = 0; second < first; second++)
            depth = fmin(depth, overlap_across(corners, first, second));
    return depth;
}

static bool are_shallow(const quarry_crossings *crossings, const quarry_mesh *mesh) {
    quarry_box box = quarry_mesh_bounds(mesh);
    double deepest = DEEPEST_STEPS * FLT_EPSILON *
                     glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.min), glms_vec3_abs(box.max)));
    for (size_t i = 0; i < crossings->count; i++)
        if (penetration(mesh, crossings->pairs[i]) > deepest)
            return false;
    return true;
}

bool quarry_are_from_rounding(bool *rounding, const quarry_crossings *crossings,
                              const quarry_mesh *mesh, quarry_job *job) {
    *rounding = crossings->count > 0 && !crossings->too_many &&
                (double)crossings->count <= MOST_PAIRS * (double)mesh->triangle_count &&
                are_shallow(crossings, mesh);
    if (!*rounding)
        return true;
    uint32_t *part_of = quarry_welded_parts(mesh, &(size_t){0}, job);
    bool ok = part_of != NULL;
    for (size_t i = 0; ok && i < crossings->count; i++)
        *rounding &= part_of[crossings->pairs[i][0]] == part_of[crossings->pairs[i][1]];
    quarry_free(part_of);
    return ok;
}
