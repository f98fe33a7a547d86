#include "render/statue/shaders/particle.glsl"

const int CHIP = 5;

layout(std140) uniform Draw {
    int kind;
};

out vec2 v_place; /* on the chip's flat side, whose corners lie within 1 */
out float v_seed;
out vec4 v_tumble; /* the cosine and sine of its spin, then of its flip */
out float v_opacity;

void main() {
    int number = sprite_number();
    vec3 traits = hash3(ivec3(number, 9, 1));
    Life life = life_of(number, mix(22.0, 32.0, traits.x), fract(0.618034 * float(number)));
    vec3 shard_random = hash3(ivec3(number, life.number, 4));

    vec3 place;
    float radius = mix(0.005, 0.014, pow(traits.z, 2.0));
    if (kind == CHIP) {
        vec4 shed = shed_from_piece(number, life);
        place = shed.xyz;
        radius *= 0.65 * shed.w;
    } else {
        int share = share_of(number);
        place = emitter_in(share, life.random.x) + stream(share, life.age, mix(0.3, 0.56, shard_random.z));
        place.x += life.age * (0.16 * (life.random.y - 0.5) + 0.015 * sin(TURN * (life.age + shard_random.x)));
        place.z += 0.015 + 0.08 * life.random.z * life.age;
        /* Beside real flakes, these are the small ones. */
        radius *= piece_count > 0 ? 1.0 : 1.6;
    }
    vec4 clip = stirred(place);

    float spun = TURN * (shard_random.x + life.age * mix(-1.6, 1.6, shard_random.y));
    float flipped = TURN * life.age * mix(1.5, 3.5, life.random.z);
    v_tumble = vec4(cos(spun), sin(spun), cos(flipped), sin(flipped));
    v_seed = float(number + 64 * life.number);
    v_opacity = (1.0 - smoothstep(0.85, 1.0, life.age)) * edge_fade(clip);

    /* It grows out of the stone, and wears away at the end. The sprite has a pixel to spare. */
    radius *= smoothstep(0.0, 0.04, life.age) * (1.0 - 0.6 * smoothstep(0.6, 1.0, life.age));
    radius = max(radius, 0.0001);
    float reach = radius * 1.15 + pixel_length(clip);
    v_opacity *= min(radius / pixel_length(clip), 1.0);
    v_place = sprite_corner() * reach / radius;
    gl_Position = clip + vec4(sprite_corner() * reach * clip_scale, 0.0, 0.0);
}
