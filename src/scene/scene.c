#include "scene/scene.h"

#include <string.h>

static void release_mesh(quarry_scene_mesh *mesh) {
    quarry_free(mesh->positions);
    quarry_free(mesh->normals);
    quarry_free(mesh->shade);
    quarry_free(mesh->indices);
    quarry_free(mesh->uvs);
    quarry_free(mesh->tangents);
    quarry_free(mesh->pieces);
}

quarry_scene_mesh *quarry_scene_add_mesh(quarry_scene *scene, size_t vertex_count,
                                         size_t triangle_count, quarry_job *job) {
    quarry_scene_mesh mesh = {.vertex_count = vertex_count, .triangle_count = triangle_count};
    mesh.positions = quarry_alloc(vertex_count, sizeof *mesh.positions, job);
    mesh.normals = quarry_alloc(vertex_count, sizeof *mesh.normals, job);
    mesh.shade = quarry_alloc(vertex_count, sizeof *mesh.shade, job);
    mesh.indices = quarry_alloc(triangle_count, 3 * sizeof *mesh.indices, job);
    if (!mesh.positions || !mesh.normals || !mesh.shade || !mesh.indices ||
        !quarry_reserve(&scene->meshes, &scene->mesh_capacity, scene->mesh_count + 1, sizeof mesh,
                        job)) {
        release_mesh(&mesh);
        return NULL;
    }
    scene->meshes[scene->mesh_count] = mesh;
    return &scene->meshes[scene->mesh_count++];
}

bool quarry_scene_mesh_add_pieces(quarry_scene_mesh *mesh, quarry_job *job) {
    mesh->pieces = quarry_alloc(mesh->vertex_count, sizeof *mesh->pieces, job);
    return mesh->pieces != NULL;
}

static bool copy_name(char *copy, const char *name, quarry_job *job) {
    size_t size = strlen(name) + 1;
    if (size > QUARRY_SCENE_NAME_SIZE)
        return quarry_fail_with(job, QUARRY_BAD_FILE, "a name in the scene is too long");
    memcpy(copy, name, size);
    return true;
}

static size_t image_place(const quarry_scene *scene, const char *name) {
    size_t place = 0;
    while (place < scene->image_count && strcmp(scene->images[place].name, name) != 0)
        place++;
    return place;
}

static size_t numbers_place(const quarry_scene *scene, const char *name) {
    size_t place = 0;
    while (place < scene->numbers_count && strcmp(scene->numbers[place].name, name) != 0)
        place++;
    return place;
}

quarry_scene_image *quarry_scene_add_image(quarry_scene *scene, const char *name, int width,
                                           int height, quarry_job *job) {
    size_t place = image_place(scene, name);
    quarry_scene_image added = {0};
    if (!copy_name(added.name, name, job) ||
        !quarry_reserve(&scene->images, &scene->image_capacity, place + 1, sizeof added, job) ||
        !quarry_image_create(&added.image, width, height, job))
        return NULL;
    if (place < scene->image_count)
        quarry_image_free(&scene->images[place].image);
    else
        scene->image_count++;
    scene->images[place] = added;
    return &scene->images[place];
}

float *quarry_scene_add_numbers(quarry_scene *scene, const char *name, size_t count,
                                quarry_job *job) {
    size_t place = numbers_place(scene, name);
    quarry_scene_numbers added = {.count = count};
    if (!copy_name(added.name, name, job) ||
        !quarry_reserve(&scene->numbers, &scene->numbers_capacity, place + 1, sizeof added, job))
        return NULL;
    added.values = quarry_alloc(count, sizeof *added.values, job);
    if (!added.values)
        return NULL;
    if (place < scene->numbers_count)
        quarry_free(scene->numbers[place].values);
    else
        scene->numbers_count++;
    scene->numbers[place] = added;
    return added.values;
}

const quarry_image *quarry_scene_find_image(const quarry_scene *scene, const char *name) {
    size_t place = image_place(scene, name);
    return place < scene->image_count ? &scene->images[place].image : NULL;
}

const quarry_scene_numbers *quarry_scene_find_numbers(const quarry_scene *scene, const char *name) {
    size_t place = numbers_place(scene, name);
    return place < scene->numbers_count ? &scene->numbers[place] : NULL;
}

void quarry_scene_get(const quarry_scene *scene, const quarry_scene_binding *table, void *members) {
    for (; table->name; table++) {
        const quarry_scene_numbers *numbers = quarry_scene_find_numbers(scene, table->name);
        if (numbers && numbers->count == table->count)
            memcpy((char *)members + table->offset, numbers->values, table->count * sizeof(float));
    }
}

bool quarry_scene_put(quarry_scene *scene, const quarry_scene_binding *table, const void *members,
                      quarry_job *job) {
    for (; table->name; table++) {
        float *values = quarry_scene_add_numbers(scene, table->name, table->count, job);
        if (!values)
            return false;
        memcpy(values, (const char *)members + table->offset, table->count * sizeof(float));
    }
    return true;
}

static bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return false;
    }
    return true;
}

static bool is_sound(const quarry_scene_mesh *mesh) {
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            return false;
    }
    return all_finite((const float *)mesh->positions, 3 * mesh->vertex_count);
}

bool quarry_scene_check(const quarry_scene *scene, quarry_job *job) {
    if (scene->mesh_count == 0)
        return quarry_fail_with(job, QUARRY_BAD_FILE, "the scene has no mesh");
    for (size_t i = 0; i < scene->mesh_count; i++) {
        if (!is_sound(&scene->meshes[i]))
            return quarry_fail_with(job, QUARRY_BAD_FILE, "a mesh of the scene is damaged");
    }
    for (size_t i = 0; i < scene->numbers_count; i++) {
        if (!all_finite(scene->numbers[i].values, scene->numbers[i].count))
            return quarry_fail_with(job, QUARRY_BAD_FILE, "a number of the scene is not finite");
    }
    return true;
}

void quarry_scene_release(quarry_scene *scene) {
    for (size_t i = 0; i < scene->mesh_count; i++)
        release_mesh(&scene->meshes[i]);
    for (size_t i = 0; i < scene->image_count; i++)
        quarry_image_free(&scene->images[i].image);
    for (size_t i = 0; i < scene->numbers_count; i++)
        quarry_free(scene->numbers[i].values);
    quarry_free(scene->meshes);
    quarry_free(scene->images);
    quarry_free(scene->numbers);
    quarry_free(scene->recipe);
    quarry_free(scene->credit);
    *scene = (quarry_scene){0};
}
