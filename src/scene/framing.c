#include "scene/framing.h"

static const quarry_scene_binding bindings[] = {
    {"view.offset", offsetof(quarry_framing, offset), 2},
    {"view.zoom", offsetof(quarry_framing, zoom), 1},
    {"view.aspect", offsetof(quarry_framing, aspect), 1},
    {0},
};

quarry_framing quarry_framing_of(const quarry_scene *scene) {
    quarry_framing framing = {.zoom = 1.0f, .aspect = 1.0f};
    quarry_scene_get(scene, bindings, &framing);
    framing.zoom = glm_clamp(framing.zoom, 0.01f, 100.0f);
    framing.aspect = glm_clamp(framing.aspect, 0.25f, 4.0f);
    return framing;
}

bool quarry_framing_store(quarry_scene *scene, const quarry_framing *framing, quarry_job *job) {
    return quarry_scene_put(scene, bindings, framing, job);
}

mat4s quarry_framing_apply(const quarry_framing *framing, mat4s projection) {
    for (int column = 0; column < 4; column++) {
        vec4s *c = &projection.col[column];
        c->x = c->x * framing->zoom + c->w * framing->offset.x;
        c->y = c->y * framing->zoom + c->w * framing->offset.y;
    }
    return projection;
}
