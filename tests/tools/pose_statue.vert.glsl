/* Hands back where the statue's own shader puts a vertex of the skin. */
#include "render/statue/shaders/body.glsl"

layout(location = 0) in vec3 position;
layout(location = 2) in vec4 shade;
layout(location = 3) in vec4 pieces;

out vec3 posed;

void main() {
    posed = place_vertex(position, shade.b, pieces.xy).point;
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
