#include "render/meadow/shaders/field.glsl"

uniform mediump sampler2D u_litter;

in vec2 v_ground;
in vec4 v_shadow;
in mediump vec3 v_shaded;
in mediump vec3 v_sunlit;
out mediump vec4 o_color;

/* Both scale a displayed colour. */
const vec3 WITHERED = vec3(1.18, 0.98, 1.05);
const vec3 EARTH = vec3(0.86, 0.74, 0.95);

void main() {
    vec2 litter = texture(u_litter, v_ground * 1.15).rg;
    float tufts = texture(u_noise, NEXT_OCTAVE * v_ground * (2.5 / NOISE_SIZE)).x;
    /* Each leaf of the leaf litter looks for the sun a little apart, which frays the blades' shadows. */
    vec3 place = v_shadow.xyz + vec3(0.003 * litter.g - 0.0015, 0.008 * litter.r, 0.0);
    float lit = textureLod(shadow_map, place + vec3(0.0011, 0.0, 0.0), 0.0) +
                textureLod(shadow_map, place + vec3(-0.0011, 0.003, 0.0), 0.0) +
                textureLod(shadow_map, place + vec3(0.0, 0.007, 0.0), 0.0);
    float sun = mix(0.4 + tufts, 0.37 * lit, v_shadow.w);
    clearing clear = clearing_at(v_ground);
    vec3 color = mix(v_shaded * (0.3 + 0.7 * clear.sky), v_sunlit, sun);
    color *= mix(vec3(0.92, 1.0, 1.0), WITHERED, litter.g) * (0.55 + 1.05 * litter.r);
    float bare = saturate(1.3 - 11.0 * clear.gap - tufts);
    o_color = vec4(color * mix(vec3(1.0), EARTH * (0.55 + 5.0 * clear.gap), bare), 1.0);
}
