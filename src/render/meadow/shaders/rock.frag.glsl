/* Shows stone from the atlas that meadow_paint.frag.glsl has filled. */
#include "render/meadow/shaders/rock.glsl"

uniform mediump sampler2D u_painted;

in vec2 v_atlas;
centroid in vec2 v_finish;
out vec4 o_color;

/* Without anisotropic filtering, slanting faces would blur. */
const float SHARPENING = -0.8;

void main() {
    o_color = finished(texture(u_painted, v_atlas, SHARPENING), v_finish);
}
