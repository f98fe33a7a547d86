#include "render/statue/shaders/shading.glsl"
#include "render/statue/shaders/part.glsl"
#include "render/statue/shaders/key_shadow.glsl"
#include "render/shaders/tone.glsl"

in vec3 v_rest;
in vec3 v_turn;
centroid in vec3 v_rest_normal;
centroid in vec4 v_diffuse;
centroid in vec4 v_shade;
in vec3 v_break;

out vec4 color;

Light light_at(Spot spot) {
    vec3 ray = to_ray * vec3(gl_FragCoord.xy, 1.0);
    float stretch = 2.0 / (1.0 + dot(v_turn, v_turn));
    vec4 turn = vec4(v_turn * stretch, stretch - 1.0);
    /* Most triangles are wholly lit or wholly dark, and need no look at the shadow map. */
    float lit = saturate(v_shade.z);
    if (abs(lit - 0.5) < 0.499)
        lit = key_shadow(eye + ray / gl_FragCoord.w, turned(turn, spot.normal), PENUMBRA, 14);
    return Light(turn, -normalize(ray), lit, v_diffuse, v_shade.xy);
}

void main() {
    Spot spot = spot_at(v_rest, normalize(v_rest_normal), dFdx(v_rest), dFdy(v_rest));
    vec3 ground = ground_color();
    vec2 distance_slope = vec2(dFdx(v_break.x), dFdy(v_break.x));
    Surface surface = stone_at(spot);
    if (part == WALL) {
        surface = wall_at(surface, spot, v_break.x, v_break.y, v_break.z);
    } else {
        surface = marble_at(surface, spot, v_break.z, ground);
        if (part == BROKEN_SKIN)
            surface = with_crack(surface, spot, v_break.x, distance_slope, v_break.y);
    }
    Light light = light_at(spot);
    if (part == WALL) {
        /* The vertices gathered the soft light without the relief, which would leave shaded walls flat. */
        vec3 tilt = turned(light.turn, surface.normal - spot.normal);
        light.diffuse.rgb *= 1.0 + clamp(dot(tilt, to_key + vec3(0.0, 0.6, 0.0)), -0.15, 0.5);
    }
    color = to_screen(lit_surface(spot, surface, ground, light), v_shade.w);
}
