#include "scene/framing.h"

static const quarry_scene_binding bindings[] = {
    {"view.offset", offsetof(quarry_framing, offset), 2},
    {"view.zoom", offsetof(quarry_framing, zoom), 1},
    {"view.aspect", offsetof(quarry_framing, aspect), 1},
    {0},
};

/* The crop that a scene was made with, which a page's or a picture's own then magnifies. */
typedef struct {
    vec2s center;
    float zoom;
} crop;

static const quarry_scene_binding crop_bindings[] = {
    {"look.center", offsetof(crop, center), 2},
    {"look.zoom", offsetof(crop, zoom), 1},
    {0},
};

quarry_framing quarry_framing_of(const quarry_scene *scene) {
    quarry_framing framing = {.zoom = 1.0f, .aspect = 1.0f};
    quarry_scene_get(scene, bindings, &framing);
    framing.zoom = glm_clamp(framing.zoom, 0.01f, 100.0f);
    framing.aspect = glm_clamp(framing.aspect, 0.25f, 4.0f);
    return framing;
}

quarry_framing quarry_cropped_framing_of(const quarry_scene *scene) {
    crop own = {.zoom = 1.0f};
    quarry_scene_get(scene, crop_bindings, &own);
    quarry_framing framing = quarry_framing_of(scene);
    framing.zoom *= glm_clamp(own.zoom, 0.01f, 100.0f);
    framing.offset = glms_vec2_muladds(own.center, -framing.zoom, framing.offset);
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
