#include "render/shaders/rig.glsl"
#include "render/shaders/shadow.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;

uniform sampler2DShadow shadow_map;

out vec3 v_position;
out vec3 v_rest;
/* Centroid, or samples at the outline would be shaded by values from beyond their triangle. */
centroid out vec3 v_rest_normal;
centroid out vec4 v_light; /* openness, thickness, key light from all around, head weight */
out vec4 v_turn;

/* How far light travels under the surface. */
const float SCATTER = 0.022;

void main() {
    v_rest = position;
    v_rest_normal = normal;
    v_position = position;
    v_turn = pose(v_position, shade.b);
    gl_Position = to_clip * vec4(v_position, 1.0);

    /* This varies slowly, so the vertices can gather it. */
    vec3 outside = v_position + turned(v_turn, normal) * 0.5 * SCATTER + to_key * SCATTER;
    vec3 place = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    float nearby = soft_shadow(shadow_map, place, vec2(0.0), SCATTER * shadow_scale, 12, 0.0);
    v_light = vec4(shade.rg, nearby, shade.b);
}
