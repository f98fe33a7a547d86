/* The knoll under the blades, as rings: one to an instance. Far away, or seen from above, it stands
 * in for the blades' own lit tops. */
#include "render/meadow/shaders/field.glsl"

out vec2 v_ground;
out vec4 v_shadow; /* the place in the map, and the map's weight */
out mediump vec3 v_shaded;
out mediump vec3 v_sunlit;

const float RINGS = 44.0;
const int SIDES = 96;
const float LAST_RING = 52.0;

void main() {
    float ring = float(gl_InstanceID + gl_VertexID % 2) / RINGS;
    float radius = LAST_RING * ring * (0.2 + 0.8 * ring * ring * ring);
    float angle = 2.0 * PI * float(gl_VertexID / 2 % SIDES) / float(SIDES);
    v_ground = radius * vec2(cos(angle), sin(angle));
    vec3 point = vec3(v_ground.x, near_height(v_ground), v_ground.y);
    v_shadow = vec4(shadow_place(point + vec3(0.0, 0.06, 0.0)), shadow_coverage(v_ground));
    gl_Position = frame.to_clip * vec4(point, 1.0);

    float distance = length(point - frame.eye);
    float steepness = (frame.eye.y - point.y) / distance;
    float far = max(smoothstep(5.0, 22.0, distance), 0.42 * smoothstep(0.3, 0.85, steepness));
    vec3 color = field_color(growth_at(v_ground).dryness);
    vec3 shaded = color * SKY_LIGHT * mix(0.36, 1.0, far) + NEAR_HAZE * distance;
    vec3 sunlit = color * SUN_LIGHT * mix(0.08, FIELD_SUN, far) * cloud_shade(v_ground);
    v_shaded = displayed(shaded) * vignette(gl_Position);
    v_sunlit = displayed(shaded + sunlit) * vignette(gl_Position);
}
