/* The viewer as web/element/renderer.ts calls it. Each element has an instance of the program to
 * itself, and drops it whole, so there is one scene and nothing to free. A call that fails returns
 * 0, and leaves its message in the text. */
#include "viewer_exports.h"

#include "render/viewer/viewer.h"

#include <emscripten.h>

extern const quarry_stage WEB_STAGE;

static quarry_job job;
static quarry_scene scene;
static quarry_viewer *viewer;
static bool has_scene;
static quarry_input input;

quarry_scene *web_scene(void) {
    return &scene;
}

quarry_job *web_job(void) {
    return &job;
}

/* Names come in here, and messages go out. */
EMSCRIPTEN_KEEPALIVE char *web_text(void) {
    return job.message;
}

/* Returns the addresses of the positions, normals, shade and indices. */
EMSCRIPTEN_KEEPALIVE void **web_add_mesh(size_t vertex_count, size_t triangle_count) {
    static void *arrays[4];
    quarry_scene_mesh *mesh = quarry_scene_add_mesh(&scene, vertex_count, triangle_count, &job);
    if (!mesh)
        return NULL;
    arrays[0] = mesh->positions;
    arrays[1] = mesh->normals;
    arrays[2] = mesh->shade;
    arrays[3] = mesh->indices;
    return arrays;
}

/* For the mesh that was added last. */
EMSCRIPTEN_KEEPALIVE quarry_piece_vertex *web_add_pieces(void) {
    quarry_scene_mesh *mesh = &scene.meshes[scene.mesh_count - 1];
    return quarry_scene_mesh_add_pieces(mesh, &job) ? mesh->pieces : NULL;
}

EMSCRIPTEN_KEEPALIVE void web_clear(void) {
    has_scene = false;
    quarry_scene_release(&scene);
}

EMSCRIPTEN_KEEPALIVE quarry_rgba *web_add_image(int width, int height) {
    quarry_scene_image *added = quarry_scene_add_image(&scene, web_text(), width, height, &job);
    return added ? added->image.pixels : NULL;
}

/* A picture that the browser holds. Returns the address that stands for its pixels. */
EMSCRIPTEN_KEEPALIVE quarry_rgba *web_add_bitmap(int width, int height) {
    quarry_scene_image *added = quarry_scene_add_image(&scene, web_text(), 1, 1, &job);
    if (!added)
        return NULL;
    added->image.width = width;
    added->image.height = height;
    return added->image.pixels;
}

EMSCRIPTEN_KEEPALIVE float *web_add_numbers(size_t count) {
    return quarry_scene_add_numbers(&scene, web_text(), count, &job);
}

EMSCRIPTEN_KEEPALIVE bool web_prepare(void) {
    if (!viewer)
        viewer = quarry_viewer_create_empty(&WEB_STAGE, &scene, &job);
    return viewer && quarry_viewer_prepare(viewer, &job);
}

EMSCRIPTEN_KEEPALIVE void web_warm_up(void) {
    if (quarry_viewer_finish(viewer, &job))
        quarry_viewer_warm_up(viewer);
}

EMSCRIPTEN_KEEPALIVE bool web_upload(void) {
    has_scene = quarry_viewer_upload(viewer, &job);
    return has_scene;
}

EMSCRIPTEN_KEEPALIVE bool web_upload_late(void) {
    has_scene = quarry_viewer_upload_late(viewer, &job);
    return has_scene;
}

EMSCRIPTEN_KEEPALIVE void web_unload(void) {
    if (viewer)
        quarry_viewer_unload(viewer);
}

EMSCRIPTEN_KEEPALIVE bool web_is_compiled(void) {
    return quarry_viewer_is_compiled(viewer);
}

EMSCRIPTEN_KEEPALIVE bool web_finish(void) {
    return quarry_viewer_finish(viewer, &job);
}

EMSCRIPTEN_KEEPALIVE void web_configure(void) {
    if (has_scene)
        quarry_viewer_configure(viewer);
}

EMSCRIPTEN_KEEPALIVE void web_point(float x, float y, float gaze_x, float gaze_y) {
    input.pointer_active = true;
    input.pointer = quarry_vec2(x, y);
    input.gaze = quarry_vec2(gaze_x, gaze_y);
}

EMSCRIPTEN_KEEPALIVE void web_drag(float x, float y, float zoom) {
    input.drag = glms_vec2_add(input.drag, quarry_vec2(x, y));
    input.zoom += zoom;
}

/* NaN leaves a statue as its scene rests. */
EMSCRIPTEN_KEEPALIVE void web_damage(float damage) {
    input.has_damage = !isnan(damage);
    input.damage = damage;
}

EMSCRIPTEN_KEEPALIVE bool web_advance(double seconds, bool light_theme, bool reduced_motion,
                                      bool paused) {
    input.light_theme = light_theme;
    input.reduced_motion = reduced_motion;
    input.paused = paused;
    bool changed = quarry_viewer_advance(viewer, &input, seconds);
    input = (quarry_input){.pointer = input.pointer, .gaze = input.gaze};
    return changed;
}

EMSCRIPTEN_KEEPALIVE void web_draw(int width, int height) {
    quarry_viewer_draw(viewer, width, height);
}

EMSCRIPTEN_KEEPALIVE const vec2s *web_focus(float aspect) {
    static vec2s focus;
    focus = quarry_viewer_focus(viewer, aspect);
    return &focus;
}
