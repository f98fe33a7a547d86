/* What the parts of the glTF reader and the GLB builder share. */
#pragma once

#include "formats/annex/remainder.h"
#include "formats/gltf/document.h"
#include "geometry/mesh/mesh.h"

enum {
    GLB_MAGIC = 0x46546c67,
    GLB_JSON_CHUNK = 0x4e4f534a,
    GLB_BINARY_CHUNK = 0x004e4942,
    GLB_VERTEX_TARGET = 34962,
    GLB_INDEX_TARGET = 34963,
};

typedef struct {
    uint32_t magic, version, size;
} glb_header;

typedef struct {
    uint32_t size, type;
} glb_chunk_header;

extern const char *const quarry_gltf_alpha_modes[3];

/* A whole number from 0 up. An absent value gives `fallback`, and any other SIZE_MAX. */
size_t quarry_gltf_size(const json_t *value, size_t fallback);

static inline size_t quarry_gltf_size_at(const json_t *object, const char *key, size_t fallback) {
    return quarry_gltf_size(json_object_get(object, key), fallback);
}

/* "" unless the member is a string. */
const char *quarry_gltf_text_at(const json_t *object, const char *key);

/* NULL unless the object has that extension. */
json_t *quarry_gltf_extension(const json_t *object, const char *name);

/* Counts bytes that are about to be loaded or unpacked against the limit. */
bool quarry_gltf_spend(quarry_gltf *gltf, size_t size, quarry_job *job);

/* The count in an accessor's JSON, or 0 if there is none. Nothing has shown it to be true. */
size_t quarry_gltf_declared_count(const quarry_gltf *gltf, const json_t *index);

/* Fails unless the accessor's data is there, which makes its count safe to take memory for. */
bool quarry_gltf_check_accessor(quarry_gltf *gltf, const json_t *index, quarry_job *job);

/* Like quarry_gltf_floats for an accessor that must have `count` elements. Lets infinities and NaN
 * through. */
float *quarry_gltf_exactly(quarry_gltf *gltf, const json_t *index, int components, size_t count,
                           quarry_job *job);

/* Of an accessor's type, such as "VEC3"; 0 for one that Quarry does not know. */
int quarry_gltf_component_count(const char *shape);

static inline bool quarry_gltf_is_matrix(const json_t *accessor) {
    return quarry_gltf_text_at(accessor, "type")[0] == 'M';
}

/* In bytes from an element's start; for `place` = `components`, its size. A matrix's columns begin
 * at multiples of four. */
size_t quarry_gltf_offset(quarry_gltf_type type, int components, bool is_matrix, int place);

/* An object's componentType. */
quarry_gltf_type quarry_gltf_type_of(const json_t *object);
float quarry_gltf_normalize(float value, quarry_gltf_type type);

/* One stored number, as it is. */
double quarry_gltf_component(const uint8_t *at, quarry_gltf_type type);

/* A string, or NULL for a name that is missing or empty. One that is not UTF-8 is taken as Latin-1.
 */
json_t *quarry_json_name(const char *name);
