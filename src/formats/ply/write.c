/* A binary PLY, with colour maps beside it as MeshLab has them. */
#include "formats/annex/fine_color.h"
#include "formats/annex/losses.h"
#include "formats/builder/companions.h"
#include "formats/codecs/portable_texture.h"
#include "formats/common/limits.h"
#include "formats/ply/header.h"
#include "formats/ply/numbering.h"
#include "formats/ply/ply.h"
#include "geometry/transfer/material_sample.h"

#include <stdio.h>

typedef struct {
    const quarry_mesh_target *target;
    const quarry_annex *annex;
    bool in_doubles;
    int32_t *numbers; /* for each texture, one more than its place among the TextureFiles, or 0 */
    int32_t file_count;
    bool numbers_faces, colors_faces;
    quarry_ply_renumbering numbering;
    const quarry_property *fine_colors;
    ply_type color_type; /* of vertices, or PLY_NO_TYPE */
    bool adds_exact_colors;
    bool has_normals, has_uvs; /* the surface's vertices, or the further ones */
} ply_writer;

static uint32_t color_map_of(const quarry_mesh *mesh, size_t triangle) {
    return mesh->uvs ? quarry_material_of(mesh, triangle).maps[QUARRY_MAP_COLOR] : QUARRY_NO_INDEX;
}

static bool stage_maps(quarry_bytes *file, ply_writer *writer, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    quarry_companions files;
    bool ok = quarry_companions_start(&files, writer->target, job), has_plain_faces = false;
    for (size_t t = 0; ok && mesh->texture_count > 0 && t < mesh->triangle_count; t++) {
        uint32_t map = color_map_of(mesh, t);
        has_plain_faces |= map == QUARRY_NO_INDEX;
        if (map == QUARRY_NO_INDEX || writer->numbers[map])
            continue;
        if (writer->file_count == PLY_MOST_TEXTURES) {
            ok = quarry_fail(job, QUARRY_TOO_LARGE, "a PLY can have %d textures; write a GLB",
                             PLY_MOST_TEXTURES);
            break;
        }
        writer->numbers[map] = ++writer->file_count;
        quarry_file_name name;
        quarry_bytes encoded;
        ok = quarry_texture_file_copy(&encoded, &mesh->textures[map], quarry_shows_alpha(mesh, map),
                                      job) &&
             quarry_stage_picture(&files, name, "texture", &encoded, job) &&
             quarry_bytes_print(file, job, "comment TextureFile %s\n", name);
    }
    writer->numbers_faces = writer->file_count > 1 || (writer->file_count == 1 && has_plain_faces);
    quarry_companions_release(&files);
    return ok;
}

static bool is_only_color(const quarry_material *material) {
    for (int map = QUARRY_MAP_COLOR + 1; map < QUARRY_MAP_COUNT; map++) {
        if (material->maps[map] != QUARRY_NO_INDEX)
            return false;
    }
    return !material->name[0] && !material->remainder && material->metallic == 0 &&
           material->roughness == 1 && glms_vec3_eq(material->emissive, 0);
}

static quarry_span record_at(const quarry_bytes *records, size_t place) {
    uint32_t size;
    memcpy(&size, records->data + place, sizeof size);
    return (quarry_span){records->data + place + sizeof size, size};
}

static ply_type type_of(const quarry_property *property) {
    return property->ply_type ? (ply_type)property->ply_type : PLY_FLOAT;
}

/* A list takes its record's size, or that of a count of nothing. */
static size_t size_of_value(const quarry_annex *annex, const quarry_property *property,
                            double value) {
    if (!property->ply_count_type)
        return quarry_ply_type_sizes[type_of(property)];
    return value ? record_at(&annex->ply[QUARRY_PLY_LISTS], (size_t)value - 1).size
                 : quarry_ply_type_sizes[property->ply_count_type];
}

static bool belongs_to(const quarry_property *property, bool of_faces) {
    return property->is_per_triangle == of_faces && !property->is_fine_color;
}

/* Adds to `size` the bytes of all their values, and to `row_size` those of an empty row. A vector's
 * components are numbered. */
static bool declare_properties(quarry_bytes *file, uint64_t *size, size_t *row_size,
                               const quarry_annex *annex, bool of_faces, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < annex->property_count; i++) {
        const quarry_property *property = &annex->properties[i];
        for (int c = 0; ok && belongs_to(property, of_faces) && c < property->components; c++) {
            *row_size += size_of_value(annex, property, 0);
            for (size_t row = 0; row < property->count; row++)
                *size += size_of_value(annex, property, property->values[row]);
            char name[sizeof property->name + 16];
            snprintf(name, sizeof name, property->components == 1 ? "%s" : "%s_%d", property->name,
                     c);
            ply_property line = {type_of(property), (ply_type)property->ply_count_type,
                                 .name = quarry_span_of_text(name)};
            ok = quarry_ply_declare(file, &line, job);
        }
    }
    return ok;
}

static uint8_t *put_value(uint8_t *at, const ply_writer *writer, const quarry_property *property,
                          double value) {
    if (!property->ply_count_type)
        return quarry_ply_put(at, type_of(property), value);
    if (!value)
        return at + size_of_value(writer->annex, property, 0);
    quarry_span list = record_at(&writer->numbering.lists, (size_t)value - 1);
    return quarry_put(at, list.data, list.size);
}

static uint8_t *put_properties(uint8_t *at, const ply_writer *writer, bool of_faces, size_t row) {
    for (size_t i = 0; i < writer->annex->property_count; i++) {
        const quarry_property *property = &writer->annex->properties[i];
        for (int c = 0; belongs_to(property, of_faces) && c < property->components; c++)
            at = put_value(at, writer, property, property->values[row * property->components + c]);
    }
    return at;
}

static uint8_t *put_color(uint8_t *at, ply_type type, vec4s color) {
    double top = type == PLY_UINT16 ? UINT16_MAX : UINT8_MAX;
    for (int i = 0; type && i < 4; i++)
        at = quarry_ply_put(at, type, type >= PLY_FLOAT ? color.raw[i] : round(color.raw[i] * top));
    return at;
}

static uint8_t *put_vertex_color(uint8_t *at, const ply_writer *writer, vec4s color) {
    at = put_color(at, writer->color_type, color);
    return writer->adds_exact_colors ? put_color(at, PLY_FLOAT, color) : at;
}

static bool declare_color(quarry_bytes *file, const char *start, ply_type type, quarry_job *job) {
    static const char *const channels[] = {"red", "green", "blue", "alpha"};
    bool ok = true;
    for (int i = 0; ok && type && i < 4; i++) {
        char name[16];
        snprintf(name, sizeof name, "%s%s", start, channels[i]);
        ok =
            quarry_ply_declare(file, &(ply_property){type, .name = quarry_span_of_text(name)}, job);
    }
    return ok;
}

static uint8_t *put_point(uint8_t *at, const ply_writer *writer, vec3s position) {
    quarry_point point = quarry_point_at(writer->target->origin, position);
    return writer->in_doubles ? quarry_put(at, &point, sizeof point)
                              : quarry_put(at, &position, sizeof position);
}

/* Either array may be NULL, for zeros. */
static uint8_t *put_frame(uint8_t *at, const ply_writer *writer, const vec3s *normals,
                          const vec2s *uvs, size_t index) {
    vec3s normal = normals ? normals[index] : glms_vec3_zero();
    vec2s uv = uvs ? quarry_vec2(uvs[index].x, 1 - uvs[index].y) : glms_vec2_zero();
    at = writer->has_normals ? quarry_put(at, &normal, sizeof normal) : at;
    return writer->has_uvs ? quarry_put(at, &uv, sizeof uv) : at;
}

static uint8_t *put_vertex(uint8_t *at, const ply_writer *writer, size_t vertex) {
    const quarry_mesh *mesh = writer->target->mesh;
    at = put_point(at, writer, mesh->positions[vertex]);
    at = put_frame(at, writer, mesh->normals, mesh->uvs, vertex);
    if (writer->color_type)
        at = put_vertex_color(at, writer,
                              mesh->colors ? quarry_vertex_color(mesh, writer->fine_colors, vertex)
                                           : glms_vec4_one());
    return put_properties(at, writer, false, vertex);
}

/* The line points that are not the mesh's vertices. Each takes `least_size` bytes, and its lists.
 */
static bool append_further_vertices(quarry_bytes *file, const ply_writer *writer, size_t least_size,
                                    quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    const quarry_annex *annex = writer->annex;
    const quarry_bytes *stored = &annex->line_point_values;
    for (size_t i = 0; i < annex->line_point_count; i++) {
        if (writer->numbering.vertices[i] < mesh->vertex_count)
            continue;
        size_t width = stored->size / sizeof(double) / annex->line_point_count, size = least_size;
        const double *values = width ? (const double *)stored->data + i * width : NULL;
        for (size_t j = 0, k = 0; k < width; j++) {
            const quarry_property *property = &annex->properties[j];
            for (int c = 0; quarry_is_of_points(property) && c < property->components; c++)
                size +=
                    size_of_value(annex, property, values[k++]) - size_of_value(annex, property, 0);
        }
        uint8_t *at = quarry_bytes_extend(file, size, job);
        if (!at)
            return false;
        at = put_point(at, writer, annex->line_points[i]);
        at = put_frame(at, writer, annex->line_point_normals, annex->line_point_uvs, i);
        at = put_vertex_color(
            at, writer, annex->line_point_colors ? annex->line_point_colors[i] : glms_vec4_one());
        for (size_t j = 0, k = 0; k < width; j++) {
            const quarry_property *property = &annex->properties[j];
            for (int c = 0; quarry_is_of_points(property) && c < property->components; c++)
                at = put_value(at, writer, property, values[k++]);
        }
    }
    return true;
}

static uint8_t *put_face(uint8_t *at, const ply_writer *writer, size_t triangle) {
    const quarry_mesh *mesh = writer->target->mesh;
    *at++ = 3;
    at = quarry_put(at, &mesh->indices[3 * triangle], 3 * sizeof *mesh->indices);
    if (writer->numbers_faces) {
        uint32_t map = color_map_of(mesh, triangle);
        at = quarry_ply_put(at, PLY_INT32, map == QUARRY_NO_INDEX ? -1 : writer->numbers[map] - 1);
    }
    for (int i = 0; writer->colors_faces && i < 4; i++) {
        quarry_material material = quarry_material_of(mesh, triangle);
        float alpha = material.alpha_mode == QUARRY_ALPHA_OPAQUE ? 1 : material.color.a;
        *at++ = quarry_to_byte(i < 3 ? quarry_linear_to_srgb(material.color.raw[i]) : alpha);
    }
    return put_properties(at, writer, true, triangle);
}

static bool append_bytes(quarry_bytes *file, const quarry_bytes *bytes, quarry_job *job) {
    return bytes->size == 0 || quarry_bytes_append(file, bytes->data, bytes->size, job);
}

static bool declare_edges(quarry_bytes *file, const quarry_annex *annex, quarry_job *job) {
    return annex->line_count == 0 || annex->has_ply_edges ||
           (quarry_bytes_print(file, job,
                               "element edge %zu\nproperty int vertex1\nproperty int vertex2\n",
                               annex->line_count) &&
            (!annex->line_colors || declare_color(file, "", PLY_UINT8, job)));
}

static bool append_edges(quarry_bytes *file, const ply_writer *writer, quarry_job *job) {
    const quarry_annex *annex = writer->annex;
    bool ok = true;
    for (size_t i = 0; ok && !annex->has_ply_edges && i < annex->line_count; i++) {
        uint8_t row[2 * sizeof(uint32_t) + sizeof(quarry_rgba)], *at = row;
        for (int end = 0; end < 2; end++)
            at = quarry_put(at, &writer->numbering.vertices[annex->line_ends[2 * i + end]],
                            sizeof(uint32_t));
        at = annex->line_colors ? put_color(at, PLY_UINT8, annex->line_colors[i]) : at;
        ok = quarry_bytes_append(file, row, (size_t)(at - row), job);
    }
    return ok;
}

static uint8_t *extend(quarry_bytes *file, uint64_t size, quarry_job *job) {
    return quarry_bytes_extend(file, size < SIZE_MAX ? (size_t)size : SIZE_MAX, job);
}

static bool append_elements(quarry_bytes *file, const ply_writer *writer, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    const quarry_annex *annex = writer->annex;
    const char *type = writer->in_doubles ? "double" : "float";
    size_t vertex_size =
        (writer->in_doubles ? sizeof(quarry_point) : sizeof(vec3s)) +
        (writer->has_normals ? sizeof(vec3s) : 0) + (writer->has_uvs ? sizeof(vec2s) : 0) +
        4 * (quarry_ply_type_sizes[writer->color_type] + writer->adds_exact_colors * sizeof(float));
    size_t face_size = 1 + (3 + writer->numbers_faces + writer->colors_faces) * sizeof(int32_t);
    uint64_t of_vertices = (uint64_t)mesh->vertex_count * vertex_size,
             of_faces = (uint64_t)mesh->triangle_count * face_size;
    uint64_t further[2] = {0};
    bool ok =
        quarry_bytes_print(
            file, job, "element vertex %zu\nproperty %s x\nproperty %s y\nproperty %s z\n%s%s",
            writer->numbering.vertex_count, type, type, type,
            writer->has_normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
            writer->has_uvs ? "property float s\nproperty float t\n" : "") &&
        declare_color(file, "", writer->color_type, job) &&
        (!writer->adds_exact_colors || declare_color(file, "exact_", PLY_FLOAT, job)) &&
        declare_properties(file, &further[0], &vertex_size, annex, false, job) &&
        quarry_bytes_print(
            file, job, "element face %zu\nproperty list uchar int vertex_indices\n%s",
            mesh->triangle_count, writer->numbers_faces ? "property int texnumber\n" : "") &&
        (!writer->colors_faces || declare_color(file, "", PLY_UINT8, job)) &&
        declare_properties(file, &further[1], &face_size, annex, true, job) &&
        declare_edges(file, annex, job) &&
        append_bytes(file, &annex->ply[QUARRY_PLY_OTHER_HEADER], job) &&
        quarry_bytes_print(file, job, "end_header\n");
    /* Each triangle of a polygon repeats its lists, so a small file can ask for any size. */
    if (ok && further[0] + further[1] > QUARRY_MOST_FILE_BYTES)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "its further properties would take over %zu MB; write a GLB or an OBJ",
                           QUARRY_MOST_FILE_BYTES >> 20);
    uint8_t *at = ok ? extend(file, of_vertices + further[0], job) : NULL;
    for (size_t i = 0; at && i < mesh->vertex_count; i++)
        at = put_vertex(at, writer, i);
    at = at && append_further_vertices(file, writer, vertex_size, job)
             ? extend(file, of_faces + further[1], job)
             : NULL;
    for (size_t i = 0; at && i < mesh->triangle_count; i++)
        at = put_face(at, writer, i);
    return at && append_edges(file, writer, job) &&
           append_bytes(file, &writer->numbering.others, job);
}

static bool append_comments(quarry_bytes *file, const quarry_annex *annex, quarry_job *job) {
    bool ok = quarry_bytes_print(file, job, "comment " PLY_MARK "\n") &&
              quarry_append_credit_comments(file, "comment", annex->credit, job);
    for (const char *text = NULL; ok && (text = quarry_next_comment(annex, text));)
        ok = (quarry_span_starts_with(quarry_span_of_text(text), "obj_info ") ||
              quarry_bytes_print(file, job, "comment ")) &&
             quarry_append_line(file, text, job);
    return ok;
}

/* Many readers take every colour to be a byte, so only a PLY's own finer type is written alone. */
static void choose_color_type(ply_writer *writer) {
    const quarry_annex *annex = writer->annex;
    const quarry_property *fine = writer->fine_colors = quarry_fine_colors(writer->target->mesh);
    if (fine && fine->ply_type) {
        writer->color_type = (ply_type)fine->ply_type;
        return;
    }
    writer->color_type =
        writer->target->mesh->colors || annex->line_point_colors ? PLY_UINT8 : PLY_NO_TYPE;
    writer->adds_exact_colors = fine != NULL;
    for (size_t i = 0; annex->line_point_colors && i < annex->line_point_count; i++)
        writer->adds_exact_colors |= quarry_needs_more_bits(annex->line_point_colors[i], false);
}

static void choose_attributes(ply_writer *writer) {
    const quarry_mesh *mesh = writer->target->mesh;
    bool has_further = writer->numbering.vertex_count > mesh->vertex_count;
    writer->has_normals = mesh->normals || (has_further && writer->annex->line_point_normals);
    writer->has_uvs = mesh->uvs || (has_further && writer->annex->line_point_uvs);
}

bool quarry_write_ply(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    bool is_plain = true, colors_faces = false;
    for (size_t i = 0; i < mesh->material_count; i++) {
        is_plain &= is_only_color(&mesh->materials[i]);
        colors_faces |= !glms_vec4_eq(mesh->materials[i].color, 1);
    }
    if (!is_plain)
        quarry_warn(job,
                    "PLY holds only a material's colour map and tint; GLB and OBJ keep the rest");
    quarry_warn_of_losses(mesh, QUARRY_LOST_PARTS | QUARRY_LOST_EXTRAS, target->path, job);

    ply_writer writer = {target, quarry_annex_of(mesh), !quarry_is_zero_point(target->origin),
                         .colors_faces = colors_faces,
                         .numbers = quarry_alloc(mesh->texture_count, sizeof(int32_t), job)};
    choose_color_type(&writer);
    bool ok = writer.numbers && quarry_ply_renumber(&writer.numbering, mesh, job);
    if (ok)
        choose_attributes(&writer);
    ok = ok && quarry_bytes_print(file, job, "ply\nformat binary_little_endian 1.0\n") &&
         append_comments(file, writer.annex, job) && stage_maps(file, &writer, job) &&
         append_elements(file, &writer, job);
    quarry_ply_renumbering_release(&writer.numbering);
    quarry_free(writer.numbers);
    return ok;
}
