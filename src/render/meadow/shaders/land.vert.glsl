/* The valley and the mountains, as rings that widen towards the horizon: one to an instance. */
#include "render/meadow/shaders/field.glsl"

out vec3 v_point;
out vec2 v_light;
out vec4 v_air;

const float RINGS = 34.0;
const int SIDES = 512;
const float FIRST_RING = 46.0;
const float LAST_RING = 1700.0;

void main() {
    float ring = float(gl_InstanceID + gl_VertexID % 2);
    float radius = FIRST_RING * pow(LAST_RING / FIRST_RING, pow(ring / RINGS, 0.85));
    float angle = 2.0 * PI * float(gl_VertexID / 2 % SIDES) / float(SIDES);
    vec2 ground = radius * vec2(cos(angle), sin(angle));
    float height = land_height(ground);
    /* The first ring tucks in under the turf. */
    v_point = vec3(ground.x, height - (ring == 0.0 ? 0.3 : 0.0), ground.y);
    v_air = air_between(v_point);
    gl_Position = frame.to_clip * vec4(v_point, 1.0);

    float stride = 0.04 * radius;
    float rise = (land_height(ground + stride * frame.to_sun.xz) - height) / stride;
    float sun = clamp(1.0 - 1.3 * rise / frame.to_sun.y, 0.0, 1.8) * cloud_shade(ground);
    v_light = vec2(sun, vignette(gl_Position));
}
