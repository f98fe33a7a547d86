/* The annex's points: those of lines, and those that a PLY's elements name by number. */
#include "formats/builder/annex_builder.h"
#include "geometry/mesh/measure.h"

bool quarry_builder_add_line(quarry_builder *builder, uint32_t from, uint32_t to, quarry_job *job) {
    quarry_annex *annex = quarry_builder_annex(builder, job);
    if (!annex || !quarry_check_mesh_size((double)annex->line_count, 0, job) ||
        !quarry_reserve(&annex->line_ends, &builder->line_capacity, annex->line_count + 1,
                        2 * sizeof(uint32_t), job))
        return false;
    annex->line_ends[2 * annex->line_count] = from;
    annex->line_ends[2 * annex->line_count++ + 1] = to;
    return true;
}

static bool color_lines(quarry_builder *builder, size_t first, size_t end, vec4s color,
                        quarry_job *job) {
    quarry_annex *annex = builder->appearance.annex;
    if (!annex || (!annex->line_colors && (first == end || glms_vec4_eq(color, 1))))
        return true;
    if (!quarry_reserve(&annex->line_colors, &builder->line_color_capacity, end, sizeof color, job))
        return false;
    while (builder->line_color_count < end)
        annex->line_colors[builder->line_color_count++] = glms_vec4_one();
    for (size_t i = first; i < end; i++)
        annex->line_colors[i] = color;
    return true;
}

static bool give_material(quarry_builder *builder, size_t first, size_t end, uint32_t material,
                          quarry_job *job) {
    quarry_annex *annex = builder->appearance.annex;
    if (!annex || (!annex->line_materials && (first == end || material == QUARRY_NO_INDEX)))
        return true;
    if (!quarry_reserve(&annex->line_materials, &builder->line_material_capacity, end,
                        sizeof material, job))
        return false;
    while (builder->line_material_count < end)
        annex->line_materials[builder->line_material_count++] = 0;
    for (size_t i = first; i < end; i++)
        annex->line_materials[i] = material + 1;
    return true;
}

bool quarry_builder_dress_lines(quarry_builder *builder, size_t first, size_t end, vec4s color,
                                uint32_t material, quarry_job *job) {
    return color_lines(builder, first, end, color, job) &&
           give_material(builder, first, end, material, job);
}

typedef struct {
    quarry_builder *builder;
    quarry_annex *annex;
    uint32_t *places; /* for each point, one more than its last place among the line points, or 0 */
    uint32_t *sources; /* for each line point, its point */
    uint32_t *ends;    /* and the first end of a line that lay there */
} point_list;

static bool is_usable(const point_list *list, uint32_t index) {
    const quarry_channel *points = &list->builder->channels[QUARRY_POINTS];
    const double *xyz = index < points->count ? ((quarry_point *)points->values)[index].xyz : NULL;
    return xyz && fabs(xyz[0]) + fabs(xyz[1]) + fabs(xyz[2]) <= QUARRY_MOST_COORDINATE;
}

static bool are_ends_alike(const quarry_builder *builder, size_t a, size_t b) {
    bool alike = true;
    for (int kind = QUARRY_LINE_COLORS; builder->has_values_of_ends && kind < QUARRY_CHANNEL_COUNT;
         kind++) {
        const uint8_t *values = builder->channels[kind].values;
        size_t size = quarry_channel_sizes[kind];
        alike &= !values || memcmp(values + a * size, values + b * size, size) == 0;
    }
    return alike;
}

/* A point is listed again for an end that has other values. */
static uint32_t place_of(const point_list *list, uint32_t point, size_t end) {
    uint32_t *place = &list->places[point];
    if (!*place || !are_ends_alike(list->builder, list->ends[*place - 1], end)) {
        list->sources[list->annex->line_point_count] = point;
        list->ends[list->annex->line_point_count++] = (uint32_t)end;
        *place = (uint32_t)list->annex->line_point_count;
    }
    return *place - 1;
}

static void list_ends(const point_list *list, quarry_job *job) {
    quarry_annex *annex = list->annex;
    size_t kept = 0;
    for (size_t i = 0; i < annex->line_count; i++) {
        uint32_t from = annex->line_ends[2 * i], to = annex->line_ends[2 * i + 1];
        if (!is_usable(list, from) || !is_usable(list, to))
            continue;
        if (annex->line_colors)
            annex->line_colors[kept] = annex->line_colors[i];
        if (annex->line_materials)
            annex->line_materials[kept] = annex->line_materials[i];
        annex->line_ends[2 * kept] = place_of(list, from, 2 * i);
        annex->line_ends[2 * kept++ + 1] = place_of(list, to, 2 * i + 1);
    }
    if (kept < annex->line_count)
        quarry_warn(job, "ignored %zu points or lines whose vertices are missing or not finite",
                    annex->line_count - kept);
    annex->line_count = kept;
}

static void list_numbers(const point_list *list, const quarry_mesh *mesh) {
    size_t count;
    quarry_ply_number *number = quarry_ply_numbers(&count, list->annex);
    for (size_t i = 0; i < count; i++, number++) {
        if (!number->is_face)
            number->index =
                is_usable(list, number->index) ? place_of(list, number->index, 0) : QUARRY_NO_INDEX;
        else if (number->index < mesh->triangle_count)
            number->centre = quarry_mesh_centroid(mesh, number->index);
    }
}

static bool take_points(const point_list *list, const uint32_t *corners, size_t vertex_count,
                        quarry_point origin, quarry_job *job) {
    quarry_annex *annex = list->annex;
    const quarry_channel *points = &list->builder->channels[QUARRY_POINTS];
    size_t count = annex->line_point_count;
    if (!(annex->line_points = quarry_alloc(count, sizeof(vec3s), job)) ||
        !(annex->line_point_vertices = quarry_alloc(count, sizeof(uint32_t), job)))
        return false;
    for (size_t i = 0; i < count; i++) {
        annex->line_points[i] =
            quarry_from_origin((quarry_point *)points->values + list->sources[i], origin);
        annex->line_point_vertices[i] = QUARRY_NO_INDEX;
    }
    for (size_t vertex = vertex_count; vertex-- > 0;) {
        uint32_t place = list->places[points->corners[corners[vertex]]];
        if (place)
            annex->line_point_vertices[place - 1] = (uint32_t)vertex;
    }
    for (size_t i = 0; i < count; i++)
        annex->line_point_vertices[i] =
            annex->line_point_vertices[list->places[list->sources[i]] - 1];
    return true;
}

/* The lines' own channel, or the surface's if its values belong to points. */
static const quarry_channel *choose_channel(const point_list *list, quarry_channel_kind own,
                                            quarry_channel_kind shared) {
    const quarry_channel *channels = list->builder->channels;
    return &channels[channels[own].count == 0 && !channels[shared].corners ? shared : own];
}

/* Leaves `*array_address` NULL if every number is the `usual` one. */
static bool take_floats(void *array_address, const point_list *list, quarry_channel_kind own,
                        quarry_channel_kind shared, float usual, quarry_job *job) {
    const quarry_channel *channel = choose_channel(list, own, shared);
    size_t width = quarry_channel_sizes[own] / sizeof(float), count = list->annex->line_point_count;
    float *values = quarry_alloc(count, width * sizeof *values, job);
    if (!values)
        return false;
    bool is_usual = true, is_own = channel == &list->builder->channels[own];
    const uint32_t *owners =
        is_own && list->builder->has_values_of_ends ? list->ends : list->sources;
    for (size_t i = 0; i < count * width; i++) {
        size_t owner = owners[i / width];
        float value =
            owner < channel->count ? ((float *)channel->values)[owner * width + i % width] : usual;
        values[i] = isfinite(value) ? value : usual;
        is_usual &= values[i] == usual;
    }
    if (is_usual)
        quarry_free(values);
    else
        memcpy(array_address, &values, sizeof values);
    return true;
}

static vec3s unit_or_zero(vec3s vector) {
    float length = glms_vec3_norm(vector);
    return isnormal(length) ? glms_vec3_divs(vector, length) : glms_vec3_zero();
}

static bool take_attributes(const point_list *list, quarry_job *job) {
    quarry_annex *annex = list->annex;
    bool ok =
        take_floats(&annex->line_point_colors, list, QUARRY_LINE_COLORS, QUARRY_COLORS, 1, job) &&
        take_floats(&annex->line_point_normals, list, QUARRY_LINE_NORMALS, QUARRY_NORMALS, 0,
                    job) &&
        take_floats(&annex->line_point_uvs, list, QUARRY_LINE_UVS, QUARRY_UVS, 0, job) &&
        take_floats(&annex->line_point_tangents, list, QUARRY_LINE_TANGENTS, QUARRY_TANGENTS, 0,
                    job) &&
        take_floats(&annex->line_point_cavities, list, QUARRY_LINE_CAVITIES, QUARRY_CAVITIES, 0,
                    job);
    for (size_t i = 0; annex->line_point_normals && i < annex->line_point_count; i++)
        annex->line_point_normals[i] = unit_or_zero(annex->line_point_normals[i]);
    for (size_t i = 0; annex->line_point_tangents && i < annex->line_point_count; i++) {
        vec4s *tangent = &annex->line_point_tangents[i];
        vec3s direction = unit_or_zero(glms_vec3(*tangent));
        *tangent = glms_vec4(direction, glms_vec3_eq(direction, 0) ? 0 : copysignf(1, tangent->w));
    }
    return ok;
}

static bool take_values(const point_list *list, quarry_job *job) {
    quarry_annex *annex = list->annex;
    for (size_t i = 0; i < annex->property_count; i++) {
        if (!quarry_builder_last_values(list->builder, (int)i, 0, job))
            return false;
    }
    for (size_t i = 0; i < annex->line_point_count; i++) {
        for (size_t j = 0; j < annex->property_count; j++) {
            const quarry_property *property = &annex->properties[j];
            if (!quarry_is_of_points(property))
                continue;
            const double *values =
                property->values + (size_t)list->sources[i] * property->components;
            annex->has_ply_data |= property->ply_count_type && *values != 0 &&
                                   annex->line_point_vertices[i] == QUARRY_NO_INDEX;
            if (!quarry_bytes_append(&annex->line_point_values, values,
                                     property->components * sizeof *values, job))
                return false;
        }
    }
    return true;
}

/* Only a mesh with UVs has maps, so the faces get zeros, as beside other faces that have some. */
static bool keep_maps(const point_list *list, quarry_mesh *mesh, quarry_job *job) {
    const quarry_annex *annex = list->annex;
    if (mesh->uvs || !annex->line_point_uvs || !annex->line_materials)
        return true;
    const quarry_material *materials = list->builder->appearance.materials;
    bool has_maps = false;
    for (size_t i = 0; i < annex->line_count; i++) {
        for (int map = 0; annex->line_materials[i] && map < QUARRY_MAP_COUNT; map++)
            has_maps |= materials[annex->line_materials[i] - 1].maps[map] != QUARRY_NO_INDEX;
    }
    return !has_maps || (mesh->uvs = quarry_alloc(mesh->vertex_count, sizeof *mesh->uvs, job));
}

bool quarry_builder_finish_lines(quarry_builder *builder, quarry_mesh *mesh,
                                 const uint32_t *corners, quarry_point origin, quarry_job *job) {
    quarry_annex *annex = builder->appearance.annex;
    size_t count = builder->channels[QUARRY_POINTS].count, lines = annex->line_count;
    if (lines + annex->ply[QUARRY_PLY_NUMBERS].size == 0)
        return true;
    size_t most = builder->has_values_of_ends ? 2 * lines : count;
    point_list list = {builder, annex, quarry_alloc(count, sizeof(uint32_t), job),
                       quarry_alloc(most, sizeof(uint32_t), job),
                       quarry_alloc(most, sizeof(uint32_t), job)};
    bool ok =
        list.places && list.sources && list.ends &&
        quarry_builder_dress_lines(builder, lines, lines, glms_vec4_one(), QUARRY_NO_INDEX, job);
    if (ok) {
        list_ends(&list, job);
        list_numbers(&list, mesh);
    }
    ok = ok && take_points(&list, corners, mesh->vertex_count, origin, job) &&
         take_attributes(&list, job) && take_values(&list, job) && keep_maps(&list, mesh, job);
    quarry_free(list.ends);
    quarry_free(list.places);
    quarry_free(list.sources);
    return ok;
}
