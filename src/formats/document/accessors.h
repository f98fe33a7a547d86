/* Accessors of the document that is being written. A function returns the new index, or -1. */
#pragma once

#include "formats/document/document.h"

#define QUARRY_METADATA "EXT_structural_metadata"

typedef struct {
    const char *name; /* the attribute's */
    bool is_target;   /* whether it belongs to a morph target */
    int components;
    quarry_gltf_type type; /* as the source stores it */
    bool normalized, is_matrix;
} quarry_attribute_format;

/* Describes the attribute that a primitive of the source gives by `index`. */
bool quarry_find_attribute_format(quarry_attribute_format *format, const quarry_gltf *source,
                                  const char *name, const json_t *index, bool is_target,
                                  quarry_job *job);

/* Stores `count` elements, `stride` floats apart. What the source quantised for size alone becomes
 * floats, and a morph target that moves few vertices is sparse. */
int quarry_store_attribute(quarry_glb *glb, const quarry_attribute_format *format,
                           const float *values, size_t count, size_t stride, quarry_job *job);

/* Any whole number in a mesh's unknown extension may name an accessor, so each such accessor keeps
 * its number. Call this before any other is added. */
bool quarry_pin_accessors(quarry_document *document, quarry_job *job);

/* Takes off a changed primitive the extensions that refer to its data in ways of their own. */
void quarry_drop_data_extensions(json_t *primitive, quarry_job *job);

/* Points a primitive of the source at copies of its data, with any compression undone. */
bool quarry_copy_primitive(quarry_document *document, json_t *primitive, quarry_job *job);

/* The same for one member that may name an accessor: keyframes, matrices or instances. */
bool quarry_copy_accessor_at(quarry_document *document, json_t *object, const char *key,
                             quarry_job *job);
