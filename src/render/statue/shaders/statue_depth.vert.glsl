#include "render/statue/shaders/body.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 shade;
layout(location = 3) in vec4 pieces;

void main() {
    Placed placed = place_vertex(position, shade.b, pieces.xy);
    gl_Position = placed.is_hidden ? NOWHERE : to_shadow * vec4(placed.point, 1.0);
}
