#include "render/statue/shaders/shading.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/tone.glsl"

in vec3 v_position;
in vec3 v_rest;
in vec4 v_turn;
centroid in vec3 v_rest_normal;
centroid in vec4 v_diffuse;
centroid in vec4 v_shade;
in vec3 v_break;
in vec3 v_piece;

out vec4 color;

const float PENUMBRA = 0.0055;

float key_shadow(vec3 normal) {
    float facing = dot(normal, to_key);
    if (facing < -0.1)
        return 0.0;
    vec3 outside = v_position + normal * 0.003 + to_key * 0.0015;
    vec3 place = (to_shadow * vec4(outside, 1.0)).xyz * 0.5 + 0.5;
    vec2 tilt = (mat3(to_shadow) * normal).xy / (2.0 * shadow_scale * max(facing, 0.3));
    return soft_shadow(place, tilt, PENUMBRA * shadow_scale, 18, 0.0);
}

/* An arm or a wing that leaves the frame fades on its way out. By its place in the picture, so that
 * what lies behind it fades alike and no hole shows. */
float edge_opacity() {
    vec4 clip = to_clip * vec4(v_position, 1.0);
    vec2 place = (clip.xy / clip.w - frame_centre) * frame_scale;
    return (1.0 - smoothstep(0.76, 0.99, abs(place.x))) * (1.0 - smoothstep(0.87, 0.99, place.y));
}

void main() {
    Spot spot = spot_at(v_rest, normalize(v_rest_normal), dFdx(v_rest), dFdy(v_rest));
    vec3 ground = ground_color();
    vec2 distance_slope = vec2(dFdx(v_break.x), dFdy(v_break.x));
    Surface surface = stone_at(spot);
    if (v_piece.x > 0.5) {
        surface = wall_at(surface, spot, v_break.x, v_break.y, v_break.z);
        spot.normal = surface.inlay_normal;
    } else {
        surface = marble_at(surface, spot, v_piece.y, ground);
        surface = with_crack(surface, spot, v_break.x, distance_slope, v_break.y, v_break.z);
    }
    float lit = key_shadow(turned(v_turn, spot.normal));
    Light light = Light(v_turn, normalize(eye - v_position), lit, v_diffuse, v_shade);
    /* The vertices gathered the soft light without the relief, which would leave shaded walls flat. */
    vec3 tilt = turned(v_turn, surface.normal - normalize(v_rest_normal));
    light.diffuse.rgb *= 1.0 + v_piece.x * clamp(dot(tilt, to_key + vec3(0.0, 0.6, 0.0)), -0.3, 0.6);
    float alpha = fade_height > 0.0 ? smoothstep(0.25 * fade_height, fade_height, v_piece.z) : 1.0;
    alpha *= edge_opacity();
    color = to_screen(lit_surface(spot, surface, ground, light), alpha);
}
