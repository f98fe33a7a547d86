#include "formats/builder/builder.h"

#include "formats/codecs/image_file.h"
#include "formats/common/linked_file.h"

const size_t quarry_channel_sizes[QUARRY_CHANNEL_COUNT] = {
    [QUARRY_POINTS] = sizeof(quarry_point), [QUARRY_UVS] = sizeof(vec2s),
    [QUARRY_NORMALS] = sizeof(vec3s),       [QUARRY_COLORS] = sizeof(vec4s),
    [QUARRY_TANGENTS] = sizeof(vec4s),      [QUARRY_CAVITIES] = sizeof(float),
    [QUARRY_LINE_COLORS] = sizeof(vec4s),   [QUARRY_LINE_NORMALS] = sizeof(vec3s),
    [QUARRY_LINE_UVS] = sizeof(vec2s),      [QUARRY_LINE_TANGENTS] = sizeof(vec4s),
    [QUARRY_LINE_CAVITIES] = sizeof(float),
};

static bool fail_past_limit(double count, const char *what, int limit, quarry_job *job) {
    return quarry_fail(job, QUARRY_TOO_LARGE,
                       "it has at least %.0f %s, and the limit is %d; simplify or split the model",
                       count, what, limit);
}

bool quarry_check_mesh_size(double vertex_count, double triangle_count, quarry_job *job) {
    if (triangle_count > QUARRY_MOST_TRIANGLES)
        return fail_past_limit(triangle_count, "triangles", QUARRY_MOST_TRIANGLES, job);
    if (vertex_count > QUARRY_MOST_VERTICES)
        return fail_past_limit(vertex_count, "vertices", QUARRY_MOST_VERTICES, job);
    return true;
}

bool quarry_fail_point_cloud(size_t point_count, quarry_job *job) {
    return quarry_fail(job, QUARRY_BAD_MESH,
                       "it is a point cloud: %zu points and no faces; make a mesh of it first, for "
                       "instance with MeshLab's Poisson reconstruction",
                       point_count);
}

bool quarry_check_corner_count(double count, quarry_job *job) {
    if (!quarry_is_index(count))
        return quarry_fail_damaged(job, "a face is said to have %g corners", count);
    return count <= QUARRY_MOST_POLYGON_CORNERS ||
           quarry_fail(job, QUARRY_TOO_LARGE,
                       "a face has more than the limit of %d corners; export it as triangles",
                       QUARRY_MOST_POLYGON_CORNERS);
}

static bool reserve_corners(quarry_channel *channel, size_t count, quarry_job *job) {
    return count <= channel->corner_capacity ||
           quarry_reserve(&channel->corners, &channel->corner_capacity, count, sizeof(uint32_t),
                          job);
}

bool quarry_builder_expect(quarry_builder *builder, size_t point_count, size_t triangle_count,
                           quarry_job *job) {
    quarry_channel *points = &builder->channels[QUARRY_POINTS];
    return quarry_reserve(&points->values, &points->capacity, point_count, sizeof(quarry_point),
                          job) &&
           reserve_corners(points, 3 * triangle_count, job);
}

void *quarry_builder_add(quarry_builder *builder, quarry_channel_kind kind, size_t count,
                         quarry_job *job) {
    quarry_channel *channel = &builder->channels[kind];
    size_t size = quarry_channel_sizes[kind];
    size_t total = channel->count + count;
    if (!quarry_check_mesh_size((double)total, 0, job) ||
        !quarry_reserve(&channel->values, &channel->capacity, total ? total : 1, size, job))
        return NULL;
    void *added = (uint8_t *)channel->values + channel->count * size;
    channel->count = total;
    memset(added, 0, count * size);
    for (size_t i = 0; (kind == QUARRY_COLORS || kind == QUARRY_LINE_COLORS) && i < count; i++)
        ((vec4s *)added)[i] = glms_vec4_one();
    return added;
}

void *quarry_builder_add_at_points(quarry_builder *builder, quarry_channel_kind kind, size_t count,
                                   quarry_job *job) {
    size_t lacking = builder->channels[QUARRY_POINTS].count - builder->channels[kind].count;
    uint8_t *added = quarry_builder_add(builder, kind, lacking, job);
    return added ? added + (lacking - count) * quarry_channel_sizes[kind] : NULL;
}

bool quarry_builder_set_last(quarry_builder *builder, quarry_channel_kind kind,
                             const double *numbers, int count, quarry_job *job) {
    float *value = quarry_builder_add_at_points(builder, kind, 1, job);
    for (int i = 0; value && i < count; i++)
        value[i] = (float)numbers[i];
    return value != NULL;
}

bool quarry_add_run(quarry_triangle_runs *runs, size_t first, size_t value, quarry_job *job) {
    if (!quarry_reserve(&runs->items, &runs->capacity, runs->count + 1, sizeof *runs->items, job))
        return false;
    runs->items[runs->count++] = (quarry_triangle_run){(uint32_t)first, (uint32_t)value};
    return true;
}

static void append_fan(quarry_channel *channel, const uint32_t *values, size_t count) {
    uint32_t *corner = channel->corners + channel->corner_count;
    for (size_t i = 2; i < count; i++) {
        *corner++ = values[0];
        *corner++ = values[i - 1];
        *corner++ = values[i];
    }
    channel->corner_count += 3 * (count - 2);
}

bool quarry_builder_add_face(quarry_builder *builder, const uint32_t *points, size_t count,
                             quarry_job *job) {
    if (count < 3)
        return true;
    quarry_channel *channel = &builder->channels[QUARRY_POINTS];
    size_t first = quarry_builder_triangles(builder);
    size_t total = first + count - 2;
    if (!quarry_check_mesh_size(0, (double)total, job) || !reserve_corners(channel, 3 * total, job))
        return false;
    append_fan(channel, points, count);
    return count == 3 || quarry_add_run(&builder->polygons, first, count, job);
}

bool quarry_builder_set_corners(quarry_builder *builder, quarry_channel_kind kind,
                                const uint32_t *values, size_t count, quarry_job *job) {
    if (count < 3)
        return true;
    quarry_channel *channel = &builder->channels[kind];
    size_t total = builder->channels[QUARRY_POINTS].corner_count;
    if (!reserve_corners(channel, total, job))
        return false;
    while (channel->corner_count < total - 3 * (count - 2))
        channel->corners[channel->corner_count++] = QUARRY_NO_INDEX;
    append_fan(channel, values, count);
    return true;
}

bool quarry_builder_color_face(quarry_builder *builder, vec4s color, size_t count,
                               quarry_job *job) {
    uint32_t corners[QUARRY_MOST_POLYGON_CORNERS];
    for (size_t i = 0; i < count; i++)
        corners[i] = (uint32_t)builder->channels[QUARRY_COLORS].count;
    if (count < 3)
        return true;
    vec4s *added = quarry_builder_add(builder, QUARRY_COLORS, 1, job);
    if (added)
        *added = color;
    return added && quarry_builder_set_corners(builder, QUARRY_COLORS, corners, count, job);
}

quarry_material *quarry_builder_add_material(quarry_builder *builder, quarry_span name,
                                             quarry_job *job) {
    quarry_mesh *appearance = &builder->appearance;
    if (appearance->material_count == QUARRY_MOST_MATERIALS) {
        fail_past_limit(QUARRY_MOST_MATERIALS + 1, "materials", QUARRY_MOST_MATERIALS, job);
        return NULL;
    }
    if (!quarry_reserve(&appearance->materials, &builder->material_capacity,
                        appearance->material_count + 1, sizeof *appearance->materials, job))
        return NULL;
    quarry_material *material = &appearance->materials[appearance->material_count++];
    *material = quarry_default_material();
    if (name.size >= sizeof material->name) {
        /* Cut between characters, never within one. */
        name.size = sizeof material->name - 1;
        while (name.size > 0 && (name.data[name.size] & 0xc0) == 0x80)
            name.size--;
    }
    if (name.size > 0)
        memcpy(material->name, name.data, name.size);
    return material;
}

bool quarry_builder_use_material(quarry_builder *builder, uint32_t material, quarry_job *job) {
    quarry_triangle_runs *runs = &builder->material_runs;
    if (runs->count > 0 && runs->items[runs->count - 1].value == material)
        return true;
    return quarry_add_run(runs, quarry_builder_triangles(builder), material, job);
}

bool quarry_builder_add_texture(quarry_builder *builder, bool was_read, quarry_bytes *encoded,
                                quarry_span name, uint32_t *index, quarry_job *job) {
    *index = QUARRY_NO_INDEX;
    if (was_read && quarry_image_format_of(encoded->data, encoded->size) == QUARRY_IMAGE_UNKNOWN &&
        !(builder->keeps_foreign_textures && quarry_is_foreign_picture(encoded))) {
        quarry_bytes_free(encoded);
        was_read = quarry_fail(job, QUARRY_UNSUPPORTED,
                               "%.*s is not a PNG, JPEG, WebP, TGA or BMP; convert it to one",
                               (int)name.size, (const char *)name.data);
    }
    if (!was_read)
        return quarry_go_on_without("a texture", job);

    quarry_mesh *appearance = &builder->appearance;
    builder->texture_bytes += encoded->size;
    bool fits = builder->texture_bytes <= QUARRY_MOST_FILE_BYTES ||
                quarry_fail(job, QUARRY_TOO_LARGE, "its textures are past the limit of %zu MB",
                            QUARRY_MOST_FILE_BYTES >> 20);
    if (!fits ||
        !quarry_reserve(&appearance->textures, &builder->texture_capacity,
                        appearance->texture_count + 1, sizeof *appearance->textures, job)) {
        quarry_bytes_free(encoded);
        return false;
    }
    *index = (uint32_t)appearance->texture_count;
    appearance->textures[appearance->texture_count++] = (quarry_texture){.encoded = *encoded};
    quarry_name_texture(&appearance->textures[*index], name);
    return true;
}

bool quarry_builder_read_texture(quarry_builder *builder, const char *folder, quarry_span name,
                                 uint32_t *index, quarry_job *job) {
    *index = QUARRY_NO_INDEX;
    if (!quarry_builder_wants_textures(builder))
        return true;
    quarry_bytes encoded;
    bool was_read = quarry_linked_file_read(&encoded, folder, name, QUARRY_PICTURE_LIMIT, job);
    return quarry_builder_add_texture(builder, was_read, &encoded, name, index, job);
}

void quarry_builder_release(quarry_builder *builder) {
    for (int kind = 0; kind < QUARRY_CHANNEL_COUNT; kind++) {
        quarry_free(builder->channels[kind].values);
        quarry_free(builder->channels[kind].corners);
    }
    quarry_free(builder->polygons.items);
    quarry_free(builder->material_runs.items);
    quarry_free(builder->part_runs.items);
    json_decref(builder->asset);
    json_decref(builder->remainders);
    json_decref(builder->part_numbers);
    quarry_mesh_release(&builder->appearance);
    *builder = (quarry_builder){0};
}
