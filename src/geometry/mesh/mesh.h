/* An indexed triangle mesh with its materials. It owns every array, and starts as {0}. */
#pragma once

#include "base/bytes.h"
#include "base/maths.h"
#include "image/pixels.h"

#define QUARRY_NO_INDEX UINT32_MAX

/* Either half may be empty. Readers keep the file's bytes, so that a texture that nothing looks at
 * is neither decoded nor changed; whoever edits the pixels frees `encoded`. */
typedef struct {
    quarry_bytes encoded; /* a picture's file, which may be of a format that can't be decoded */
    quarry_image image;
    char name[96]; /* of that file, for messages */
} quarry_texture;

typedef enum {
    QUARRY_MAP_COLOR,
    QUARRY_MAP_METAL_ROUGH, /* roughness in green, metal in blue */
    QUARRY_MAP_NORMAL,      /* tangent space, Y up */
    QUARRY_MAP_OCCLUSION,   /* in red */
    QUARRY_MAP_EMISSIVE,
    QUARRY_MAP_COUNT,
} quarry_map;

typedef enum {
    QUARRY_ALPHA_OPAQUE,
    QUARRY_ALPHA_MASK,
    QUARRY_ALPHA_BLEND,
} quarry_alpha_mode;

/* glTF's metallic-roughness material. Colours are linear. */
typedef struct {
    char name[64];
    vec4s color;
    vec3s emissive;
    float metallic, roughness, alpha_cutoff;
    quarry_alpha_mode alpha_mode;
    bool double_sided;
    bool clamps[2];                  /* along u and v, where its maps do not repeat */
    float transmission;              /* of light, as through glass; read from glTF, and not drawn */
    uint32_t maps[QUARRY_MAP_COUNT]; /* into the mesh's textures, or QUARRY_NO_INDEX */
    /* For a caller that must tell, after an edit, whose triangles are whose. A new material has 0.
     */
    uint32_t part;
    uint32_t remainder; /* one more than its place among the annex's remainders, or 0 */
} quarry_material;

typedef struct quarry_annex quarry_annex;

typedef struct quarry_mesh {
    size_t vertex_count;
    vec3s *positions;
    /* Each of these is NULL or has a value for every vertex. */
    vec3s *normals;
    vec4s *tangents;
    vec2s *uvs;          /* as in glTF: v runs down from the picture's top */
    quarry_rgba *colors; /* sRGB */
    float *cavity;       /* above zero in hollows, below on edges */

    size_t triangle_count;
    uint32_t *indices;            /* three a triangle, anticlockwise from outside */
    uint32_t *triangle_materials; /* NULL: all have the first material, if there is one */

    size_t material_count;
    quarry_material *materials;
    size_t texture_count;
    quarry_texture *textures;

    quarry_annex *annex; /* see annex.h; may be NULL */
} quarry_mesh;

/* White, rough and not metal, with no maps. */
quarry_material quarry_default_material(void);

/* Makes zeroed positions and indices. */
bool quarry_mesh_create(quarry_mesh *mesh, size_t vertex_count, size_t triangle_count,
                        quarry_job *job);

/* Frees what the mesh owns, and leaves it as {0}. */
void quarry_mesh_release(quarry_mesh *mesh);

static inline quarry_box quarry_mesh_bounds(const quarry_mesh *mesh) {
    return quarry_box_around(mesh->positions, mesh->vertex_count);
}

static inline vec3s quarry_mesh_corner(const quarry_mesh *mesh, size_t triangle, int corner) {
    return mesh->positions[mesh->indices[3 * triangle + corner]];
}

/* Twice the triangle's area long. */
static inline vec3s quarry_mesh_area_normal(const quarry_mesh *mesh, size_t triangle) {
    return quarry_area_normal(quarry_mesh_corner(mesh, triangle, 0),
                              quarry_mesh_corner(mesh, triangle, 1),
                              quarry_mesh_corner(mesh, triangle, 2));
}
