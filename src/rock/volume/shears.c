#include "rock/volume/shears.h"

enum {
    SHEARS = 3,
    WEDGES = 7,
};

static float draw(quarry_random *random, float low, float high) {
    return quarry_random_between(random, low, high);
}

/* Takes off what juts out farthest along `normal`, to this depth. */
static void cut_shear(quarry_body *body, vec3s normal, float depth, float dish) {
    vec3s tip = quarry_box_centre(body->box);
    for (size_t node = 0; node < quarry_body_node_count(body); node += 7) {
        if (body->nodes[node].x >= 0.0f)
            continue;
        vec3s place = quarry_body_node_place(body, node);
        if (place.y >= 0.0f && glms_vec3_dot(glms_vec3_sub(place, tip), normal) > 0.0f)
            tip = place;
    }
    tip = quarry_along(tip, normal, -depth);
    vec2s *node = body->nodes;
    for (int row = 0; row < body->size[1] * body->size[2]; row++) {
        vec3s offset =
            glms_vec3_sub(quarry_body_node_place(body, (size_t)row * body->size[0]), tip);
        for (int x = 0; x < body->size[0]; x++, node++, offset.x += body->cell) {
            float beyond = glms_vec3_dot(offset, normal) - dish * glms_vec3_norm2(offset);
            node->x = max(node->x, beyond);
        }
    }
}

void quarry_shear_body(quarry_body *body, quarry_random *random, float boldness) {
    vec3s size = quarry_box_size(body->box);
    vec3s cap = quarry_along(body->bedding, quarry_random_direction(random), 0.2f);
    cut_shear(body, glms_vec3_normalize(cap), size.y * draw(random, 0.13f, 0.2f), 0.0f);
    vec3s way = glms_vec3_scale(quarry_random_direction(random), 0.4f);
    way.raw[size.z > size.x ? 2 : 0] = way.y < 0.0f ? -1.0f : 1.0f;
    for (int i = 0; i < SHEARS; i++) {
        vec3s normal = glms_vec3_normalize(
            glms_vec3_div(quarry_vec3(way.x, draw(random, 0.3f, 1.4f), way.z), size));
        float depth = glms_vec3_min(size) * draw(random, 0.1f, 0.19f) * (i == 0 ? boldness : 1.0f);
        cut_shear(body, normal, depth, draw(random, 0.05f, 0.3f) / glms_vec3_max(size));
        /* The next lies a third of a turn on. */
        way = quarry_vec3(-0.5f * way.x - 0.87f * way.z, 0.0f, 0.87f * way.x - 0.5f * way.z);
    }
}

void quarry_undercut_body(quarry_body *body, quarry_random *random, float girth) {
    vec3s way = quarry_random_direction(random);
    for (int i = 0; i < WEDGES; i++) {
        /* Each lies three sevenths of a turn from the last. */
        way = glms_vec3_normalize(
            quarry_vec3(-0.9f * way.x - 0.43f * way.z, 0.0f, 0.43f * way.x - 0.9f * way.z));
        vec3s normal = glms_vec3_normalize(quarry_vec3(way.x, -draw(random, 0.8f, 2.2f), way.z));
        float depth = girth * (i < 2 ? draw(random, 0.15f, 0.3f) : draw(random, 0.1f, 0.18f));
        cut_shear(body, normal, depth, 0.0f);
    }
}
