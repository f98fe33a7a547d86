/* Distant firs, each a stack of triangles that faces the middle of the meadow. */
#include "render/meadow/shaders/field.glsl"

centroid out mediump vec3 v_color;

const float TREES = 9000.0;
const int TREE_VERTICES = 21;
const float TIERS = 7.0;
const float NEAREST = 120.0;
const float FARTHEST = 700.0;
const vec3 NEEDLES = vec3(0.022, 0.045, 0.02);

void main() {
    int tree = gl_VertexID / TREE_VERTICES;
    vec4 random = random4(uint(tree));
    float angle = 2.0 * PI * float(tree) / TREES;
    vec2 outward = vec2(cos(angle), sin(angle));
    vec2 ground = outward * NEAREST * pow(FARTHEST / NEAREST, random.x);
    if (woodland(ground) < 0.0) {
        v_color = vec3(0.0);
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
        return;
    }

    float tier = float(gl_VertexID % TREE_VERTICES / 3);
    float side = float(gl_VertexID % 3 - 1);
    float ragged = random4(uint(gl_VertexID) + 0x9e3779b9u).x;
    float rise = (tier + (side == 0.0 ? 2.0 : 0.6 * ragged)) / (TIERS + 1.0);
    float height = 3.2 + 3.4 * random.y;
    float spread =
        height * (0.17 + 0.1 * random.z) * (1.0 - tier / (TIERS + 0.3)) * (0.75 + 0.5 * ragged);
    vec3 across = vec3(-outward.y, 0.0, outward.x) * side;
    vec3 point =
        vec3(ground.x, land_height(ground) + height * rise - 0.3, ground.y) + across * spread;

    vec3 normal = normalize(across + vec3(-0.6 * outward.x, 0.4, -0.6 * outward.y));
    float sun = saturate(0.2 + dot(normal, frame.to_sun)) * cloud_shade(ground);
    vec3 color = NEEDLES * (0.7 + random.w * vec3(1.1, 0.7, 0.3));
    vec4 air = air_between(point);
    vec3 light =
        color * (0.7 * SUN_LIGHT * sun + SKY_LIGHT) * (0.35 + 0.65 * rise) * air.a + air.rgb;
    gl_Position = frame.to_clip * vec4(point, 1.0);
    v_color = displayed(light) * vignette(gl_Position);
}
