/* Hands back what the real rig and the real stone make of a point. */
#include "render/statue/shaders/rig.glsl"
#include "render/statue/shaders/surface.glsl"

uniform vec3 point;
uniform vec3 normal;
uniform float head;

out vec3 posed;
out vec3 posed_normal;
out vec3 stone_normal;

void main() {
    posed = point;
    posed_normal = turned(pose(posed, head), normal);
    stone_normal = normalize(stone_at(spot_at(point, normal, vec3(1e-4), vec3(-1e-4))).normal);
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
