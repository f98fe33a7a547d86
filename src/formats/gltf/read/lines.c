#include "formats/gltf/read/lines.h"

#include "formats/annex/fine_color.h"

enum {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
};

static size_t mode_of(const json_t *primitive) {
    return quarry_gltf_size_at(primitive, "mode", SIZE_MAX);
}

bool quarry_gltf_has_lines(const quarry_gltf *gltf, const json_t *primitive) {
    return mode_of(primitive) <= MODE_LINE_STRIP &&
           quarry_gltf_declared_vertices(gltf, primitive) > 0;
}

static void move_channel(quarry_gltf_primitive *primitive, quarry_channel_kind from,
                         quarry_channel_kind to) {
    primitive->channels[to] = primitive->channels[from];
    primitive->channels[from] = NULL;
}

bool quarry_gltf_read_lines(quarry_gltf_primitive *primitive, size_t *corner_count,
                            const json_t *morph_weights, const quarry_uv_choice *uvs,
                            quarry_job *job) {
    if (!quarry_gltf_count_points(primitive, job))
        return false;
    const json_t *index = primitive->draco ? NULL : json_object_get(primitive->json, "indices");
    *corner_count = primitive->vertex_count;
    if ((index && !(primitive->indices = quarry_gltf_indices(
                        primitive->gltf, index, primitive->vertex_count, corner_count, job))) ||
        !quarry_gltf_read_vertices(primitive, morph_weights, uvs, job))
        return false;
    move_channel(primitive, QUARRY_COLORS, QUARRY_LINE_COLORS);
    move_channel(primitive, QUARRY_NORMALS, QUARRY_LINE_NORMALS);
    move_channel(primitive, QUARRY_UVS, QUARRY_LINE_UVS);
    move_channel(primitive, QUARRY_TANGENTS, QUARRY_LINE_TANGENTS);
    move_channel(primitive, QUARRY_CAVITIES, QUARRY_LINE_CAVITIES);
    return true;
}

bool quarry_gltf_join_points(quarry_builder *builder, const quarry_gltf_primitive *primitive,
                             size_t count, size_t first, quarry_job *job) {
    const uint32_t *corners = primitive->indices;
    size_t mode = mode_of(primitive->json);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i += mode == MODE_LINES ? 2 : 1) {
        size_t next = mode == MODE_POINTS ? i : mode == MODE_LINE_LOOP ? (i + 1) % count : i + 1;
        if (next < count)
            ok = quarry_builder_add_line(builder, (uint32_t)(first + (corners ? corners[i] : i)),
                                         (uint32_t)(first + (corners ? corners[next] : next)), job);
    }
    return ok;
}

static const json_t *material_of(const quarry_gltf *gltf, const json_t *primitive) {
    return json_array_get(json_object_get(gltf->root, "materials"),
                          quarry_gltf_size_at(primitive, "material", SIZE_MAX));
}

bool quarry_gltf_lines_need_material(const quarry_gltf *gltf, const json_t *primitive) {
    const json_t *material = material_of(gltf, primitive);
    const json_t *pbr = json_object_get(material, "pbrMetallicRoughness");
    return json_object_size(material) > (pbr != NULL) ||
           json_object_size(pbr) > (json_object_get(pbr, "baseColorFactor") != NULL) ||
           quarry_gltf_extension(primitive, QUARRY_VARIANTS);
}

vec4s quarry_gltf_line_color(const quarry_gltf *gltf, const json_t *primitive) {
    const json_t *pbr = json_object_get(material_of(gltf, primitive), "pbrMetallicRoughness");
    vec4s color = glms_vec4_one();
    quarry_gltf_numbers(json_object_get(pbr, "baseColorFactor"), color.raw, 4);
    return quarry_srgb_color(color);
}
