#include "render/statue/shaders/rig.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 shade;

void main() {
    vec3 point = position;
    pose(point, shade.b);
    gl_Position = to_shadow * vec4(point, 1.0);
}
