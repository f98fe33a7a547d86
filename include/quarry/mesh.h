/* Triangles with their attributes and materials. */
#ifndef QUARRY_MESH_H
#define QUARRY_MESH_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct quarry_mesh quarry_mesh;

/* Plain arrays, which last until their mesh is changed or freed. */
typedef struct quarry_mesh_view {
    size_t vertex_count, triangle_count;
    const uint32_t *indices; /* three a triangle, anticlockwise from outside */
    const float *positions;  /* three a vertex */
    /* Each of these may be NULL. */
    const float *normals;  /* three a vertex */
    const float *tangents; /* four: the last is the bitangent's sign, as in glTF */
    const float *uvs;      /* two: v runs down from the picture's top */
    const uint8_t *colors; /* four: sRGB and alpha */
    const float *cavity;   /* one: above zero in hollows, below on edges */
} quarry_mesh_view;

/* NULL gives an empty view, to fill in for quarry_mesh_from_view. */
QUARRY_API quarry_mesh_view quarry_mesh_get_view(const quarry_mesh *mesh);

/* A model far from the origin, such as a scan in map coordinates, has more detail than floats can
 * show there. This view has all of it: its positions are measured from `origin`, which is zero for
 * any other mesh. */
QUARRY_API quarry_mesh_view quarry_mesh_get_local_view(const quarry_mesh *mesh, double origin[3]);

QUARRY_API void quarry_mesh_free(quarry_mesh *mesh);

/* Copies the arrays, whose indices must be in range and whose positions must be finite. */
QUARRY_API quarry_mesh *quarry_mesh_from_view(const quarry_mesh_view *view, quarry_job *job);

/* Full. Reads all of a glTF, GLB, OBJ, PLY, STL or OFF file as one mesh. */
QUARRY_API quarry_mesh *quarry_mesh_load(const char *path, quarry_job *job);

/* Full. Writes GLB, OBJ, PLY or STL, by the extension. */
QUARRY_API bool quarry_mesh_save(const quarry_mesh *mesh, const char *path, quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
