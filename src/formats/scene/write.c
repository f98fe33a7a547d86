#include "formats/scene/scene_file.h"

#include "formats/codecs/image_file.h"
#include "formats/gltf/glb_builder.h"
#include "formats/gltf/private.h"
#include "formats/scene/limits.h"
#include "formats/scene/numbers.h"

#include <meshoptimizer.h>

enum {
    /* A step of the grid is a sixteenth of a pixel when the mesh is a thousand pixels tall. */
    POSITION_STEPS = (1 << 14) - 1,
    BROKEN_POSITION_STEPS = (1 << 13) - 1, /* pieces have twice the vertices to store */
    /* Octahedral, and so within a quarter of a degree: eight bits ripple in polished stone. */
    NORMAL_BITS = 10,
    WALL_NORMAL_BITS = 5, /* of hidden walls, which are many and rough; a wound's floor mirrors */
    IMAGE_QUALITY = 92,
    STATUE_IMAGE_QUALITY = 89, /* its first frame waits for them */
};

#define POLISHED_ROUGHNESS 0.4
#define WEATHERED_ROUGHNESS 0.9

/* Three components, padded as glTF asks. */
typedef struct {
    int16_t raw[4];
} short_vector;

/* A mesh as it is stored. A position is `origin` plus `step` times its whole numbers. */
typedef struct {
    size_t vertex_count, triangle_count;
    vec3s origin;
    float step;
    short_vector *positions, *normals;
    quarry_rgba *shade;
    quarry_piece_vertex *pieces; /* or NULL */
    quarry_box box;              /* that the grid spans */
    int normal_bits;
    bool is_late;
    const char *shade_name;
    uint32_t *indices;
} packed_mesh;

const char *quarry_scene_kind_name(quarry_scene_kind kind) {
    if (kind == QUARRY_SCENE_STATUE)
        return "statue";
    return kind == QUARRY_SCENE_MEADOW ? "meadow" : NULL;
}

static void pack_vertices(packed_mesh *packed, const quarry_scene_mesh *mesh,
                          const uint32_t *places) {
    quarry_box box = packed->box;
    float longest = glms_vec3_max(quarry_box_size(box));
    packed->origin = box.min;
    float steps = mesh->pieces ? BROKEN_POSITION_STEPS : POSITION_STEPS;
    packed->step = longest > 0.0f ? longest / steps : 1.0f;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t place = places[i];
        if (place == QUARRY_NO_INDEX)
            continue;
        vec3s cell = glms_vec3_divs(glms_vec3_sub(mesh->positions[i], box.min), packed->step);
        for (int axis = 0; axis < 3; axis++)
            packed->positions[place].raw[axis] = (int16_t)lrintf(cell.raw[axis]);
        vec4s normal = glms_vec4(mesh->normals[i], 0.0f);
        meshopt_encodeFilterOct(&packed->normals[place], 1, sizeof(short_vector),
                                packed->normal_bits, normal.raw);
        packed->shade[place] = mesh->shade[i];
        if (mesh->pieces)
            packed->pieces[place] = mesh->pieces[i];
    }
}

/* The order that suits the GPU's vertex cache also suits the codec. */
static bool pack_mesh(packed_mesh *packed, const quarry_scene_mesh *mesh, quarry_scratch *scratch,
                      quarry_job *job) {
    size_t vertices = mesh->vertex_count;
    size_t corners = 3 * mesh->triangle_count;
    uint32_t *places = quarry_scratch_alloc(scratch, vertices, sizeof *places, job);
    packed->positions = quarry_scratch_alloc(scratch, vertices, sizeof(short_vector), job);
    packed->normals = quarry_scratch_alloc(scratch, vertices, sizeof(short_vector), job);
    packed->shade = quarry_scratch_alloc(scratch, vertices, sizeof(quarry_rgba), job);
    packed->indices = quarry_scratch_alloc(scratch, corners, sizeof(uint32_t), job);
    if (!places || !packed->positions || !packed->normals || !packed->shade || !packed->indices)
        return false;
    if (mesh->pieces &&
        !(packed->pieces = quarry_scratch_alloc(scratch, vertices, sizeof *mesh->pieces, job)))
        return false;

    meshopt_optimizeVertexCacheStrip(packed->indices, mesh->indices, corners, vertices);
    packed->triangle_count = mesh->triangle_count;
    packed->vertex_count =
        meshopt_optimizeVertexFetchRemap(places, packed->indices, corners, vertices);
    meshopt_remapIndexBuffer(packed->indices, packed->indices, corners, places);
    pack_vertices(packed, mesh, places);
    return true;
}

static bool add_attribute(quarry_glb *glb, json_t *attributes, const char *name,
                          quarry_glb_array array, quarry_job *job) {
    int accessor = quarry_glb_add_attribute(glb, array, job);
    return accessor >= 0 && quarry_json_put(attributes, name, json_integer(accessor), job);
}

static bool add_attributes(quarry_glb *glb, json_t *attributes, const packed_mesh *mesh,
                           quarry_job *job) {
    quarry_glb_array positions = {.data = mesh->positions,
                                  .count = mesh->vertex_count,
                                  .stride = sizeof(short_vector),
                                  .type = QUARRY_GLTF_INT16,
                                  .components = 3,
                                  .bounded = true};
    quarry_glb_array normals = {.data = mesh->normals,
                                .count = mesh->vertex_count,
                                .stride = sizeof(short_vector),
                                .type = QUARRY_GLTF_INT16,
                                .components = 3,
                                .normalized = true};
    quarry_glb_array shade = {.data = mesh->shade,
                              .count = mesh->vertex_count,
                              .type = QUARRY_GLTF_UINT8,
                              .components = 4,
                              .normalized = true};
    quarry_glb_array pieces = {.data = mesh->pieces,
                               .count = mesh->vertex_count,
                               .type = QUARRY_GLTF_UINT16,
                               .components = 4};
    return add_attribute(glb, attributes, "POSITION", positions, job) &&
           add_attribute(glb, attributes, "NORMAL", normals, job) &&
           quarry_glb_filter_last_view(glb, "OCTAHEDRAL", job) &&
           add_attribute(glb, attributes, mesh->shade_name, shade, job) &&
           (!mesh->pieces || add_attribute(glb, attributes, "_PIECE", pieces, job));
}

static bool add_packed_mesh(quarry_glb *glb, const packed_mesh *mesh, quarry_job *job) {
    int indices = quarry_glb_add_indices(glb, mesh->indices, mesh->triangle_count, job);
    if (indices < 0)
        return false;
    json_t *attributes = json_object();
    json_t *item = json_pack("{s:[{s:o,s:i,s:i}]}", "primitives", "attributes", attributes,
                             "indices", indices, "material", 0);
    int index = quarry_glb_add(glb, "meshes", item, job);
    if (index < 0 || !add_attributes(glb, attributes, mesh, job))
        return false;
    /* The scale is uniform, as any other would bend the normals. */
    vec3s scale = glms_vec3_fill(mesh->step);
    json_t *node = json_pack("{s:i,s:o,s:o}", "mesh", index, "translation",
                             quarry_json_floats(mesh->origin.raw, 3), "scale",
                             quarry_json_floats(scale.raw, 3));
    return quarry_glb_add(glb, "nodes", node, job) >= 0 &&
           (!mesh->is_late ||
            quarry_json_put(node, "extras", json_pack("{s:b}", "late", true), job));
}

/* A statue's meshes share one grid, so that its walls meet its skin exactly. */
static quarry_box grid_box(const quarry_scene *scene, size_t number) {
    quarry_box box = quarry_empty_box();
    for (size_t i = 0; i < scene->mesh_count; i++) {
        const quarry_scene_mesh *mesh = &scene->meshes[i];
        quarry_box own = quarry_box_around(mesh->positions, mesh->vertex_count);
        if (i == number || scene->kind == QUARRY_SCENE_STATUE)
            box = quarry_box_with(quarry_box_with(box, own.min), own.max);
    }
    return box;
}

static bool add_meshes(quarry_glb *glb, const quarry_scene *scene, bool late, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < scene->mesh_count; i++) {
        const quarry_scene_mesh *mesh = &scene->meshes[i];
        if (mesh->is_late != late)
            continue;
        quarry_scratch scratch = {0};
        /* A meadow's shade is its paint, which other viewers can show. */
        packed_mesh packed = {
            .shade_name = scene->kind == QUARRY_SCENE_MEADOW ? "COLOR_0" : "_SHADE",
            .box = grid_box(scene, i),
            .normal_bits =
                i > 0 && mesh->pieces && mesh->shade[0].r == 0 ? WALL_NORMAL_BITS : NORMAL_BITS,
            .is_late = late,
        };
        ok = pack_mesh(&packed, mesh, &scratch, job) && add_packed_mesh(glb, &packed, job);
        quarry_scratch_free(&scratch);
    }
    return ok;
}

/* What other viewers show. */
static bool add_still_material(quarry_glb *glb, const quarry_scene *scene, quarry_job *job) {
    static const quarry_scene_binding binding[] = {{"look.stone_color", 0, 3}, {0}};
    vec4s color = glms_vec4_one();
    double roughness =
        scene->kind == QUARRY_SCENE_STATUE ? POLISHED_ROUGHNESS : WEATHERED_ROUGHNESS;
    quarry_scene_get(scene, binding, color.raw);
    for (int channel = 0; channel < 3; channel++)
        color.raw[channel] = glm_clamp_zo(quarry_srgb_to_linear(color.raw[channel]));
    json_t *material = json_pack("{s:s,s:{s:o,s:i,s:f}}", "name", "Stone", "pbrMetallicRoughness",
                                 "baseColorFactor", quarry_json_floats(color.raw, 4),
                                 "metallicFactor", 0, "roughnessFactor", roughness);
    return quarry_glb_add(glb, "materials", material, job) >= 0;
}

/* Encoding them is most of the time that saving takes, so each has a thread and a job. */
static bool add_images(quarry_glb *glb, const quarry_scene *scene, quarry_job *job) {
    quarry_bytes encoded[QUARRY_SCENE_MOST_IMAGES] = {0};
    quarry_job jobs[QUARRY_SCENE_MOST_IMAGES];
    int quality = scene->kind == QUARRY_SCENE_STATUE ? STATUE_IMAGE_QUALITY : IMAGE_QUALITY;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (size_t i = 0; i < scene->image_count; i++) {
        const quarry_scene_image *image = &scene->images[i];
        jobs[i] = quarry_default_job();
        jobs[i].threads = 1;
        quarry_image_encode(&encoded[i], &image->image, QUARRY_IMAGE_WEBP,
                            image->exact ? QUARRY_LOSSLESS : quality, &jobs[i]);
    }
    /* Not required: no material uses the images, so a viewer need not decode them. */
    bool ok = scene->image_count == 0 || quarry_glb_declare(glb, "EXT_texture_webp", false, job);
    for (size_t i = 0; i < scene->image_count; i++) {
        if (ok && jobs[i].status != QUARRY_OK)
            ok = quarry_fail_with(job, jobs[i].status, jobs[i].message);
        ok = ok && quarry_glb_add_image(glb, &encoded[i], scene->images[i].name, job) >= 0;
        quarry_bytes_free(&encoded[i]);
    }
    return ok;
}

static bool add_extras(quarry_glb *glb, const quarry_scene *scene, quarry_job *job) {
    json_t *data = json_pack("{s:i,s:s}", "version", QUARRY_SCENE_VERSION, "kind",
                             quarry_scene_kind_name(scene->kind));
    if (!quarry_json_put(glb->root, "extras", json_pack("{s:o}", "quarry", data), job))
        return false;
    if (scene->recipe) {
        json_t *recipe = json_loads(scene->recipe, 0, NULL);
        if (!recipe)
            return quarry_fail(job, QUARRY_BAD_OPTION, "the scene's recipe is not JSON");
        if (!quarry_json_put(data, "recipe", recipe, job))
            return false;
    }
    return quarry_scene_numbers_to_json(scene, data, job);
}

/* Nothing is written that the readers would refuse. */
static bool check_storable(const quarry_scene *scene, quarry_job *job) {
    if (!quarry_scene_kind_name(scene->kind))
        return quarry_fail(job, QUARRY_UNSUPPORTED, "only statues and meadows are saved as scenes");
    size_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (scene->meshes[i].triangle_count == 0)
            return quarry_fail(job, QUARRY_BAD_MESH, "a mesh of the scene is empty");
        vertices += scene->meshes[i].vertex_count;
        triangles += scene->meshes[i].triangle_count;
    }
    for (size_t i = 0; i < scene->image_count; i++) {
        const quarry_image *image = &scene->images[i].image;
        if (!quarry_scene_check_image_size(image->width, image->height, job))
            return false;
    }
    quarry_scene_counts counts = {scene->mesh_count, vertices, triangles, scene->image_count,
                                  scene->numbers_count};
    return quarry_scene_check_counts(counts, job) && quarry_scene_check(scene, job);
}

bool quarry_scene_encode(quarry_bytes *file, const quarry_scene *scene, quarry_job *job) {
    *file = (quarry_bytes){0};
    if (!check_storable(scene, job))
        return false;
    quarry_glb glb;
    bool ok = quarry_glb_start(&glb, true, job) && add_extras(&glb, scene, job) &&
              quarry_glb_set_credit(&glb, scene->credit, job) &&
              quarry_glb_declare(&glb, "KHR_mesh_quantization", true, job) &&
              add_still_material(&glb, scene, job) && add_meshes(&glb, scene, false, job) &&
              add_images(&glb, scene, job) && add_meshes(&glb, scene, true, job) &&
              quarry_glb_finish(&glb, file, job);
    quarry_glb_release(&glb);
    return ok;
}

bool quarry_scene_write(const quarry_scene *scene, const char *path, quarry_job *job) {
    quarry_bytes file;
    if (!quarry_scene_encode(&file, scene, job))
        return quarry_blame(job, path);
    bool ok = quarry_file_write(path, file.data, file.size, job);
    quarry_bytes_free(&file);
    return ok;
}
