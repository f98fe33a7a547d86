#include "scene/view.h"

static const quarry_scene_binding bindings[] = {
    {"view.offset", offsetof(quarry_view, offset), 2},
    {"view.zoom", offsetof(quarry_view, zoom), 1},
    {"view.aspect", offsetof(quarry_view, aspect), 1},
    {0},
};

quarry_view quarry_view_of(const quarry_scene *scene) {
    quarry_view view = {.zoom = 1.0f, .aspect = 1.0f};
    quarry_scene_get(scene, bindings, &view);
    view.zoom = glm_clamp(view.zoom, 0.01f, 100.0f);
    view.aspect = glm_clamp(view.aspect, 0.25f, 4.0f);
    return view;
}

mat4s quarry_view_apply(const quarry_view *view, mat4s projection) {
    for (int column = 0; column < 4; column++) {
        vec4s *c = &projection.col[column];
        c->x = c->x * view->zoom + c->w * view->offset.x;
        c->y = c->y * view->zoom + c->w * view->offset.y;
    }
    return projection;
}
