/* One rock, from its definition to its files. */
#pragma once

#include "jobs/rock/engine_files.h"

typedef struct {
    quarry_rock_def rock;
    quarry_asset_def asset;
    bool bare;
} quarry_rock_order;

typedef struct {
    char text[32];
} quarry_rock_name;

/* Such as "boulder_7". */
quarry_rock_name quarry_name_rock(const quarry_rock_def *rock);

/* Fails if the order is out of range, or asks for what a file with this name can't hold. */
bool quarry_check_rock_order(const quarry_rock_order *order, const char *path, quarry_job *job);

/* Names the material and encodes its maps, ready for writing. */
bool quarry_prepare_rock_material(quarry_asset *asset, const quarry_rock_def *rock,
                                  quarry_job *job);

/* Writes the format that the path's extension names, and describes the rock in the object
 * `summary`. `thumbnail` may be NULL; otherwise its width and height say what to draw, and its
 * pixels are made. The order must have been checked. */
bool quarry_write_rock(json_t *summary, quarry_image *thumbnail, const quarry_rock_order *order,
                       const char *path, quarry_job *job);
