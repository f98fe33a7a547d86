/* What the stones' shaders share. */
#include "render/meadow/shaders/meadow.glsl"

/* A quarry_meadow_rock and a quarry_meadow_finish. */
layout(std140) uniform Draw {
    vec4 u_rock[10];
    vec4 u_finish[12];
};

mat3 rock_to_meadow() {
    vec2 heading = u_rock[2].xy;
    return mat3(heading.x, 0.0, heading.y, 0.0, 1.0, 0.0, -heading.y, 0.0, heading.x);
}

/* In metres from the rock's centre, in its own frame. */
vec3 rock_offset(vec3 point) {
    return (point * frame.unit - u_rock[0].xyz) * rock_to_meadow();
}

/* Adds what depends on the eye: `finish` holds the sun's glint and the vignette. */
vec4 finished(vec4 painted, vec2 finish) {
    vec3 glint = vec3(1.0, 0.9, 0.72) * painted.a * finish.x;
    return vec4(mix(painted.rgb, vec3(1.0), glint) * finish.y, 1.0);
}
