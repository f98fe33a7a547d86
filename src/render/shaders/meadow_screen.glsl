/* The last step of each of the meadow's fragment shaders. */
#include "render/shaders/meadow.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/tone.glsl"

out vec4 o_color;

void show(vec3 light) {
    const float VIGNETTE = 0.55;
    vec2 from_middle = gl_FragCoord.xy / frame.canvas - 0.5;
    o_color = to_screen(light * (1.0 - VIGNETTE * dot(from_middle, from_middle)), 1.0);
}
