/* A scene in motion on a GPU: all that a host needs of the renderer. */
#pragma once

#include "render/gpu/upload.h"
#include "scene/input.h"
#include "scene/scene.h"

/* How one kind of scene moves and is drawn. `state` is `state_size` bytes, zeroed at first. */
typedef struct {
    size_t state_size;
    /* Reads the scene's numbers, at the start and whenever they change. Needs no GPU. */
    void (*configure)(void *state, const quarry_scene *scene);
    /* Advances by QUARRY_STEP, or by no time if `first`. Returns whether the picture changes. */
    bool (*step)(void *state, const quarry_input *input, bool first);
    /* Makes the pipelines, which compile while the scene is still on its way. */
    void (*prepare)(void *state, quarry_gpu *gpu);
    /* Makes the buffers and textures. */
    bool (*upload)(void *state, const quarry_scene *scene, quarry_gpu *gpu, quarry_job *job);
    /* Draws a frame, whose last pass is onto the canvas. */
    void (*draw)(void *state, quarry_gpu *gpu, int width, int height);
    /* Where the scene's point of interest (a statue's head) lies, in clip space. May be NULL. */
    vec2s (*focus)(const void *state, float aspect);
    /* Makes the buffers of meshes that have joined the scene since the upload. May be NULL. */
    bool (*upload_late)(void *state, const quarry_scene *scene, quarry_gpu *gpu, quarry_job *job);
} quarry_stage;

/* A host names the stages that it needs, so that a page carries only its own scene's code. */
extern const quarry_stage quarry_model_stage;
extern const quarry_stage quarry_statue_stage;
extern const quarry_stage quarry_meadow_stage;

typedef struct quarry_viewer quarry_viewer;

/* Needs a current GLES 3 context with a depth buffer, or a WebGPU device. The scene must outlive
 * the viewer. */
quarry_viewer *quarry_viewer_create(const quarry_stage *stage, const quarry_scene *scene,
                                    quarry_job *job);

/* The same in three steps, for a host that has the scene later than the GPU: a viewer with nothing
 * on the GPU, then its pipelines, then the scene's data. */
quarry_viewer *quarry_viewer_create_empty(const quarry_stage *stage, const quarry_scene *scene,
                                          quarry_job *job);
bool quarry_viewer_prepare(quarry_viewer *viewer, quarry_job *job);
/* May fill the wait between the two, once the shaders have compiled. */
void quarry_viewer_warm_up(quarry_viewer *viewer);
/* Call again for another scene's data. The motion is kept. */
bool quarry_viewer_upload(quarry_viewer *viewer, quarry_job *job);
/* Call instead when meshes were only added, and all else stays on the GPU. */
bool quarry_viewer_upload_late(quarry_viewer *viewer, quarry_job *job);

/* Forgets all that is on a GPU that was lost. Prepare and upload again on the next. */
void quarry_viewer_unload(quarry_viewer *viewer);

/* As quarry_gpu_is_compiled. */
bool quarry_viewer_is_compiled(const quarry_viewer *viewer);

/* Call once after creating or uploading, before drawing. Fails with the compiler's words. */
bool quarry_viewer_finish(quarry_viewer *viewer, quarry_job *job);

/* Call after changing the scene's numbers. */
void quarry_viewer_configure(quarry_viewer *viewer);

/* Lets `seconds` pass, which may be 0. Returns whether the picture needs drawing again. */
bool quarry_viewer_advance(quarry_viewer *viewer, const quarry_input *input, double seconds);

/* Draws sRGB colour with premultiplied alpha onto the canvas. */
void quarry_viewer_draw(quarry_viewer *viewer, int width, int height);

vec2s quarry_viewer_focus(const quarry_viewer *viewer, float aspect);

void quarry_viewer_free(quarry_viewer *viewer);
