/* Stanford's PLY: text and both byte orders, with properties of any type in any order. */
#include "formats/ply/ply.h"
#include "formats/ply/rows.h"

#include <stdio.h>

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

/* Gives the builder the row's UVs, if it has one for each of `count` corners. */
static bool add_corner_uvs(ply_reader *reader, size_t count, quarry_job *job) {
    if (reader->has_vertex_uvs || reader->corner_uv_count != count || count < 3) {
        reader->corner_uv_count = 0;
        return true;
    }
    vec2s *uvs = quarry_builder_add(reader->builder, QUARRY_UVS, count, job);
    for (size_t i = 0; uvs && i < count; i++)
        uvs[i] = quarry_vec2((float)reader->corner_uvs[2 * i],
                             (float)(1 - reader->corner_uvs[2 * i + 1]));
    return uvs != NULL;
}

/* `places` says which of the row's UVs each corner has; NULL takes them in turn. Uses up `corners`.
 */
static bool add_face(ply_reader *reader, const ply_element *element, uint32_t *corners,
                     const size_t *places, size_t count, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    if (count < 3)
        return true;
    if (element->types[PLY_TEXTURE]) {
        double texture = reader->values[PLY_TEXTURE];
        uint32_t material = quarry_is_index(texture) ? (uint32_t)texture : QUARRY_NO_INDEX;
        if (!quarry_builder_use_material(builder, material, job))
            return false;
    }
    if (!quarry_builder_add_face(builder, corners, count, job))
        return false;
    if (!reader->has_vertex_colors && has_roles(element, PLY_RED, PLY_BLUE) &&
        !quarry_builder_color_face(builder, row_color(reader, element), count, job))
        return false;
    if (reader->corner_uv_count == 0)
        return true;
    size_t first = builder->channels[QUARRY_UVS].count - reader->corner_uv_count;
    for (size_t i = 0; i < count; i++)
        corners[i] = (uint32_t)(first + (places ? places[i] : i));
    return quarry_builder_set_corners(builder, QUARRY_UVS, corners, count, job);
}

/* A row's UVs may or may not pass over the breaks between its strips. */
static bool add_strips(ply_reader *reader, const ply_element *element, quarry_job *job) {
    size_t breaks = 0, uv = 0, places[3] = {0};
    for (size_t i = 0; reader->corner_uv_count != reader->corner_count && i < reader->corner_count;
         i++)
        breaks += reader->corners[i] == QUARRY_NO_INDEX;
    bool ok = add_corner_uvs(reader, reader->corner_count - breaks, job);
    uint32_t last[2] = {0};
    for (size_t i = 0, length = 0; ok && i < reader->corner_count; i++) {
        uint32_t index = reader->corners[i], triangle[] = {last[0], last[1], index};
        if (index == QUARRY_NO_INDEX) {
            length = 0;
            uv += breaks == 0;
            continue;
        }
        places[2] = uv++;
        bool joins_strips = last[0] == last[1] || last[0] == index || last[1] == index;
        ok = length < 2 || joins_strips || add_face(reader, element, triangle, places, 3, job);
        places[length % 2] = places[2];
        last[length++ % 2] = index;
    }
    return ok;
}

static bool add_faces(ply_reader *reader, const ply_element *element, quarry_job *job) {
    size_t count = reader->corner_count;
    return element->kind == PLY_STRIPS
               ? add_strips(reader, element, job)
               : add_corner_uvs(reader, count, job) &&
                     add_face(reader, element, reader->corners, NULL, count, job);
}

static bool add_edge(ply_reader *reader, const ply_element *element, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    double from = reader->values[PLY_FROM], to = reader->values[PLY_TO];
    size_t first = quarry_builder_lines(builder);
    vec4s color =
        has_roles(element, PLY_RED, PLY_BLUE) ? row_color(reader, element) : glms_vec4_one();
    for (int i = 0; i < 4; i++)
        color.raw[i] = color.raw[i] > 0 ? fminf(color.raw[i], 1) : 0;
    return quarry_builder_add_line(builder,
                                   quarry_is_index(from) ? (uint32_t)from : QUARRY_NO_INDEX,
                                   quarry_is_index(to) ? (uint32_t)to : QUARRY_NO_INDEX, job) &&
           quarry_builder_dress_lines(builder, first, first + 1, color, QUARRY_NO_INDEX, job);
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

static bool read_surface(ply_reader *reader, const ply_element *element, quarry_job *job) {
    quarry_builder *builder = reader->builder;
    bool ok = true;
    for (size_t i = 0; ok && element->property_count > 0 && i < element->count; i++) {
        size_t first = quarry_builder_triangles(builder);
        ok = quarry_ply_read_row(reader, element, job) &&
             (quarry_ply_has_faces(element) ? add_faces : add_vertex)(reader, element, job);
        size_t count =
            quarry_ply_has_faces(element) ? quarry_builder_triangles(builder) - first : 1;
        ok = ok && add_annex_values(reader, element, count, job) &&
             (element->kind != PLY_FACES || !reader->numbers_faces ||
              quarry_add_run(&reader->faces, first, count, job));
    }
    return ok;
}

static bool is_vertex(const ply_reader *reader, double number) {
    return quarry_is_index(number) && number < reader->vertex_count;
}

static bool declare_copy(const ply_reader *reader, const ply_element *element, size_t count,
                         quarry_job *job) {
    quarry_bytes *header = &reader->builder->appearance.annex->ply[QUARRY_PLY_OTHER_HEADER];
    bool ok = quarry_bytes_print(header, job, "element %.*s %zu\n", (int)element->name.size,
                                 (const char *)element->name.data, count);
    for (size_t i = 0; ok && i < element->property_count; i++) {
        ply_property line = element->properties[i];
        line.type = quarry_ply_numbering(element, &line) ? PLY_INT32 : line.type;
        ok = quarry_ply_declare(header, &line, job);
    }
    return ok;
}

/* Edges and unknown elements are copied whole. An edge is also a line, unless it lacks a vertex. */
static bool read_other(ply_reader *reader, const ply_element *element, quarry_job *job) {
    if (element->property_count == 0 || element->count == 0)
        return true;
    quarry_annex *annex = reader->builder->keeps_annex ? reader->builder->appearance.annex : NULL;
    bool has_lines = annex && element->kind == PLY_EDGES && has_roles(element, PLY_FROM, PLY_TO);
    bool ok = true;
    size_t kept = element->count;
    for (size_t i = 0; ok && i < element->count; i++) {
        size_t rows = has_lines ? annex->ply[QUARRY_PLY_OTHER_ELEMENTS].size : 0;
        size_t numbers = has_lines ? annex->ply[QUARRY_PLY_NUMBERS].size : 0;
        ok = quarry_ply_read_row(reader, element, job) &&
             (!has_lines || add_edge(reader, element, job));
        if (has_lines && !(is_vertex(reader, reader->values[PLY_FROM]) &&
                           is_vertex(reader, reader->values[PLY_TO]))) {
            annex->ply[QUARRY_PLY_OTHER_ELEMENTS].size = rows;
            annex->ply[QUARRY_PLY_NUMBERS].size = numbers;
            kept--;
        }
    }
    if (has_lines)
        annex->has_ply_edges = true;
    return ok && (!annex || kept == 0 || declare_copy(reader, element, kept, job));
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
        has_corner_uvs |= quarry_ply_has_faces(element) && element->types[PLY_CORNER_UVS];
        if (element->kind == PLY_FACES && element->count > 0 && !element->types[PLY_CORNERS])
            return quarry_fail_damaged(job, "its faces have no vertex_indices");
        if (element->kind != PLY_VERTICES)
            continue;
        if (!has_roles(element, PLY_X, PLY_Z))
            return quarry_fail_damaged(job, "its vertices lack x, y or z");
        reader->has_vertex_colors = has_roles(element, PLY_RED, PLY_BLUE);
        reader->has_vertex_uvs = has_roles(element, PLY_U, PLY_V);
        ply_type type = element->types[PLY_RED];
        if ((type == PLY_UINT16 || type >= PLY_FLOAT) && !header->has_exact_colors)
            reader->builder->ply_color_type = (int)type;
    }
    reader->has_vertex_uvs &= !has_corner_uvs;
    reader->vertex_count = counts[PLY_VERTICES];
    reader->face_count = counts[PLY_FACES];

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
        return has_roles(element, PLY_FROM, PLY_TO) &&
               (role == PLY_FROM || role == PLY_TO || is_color);
    if (element->kind != PLY_VERTICES)
        return element->kind != PLY_OTHER &&
               (role >= PLY_TEXTURE || (is_color && !reader->has_vertex_colors));
    return is_color || role == PLY_ROUNDED || (role >= PLY_X && role <= PLY_Z) ||
           (role >= PLY_NX && role <= PLY_NZ && has_roles(element, PLY_NX, PLY_NZ)) ||
           (role >= PLY_U && role <= PLY_V && has_roles(element, PLY_U, PLY_V));
}

static bool list_annex_values(ply_reader *reader, const ply_element *element, quarry_job *job) {
    for (size_t i = 0;
         reader->builder->keeps_annex && element->count > 0 && i < element->property_count; i++) {
        const ply_property *property = &element->properties[i];
        bool is_other = element->kind != PLY_VERTICES && !quarry_ply_has_faces(element),
             is_idle = !is_used(reader, element, property->role);
        if (!is_other && !is_idle)
            continue;
        quarry_annex *annex = quarry_builder_annex(reader->builder, job);
        if (!annex)
            return false;
        ply_numbering numbering = quarry_ply_numbering(element, property);
        reader->numberings[property - reader->header.properties] = numbering;
        reader->numbers_faces |= numbering == PLY_FACE_NUMBERS;
        if (is_other) {
            reader->copies[property - reader->header.properties] =
                &annex->ply[QUARRY_PLY_OTHER_ELEMENTS];
            annex->has_ply_data |= is_idle;
            continue;
        }
        if (property->count_type)
            reader->copies[property - reader->header.properties] = &annex->ply[QUARRY_PLY_LISTS];
        quarry_property like = {.components = 1,
                                .is_per_triangle = quarry_ply_has_faces(element),
                                .is_whole = property->count_type || property->type < PLY_FLOAT,
                                .ply_type = (int)(numbering ? PLY_INT32 : property->type),
                                .ply_count_type = (int)property->count_type};
        int place = quarry_builder_property(reader->builder, property->name, like, job);
        if (place < 0)
            return false;
        reader->annex_places[property - reader->header.properties] = place + 1;
        reader->has_annex_values = true;
    }
    return true;
}

/* A polygon becomes several triangles, which one number can't name. */
static void number_triangles(const ply_reader *reader) {
    size_t count;
    quarry_ply_number *number =
        quarry_ply_numbers(&count, quarry_annex_of(&reader->builder->appearance));
    for (size_t i = 0; i < count; i++, number++) {
        if (!number->is_face)
            continue;
        bool is_triangle =
            number->index < reader->faces.count && reader->faces.items[number->index].value == 1;
        number->index = is_triangle ? reader->faces.items[number->index].first : QUARRY_NO_INDEX;
    }
}

static bool names_labels(quarry_span name) {
    static const char *const words[] = {"flag", "tag", "label", "class", "count", "material"};
    bool found = false;
    for (size_t i = 0; i < QUARRY_COUNT(words); i++)
        found |= memmem(name.data, name.size, words[i], strlen(words[i])) != NULL;
    return found;
}

/* Whole numbers that could all name vertices or faces look just like labels or counts. */
static void note_doubts(const ply_reader *reader) {
    quarry_annex *annex = reader->builder->appearance.annex;
    for (size_t i = 0; i < reader->header.property_count; i++) {
        const ply_property *property = &reader->header.properties[i];
        const double *range = reader->ranges[i];
        if (reader->numberings[i] || property->type >= PLY_FLOAT || property->type <= PLY_UINT8 ||
            range[0] < -1 || names_labels(property->name) || range[1] <= 0 ||
            range[1] >= fmax(reader->vertex_count, reader->face_count))
            continue;
        size_t length = strlen(annex->ply_doubts);
        snprintf(annex->ply_doubts + length, sizeof annex->ply_doubts - length, "%s%.*s",
                 length ? ", " : "", (int)property->name.size, (const char *)property->name.data);
        annex->ply_digest = (double)quarry_builder_triangles(reader->builder) == reader->face_count;
    }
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
              add_textures(reader, folder, job) &&
              quarry_builder_take_comments(builder, &reader->header.comments, job);
    for (size_t i = 0; ok && i < reader->header.element_count; i++)
        ok = list_annex_values(reader, &reader->header.elements[i], job);
    for (size_t i = 0; ok && i < reader->header.element_count; i++) {
        const ply_element *element = &reader->header.elements[i];
        ok = (element->kind == PLY_VERTICES || quarry_ply_has_faces(element)
                  ? read_surface
                  : read_other)(reader, element, job);
    }
    number_triangles(reader);
    note_doubts(reader);
    if (ok && reader->header.encoding == PLY_TEXT)
        quarry_text_warn_of_surplus(&reader->text, job);
    quarry_bytes_free(&reader->header.comments);
    quarry_free(reader->faces.items);
    quarry_free(reader->corners);
    quarry_free(reader->corner_uvs);
    quarry_free(reader);
    return ok;
}
