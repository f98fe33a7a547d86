#include "rock/asset/deviation.h"

enum {
    MOST_STEPS = 30,
    MOST_SAMPLES = (MOST_STEPS + 1) * (MOST_STEPS + 2) / 2,
};

static const float SAMPLE_SPACING = 0.012f; /* of the radius, along a triangle's longest edge */

static float squared_distance_to_edge(vec3s point, vec3s from, vec3s to) {
    vec3s edge = glms_vec3_sub(to, from);
    float share = glms_vec3_dot(glms_vec3_sub(point, from), edge) / glms_vec3_norm2(edge);
    return glms_vec3_distance2(point, quarry_along(from, edge, glm_clamp_zo(share)));
}

static float squared_distance_to(const quarry_mesh *mesh, size_t triangle, vec3s point) {
    vec3s normal = quarry_mesh_area_normal(mesh, triangle);
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        vec3s from = quarry_mesh_corner(mesh, triangle, i);
        vec3s to = quarry_mesh_corner(mesh, triangle, (i + 1) % 3);
        if (glms_vec3_dot(quarry_area_normal(from, to, point), normal) < 0.0f)
            nearest = glm_min(nearest, squared_distance_to_edge(point, from, to));
    }
    if (nearest < INFINITY)
        return nearest;
    float height =
        glms_vec3_dot(glms_vec3_sub(point, quarry_mesh_corner(mesh, triangle, 0)), normal);
    return height * height / glms_vec3_norm2(normal);
}

/* Returns the greater of `worst` and the point's squared distance. The search spreads from the
 * triangle under the point, whose neighbours are near it in order, and ends at any near enough. */
static float worst_with(float worst, const quarry_mesh *mesh, size_t under, vec3s point) {
    size_t count = mesh->triangle_count;
    float nearest = INFINITY;
    for (size_t i = 0; i < count && nearest > worst; i++) {
        size_t triangle = (i % 2 ? under + count - 1 - i / 2 : under + i / 2) % count;
        nearest = glm_min(nearest, squared_distance_to(mesh, triangle, point));
    }
    return glm_max(worst, nearest);
}

/* The points of the sculpt over a lattice on the triangle. Returns their count. */
static size_t sample_over(vec3s *points, const quarry_mesh *mesh, size_t triangle,
                          const quarry_rock_shape *shape) {
    vec3s origin = quarry_mesh_corner(mesh, triangle, 0);
    vec3s first = glms_vec3_sub(quarry_mesh_corner(mesh, triangle, 1), origin);
    vec3s second = glms_vec3_sub(quarry_mesh_corner(mesh, triangle, 2), origin);
    float longest = glm_max(glms_vec3_norm(first), glms_vec3_norm(second));
    int steps = quarry_clamp((int)(longest / (SAMPLE_SPACING * shape->radius)), 2, MOST_STEPS);
    size_t count = 0;
    for (int i = 0; i <= steps; i++) {
        vec3s start = quarry_along(origin, first, (float)i / (float)steps);
        for (int j = 0; i + j <= steps; j++)
            points[count++] =
                quarry_rock_direction(shape, quarry_along(start, second, (float)j / (float)steps));
    }
    quarry_rock_points(points, shape, points, count, 0.0f);
    return count;
}

float quarry_measure_deviation(const quarry_mesh *mesh, const quarry_rock_shape *shape) {
    float worst = 0.0f;
    vec3s points[MOST_SAMPLES];
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        size_t count = sample_over(points, mesh, triangle, shape);
        for (size_t i = 0; i < count; i++)
            worst = worst_with(worst, mesh, triangle, points[i]);
    }
    return sqrtf(worst);
}
