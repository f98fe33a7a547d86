/* The cracks and inlays that pictures lay on the stone. */
#include "render/statue/shaders/stone.glsl"

uniform sampler2D vein_map;
uniform sampler2D mask_map;

const float STAIN_WIDTH = 0.02;
const vec3 STAIN_COLOR = vec3(0.76, 0.77, 0.79);
const float VEIN_OPACITY = 0.78;
const float VEIN_DEPTH = 0.0005;
const float LINE_DEPTH = 0.0012;
const float INLAY_DEPTH = 0.002;

/* How fast each channel changes from one pixel to the next, measured over a texel at least. */
mat2x3 map_slopes(sampler2D map, vec2 uv, vec2 across, vec2 up, float level) {
    float reach = 0.5 * exp2(max(-level, 0.0));
    vec3 right = textureLod(map, uv + across * reach, level).rgb;
    vec3 left = textureLod(map, uv - across * reach, level).rgb;
    vec3 above = textureLod(map, uv + up * reach, level).rgb;
    vec3 below = textureLod(map, uv - up * reach, level).rgb;
    return mat2x3(right - left, above - below) / (2.0 * reach);
}

/* A crack's field is 1 on its path, a half at its edge and 0 as far out again. Magnified, it is cut
 * at a half; minified, its mean is already the share of the pixel that the crack covers. */
float crack_cover(float field, float level, float sharp) {
    float contrast = exp2(sharp * clamp(0.7 - level, 0.0, 3.0));
    return saturate((field - 0.5) * contrast + 0.5);
}

/* Lines come from the best plane alone and fade where it changes, or two webs would cross there. */
void add_veins(inout Surface surface, Spot spot, float share) {
    vec3 fit = abs(spot.normal) * vec3(1.0, 1.0, 1.25);
    vec3 lead = fit - max(fit.yzx, fit.zxy);
    vec3 is_best = step(0.0, lead);
    mat3x2 project = mat3x2(is_best.y + is_best.z, 0.0, 0.0, -is_best.x - is_best.z, -is_best.x,
                            is_best.y) * vein_scale;
    vec2 uv = project * spot.place + dot(is_best, SHIFTS);
    float field = textureLod(vein_map, uv, spot.levels.z).r;
    float weight = share * saturate(8.0 * dot(lead, is_best));
    if (field * weight < 0.02)
        return;
    mat2x3 slopes =
        map_slopes(vein_map, uv, project * spot.across, project * spot.up, spot.levels.z);
    surface.vein = weight * crack_cover(field, spot.levels.z, sharp_veins);
    surface.slope = -weight * VEIN_DEPTH * vec2(slopes[0].r, slopes[1].r);
}

void add_inlay(inout Surface surface, Spot spot, float facing, float mask, vec2 inlay_slope) {
    /* Towards the flanks an inlay breaks off rather than fades, which would leave a grey smear. */
    vec3 chips = noise3((spot.place.xy + 0.5 * spot.place.z) * 130.0, 256);
    float breaking = 0.5 + 3.0 * (facing - 0.7 + 0.3 * chips.z * (1.0 - facing));
    float level = min(mask, breaking);
    float width = breaking < mask ? 300.0 * spot.pixel_size : max(length(inlay_slope), 0.02);
    surface.inlay = saturate((level - 0.5) / width + 0.5);
    surface.glassy = smoothstep(0.5, 0.85, level);

    /* The broken wall round the inlay: chipped back far in some places, and hardly in others. */
    float edge_level = 0.28 + 0.22 * chips.x;
    surface.wall = saturate((level - edge_level) / width + 0.5) * step(0.02, level);
    surface.slope -= INLAY_DEPTH * 5.0 * (1.0 + 0.6 * chips.y) * inlay_slope * surface.wall;
}

/* Inlays, veins and continuations, from the front. */
void add_masks(inout Surface surface, Spot spot, float facing) {
    vec2 scale = vec2(1.0 / mask_span, -1.0);
    vec2 uv = spot.place.xy * scale + vec2(0.5, 1.0);
    vec3 blurred = textureLod(mask_map, uv, round(map_levels.w + log2(STAIN_WIDTH))).rgb;
    surface.color *= mix(vec3(1.0), STAIN_COLOR, saturate(1.6 * (blurred.r + blurred.b)) * facing);
    surface.glow = facing * (0.5 * blurred.r * blurred.r + 0.3 * blurred.b) * (0.2 + translucency);
    vec3 masks = textureLod(mask_map, uv, spot.levels.w).rgb;
    if (masks.r + masks.g + masks.b < 0.02)
        return;

    mat2x3 slopes =
        map_slopes(mask_map, uv, spot.across.xy * scale, spot.up.xy * scale, spot.levels.w);
    if (masks.r > 0.02)
        add_inlay(surface, spot, facing, masks.r, vec2(slopes[0].r, slopes[1].r));

    /* Lowering a line's field narrows it, so towards the flanks it ends in a tip. */
    float lines = smoothstep(0.0, 0.55, spot.normal.z);
    surface.vein = max(surface.vein, crack_cover(lines * masks.g, spot.levels.w, sharp_masks));
    surface.inlay = max(surface.inlay, crack_cover(lines * masks.b, spot.levels.w - 0.7, sharp_masks));
    vec3 depths = vec3(0.0, VEIN_DEPTH, LINE_DEPTH) * lines * (1.0 - surface.glassy);
    surface.slope -= vec2(dot(slopes[0], depths), dot(slopes[1], depths));
}

Surface marble_at(Spot spot, float head, vec3 ground) {
    Surface surface = stone_at(spot);
    add_crystals(surface, spot);
    surface.normal = normalize(surface.normal);

    /* A chance mark on the lips or an eye reads as a scar, so the face has the cleanest stone. */
    float facing = smoothstep(-0.05, 0.35, spot.normal.z);
    surface.color = mix(surface.color, ground, 0.45 * head);
    add_veins(surface, spot, mix(1.0, front_veins * (1.0 - 0.85 * head), facing));
    add_masks(surface, spot, facing);
    if (surface.slope == vec2(0.0) && surface.vein == 0.0)
        return surface;

    surface.color = mix(surface.color, vein_color, VEIN_OPACITY * surface.vein);
    surface.glow += 0.3 * surface.wall;
    surface.roughness = mix(surface.roughness, 0.8, surface.vein);
    surface.normal = bump(surface.normal, spot.across, spot.up, surface.slope);
    return surface;
}
