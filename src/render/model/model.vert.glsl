/* A plain mesh, in the camera's frame. The shadow pass uses this too, with the light's projection. */
#include "render/model/uniforms.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 tangent;

out vec3 seen_position;
out vec3 seen_normal;
out vec4 seen_tangent;
out vec4 vertex_color;
out vec2 map_uv;

vec3 decode_srgb(vec3 encoded) {
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(encoded / 12.92, curve, step(0.04045, encoded));
}

void main() {
    seen_position = (view * vec4(position, 1.0)).xyz;
    seen_normal = mat3(view) * normal;
    seen_tangent = vec4(mat3(view) * tangent.xyz, tangent.w);
    vertex_color = vec4(decode_srgb(color.rgb), color.a);
    map_uv = uv;
    gl_Position = projection * vec4(seen_position, 1.0);
}
