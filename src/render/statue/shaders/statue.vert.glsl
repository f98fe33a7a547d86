/* Poses the figure, and gathers its soft light. */
#include "render/statue/shaders/body.glsl"
#include "render/statue/shaders/vertex_light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;
layout(location = 3) in vec4 pieces; /* its own and the one beyond, then a distance and a width */

out vec3 v_position;
out vec3 v_rest;
out vec4 v_turn;
/* Centroid, or samples at the outline would be shaded by values from beyond their triangle. */
centroid out vec3 v_rest_normal;
centroid out vec4 v_diffuse;
centroid out vec4 v_shade;
/* On the skin: the distance to a crack, and its half width. On a wall: the distance into the core,
 * and the depth under the skin. Then the gap to the piece beyond. */
out vec3 v_break;
out vec3 v_piece; /* 1 on a wall, the head weight, and the height that fades it */

const float THICKEST = 0.1;
const float WALL_BOUNCE = 0.14;

/* The baked occlusion holds while the stone round about is in its place. A hidden wall has none
 * baked, and sees as much of the sky as the slot that opens before it lets in. */
float open_sky(Placed placed) {
    if (part < WALL) {
        float freed = max(placed.loose, 0.6 * damage * damage) * (1.0 - placed.own_dark);
        return mix(shade.r, 1.0, 0.85 * freed);
    }
    float depth = THICKEST * shade.g;
    float slot = mix(0.9, 1.0, placed.loose) * placed.gap / (placed.gap + 0.003 + 0.35 * depth);
    float freed = max(placed.loose, smoothstep(0.0, 0.5, damage));
    return shade.r > 0.0 && part == WALL ? mix(shade.r, slot, freed) : slot;
}

void main() {
    Placed placed = place_vertex(position, shade.b, pieces.xy);
    v_rest = position;
    v_rest_normal = part == WALL_TURNED_OVER ? -normal : normal;
    v_position = placed.point;
    v_turn = placed.turn;
    v_piece = vec3(float(part >= WALL), shade.b, placed.height);
    v_break = part == WHOLE_SKIN ? vec3(1.0, -1.0, 0.0)
                                 : vec3(pieces.z, part >= WALL ? THICKEST * shade.g : pieces.w, placed.gap);
    v_diffuse = vec4(0.0);
    v_shade = vec4(0.0);
    gl_Position = NOWHERE;
    if (placed.is_hidden)
        return;

    gl_Position = to_clip * vec4(v_position, 1.0);
    vec4 baked = vec4(open_sky(placed), part >= WALL ? shade.g + 0.25 : shade.g, shade.ba);
    Gathered light = gather_light(v_position, turned(v_turn, normalize(v_rest_normal)), position, baked);
    v_diffuse = light.diffuse;
    /* Broken faces light each other. */
    if (part >= WALL)
        v_diffuse.rgb += WALL_BOUNCE * baked.r * light.diffuse.a * mix(key_color, vec3(key_color.g), 0.8) * wall_color;
    v_shade = light.shade;
}
