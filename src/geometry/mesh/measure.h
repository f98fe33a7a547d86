/* How sound a mesh is. */
#pragma once

#include "geometry/mesh/mesh.h"

/* Parts and edges are counted after welding equal positions, without the triangles that collapse.
 */
typedef struct {
    size_t triangles, vertices; /* as stored */
    size_t welded_vertices;     /* distinct positions that triangles use */
    size_t collapsed_triangles; /* with two corners at one position */
    size_t parts;
    size_t edges;
    size_t open_edges;        /* with one triangle */
    size_t nonmanifold_edges; /* with three or more */
    size_t flipped_edges;     /* with two that disagree about which side is out */
    size_t border_edges;      /* that more triangles run along one way than the other */
    double area;
    double volume; /* below zero if the mesh is inside out; a guess if it has border edges */
    quarry_box bounds;
} quarry_measures;

bool quarry_mesh_measure(quarry_measures *measures, const quarry_mesh *mesh, quarry_job *job);

static inline bool quarry_is_closed(const quarry_measures *measures) {
    return measures->edges > 0 && measures->open_edges == 0 && measures->nonmanifold_edges == 0;
}

/* Signed, and summed about the centre of the bounds, so that a far origin costs no precision. */
double quarry_mesh_volume(const quarry_mesh *mesh);
double quarry_mesh_area(const quarry_mesh *mesh);

/* Whether a neighbour lies in the triangle's plane, as on modelled faces and hardly ever on scanned
 * or contoured ones. `rings` is as quarry_edge_rings gives it. */
bool quarry_is_on_flat(const quarry_mesh *mesh, const uint32_t *rings, uint32_t triangle);

/* In double precision, which holds for models of any size. */
static inline void quarry_wide_area_normal(double normal[3], vec3s a, vec3s b, vec3s c) {
    double ab[3] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    double ac[3] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    normal[0] = ab[1] * ac[2] - ab[2] * ac[1];
    normal[1] = ab[2] * ac[0] - ab[0] * ac[2];
    normal[2] = ab[0] * ac[1] - ab[1] * ac[0];
}

static inline double quarry_triangle_area(vec3s a, vec3s b, vec3s c) {
    double normal[3];
    quarry_wide_area_normal(normal, a, b, c);
    return sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) / 2.0;
}

/* The signed volume between a triangle and `apex`: positive if the triangle faces away from it. */
static inline double quarry_cone_volume(vec3s apex, vec3s a, vec3s b, vec3s c) {
    double normal[3];
    quarry_wide_area_normal(normal, a, b, c);
    double sum = 0.0;
    for (int axis = 0; axis < 3; axis++)
        sum += normal[axis] * ((double)a.raw[axis] - apex.raw[axis]);
    return sum / 6.0;
}

static inline vec3s quarry_mesh_centroid(const quarry_mesh *mesh, size_t triangle) {
    vec3s sum =
        glms_vec3_add(quarry_mesh_corner(mesh, triangle, 0), quarry_mesh_corner(mesh, triangle, 1));
    return glms_vec3_divs(glms_vec3_add(sum, quarry_mesh_corner(mesh, triangle, 2)), 3.0f);
}

/* Of any length that a float can hold; glms_vec3_normalize gives up on short ones. Zero stays. */
static inline vec3s quarry_unit(vec3s vector) {
    double length = sqrt((double)vector.x * vector.x + (double)vector.y * vector.y +
                         (double)vector.z * vector.z);
    return length > 0.0 ? quarry_vec3(vector.x / length, vector.y / length, vector.z / length)
                        : vector;
}

static inline vec3s quarry_mesh_face_normal(const quarry_mesh *mesh, size_t triangle) {
    return quarry_unit(quarry_mesh_area_normal(mesh, triangle));
}
