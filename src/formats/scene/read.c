#include "formats/common/json.h"
#include "formats/scene/scene_file.h"

#include "formats/annex/credit.h"
#include "formats/codecs/image_file.h"
#include "formats/gltf/private.h"
#include "formats/scene/limits.h"
#include "formats/scene/numbers.h"

#include <stdio.h>
#include <string.h>
#include <webp/decode.h>

enum {
    WEBP_LOSSLESS_FORMAT = 2
};

static json_t *scene_data(const json_t *root) {
    return json_object_get(json_object_get(root, "extras"), "quarry");
}

/* Engine rocks keep facts under the same key, but have no kind. */
static bool has_scene_data(const json_t *root) {
    return json_object_get(scene_data(root), "kind") != NULL;
}

static bool read_kind(quarry_scene *scene, const json_t *root, quarry_job *job) {
    const json_t *data = scene_data(root);
    size_t version = quarry_gltf_size_at(data, "version", SIZE_MAX);
    if (version > QUARRY_SCENE_VERSION && version != SIZE_MAX)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "this scene is from a newer version of Quarry (format %zu, and this "
                           "release reads %d); update Quarry",
                           version, QUARRY_SCENE_VERSION);
    if (!has_scene_data(root))
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "this is a plain model, not a scene; make one with `quarry statue`");
    /* Version 2 only added to version 1. */
    if (version < 1 || version > QUARRY_SCENE_VERSION)
        return quarry_fail_damaged(job, "the scene's version is missing or wrong");

    const char *name = quarry_gltf_text_at(data, "kind");
    for (scene->kind = 0; quarry_scene_kind_name(scene->kind); scene->kind++) {
        if (strcmp(name, quarry_scene_kind_name(scene->kind)) == 0)
            return true;
    }
    return quarry_fail(job, QUARRY_UNSUPPORTED,
                       "the kind of scene \"%.40s\" is unknown; it may be from a newer version of "
                       "Quarry",
                       name);
}

static bool read_recipe(quarry_scene *scene, const json_t *recipe, quarry_job *job) {
    if (!json_is_object(recipe))
        return true;
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(9);
    size_t size = json_dumpb(recipe, NULL, 0, flags);
    scene->recipe = quarry_alloc(size + 1, 1, job);
    return scene->recipe && json_dumpb(recipe, scene->recipe, size, flags) == size;
}

/* Writes `count` elements of `components` floats. */
static bool read_floats(float *values, size_t count, int components, quarry_gltf *gltf,
                        const json_t *index, quarry_job *job) {
    const json_t *accessor = quarry_gltf_item(gltf, "accessors", index, job);
    if (!accessor)
        return false;
    if (quarry_gltf_size_at(accessor, "count", 0) != count)
        return quarry_fail_damaged(job, "the attributes of a mesh differ in length");
    float *stored = quarry_gltf_floats(gltf, index, components, &count, job);
    if (!stored)
        return false;
    memcpy(values, stored, count * components * sizeof *values);
    quarry_free(stored);
    return true;
}

static bool read_shade(quarry_scene_mesh *mesh, quarry_gltf *gltf, const json_t *index,
                       quarry_job *job) {
    vec4s *shade = quarry_alloc(mesh->vertex_count, sizeof *shade, job);
    bool ok = shade && read_floats(shade->raw, mesh->vertex_count, 4, gltf, index, job);
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        mesh->shade[i] = (quarry_rgba){quarry_to_byte(shade[i].x), quarry_to_byte(shade[i].y),
                                       quarry_to_byte(shade[i].z), quarry_to_byte(shade[i].w)};
    }
    quarry_free(shade);
    return ok;
}

static bool read_pieces(quarry_scene_mesh *mesh, quarry_gltf *gltf, const json_t *index,
                        quarry_job *job) {
    vec4s *stored = quarry_alloc(mesh->vertex_count, sizeof *stored, job);
    bool ok = stored && read_floats(stored->raw, mesh->vertex_count, 4, gltf, index, job) &&
              quarry_scene_mesh_add_pieces(mesh, job);
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        uint16_t parts[4];
        for (int k = 0; k < 4; k++)
            parts[k] = (uint16_t)fminf(fmaxf(stored[i].raw[k], 0.0f), UINT16_MAX);
        mesh->pieces[i] = (quarry_piece_vertex){parts[0], parts[1], parts[2], parts[3]};
    }
    quarry_free(stored);
    return ok;
}

static bool read_indices(quarry_scene_mesh *mesh, quarry_gltf *gltf, const json_t *index,
                         quarry_job *job) {
    size_t count;
    uint32_t *indices = quarry_gltf_indices(gltf, index, mesh->vertex_count, &count, job);
    if (!indices)
        return false;
    memcpy(mesh->indices, indices, 3 * mesh->triangle_count * sizeof *indices);
    quarry_free(indices);
    return true;
}

static bool place_mesh(quarry_scene_mesh *mesh, const json_t *node, quarry_job *job) {
    vec3s origin, scale;
    if (!quarry_gltf_numbers(json_object_get(node, "translation"), origin.raw, 3) ||
        !quarry_gltf_numbers(json_object_get(node, "scale"), scale.raw, 3))
        return quarry_fail_damaged(job, "a mesh of the scene has no place");
    for (size_t i = 0; i < mesh->vertex_count; i++)
        mesh->positions[i] = quarry_along(origin, mesh->positions[i], scale.x);
    return true;
}

/* 0, with the job failed, if the accessor is missing or empty. */
static size_t element_count(const quarry_gltf *gltf, const json_t *index, quarry_job *job) {
    const json_t *accessor = quarry_gltf_item(gltf, "accessors", index, job);
    size_t count = quarry_gltf_size_at(accessor, "count", 0);
    if (count > 0 && count != SIZE_MAX)
        return count;
    if (accessor)
        quarry_fail_damaged(job, "a mesh of the scene is empty");
    return 0;
}

static bool read_mesh(quarry_scene *scene, quarry_gltf *gltf, const json_t *node,
                      quarry_scene_counts *totals, quarry_job *job) {
    const json_t *item = quarry_gltf_item(gltf, "meshes", json_object_get(node, "mesh"), job);
    const json_t *primitive = json_array_get(json_object_get(item, "primitives"), 0);
    const json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *positions = json_object_get(attributes, "POSITION");
    const json_t *indices = json_object_get(primitive, "indices");
    size_t vertices = item ? element_count(gltf, positions, job) : 0;
    size_t corners = vertices ? element_count(gltf, indices, job) : 0;
    if (corners == 0)
        return false;
    totals->vertices += vertices;
    totals->triangles += corners / 3;
    if (!quarry_scene_check_counts(*totals, job))
        return false;

    quarry_scene_mesh *mesh = quarry_scene_add_mesh(scene, vertices, corners / 3, job);
    const json_t *normals = json_object_get(attributes, "NORMAL");
    const json_t *shade =
        json_object_get(attributes, scene->kind == QUARRY_SCENE_MEADOW ? "COLOR_0" : "_SHADE");
    const json_t *pieces = json_object_get(attributes, "_PIECE");
    if (!mesh)
        return false;
    mesh->is_late = json_is_true(json_object_get(json_object_get(node, "extras"), "late"));
    return (!pieces || read_pieces(mesh, gltf, pieces, job)) &&
           read_floats(mesh->positions->raw, vertices, 3, gltf, positions, job) &&
           read_floats(mesh->normals->raw, vertices, 3, gltf, normals, job) &&
           read_shade(mesh, gltf, shade, job) && read_indices(mesh, gltf, indices, job) &&
           place_mesh(mesh, node, job);
}

static bool read_image(quarry_scene *scene, quarry_gltf *gltf, const json_t *item,
                       quarry_job *job) {
    quarry_span bytes;
    if (!quarry_gltf_view(gltf, json_object_get(item, "bufferView"), &bytes, job))
        return false;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes.data, bytes.size, &features) != VP8_STATUS_OK)
        return quarry_fail_damaged(job, "an image of the scene is not WebP");
    if (!quarry_scene_check_image_size(features.width, features.height, job))
        return false;
    quarry_scene_image *image =
        quarry_scene_add_image(scene, quarry_gltf_text_at(item, "name"), 1, 1, job);
    if (!image)
        return false;
    image->exact = features.format == WEBP_LOSSLESS_FORMAT;
    quarry_image_free(&image->image);
    return quarry_image_decode(&image->image, bytes.data, bytes.size, job);
}

static bool read_document(quarry_scene *scene, quarry_gltf *gltf, quarry_job *job) {
    json_t *data = scene_data(gltf->root);
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    const json_t *images = json_object_get(gltf->root, "images");
    quarry_scene_counts totals = {.meshes = json_array_size(nodes),
                                  .images = json_array_size(images)};
    bool ok = read_kind(scene, gltf->root, job) && quarry_scene_check_counts(totals, job) &&
              read_recipe(scene, json_object_get(data, "recipe"), job) &&
              quarry_credit_of_asset(&scene->credit, json_object_get(gltf->root, "asset"), job) &&
              quarry_scene_numbers_from_json(scene, data, job);
    for (size_t i = 0; ok && i < totals.meshes; i++)
        ok = read_mesh(scene, gltf, json_array_get(nodes, i), &totals, job);
    for (size_t i = 0; ok && i < totals.images; i++)
        ok = read_image(scene, gltf, json_array_get(images, i), job);
    return ok && quarry_scene_check(scene, job);
}

bool quarry_scene_decode(quarry_scene *scene, const uint8_t *data, size_t size, quarry_job *job) {
    *scene = (quarry_scene){0};
    quarry_span file = {data, size};
    if (!quarry_span_starts_with(file, "glTF"))
        return quarry_fail(job, QUARRY_BAD_FILE,
                           "this is not a GLB, and so not a scene; make one with `quarry statue`");
    quarry_gltf gltf;
    if (!quarry_gltf_parse(&gltf, file, NULL, job))
        return false;
    bool ok = read_document(scene, &gltf, job);
    quarry_gltf_release(&gltf);
    if (!ok)
        quarry_scene_release(scene);
    return ok;
}

bool quarry_scene_read(quarry_scene *scene, const char *path, quarry_job *job) {
    *scene = (quarry_scene){0};
    quarry_bytes file;
    if (!quarry_file_read(&file, path, (quarry_size_limit){QUARRY_SCENE_MOST_BYTES, "a scene file"},
                          job))
        return false;
    bool ok = quarry_scene_decode(scene, file.data, file.size, job) || quarry_blame(job, path);
    quarry_bytes_free(&file);
    return ok;
}

bool quarry_is_scene_file(const char *path) {
    FILE *file = quarry_is_file(path) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    struct {
        glb_header header;
        glb_chunk_header json;
    } start;
    bool is_glb = fread(&start, sizeof start, 1, file) == 1 && start.header.magic == GLB_MAGIC &&
                  start.json.size <= QUARRY_MOST_JSON_BYTES;
    json_t *root =
        is_glb ? json_loadf(file, JSON_DISABLE_EOF_CHECK | QUARRY_LENIENT_JSON, NULL) : NULL;
    bool is_scene = has_scene_data(root);
    json_decref(root);
    fclose(file);
    return is_scene;
}
