/* Buffers, the views into them, and the images that either may hold. */
#include "formats/common/linked_file.h"
#include "formats/gltf/private.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    LONGEST_MESHOPT_STRIDE = 256,
    /* The densest that meshopt's second vertex codec packs constant data. */
    BEST_MESHOPT_RATIO = 1024,
    SECOND_VERTEX_CODEC = 0xa1,
};

static bool load_buffer(quarry_gltf *gltf, const json_t *index, quarry_span *bytes,
                        quarry_job *job) {
    const json_t *buffer = quarry_gltf_item(gltf, "buffers", index, job);
    if (!buffer)
        return false;
    size_t place = quarry_gltf_size(index, 0);
    const char *uri = quarry_gltf_text_at(buffer, "uri");
    if (uri[0] == '\0') {
        *bytes = gltf->binary_chunk;
        return (place == 0 && bytes->data) ||
               quarry_fail_damaged(job, "buffers[%zu] has no data", place);
    }
    quarry_bytes *loaded = &gltf->buffers[place];
    if (!loaded->data && !(quarry_uri_read(loaded, gltf->folder, uri, QUARRY_MESH_LIMIT, job) &&
                           quarry_gltf_spend(gltf, loaded->size, job)))
        return false;
    *bytes = quarry_span_of(loaded);
    return true;
}

/* `range` is a view or its meshopt extension: both name a buffer, an offset and a length. */
static bool find_range(quarry_gltf *gltf, const json_t *range, quarry_span *bytes,
                       quarry_job *job) {
    quarry_span buffer;
    if (!load_buffer(gltf, json_object_get(range, "buffer"), &buffer, job))
        return false;
    size_t offset = quarry_gltf_size_at(range, "byteOffset", 0);
    size_t size = quarry_gltf_size_at(range, "byteLength", SIZE_MAX);
    if (offset > buffer.size || size > buffer.size - offset)
        return quarry_fail_damaged(
            job, "a view reaches past the %zu bytes of its buffer, which may be cut off",
            buffer.size);
    *bytes = (quarry_span){buffer.data + offset, size};
    return true;
}

static bool fail_newer_codec(quarry_job *job) {
    return quarry_fail(job, QUARRY_UNSUPPORTED,
                       "it uses the newer meshopt codec (KHR_meshopt_compression), which this "
                       "build can't decode; pack it with gltfpack -cc instead of -cz");
}

/* meshoptimizer asserts its preconditions, so they are all tested here first. */
static bool decode_stream(uint8_t *out, size_t count, size_t stride, const char *mode,
                          quarry_span packed) {
    bool holds_indices = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride % 4 == 0)
        return meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size) == 0;
    if (strcmp(mode, "TRIANGLES") == 0 && holds_indices && count % 3 == 0)
        return meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size) == 0;
    if (strcmp(mode, "INDICES") == 0 && holds_indices)
        return meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size) == 0;
    return false;
}

static bool undo_filter(uint8_t *data, size_t count, size_t stride, const char *filter,
                        quarry_job *job) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0)
        meshopt_decodeFilterExp(data, count, stride);
#if MESHOPTIMIZER_VERSION >= 1000
    else if (strcmp(filter, "COLOR") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterColor(data, count, stride);
#endif
    else if (strcmp(filter, "COLOR") == 0)
        return fail_newer_codec(job);
    else if (filter[0] != '\0' && strcmp(filter, "NONE") != 0)
        return quarry_fail_damaged(job, "the meshopt filter %.40s does not fit its data", filter);
    return true;
}

static bool unpack(quarry_gltf *gltf, const json_t *meshopt, quarry_bytes *decoded,
                   quarry_job *job) {
    quarry_span packed;
    if (!find_range(gltf, meshopt, &packed, job))
        return false;
    size_t count = quarry_gltf_size_at(meshopt, "count", SIZE_MAX);
    size_t stride = quarry_gltf_size_at(meshopt, "byteStride", 0);
    if (stride == 0 || stride > LONGEST_MESHOPT_STRIDE || packed.size == 0 ||
        count > packed.size * BEST_MESHOPT_RATIO / stride)
        return quarry_fail_damaged(job, "a meshopt stream declares more than it can hold");
    if (!quarry_gltf_spend(gltf, count * stride, job))
        return false;
    decoded->data = quarry_alloc(count * stride + 1, 1, job);
    if (!decoded->data)
        return false;
    decoded->size = count * stride;

    if (decode_stream(decoded->data, count, stride, quarry_gltf_text_at(meshopt, "mode"), packed))
        return undo_filter(decoded->data, count, stride, quarry_gltf_text_at(meshopt, "filter"),
                           job);
    if (packed.data[0] == SECOND_VERTEX_CODEC && MESHOPTIMIZER_VERSION < 230)
        return fail_newer_codec(job);
    return quarry_fail_damaged(job, "a meshopt stream is damaged");
}

bool quarry_gltf_view(quarry_gltf *gltf, const json_t *index, quarry_span *bytes, quarry_job *job) {
    const json_t *view = quarry_gltf_item(gltf, "bufferViews", index, job);
    if (!view)
        return false;
    const json_t *meshopt = quarry_gltf_extension(view, "EXT_meshopt_compression");
    if (!meshopt)
        meshopt = quarry_gltf_extension(view, "KHR_meshopt_compression");
    if (!meshopt)
        return find_range(gltf, view, bytes, job);

    quarry_bytes *decoded = &gltf->decoded_views[quarry_gltf_size(index, 0)];
    if (!decoded->data && !unpack(gltf, meshopt, decoded, job)) {
        quarry_bytes_free(decoded);
        return false;
    }
    *bytes = quarry_span_of(decoded);
    return true;
}

bool quarry_gltf_image(quarry_gltf *gltf, const json_t *index, quarry_bytes *encoded,
                       quarry_job *job) {
    *encoded = (quarry_bytes){0};
    const json_t *image = quarry_gltf_item(gltf, "images", index, job);
    if (!image)
        return false;
    const char *uri = quarry_gltf_text_at(image, "uri");
    quarry_span view;
    bool ok = uri[0] ? quarry_uri_read(encoded, gltf->folder, uri, QUARRY_PICTURE_LIMIT, job)
                     : quarry_gltf_view(gltf, json_object_get(image, "bufferView"), &view, job) &&
                           quarry_bytes_append(encoded, view.data, view.size, job);
    if (ok && quarry_gltf_spend(gltf, encoded->size, job))
        return true;
    quarry_bytes_free(encoded);
    return false;
}

quarry_span quarry_gltf_image_name(const json_t *image) {
    quarry_span uri = quarry_span_of_text(quarry_gltf_text_at(image, "uri"));
    return uri.size == 0 || quarry_span_starts_with(uri, "data:")
               ? quarry_span_of_text("an embedded image")
               : uri;
}
