#include "formats/document/accessors.h"

#include "formats/gltf/json_walk.h"
#include "formats/gltf/read/lines.h"

#define DRACO "KHR_draco_mesh_compression"

enum {
    /* A sparse element costs its index too, and is slower to load. */
    SPARSE_IF_ONE_IN = 3,
};

static const float UNIT_LENGTH_SLACK = 1e-4f;

static bool is_kind(const char *name, const char *start) {
    return strncmp(name, start, strlen(start)) == 0;
}

bool quarry_find_attribute_format(quarry_attribute_format *format, const quarry_gltf *source,
                                  const char *name, const json_t *index, bool is_target,
                                  quarry_job *job) {
    const json_t *accessor = quarry_gltf_item(source, "accessors", index, job);
    *format = (quarry_attribute_format){
        name,
        is_target,
        quarry_gltf_component_count(quarry_gltf_text_at(accessor, "type")),
        quarry_gltf_type_of(accessor),
        json_is_true(json_object_get(accessor, "normalized")),
        quarry_gltf_is_matrix(accessor)};
    return accessor && ((format->components > 0 && quarry_gltf_type_size(format->type) > 0) ||
                        quarry_fail_damaged(job, "an accessor has no valid type"));
}

static void put_component(uint8_t *at, float value, quarry_gltf_type type, bool normalized) {
    if (type == QUARRY_GLTF_FLOAT) {
        quarry_put(at, &value, sizeof value);
        return;
    }
    double step = normalized ? quarry_gltf_normalize(1, type) : 1;
    int64_t whole = llround(fmin(fmax(value / step, INT32_MIN), UINT32_MAX));
    quarry_put(at, &whole, quarry_gltf_type_size(type)); /* the low bytes come first */
}

static void make_unit(float *vector) {
    float square = glm_vec3_norm2(vector);
    if (!(square > 0) || !isfinite(square))
        glm_vec3_copy((vec3){0, 1, 0}, vector);
    else if (fabsf(square - 1) > UNIT_LENGTH_SLACK)
        glm_vec3_normalize(vector);
}

static size_t offset_of(const quarry_attribute_format *format, int place) {
    return quarry_gltf_offset(format->type, format->components, format->is_matrix, place);
}

static uint8_t *pack(const quarry_attribute_format *format, const float *values, size_t count,
                     size_t stride, quarry_job *job) {
    bool is_direction = !format->is_target && format->components >= 3 &&
                        (is_kind(format->name, "NORMAL") || is_kind(format->name, "TANGENT"));
    size_t size = offset_of(format, format->components);
    uint8_t *packed = quarry_alloc(count, size, job);
    for (size_t i = 0; packed && i < count; i++) {
        float element[16];
        for (int c = 0; c < format->components; c++)
            element[c] = isfinite(values[i * stride + c]) ? values[i * stride + c] : 0;
        if (is_direction && format->components == 4)
            element[3] = element[3] < 0 ? -1 : 1;
        if (is_direction)
            make_unit(element);
        for (int c = 0; c < format->components; c++)
            put_component(packed + i * size + offset_of(format, c), element[c], format->type,
                          format->normalized);
    }
    return packed;
}

static json_t *last_accessor(const quarry_glb *glb) {
    const json_t *accessors = json_object_get(glb->root, "accessors");
    return json_array_get(accessors, json_array_size(accessors) - 1);
}

static bool is_zero(const float *element, int components) {
    for (int c = 0; c < components; c++) {
        if (element[c] != 0)
            return false;
    }
    return true;
}

/* `moves` is the array's data, and is left in disorder. */
static int store_sparse(quarry_glb *glb, const quarry_glb_array *array, float *moves,
                        size_t moved_count, quarry_job *job) {
    uint32_t *places = quarry_alloc(moved_count, sizeof *places, job);
    int index = places ? quarry_glb_add_bare_accessor(glb, *array, job) : -1;
    size_t width = (size_t)array->components, next = 0;
    for (size_t i = 0; index >= 0 && i < array->count && next < moved_count; i++) {
        /* A sparse accessor must have one element, so a target that is all zeros lists its last. */
        if (is_zero(moves + i * width, array->components) && i + 1 < array->count)
            continue;
        memmove(moves + next * width, moves + i * width, width * sizeof *moves);
        places[next++] = (uint32_t)i;
    }
    int place_view = index < 0 ? -1 : quarry_glb_add_view(glb, places, next * sizeof *places, job);
    int value_view =
        place_view < 0 ? -1 : quarry_glb_add_view(glb, moves, next * width * sizeof *moves, job);
    quarry_free(places);
    bool ok = value_view >= 0 &&
              quarry_json_put(last_accessor(glb), "sparse",
                              json_pack("{s:I, s:{s:i, s:i}, s:{s:i}}", "count", (json_int_t)next,
                                        "indices", "bufferView", place_view, "componentType",
                                        QUARRY_GLTF_UINT32, "values", "bufferView", value_view),
                              job);
    return ok ? index : -1;
}

int quarry_store_attribute(quarry_glb *glb, const quarry_attribute_format *format,
                           const float *values, size_t count, size_t stride, quarry_job *job) {
    quarry_attribute_format stored = *format;
    bool is_position = is_kind(format->name, "POSITION");
    if (format->is_target || is_position || is_kind(format->name, "NORMAL") ||
        is_kind(format->name, "TANGENT") || is_kind(format->name, "TEXCOORD")) {
        stored.type = QUARRY_GLTF_FLOAT;
        stored.normalized = false;
    }
    if (is_position && format->components != 3) {
        quarry_fail_damaged(job, "a primitive's positions do not have three coordinates");
        return -1;
    }
    for (size_t i = 0; is_position && !format->is_target && i < count; i++) {
        if (!isfinite(glm_vec3_norm_one((float *)values + i * stride))) {
            quarry_fail_damaged(job, "a vertex has a coordinate that is not a number");
            return -1;
        }
    }
    uint8_t *packed = pack(&stored, values, count, stride, job);
    if (!packed)
        return -1;
    quarry_glb_array array = {packed,
                              count,
                              .type = stored.type,
                              .components = stored.components,
                              .is_matrix = stored.is_matrix,
                              .normalized = stored.normalized,
                              .bounded = is_position};
    size_t moved = 0;
    for (size_t i = 0; format->is_target && i < count; i++)
        moved += !is_zero((float *)packed + i * stored.components, stored.components);
    int index = format->is_target && count > 0 && moved * SPARSE_IF_ONE_IN < count
                    ? store_sparse(glb, &array, (float *)packed, moved ? moved : 1, job)
                    : quarry_glb_add_attribute(glb, array, job);
    quarry_free(packed);
    return index;
}

/* Where the copy of an accessor is remembered. The index has been checked. */
static int *copy_of(quarry_document *document, const json_t *index) {
    return &document->copies[quarry_gltf_size(index, 0)];
}

static bool keep_name(quarry_document *document, const json_t *index, quarry_job *job) {
    const json_t *accessor = quarry_gltf_item(&document->source, "accessors", index, job);
    json_t *name = json_object_get(accessor, "name");
    return !name || quarry_json_put(last_accessor(&document->glb), "name", json_incref(name), job);
}

static bool copy_attributes(quarry_document *document, const quarry_gltf_primitive *source,
                            json_t *attributes, bool is_target, quarry_job *job) {
    const char *name;
    json_t *index;
    json_object_foreach(attributes, name, index) {
        quarry_attribute_format format;
        if (!quarry_find_attribute_format(&format, &document->source, name, index, is_target, job))
            return false;
        int *copy = copy_of(document, index);
        if (!*copy || source->draco) {
            size_t count = source->vertex_count;
            float *values = NULL;
            if (quarry_gltf_spend(&document->source, count * format.components, job))
                values = quarry_gltf_read_attribute(source, is_target ? NULL : name, index,
                                                    format.components, job);
            *copy = 1 + (values ? quarry_store_attribute(&document->glb, &format, values, count,
                                                         (size_t)format.components, job)
                                : -1);
            quarry_free(values);
            if (!*copy || !keep_name(document, index, job))
                return false;
        }
        json_integer_set(index, *copy - 1);
    }
    return true;
}

/* Strips, fans, lines and points keep their indices as they are. */
static bool copy_indices(quarry_document *document, json_t *index, size_t vertex_count,
                         quarry_job *job) {
    if (!quarry_gltf_item(&document->source, "accessors", index, job))
        return false;
    int *copy = copy_of(document, index);
    if (!*copy) {
        size_t count;
        uint32_t *corners =
            quarry_gltf_indices(&document->source, index, vertex_count, &count, job);
        *copy = 1 + (corners ? quarry_glb_add_corners(&document->glb, corners, count, job) : -1);
        quarry_free(corners);
    }
    return *copy && json_integer_set(index, *copy - 1) == 0;
}

static bool is_known_extension(const char *name) {
    return strcmp(name, QUARRY_VARIANTS) == 0 || strcmp(name, QUARRY_FEATURES) == 0 ||
           strcmp(name, QUARRY_METADATA) == 0 || strcmp(name, DRACO) == 0;
}

static bool is_no_map(void *user, json_t *object, const char *key, json_t *value) {
    (void)user, (void)object;
    return !quarry_is_texture_info(key, value);
}

void quarry_drop_data_extensions(json_t *primitive, quarry_job *job) {
    json_t *extensions = json_object_get(primitive, "extensions"), *value;
    const char *name;
    void *next;
    json_object_del(extensions, DRACO);
    json_object_foreach_safe(extensions, next, name, value) {
        if (is_known_extension(name) ||
            (!quarry_has_whole_number("", value) && quarry_json_walk(value, is_no_map, NULL)))
            continue;
        quarry_warn(job, "a changed mesh goes without its %.100s, which Quarry can't rewrite",
                    name);
        json_object_del(extensions, name);
    }
}

bool quarry_copy_primitive(quarry_document *document, json_t *primitive, quarry_job *job) {
    json_t *original = json_deep_copy(primitive);
    quarry_gltf_primitive source = {.gltf = &document->source, .json = original};
    source.vertex_count = quarry_gltf_declared_vertices(source.gltf, original);
    json_t *indices = json_object_get(primitive, "indices");
    bool ok = original || quarry_fail_memory(job);
    if (ok && quarry_gltf_extension(original, DRACO) &&
        quarry_gltf_has_lines(source.gltf, original)) {
        ok = quarry_gltf_count_points(&source, job);
        json_object_del(primitive, "indices");
    } else if (ok && quarry_gltf_extension(original, DRACO)) {
        int index =
            quarry_gltf_read_triangles(&source, job)
                ? quarry_glb_add_indices(&document->glb, source.indices, source.triangle_count, job)
                : -1;
        json_object_del(primitive, "mode");
        ok = index >= 0 && quarry_json_put(primitive, "indices", json_integer(index), job);
    } else if (ok && indices) {
        ok = copy_indices(document, indices, source.vertex_count, job);
    }
    ok = ok &&
         copy_attributes(document, &source, json_object_get(primitive, "attributes"), false, job);
    const json_t *targets = json_object_get(primitive, "targets");
    for (size_t i = 0; ok && i < json_array_size(targets); i++)
        ok = copy_attributes(document, &source, json_array_get(targets, i), true, job);
    json_object_del(json_object_get(primitive, "extensions"), DRACO);
    quarry_gltf_primitive_release(&source);
    json_decref(original);
    return ok;
}

/* Keyframes and matrices have no vertex stride, and keep the bounds that the source states. */
static int copy_plain(quarry_document *document, const json_t *index,
                      const quarry_attribute_format *format, quarry_job *job) {
    size_t count = quarry_gltf_declared_count(&document->source, index);
    size_t size = count * offset_of(format, format->components);
    float *values = quarry_gltf_exactly(&document->source, index, format->components, count, job);
    uint8_t *packed = values && quarry_gltf_spend(&document->source, size, job)
                          ? pack(format, values, count, (size_t)format->components, job)
                          : NULL;
    int view = packed ? quarry_glb_add_view(&document->glb, packed, size, job) : -1;
    quarry_free(packed);
    quarry_free(values);
    if (view < 0)
        return -1;
    json_t *accessor = json_copy(quarry_gltf_item(&document->source, "accessors", index, job));
    json_object_del(accessor, "byteOffset");
    json_object_del(accessor, "sparse");
    int copy = quarry_glb_add(&document->glb, "accessors", accessor, job);
    return copy >= 0 && quarry_json_put(accessor, "bufferView", json_integer(view), job) ? copy
                                                                                         : -1;
}

typedef struct {
    bool *is_named;
    size_t count, end; /* of the source's accessors, and of those that are named */
} accessor_marks;

static void mark_numbers(accessor_marks *marks, json_t *value) {
    size_t number = quarry_gltf_size(value, SIZE_MAX);
    if (number < marks->count) {
        marks->is_named[number] = true;
        marks->end = number < marks->end ? marks->end : number + 1;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        mark_numbers(marks, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach(value, key, member) mark_numbers(marks, member);
}

static bool mark_extensions(void *marks, json_t *object, const char *key, json_t *value) {
    json_t *extensions = strcmp(key, "extensions") == 0 ? value : NULL;
    json_object_foreach(extensions, key, object) {
        if (!is_known_extension(key))
            mark_numbers(marks, object);
    }
    return true;
}

bool quarry_pin_accessors(quarry_document *document, quarry_job *job) {
    const json_t *root = document->source.root;
    accessor_marks marks = {.count = json_array_size(json_object_get(root, "accessors"))};
    bool ok = (marks.is_named = quarry_alloc(marks.count, sizeof(bool), job)) &&
              quarry_json_walk(json_object_get(root, "meshes"), mark_extensions, &marks);
    const quarry_glb_array filler = {.count = 1, .type = QUARRY_GLTF_FLOAT, .components = 1};
    for (size_t i = 0; ok && i < marks.end; i++) {
        json_t *index = json_integer((json_int_t)i);
        quarry_attribute_format format;
        ok = !marks.is_named[i] ? quarry_glb_add_bare_accessor(&document->glb, filler, job) >= 0
                                : (index || quarry_fail_memory(job)) &&
                                      quarry_find_attribute_format(&format, &document->source, "",
                                                                   index, false, job) &&
                                      copy_plain(document, index, &format, job) >= 0;
        json_decref(index);
    }
    quarry_free(marks.is_named);
    return ok;
}

bool quarry_copy_accessor_at(quarry_document *document, json_t *object, const char *key,
                             quarry_job *job) {
    json_t *index = json_object_get(object, key);
    quarry_attribute_format format;
    if (!index)
        return true;
    if (!quarry_find_attribute_format(&format, &document->source, "", index, false, job))
        return false;
    int *copy = copy_of(document, index);
    if (!*copy)
        *copy = 1 + copy_plain(document, index, &format, job);
    return *copy && json_integer_set(index, *copy - 1) == 0;
}
