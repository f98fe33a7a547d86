/* One rock, from its definition to its files. */
#pragma once

#include "jobs/rock/atlas.h"
#include "jobs/rock/engine_files.h"
#include "jobs/rock/sources.h"

typedef struct {
    quarry_rock_def rock;
    quarry_asset_def asset;
    bool bare, has_atlas;
    const quarry_rock_sources *sources; /* may be NULL */
    quarry_rock_atlas *atlas;           /* once it is planned */
    int tile;
} quarry_rock_order;

/* Such as "boulder_7", or for a blockout "arch_7". */
quarry_rock_name quarry_name_rock(const quarry_rock_order *order);

/* The point from which the rock is measured: zero, unless its blockout lies far away. */
quarry_point quarry_rock_origin(const quarry_rock_order *order);

/* Fails if the order is out of range, or asks for what a file with this name can't hold. */
bool quarry_check_rock_order(const quarry_rock_order *order, const char *path, quarry_job *job);

/* Makes what a file with this name can hold, and describes it in the object `summary`. */
bool quarry_make_ordered_rock(quarry_asset *asset, json_t *summary, const quarry_rock_order *order,
                              const char *path, quarry_job *job);

/* Names the material, and encodes its maps or moves them into the atlas, ready for writing. */
bool quarry_finish_rock_material(quarry_asset *asset, const quarry_rock_order *order,
                                 quarry_job *job);

/* Stages one mesh in the format that the path names. An STL gets Z up, as is its custom. */
bool quarry_stage_rock_mesh(quarry_outputs *outputs, const quarry_mesh *mesh, quarry_point origin,
                            const char *path, quarry_job *job);

/* Writes the format that the path's extension names, and describes the rock in the object
 * `summary`. `thumbnail` may be NULL; otherwise its width and height say what to draw, and its
 * pixels are made. The order must have been checked. */
bool quarry_write_rock(json_t *summary, quarry_image *thumbnail, const quarry_rock_order *order,
                       const char *path, quarry_job *job);
