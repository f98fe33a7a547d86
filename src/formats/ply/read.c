/* Stanford's PLY: text and both byte orders, with properties of any type in any order. */
#include "formats/builder/annex_builder.h"
#include "formats/ply/header.h"
#include "formats/ply/ply.h"

typedef struct {
    ply_header header;
    quarry_text text;
    quarry_builder *builder;

    /* For each property, one more than its place in the annex, or 0. */
    int annex_places[PLY_MOST_PROPERTIES];
    bool has_annex_values;

    /* The row that was read last: by role, and by property. */
    double values[PLY_ROLE_COUNT], columns[PLY_MOST_PROPERTIES];
    uint32_t corners[QUARRY_MOST_POLYGON_CORNERS];
    double corner_uvs[2 * QUARRY_MOST_POLYGON_CORNERS];
    size_t corner_count, corner_uv_count;
    /* Whether vertices have these, which faces then leave alone. */
    bool has_vertex_colors, has_vertex_uvs;
} ply_reader;

static inline double decode(const uint8_t *at, ply_type type, bool reversed) {
    union {
        uint8_t bytes[sizeof(double)];
        int16_t int16;
        uint16_t uint16;
        int32_t int32;
        uint32_t uint32;
        int64_t int64;
        float real;
        double wide;
    } value;
    size_t size = quarry_ply_type_sizes[type];
    if (size == 1)
        return type == PLY_INT8 ? (int8_t)*at : *at;
    if (size == sizeof value.real && !reversed) {
        memcpy(&value, at, sizeof value.real);
    } else {
        for (size_t i = 0; i < size; i++)
            value.bytes[i] = at[reversed ? size - 1 - i : i];
    }
    switch (type) {
    case PLY_INT16:
        return value.int16;
    case PLY_UINT16:
        return value.uint16;
    case PLY_INT32:
        return value.int32;
    case PLY_UINT32:
        return value.uint32;
    case PLY_FLOAT:
        return value.real;
    case PLY_DOUBLE:
        return value.wide;
    default:
        return (double)value.int64;
    }
}

static inline bool read_value(ply_reader *reader, ply_type type, double *value, quarry_job *job) {
    quarry_text *text = &reader->text;
    if (reader->header.encoding == PLY_TEXT)
        return quarry_text_number(text, value) || quarry_text_fail(text, "a number", job);
    if (text->end - text->at < quarry_ply_type_sizes[type]) {
        quarry_fail_damaged(job, "the file is cut off before the end of its data");
        return false;
    }
    *value = decode(text->at, type, reader->header.encoding == PLY_BIG_ENDIAN);
    text->at += quarry_ply_type_sizes[type];
    return true;
}

static bool read_corners(ply_reader *reader, ply_type type, double count, quarry_job *job) {
    if (!quarry_check_corner_count(count, job))
        return false;
    reader->corner_count = (size_t)count;
    for (size_t i = 0; i < reader->corner_count; i++) {
        double index;
        if (!read_value(reader, type, &index, job))
            return false;
        if (!quarry_is_index(index))
            return quarry_fail_damaged(job, "a face has %g for a vertex's index", index);
        reader->corners[i] = (uint32_t)index;
    }
    return true;
}

/* One list holds many strips, parted by -1. */
static bool read_strips(ply_reader *reader, ply_type type, size_t count, quarry_job *job) {
    uint32_t last[2] = {0};
    for (size_t i = 0, length = 0; i < count; i++) {
        double index;
        if (!read_value(reader, type, &index, job))
            return false;
        if (!quarry_is_index(index)) {
            length = 0;
            continue;
        }
        uint32_t triangle[] = {last[0], last[1], (uint32_t)index};
        last[length++ % 2] = (uint32_t)index;
        bool joins_strips =
            triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
        if (length >= 3 && !joins_strips &&
            !quarry_builder_add_face(reader->builder, triangle, 3, job))
            return false;
    }
    return true;
}

static bool read_list(ply_reader *reader, const ply_element *element, const ply_property *property,
                      quarry_job *job) {
    double count;
    if (!read_value(reader, property->count_type, &count, job))
        return false;
    if (property->role == PLY_CORNERS && element->kind == PLY_FACES)
        return read_corners(reader, property->type, count, job);
    if (!quarry_is_index(count))
        return quarry_fail_damaged(job, "a list is said to have %g items", count);
    if (property->role == PLY_CORNERS && element->kind == PLY_STRIPS)
        return read_strips(reader, property->type, (size_t)count, job);

    bool kept = property->role == PLY_CORNER_UVS && count <= 2 * QUARRY_MOST_POLYGON_CORNERS;
    if (kept)
        reader->corner_uv_count = (size_t)count / 2;
    for (size_t i = 0; i < (size_t)count; i++) {
        double *value = kept ? &reader->corner_uvs[i] : &reader->values[PLY_IGNORED];
        if (!read_value(reader, property->type, value, job))
            return false;
    }
    return true;
}

static bool read_row(ply_reader *reader, const ply_element *element, quarry_job *job) {
    bool is_text = reader->header.encoding == PLY_TEXT;
    if (is_text)
        quarry_text_find_line(&reader->text);
    reader->corner_count = reader->corner_uv_count = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        bool ok = property->count_type
                      ? read_list(reader, element, property, job)
                      : read_value(reader, property->type, &reader->values[property->role], job);
        if (!ok)
            return false;
        reader->columns[i] = reader->values[property->role];
    }
    if (is_text)
        quarry_text_skip_line(&reader->text);
    return true;
}

static bool has_roles(const ply_element *element, ply_role first, ply_role last) {
    for (ply_role role = first; role <= last; role++) {
        if (!element->types[role])
            return false;
    }
    return true;
}

static vec4s row_color(const ply_reader *reader, const ply_element *element) {
    vec4s color = glms_vec4_one();
    for (int i = 0; i < 4; i++) {
        ply_type type = element->types[PLY_RED + i];
        double top = type == PLY_UINT16 ? UINT16_MAX : type >= PLY_FLOAT ? 1 : UINT8_MAX;
        if (type)
            color.raw[i] = (float)(reader->values[PLY_RED + i] / top);
    }
    return color;
}

static bool add_vertex(ply_reader *reader, const ply_element *element, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    const double *values = reader->values;
    quarry_point *point = quarry_builder_add(builder, QUARRY_POINTS, 1, job);
    if (!point)
        return false;
    memcpy(point->xyz, &values[PLY_X], sizeof point->xyz);
    if (has_roles(element, PLY_NX, PLY_NZ) &&
        !quarry_builder_set_last(builder, QUARRY_NORMALS, &values[PLY_NX], 3, job))
        return false;
    double uv[] = {values[PLY_U], 1 - values[PLY_V]};
    if (reader->has_vertex_uvs && !quarry_builder_set_last(builder, QUARRY_UVS, uv, 2, job))
        return false;
    if (!reader->has_vertex_colors)
        return true;
    vec4s *color = quarry_builder_add_at_points(builder, QUARRY_COLORS, 1, job);
    if (color)
        *color = row_color(reader, element);
    return color != NULL;
}

static bool add_corner_uvs(ply_reader *reader, quarry_job *job) {
    size_t first = reader->builder->channels[QUARRY_UVS].count;
    vec2s *uvs = quarry_builder_add(reader->builder, QUARRY_UVS, reader->corner_count, job);
    for (size_t i = 0; uvs && i < reader->corner_count; i++) {
        const double *uv = &reader->corner_uvs[2 * i];
        uvs[i] = quarry_vec2((float)uv[0], (float)(1 - uv[1]));
        reader->corners[i] = (uint32_t)(first + i);
    }
    return uvs && quarry_builder_set_corners(reader->builder, QUARRY_UVS, reader->corners,
                                             reader->corner_count, job);
}

static bool add_face(ply_reader *reader, const ply_element *element, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    size_t count = reader->corner_count;
    if (count < 3)
        return true;
    if (element->types[PLY_TEXTURE]) {
        double texture = reader->values[PLY_TEXTURE];
        uint32_t material = quarry_is_index(texture) ? (uint32_t)texture : QUARRY_NO_INDEX;
        if (!quarry_builder_use_material(builder, material, job))
            return false;
    }
    if (!quarry_builder_add_face(builder, reader->corners, count, job))
        return false;
    if (!reader->has_vertex_colors && has_roles(element, PLY_RED, PLY_BLUE) &&
        !quarry_builder_color_face(builder, row_color(reader, element), count, job))
        return false;
    return reader->has_vertex_uvs || reader->corner_uv_count != count ||
           add_corner_uvs(reader, job);
}

static bool add_edge(ply_reader *reader, const ply_element *element, quarry_job *job) {
    double from = reader->values[PLY_FROM], to = reader->values[PLY_TO];
    return !reader->builder->keeps_annex || !has_roles(element, PLY_FROM, PLY_TO) ||
           quarry_builder_add_line(reader->builder,
                                   quarry_is_index(from) ? (uint32_t)from : QUARRY_NO_INDEX,
                                   quarry_is_index(to) ? (uint32_t)to : QUARRY_NO_INDEX, job);
}

/* Gives the last `count` points or triangles the row's further properties. */
static bool add_annex_values(ply_reader *reader, const ply_element *element, size_t count,
                             quarry_job *job) {
    const int *places = reader->annex_places + (element->properties - reader->header.properties);
    for (size_t i = 0; reader->has_annex_values && i < element->property_count; i++) {
        if (!places[i])
            continue;
        double *values = quarry_builder_last_values(reader->builder, places[i] - 1, count, job);
        if (!values)
            return false;
        for (size_t j = 0; j < count; j++)
            values[j] = reader->columns[i];
    }
    return true;
}

static bool read_element(ply_reader *reader, const ply_element *element, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && element->property_count > 0 && i < element->count; i++) {
        size_t first = quarry_builder_triangles(reader->builder);
        ok = read_row(reader, element, job);
        if (ok && element->kind == PLY_VERTICES)
            ok = add_vertex(reader, element, job) && add_annex_values(reader, element, 1, job);
        else if (ok && element->kind == PLY_EDGES)
            ok = add_edge(reader, element, job);
        else if (ok && element->kind == PLY_FACES)
            ok = add_face(reader, element, job) &&
                 add_annex_values(reader, element,
                                  quarry_builder_triangles(reader->builder) - first, job);
    }
    return ok;
}

static double shortest_row_bytes(const ply_header *header, const ply_element *element) {
    double bytes = 0;
    for (size_t i = 0; i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        ply_type first = property->count_type ? property->count_type : property->type;
        bytes += header->encoding == PLY_TEXT ? 1 : quarry_ply_type_sizes[first];
    }
    return bytes;
}

/* Holds the header against the limits and the size of the file, before any memory is taken. */
static bool prepare(ply_reader *reader, quarry_job *job) {
    const ply_header *header = &reader->header;
    double counts[PLY_STRIPS + 1] = {0};
    double fewest_bytes = 0;
    bool has_corner_uvs = false;
    for (size_t i = 0; i < header->element_count; i++) {
        const ply_element *element = &header->elements[i];
        counts[element->kind] += (double)element->count;
        fewest_bytes += (double)element->count * shortest_row_bytes(header, element);
        has_corner_uvs |= element->kind == PLY_FACES && element->types[PLY_CORNER_UVS];
        if (element->kind == PLY_FACES && element->count > 0 && !element->types[PLY_CORNERS])
            return quarry_fail_damaged(job, "its faces have no vertex_indices");
        if (element->kind != PLY_VERTICES)
            continue;
        if (!has_roles(element, PLY_X, PLY_Z))
            return quarry_fail_damaged(job, "its vertices lack x, y or z");
        reader->has_vertex_colors = has_roles(element, PLY_RED, PLY_BLUE);
        reader->has_vertex_uvs = has_roles(element, PLY_U, PLY_V);
    }
    reader->has_vertex_uvs &= !has_corner_uvs;

    if (counts[PLY_VERTICES] > 0 && counts[PLY_FACES] + counts[PLY_STRIPS] == 0)
        return quarry_fail_point_cloud((size_t)counts[PLY_VERTICES], job);
    if (!quarry_check_mesh_size(counts[PLY_VERTICES], counts[PLY_FACES], job))
        return false;
    if (fewest_bytes > (double)(reader->text.end - reader->text.at))
        return quarry_fail_damaged(job,
                                   "the file is cut off: it declares %.0f vertices and %.0f faces",
                                   counts[PLY_VERTICES], counts[PLY_FACES]);
    return quarry_builder_expect(reader->builder, (size_t)counts[PLY_VERTICES],
                                 (size_t)counts[PLY_FACES], job);
}

static bool add_textures(ply_reader *reader, const char *folder, quarry_job *job) {
    for (size_t i = 0; i < reader->header.texture_count; i++) {
        quarry_material *material =
            quarry_builder_add_material(reader->builder, (quarry_span){0}, job);
        if (!material ||
            !quarry_builder_read_texture(reader->builder, folder, reader->header.textures[i],
                                         &material->maps[QUARRY_MAP_COLOR], job))
            return false;
    }
    return quarry_builder_use_material(reader->builder, 0, job);
}

/* A property with a role is unused where the element lacks the rest of that role, as `v` without
 * `u`, or has no use for it, as a face's normal. */
static bool is_used(const ply_reader *reader, const ply_element *element, ply_role role) {
    bool is_color = role >= PLY_RED && role <= PLY_ALPHA && has_roles(element, PLY_RED, PLY_BLUE);
    if (element->kind == PLY_EDGES)
        return role == PLY_FROM || role == PLY_TO;
    if (element->kind != PLY_VERTICES)
        return element->kind != PLY_OTHER &&
               (role >= PLY_TEXTURE || (is_color && !reader->has_vertex_colors));
    return is_color || (role >= PLY_X && role <= PLY_Z) ||
           (role >= PLY_NX && role <= PLY_NZ && has_roles(element, PLY_NX, PLY_NZ)) ||
           (role >= PLY_U && role <= PLY_V && has_roles(element, PLY_U, PLY_V));
}

static bool list_annex_values(ply_reader *reader, const ply_element *element, quarry_job *job) {
    for (size_t i = 0;
         reader->builder->keeps_annex && element->count > 0 && i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        if (is_used(reader, element, property->role))
            continue;
        if (property->count_type || (element->kind != PLY_VERTICES && element->kind != PLY_FACES)) {
            quarry_annex *annex = quarry_builder_annex(reader->builder, job);
            if (!annex)
                return false;
            annex->lacks_ply_data = true;
            continue;
        }
        quarry_property like = {.components = 1,
                                .is_per_triangle = element->kind == PLY_FACES,
                                .is_whole = property->type < PLY_FLOAT,
                                .ply_type = (int)property->type};
        int place = quarry_builder_property(reader->builder, property->name, like, job);
        if (place < 0)
            return false;
        reader->annex_places[property - reader->header.properties] = place + 1;
        reader->has_annex_values = true;
    }
    return true;
}

bool quarry_read_ply(quarry_builder *builder, quarry_span file, const char *folder,
                     quarry_job *job) {
    ply_reader *reader = quarry_alloc(1, sizeof *reader, job);
    if (!reader)
        return false;
    reader->builder = builder;
    reader->header.asset = &builder->asset;
    reader->text = quarry_text_start(file);
    bool ok = quarry_ply_read_header(&reader->header, &reader->text, job) && prepare(reader, job) &&
              add_textures(reader, folder, job);
    for (size_t i = 0; ok && i < reader->header.element_count; i++)
        ok = list_annex_values(reader, &reader->header.elements[i], job) &&
             read_element(reader, &reader->header.elements[i], job);
    if (ok && reader->header.encoding == PLY_TEXT)
        quarry_text_warn_of_surplus(&reader->text, job);
    quarry_free(reader);
    return ok;
}
