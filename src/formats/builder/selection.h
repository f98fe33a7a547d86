/* Reading part of a file, and learning what its parts are called. */
#pragma once

#include "formats/builder/point.h"
#include "geometry/mesh/hints.h"

/* Set the first three members, and leave the rest {0}. Textures in formats that Quarry can't decode
 * are then no reason to refuse a file. */
typedef struct {
    bool is_figure;                  /* reads the skeleton, and neither textures nor hidden nodes */
    bool keeps_pose;                 /* or else a figure's arms are lowered from a T- or A-pose */
    const quarry_text_list *without; /* nodes to leave out with their children, or NULL */

    quarry_bytes node_names; /* of those that hold a mesh, each ended by a zero byte */
    quarry_figure_hints hints;

    /* For the readers: the skeleton until the mesh's origin is known. */
    quarry_point joints[QUARRY_JOINT_COUNT];
    size_t head_weight_capacity;
} quarry_selection;

/* Whether `without` has this name, which is then marked as found. `selection` may be NULL. */
bool quarry_selection_excludes(quarry_selection *selection, quarry_span name);

/* `selection` may be NULL. */
bool quarry_selection_add_name(quarry_selection *selection, quarry_span name, quarry_job *job);

void quarry_selection_release(quarry_selection *selection);
