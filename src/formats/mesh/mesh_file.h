/* Meshes in glTF, GLB, OBJ, PLY, STL and OFF files. Every failure's message begins with the path.
 */
#pragma once

#include "formats/builder/selection.h"
#include "geometry/mesh/mesh.h"
#include "system/file.h"

/* Reads all of a file's triangles as one mesh, in its units, with node transforms applied. There is
 * at least one triangle, every index is in range, and every number is finite. Vertices are not
 * welded, and textures stay encoded. Its annex has the credit at most. `mesh` is {0} after a
 * failure. */
bool quarry_mesh_read(quarry_mesh *mesh, const char *path, quarry_job *job);

/* The same, without rounding away the detail of a model that lies far from the origin, such as a
 * scan in map coordinates. Positions are measured from `origin`, which is zero for other models. */
bool quarry_mesh_read_local(quarry_mesh *mesh, quarry_point *origin, const char *path,
                            quarry_job *job);

/* The same with the whole annex. */
bool quarry_mesh_read_whole(quarry_mesh *mesh, quarry_point *origin, const char *path,
                            quarry_job *job);

/* The same for what `selection` asks for. Release that either way. */
bool quarry_mesh_read_selection(quarry_mesh *mesh, quarry_point *origin,
                                quarry_selection *selection, const char *path, quarry_job *job);

/* Reads a mesh file's bytes alone. `file` is {0} after a failure. */
bool quarry_mesh_file_read(quarry_bytes *file, const char *path, quarry_job *job);
bool quarry_is_gltf(quarry_span file);

/* Reads a file that is in memory, with its whole annex. `name` gives its format where its bytes
 * don't. `folder` holds the files that it names, and with NULL none is read. `origin` may be NULL.
 */
bool quarry_mesh_decode(quarry_mesh *mesh, quarry_point *origin, quarry_span file, const char *name,
                        const char *folder, quarry_job *job);

/* Whether the name ends as that of a file that quarry_mesh_read takes. */
bool quarry_is_mesh_name(const char *path);

/* Call this before long work. Fails unless `path` names a format that Quarry writes, can be
 * written, and is not `input`, which may be NULL. */
bool quarry_check_mesh_output(const char *path, const char *input, quarry_job *job);

/* Writes uncompressed GLB, OBJ (with an MTL and maps beside it), PLY or STL, by the extension.
 * Textures become PNG or JPEG. */
bool quarry_mesh_write(const quarry_mesh *mesh, const char *path, quarry_job *job);

/* The same for positions that are measured from `origin`. */
bool quarry_mesh_write_local(const quarry_mesh *mesh, quarry_point origin, const char *path,
                             quarry_job *job);

/* Like quarry_mesh_write_local, as a part of a larger output. */
bool quarry_mesh_stage(quarry_outputs *outputs, const quarry_mesh *mesh, quarry_point origin,
                       const char *path, quarry_job *job);
