/* glTF's metallic-roughness material under a key, a fill, a rim and a soft dome. */
#include "render/model/uniforms.glsl"
#include "render/shaders/lighting.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/tone.glsl"

in vec3 seen_position;
in vec3 seen_normal;
in vec4 seen_tangent;
in vec4 vertex_color;
in vec2 map_uv;

/* model.c's material_uniforms, member for member. */
layout(std140) uniform Draw {
    vec4 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
    float alpha_cutoff;
    float is_blended;
    float has_normal_map;
};

uniform sampler2D color_map;
uniform sampler2D metal_rough_map;
uniform sampler2D normal_map;
uniform sampler2D occlusion_map;
uniform sampler2D emissive_map;

out vec4 screen_color;

const vec3 KEY_COLOR = vec3(1.80, 1.71, 1.58);
const vec3 FILL_COLOR = vec3(0.22, 0.24, 0.28);
const vec3 RIM_COLOR = vec3(0.85, 0.92, 1.05);
const vec3 TO_FILL = vec3(0.78, 0.05, 0.62);
const vec3 TO_RIM = vec3(0.62, 0.42, -0.66);
const vec3 CEILING_COLOR = vec3(0.46, 0.48, 0.53);
const vec3 FLOOR_COLOR = vec3(0.16, 0.148, 0.136);

/* In the model's radii. */
const float SHADOW_LIFT = 0.008;
const float PENUMBRA = 0.006;
const int SHADOW_TAPS = 12;
/* The lights are small softboxes rather than points. */
const float LEAST_ROUGHNESS = 0.2;

struct Surface {
    vec3 normal, to_eye;
    vec3 diffuse, reflectance;
    float roughness;
};

/* As MikkTSpace asks, the frame is used as interpolated, and only the result is normalised. */
vec3 shading_normal(vec3 facet) {
    vec3 bent = 2.0 * texture(normal_map, map_uv).xyz - 1.0;
    vec3 normal = gl_FrontFacing ? facet : -facet;
    if (dot(seen_normal, seen_normal) > 1e-8)
        normal = seen_normal;
    if (has_normal_map > 0.0) {
        vec3 bitangent = cross(normal, seen_tangent.xyz) * seen_tangent.w;
        normal = mat3(seen_tangent.xyz, bitangent, normal) * bent;
    }
    return normalize(gl_FrontFacing ? normal : -normal);
}

float key_visibility(vec3 facet) {
    vec3 lifted = seen_position + SHADOW_LIFT * (facet + to_key);
    vec3 place = 0.5 + 0.5 * (to_shadow * vec4(lifted, 1.0)).xyz;
    vec3 plane = mat3(to_shadow) * facet;
    vec2 tilt = plane.xy / max(abs(plane.z), 0.2);
    return soft_shadow(place, tilt, PENUMBRA, SHADOW_TAPS, pixel_noise(gl_FragCoord.xy));
}

vec3 lit_by(Surface surface, vec3 to_light) {
    vec3 mirrored = fresnel(surface.reflectance, dot(to_light, normalize(to_light + surface.to_eye)));
    return surface.diffuse * saturate(dot(surface.normal, to_light)) +
           mirrored * highlight(surface.normal, surface.to_eye, to_light, surface.roughness);
}

/* A `blur` of 1 is what a matt surface gathers. */
vec3 dome(vec3 direction, float blur) {
    float horizon = mix(0.15, 1.2, blur);
    return mix(FLOOR_COLOR, CEILING_COLOR, smoothstep(-horizon, horizon, direction.y + 0.15));
}

vec3 lit_by_dome(Surface surface) {
    float seen = saturate(dot(surface.normal, surface.to_eye));
    vec3 mirrored = dome(reflect(-surface.to_eye, surface.normal), surface.roughness);
    return surface.diffuse * dome(surface.normal, 1.0) +
           mirrored * mirrored_share(surface.reflectance, surface.roughness, seen);
}

void main() {
    vec4 color = base_color * vertex_color * texture(color_map, map_uv);
    vec3 finish = texture(metal_rough_map, map_uv).rgb;
    float ao = texture(occlusion_map, map_uv).r;
    vec3 emission = emissive * texture(emissive_map, map_uv).rgb;
    vec3 facet = normalize(cross(dFdx(seen_position), dFdy(seen_position)));
    float metal = saturate(metallic * finish.b);
    Surface surface = Surface(shading_normal(facet), normalize(-seen_position),
                              color.rgb * (1.0 - metal), mix(vec3(0.04), color.rgb, metal),
                              clamp(roughness * finish.g, LEAST_ROUGHNESS, 1.0));
    if (color.a < alpha_cutoff)
        discard;

    vec3 unshadowed = FILL_COLOR * lit_by(surface, TO_FILL) + RIM_COLOR * lit_by(surface, TO_RIM) +
                      lit_by_dome(surface);
    vec3 light = KEY_COLOR * key_visibility(facet) * lit_by(surface, to_key);
    screen_color = to_screen(light + ao * unshadowed + emission, is_blended != 0.0 ? saturate(color.a) : 1.0);
}
