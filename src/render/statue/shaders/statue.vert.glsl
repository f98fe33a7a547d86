/* Poses the figure, and gathers its soft light. */
#include "render/statue/shaders/rig.glsl"
#include "render/statue/shaders/vertex_light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;

out vec3 v_position;
out vec3 v_rest;
out vec4 v_turn;
/* Centroid, or samples at the outline would be shaded by values from beyond their triangle. */
centroid out vec3 v_rest_normal;
centroid out vec4 v_diffuse;
centroid out vec4 v_shade;
out float v_head;

void main() {
    v_rest = position;
    v_rest_normal = normal;
    v_head = shade.b;
    v_position = position;
    v_turn = pose(v_position, shade.b);
    gl_Position = to_clip * vec4(v_position, 1.0);
    Gathered light = gather_light(v_position, turned(v_turn, normalize(normal)), position, shade);
    v_diffuse = light.diffuse;
    v_shade = light.shade;
}
