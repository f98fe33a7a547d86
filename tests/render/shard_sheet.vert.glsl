/* Lays 64 shards flat, eight to a row, for the real fragment shader. */
out vec2 v_place;
out float v_seed;
out vec4 v_tumble;
out float v_opacity;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 cell = vec2(gl_InstanceID % 8, gl_InstanceID / 8);
    v_place = 1.1 * corner;
    v_seed = float(gl_InstanceID);
    v_tumble = vec4(1.0, 0.0, 1.0, 0.0);
    v_opacity = 1.0;
    gl_Position = vec4((2.0 * cell + 1.0 + corner) / 8.0 - 1.0, 0.0, 1.0);
}
