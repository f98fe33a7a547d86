/* A chip of stone: an outline of five to nine corners, and a facet from each edge to its ridge. */
#include "render/shaders/hash.glsl"
#include "render/statue/shaders/studio.glsl"
#include "render/shaders/tone.glsl"

in vec2 v_place;
in float v_seed;
in vec4 v_tumble;
in float v_opacity;

out vec4 color;

const float TURN = 6.2831853;

/* Corners go round with jittered angle and distance. The first is the chip's point, and a few of the
 * others are drawn in, which makes notches. */
vec2 corner_of(int corner, int count) {
    vec3 random = hash3(ivec3(round(v_seed), corner, 21));
    float angle = TURN * (float(corner) + 0.7 * (random.x - 0.5)) / float(count);
    float reach = corner == 0 ? 1.0 : mix(0.6, 0.95, random.y);
    if (random.z < 0.3 && corner % 2 == 1)
        reach *= 0.55;
    return vec2(cos(angle), sin(angle)) * reach;
}

float wedge(vec2 from, vec2 to) {
    return from.x * to.y - from.y * to.x;
}

/* How far inside the straight edge of its sector a point lies. Blending the corners' distances by
 * angle instead would round the chip into a pebble. */
float depth_in_chip(vec2 point, int count, out vec2 outward) {
    vec2 from = corner_of(count - 1, count);
    outward = vec2(1.0, 0.0);
    float depth = -1.0;
    for (int corner = 0; corner < count; corner++) {
        vec2 to = corner_of(corner, count);
        if (wedge(from, point) >= 0.0 && wedge(point, to) >= 0.0) {
            outward = normalize(vec2(to.y - from.y, from.x - to.x));
            depth = dot(from - point, outward);
        }
        from = to;
    }
    return depth;
}

/* A facet that slopes by `slope` on the chip at rest. */
vec3 lit_facet(vec2 slope, mat2 spin, bool is_marble) {
    float flip = 1.8 * v_tumble.w * v_tumble.z;
    vec3 normal = vec3(slope, 1.0);
    normal.yz = mat2(cos(flip), sin(flip), -sin(flip), cos(flip)) * normal.yz;
    normal = normalize(vec3(spin * normal.xy, normal.z));

    float facing = saturate(dot(normal, to_key));
    float rim = saturate(dot(normal, vec3(0.9, 0.4, -0.1)));
    vec3 diffuse = 2.0 * ambient(normal) + key_color * 1.7 * facing + rim_color * 0.5 * rim;
    if (is_marble)
        return wall_color * 0.7 * diffuse;
    /* A chip as black as the inlays would show no facets, and vanish on a dark page. */
    vec3 body = mix(inlay_color + mix(0.05, 0.025, lightness), 0.45 * inlay_color, inlay_metal);
    float flash = highlight(normal, vec3(0, 0, 1), to_key, 0.36);
    return body * diffuse + key_color * flash * mix(vec3(0.13), 0.3 * inlay_color, inlay_metal);
}

void main() {
    vec3 random = hash3(ivec3(round(v_seed), 40, 21));
    int count = 5 + int(random.x * 5.0);

    /* A spin and a periodic narrowing stand in for a tumble. */
    mat2 spin = mat2(v_tumble.x, v_tumble.y, -v_tumble.y, v_tumble.x);
    vec2 squeeze = vec2(1.0, mix(0.5, 0.95, random.y) * mix(0.25, 1.0, abs(v_tumble.z)));
    vec2 point = v_place * spin / squeeze;
    float pixel_size = abs(dFdx(v_place.x));

    vec2 outward;
    float depth = depth_in_chip(point, count, outward);
    float pixel_depth = length(outward / squeeze) * pixel_size;
    float cover = saturate(depth / pixel_depth + 0.5);
    if (cover <= 0.0)
        discard;

    /* The flat side, split by one ridge, and a bevel whose width differs from edge to edge. */
    bool is_marble = random.z < 0.36;
    float ridge = clamp((point.y + (random.z - 0.5) * point.x) * squeeze.y / pixel_size, -1.0, 1.0);
    float bevel_width = 0.1 + 0.22 * abs(outward.x * random.y + outward.y * (random.z - 0.5) + 0.3);
    vec3 light = mix(lit_facet(1.1 * outward, spin, is_marble),
                     lit_facet(vec2(0.0, 0.2 * ridge), spin, is_marble),
                     saturate((depth - bevel_width) / pixel_depth + 0.5));
    color = to_screen(light * WHITE_BALANCE * exposure, cover * v_opacity);
}
