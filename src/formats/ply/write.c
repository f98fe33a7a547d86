/* A binary PLY, with colour maps beside it as MeshLab has them. */
#include "formats/annex/losses.h"
#include "formats/builder/companions.h"
#include "formats/codecs/portable_texture.h"
#include "formats/ply/header.h"
#include "formats/ply/ply.h"

typedef struct {
    const quarry_mesh_target *target;
    const quarry_annex *annex;
    bool in_doubles;
    int32_t *numbers; /* for each texture, one more than its place among the TextureFiles, or 0 */
    int32_t file_count;
    bool numbers_faces;
} ply_writer;

static uint32_t color_map_of(const quarry_mesh *mesh, size_t triangle) {
    size_t material = mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
    return mesh->uvs && material < mesh->material_count
               ? mesh->materials[material].maps[QUARRY_MAP_COLOR]
               : QUARRY_NO_INDEX;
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
        ok = quarry_texture_portable_copy(&encoded, &mesh->textures[map],
                                          quarry_shows_alpha(mesh, map), job) &&
             quarry_stage_picture(&files, name, "texture", &encoded, job) &&
             quarry_bytes_print(file, job, "comment TextureFile %s\n", name);
    }
    writer->numbers_faces = writer->file_count > 1 || (writer->file_count == 1 && has_plain_faces);
    quarry_companions_release(&files);
    return ok;
}

static bool is_only_color_map(const quarry_material *material) {
    for (int map = QUARRY_MAP_COLOR + 1; map < QUARRY_MAP_COUNT; map++) {
        if (material->maps[map] != QUARRY_NO_INDEX)
            return false;
    }
    return !material->name[0] && !material->remainder && material->metallic == 0 &&
           material->roughness == 1 && glms_vec4_eq(material->color, 1) &&
           glms_vec3_eq(material->emissive, 0);
}

static ply_type type_of(const quarry_property *property) {
    return property->ply_type ? (ply_type)property->ply_type : PLY_FLOAT;
}

/* Adds their bytes to `row_size`. A vector's components are numbered. */
static bool declare_properties(quarry_bytes *file, size_t *row_size, const quarry_annex *annex,
                               bool of_faces, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < annex->property_count; i++) {
        const quarry_property *property = &annex->properties[i];
        for (int c = 0; ok && property->is_per_triangle == of_faces && c < property->components;
             c++) {
            *row_size += quarry_ply_type_sizes[type_of(property)];
            ok = quarry_bytes_print(file, job, "property %s %s",
                                    quarry_ply_type_name(type_of(property)), property->name) &&
                 (property->components == 1 || quarry_bytes_print(file, job, "_%d", c)) &&
                 quarry_bytes_append(file, "\n", 1, job);
        }
    }
    return ok;
}

static uint8_t *put_value(uint8_t *at, ply_type type, double value) {
    if (type == PLY_FLOAT)
        return quarry_put(at, &(float){(float)value}, sizeof(float));
    if (type == PLY_DOUBLE)
        return quarry_put(at, &value, sizeof value);
    int64_t whole = fabs(value) < 0x1p63 ? (int64_t)value : 0;
    return quarry_put(at, &whole, quarry_ply_type_sizes[type]);
}

static uint8_t *put_properties(uint8_t *at, const quarry_annex *annex, bool of_faces, size_t row) {
    for (size_t i = 0; i < annex->property_count; i++) {
        const quarry_property *property = &annex->properties[i];
        for (int c = 0; property->is_per_triangle == of_faces && c < property->components; c++)
            at = put_value(at, type_of(property), property->values[row * property->components + c]);
    }
    return at;
}

static uint8_t *put_point(uint8_t *at, const ply_writer *writer, vec3s position) {
    quarry_point point = quarry_point_at(writer->target->origin, position);
    return writer->in_doubles ? quarry_put(at, &point, sizeof point)
                              : quarry_put(at, &position, sizeof position);
}

static uint8_t *put_vertex(uint8_t *at, const ply_writer *writer, size_t vertex) {
    const quarry_mesh *mesh = writer->target->mesh;
    at = put_point(at, writer, mesh->positions[vertex]);
    if (mesh->normals)
        at = quarry_put(at, &mesh->normals[vertex], sizeof(vec3s));
    if (mesh->uvs) {
        vec2s uv = quarry_vec2(mesh->uvs[vertex].x, 1 - mesh->uvs[vertex].y);
        at = quarry_put(at, &uv, sizeof uv);
    }
    if (mesh->colors)
        at = quarry_put(at, &mesh->colors[vertex], sizeof(quarry_rgba));
    return put_properties(at, writer->annex, false, vertex);
}

static uint8_t *put_face(uint8_t *at, const ply_writer *writer, size_t triangle) {
    const quarry_mesh *mesh = writer->target->mesh;
    *at++ = 3;
    at = quarry_put(at, &mesh->indices[3 * triangle], 3 * sizeof *mesh->indices);
    if (writer->numbers_faces) {
        uint32_t map = color_map_of(mesh, triangle);
        at = put_value(at, PLY_INT32, map == QUARRY_NO_INDEX ? -1 : writer->numbers[map] - 1);
    }
    return put_properties(at, writer->annex, true, triangle);
}

/* The ends of lines follow the mesh's own vertices. */
static bool append_elements(quarry_bytes *file, const ply_writer *writer, quarry_job *job) {
    const quarry_mesh *mesh = writer->target->mesh;
    const quarry_annex *annex = writer->annex;
    const char *type = writer->in_doubles ? "double" : "float";
    size_t vertex_count = mesh->vertex_count + annex->line_point_count;
    size_t vertex_size = (writer->in_doubles ? sizeof(quarry_point) : sizeof(vec3s)) +
                         (mesh->normals ? sizeof(vec3s) : 0) + (mesh->uvs ? sizeof(vec2s) : 0) +
                         (mesh->colors ? sizeof(quarry_rgba) : 0);
    size_t face_size = 1 + (3 + writer->numbers_faces) * sizeof(int32_t);
    bool ok =
        quarry_bytes_print(
            file, job, "element vertex %zu\nproperty %s x\nproperty %s y\nproperty %s z\n%s%s%s",
            vertex_count, type, type, type,
            mesh->normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
            mesh->uvs ? "property float s\nproperty float t\n" : "",
            mesh->colors ? "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                           "property uchar alpha\n"
                         : "") &&
        declare_properties(file, &vertex_size, annex, false, job) &&
        quarry_bytes_print(
            file, job, "element face %zu\nproperty list uchar int vertex_indices\n%s",
            mesh->triangle_count, writer->numbers_faces ? "property int texnumber\n" : "") &&
        declare_properties(file, &face_size, annex, true, job) &&
        (annex->line_count == 0 ||
         quarry_bytes_print(file, job,
                            "element edge %zu\nproperty int vertex1\nproperty int vertex2\n",
                            annex->line_count)) &&
        quarry_bytes_print(file, job, "end_header\n");
    size_t size = vertex_count * vertex_size + mesh->triangle_count * face_size +
                  2 * annex->line_count * sizeof(int32_t);
    uint8_t *at = ok ? quarry_bytes_extend(file, size, job) : NULL;
    if (!at)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        at = put_vertex(at, writer, i);
    for (size_t i = 0; i < annex->line_point_count; i++, at += vertex_size)
        put_point(at, writer, annex->line_points[i]);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        at = put_face(at, writer, i);
    for (size_t i = 0; i < 2 * annex->line_count; i++)
        at = put_value(at, PLY_INT32, (double)(mesh->vertex_count + annex->line_ends[i]));
    return true;
}

bool quarry_write_ply(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    size_t plain = 0;
    while (plain < mesh->material_count && is_only_color_map(&mesh->materials[plain]))
        plain++;
    if (plain < mesh->material_count)
        quarry_warn(job, "PLY holds only a material's colour map; GLB and OBJ keep the rest");
    quarry_warn_of_losses(mesh, QUARRY_LOST_PARTS, target->path, job);

    ply_writer writer = {target, quarry_annex_of(mesh), !quarry_is_zero_point(target->origin),
                         .numbers = quarry_alloc(mesh->texture_count, sizeof(int32_t), job)};
    bool ok = writer.numbers &&
              quarry_bytes_print(
                  file, job, "ply\nformat binary_little_endian 1.0\ncomment Written by Quarry\n") &&
              quarry_append_credit_comments(file, "comment", writer.annex->credit, job) &&
              stage_maps(file, &writer, job) && append_elements(file, &writer, job);
    quarry_free(writer.numbers);
    return ok;
}
