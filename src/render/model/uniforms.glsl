/* model.c's frame_uniforms, member for member. */
layout(std140) uniform Frame {
    mat4 view;
    mat4 projection;
    mat4 to_shadow;
    vec3 to_key;
};
