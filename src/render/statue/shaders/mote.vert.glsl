/* Soft specks: the dust behind the statue, and the grains that leave it. */
#include "render/statue/shaders/particle.glsl"

const int DUST = 0;
const int DRIFT = 1;
const int BURST = 2;
const int GRIT = 4;

layout(std140) uniform Draw {
    int kind;
};

out vec2 v_corner;
out vec4 v_color;

struct Mote {
    vec3 place;
    float radius;
    float opacity;
};

float come_and_go(float age) {
    return smoothstep(0.0, 0.06, age) * (1.0 - smoothstep(0.45, 1.0, age));
}

/* Spread as a Gaussian by Box and Muller's method. A few lie out of focus, large and faint. */
Mote dust(int number, vec3 traits) {
    Life life = life_of(number, mix(30.0, 60.0, traits.x), traits.y);
    float reach = 0.3 * sqrt(-2.0 * log(1.0 - 0.995 * life.random.x));
    float angle = TURN * life.random.y;
    vec3 place = vec3(1.15 * reach * cos(angle), 0.6 + reach * sin(angle), -0.6 * life.random.z);
    place.y += 0.16 * (life.age - 0.5);
    place.x += 0.025 * sin(TURN * (life.age + traits.z));
    float blur = pow(traits.z, 14.0);
    float glint = 0.7 + 0.3 * sin(spin(mix(5.0, 11.0, traits.y)) + TURN * traits.x);
    float opacity = mix(0.12, 0.6, traits.x * traits.x) * glint / (1.0 + 9.0 * blur);
    float radius = mix(0.0009, 0.0019, life.random.z) + 0.007 * blur;
    return Mote(place, radius, opacity * sin(0.5 * TURN * life.age));
}

Mote drift(int number, vec3 traits) {
    int share = share_of(number);
    Life life = life_of(number, mix(12.0, 17.0, traits.x), traits.y);
    vec3 place = emitter_in(share, life.random.x) + stream(share, life.age, 0.42);
    place.x += 0.05 * (life.random.y - 0.5) * life.age;
    return Mote(place, mix(0.0013, 0.0036, traits.z * traits.z), come_and_go(life.age));
}

/* A puff leaves as the breath turns, and lasts for two breaths. */
Mote burst(int number, vec3 traits) {
    const float BREATHING_OUT = 2.6 / BREATH;
    int share = share_of(number);
    float head_start = 1.0 - 0.5 * (BREATHING_OUT + step(0.5, traits.x) + 0.12 * traits.y);
    Life life = life_of(number, 2.0 * BREATH, head_start);
    float thrown = 1.0 - exp(-6.0 * life.age);
    float angle = TURN * life.random.y;
    vec3 place = emitter_in(share, life.random.x) + stream(share, 0.4 * (thrown + life.age), 0.4);
    place.xy += vec2(cos(angle), sin(angle)) * 0.05 * sqrt(life.random.z) * thrown;
    float opacity = smoothstep(0.0, 0.02, life.age) * (1.0 - smoothstep(0.3, 0.9, life.age));

    /* A few are not grains but the haze between them. */
    if (traits.z > 0.86)
        return Mote(place, 0.008 + 0.035 * thrown, 0.045 * opacity);
    return Mote(place, mix(0.0012, 0.0036, traits.z * traits.z), opacity);
}

/* Ash that rides in the wisps. */
Mote ash(int number, vec3 traits) {
    int share = share_of(number);
    Life life = life_of(number, mix(13.0, 18.0, traits.x), traits.y);
    vec3 source = mix(emitter_at(share * EMITTERS_A_SHARE), emitter_in(share, life.random.x), 0.6);
    vec3 place = source + stream(share, life.age, 0.46) + curl(share, life.random.y, life.age);
    float radius = mix(0.0009, 0.0022, pow(traits.z, 3.0));
    return Mote(place, radius, 0.85 * come_and_go(life.age));
}

Mote grit(int number, vec3 traits) {
    Life life = life_of(number, mix(7.0, 13.0, traits.x), traits.y);
    vec4 shed = shed_from_piece(number, life);
    float opacity = shed.w * come_and_go(life.age);
    /* A few are the haze between the grains. */
    if (traits.z > 0.95)
        return Mote(shed.xyz, opacity > 0.0 ? 0.02 + 0.03 * life.age : 0.0, 0.035 * opacity);
    return Mote(shed.xyz, mix(0.0008, 0.0026, pow(traits.z, 4.0)), 0.9 * opacity);
}

void main() {
    int number = sprite_number();
    vec3 traits = hash3(ivec3(number, kind, 1));
    Mote mote;
    if (kind == DUST)
        mote = dust(number, traits);
    else if (kind == DRIFT)
        mote = drift(number, traits);
    else if (kind == GRIT)
        mote = grit(number, traits);
    else if (kind == BURST)
        mote = burst(number, traits);
    else
        mote = ash(number, traits);

    /* Below a pixel a mote would twinkle, so it grows fainter instead of smaller. */
    vec4 clip = stirred(mote.place);
    float radius = max(mote.radius, 1.2 * pixel_length(clip));
    float opacity = mote.opacity * edge_fade(clip) * pow(mote.radius / radius, 2.0);
    v_color = vec4(mix(particle_color, sqrt(inlay_color), kind == DUST ? 0.0 : inlay_metal), 1.0) * opacity;
    /* Blending is what haze costs, so the part of it that would round to nothing is left off. */
    v_corner = sprite_corner() * (opacity < 0.002 ? 0.0 : opacity < 0.015 ? 0.82 : 1.0);
    gl_Position = clip + vec4(v_corner * radius * clip_scale, 0.0, 0.0);
}
