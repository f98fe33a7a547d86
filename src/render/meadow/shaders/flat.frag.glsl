/* For what is lit at its vertices. */
centroid in mediump vec3 v_color;
out mediump vec4 o_color;

void main() {
    o_color = vec4(v_color, 1.0);
}
