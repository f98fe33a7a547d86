/* A wisp is a ribbon that faces the camera, along its stream's curling path. */
#include "render/statue/shaders/particle.glsl"

const float SEGMENTS = 56.0;
const float RISE = 0.46;

out vec2 v_ribbon; /* across from -1 to 1, and along in the smoke's own moving measure */
centroid out vec4 v_color;
out float v_strand;

vec4 path(int share, float strand, vec3 source, float age) {
    return stirred(source + stream(share, age, RISE) + curl(share, strand, age));
}

void main() {
    int share = share_of(gl_InstanceID);
    float strand = float(gl_InstanceID / (emitter_count / EMITTERS_A_SHARE));
    float age = float(gl_VertexID / 2) / SEGMENTS;
    /* The smoke fades out at 1, and is too faint to see before that. */
    float side = float(gl_VertexID & 1) * 1.8 - 0.9;
    vec3 source = emitter_at(share * EMITTERS_A_SHARE + int(strand));

    vec4 clip = path(share, strand, source, age);
    float half_width = 0.012 + 0.058 * age;
    gl_Position = clip + vec4(side * half_width * clip_scale.x, 0.0, 0.0, 0.0);

    /* 88 lengths pass in a cycle: about 0.03 of a unit a second, now faster and now slower. */
    float random = hash3(ivec3(gl_InstanceID, 5, 2)).x;
    float risen = clock / CYCLE * 88.0 + 0.07 * sin(spin(17.0) + TURN * random);
    v_ribbon = vec2(side, age - risen + 88.0);
    v_strand = float(gl_InstanceID);

    float opacity = smoothstep(0.0, 0.04 + 0.3 * lightness, age) * pow(1.0 - age, 1.15) * edge_fade(gl_Position);
    vec3 tint = mix(sqrt(inlay_color), particle_color, 0.55 + 0.35 * smoothstep(0.0, 0.4, age));
    v_color = vec4(tint, 1.0) * opacity;
}
