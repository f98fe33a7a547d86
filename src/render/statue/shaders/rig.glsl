/* The statue's rig. The colour pass, the shadow pass and the emitters all move through pose(). */
#include "render/statue/shaders/uniforms.glsl"
#include "render/shaders/quaternion.glsl"
#include "base/c_glsl.glsl"
#include "base/noise.glsl"
#include "render/surface/breath.glsl"

vec4 about_up(float angle) {
    return about(vec3(0, 1, 0), angle);
}

/* Yaw to the viewer's right, pitch upwards, roll: the last two about the face's own axes. */
vec4 gaze_turn(vec3 angles) {
    vec3 s = sin(0.5 * angles), c = cos(0.5 * angles);
    /* The product of the three turns, written out. */
    vec3 nod = vec3(-s.y * c.z, s.y * s.z, c.y * s.z);
    nod.xz = cos(face_angle) * nod.xz + sin(face_angle) * vec2(nod.z, -nod.x);
    vec4 tilted = vec4(nod, c.y * c.z);
    return c.x * tilted + s.x * vec4(tilted.zw, -tilted.xy);
}

/* Moves a point of the figure at rest, and returns the turn that its normal takes. `head` is 1 on
 * the head and 0 on the shoulders. */
vec4 pose(inout vec3 point, float head) {
    if (body_scale <= 0.0) {
        vec4 whole = about_up(rest_turn + 2.0 * torso_turn.x);
        point = turned(whole, point);
        return whole;
    }
    vec4 neck = gaze_turn(head_turn * head);
    vec4 torso = gaze_turn(vec3(torso_turn * max(torso_share(point.y), head), 0.0));
    vec3 base = vec3(neck_pivot.x, 0.0, neck_pivot.z);
    point = neck_pivot + turned(neck, point - neck_pivot) + breath * breath_offset(point, head);
    point = turned(about_up(rest_turn), base + turned(torso, point - base));
    return after(about_up(rest_turn), after(torso, neck));
}
