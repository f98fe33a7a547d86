#include "render/shaders/meadow_screen.glsl"

uniform sampler2DShadow u_shadows;

centroid in vec3 v_sunlit;
centroid in vec3 v_shaded;
centroid in vec4 v_shadow;

void main() {
    const vec3 SPREAD = vec3(0.0005, 0.0007, 0.0);
    float sun = textureLod(u_shadows, v_shadow.xyz + SPREAD, 0.0) +
                textureLod(u_shadows, v_shadow.xyz - SPREAD, 0.0);
    show(v_shaded + v_sunlit * mix(1.0, 0.5 * sun, v_shadow.w));
}
