#include "render/viewer/viewer.h"

/* Lets a clock whose ticks add up to a whole number of steps, less a rounding error, take all. */
#define STEP_SLACK 1e-6

struct quarry_viewer {
    const quarry_stage *stage;
    const quarry_scene *scene;
    void *state;
    quarry_gpu *gpu;
    double unspent_seconds;
    quarry_input unspent_input; /* what has come in since the last step */
    bool has_started, is_moving;
};

quarry_viewer *quarry_viewer_create_empty(const quarry_stage *stage, const quarry_scene *scene,
                                          quarry_job *job) {
    quarry_viewer *viewer = quarry_alloc(1, sizeof *viewer, job);
    if (!viewer)
        return NULL;
    viewer->stage = stage;
    viewer->scene = scene;
    viewer->state = quarry_alloc(1, stage->state_size, job);
    if (viewer->state)
        return viewer;
    quarry_viewer_free(viewer);
    return NULL;
}

quarry_viewer *quarry_viewer_create(const quarry_stage *stage, const quarry_scene *scene,
                                    quarry_job *job) {
    quarry_viewer *viewer = quarry_viewer_create_empty(stage, scene, job);
    if (viewer && quarry_viewer_prepare(viewer, job) && quarry_viewer_upload(viewer, job))
        return viewer;
    quarry_viewer_free(viewer);
    return NULL;
}

void quarry_viewer_unload(quarry_viewer *viewer) {
    quarry_gpu_free(viewer->gpu);
    viewer->gpu = NULL;
}

bool quarry_viewer_prepare(quarry_viewer *viewer, quarry_job *job) {
    quarry_viewer_unload(viewer);
    viewer->gpu = quarry_gpu_create(job);
    if (viewer->gpu)
        viewer->stage->prepare(viewer->state, viewer->gpu);
    return viewer->gpu != NULL;
}

void quarry_viewer_warm_up(quarry_viewer *viewer) {
    quarry_gpu_warm_up(viewer->gpu);
}

bool quarry_viewer_upload(quarry_viewer *viewer, quarry_job *job) {
    if (!quarry_scene_check(viewer->scene, job))
        return false;
    quarry_gpu_release_data(viewer->gpu);
    quarry_viewer_configure(viewer);
    return viewer->stage->upload(viewer->state, viewer->scene, viewer->gpu, job);
}

bool quarry_viewer_upload_late(quarry_viewer *viewer, quarry_job *job) {
    if (!viewer->stage->upload_late)
        return quarry_viewer_upload(viewer, job);
    if (!quarry_scene_check(viewer->scene, job))
        return false;
    quarry_viewer_configure(viewer);
    return viewer->stage->upload_late(viewer->state, viewer->scene, viewer->gpu, job);
}

bool quarry_viewer_is_compiled(const quarry_viewer *viewer) {
    return quarry_gpu_is_compiled(viewer->gpu);
}

bool quarry_viewer_finish(quarry_viewer *viewer, quarry_job *job) {
    return quarry_gpu_check(viewer->gpu, job);
}

void quarry_viewer_configure(quarry_viewer *viewer) {
    viewer->stage->configure(viewer->state, viewer->scene);
}

/* On a fast display some frames take no step, and their input must wait for the next. */
static void gather(quarry_input *unspent, const quarry_input *input) {
    quarry_input before = *unspent;
    *unspent = *input;
    unspent->pointer_active |= before.pointer_active;
    unspent->drag = glms_vec2_add(input->drag, before.drag);
    unspent->zoom += before.zoom;
}

bool quarry_viewer_advance(quarry_viewer *viewer, const quarry_input *input, double seconds) {
    quarry_input *unspent = &viewer->unspent_input;
    gather(unspent, input);
    viewer->unspent_seconds += seconds;

    bool has_stepped = false;
    bool has_changed = false;
    while (!viewer->has_started || viewer->unspent_seconds >= QUARRY_STEP - STEP_SLACK) {
        bool first = !viewer->has_started;
        viewer->is_moving = viewer->stage->step(viewer->state, unspent, first) || first;
        viewer->unspent_seconds -= first ? 0.0 : QUARRY_STEP;
        viewer->has_started = true;
        has_stepped = true;
        has_changed |= viewer->is_moving;
        unspent->drag = glms_vec2_zero();
        unspent->zoom = 0.0f;
    }
    if (has_stepped)
        unspent->pointer_active = false;
    return has_stepped ? has_changed : viewer->is_moving;
}

void quarry_viewer_draw(quarry_viewer *viewer, int width, int height) {
    viewer->stage->draw(viewer->state, viewer->gpu, width, height);
}

vec2s quarry_viewer_focus(const quarry_viewer *viewer, float aspect) {
    return viewer->stage->focus ? viewer->stage->focus(viewer->state, aspect) : glms_vec2_zero();
}

void quarry_viewer_free(quarry_viewer *viewer) {
    if (!viewer)
        return;
    quarry_viewer_unload(viewer);
    quarry_free(viewer->state);
    quarry_free(viewer);
}
