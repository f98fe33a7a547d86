/* What a PLY's header declares. */
#pragma once

#include "formats/annex/comments.h"
#include "formats/common/text_reader.h"

#define PLY_MARK "Written by Quarry"

enum {
    PLY_MOST_ELEMENTS = 64,
    PLY_MOST_PROPERTIES = 1024,
    PLY_MOST_TEXTURES = 256,
};

typedef enum {
    PLY_TEXT,
    PLY_LITTLE_ENDIAN,
    PLY_BIG_ENDIAN,
} ply_encoding;

typedef enum {
    PLY_NO_TYPE,
    PLY_INT8,
    PLY_UINT8,
    PLY_INT16,
    PLY_UINT16,
    PLY_INT32,
    PLY_UINT32,
    PLY_INT64,
    PLY_UINT64,
    PLY_FLOAT,
    PLY_DOUBLE,
    PLY_TYPE_COUNT,
} ply_type;

extern const uint8_t quarry_ply_type_sizes[PLY_TYPE_COUNT];

/* Stores a value with its low bytes first, and returns the place after it. */
uint8_t *quarry_ply_put(uint8_t *at, ply_type type, double value);

/* What a property means. The last two are lists. */
typedef enum {
    PLY_IGNORED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_ALPHA,
    PLY_FROM,
    PLY_TO,
    PLY_ROUNDED, /* a colour that a later property has exactly */
    PLY_TEXTURE,
    PLY_CORNERS,
    PLY_CORNER_UVS,
    PLY_ROLE_COUNT,
} ply_role;

typedef struct {
    ply_type type;
    ply_type count_type; /* of a list */
    ply_role role;
    quarry_span name;
} ply_property;

typedef enum {
    PLY_OTHER,
    PLY_VERTICES,
    PLY_FACES,
    PLY_EDGES,
    PLY_STRIPS,
} ply_element_kind;

typedef struct {
    ply_element_kind kind;
    quarry_span name;
    size_t count;
    const ply_property *properties;
    size_t property_count;
    ply_type types[PLY_ROLE_COUNT]; /* PLY_NO_TYPE for a role that no property has */
} ply_element;

typedef struct {
    ply_encoding encoding;
    ply_element elements[PLY_MOST_ELEMENTS];
    ply_property properties[PLY_MOST_PROPERTIES];
    quarry_span textures[PLY_MOST_TEXTURES]; /* the names in MeshLab's TextureFile comments */
    size_t element_count, property_count, texture_count;
    json_t **asset;        /* takes the comments that give credit */
    quarry_bytes comments; /* the others, as an annex has them */
    bool has_exact_colors;
} ply_header;

typedef enum {
    PLY_PLAIN_VALUES,
    PLY_VERTEX_NUMBERS,
    PLY_FACE_NUMBERS,
} ply_numbering;

/* What a property's values name, as far as its own name tells. A single number of a vertex or a
 * face is taken as a label. */
ply_numbering quarry_ply_numbering(const ply_element *element, const ply_property *property);

/* Appends the header's line for a property, whose role plays no part. */
bool quarry_ply_declare(quarry_bytes *header, const ply_property *property, quarry_job *job);

/* Fills a header that has only its asset, and leaves `text` at the first byte of the data. */
bool quarry_ply_read_header(ply_header *header, quarry_text *text, quarry_job *job);
