/* Meshes for tests. Each is welded, faces outward and is centred on the origin with Y up. Release
 * them with quarry_mesh_release. Running out of memory fails the test. */
#pragma once

#include "geometry/mesh/measure.h"

/* An octahedron whose edges are cut into `steps`, blown up: 8 * steps * steps triangles. */
quarry_mesh shape_sphere(float radius, int steps);
/* Lies round the Y axis, with `steps` segments round the tube and twice as many round the ring. */
quarry_mesh shape_torus(float ring_radius, float tube_radius, int steps);
/* Each face is a grid of `steps` by `steps` squares. */
quarry_mesh shape_box(vec3s size, int steps);
/* An open square in the plane y = 0 that faces up, with UVs from 0 to 1. */
quarry_mesh shape_sheet(float side, int steps);
/* Turns a profile of (radius, y) points, listed from the bottom up, round the Y axis. It is closed
 * if both ends have radius 0. */
quarry_mesh shape_lathe(const vec2s *profile, int count, int steps);

void shape_move(quarry_mesh *mesh, vec3s offset);
/* Turns the mesh inside out. */
void shape_invert(quarry_mesh *mesh);
/* Appends `other`, and releases it. */
void shape_add(quarry_mesh *mesh, quarry_mesh other);
/* Removes the triangles whose centres lie within `radius` of the point. */
void shape_puncture(quarry_mesh *mesh, vec3s point, float radius);
/* Gives every triangle three vertices of its own, as an STL file does. */
void shape_unweld(quarry_mesh *mesh);

quarry_measures shape_measures(const quarry_mesh *mesh);
/* The number of handles, over all the parts of a closed mesh. */
long quarry_genus(const quarry_measures *measures);
/* Fails the test unless the mesh is closed, manifold and faces outward. */
#define assert_solid(mesh) check_solid((mesh), __FILE__, __LINE__)
void check_solid(const quarry_mesh *mesh, const char *file, int line);
