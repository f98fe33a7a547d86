#include "formats/gltf/read/primitive.h"

#include <stdio.h>

#define DRACO "KHR_draco_mesh_compression"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
    LONGEST_ATTRIBUTE_NAME = 32,
};

static const json_t *attribute_of(const json_t *holder, const char *name) {
    return json_object_get(json_object_get(holder, "attributes"), name);
}

static size_t mode_of(const json_t *primitive) {
    return quarry_gltf_size_at(primitive, "mode", MODE_TRIANGLES);
}

static size_t triangles_in(size_t mode, size_t corners) {
    if (mode == MODE_TRIANGLES)
        return corners / 3;
    return (mode == MODE_STRIP || mode == MODE_FAN) && corners >= 3 ? corners - 2 : 0;
}

size_t quarry_gltf_declared_vertices(const quarry_gltf *gltf, const json_t *primitive) {
    return quarry_gltf_declared_count(gltf, attribute_of(primitive, "POSITION"));
}

size_t quarry_gltf_declared_triangles(const quarry_gltf *gltf, const json_t *primitive) {
    const json_t *positions = attribute_of(primitive, "POSITION");
    const json_t *indices = json_object_get(primitive, "indices");
    size_t corners = quarry_gltf_declared_count(gltf, indices ? indices : positions);
    return positions ? triangles_in(mode_of(primitive), corners) : 0;
}

bool quarry_gltf_share_vertices(const json_t *a, const json_t *b) {
    return json_equal(json_object_get(a, "attributes"), json_object_get(b, "attributes")) &&
           !json_object_get(a, "targets") && !json_object_get(b, "targets") &&
           !quarry_gltf_extension(a, DRACO) && !quarry_gltf_extension(b, DRACO);
}

static bool read_draco_triangles(quarry_gltf_primitive *primitive, const json_t *extension,
                                 quarry_job *job) {
    quarry_span stream;
    if (!quarry_gltf_view(primitive->gltf, json_object_get(extension, "bufferView"), &stream, job))
        return false;
    size_t declared = quarry_gltf_declared_triangles(primitive->gltf, primitive->json);
    primitive->draco = quarry_draco_decode(stream.data, stream.size, declared, job);
    if (!primitive->draco)
        return false;
    primitive->vertex_count = quarry_draco_vertex_count(primitive->draco);
    primitive->triangle_count = quarry_draco_triangle_count(primitive->draco);
    primitive->indices = quarry_alloc(primitive->triangle_count, 3 * sizeof(uint32_t), job);
    return primitive->indices && quarry_draco_indices(primitive->draco, primitive->indices, job);
}

/* Turns a strip, a fan or a run of vertices into a list. `corners` may be NULL. */
static bool list_triangles(quarry_gltf_primitive *primitive, size_t mode, const uint32_t *corners,
                           size_t corner_count, quarry_job *job) {
    size_t count = triangles_in(mode, corner_count);
    primitive->indices = quarry_alloc(count, 3 * sizeof(uint32_t), job);
    for (size_t i = 0; primitive->indices && i < count; i++) {
        size_t in_list[] = {3 * i, 3 * i + 1, 3 * i + 2};
        size_t in_strip[] = {i, i + 1 + i % 2, i + 2 - i % 2};
        size_t in_fan[] = {i + 1, i + 2, 0};
        const size_t *places = mode == MODE_STRIP ? in_strip : mode == MODE_FAN ? in_fan : in_list;
        uint32_t *triangle = primitive->indices + 3 * primitive->triangle_count;
        for (int corner = 0; corner < 3; corner++)
            triangle[corner] = corners ? corners[places[corner]] : (uint32_t)places[corner];
        /* Strips are joined by triangles that repeat a vertex. */
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0])
            primitive->triangle_count++;
    }
    return primitive->indices != NULL;
}

bool quarry_gltf_read_triangles(quarry_gltf_primitive *primitive, quarry_job *job) {
    const json_t *draco = quarry_gltf_extension(primitive->json, DRACO);
    if (draco)
        return read_draco_triangles(primitive, draco, job);

    if (!quarry_gltf_check_accessor(primitive->gltf, attribute_of(primitive->json, "POSITION"),
                                    job))
        return false;
    size_t mode = mode_of(primitive->json);
    size_t count = quarry_gltf_declared_vertices(primitive->gltf, primitive->json);
    primitive->vertex_count = count;
    const json_t *index = json_object_get(primitive->json, "indices");
    if (!index)
        return list_triangles(primitive, mode, NULL, count, job);
    uint32_t *corners = quarry_gltf_indices(primitive->gltf, index, count, &count, job);
    if (corners && mode == MODE_TRIANGLES) {
        primitive->indices = corners;
        primitive->triangle_count = count / 3;
        return true;
    }
    bool ok = corners && list_triangles(primitive, mode, corners, count, job);
    quarry_free(corners);
    return ok;
}

bool quarry_gltf_count_points(quarry_gltf_primitive *primitive, quarry_job *job) {
    const json_t *draco = quarry_gltf_extension(primitive->json, DRACO);
    primitive->vertex_count = quarry_gltf_declared_vertices(primitive->gltf, primitive->json);
    if (!draco)
        return quarry_gltf_check_accessor(primitive->gltf,
                                          attribute_of(primitive->json, "POSITION"), job);
    quarry_span stream;
    if (!quarry_check_mesh_size((double)primitive->vertex_count, 0, job) ||
        !quarry_gltf_view(primitive->gltf, json_object_get(draco, "bufferView"), &stream, job) ||
        !(primitive->draco =
              quarry_draco_decode_points(stream.data, stream.size, primitive->vertex_count, job)))
        return false;
    primitive->vertex_count = quarry_draco_vertex_count(primitive->draco);
    return true;
}

static float *read_draco_attribute(const quarry_gltf_primitive *primitive, const json_t *id,
                                   const json_t *index, int components, quarry_job *job) {
    const json_t *accessor = quarry_gltf_item(primitive->gltf, "accessors", index, job);
    size_t count = primitive->vertex_count * components;
    float *values = accessor ? quarry_alloc(count, sizeof *values, job) : NULL;
    if (!values)
        return NULL;
    for (size_t i = 0; i < count; i++)
        values[i] = NAN;
    if (!quarry_draco_attribute(primitive->draco, quarry_gltf_size(id, 0), components, values,
                                job)) {
        quarry_free(values);
        return NULL;
    }
    bool normalized = json_is_true(json_object_get(accessor, "normalized"));
    quarry_gltf_type type = quarry_gltf_type_of(accessor);
    for (size_t i = 0; i < count; i++) {
        if (isnan(values[i]))
            values[i] = 1;
        else if (normalized)
            values[i] = quarry_gltf_normalize(values[i], type);
    }
    return values;
}

float *quarry_gltf_read_attribute(const quarry_gltf_primitive *primitive, const char *name,
                                  const json_t *index, int components, quarry_job *job) {
    const json_t *id =
        name ? attribute_of(quarry_gltf_extension(primitive->json, DRACO), name) : NULL;
    return id ? read_draco_attribute(primitive, id, index, components, job)
              : quarry_gltf_exactly(primitive->gltf, index, components, primitive->vertex_count,
                                    job);
}

/* Leaves `*values` NULL if the primitive has no such attribute. */
static bool read_attribute(const quarry_gltf_primitive *primitive, const char *name, int components,
                           float **values, quarry_job *job) {
    const json_t *index = attribute_of(primitive->json, name);
    if (index)
        *values = quarry_gltf_read_attribute(primitive, name, index, components, job);
    return !index || *values;
}

static bool read_numbered(const quarry_gltf_primitive *primitive, const char *kind, size_t set,
                          int components, float **values, quarry_job *job) {
    char name[LONGEST_ATTRIBUTE_NAME];
    snprintf(name, sizeof name, "%s_%zu", kind, set);
    return read_attribute(primitive, name, components, values, job);
}

static bool morph(quarry_gltf_primitive *primitive, const json_t *weights, const char *name,
                  float *values, quarry_job *job) {
    const json_t *targets = json_object_get(primitive->json, "targets");
    size_t count = 3 * primitive->vertex_count;
    for (size_t target = 0; values && target < json_array_size(targets); target++) {
        double weight = json_number_value(json_array_get(weights, target));
        const json_t *index = json_object_get(json_array_get(targets, target), name);
        if (weight == 0 || !index)
            continue;
        if (!quarry_gltf_spend(primitive->gltf, count * sizeof *values, job))
            return false;
        float *moves = quarry_gltf_exactly(primitive->gltf, index, 3, primitive->vertex_count, job);
        if (!moves)
            return false;
        for (size_t i = 0; i < count; i++)
            values[i] += (float)(weight * moves[i]);
        quarry_free(moves);
    }
    return true;
}

bool quarry_gltf_read_vertices(quarry_gltf_primitive *primitive, const json_t *morph_weights,
                               const quarry_uv_choice *uvs, quarry_job *job) {
    float **channels = primitive->channels;
    bool ok = read_attribute(primitive, "POSITION", 3, &channels[QUARRY_POINTS], job) &&
              read_attribute(primitive, "NORMAL", 3, &channels[QUARRY_NORMALS], job) &&
              read_attribute(primitive, "TANGENT", 4, &channels[QUARRY_TANGENTS], job) &&
              read_attribute(primitive, "COLOR_0", 4, &channels[QUARRY_COLORS], job) &&
              read_attribute(primitive, "_CAVITY", 1, &channels[QUARRY_CAVITIES], job) &&
              read_numbered(primitive, "TEXCOORD", uvs->set, 2, &channels[QUARRY_UVS], job) &&
              morph(primitive, morph_weights, "POSITION", channels[QUARRY_POINTS], job) &&
              morph(primitive, morph_weights, "NORMAL", channels[QUARRY_NORMALS], job);
    for (size_t set = 0; ok && set < QUARRY_JOINT_SETS; set++)
        ok = read_numbered(primitive, "JOINTS", set, 4, &primitive->joints[set], job) &&
             read_numbered(primitive, "WEIGHTS", set, 4, &primitive->weights[set], job);
    if (!ok)
        return false;

    vec2s *uv = (vec2s *)channels[QUARRY_UVS];
    for (size_t i = 0; uv && i < primitive->vertex_count; i++)
        uv[i] = quarry_transform_uv(uvs, uv[i]);
    float *colors = channels[QUARRY_COLORS];
    for (size_t i = 0; colors && i < 4 * primitive->vertex_count; i++) {
        bool is_alpha = i % 4 == 3;
        colors[i] = glm_clamp_zo(is_alpha ? colors[i] : quarry_linear_to_srgb(colors[i]));
    }
    return true;
}

void quarry_gltf_primitive_release(quarry_gltf_primitive *primitive) {
    for (int kind = 0; kind < QUARRY_CHANNEL_COUNT; kind++)
        quarry_free(primitive->channels[kind]);
    for (int set = 0; set < QUARRY_JOINT_SETS; set++) {
        quarry_free(primitive->joints[set]);
        quarry_free(primitive->weights[set]);
    }
    quarry_free(primitive->indices);
    quarry_draco_free(primitive->draco);
    *primitive = (quarry_gltf_primitive){0};
}
