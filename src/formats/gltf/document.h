/* A glTF or GLB file: its JSON, and checked access to the data that the JSON points at.
 *
 * An `index` is the JSON value that refers to an item, such as json_object_get(attributes,
 * "POSITION"). Anything but the number of an existing item, NULL too, fails with QUARRY_BAD_FILE.
 * Messages leave the path to the caller. */
#pragma once

#include "formats/common/bad_file.h"
#include "system/file.h"

#include <jansson.h>

typedef enum {
    QUARRY_GLTF_INT8 = 5120,
    QUARRY_GLTF_UINT8 = 5121,
    QUARRY_GLTF_INT16 = 5122,
    QUARRY_GLTF_UINT16 = 5123,
    QUARRY_GLTF_UINT32 = 5125,
    QUARRY_GLTF_FLOAT = 5126,
} quarry_gltf_type;

/* In bytes, and 0 for a value that is no type. */
size_t quarry_gltf_type_size(quarry_gltf_type type);

typedef struct {
    json_t *root;

    /* The rest is the reader's own. Buffers and views are loaded when first asked for. */
    bool is_for_shape;
    char *folder;
    quarry_span binary_chunk;
    quarry_bytes *buffers, *decoded_views;
    size_t buffer_count, view_count, unpacked_bytes;
} quarry_gltf;

/* Leaves `gltf` as {0} after a failure. Borrows `file` until the release; `folder`
 * holds the files that the JSON names, and with NULL none is read. */
bool quarry_gltf_parse(quarry_gltf *gltf, quarry_span file, const char *folder, quarry_job *job);
/* The same for a caller that can do without textures, and heeds which nodes are hidden. */
bool quarry_gltf_parse_shape(quarry_gltf *gltf, quarry_span file, const char *folder,
                             quarry_job *job);
void quarry_gltf_release(quarry_gltf *gltf);

/* An object of the top-level array `list`, such as "meshes". Borrowed, or NULL on failure. */
json_t *quarry_gltf_item(const quarry_gltf *gltf, const char *list, const json_t *index,
                         quarry_job *job);

/* A buffer view's bytes, with meshopt compression undone, valid until the release. */
bool quarry_gltf_view(quarry_gltf *gltf, const json_t *index, quarry_span *bytes, quarry_job *job);

/* An accessor as `components` floats an element, for quarry_free, or NULL on failure. Normalised
 * and sparse values are resolved, and all are finite. Surplus components are left out, and missing
 * ones are 1. */
float *quarry_gltf_floats(quarry_gltf *gltf, const json_t *index, int components, size_t *count,
                          quarry_job *job);

/* An accessor of indices, each below `vertex_count`, for quarry_free, or NULL on failure. */
uint32_t *quarry_gltf_indices(quarry_gltf *gltf, const json_t *index, size_t vertex_count,
                              size_t *count, quarry_job *job);

/* For messages. */
quarry_span quarry_gltf_image_name(const json_t *image);

/* Fills `encoded` with a copy of an image's bytes. */
bool quarry_gltf_image(quarry_gltf *gltf, const json_t *index, quarry_bytes *encoded,
                       quarry_job *job);

/* Reads exactly `count` finite numbers. Anything else returns false and leaves `values` alone. */
bool quarry_gltf_numbers(const json_t *array, float *values, size_t count);
