#include "render/shaders/hash.glsl"

in vec2 v_ribbon;
centroid in vec4 v_color;
in float v_strand;

out vec4 color;

const float DENSITY = 0.62;
const float CELLS_A_LENGTH = 7.0;

/* Smoke is a thin sheet, densest where a fold turns it edge on: here, where a noise crosses zero. */
void main() {
    vec2 place = vec2(1.3 * v_ribbon.x + 9.3 * v_strand + 4.0, v_ribbon.y * CELLS_A_LENGTH);
    vec3 noise = noise3(place, 88 * int(CELLS_A_LENGTH));
    float across = v_ribbon.x + 0.55 * noise.x;
    float fold = 1.0 / (1.0 + 60.0 * across * across);
    float veil = 0.55 * smoothstep(-0.05, 0.05, across * noise.z) * abs(noise.z);
    float body = max(1.0 - v_ribbon.x * v_ribbon.x, 0.0);
    float patches = smoothstep(-0.7, 0.6, noise.y);
    color = v_color * min(DENSITY * body * body * patches * (0.2 + 0.55 * fold + veil), 1.0);
}
