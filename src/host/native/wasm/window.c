/* The window is a page in the user's browser, which web/node/host/window.ts serves. */
#include "host/native/window.h"

#include "base/host_call.h"

#include <string.h>

enum {
    WAIT_MS = 100
};

/* An array of the mesh that has this number. */
QUARRY_HOST_CALL(window_add_array)
int host_window_add_array(size_t mesh, const char *name, const void *data, size_t size);
QUARRY_HOST_CALL(window_add_image)
int host_window_add_image(const char *name, const quarry_rgba *pixels, int width, int height,
                          bool is_exact);
QUARRY_HOST_CALL(window_add_numbers)
int host_window_add_numbers(const char *name, const float *values, size_t count);
QUARRY_HOST_CALL(window_open)
int host_window_open(const char *title, quarry_scene_kind kind, char *url, size_t size);
/* Returns 1 once the page has been closed. */
QUARRY_HOST_CALL(window_wait) int host_window_wait(int milliseconds);

static void hand_over_mesh(const quarry_scene_mesh *mesh, size_t number) {
#define ARRAY(name, count) {#name, mesh->name, (count) * sizeof *mesh->name}
    size_t vertices = mesh->vertex_count;
    const struct {
        const char *name;
        const void *data;
        size_t size;
    } arrays[] = {
        ARRAY(positions, vertices),
        ARRAY(normals, vertices),
        ARRAY(shade, vertices),
        ARRAY(uvs, vertices),
        ARRAY(tangents, vertices),
        ARRAY(pieces, vertices),
        ARRAY(indices, 3 * mesh->triangle_count),
    };
    for (size_t i = 0; i < QUARRY_COUNT(arrays); i++) {
        if (arrays[i].data)
            host_window_add_array(number, arrays[i].name, arrays[i].data, arrays[i].size);
    }
}

static void hand_over(const quarry_scene *scene) {
    for (size_t i = 0; i < scene->mesh_count; i++)
        hand_over_mesh(&scene->meshes[i], i);
    for (size_t i = 0; i < scene->image_count; i++) {
        const quarry_scene_image *picture = &scene->images[i];
        host_window_add_image(picture->name, picture->image.pixels, picture->image.width,
                              picture->image.height, picture->exact);
    }
    for (size_t i = 0; i < scene->numbers_count; i++) {
        const quarry_scene_numbers *numbers = &scene->numbers[i];
        host_window_add_numbers(numbers->name, numbers->values, numbers->count);
    }
}

bool quarry_window_show(const quarry_scene *scene, const quarry_window_def *def, quarry_job *job) {
    hand_over(scene);
    char url[100] = "";
    int result = host_window_open(def->title, scene->kind, url, sizeof url - 1);
    if (result < 0)
        return quarry_fail(job, QUARRY_UNSUPPORTED, "%s: can't be shown in a browser: %s",
                           def->title, strerror(-result));
    quarry_note(job, "It shows in your browser, at %s until you close the page", url);
    quarry_note(job, "The space bar pauses, and Escape ends it");
    while (host_window_wait(WAIT_MS) == 0) {
        if (!quarry_progress(job, NULL, 0.0f))
            return false;
    }
    return true;
}
