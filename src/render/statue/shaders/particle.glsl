/* What the particles' vertex shaders share. Each motion fits a whole number of times into the
 * clock's cycle, so that nothing jumps when the clock starts again. */
#include "render/statue/shaders/pieces.glsl"
#include "render/shaders/hash.glsl"

const float CYCLE = 1320.0;
const float BREATH = 5.5;
const float TURN = 6.2831853;
const int EMITTERS_A_SHARE = 16;

/* The phase, in radians, of something that takes about `seconds` to come round. */
float spin(float seconds) {
    return TURN * fract(clock / CYCLE * round(CYCLE / seconds));
}

/* One of a particle's lives, which last about `seconds`. */
struct Life {
    float age; /* from 0 to 1 */
    vec3 random; /* three numbers that change with each life */
    int number;
};

Life life_of(int particle, float seconds, float head_start) {
    float lives = round(CYCLE / seconds);
    float lived = clock / CYCLE * lives + head_start;
    int number = int(lived) % int(lives);
    return Life(fract(lived), hash3(ivec3(particle, number, int(lives))), number);
}

vec3 emitter_at(int number) {
    vec4 emitter = emitters[number % emitter_count];
    vec3 point = emitter.xyz;
    pose(point, emitter.w);
    return point;
}

int share_of(int particle) {
    return particle % (emitter_count / EMITTERS_A_SHARE);
}

/* Any of a share's emitters, picked by a number from 0 to 1. */
vec3 emitter_in(int share, float pick) {
    return emitter_at(share * EMITTERS_A_SHARE + int(pick * float(EMITTERS_A_SHARE)));
}

/* Where what left a share's hotspot has got to at `age`, from 0 to 1: out from the stone, then up
 * and away to the side, which keeps it off the face. */
vec3 stream(int share, float age, float rise) {
    vec3 source = turned(about_up(rest_turn), emitters[share * EMITTERS_A_SHARE].xyz);
    if (wind != vec3(0.0)) {
        /* From the windward side it rises, and passes behind the head. */
        float windward = smoothstep(-0.05, 0.1, (neck_pivot.x - source.x) * sign(wind.x));
        vec3 blown = vec3(wind.x * mix(0.9, 0.3, windward), 0.3 + 0.7 * wind.y, -0.9 * windward);
        float out_of_stone = 0.05 * (1.0 - exp(-7.0 * age)) * sign(source.z - neck_pivot.z);
        return blown * rise * age * vec3(0.6 + 0.4 * age, 1.0, age) + vec3(0.0, 0.0, out_of_stone);
    }
    float side = source.x < neck_pivot.x ? -1.0 : 1.0;
    float clearance = max(0.3 * max(body_scale, 1.0) - abs(source.x - neck_pivot.x), 0.07);
    float away = side * clearance * mix(age, smoothstep(0.0, 0.7, age), 0.6);
    return vec3(away, rise * age, 0.004 + 0.07 * (1.0 - exp(-7.0 * age)));
}

/* A grain that has left a piece's rim, and trails between it and the place that it came from. The
 * last number says how much the piece is shedding. */
vec4 shed_from_piece(int particle, Life life) {
    vec3 traits = hash3(ivec3(particle, life.number, 21));
    Piece piece = piece_at(particle % piece_count);
    vec3 rim = piece.pivot + piece.radius * 0.7 * normalize(life.random - 0.5);
    vec3 place = mix(rim, moved(piece, rim), mix(0.3, 1.15, traits.x));
    pose(place, piece.head);
    place += (0.07 * wind + 0.06 * (traits - 0.5)) * life.age - vec3(0.0, 0.05 * life.age * life.age, 0.0);
    return vec4(place, piece.opening * smoothstep(0.4 * fade_height, fade_height + 0.001, place.y));
}

/* The smoke's curls, which travel up the stream and widen as they go. */
vec3 curl(int share, float strand, float age) {
    vec3 random = hash3(ivec3(share, 3, 11)) * TURN;
    float surge = 0.5 * sin(spin(17.0) + random.z);
    float slow = 9.0 * age - spin(11.0) + random.x + surge + 0.8 * strand;
    float quick = 23.0 * age - spin(4.6) + random.y + 2.0 * surge + 2.1 * strand;
    vec3 swirl = vec3(sin(slow), 0.22 * cos(slow), 0.5 * cos(slow + 1.0));
    swirl += 0.36 * vec3(sin(quick), 0.25 * cos(quick), 0.0);
    return swirl * (0.04 * age + 0.04 * age * age);
}

/* Projects a point, and lets the pointer push it aside. */
vec4 stirred(vec3 point) {
    const float SIGMA = 0.17;
    const float PUSH = 0.05;
    vec4 clip = to_clip * vec4(point, 1.0);
    vec2 squared_up = vec2(aspect, 1.0);
    vec2 away = (clip.xy / clip.w - stir_centre) * squared_up;
    float push = PUSH * stir_strength * exp(-0.5 * dot(away, away) / (SIGMA * SIGMA));
    clip.xy += away / sqrt(dot(away, away) + 0.002) * push / squared_up * clip.w;
    return clip;
}

/* Falls to nothing before the canvas's edge, so that the edge never shows. */
float edge_fade(vec4 clip) {
    vec2 inside = 1.0 - smoothstep(0.8, 0.96, abs(clip.xy / clip.w));
    return inside.x * inside.y;
}

/* Sprites are two triangles each. */
int sprite_number() {
    return gl_VertexID / 6;
}

vec2 sprite_corner() {
    int corner = gl_VertexID % 6;
    int place = corner < 3 ? corner : corner - 2;
    return vec2(place & 1, place >> 1) * 2.0 - 1.0;
}

/* The length in the scene that one pixel spans at a projected point. */
float pixel_length(vec4 clip) {
    return pixel.y * clip.w / clip_scale.y;
}
