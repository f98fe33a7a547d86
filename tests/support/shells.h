/* Hollow meshes, as image-to-3D generators make them, and the means to clean them in a test. */
#pragma once

#include "geometry/clean/clean.h"
#include "support/shapes.h"

/* Gives a welded surface a second wall `thickness` behind it, and joins the two round every hole.
 * The result is closed, as a generator's is, and has almost no volume. */
void shape_double_wall(quarry_mesh *surface, float thickness);

/* A ball of radius 1 with a wall of 0.02, and tunnels through it, spread evenly. */
quarry_mesh shape_leaky_ball(int steps, int punctures, float puncture_radius);

/* Removes the triangles whose centres are lower than `low` or higher than `high`. */
void shape_trim(quarry_mesh *mesh, float low, float high);

/* Gives a mesh that has no materials one, with a decoded texture of this colour. */
void shape_paint(quarry_mesh *mesh, quarry_rgba color);

quarry_clean_def clean_defaults(void);

/* Cleans the mesh, which must then be a solid. NULL gives the defaults. */
quarry_clean_report clean_solid(quarry_mesh *mesh, const quarry_clean_def *def);

void assert_same_mesh(const quarry_mesh *a, const quarry_mesh *b);

/* Cleaning must not change the mesh, which is then released. */
void assert_comes_back(quarry_mesh mesh, const quarry_clean_def *def);

/* Cleans a mesh whose textures are decoded, and warns if the check fails. `report` may be NULL. */
bool quarry_clean_mesh(quarry_mesh *mesh, const quarry_clean_def *def, quarry_clean_report *report,
                       quarry_job *job);
