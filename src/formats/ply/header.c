#include "formats/ply/header.h"

#include <math.h>

const uint8_t quarry_ply_type_sizes[PLY_TYPE_COUNT] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};

enum {
    MOST_SPELLINGS = 4
};

typedef const char *const spellings[MOST_SPELLINGS];

static spellings encoding_names[] = {
    [PLY_TEXT] = {"ascii"},
    [PLY_LITTLE_ENDIAN] = {"binary_little_endian"},
    [PLY_BIG_ENDIAN] = {"binary_big_endian"},
};

static spellings type_names[] = {
    [PLY_INT8] = {"char", "int8"},
    [PLY_UINT8] = {"uchar", "uint8"},
    [PLY_INT16] = {"short", "int16"},
    [PLY_UINT16] = {"ushort", "uint16"},
    [PLY_INT32] = {"int", "int32"},
    [PLY_UINT32] = {"uint", "uint32"},
    [PLY_INT64] = {"int64"},
    [PLY_UINT64] = {"uint64"},
    [PLY_FLOAT] = {"float", "float32"},
    [PLY_DOUBLE] = {"double", "float64"},
};

bool quarry_ply_declare(quarry_bytes *header, const ply_property *property, quarry_job *job) {
    return quarry_bytes_print(header, job, "property ") &&
           (!property->count_type ||
            quarry_bytes_print(header, job, "list %s ", type_names[property->count_type][0])) &&
           quarry_bytes_print(header, job, "%s %.*s\n", type_names[property->type][0],
                              (int)property->name.size, (const char *)property->name.data);
}

uint8_t *quarry_ply_put(uint8_t *at, ply_type type, double value) {
    if (type == PLY_FLOAT)
        return quarry_put(at, &(float){(float)value}, sizeof(float));
    if (type == PLY_DOUBLE)
        return quarry_put(at, &value, sizeof value);
    int64_t whole = fabs(value) < 0x1p63 ? (int64_t)value : 0;
    return quarry_put(at, &whole, quarry_ply_type_sizes[type]);
}

static spellings role_names[] = {
    [PLY_X] = {"x"},
    [PLY_Y] = {"y"},
    [PLY_Z] = {"z"},
    [PLY_NX] = {"nx", "normal_x"},
    [PLY_NY] = {"ny", "normal_y"},
    [PLY_NZ] = {"nz", "normal_z"},
    [PLY_U] = {"s", "u", "texture_u", "texture_s"},
    [PLY_V] = {"t", "v", "texture_v", "texture_t"},
    [PLY_RED] = {"red", "r", "diffuse_red"},
    [PLY_GREEN] = {"green", "g", "diffuse_green"},
    [PLY_BLUE] = {"blue", "b", "diffuse_blue"},
    [PLY_ALPHA] = {"alpha", "a", "diffuse_alpha"},
    [PLY_FROM] = {"vertex1"},
    [PLY_TO] = {"vertex2"},
    [PLY_TEXTURE] = {"texnumber"},
    [PLY_CORNERS] = {"vertex_indices", "vertex_index"},
    [PLY_CORNER_UVS] = {"texcoord"},
};

static spellings element_names[] = {
    [PLY_VERTICES] = {"vertex"},
    [PLY_FACES] = {"face"},
    [PLY_EDGES] = {"edge"},
    [PLY_STRIPS] = {"tristrips"},
};

/* Takes the next word if it is in the table, and returns its row; otherwise -1. */
static int accept_one_of(quarry_text *text, spellings *table, size_t count) {
    for (size_t row = 0; row < count; row++) {
        for (int i = 0; i < MOST_SPELLINGS && table[row][i]; i++) {
            if (quarry_text_accept(text, table[row][i]))
                return (int)row;
        }
    }
    return -1;
}

/* Such as "faces", "face2" or "face_index". */
static bool names_numbers_of(quarry_span name, const char *thing) {
    static const char *const endings[] = {"", "s", "id", "ids", "idx", "index", "indices", "list"};
    if (!quarry_span_starts_with(name, thing))
        return false;
    quarry_span rest = {name.data + strlen(thing), name.size - strlen(thing)};
    if (quarry_span_starts_with(rest, "_"))
        rest = (quarry_span){rest.data + 1, rest.size - 1};
    while (rest.size > 0 && rest.data[rest.size - 1] >= '0' && rest.data[rest.size - 1] <= '9')
        rest.size--;
    bool found = false;
    for (size_t i = 0; i < QUARRY_COUNT(endings); i++)
        found |= quarry_word_is(rest, endings[i]);
    return found;
}

ply_numbering quarry_ply_numbering(const ply_element *element, const ply_property *property) {
    quarry_span name = property->name;
    if (element->kind != PLY_OTHER && element->kind != PLY_EDGES && !property->count_type)
        return PLY_PLAIN_VALUES;
    if (property->role == PLY_CORNERS || property->role == PLY_FROM || property->role == PLY_TO)
        return PLY_VERTEX_NUMBERS;
    if (property->type >= PLY_FLOAT)
        return PLY_PLAIN_VALUES;
    if (names_numbers_of(name, "vertex") || names_numbers_of(name, "vertices") ||
        names_numbers_of(name, "vert") || (name.size > 1 && names_numbers_of(name, "v")))
        return PLY_VERTEX_NUMBERS;
    return names_numbers_of(name, "face") || names_numbers_of(name, "triangle") ? PLY_FACE_NUMBERS
                                                                                : PLY_PLAIN_VALUES;
}

static bool fail_crowded(quarry_job *job) {
    return quarry_fail(job, QUARRY_TOO_LARGE,
                       "its header is past the limit of %d elements, %d properties or %d textures",
                       PLY_MOST_ELEMENTS, PLY_MOST_PROPERTIES, PLY_MOST_TEXTURES);
}

static bool read_format(ply_header *header, quarry_text *text, quarry_job *job) {
    int encoding = accept_one_of(text, encoding_names, QUARRY_COUNT(encoding_names));
    if (encoding < 0)
        return quarry_text_fail(text, "ascii or a byte order", job);
    header->encoding = (ply_encoding)encoding;
    return true;
}

static bool read_element(ply_header *header, quarry_text *text, quarry_job *job) {
    if (header->element_count == PLY_MOST_ELEMENTS)
        return fail_crowded(job);
    quarry_text named = *text;
    quarry_span name = quarry_text_word(text);
    int kind = accept_one_of(&named, element_names, QUARRY_COUNT(element_names));
    quarry_text_has_word(text);
    quarry_text start = *text;
    int64_t count;
    if (!quarry_text_digits(text, &count) || count < 0 || quarry_text_has_word(text))
        return quarry_text_fail(&start, "a count", job);
    header->elements[header->element_count++] = (ply_element){
        .kind = kind < 0 ? PLY_OTHER : (ply_element_kind)kind,
        .name = name,
        .count = (size_t)count,
        .properties = &header->properties[header->property_count],
    };
    return true;
}

static bool read_type(quarry_text *text, ply_type *type, quarry_job *job) {
    int found = accept_one_of(text, type_names, QUARRY_COUNT(type_names));
    if (found < 0)
        return quarry_text_fail(text, "a type", job);
    *type = (ply_type)found;
    return true;
}

/* Quarry writes these after the 8 bits that every reader knows. Returns the role, or -1. */
static int accept_exact_color(ply_header *header, ply_element *element, quarry_text *text) {
    static spellings names[] = {{"exact_red"}, {"exact_green"}, {"exact_blue"}, {"exact_alpha"}};
    int channel = accept_one_of(text, names, QUARRY_COUNT(names));
    if (channel < 0)
        return -1;
    ply_role role = (ply_role)(PLY_RED + channel);
    for (size_t i = header->property_count - element->property_count; i < header->property_count;
         i++) {
        if (header->properties[i].role == role)
            header->properties[i].role = PLY_ROUNDED;
    }
    element->types[role] = PLY_NO_TYPE;
    header->has_exact_colors = true;
    return (int)role;
}

static bool read_property(ply_header *header, quarry_text *text, quarry_job *job) {
    if (header->element_count == 0)
        return quarry_fail_damaged(job, "line %zu has a property before any element", text->line);
    if (header->property_count == PLY_MOST_PROPERTIES)
        return fail_crowded(job);
    ply_element *element = &header->elements[header->element_count - 1];
    ply_property *property = &header->properties[header->property_count++];
    element->property_count++;

    bool is_list = quarry_text_accept(text, "list");
    if ((is_list && !read_type(text, &property->count_type, job)) ||
        !read_type(text, &property->type, job))
        return false;
    quarry_text ahead = *text;
    property->name = quarry_text_word(&ahead);
    int role = accept_one_of(text, role_names, QUARRY_COUNT(role_names));
    if (role < 0 && !is_list && element->kind == PLY_VERTICES)
        role = accept_exact_color(header, element, text);
    if (role > 0 && is_list == (role >= PLY_CORNERS) && !element->types[role]) {
        property->role = (ply_role)role;
        element->types[role] = property->type;
    }
    return true;
}

static bool read_comment(ply_header *header, quarry_text *text, quarry_job *job) {
    if (!quarry_text_accept(text, "TextureFile"))
        return quarry_note_comment(&header->comments, header->asset, "", quarry_text_rest(text),
                                   job);
    if (header->texture_count == PLY_MOST_TEXTURES)
        return fail_crowded(job);
    header->textures[header->texture_count++] = quarry_text_rest(text);
    return true;
}

/* Binary data may well begin with the bytes of a blank or another line ending. */
static void pass_one_line_end(quarry_text *text) {
    quarry_text_skip_line(text);
    quarry_span rest = {text->at, (size_t)(text->end - text->at)};
    if (rest.size > 0)
        text->at += quarry_span_starts_with(rest, "\r\n") ? 2 : 1;
    text->line++;
}

/* Such as "property" before a no-break space. Passing over it would shift every column. */
static bool is_garbled(quarry_text text) {
    quarry_span word = quarry_text_word(&text);
    return quarry_span_starts_with(word, "property") || quarry_span_starts_with(word, "element");
}

bool quarry_ply_read_header(ply_header *header, quarry_text *text, quarry_job *job) {
    quarry_text_find_line(text);
    if (!quarry_text_accept(text, "ply"))
        return quarry_text_fail(text, "\"ply\"", job);
    bool ok = true;
    while (ok && quarry_text_find_line(text)) {
        if (quarry_text_accept(text, "end_header")) {
            pass_one_line_end(text);
            return true;
        }
        if (quarry_text_accept(text, "format"))
            ok = read_format(header, text, job);
        else if (quarry_text_accept(text, "element"))
            ok = read_element(header, text, job);
        else if (quarry_text_accept(text, "property"))
            ok = read_property(header, text, job);
        else if (quarry_text_accept(text, "comment"))
            ok = read_comment(header, text, job);
        else if (is_garbled(*text))
            ok = quarry_text_fail(text, "a keyword and a blank", job);
        else if (quarry_text_accept(text, "obj_info"))
            ok = quarry_note_comment(&header->comments, NULL, "obj_info ", quarry_text_rest(text),
                                     job);
        else
            quarry_warn(job, "ignored line %zu of the header, which is not PLY", text->line);
        quarry_text_skip_line(text);
    }
    return ok && quarry_text_fail(text, "\"end_header\"", job);
}
