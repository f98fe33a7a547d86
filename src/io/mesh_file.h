/* Meshes in glTF, GLB, OBJ, PLY, STL and OFF files. Every failure's message begins with the path.
 */
#pragma once

#include "io/file.h"
#include "mesh/mesh.h"

/* Reads all of a file's triangles as one mesh, in its units, with node transforms applied. There is
 * at least one triangle, every index is in range, and every number is finite. Vertices are not
 * welded, and textures stay encoded. `mesh` is {0} after a failure. */
bool quarry_mesh_read(quarry_mesh *mesh, const char *path, quarry_job *job);

/* Whether the name ends as that of a file that quarry_mesh_read takes. */
bool quarry_is_mesh_name(const char *path);

/* Call this before long work. Fails unless `path` names a format that Quarry writes, can be
 * written, and is not `input`, which may be NULL. */
bool quarry_check_mesh_output(const char *path, const char *input, quarry_job *job);

/* Writes uncompressed GLB, OBJ (with an MTL and maps beside it), PLY or STL, by the extension.
 * Textures become PNG or JPEG. */
bool quarry_mesh_write(const quarry_mesh *mesh, const char *path, quarry_job *job);

/* The same, as a part of a larger output. */
bool quarry_mesh_stage(quarry_outputs *outputs, const quarry_mesh *mesh, const char *path,
                       quarry_job *job);
