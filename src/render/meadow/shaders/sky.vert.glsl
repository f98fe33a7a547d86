/* One triangle over the whole canvas, behind everything. */
#include "render/meadow/shaders/meadow.glsl"

out vec3 v_direction;
out vec2 v_place;

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0;
    vec4 point = inverse(frame.to_clip) * vec4(corner, 0.9, 1.0);
    v_direction = point.xyz / point.w - frame.eye;
    v_place = corner;
    gl_Position = vec4(corner, 1.0, 1.0);
}
