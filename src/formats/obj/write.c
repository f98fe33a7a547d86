/* An OBJ, with an MTL and its maps beside it if the mesh has materials. */
#include "formats/annex/credit.h"
#include "formats/annex/fine_color.h"
#include "formats/annex/lines.h"
#include "formats/annex/losses.h"
#include "formats/common/text_reader.h"
#include "formats/obj/mtl_write.h"
#include "formats/obj/obj.h"
#include "geometry/mesh/topology.h"

/* Below this, doubles count in whole numbers with room to spare. */
#define LARGEST_SCALED 1e15

enum {
    LONGEST_NUMBER = 32,
};

/* All that a double holds exactly. */
static const double powers_of_ten[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                         1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                         1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Writes backwards from `end`, and returns the first character. */
static char *spell(char *end, uint64_t number, int decimals) {
    for (int digits = 0; number > 0 || digits <= decimals; digits++) {
        if (digits == decimals && digits > 0)
            *--end = '.';
        *--end = (char)('0' + number % 10);
        number /= 10;
    }
    return end;
}

/* Appends a blank and `base + value`, with the fewest decimals that give `value` back. printf takes
 * several times as long, and has no such format. */
static bool append_number(quarry_bytes *file, double base, float value, quarry_job *job) {
    double exact = base + value;
    for (size_t decimals = 0; decimals < QUARRY_COUNT(powers_of_ten); decimals++) {
        double scaled = rint(exact * powers_of_ten[decimals]);
        if (!(fabs(scaled) < LARGEST_SCALED))
            break;
        if ((float)(scaled / powers_of_ten[decimals] - base) != value)
            continue;
        char text[LONGEST_NUMBER];
        char *start = spell(text + sizeof text, (uint64_t)fabs(scaled), (int)decimals);
        if (scaled < 0)
            *--start = '-';
        *--start = ' ';
        return quarry_bytes_append(file, start, (size_t)(text + sizeof text - start), job);
    }
    return quarry_bytes_print(file, job, " %.17g", exact);
}

static bool append_text(quarry_bytes *file, const char *text, quarry_job *job) {
    return quarry_bytes_append(file, text, strlen(text), job);
}

static bool append_floats(quarry_bytes *file, const char *key, const float *values, int count,
                          quarry_job *job) {
    bool ok = append_text(file, key, job);
    for (int i = 0; ok && i < count; i++)
        ok = append_number(file, 0, values[i], job);
    return ok && append_text(file, "\n", job);
}

static bool append_position(quarry_bytes *file, quarry_point origin, vec3s position,
                            quarry_job *job) {
    bool ok = append_text(file, "v", job);
    for (int axis = 0; ok && axis < 3; axis++)
        ok = append_number(file, origin.xyz[axis], position.raw[axis], job);
    return ok;
}

/* `color` may be NULL. */
static bool append_point(quarry_bytes *file, quarry_point origin, vec3s position,
                         const float *color, quarry_job *job) {
    return append_position(file, origin, position, job) &&
           append_floats(file, "", color, color ? 3 : 0, job);
}

static bool append_uv(quarry_bytes *file, vec2s uv, quarry_job *job) {
    return append_text(file, "vt", job) && append_number(file, 0, uv.x, job) &&
           append_number(file, 1, -uv.y, job) && append_text(file, "\n", job);
}

static bool append_vertices(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    const quarry_property *fine = quarry_fine_colors(mesh);
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        vec4s color = mesh->colors ? quarry_vertex_color(mesh, fine, i) : glms_vec4_one();
        ok = append_point(file, target->origin, mesh->positions[i], mesh->colors ? color.raw : NULL,
                          job);
    }
    for (size_t i = 0; ok && mesh->uvs && i < mesh->vertex_count; i++)
        ok = append_uv(file, mesh->uvs[i], job);
    for (size_t i = 0; ok && mesh->normals && i < mesh->vertex_count; i++)
        ok = append_floats(file, "vn", mesh->normals[i].raw, 3, job);
    return ok;
}

static bool append_face(quarry_bytes *file, const quarry_mesh *mesh, size_t triangle,
                        quarry_job *job) {
    char line[9 * LONGEST_NUMBER];
    char *start = line + sizeof line;
    *--start = '\n';
    for (int corner = 2; corner >= 0; corner--) {
        uint64_t number = (uint64_t)mesh->indices[3 * triangle + corner] + 1;
        if (mesh->normals) {
            start = spell(start, number, 0);
            *--start = '/';
        }
        if (mesh->uvs)
            start = spell(start, number, 0);
        if (mesh->uvs || mesh->normals)
            *--start = '/';
        start = spell(start, number, 0);
        *--start = ' ';
    }
    *--start = 'f';
    return quarry_bytes_append(file, start, (size_t)(line + sizeof line - start), job);
}

/* `previous` is NULL for the first part. */
static bool append_part_names(quarry_bytes *file, const quarry_annex *annex,
                              const quarry_mesh_part *part, const quarry_mesh_part *previous,
                              quarry_job *job) {
    const char *object = quarry_annex_name(annex, part->object_name);
    const char *group = quarry_annex_name(annex, part->group_name);
    bool opens_object = previous ? previous->object != part->object : object[0] != 0;
    bool opens_group = group[0] || (previous && !opens_object);
    return (!opens_object || (append_text(file, "o ", job) &&
                              quarry_append_line(file, object[0] ? object : "unnamed", job))) &&
           (!opens_group || (append_text(file, "g ", job) && quarry_append_line(file, group, job)));
}

/* Part by part, since a reader makes a new object at each name. */
static bool append_faces(quarry_bytes *file, const quarry_mesh *mesh, quarry_job *job) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    quarry_lists order = {0};
    bool ok =
        !annex->triangle_parts || quarry_lists_by_key(&order, annex->triangle_parts,
                                                      mesh->triangle_count, annex->part_count, job);
    const quarry_mesh_part *previous = NULL;
    uint32_t current = QUARRY_NO_INDEX;
    bool is_numbered = quarry_mtl_needs_numbers(mesh);
    for (size_t i = 0; ok && i < mesh->triangle_count; i++) {
        size_t triangle = order.items ? order.items[i] : i;
        const quarry_mesh_part *part =
            order.items ? &annex->parts[annex->triangle_parts[triangle]] : annex->parts;
        if (part != previous) {
            ok = append_part_names(file, annex, part, previous, job);
            current = QUARRY_NO_INDEX;
        }
        previous = part;
        uint32_t material = mesh->triangle_materials ? mesh->triangle_materials[triangle] : 0;
        if (ok && material != current && material < mesh->material_count)
            ok = quarry_mtl_append_name(file, "usemtl", mesh, material, is_numbered, job);
        current = material;
        ok = ok && append_face(file, mesh, triangle, job);
    }
    quarry_lists_release(&order);
    return ok;
}

static bool append_line_points(quarry_bytes *file, const quarry_mesh_target *target,
                               const quarry_drawn_lines *lines, quarry_job *job) {
    const quarry_annex *annex = target->mesh->annex;
    bool ok = true;
    for (size_t i = 0; ok && i < lines->point_count; i++) {
        uint32_t point = lines->sources[i];
        vec4s color = lines->colors ? lines->colors[i] : glms_vec4_one();
        ok = append_point(file, target->origin, annex->line_points[point],
                          lines->colors || target->mesh->colors ? color.raw : NULL, job) &&
             (!annex->line_point_uvs || append_uv(file, annex->line_point_uvs[point], job));
    }
    return ok;
}

/* OBJ gives a line's ends UVs, but a point none, and neither a normal. */
static bool append_line(quarry_bytes *file, const quarry_mesh *mesh, const uint32_t ends[2],
                        quarry_job *job) {
    size_t first = mesh->vertex_count + 1, first_uv = mesh->uvs ? first : 1;
    if (ends[0] == ends[1])
        return quarry_bytes_print(file, job, "p %zu\n", first + ends[0]);
    if (!mesh->annex->line_point_uvs)
        return quarry_bytes_print(file, job, "l %zu %zu\n", first + ends[0], first + ends[1]);
    return quarry_bytes_print(file, job, "l %zu/%zu %zu/%zu\n", first + ends[0], first_uv + ends[0],
                              first + ends[1], first_uv + ends[1]);
}

static void warn_of_line_losses(const quarry_mesh_target *target, quarry_job *job) {
    const quarry_annex *annex = target->mesh->annex;
    bool lacks_normals = false, lacks_uvs = false;
    for (size_t i = 0; i < 2 * annex->line_count; i++) {
        uint32_t point = annex->line_ends[i];
        if (annex->line_point_vertices[point] != QUARRY_NO_INDEX)
            continue;
        lacks_normals |=
            annex->line_point_normals && !glms_vec3_eq(annex->line_point_normals[point], 0);
        lacks_uvs |= annex->line_point_uvs && point == annex->line_ends[i ^ 1] &&
                     !glms_vec2_eq(annex->line_point_uvs[point], 0);
    }
    if (lacks_normals)
        quarry_warn(job, "%s goes without the normals of the input's points and lines",
                    target->path);
    if (lacks_uvs)
        quarry_warn(job, "%s goes without the UVs of the input's points", target->path);
}

/* As an object of their own, since three.js draws an object as either lines or faces. */
static bool append_lines(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    if (quarry_annex_of(mesh)->line_count == 0)
        return true;
    warn_of_line_losses(target, job);
    quarry_drawn_lines lines;
    bool ok = quarry_draw_lines(&lines, mesh->annex, job) && append_text(file, "o lines\n", job) &&
              append_line_points(file, target, &lines, job);
    bool is_numbered = quarry_mtl_needs_numbers(mesh);
    const quarry_lists *lists = &lines.by_material;
    for (size_t key = 0; ok && key < lists->count; key++) {
        ok = key == 0 || lists->starts[key] == lists->starts[key + 1] ||
             quarry_mtl_append_name(file, "usemtl", mesh, key - 1, is_numbered, job);
        for (size_t i = lists->starts[key]; ok && i < lists->starts[key + 1]; i++)
            ok = append_line(file, mesh, &lines.ends[2 * (size_t)lists->items[i]], job);
    }
    quarry_drawn_lines_release(&lines);
    return ok;
}

static bool append_comments(quarry_bytes *file, const quarry_annex *annex, quarry_job *job) {
    bool ok = true;
    for (const char *text = NULL; ok && (text = quarry_next_comment(annex, text));)
        ok = append_text(file, "# ", job) && quarry_append_line(file, text, job);
    return ok;
}

/* Several readers pass over a vertex of seven numbers. */
static bool has_alpha(const quarry_mesh *mesh) {
    const quarry_annex *annex = quarry_annex_of(mesh);
    bool found = false;
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++)
        found |= mesh->colors[i].a < UINT8_MAX;
    for (size_t i = 0; i < 2 * annex->line_count; i++)
        found |= (annex->line_colors && !quarry_line_material(annex, i / 2) &&
                  annex->line_colors[i / 2].a < 1) ||
                 (annex->line_point_colors && annex->line_point_colors[annex->line_ends[i]].a < 1);
    return found;
}

bool quarry_write_obj(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    quarry_warn_of_losses(mesh, QUARRY_LOST_PROPERTIES | QUARRY_LOST_EXTRAS, target->path, job);
    if (has_alpha(mesh))
        quarry_warn(job, "%s goes without the alpha of the input's vertex colours", target->path);
    return append_text(file, QUARRY_OBJ_MARK, job) &&
           quarry_append_credit_comments(file, "#", quarry_annex_of(mesh)->credit, job) &&
           append_comments(file, quarry_annex_of(mesh), job) &&
           (mesh->material_count == 0 || quarry_mtl_stage(file, target, job)) &&
           append_vertices(file, target, job) && append_faces(file, mesh, job) &&
           append_lines(file, target, job);
}
