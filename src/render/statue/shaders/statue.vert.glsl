/* Poses the figure, and gathers its soft light. */
#include "render/statue/shaders/body.glsl"
#include "render/statue/shaders/vertex_light.glsl"
#include "render/statue/shaders/key_shadow.glsl"
#include "render/surface/crack_width.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;
layout(location = 3) in vec4 pieces; /* its own and the one beyond, then a distance and a width */

/* Keep these few. With triangles so small, each number here costs as much as thirty instructions
 * for every pixel. */
out vec3 v_rest;
out vec3 v_turn; /* the quaternion, projected stereographically */
/* Centroid, or samples at the outline would be shaded by values from beyond their triangle. */
centroid out vec3 v_rest_normal;
centroid out vec4 v_diffuse;
centroid out vec4 v_shade; /* ambient occlusion, cavity, the key light round about, and opacity */
/* On the skin: the distance to a crack, its half width, and the head weight. On a wall: the distance
 * into the core, the depth under the skin, and the gap to the piece beyond. */
out vec3 v_break;

const float THICKEST = 0.1;
const float WALL_BOUNCE = 0.26;
const vec3 FRESH = vec3(0.9, 0.98, 1.1); /* cool, against the skin's warmth */

/* The baked occlusion holds while the stone round about is in its place. A hidden wall has none
 * baked, and sees as much of the sky as the slot that opens before it lets in. */
float open_sky(Placed placed) {
    if (part != WALL) {
        float freed = max(placed.loose, 0.6 * damage * damage) * (1.0 - placed.own_dark);
        return mix(shade.r, 1.0, 0.85 * freed);
    }
    float depth = THICKEST * shade.g;
    float slot = mix(0.9, 1.0, placed.loose) * placed.gap * placed.gap / (placed.gap * placed.gap + 0.0001 + 0.07 * depth);
    float freed = max(placed.loose, smoothstep(0.0, 0.5, damage));
    return shade.r > 0.0 ? mix(shade.r, slot, freed) : slot;
}

/* The base fades by its height. An arm or a wing that leaves the frame fades by its place in the
 * picture, so that what lies behind it fades alike and no hole shows. */
float opacity_at(float height, vec4 clip, float head) {
    vec2 place = (clip.xy / clip.w - frame_centre) * frame_scale;
    float base = fade_height > 0.0 ? smoothstep(0.25 * fade_height, fade_height, height) : 1.0;
    /* Round the corners, or the fade would draw the canvas's edge. */
    place.y = max(place.y, 0.0) * (1.0 - 0.2 * head);
    return base * (1.0 - smoothstep(0.5, 0.98, length(place * place)));
}

void main() {
    Placed placed = place_vertex(position, shade.b, pieces.xy);
    v_rest = position;
    v_rest_normal = normal;
    v_turn = placed.turn.xyz / (1.0 + placed.turn.w);
    v_break = part == WALL ? vec3(pieces.z, THICKEST * shade.g, placed.gap)
                           : vec3(pieces.z, crack_half_width(pieces.w, placed.gap), shade.b);
    v_diffuse = v_shade = vec4(0.0);
    gl_Position = NOWHERE;
    if (placed.is_hidden)
        return;

    vec4 clip = to_clip * vec4(placed.point, 1.0);
    gl_Position = clip;
    vec3 outward = turned(placed.turn, normalize(normal));
    vec4 baked = vec4(open_sky(placed), part == WALL ? shade.g + 0.25 : shade.g, shade.ba);
    Gathered light = gather_light(placed.point, outward, baked);
    v_diffuse = light.diffuse;
    /* Broken faces light each other. */
    if (part == WALL)
        v_diffuse.rgb += WALL_BOUNCE * baked.r * light.diffuse.a * key_color.g * FRESH * wall_color;
    float lit = key_shadow(placed.point, outward, 1.2 * PENUMBRA, 5);
    v_shade = vec4(light.shade, lit, opacity_at(placed.height, clip, shade.b));
}
