/* What the statue's surface is made of at a point. All is looked up by the position at rest, so that
 * it moves with the head. */
#include "render/shaders/statue_uniforms.glsl"
#include "render/shaders/lighting.glsl"
#include "render/shaders/hash.glsl"

uniform sampler2D stone_map;
uniform sampler2D relief_map;
uniform sampler2D vein_map;
uniform sampler2D mask_map;

const float STONE_SCALE = 0.85;
const float RELIEF_STRENGTH = 0.55;
const float STONE_CONTRAST = 0.7;
const vec3 STAIN_COLOR = vec3(0.62, 0.63, 0.65);
const vec3 VEIN_COLOR = vec3(0.14, 0.14, 0.16);
const float VEIN_OPACITY = 0.64;
const float VEIN_DEPTH = 0.0005;
const float LINE_DEPTH = 0.0012;
const float INLAY_DEPTH = 0.002;

/* A point at rest, and how far it moves from one pixel to the next. */
struct Spot {
    vec3 place;
    vec3 normal;
    vec3 across;
    vec3 up;
};

struct Surface {
    vec3 color;
    vec3 normal;
    float roughness;
    float vein;
    float inlay;
    float rim; /* the broken wall round an inlay */
    float glassy; /* 1 in an inlay proper, 0 in its lines, which lie too deep to mirror much */
    vec2 slope; /* of the grooves, from one pixel to the next */
};

/* Texels to the pixel. Samples are taken with explicit levels because they sit in branches. */
float footprint(sampler2D map, vec2 across, vec2 up) {
    vec2 size = vec2(textureSize(map, 0));
    float longer = max(length(across * size), length(up * size));
    float shorter = min(length(across * size), length(up * size));
    return max(mix(shorter, longer, 0.6), 0.001);
}

/* How fast each channel changes from one pixel to the next, measured over a texel at least. */
mat2x3 map_slopes(sampler2D map, vec2 uv, vec2 across, vec2 up, float texels) {
    float reach = 0.5 * max(1.0 / texels, 1.0);
    float level = log2(texels);
    vec3 right = textureLod(map, uv + across * reach, level).rgb;
    vec3 left = textureLod(map, uv - across * reach, level).rgb;
    vec3 above = textureLod(map, uv + up * reach, level).rgb;
    vec3 below = textureLod(map, uv - up * reach, level).rgb;
    return mat2x3(right - left, above - below) / (2.0 * reach);
}

/* A crack's field is 1 on its path, a half at its edge and 0 as far out again. Magnified, it is cut
 * at a half; minified, its mean is already the share of the pixel that the crack covers. */
float crack_cover(float field, float texels, float sharp) {
    float contrast = mix(1.0, clamp(1.6 / texels, 1.0, 8.0), sharp);
    return saturate((field - 0.5) * contrast + 0.5);
}

/* One of the three projections. The tile's x runs along `right` and its top towards `top`, and its
 * normals are taken along the same two, so a bump is raised from whichever side it is seen. */
void add_stone(inout Surface surface, Spot spot, vec3 right, vec3 top, float weight, float shift) {
    if (weight <= 0.0)
        return;
    mat3x2 project = transpose(mat2x3(right, -top));
    vec2 uv = project * spot.place * STONE_SCALE + shift;
    float level = log2(footprint(stone_map, project * spot.across, project * spot.up) * STONE_SCALE);
    float coarser = log2(float(textureSize(stone_map, 0).x) / float(textureSize(relief_map, 0).x));
    vec3 relief = textureLod(relief_map, uv, level - coarser).rgb;

    /* Whiteout blending: the tilts add, and the parts along the axis multiply. */
    vec2 tilt = (relief.xy - 128.0 / 255.0) * 2.0 * RELIEF_STRENGTH;
    vec3 axis = abs(cross(right, top));
    float upright = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    vec3 normal = spot.normal * mix(vec3(1.0), vec3(upright), axis) + right * tilt.x + top * tilt.y;

    surface.color += weight * textureLod(stone_map, uv, level).rgb;
    surface.normal += weight * normal;
    surface.roughness += weight * relief.b;
}

void add_veins(inout Surface surface, Spot spot, vec3 right, vec3 top, float weight, float shift) {
    if (weight <= 0.0)
        return;
    mat3x2 project = transpose(mat2x3(right, -top)) * vein_scale;
    vec2 uv = project * spot.place + shift;
    vec2 across = project * spot.across;
    vec2 up = project * spot.up;
    float texels = footprint(vein_map, across, up);
    float field = textureLod(vein_map, uv, log2(texels)).r;
    if (field < 0.02)
        return;
    mat2x3 slopes = map_slopes(vein_map, uv, across, up, texels);
    surface.vein += weight * crack_cover(field, texels, sharp_veins);
    surface.slope -= weight * VEIN_DEPTH * vec2(slopes[0].r, slopes[1].r);
}

/* Weights that sum to 1, with those too small to see left out, which spares their reads. */
vec3 plane_weights(vec3 strengths) {
    vec3 kept = max(strengths / (strengths.x + strengths.y + strengths.z) - 0.06, 0.0);
    return kept / (kept.x + kept.y + kept.z);
}

Surface tiled_surface(Spot spot, float vein_share) {
    const vec3 X = vec3(1, 0, 0);
    const vec3 Y = vec3(0, 1, 0);
    const vec3 Z = vec3(0, 0, 1);
    Surface surface = Surface(vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0, vec2(0.0));
    vec3 fourth = spot.normal * spot.normal;
    fourth *= fourth;
    vec3 weights = plane_weights(fourth);
    add_stone(surface, spot, -Z, Y, weights.x, 0.31);
    add_stone(surface, spot, X, -Z, weights.y, 0.67);
    add_stone(surface, spot, X, Y, weights.z, 0.0);

    /* Lines change over faster than stone, or two webs would cross where the planes meet. */
    weights = plane_weights(fourth * fourth * vec3(1.0, 1.0, 4.0)) * vein_share;
    add_veins(surface, spot, -Z, Y, weights.x, 0.31);
    add_veins(surface, spot, X, -Z, weights.y, 0.67);
    add_veins(surface, spot, X, Y, weights.z, 0.0);
    surface.normal = normalize(surface.normal);
    return surface;
}

/* Inlays, veins and continuations, from the front. Returns the stain round the inlays. */
float add_masks(inout Surface surface, Spot spot, float facing) {
    vec2 scale = vec2(1.0 / mask_span, -1.0);
    vec2 uv = spot.place.xy * scale + vec2(0.5, 1.0);
    vec2 across = spot.across.xy * scale;
    vec2 up = spot.up.xy * scale;
    float texels = footprint(mask_map, across, up);
    vec3 masks = textureLod(mask_map, uv, log2(texels)).rgb;
    float stain_level = log2(float(textureSize(mask_map, 0).y) / 48.0);
    vec3 blurred = textureLod(mask_map, uv, stain_level).rgb;
    float stain = saturate(1.6 * blurred.r + 1.5 * blurred.b) * facing;
    if (masks.r + masks.g + masks.b < 0.02)
        return stain;

    mat2x3 slopes = map_slopes(mask_map, uv, across, up, texels);
    vec2 inlay_slope = vec2(slopes[0].r, slopes[1].r);

    /* Towards the flanks an inlay breaks off rather than fades, which would leave a grey smear. */
    float level = masks.r;
    float width = max(length(inlay_slope), 0.02);
    if (facing < 1.0) {
        vec2 along = vec2(spot.place.y + spot.place.x, spot.place.z) * 70.0;
        float reach = facing + 0.3 * noise3(along, 256).x * (1.0 - facing);
        level = min(level, 0.5 + 3.0 * (reach - 0.7));
        width = level < masks.r ? 0.2 * texels : width;
    }
    surface.inlay = saturate((level - 0.5) / width + 0.5);
    surface.glassy = smoothstep(0.5, 0.85, level);

    /* The broken wall round the inlay: chipped back far in some places, and hardly in others. */
    vec3 chips = noise3(spot.place.xy * 130.0, 256);
    float brink = 0.26 + 0.24 * chips.x;
    surface.rim = saturate((level - brink) / width + 0.5);
    surface.slope -= INLAY_DEPTH * 5.0 * (1.0 + 0.6 * chips.y) * inlay_slope * surface.rim;

    float lines = smoothstep(0.55, 1.0, facing) * (1.0 - surface.inlay);
    surface.vein = max(surface.vein, lines * crack_cover(masks.g, texels, sharp_masks));
    surface.inlay = max(surface.inlay, lines * crack_cover(masks.b, 0.6 * texels, sharp_masks));
    vec3 depths = vec3(0.0, VEIN_DEPTH, LINE_DEPTH) * lines;
    surface.slope -= vec2(dot(slopes[0], depths), dot(slopes[1], depths));
    return stain;
}

/* Marble is packed crystals, each a little brighter or duller, and each catching the light its own
 * way. They fade out before they shrink to a pixel, where they would sparkle. */
void add_crystals(inout Surface surface, Spot spot) {
    const float CRYSTALS_A_UNIT = 620.0;
    const mat3 SLANT = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
    float size = CRYSTALS_A_UNIT * max(length(spot.across), length(spot.up));
    float seen = 1.0 - smoothstep(0.35, 1.0, size);
    if (seen <= 0.0)
        return;
    vec3 place = SLANT * spot.place * CRYSTALS_A_UNIT;
    place += 1.3 * abs(fract(place.yzx * 0.37 + place.zxy * 0.21) - 0.5) * 2.0;
    vec3 crystal = (hash3(ivec3(floor(place))) - 0.5) * seen;
    surface.color *= 1.0 + crystal.x * (0.06 + 0.5 * (1.0 - surface.color));
    surface.normal = normalize(surface.normal + 0.05 * crystal);
}

Surface marble_at(Spot spot, float head) {
    float facing = smoothstep(-0.05, 0.35, spot.normal.z);
    /* A chance crack across the lips or an eye reads as a scar, so the face is spared most. */
    Surface surface = tiled_surface(spot, mix(1.0, front_veins * (1.0 - 0.7 * head), facing));
    float stain = facing > 0.0 ? add_masks(surface, spot, facing) : 0.0;
    add_crystals(surface, spot);

    /* The tone curve flattens bright values, so the stone's markings are deepened to survive it.
     * Veins are mixed in as the eye sees them for the same reason. */
    surface.color *= mix(vec3(1.0), surface.color, STONE_CONTRAST);
    surface.color *= stone_color * mix(vec3(1.0), STAIN_COLOR, stain);
    vec3 seen = mix(sqrt(surface.color), VEIN_COLOR, VEIN_OPACITY * surface.vein);
    surface.color = seen * seen * (1.0 - 0.35 * surface.rim);
    surface.roughness = mix(surface.roughness, 0.8, max(surface.vein, surface.rim));
    surface.normal = bump(surface.normal, spot.across, spot.up, surface.slope);
    return surface;
}
