#include "formats/gltf/read/annex.h"

#include <stdlib.h>

enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
};

/* NULL for an attribute that the mesh holds itself, or that only moves it. */
static const char *property_name(const char *name, const quarry_uv_choice *uvs) {
    if (strncmp(name, "TEXCOORD_", strlen("TEXCOORD_")) == 0) {
        size_t set = strtoul(name + strlen("TEXCOORD_"), NULL, 10);
        return set == uvs->set                    ? NULL
               : set == quarry_second_uv_set(uvs) ? QUARRY_SECOND_UVS
               : set == 1                         ? NULL
                                                  : name;
    }
    bool is_further = name[0] == '_' || strncmp(name, "COLOR_", strlen("COLOR_")) == 0;
    return is_further && strcmp(name, "COLOR_0") != 0 && strcmp(name, "_CAVITY") != 0 ? name : NULL;
}

bool quarry_gltf_add_properties(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                                const quarry_uv_choice *uvs, size_t instance_count,
                                quarry_job *job) {
    const char *key;
    json_t *index;
    json_object_foreach(json_object_get(primitive->json, "attributes"), key, index) {
        const char *name = property_name(key, uvs);
        if (!name)
            continue;
        const json_t *accessor = quarry_gltf_item(primitive->gltf, "accessors", index, job);
        if (!accessor)
            return false;
        quarry_property like = {
            .components = quarry_gltf_component_count(quarry_gltf_text_at(accessor, "type")),
            .is_whole = name[0] == '_' && quarry_gltf_type_of(accessor) != QUARRY_GLTF_FLOAT &&
                        !json_is_true(json_object_get(accessor, "normalized")),
        };
        if (like.components < 1 || like.components > 4) {
            quarry_warn(job, "going on without the attribute %.60s, which is no vector", name);
            continue;
        }
        size_t size = primitive->vertex_count * like.components;
        int place = quarry_builder_property(builder, quarry_span_of_text(name), like, job);
        double *values =
            place < 0 ? NULL
                      : quarry_builder_last_values(builder, place,
                                                   instance_count * primitive->vertex_count, job);
        float *stated =
            values ? quarry_gltf_read_attribute(primitive, key, index, like.components, job) : NULL;
        if (!stated)
            return false;
        for (size_t i = 0; i < instance_count * size; i++)
            values[i] = stated[i % size];
        quarry_free(stated);
    }
    return true;
}

static bool add_points(quarry_builder *builder, const float *positions, size_t count,
                       const quarry_affine *place, quarry_job *job) {
    quarry_point *points = quarry_builder_add(builder, QUARRY_POINTS, count, job);
    for (size_t i = 0; points && i < 3 * count; i++) {
        const double *row = place->rows[i % 3];
        const float *position = positions + i - i % 3;
        points[i / 3].xyz[i % 3] =
            row[0] * position[0] + row[1] * position[1] + row[2] * position[2] + row[3];
    }
    return points != NULL;
}

/* `corners` may be NULL. */
static bool join_points(quarry_builder *builder, size_t mode, size_t first, const uint32_t *corners,
                        size_t count, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i += mode == MODE_LINES ? 2 : 1) {
        size_t next = mode == MODE_POINTS ? i : mode == MODE_LINE_LOOP ? (i + 1) % count : i + 1;
        if (next < count)
            ok = quarry_builder_add_line(builder, (uint32_t)(first + (corners ? corners[i] : i)),
                                         (uint32_t)(first + (corners ? corners[next] : next)), job);
    }
    return ok;
}

bool quarry_gltf_add_lines(quarry_builder *builder, quarry_gltf *gltf, const json_t *json,
                           const quarry_affine *places, size_t place_count, quarry_job *job) {
    size_t mode = quarry_gltf_size_at(json, "mode", SIZE_MAX), count, corner_count;
    const json_t *position = json_object_get(json_object_get(json, "attributes"), "POSITION");
    const json_t *index = json_object_get(json, "indices");
    if (mode > MODE_LINE_STRIP || !position)
        return true;
    if (quarry_gltf_extension(json, "KHR_draco_mesh_compression")) {
        quarry_warn(job, "going on without points that are compressed with Draco");
        return true;
    }
    float *positions = quarry_gltf_floats(gltf, position, 3, &count, job);
    uint32_t *corners =
        positions && index ? quarry_gltf_indices(gltf, index, count, &corner_count, job) : NULL;
    bool ok = positions && (!index || corners);
    for (size_t i = 0; ok && i < place_count; i++) {
        size_t first = builder->channels[QUARRY_POINTS].count;
        ok = add_points(builder, positions, count, &places[i], job) &&
             join_points(builder, mode, first, corners, corners ? corner_count : count, job);
    }
    quarry_free(positions);
    quarry_free(corners);
    return ok;
}
