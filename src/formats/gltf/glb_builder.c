/* The GLB container, its views and its accessors. */
#include "formats/gltf/glb_builder.h"

#include "formats/annex/credit.h"
#include "formats/gltf/private.h"

#include <meshoptimizer.h>
#include <string.h>

#define MESHOPT "EXT_meshopt_compression"

enum {
    FLOAT_DIGITS = 9,
    DOUBLE_DIGITS = 17,
};

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

json_t *quarry_json_floats(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_real(values[i])) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

bool quarry_glb_start(quarry_glb *glb, bool compress, quarry_job *job) {
    *glb = (quarry_glb){.compress = compress};
    glb->root = json_pack("{s:{s:s,s:s}}", "asset", "version", "2.0", "generator",
                          "Quarry " QUARRY_VERSION);
    return glb->root || quarry_fail_memory(job);
}

bool quarry_glb_set_credit(quarry_glb *glb, const char *credit, quarry_job *job) {
    return quarry_credit_asset(json_object_get(glb->root, "asset"), credit, job);
}

void quarry_glb_release(quarry_glb *glb) {
    json_decref(glb->root);
    json_decref(glb->mappings);
    json_decref(glb->scene_extras);
    quarry_bytes_free(&glb->binary);
    *glb = (quarry_glb){0};
}

int quarry_glb_add(quarry_glb *glb, const char *list, json_t *item, quarry_job *job) {
    if (!json_object_get(glb->root, list))
        json_object_set_new(glb->root, list, json_array());
    json_t *items = json_object_get(glb->root, list);
    if (json_array_append_new(items, item) == 0)
        return (int)json_array_size(items) - 1;
    quarry_fail_memory(job);
    return -1;
}

int quarry_glb_add_once(quarry_glb *glb, const char *list, size_t first, json_t *item,
                        quarry_job *job) {
    const json_t *items = json_object_get(glb->root, list);
    for (size_t i = first; i < json_array_size(items); i++) {
        if (json_equal(json_array_get(items, i), item)) {
            json_decref(item);
            return (int)i;
        }
    }
    return quarry_glb_add(glb, list, item, job);
}

bool quarry_glb_declare(quarry_glb *glb, const char *extension, bool required, quarry_job *job) {
    return quarry_glb_add_once(glb, "extensionsUsed", 0, json_string(extension), job) >= 0 &&
           (!required ||
            quarry_glb_add_once(glb, "extensionsRequired", 0, json_string(extension), job) >= 0);
}

static json_t *make_range(int buffer, size_t offset, size_t size) {
    return json_pack("{s:i,s:I,s:I}", "buffer", buffer, "byteOffset", (json_int_t)offset,
                     "byteLength", (json_int_t)size);
}

/* Appends to the binary chunk, and returns the object that says where. */
static json_t *store(quarry_glb *glb, const void *data, size_t size, quarry_job *job) {
    size_t offset = glb->binary.size;
    uint8_t *place = quarry_bytes_extend(&glb->binary, padded(size), job);
    if (!place)
        return NULL;
    if (size > 0)
        memcpy(place, data, size);
    return make_range(0, offset, size);
}

int quarry_glb_add_view(quarry_glb *glb, const void *data, size_t size, quarry_job *job) {
    return quarry_glb_add(glb, "bufferViews", store(glb, data, size, job), job);
}

/* The view lies in a second buffer that has no bytes, and its extension points at the stream. */
static json_t *store_compressed(quarry_glb *glb, quarry_span stream, size_t count, size_t stride,
                                const char *mode, quarry_job *job) {
    json_t *extension = store(glb, stream.data, stream.size, job);
    json_t *view = make_range(1, glb->unpacked_size, count * stride);
    glb->unpacked_size += padded(count * stride);
    bool ok = quarry_json_put(extension, "byteStride", json_integer((json_int_t)stride), job) &&
              quarry_json_put(extension, "count", json_integer((json_int_t)count), job) &&
              quarry_json_put(extension, "mode", json_string(mode), job) &&
              quarry_json_put(view, "extensions", json_pack("{s:O}", MESHOPT, extension), job) &&
              quarry_glb_declare(glb, MESHOPT, true, job);
    json_decref(extension);
    if (ok)
        return view;
    json_decref(view);
    return NULL;
}

static json_t *store_vertices(quarry_glb *glb, const uint8_t *data, size_t count, size_t stride,
                              quarry_job *job) {
    if (!glb->compress)
        return store(glb, data, count * stride, job);
    size_t size = meshopt_encodeVertexBufferBound(count, stride);
    uint8_t *stream = quarry_alloc(size, 1, job);
    if (!stream)
        return NULL;
    /* The extension fixes the codecs' versions, whatever the library prefers. */
    meshopt_encodeVertexVersion(0);
    size = meshopt_encodeVertexBuffer(stream, size, data, count, stride);
    json_t *view =
        store_compressed(glb, (quarry_span){stream, size}, count, stride, "ATTRIBUTES", job);
    quarry_free(stream);
    return view;
}

static json_t *store_indices(quarry_glb *glb, const uint32_t *indices, size_t count,
                             uint32_t highest, size_t stride, quarry_job *job) {
    if (!glb->compress && stride == sizeof *indices)
        return store(glb, indices, count * stride, job);
    size_t size =
        glb->compress ? meshopt_encodeIndexBufferBound(count, highest + 1) : count * stride;
    void *converted = quarry_alloc(size, 1, job);
    if (!converted)
        return NULL;
    json_t *view;
    if (glb->compress) {
        meshopt_encodeIndexVersion(1);
        size = meshopt_encodeIndexBuffer(converted, size, indices, count);
        view =
            store_compressed(glb, (quarry_span){converted, size}, count, stride, "TRIANGLES", job);
    } else {
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)converted)[i] = (uint16_t)indices[i];
        view = store(glb, converted, size, job);
    }
    quarry_free(converted);
    return view;
}

static bool put_bounds(json_t *accessor, const quarry_glb_array *array, quarry_job *job) {
    vec4s low = glms_vec4_fill(INFINITY);
    vec4s high = glms_vec4_fill(-INFINITY);
    size_t type_size = quarry_gltf_type_size(array->type);
    for (size_t i = 0; i < array->count; i++) {
        const uint8_t *element = (const uint8_t *)array->data + i * array->stride;
        for (int c = 0; c < array->components; c++) {
            float value = (float)quarry_gltf_component(element + c * type_size, array->type);
            if (!isfinite(value))
                return quarry_fail(job, QUARRY_BAD_MESH, "vertex %zu is not a finite number", i);
            low.raw[c] = glm_min(low.raw[c], value);
            high.raw[c] = glm_max(high.raw[c], value);
        }
    }
    return quarry_json_put(accessor, "min", quarry_json_floats(low.raw, array->components), job) &&
           quarry_json_put(accessor, "max", quarry_json_floats(high.raw, array->components), job);
}

int quarry_glb_add_bare_accessor(quarry_glb *glb, quarry_glb_array array, quarry_job *job) {
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    int shape =
        array.components > 4 ? 5 + (array.components > 9) : array.components - !array.is_matrix;
    if (array.stride == 0)
        array.stride = quarry_gltf_type_size(array.type) * array.components;
    json_t *accessor = json_pack("{s:i,s:I,s:s,s:O*}", "componentType", array.type, "count",
                                 (json_int_t)array.count, "type", shapes[shape], "normalized",
                                 array.normalized ? json_true() : NULL);
    int index = quarry_glb_add(glb, "accessors", accessor, job);
    return index >= 0 && (!array.bounded || put_bounds(accessor, &array, job)) ? index : -1;
}

/* Takes the reference to `view`. */
static int add_accessor(quarry_glb *glb, json_t *view, int target, const quarry_glb_array *array,
                        quarry_job *job) {
    int view_index = quarry_glb_add(glb, "bufferViews", view, job);
    if (view_index < 0 || !quarry_json_put(view, "target", json_integer(target), job))
        return -1;
    int index = quarry_glb_add_bare_accessor(glb, *array, job);
    if (index < 0)
        return -1;
    json_t *accessor = json_array_get(json_object_get(glb->root, "accessors"), index);
    return quarry_json_put(accessor, "bufferView", json_integer(view_index), job) ? index : -1;
}

int quarry_glb_add_attribute(quarry_glb *glb, quarry_glb_array array, quarry_job *job) {
    size_t size =
        quarry_gltf_offset(array.type, array.components, array.is_matrix, array.components);
    size_t stride = padded(size);
    if (array.stride == 0)
        array.stride = size;

    uint8_t *packed = NULL;
    if (array.stride != size || size != stride) {
        packed = quarry_alloc(array.count, stride, job);
        if (!packed)
            return -1;
        for (size_t i = 0; i < array.count; i++)
            memcpy(packed + i * stride, (const uint8_t *)array.data + i * array.stride, size);
    }
    json_t *view = store_vertices(glb, packed ? packed : array.data, array.count, stride, job);
    quarry_free(packed);

    int index = add_accessor(glb, view, GLB_VERTEX_TARGET, &array, job);
    if (index < 0 || !quarry_json_put(view, "byteStride", json_integer((json_int_t)stride), job))
        return -1;
    return index;
}

bool quarry_glb_filter_last_view(quarry_glb *glb, const char *filter, quarry_job *job) {
    const json_t *views = json_object_get(glb->root, "bufferViews");
    const json_t *view = json_array_get(views, json_array_size(views) - 1);
    return quarry_json_put(quarry_gltf_extension(view, MESHOPT), "filter", json_string(filter),
                           job);
}

/* The exponential filter, with one exponent for all: then neighbours differ only in their low
 * bytes, and the stream is as short as one of whole numbers. */
int quarry_glb_add_floats(quarry_glb *glb, float *values, size_t count, int width, int bits,
                          quarry_job *job) {
    const float most = (1 << 23) - 1, steps_a_unit = (float)(1 << bits);
    size_t stride = width * sizeof *values;
    if (!glb->compress)
        return quarry_glb_add_view(glb, values, count * stride, job);
    uint32_t *words = quarry_alloc(count, stride, job);
    if (!words)
        return -1;
    for (size_t i = 0; i < count * width; i++) {
        int32_t steps = (int32_t)lrintf(glm_clamp(values[i] * steps_a_unit, -most, most));
        values[i] = (float)steps / steps_a_unit;
        words[i] = ((uint32_t)steps & 0xffffff) | (uint32_t)-bits << 24;
    }
    json_t *view = store_vertices(glb, (const uint8_t *)words, count, stride, job);
    quarry_free(words);
    int index = quarry_glb_add(glb, "bufferViews", view, job);
    return index >= 0 && quarry_glb_filter_last_view(glb, "EXPONENTIAL", job) ? index : -1;
}

int quarry_glb_add_corners(quarry_glb *glb, const uint32_t *indices, size_t count,
                           quarry_job *job) {
    quarry_glb_array array = {.count = count, .components = 1};
    uint32_t highest = 0;
    for (size_t i = 0; i < array.count; i++)
        highest = indices[i] > highest ? indices[i] : highest;
    /* A type's greatest value is reserved for restarting strips. */
    array.type = highest < UINT16_MAX ? QUARRY_GLTF_UINT16 : QUARRY_GLTF_UINT32;
    json_t *view =
        store_indices(glb, indices, array.count, highest, quarry_gltf_type_size(array.type), job);
    return add_accessor(glb, view, GLB_INDEX_TARGET, &array, job);
}

int quarry_glb_add_indices(quarry_glb *glb, const uint32_t *indices, size_t triangle_count,
                           quarry_job *job) {
    return quarry_glb_add_corners(glb, indices, 3 * triangle_count, job);
}

static bool add_default_scene(quarry_glb *glb, quarry_job *job) {
    const json_t *nodes = json_object_get(glb->root, "nodes");
    size_t count = json_array_size(nodes);
    bool *is_child = quarry_alloc(count, sizeof *is_child, job);
    if (!is_child)
        return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++)
            is_child[json_integer_value(json_array_get(children, j))] = true;
    }
    json_t *roots = json_array();
    bool ok = quarry_glb_add(glb, "scenes", json_pack("{s:o}", "nodes", roots), job) >= 0;
    for (size_t i = 0; ok && i < count; i++)
        ok = is_child[i] || json_array_append_new(roots, json_integer((json_int_t)i)) == 0;
    quarry_free(is_child);
    return ok || quarry_fail_memory(job);
}

static bool complete_json(quarry_glb *glb, quarry_job *job) {
    if (json_object_get(glb->root, "nodes") && !json_object_get(glb->root, "scenes") &&
        !add_default_scene(glb, job))
        return false;
    if (json_object_get(glb->root, "scenes") && !json_object_get(glb->root, "scene") &&
        !quarry_json_put(glb->root, "scene", json_integer(0), job))
        return false;
    if (glb->scene_extras && !quarry_json_put(quarry_glb_item(glb, "scenes", 0), "extras",
                                              json_incref(glb->scene_extras), job))
        return false;

    json_object_del(glb->root, "buffers");
    if (glb->binary.size == 0)
        return true;
    json_t *stored = json_pack("{s:I}", "byteLength", (json_int_t)glb->binary.size);
    if (quarry_glb_add(glb, "buffers", stored, job) < 0)
        return false;
    if (glb->unpacked_size == 0)
        return true;
    json_t *fallback = json_pack("{s:I,s:{s:{s:b}}}", "byteLength", (json_int_t)glb->unpacked_size,
                                 "extensions", MESHOPT, "fallback", true);
    return quarry_glb_add(glb, "buffers", fallback, job) >= 0;
}

static bool append_json_chunk(quarry_bytes *file, const quarry_glb *glb, quarry_job *job) {
    const json_t *root = glb->root;
    size_t flags =
        JSON_COMPACT | JSON_REAL_PRECISION(glb->keeps_doubles ? DOUBLE_DIGITS : FLOAT_DIGITS);
    size_t size = json_dumpb(root, NULL, 0, flags);
    glb_chunk_header chunk = {(uint32_t)padded(size), GLB_JSON_CHUNK};
    if (!quarry_bytes_append(file, &chunk, sizeof chunk, job))
        return false;
    char *text = (char *)quarry_bytes_extend(file, chunk.size, job);
    if (!text)
        return false;
    memset(text, ' ', chunk.size);
    return (size > 0 && json_dumpb(root, text, size, flags) == size) || quarry_fail_memory(job);
}

/* All that comes before the binary data. */
static bool make_front(quarry_bytes *front, quarry_glb *glb, quarry_job *job) {
    glb_chunk_header chunk = {(uint32_t)glb->binary.size, GLB_BINARY_CHUNK};
    if (!complete_json(glb, job) || !quarry_bytes_extend(front, sizeof(glb_header), job) ||
        !append_json_chunk(front, glb, job) ||
        (glb->binary.size > 0 && !quarry_bytes_append(front, &chunk, sizeof chunk, job)))
        return false;
    size_t size = front->size + glb->binary.size;
    if (size > UINT32_MAX)
        return quarry_fail(job, QUARRY_TOO_LARGE, "a GLB can't hold more than 4 GB; write a PLY");
    glb_header header = {GLB_MAGIC, 2, (uint32_t)size};
    memcpy(front->data, &header, sizeof header);
    return true;
}

bool quarry_glb_finish(quarry_glb *glb, quarry_bytes *file, quarry_job *job) {
    *file = (quarry_bytes){0};
    quarry_bytes front = {0};
    size_t binary_size = glb->binary.size;
    bool ok = make_front(&front, glb, job) && quarry_bytes_extend(&glb->binary, front.size, job);
    /* Moving the data up costs less than the page faults of a second buffer. */
    if (ok) {
        *file = glb->binary;
        glb->binary = (quarry_bytes){0};
        memmove(file->data + front.size, file->data, binary_size);
        memcpy(file->data, front.data, front.size);
    }
    quarry_bytes_free(&front);
    return ok;
}
