#include "formats/common/limits.h"
#include "formats/gltf/private.h"

#include <string.h>

/* Elements that are known to lie within their view. With no data, all are zero. */
typedef struct {
    const uint8_t *data;
    size_t count, stride;
    quarry_gltf_type type;
    int components;
    bool normalized, is_matrix;
} elements;

/* An accessor: its dense elements, and the sparse ones that replace some of them. */
typedef struct {
    elements dense, sparse_places, sparse_values;
} accessor;

size_t quarry_gltf_type_size(quarry_gltf_type type) {
    switch (type) {
    case QUARRY_GLTF_INT8:
    case QUARRY_GLTF_UINT8:
        return 1;
    case QUARRY_GLTF_INT16:
    case QUARRY_GLTF_UINT16:
        return 2;
    case QUARRY_GLTF_UINT32:
    case QUARRY_GLTF_FLOAT:
        return 4;
    }
    return 0;
}

double quarry_gltf_component(const uint8_t *at, quarry_gltf_type type) {
    union {
        int16_t int16;
        uint16_t uint16;
        uint32_t uint32;
        float real;
    } value;
    switch (type) {
    case QUARRY_GLTF_INT8:
        return (int8_t)*at;
    case QUARRY_GLTF_UINT8:
        return *at;
    case QUARRY_GLTF_INT16:
    case QUARRY_GLTF_UINT16:
        memcpy(&value, at, sizeof value.uint16);
        return type == QUARRY_GLTF_INT16 ? value.int16 : value.uint16;
    default:
        memcpy(&value, at, sizeof value.uint32);
        return type == QUARRY_GLTF_FLOAT ? (double)value.real : (double)value.uint32;
    }
}

float quarry_gltf_normalize(float value, quarry_gltf_type type) {
    switch (type) {
    case QUARRY_GLTF_INT8:
        return glm_max(value / INT8_MAX, -1.0f);
    case QUARRY_GLTF_UINT8:
        return value / UINT8_MAX;
    case QUARRY_GLTF_INT16:
        return glm_max(value / INT16_MAX, -1.0f);
    case QUARRY_GLTF_UINT16:
        return value / UINT16_MAX;
    default:
        return value;
    }
}

int quarry_gltf_component_count(const char *shape) {
    static const struct {
        const char *name;
        int components;
    } shapes[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                  {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
    for (size_t i = 0; i < QUARRY_COUNT(shapes); i++) {
        if (strcmp(shape, shapes[i].name) == 0)
            return shapes[i].components;
    }
    return 0;
}

size_t quarry_gltf_offset(quarry_gltf_type type, int components, bool is_matrix, int place) {
    size_t size = quarry_gltf_type_size(type);
    if (!is_matrix)
        return place * size;
    int rows = components == 4 ? 2 : components == 9 ? 3 : 4;
    return place / rows * ((rows * size + 3) & ~(size_t)3) + place % rows * size;
}

quarry_gltf_type quarry_gltf_type_of(const json_t *object) {
    size_t code = quarry_gltf_size_at(object, "componentType", 0);
    return (quarry_gltf_type)(code <= QUARRY_GLTF_FLOAT ? code : 0);
}

/* Points `found`, which has its count and type, at the view and offset that `source` names. */
static bool locate(quarry_gltf *gltf, const json_t *source, elements *found, quarry_job *job) {
    const json_t *view_index = json_object_get(source, "bufferView");
    quarry_span view;
    if (!quarry_gltf_view(gltf, view_index, &view, job))
        return false;
    size_t size =
        quarry_gltf_offset(found->type, found->components, found->is_matrix, found->components);
    size_t offset = quarry_gltf_size_at(source, "byteOffset", 0);
    found->stride = quarry_gltf_size_at(quarry_gltf_item(gltf, "bufferViews", view_index, job),
                                        "byteStride", 0);
    if (found->stride == 0)
        found->stride = size;
    if (found->count == 0)
        return true;
    if (size == 0 || found->stride < size || offset > view.size || size > view.size - offset ||
        found->count - 1 > (view.size - offset - size) / found->stride)
        return quarry_fail_damaged(
            job, "an accessor declares %zu elements, more than its view holds", found->count);
    found->data = view.data + offset;
    return true;
}

static double component(const elements *source, size_t element, int place) {
    if (!source->data)
        return 0;
    size_t offset = element * source->stride +
                    quarry_gltf_offset(source->type, source->components, source->is_matrix, place);
    return quarry_gltf_component(source->data + offset, source->type);
}

static bool is_index_list(const elements *list) {
    return list->components == 1 &&
           (list->type == QUARRY_GLTF_UINT8 || list->type == QUARRY_GLTF_UINT16 ||
            list->type == QUARRY_GLTF_UINT32);
}

static bool open_sparse(quarry_gltf *gltf, const json_t *sparse, accessor *found, quarry_job *job) {
    const json_t *places = json_object_get(sparse, "indices");
    size_t count = quarry_gltf_size_at(sparse, "count", SIZE_MAX);
    found->sparse_places =
        (elements){.count = count, .type = quarry_gltf_type_of(places), .components = 1};
    found->sparse_values = found->dense;
    found->sparse_values.count = count;
    if (!is_index_list(&found->sparse_places))
        return quarry_fail_damaged(job, "a sparse accessor's indices are not whole numbers");
    if (!locate(gltf, places, &found->sparse_places, job) ||
        !locate(gltf, json_object_get(sparse, "values"), &found->sparse_values, job))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (component(&found->sparse_places, i, 0) >= (double)found->dense.count)
            return quarry_fail_damaged(job, "a sparse accessor replaces an element past its end");
    }
    return true;
}

static bool open_accessor(quarry_gltf *gltf, const json_t *index, accessor *found,
                          quarry_job *job) {
    const json_t *source = quarry_gltf_item(gltf, "accessors", index, job);
    if (!source)
        return false;
    *found = (accessor){
        .dense = {
            .count = quarry_gltf_size_at(source, "count", SIZE_MAX),
            .type = quarry_gltf_type_of(source),
            .components = quarry_gltf_component_count(quarry_gltf_text_at(source, "type")),
            .normalized = json_is_true(json_object_get(source, "normalized")),
            .is_matrix = quarry_gltf_is_matrix(source),
        }};
    elements *dense = &found->dense;
    if (dense->count == SIZE_MAX || dense->components == 0 || !quarry_gltf_type_size(dense->type))
        return quarry_fail_damaged(job, "accessors[%zu] has no valid count or type",
                                   quarry_gltf_size(index, 0));

    bool has_view = json_object_get(source, "bufferView") != NULL;
    if (has_view && !locate(gltf, source, dense, job))
        return false;
    size_t limit = has_view ? QUARRY_MOST_VERTICES : QUARRY_MOST_IMPLIED_ELEMENTS;
    if (dense->count > limit)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "an accessor has %zu elements, and the limit is %zu; simplify the model",
                           dense->count, limit);
    const json_t *sparse = json_object_get(source, "sparse");
    return !sparse || open_sparse(gltf, sparse, found, job);
}

bool quarry_gltf_check_accessor(quarry_gltf *gltf, const json_t *index, quarry_job *job) {
    accessor unused;
    return open_accessor(gltf, index, &unused, job);
}

static void copy_floats(float *out, int components, const elements *source, size_t element) {
    if (source->data && source->type == QUARRY_GLTF_FLOAT && source->components >= components) {
        memcpy(out, source->data + element * source->stride, components * sizeof *out);
        return;
    }
    for (int i = 0; i < components; i++) {
        out[i] = i < source->components ? (float)component(source, element, i) : 1.0f;
        if (source->normalized && i < source->components)
            out[i] = quarry_gltf_normalize(out[i], source->type);
    }
}

static float *read_floats(quarry_gltf *gltf, const json_t *index, int components, size_t *count,
                          quarry_job *job) {
    accessor source;
    if (!open_accessor(gltf, index, &source, job))
        return NULL;
    float *values = quarry_alloc(source.dense.count, components * sizeof *values, job);
    if (!values)
        return NULL;
    for (size_t i = 0; i < source.dense.count; i++)
        copy_floats(values + i * components, components, &source.dense, i);
    for (size_t i = 0; i < source.sparse_places.count; i++) {
        size_t place = (size_t)component(&source.sparse_places, i, 0);
        copy_floats(values + place * components, components, &source.sparse_values, i);
    }
    *count = source.dense.count;
    return values;
}

size_t quarry_gltf_declared_count(const quarry_gltf *gltf, const json_t *index) {
    const json_t *accessors = json_object_get(gltf->root, "accessors");
    const json_t *source = json_array_get(accessors, quarry_gltf_size(index, SIZE_MAX));
    size_t count = quarry_gltf_size_at(source, "count", 0);
    return count == SIZE_MAX ? 0 : count;
}

float *quarry_gltf_exactly(quarry_gltf *gltf, const json_t *index, int components, size_t count,
                           quarry_job *job) {
    if (!quarry_gltf_item(gltf, "accessors", index, job))
        return NULL;
    size_t declared = quarry_gltf_declared_count(gltf, index);
    if (declared == count)
        return read_floats(gltf, index, components, &count, job);
    quarry_fail_damaged(job, "an accessor has %zu elements where %zu are needed", declared, count);
    return NULL;
}

float *quarry_gltf_floats(quarry_gltf *gltf, const json_t *index, int components, size_t *count,
                          quarry_job *job) {
    float *values = read_floats(gltf, index, components, count, job);
    for (size_t i = 0; values && i < *count * components; i++) {
        if (!isfinite(values[i])) {
            quarry_free(values);
            quarry_fail_damaged(job, "an accessor holds a value that is not a finite number");
            return NULL;
        }
    }
    return values;
}

uint32_t *quarry_gltf_indices(quarry_gltf *gltf, const json_t *index, size_t vertex_count,
                              size_t *count, quarry_job *job) {
    accessor source;
    if (!open_accessor(gltf, index, &source, job))
        return NULL;
    if (!is_index_list(&source.dense)) {
        quarry_fail_damaged(job, "a primitive's indices are not unsigned whole numbers");
        return NULL;
    }
    uint32_t *indices = quarry_alloc(source.dense.count, sizeof *indices, job);
    if (!indices)
        return NULL;
    for (size_t i = 0; i < source.dense.count; i++)
        indices[i] = (uint32_t)component(&source.dense, i, 0);
    for (size_t i = 0; i < source.sparse_places.count; i++) {
        size_t place = (size_t)component(&source.sparse_places, i, 0);
        indices[place] = (uint32_t)component(&source.sparse_values, i, 0);
    }
    for (size_t i = 0; i < source.dense.count; i++) {
        if (indices[i] >= vertex_count) {
            quarry_fail_damaged(job, "a triangle uses vertex %u of %zu", indices[i], vertex_count);
            quarry_free(indices);
            return NULL;
        }
    }
    *count = source.dense.count;
    return indices;
}
