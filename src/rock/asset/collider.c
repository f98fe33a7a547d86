#include "rock/asset/collider.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "rock/asset/decompose.h"
#include "rock/asset/hull.h"
#include "rock/sculpt/presets.h"

enum {
    /* By Euler's formula, f planes meet in at most 2f - 4 corners. */
    MOST_PLANES = (QUARRY_MOST_COLLIDER_VERTICES + 4) / 2,
};

/* Shares of the radius. The margin covers rounding. */
static const float MARGIN = 0.003f;
static const float SHALLOWEST_CUT = 0.002f;
static const float SHORTEST_EDGE = 0.0005f;

/* Of the longest side: the depth of a hollow that the parts may bridge. */
static const float BLOCKOUT_TOLERANCE = 0.03f, PRESET_TOLERANCE = 0.07f;

/* Lengths are from a point inside. */
typedef struct {
    vec3s normal;
    float distance;
} plane;

typedef struct {
    const quarry_mesh *hull;
    vec3s centre;
    float radius;
    /* Each plane as its normal over its distance: the hull of these has a face for each corner. */
    vec3s duals[MOST_PLANES];
    vec3s corners[QUARRY_MOST_COLLIDER_VERTICES];
    size_t plane_count, corner_count;
} block;

static plane touching_plane(const block *self, vec3s normal) {
    const quarry_mesh *points = self->hull;
    float farthest = -INFINITY;
    for (size_t i = 0; i < points->vertex_count; i++)
        farthest = glm_max(farthest, glms_vec3_dot(points->positions[i], normal));
    farthest -= glms_vec3_dot(self->centre, normal);
    return (plane){normal, farthest + MARGIN * self->radius};
}

static void add_plane(block *self, plane cut) {
    self->duals[self->plane_count++] = glms_vec3_divs(cut.normal, cut.distance);
}

/* In double precision, as three planes may be nearly parallel. */
static vec3s meeting_point(const quarry_mesh *dual, size_t triangle) {
    double rows[3][3], point[3] = {0}, determinant = 0.0;
    for (int i = 0; i < 9; i++)
        rows[i / 3][i % 3] = quarry_mesh_corner(dual, triangle, i / 3).raw[i % 3];
    for (int i = 0; i < 9; i++) {
        const double *a = rows[(i / 3 + 1) % 3], *b = rows[(i / 3 + 2) % 3];
        double cofactor = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        point[i % 3] += cofactor;
        determinant += i < 3 ? rows[0][i] * cofactor : 0.0;
    }
    return quarry_vec3((float)(point[0] / determinant), (float)(point[1] / determinant),
                       (float)(point[2] / determinant));
}

/* Corners that nearly coincide count as one, as an importer would weld them anyway. */
static bool find_corners(block *self, quarry_job *job) {
    quarry_mesh dual;
    if (!quarry_convex_hull(&dual, self->duals, self->plane_count, job))
        return false;
    self->corner_count = 0;
    for (size_t triangle = 0; triangle < dual.triangle_count; triangle++) {
        vec3s corner = meeting_point(&dual, triangle);
        bool is_new = true;
        for (size_t i = 0; is_new && i < self->corner_count; i++)
            is_new = glms_vec3_distance(corner, self->corners[i]) > SHORTEST_EDGE * self->radius;
        if (is_new)
            self->corners[self->corner_count++] = corner;
    }
    quarry_mesh_release(&dual);
    return true;
}

static float depth_of_cut(const block *self, plane cut) {
    float depth = -INFINITY;
    for (size_t i = 0; i < self->corner_count; i++)
        depth = glm_max(depth, glms_vec3_dot(self->corners[i], cut.normal) - cut.distance);
    return depth;
}

static plane face_plane(const block *self, const quarry_mesh *hull, size_t triangle) {
    vec3s normal = quarry_mesh_face_normal(hull, triangle);
    vec3s offset = glms_vec3_sub(quarry_mesh_corner(hull, triangle, 0), self->centre);
    /* A sliver's own plane may pass through the hull. */
    return touching_plane(self, glms_vec3_norm2(normal) > 0.0f ? normal : quarry_unit(offset));
}

static const plane *find_deepest_cut(const block *self, const plane *cuts, size_t count) {
    float most = SHALLOWEST_CUT * self->radius;
    const plane *deepest = NULL;
    for (const plane *cut = cuts; cut < cuts + count; cut++) {
        float depth = depth_of_cut(self, *cut);
        if (depth > most) {
            most = depth;
            deepest = cut;
        }
    }
    return deepest;
}

static bool carve(block *self, const quarry_mesh *hull, quarry_job *job) {
    plane *cuts = quarry_alloc(hull->triangle_count, sizeof *cuts, job);
    if (!cuts)
        return false;
    for (size_t triangle = 0; triangle < hull->triangle_count; triangle++)
        cuts[triangle] = face_plane(self, hull, triangle);
    for (int face = 0; face < 6; face++) {
        vec3s normal = glms_vec3_zero();
        normal.raw[face / 2] = face & 1 ? -1.0f : 1.0f;
        add_plane(self, touching_plane(self, normal));
    }
    bool ok = find_corners(self, job);
    while (ok && self->plane_count < MOST_PLANES) {
        const plane *deepest = find_deepest_cut(self, cuts, hull->triangle_count);
        if (!deepest)
            break;
        add_plane(self, *deepest);
        ok = find_corners(self, job);
    }
    quarry_free(cuts);
    return ok;
}

/* Picking some of the hull's vertices would cut into the rock, so this starts from a box and cuts
 * corners off, never past the hull. */
static bool fit_collider(quarry_mesh *collider, const quarry_mesh *hull, quarry_job *job) {
    block self = {hull, .radius = 0.5f * glms_vec3_max(quarry_box_size(quarry_mesh_bounds(hull)))};
    for (size_t i = 0; i < hull->vertex_count; i++)
        self.centre = glms_vec3_lerp(self.centre, hull->positions[i], 1.0f / (float)(i + 1));
    bool ok = carve(&self, hull, job);
    for (size_t i = 0; i < self.corner_count; i++)
        self.corners[i] = glms_vec3_add(self.corners[i], self.centre);
    return ok && quarry_convex_hull(collider, self.corners, self.corner_count, job);
}

bool quarry_make_colliders(quarry_asset *asset, const quarry_mesh *stack,
                           const quarry_rock_def *rock, quarry_job *job) {
    quarry_mesh whole, hulls[QUARRY_MOST_COLLIDER_PARTS] = {0};
    float tolerance = glms_vec3_max(quarry_box_size(quarry_mesh_bounds(stack))) *
                      (rock->shape ? BLOCKOUT_TOLERANCE : PRESET_TOLERANCE);
    int count = 1;
    bool ok = quarry_convex_hull(&whole, stack->positions, stack->vertex_count, job) &&
              fit_collider(&asset->collider, &whole, job) &&
              (!quarry_is_volume(rock) ||
               quarry_decompose(hulls, &count, asset->lods, stack, tolerance, job));
    for (int part = 0; ok && part < count; part++)
        ok = count == 1 ? quarry_mesh_copy(asset->parts, &asset->collider, job)
                        : fit_collider(&asset->parts[part], &hulls[part], job);
    asset->part_count = count;
    for (int part = 0; part < QUARRY_MOST_COLLIDER_PARTS; part++)
        quarry_mesh_release(&hulls[part]);
    quarry_mesh_release(&whole);
    return ok;
}
