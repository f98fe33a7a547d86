/* Puts a GLB together. A function that adds an item returns its index, or -1 with the job failed.
 * Whatever else the JSON needs, such as extras, is set on `root` with Jansson. */
#pragma once

#include "formats/gltf/document.h"
#include "geometry/mesh/mesh.h"

typedef struct {
    json_t *root;
    bool compress;      /* whether accessors added from now on use EXT_meshopt_compression */
    bool keeps_doubles; /* whether the JSON's numbers get all their digits, not a float's */
    quarry_bytes binary;
    size_t unpacked_size;
    json_t *mappings;     /* of the variants of each material's primitives; may be NULL or short */
    json_t *scene_extras; /* for the first scene, or NULL */
} quarry_glb;

/* Release the builder whether or not anything failed. */
bool quarry_glb_start(quarry_glb *glb, bool compress, quarry_job *job);
void quarry_glb_release(quarry_glb *glb);

/* `credit` may be NULL. */
bool quarry_glb_set_credit(quarry_glb *glb, const char *credit, quarry_job *job);

/* Fills `file`, and leaves the builder fit only for releasing. If no scene was added, makes one of
 * the nodes that are nobody's child. */
bool quarry_glb_finish(quarry_glb *glb, quarry_bytes *file, quarry_job *job);

/* Appends to the top-level array `list`, such as "nodes", and takes the reference. A NULL item is
 * reported as a lack of memory, so json_pack's result can be passed as it is. */
int quarry_glb_add(quarry_glb *glb, const char *list, json_t *item, quarry_job *job);

/* The same, unless an item from `first` on is equal. Then it returns that one's index. */
int quarry_glb_add_once(quarry_glb *glb, const char *list, size_t first, json_t *item,
                        quarry_job *job);

static inline json_t *quarry_glb_item(const quarry_glb *glb, const char *list, int index) {
    return json_array_get(json_object_get(glb->root, list), (size_t)index);
}

/* Lists an extension as used and, if asked, as required. The builder declares meshopt compression
 * itself; KHR_mesh_quantization is the caller's to declare. */
bool quarry_glb_declare(quarry_glb *glb, const char *extension, bool required, quarry_job *job);

/* A buffer view of plain bytes, never compressed. */
int quarry_glb_add_view(quarry_glb *glb, const void *data, size_t size, quarry_job *job);

typedef struct {
    const void *data;
    size_t count;
    size_t stride; /* bytes from one element to the next in `data`; 0 if they are packed */
    quarry_gltf_type type;
    int components; /* 1 to 4; or 4, 9 or 16 for a matrix */
    bool is_matrix; /* has no bounds, and columns that are padded as glTF's are */
    bool normalized;
    bool bounded; /* gets min and max, as POSITION must */
} quarry_glb_array;

/* An accessor in a view of its own, where each element is padded to a multiple of four bytes. */
int quarry_glb_add_attribute(quarry_glb *glb, quarry_glb_array array, quarry_job *job);

/* A view, with no target, of `count` elements of `width` floats. Compression first rounds `values`,
 * in place, to multiples of 2 to the minus `bits`. */
int quarry_glb_add_floats(quarry_glb *glb, float *values, size_t count, int width, int bits,
                          quarry_job *job);

/* Names the meshopt filter that the data of the newest view, a compressed one, went through. */
bool quarry_glb_filter_last_view(quarry_glb *glb, const char *filter, quarry_job *job);

/* An accessor with no view. The array's data gives only its bounds. */
int quarry_glb_add_bare_accessor(quarry_glb *glb, quarry_glb_array array, quarry_job *job);

/* An accessor of indices of any mode, for a builder that does not compress. */
int quarry_glb_add_corners(quarry_glb *glb, const uint32_t *indices, size_t count, quarry_job *job);

/* An accessor of triangles, in 16 bits where they fit. Compression may rotate their corners. */
int quarry_glb_add_indices(quarry_glb *glb, const uint32_t *indices, size_t triangle_count,
                           quarry_job *job);

/* An image of PNG, JPEG or WebP bytes, stored as they are. `name` may be NULL. */
int quarry_glb_add_image(quarry_glb *glb, const quarry_bytes *encoded, const char *name,
                         quarry_job *job);

/* All of a mesh's materials, with their remainders, and textures as PNG or JPEG. Returns the index
 * of the first. */
int quarry_glb_add_materials(quarry_glb *glb, const quarry_mesh *mesh, quarry_job *job);

/* A glTF mesh of floats with every attribute that `mesh` has (cavity as _CAVITY), and a primitive
 * for each material, counted from `first_material`; -1 gives none. Meshes may share materials: one
 * with no triangle_materials gets `first_material` alone. `name` may be NULL. */
int quarry_glb_add_mesh(quarry_glb *glb, const quarry_mesh *mesh, const char *name,
                        int first_material, quarry_job *job);

/* An array of `count` numbers, or NULL. The file shows them as floats, to nine digits. */
json_t *quarry_json_floats(const float *values, size_t count);

/* The parts of a mesh: an accessor for each attribute of the vertices, and a primitive, which the
 * list owns. `material` may be -1. The second returns NULL on failure. */
bool quarry_glb_put_attributes(quarry_glb *glb, json_t *attributes, const quarry_mesh *mesh,
                               quarry_job *job);
json_t *quarry_glb_add_primitive(quarry_glb *glb, json_t *primitives, json_t *attributes,
                                 const uint32_t *corners, size_t count, int material,
                                 quarry_job *job);
