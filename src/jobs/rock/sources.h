/* The files that a rock can be made from: a blockout and a scanned stone. */
#pragma once

#include "base/options.h"
#include "formats/builder/point.h"
#include "image/texture_set.h"

#include <quarry/rock.h>

/* Starts as {0}, apart from the paths, which may be NULL. It must not move once read. */
typedef struct {
    const char *shape_path, *texture_set_path;

    char stem[24]; /* of the blockout's name, in letters and digits; empty without one */
    quarry_mesh blockout;
    quarry_point origin; /* from which the blockout is measured */
    quarry_mesh_view view;
    quarry_texture_set maps;
    quarry_image roughness;
    quarry_rock_scan scan;
} quarry_rock_sources;

extern const quarry_option quarry_rock_shape_option[];
extern const quarry_option quarry_rock_texture_set_option[];

/* Reads the files, and points the definition at them. Release it even after a failure. */
bool quarry_rock_sources_read(quarry_rock_sources *sources, quarry_rock_def *def, quarry_job *job);
void quarry_rock_sources_release(quarry_rock_sources *sources);
