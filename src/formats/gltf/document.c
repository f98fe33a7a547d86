#include "formats/common/json.h"
#include "formats/common/limits.h"
#include "formats/gltf/private.h"

#include <float.h>
#include <string.h>

const char *const quarry_gltf_alpha_modes[3] = {"OPAQUE", "MASK", "BLEND"};

/* Beginnings of the names of extensions that Quarry reads, or that leave the surface as it is. */
static const char *const known_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_lights_",
    "KHR_mesh_quantization",
    "KHR_draco_mesh_compression",
    "KHR_materials_",
    "MSFT_lod",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "KHR_node_",
    "KHR_animation_pointer",
    "KHR_xmp_json_ld",
};

size_t quarry_gltf_size(const json_t *value, size_t fallback) {
    if (!value)
        return fallback;
    double number = json_number_value(value);
    bool whole = json_is_number(value) && number >= 0 && number < 0x1p53 && number == floor(number);
    return whole ? (size_t)number : SIZE_MAX;
}

const char *quarry_gltf_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *quarry_gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

bool quarry_gltf_numbers(const json_t *array, float *values, size_t count) {
    if (!json_is_array(array) || json_array_size(array) != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(array, i);
        if (!json_is_number(item) || fabs(json_number_value(item)) > FLT_MAX)
            return false;
    }
    for (size_t i = 0; i < count; i++)
        values[i] = (float)json_number_value(json_array_get(array, i));
    return true;
}

json_t *quarry_gltf_item(const quarry_gltf *gltf, const char *list, const json_t *index,
                         quarry_job *job) {
    size_t place = quarry_gltf_size(index, SIZE_MAX);
    json_t *item = json_array_get(json_object_get(gltf->root, list), place);
    if (json_is_object(item))
        return item;
    if (place == SIZE_MAX)
        quarry_fail_damaged(job, "a reference to one of the %s is missing or not a number", list);
    else
        quarry_fail_damaged(job, "%s[%zu] is used but does not exist", list, place);
    return NULL;
}

bool quarry_gltf_spend(quarry_gltf *gltf, size_t size, quarry_job *job) {
    if (size > QUARRY_MOST_FILE_BYTES - gltf->unpacked_bytes)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "its data unpacks to more than the limit of %zu MB; simplify or split "
                           "the model",
                           QUARRY_MOST_FILE_BYTES >> 20);
    gltf->unpacked_bytes += size;
    return true;
}

/* Finds the JSON and the binary chunk, and passes over chunks of other types. */
static bool split_glb(quarry_span file, quarry_span *json, quarry_span *binary, quarry_job *job) {
    glb_header header;
    if (file.size < sizeof header)
        return quarry_fail_damaged(job, "the file is cut off in its header");
    memcpy(&header, file.data, sizeof header);
    if (header.version != 2)
        return quarry_fail(job, QUARRY_UNSUPPORTED, "this is GLB version %u; export it as glTF 2.0",
                           header.version);
    if (header.size > file.size)
        return quarry_fail_damaged(job, "the file is cut off: it has %zu of its %u bytes",
                                   file.size, header.size);

    *json = (quarry_span){0};
    glb_chunk_header chunk;
    for (size_t at = sizeof header; at + sizeof chunk <= header.size; at += chunk.size) {
        memcpy(&chunk, file.data + at, sizeof chunk);
        at += sizeof chunk;
        if (chunk.size > file.size - at)
            return quarry_fail_damaged(job, "a chunk runs past the end of the file");
        if (chunk.type == GLB_JSON_CHUNK && !json->data)
            *json = (quarry_span){file.data + at, chunk.size};
        if (chunk.type == GLB_BINARY_CHUNK && !binary->data)
            *binary = (quarry_span){file.data + at, chunk.size};
    }
    return json->data || quarry_fail_damaged(job, "the GLB has no JSON chunk");
}

static bool parse_json(quarry_gltf *gltf, quarry_span text, quarry_job *job) {
    if (text.size > QUARRY_MOST_JSON_BYTES)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "its JSON is past the limit of %zu MB; export it as GLB",
                           QUARRY_MOST_JSON_BYTES >> 20);
    /* Some exporters pad the chunk with zeros instead of spaces. */
    while (text.size > 0 && text.data[text.size - 1] <= ' ')
        text.size--;

    json_error_t error = {0};
    gltf->root = quarry_json_parse(text, 0, &error);
    if (gltf->root)
        return true;
    if (error.text[0] == '\0' || json_error_code(&error) == json_error_out_of_memory)
        return quarry_fail_memory(job);
    bool cut_off = json_error_code(&error) == json_error_premature_end_of_input;
    return quarry_fail_damaged(job, "its JSON is %s at line %d (%s)",
                               cut_off ? "cut off" : "damaged", error.line, error.text);
}

static bool is_known_extension(const char *name) {
    for (size_t i = 0; i < QUARRY_COUNT(known_extensions); i++) {
        if (strncmp(name, known_extensions[i], strlen(known_extensions[i])) == 0)
            return true;
    }
    return false;
}

static bool check_supported(const quarry_gltf *gltf, quarry_job *job) {
    const json_t *root = gltf->root;
    const json_t *asset = json_object_get(root, "asset");
    if (!json_is_object(asset))
        return quarry_fail(job, QUARRY_BAD_FILE,
                           "this is JSON but not glTF (it has no \"asset\"); if it is a server's "
                           "error, download the model again");
    const char *version = quarry_gltf_text_at(asset, "version");
    if (version[0] != '\0' && version[0] != '2')
        return quarry_fail(job, QUARRY_UNSUPPORTED, "this is glTF %.20s; export it as glTF 2.0",
                           version);

    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_known_extension(name) && !(gltf->is_for_shape && strstr(name, "_texture_")))
            return quarry_fail(job, QUARRY_UNSUPPORTED,
                               "it requires the glTF extension %.100s, which Quarry can't read; "
                               "export it without that extension%s",
                               name, strstr(name, "texture") ? ", with PNG or JPEG textures" : "");
    }
    return true;
}

static bool fill(quarry_gltf *gltf, quarry_span file, const char *folder, quarry_job *job) {
    quarry_span json = file;
    if (quarry_span_starts_with(file, "glTF") && !split_glb(file, &json, &gltf->binary_chunk, job))
        return false;
    if (!parse_json(gltf, json, job) || !check_supported(gltf, job))
        return false;

    size_t buffer_count = json_array_size(json_object_get(gltf->root, "buffers"));
    size_t view_count = json_array_size(json_object_get(gltf->root, "bufferViews"));
    gltf->buffers = quarry_alloc(buffer_count, sizeof(quarry_bytes), job);
    gltf->decoded_views = quarry_alloc(view_count, sizeof(quarry_bytes), job);
    if (!gltf->buffers || !gltf->decoded_views)
        return false;
    gltf->buffer_count = buffer_count;
    gltf->view_count = view_count;
    if (folder)
        gltf->folder = quarry_duplicate(folder, strlen(folder) + 1, 1, job);
    return !folder || gltf->folder;
}

static bool fill_or_release(quarry_gltf *gltf, quarry_span file, const char *folder,
                            quarry_job *job) {
    if (fill(gltf, file, folder, job))
        return true;
    quarry_gltf_release(gltf);
    return false;
}

bool quarry_gltf_parse(quarry_gltf *gltf, quarry_span file, const char *folder, quarry_job *job) {
    *gltf = (quarry_gltf){0};
    return fill_or_release(gltf, file, folder, job);
}

bool quarry_gltf_parse_shape(quarry_gltf *gltf, quarry_span file, const char *folder,
                             quarry_job *job) {
    *gltf = (quarry_gltf){.is_for_shape = true};
    return fill_or_release(gltf, file, folder, job);
}

void quarry_gltf_release(quarry_gltf *gltf) {
    for (size_t i = 0; i < gltf->buffer_count; i++)
        quarry_bytes_free(&gltf->buffers[i]);
    for (size_t i = 0; i < gltf->view_count; i++)
        quarry_bytes_free(&gltf->decoded_views[i]);
    quarry_free(gltf->buffers);
    quarry_free(gltf->decoded_views);
    quarry_free(gltf->folder);
    json_decref(gltf->root);
    *gltf = (quarry_gltf){0};
}
