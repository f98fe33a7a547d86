#include "render/meadow/shaders/rock.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_shade;

out vec3 v_point;
out vec2 v_atlas;
centroid out vec4 v_surface; /* the normal and the cavity */
centroid out vec2 v_finish;

const float DISC_ANGLE = 2.4;

/* The underside, beyond the disc, is squeezed into its margin. */
vec2 atlas_place(vec3 offset) {
    vec3 direction = normalize(offset / u_rock[1].xyz);
    float from_top = acos(clamp(direction.y, -1.0, 1.0)) / DISC_ANGLE;
    from_top = min(from_top, 0.98 + 0.02 * from_top);
    vec2 outward = normalize(direction.xz + vec2(1e-7, 0.0));
    return u_rock[3].xy + u_rock[3].zw * from_top * outward;
}

void main() {
    v_point = a_position / frame.unit;
    v_atlas = atlas_place(rock_offset(v_point));
    v_surface = vec4(a_normal, a_shade.a);
    vec4 clip = frame.to_clip * vec4(v_point, 1.0);
    float glint = highlight(a_normal, normalize(frame.eye - v_point), frame.to_sun, u_rock[8].w);
    v_finish = vec2(glint / (glint + 2.5), vignette(clip));
    gl_Position = frame.target == ONTO_ATLAS ? vec4(2.0 * v_atlas - 1.0, 0.0, 1.0) : clip;
}
