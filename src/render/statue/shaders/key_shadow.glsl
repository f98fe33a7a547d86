/* The key light's shadow. */
#include "render/shaders/shadow.glsl"
#include "render/statue/shaders/uniforms.glsl"

const float PENUMBRA = 0.0055;

/* The share of the light that reaches a disc of `radius` on the stone. */
float key_shadow(vec3 place, vec3 outward, float radius, int taps) {
    float facing = dot(outward, to_key);
    if (facing < -0.1)
        return 0.0;
    vec3 outside = place + outward * 0.003 + to_key * 0.0015;
    vec3 in_map = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    vec2 tilt = (mat3(to_shadow) * outward).xy / (2.0 * shadow_scale * max(facing, 0.3));
    return soft_shadow(in_map, tilt, radius * shadow_scale, taps, 0.0);
}
