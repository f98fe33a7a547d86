/* What the page of `quarry view` needs besides viewer_exports.c: a choice of stage, and the parts
 * of a plain model that stored scenes lack. */
#include "viewer_exports.h"

#include "render/viewer/viewer.h"

#include <emscripten.h>

quarry_stage web_chosen_stage;

EMSCRIPTEN_KEEPALIVE void web_choose_stage(quarry_scene_kind kind) {
    web_chosen_stage = kind == QUARRY_SCENE_STATUE   ? quarry_statue_stage
                       : kind == QUARRY_SCENE_MEADOW ? quarry_meadow_stage
                                                     : quarry_model_stage;
}

/* A model has one mesh. */
EMSCRIPTEN_KEEPALIVE vec2s *web_add_uvs(void) {
    quarry_scene_mesh *mesh = web_scene()->meshes;
    return mesh->uvs = quarry_alloc(mesh->vertex_count, sizeof *mesh->uvs, web_job());
}

EMSCRIPTEN_KEEPALIVE vec4s *web_add_tangents(void) {
    quarry_scene_mesh *mesh = web_scene()->meshes;
    return mesh->tangents = quarry_alloc(mesh->vertex_count, sizeof *mesh->tangents, web_job());
}

EMSCRIPTEN_KEEPALIVE void web_set_exact(size_t image, bool is_exact) {
    web_scene()->images[image].exact = is_exact;
}
