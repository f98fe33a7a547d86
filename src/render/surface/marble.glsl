/* The cracks and inlays that pictures lay on the stone. Follows stone.glsl. */

CONSTANT float STAIN_WIDTH = 0.02f;
CONSTANT float VEIN_OPACITY = 0.78f;
CONSTANT float VEIN_DEPTH = 0.0005f;
CONSTANT float LINE_DEPTH = 0.0012f;
CONSTANT float INLAY_DEPTH = 0.002f;

/* How fast each channel changes along `stride`, a pixel long, measured over a texel at least. */
SHARED float3 map_slope(int map, float2 uv, float2 stride, float level) {
    float reach = 0.5f * exp2f(max(-level, 0.0f));
    float3 ahead = read_map(map, along2(uv, stride, reach), level);
    float3 behind = read_map(map, along2(uv, stride, -reach), level);
    return scale3(sub3(ahead, behind), 0.5f / reach);
}

/* A crack's field is 1 on its path, a half at its edge and 0 as far out again. Magnified, it is cut
 * at a half; minified, its mean is already the share of the pixel that the crack covers. */
SHARED float crack_cover(float field, float level, float sharp) {
    float contrast = exp2f(sharp * min(max(0.7f - level, 0.0f), 3.0f));
    return saturated((field - 0.5f) * contrast + 0.5f);
}

/* `is_best` is 1 for the axis to project along. */
SHARED float2 vein_projection(float3 vector, float3 is_best) {
    float scale = UNIFORM(vein_scale);
    return make2(scale * mix(vector.x, -vector.z, is_best.x),
                 scale * mix(-vector.y, vector.z, is_best.y));
}

/* Lines come from the best plane alone and fade where it changes, or two webs would cross there. */
SHARED Surface with_veins(Surface surface, Spot spot, float share) {
    float3 fit = make3(fabsf(spot.normal.x), fabsf(spot.normal.y), 1.25f * fabsf(spot.normal.z));
    float3 lead = sub3(fit, make3(max(fit.y, fit.z), max(fit.z, fit.x), max(fit.x, fit.y)));
    float3 is_best = make3(lead.x >= 0.0f ? 1.0f : 0.0f, lead.y >= 0.0f ? 1.0f : 0.0f,
                           lead.z >= 0.0f ? 1.0f : 0.0f);
    float shift = is_best.x * SHIFT_X + is_best.y * SHIFT_Y;
    float2 uv = along2(vein_projection(spot.place, is_best), make2(1.0f, 1.0f), shift);
    float level = UNIFORM(map_levels).z + spot.level;
    float field = read_map(VEIN_MAP, uv, level).x;
    float weight = share * saturated(8.0f * dot3(lead, is_best));
    if (field * weight < 0.02f)
        return surface;
    float depth = -weight * VEIN_DEPTH;
    surface.vein = weight * crack_cover(field, level, UNIFORM(sharp_veins));
    surface.slope =
        make2(depth * map_slope(VEIN_MAP, uv, vein_projection(spot.across, is_best), level).x,
              depth * map_slope(VEIN_MAP, uv, vein_projection(spot.up, is_best), level).x);
    return surface;
}

SHARED Surface with_inlay(Surface surface, Spot spot, float facing, float mask, float2 slope) {
    /* Towards the flanks an inlay breaks off rather than fades, which would leave a grey smear. */
    float3 chips = front_noise(spot.place, 0.5f, 130.0f);
    float breaking = 0.5f + 3.0f * (facing - 0.7f + 0.3f * chips.z * (1.0f - facing));
    float level = min(mask, breaking);
    float width = breaking < mask ? 300.0f * spot.pixel_size : max(length_2d(slope), 0.02f);
    surface.inlay = saturated((level - 0.5f) / width + 0.5f);
    surface.glassy = ramp(0.5f, 0.85f, level);

    /* The broken wall round the inlay: chipped back far in some places, and hardly in others. */
    float edge_level = 0.28f + 0.22f * chips.x;
    surface.wall = level < 0.02f ? 0.0f : saturated((level - edge_level) / width + 0.5f);
    float depth = INLAY_DEPTH * 5.0f * (1.0f + 0.6f * chips.y) * surface.wall;
    surface.slope = along2(surface.slope, slope, -depth);
    return surface;
}

SHARED float2 mask_projection(float3 vector) {
    return make2(vector.x / UNIFORM(mask_span), -vector.y);
}

/* Inlays, veins and continuations, from the front. */
SHARED Surface with_masks(Surface surface, Spot spot, float facing) {
    float2 uv = along2(make2(0.5f, 1.0f), mask_projection(spot.place), 1.0f);
    float3 blurred = read_map(MASK_MAP, uv, roundf(UNIFORM(map_levels).w + log2f(STAIN_WIDTH)));
    float stain = saturated(1.6f * (blurred.x + blurred.z)) * facing;
    surface.color = times3(surface.color, mix3(all3(1.0f), make3(0.76f, 0.77f, 0.79f), stain));
    surface.glow = facing * (0.5f * blurred.x * blurred.x + 0.3f * blurred.z) *
                   (0.2f + UNIFORM(translucency));
    float level = UNIFORM(map_levels).w + spot.level;
    float3 masks = read_map(MASK_MAP, uv, level);
    if (masks.x + masks.y + masks.z < 0.02f)
        return surface;

    float3 across = map_slope(MASK_MAP, uv, mask_projection(spot.across), level);
    float3 up = map_slope(MASK_MAP, uv, mask_projection(spot.up), level);
    if (masks.x > 0.02f)
        surface = with_inlay(surface, spot, facing, masks.x, make2(across.x, up.x));

    /* Lowering a line's field narrows it, so towards the flanks it ends in a tip. */
    float lines = ramp(0.0f, 0.55f, spot.normal.z);
    float sharp = UNIFORM(sharp_masks);
    surface.vein = max(surface.vein, crack_cover(lines * masks.y, level, sharp));
    surface.inlay = max(surface.inlay, crack_cover(lines * masks.z, level - 0.7f, sharp));
    float3 depths = make3(0.0f, VEIN_DEPTH, LINE_DEPTH);
    surface.slope = along2(surface.slope, make2(dot3(across, depths), dot3(up, depths)),
                           -lines * (1.0f - surface.glassy));
    return surface;
}

SHARED Surface marble_at(Surface surface, Spot spot, float head, float3 ground) {
    surface = with_crystals(surface, spot);
    surface.normal = unit3(surface.normal);

    /* A chance mark on the lips or an eye reads as a scar, so the face has the cleanest stone. */
    float facing = ramp(-0.05f, 0.35f, spot.normal.z);
    surface.color = mix3(surface.color, ground, 0.45f * head);
    float veins = mix(1.0f, UNIFORM(front_veins) * (1.0f - 0.85f * head), facing);
    /* Most statues have neither picture, and are spared the reads. One branch is quicker than two,
     * and a missing picture reads as zeros. */
    if (UNIFORM(map_levels).z + UNIFORM(map_levels).w > 0.0f)
        surface = with_masks(with_veins(surface, spot, veins), spot, facing);
    if (surface.slope.x == 0.0f && surface.slope.y == 0.0f && surface.vein == 0.0f)
        return surface;

    surface.color = mix3(surface.color, UNIFORM3(vein_color), VEIN_OPACITY * surface.vein);
    surface.glow += 0.3f * surface.wall;
    surface.roughness = mix(surface.roughness, 0.8f, surface.vein);
    surface.normal = bump(surface.normal, spot.across, spot.up, surface.slope);
    return surface;
}
