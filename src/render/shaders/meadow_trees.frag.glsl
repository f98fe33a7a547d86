#include "render/shaders/meadow_screen.glsl"

centroid in vec3 v_light;

void main() {
    show(v_light);
}
