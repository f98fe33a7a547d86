#include "render/shaders/meadow.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_shade;

centroid out vec3 v_normal;
centroid out float v_cavity;
out vec3 v_point;

void main() {
    v_point = a_position / frame.unit;
    v_normal = a_normal;
    v_cavity = a_shade.a;
    gl_Position = frame.to_clip * vec4(v_point, 1.0);
}
