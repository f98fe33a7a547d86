#include "geometry/remesh/poisson_samples.h"

/* In cells. A triangle with no longer edge than the second is one point. */
static const float SPACING = 0.8f;
static const float SMALL_EDGE = 1.2f;

enum {
    MOST_POINTS = 80 * 1000 * 1000
};

static bool make_room(quarry_oriented_points *points, size_t more, quarry_job *job) {
    if (points->count + more > MOST_POINTS)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "there is too much surface to remesh this finely: lower the depth");
    return quarry_reserve(&points->items, &points->capacity, points->count + more,
                          sizeof *points->items, job);
}

/* Cuts the right triangle tip, tip + run, tip + run + rise into columns, and those into pieces. A
 * sliver thus costs its length, not the square of it. */
static bool sample_wedge(quarry_oriented_points *points, vec3s tip, vec3s run, vec3s rise,
                         vec3s normal, quarry_job *job) {
    float length = glms_vec3_norm(run);
    float height = glms_vec3_norm(rise);
    int columns = (int)ceilf(length / SPACING);
    for (int column = 0; column < columns; column++) {
        float from = (float)column / columns;
        float to = (float)(column + 1) / columns;
        float centroid = (2.0f / 3.0f) * (from * from + from * to + to * to) / (from + to);
        int pieces = 1 + (int)(centroid * height / SPACING);
        float area = 0.5f * length * height * (to * to - from * from) / pieces;
        if (!make_room(points, pieces, job))
            return false;
        vec3s foot = quarry_along(tip, run, centroid);
        for (int piece = 0; piece < pieces; piece++)
            points->items[points->count++] = (quarry_oriented_point){
                quarry_along(foot, rise, centroid * (piece + 0.5f) / pieces),
                glms_vec3_scale(normal, area)};
    }
    return true;
}

static bool sample_triangle(quarry_oriented_points *points, const vec3s corners[3], vec3s normal,
                            float area, quarry_job *job) {
    int longest = 0;
    float length2 = 0.0f;
    for (int i = 0; i < 3; i++) {
        float edge2 = glms_vec3_distance2(corners[i], corners[(i + 1) % 3]);
        longest = edge2 > length2 ? i : longest;
        length2 = glm_max(length2, edge2);
    }
    vec3s a = corners[longest];
    vec3s b = corners[(longest + 1) % 3];
    vec3s apex = corners[(longest + 2) % 3];
    if (length2 < SMALL_EDGE * SMALL_EDGE) {
        if (!make_room(points, 1, job))
            return false;
        vec3s centre = glms_vec3_divs(glms_vec3_add(glms_vec3_add(a, b), apex), 3.0f);
        points->items[points->count++] =
            (quarry_oriented_point){centre, glms_vec3_scale(normal, area)};
        return true;
    }
    vec3s base = glms_vec3_sub(b, a);
    vec3s foot = quarry_along(a, base, glms_vec3_dot(glms_vec3_sub(apex, a), base) / length2);
    vec3s rise = glms_vec3_sub(apex, foot);
    return sample_wedge(points, a, glms_vec3_sub(foot, a), rise, normal, job) &&
           sample_wedge(points, b, glms_vec3_sub(foot, b), rise, normal, job);
}

bool quarry_sample_faces(quarry_oriented_points *points, const quarry_mesh *mesh,
                         const float *lifts, float scale, quarry_job *job) {
    points->count = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        vec3s normal = quarry_mesh_area_normal(mesh, triangle);
        float twice_area = glms_vec3_norm(normal);
        if (!(twice_area > 0.0f))
            continue;
        normal = glms_vec3_divs(normal, twice_area);
        vec3s corners[3];
        for (int i = 0; i < 3; i++) {
            vec3s corner = quarry_mesh_corner(mesh, triangle, i);
            corners[i] = glms_vec3_scale(quarry_along(corner, normal, lifts[triangle]), scale);
        }
        if (!sample_triangle(points, corners, normal, 0.5f * twice_area * scale * scale, job))
            return false;
    }
    return true;
}
