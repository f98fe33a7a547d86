/* A reader and a writer for each format. Messages leave the path to the caller. */
#pragma once

#include "io/mesh_draft.h"

/* `folder` holds the files that this one names, and may be NULL. */
typedef bool quarry_mesh_reader(quarry_draft *draft, quarry_span file, const char *folder,
                                quarry_job *job);

quarry_mesh_reader quarry_read_gltf, quarry_read_obj, quarry_read_off, quarry_read_ply,
    quarry_read_stl;

/* Whether the size is the one that a binary STL's count gives. Its first bytes may be anything. */
bool quarry_is_binary_stl(quarry_span file);

/* Fails, with the way out, if the name or the first bytes show something that is not a mesh that
 * Quarry reads. */
bool quarry_check_not_foreign(quarry_span file, const char *name, quarry_job *job);

typedef struct {
    const quarry_mesh *mesh;
    quarry_point origin;
    const char *path;
    quarry_outputs *outputs; /* takes the files that go beside this one */
} quarry_mesh_target;

/* Appends to `file`, which the caller frees either way. */
typedef bool quarry_mesh_writer(quarry_bytes *file, const quarry_mesh_target *target,
                                quarry_job *job);

quarry_mesh_writer quarry_write_obj;

static inline bool quarry_is_zero_point(quarry_point point) {
    return point.xyz[0] == 0 && point.xyz[1] == 0 && point.xyz[2] == 0;
}
