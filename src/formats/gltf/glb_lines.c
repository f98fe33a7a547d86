#include "formats/gltf/glb_lines.h"

#include "formats/annex/fine_color.h"
#include "formats/annex/lines.h"
#include "formats/gltf/private.h"

enum {
    MODE_POINTS,
    MODE_LINES,
};

/* glTF has no normal or tangent of no length, so primitives that lack some go without. */
typedef enum {
    FRAME_NONE,
    FRAME_NORMAL,
    FRAME_WHOLE,
    FRAME_COUNT,
} frame_kind;

typedef struct {
    quarry_glb *glb;
    const quarry_annex *annex;
    quarry_drawn_lines lines;
    json_t *attributes, *primitives;
} line_writer;

/* NULL stays NULL. */
static bool gather(void *array_address, const void *from, size_t size,
                   const quarry_drawn_lines *lines, quarry_job *job) {
    uint8_t *values = from ? quarry_alloc(lines->point_count, size, job) : NULL;
    for (size_t i = 0; values && i < lines->point_count; i++)
        memcpy(values + i * size, (const uint8_t *)from + lines->sources[i] * size, size);
    memcpy(array_address, &values, sizeof values);
    return values || !from;
}

static bool gather_properties(quarry_annex *to, const line_writer *self, quarry_job *job) {
    const quarry_annex *from = self->annex;
    const double *column = (const double *)from->line_point_values.data;
    size_t width = from->line_point_values.size / sizeof(double) / from->line_point_count;
    if (!(to->properties = quarry_alloc(from->property_count, sizeof *to->properties, job)))
        return false;
    for (size_t i = 0; width > 0 && i < from->property_count; i++) {
        if (!quarry_is_of_points(&from->properties[i]))
            continue;
        quarry_property *property = &to->properties[to->property_count++];
        size_t size = from->properties[i].components * sizeof(double);
        *property = from->properties[i];
        property->count = self->lines.point_count;
        if (!(property->values = quarry_alloc(property->count, size, job)))
            return false;
        bool is_zero = true;
        for (size_t at = 0; at < property->count * property->components; at++) {
            size_t point = self->lines.sources[at / property->components];
            property->values[at] = column[point * width + at % property->components];
            is_zero &= property->values[at] == 0;
        }
        column += property->components;
        /* Then it is the surface's alone. */
        if (is_zero && !property->is_of_lines_alone) {
            quarry_free(property->values);
            to->property_count--;
        }
        property->is_of_lines_alone = false;
    }
    return true;
}

static bool put_colors(line_writer *self, quarry_job *job) {
    vec4s *colors = self->lines.colors;
    for (size_t i = 0; i < self->lines.point_count; i++)
        colors[i] = glms_vec4_clamp(quarry_linear_color(colors[i]), 0, 1);
    quarry_glb_array array = {colors, self->lines.point_count, .type = QUARRY_GLTF_FLOAT,
                              .components = 4};
    int accessor = quarry_glb_add_attribute(self->glb, array, job);
    return accessor >= 0 &&
           quarry_json_put(self->attributes, "COLOR_0", json_integer(accessor), job);
}

static frame_kind frame_at(const line_writer *self, uint32_t point) {
    const vec3s *normals = self->annex->line_point_normals;
    const vec4s *tangents = self->annex->line_point_tangents;
    uint32_t source = self->lines.sources[point];
    if (!normals || glms_vec3_eq(normals[source], 0))
        return FRAME_NONE;
    return tangents && tangents[source].w != 0 ? FRAME_WHOLE : FRAME_NORMAL;
}

static bool put_attributes(line_writer *self, quarry_job *job) {
    const quarry_annex *annex = self->annex;
    quarry_mesh points = {.vertex_count = self->lines.point_count};
    bool ok =
        gather(&points.positions, annex->line_points, sizeof(vec3s), &self->lines, job) &&
        gather(&points.normals, annex->line_point_normals, sizeof(vec3s), &self->lines, job) &&
        gather(&points.uvs, annex->line_point_uvs, sizeof(vec2s), &self->lines, job) &&
        gather(&points.tangents, annex->line_point_tangents, sizeof(vec4s), &self->lines, job) &&
        gather(&points.cavity, annex->line_point_cavities, sizeof(float), &self->lines, job) &&
        (points.annex = quarry_alloc(1, sizeof *points.annex, job)) &&
        gather_properties(points.annex, self, job);
    for (uint32_t i = 0; ok && i < points.vertex_count; i++) {
        if (points.normals && frame_at(self, i) < FRAME_NORMAL)
            points.normals[i] = quarry_vec3(0, 1, 0);
        if (points.tangents && frame_at(self, i) < FRAME_WHOLE)
            points.tangents[i] = glms_vec4(quarry_vec3(1, 0, 0), 1);
    }
    ok = ok && quarry_glb_put_attributes(self->glb, self->attributes, &points, job) &&
         (!self->lines.colors || put_colors(self, job));
    quarry_mesh_release(&points);
    return ok;
}

/* Those of the lines that have a material's `key` and are of the kind. */
static bool add_primitive(line_writer *self, size_t key, int material, int mode, frame_kind frame,
                          quarry_job *job) {
    const quarry_lists *lists = &self->lines.by_material;
    size_t count = 0;
    uint32_t *corners =
        quarry_alloc(lists->starts[key + 1] - lists->starts[key], 2 * sizeof *corners, job);
    for (size_t i = lists->starts[key]; corners && i < lists->starts[key + 1]; i++) {
        const uint32_t *ends = &self->lines.ends[2 * (size_t)lists->items[i]];
        frame_kind first = frame_at(self, ends[0]), second = frame_at(self, ends[1]);
        if ((ends[0] == ends[1]) != (mode == MODE_POINTS) ||
            (first < second ? first : second) != frame)
            continue;
        corners[count++] = ends[0];
        if (mode == MODE_LINES)
            corners[count++] = ends[1];
    }
    bool ok = corners != NULL;
    if (ok && count > 0) {
        json_t *attributes = json_copy(self->attributes);
        if (frame < FRAME_WHOLE)
            json_object_del(attributes, "TANGENT");
        if (frame < FRAME_NORMAL)
            json_object_del(attributes, "NORMAL");
        json_t *primitive = quarry_glb_add_primitive(self->glb, self->primitives, attributes,
                                                     corners, count, material, job);
        ok = primitive && quarry_json_put(primitive, "mode", json_integer(mode), job);
        json_decref(attributes);
    }
    quarry_free(corners);
    return ok;
}

bool quarry_glb_add_lines(quarry_glb *glb, const quarry_annex *annex, quarry_point origin,
                          int first_material, quarry_job *job) {
    line_writer self = {glb, annex, .attributes = json_object(), .primitives = json_array()};
    bool ok = quarry_draw_lines(&self.lines, annex, job) && put_attributes(&self, job);
    for (size_t key = 0; ok && key < self.lines.by_material.count; key++) {
        int material = key > 0 ? first_material + (int)key - 1 : -1;
        for (int mode = MODE_POINTS; mode <= MODE_LINES; mode++) {
            for (int frame = FRAME_NONE; ok && frame < FRAME_COUNT; frame++)
                ok = add_primitive(&self, key, material, mode, frame, job);
        }
    }
    int mesh =
        ok ? quarry_glb_add(glb, "meshes", json_pack("{s:O}", "primitives", self.primitives), job)
           : -1;
    json_decref(self.attributes);
    json_decref(self.primitives);
    quarry_drawn_lines_release(&self.lines);
    const char *form = quarry_is_zero_point(origin) ? "{s:s,s:i}" : "{s:s,s:i,s:[fff]}";
    return mesh >= 0 && quarry_glb_add(glb, "nodes",
                                       json_pack(form, "name", "lines", "mesh", mesh, "translation",
                                                 origin.xyz[0], origin.xyz[1], origin.xyz[2]),
                                       job) >= 0;
}
