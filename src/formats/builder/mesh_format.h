/* What the reader and the writer of a mesh format look like. Messages leave the path to the caller.
 */
#pragma once

#include "formats/builder/builder.h"
#include "system/file.h"

/* `folder` holds the files that this one names, and may be NULL. */
typedef bool quarry_mesh_reader(quarry_builder *builder, quarry_span file, const char *folder,
                                quarry_job *job);

typedef struct {
    const quarry_mesh *mesh;
    quarry_point origin;
    const char *path;
    quarry_outputs *outputs; /* takes the files that go beside this one */
} quarry_mesh_target;

/* Appends to `file`, which the caller frees either way. */
typedef bool quarry_mesh_writer(quarry_bytes *file, const quarry_mesh_target *target,
                                quarry_job *job);
