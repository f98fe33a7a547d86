/* The land, as rings that widen towards the horizon. Each instance is one ring. */
#include "render/shaders/meadow_field.glsl"

out vec3 v_point;
out float v_sun;
out vec4 v_air;

const float RINGS = 48.0;
const int SIDES = 512;
const float FIRST_RING = 2.8;
const float LAST_RING = 1700.0;

void main() {
    float ring = float(gl_InstanceID + gl_VertexID % 2);
    float radius = ring == 0.0 ? 0.0 : FIRST_RING * pow(LAST_RING / FIRST_RING, pow(ring / RINGS, 0.65));
    float angle = 2.0 * PI * float(gl_VertexID / 2 % SIDES) / float(SIDES);
    vec2 ground = radius * vec2(cos(angle), sin(angle));
    v_point = vec3(ground.x, land_height(ground), ground.y);

    float stride = 0.5 + 0.04 * radius;
    float rise = (land_height(ground + stride * frame.to_sun.xz) - v_point.y) / stride;
    v_sun = clamp(1.0 - 1.3 * rise / frame.to_sun.y, 0.0, 1.8);
    v_air = air_between(v_point);
    gl_Position = frame.to_clip * vec4(v_point, 1.0);
}
