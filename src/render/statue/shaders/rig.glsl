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
    vec4 nod = after(about(vec3(-1, 0, 0), angles.y), about(vec3(0, 0, 1), angles.z));
    return after(about_up(angles.x + face_angle), after(nod, about_up(-face_angle)));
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
