/* In doubles, as the normal of a sliver is noise in floats. */
#include "geometry/boolean/clearance.h"

#include "geometry/rays/predicates.h"

typedef struct {
    double x, y, z;
} vector;

static vector between(vec3s from, vec3s to) {
    return (vector){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static bool is_near_triangle(vec3s point, const vec3s corners[3], double margin_squared) {
    vector normal = cross(between(corners[0], corners[1]), between(corners[0], corners[2]));
    double height = dot(between(corners[0], point), normal);
    if (height * height > margin_squared * dot(normal, normal))
        return false;
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        vector edge = between(corners[i], corners[(i + 1) % 3]), way = between(corners[i], point);
        vector across = cross(edge, way);
        double along = dot(edge, way), length_squared = dot(edge, edge);
        if (dot(way, way) < margin_squared ||
            (along > 0.0 && along < length_squared &&
             dot(across, across) < margin_squared * length_squared))
            return true;
        is_over &= dot(across, normal) > 0.0;
    }
    return is_over;
}

/* Where an end is the nearest point, the test of corners finds it. */
static bool pass_near(vec3s a, vec3s a_end, vec3s b, vec3s b_end, double margin_squared) {
    vector u = between(a, a_end), v = between(b, b_end), way = between(a, b);
    vector normal = cross(u, v);
    double height = dot(way, normal), scale = dot(normal, normal);
    if (height * height >= margin_squared * scale)
        return false;
    double along_u = dot(cross(way, v), normal), along_v = dot(cross(way, u), normal);
    return along_u > 0.0 && along_u < scale && along_v > 0.0 && along_v < scale;
}

/* Whether the triangle is wholly on one side of the other's plane, and clear of it. */
static bool is_beside(const vec3s corners[3], const vec3s other[3], double margin_squared) {
    vector normal = cross(between(other[0], other[1]), between(other[0], other[2]));
    double least = margin_squared * dot(normal, normal);
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        double height = dot(between(other[0], corners[i]), normal);
        sum += height * height <= least ? 0 : height > 0.0 ? 1 : -1;
    }
    return sum == 3 || sum == -3;
}

bool quarry_triangles_are_near(const vec3s first[3], const vec3s second[3], double margin) {
    unsigned shared_first = 0, shared_second = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            unsigned same = quarry_same_point(first[i], second[j]);
            shared_first |= same << i;
            shared_second |= same << j;
        }
    }
    double squared = margin * margin;
    if (!shared_first && (is_beside(first, second, squared) || is_beside(second, first, squared)))
        return false;
    for (int i = 0; i < 3; i++) {
        if ((!(shared_first >> i & 1) && is_near_triangle(first[i], second, squared)) ||
            (!(shared_second >> i & 1) && is_near_triangle(second[i], first, squared)))
            return true;
        vec3s a = first[i], a_end = first[(i + 1) % 3];
        for (int j = 0; j < 3; j++) {
            vec3s b = second[j], b_end = second[(j + 1) % 3];
            bool meet = quarry_same_point(a, b) || quarry_same_point(a, b_end) ||
                        quarry_same_point(a_end, b) || quarry_same_point(a_end, b_end);
            if (!meet && pass_near(a, a_end, b, b_end, squared))
                return true;
        }
    }
    return false;
}
