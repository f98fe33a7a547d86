/* The file that `convert`, `clean` or `shatter` starts from. Every failure's message begins with a
 * path. */
#pragma once

#include "formats/builder/point.h"
#include "formats/document/document.h"

/* Always release it. */
typedef struct {
    const char *path, *output;
    char *folder;
    quarry_bytes file;

} quarry_mesh_source;

/* Checks the output, then reads the input's bytes. */
bool quarry_mesh_source_open(quarry_mesh_source *source, const char *input, const char *output,
                             quarry_job *job);
/* The same for an output that the caller has checked. */
bool quarry_mesh_source_read(quarry_mesh_source *source, const char *input, const char *output,
                             quarry_job *job);
void quarry_mesh_source_release(quarry_mesh_source *source);

/* Whether the output can be the input's glTF document, whole. A Quarry scene is wanted for its
 * mesh, since only Quarry can draw the rest. */
bool quarry_keeps_document(const quarry_mesh_source *source);

/* If so, these open it, and write it. The bytes that were written are left in `source->file`. */
bool quarry_source_document(quarry_document *document, const quarry_mesh_source *source,
                            quarry_job *job);
bool quarry_write_document(quarry_document *document, quarry_mesh_source *source, quarry_job *job);

/* If not, this makes one mesh of it, with its annex, and warns of what that leaves behind. It frees
 * the bytes. */
bool quarry_source_mesh(quarry_mesh *mesh, quarry_point *origin, quarry_mesh_source *source,
                        quarry_job *job);

/* Reads every file that goes into the output, and makes nothing of them. */
bool quarry_read_whole_source(quarry_mesh_source *source, quarry_job *job);
