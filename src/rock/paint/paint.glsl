/* The stone's colour, roughness and finest relief. Compiles as C, for baking, and as GLSL, for the
 * meadow, after base/noise.glsl. Lengths are shares of the rock's radius. */
#include "rock/sculpt/strata.glsl"

/* What sets one rock's paint apart. Colours are linear, and amounts run from 0 to 1. */
STRUCT(quarry_palette) {
    float3 light, dark, accent;
    float3 bedding;
    float accents, speckle, veins, lichen, moss, dust, roughness, strata;
    float relief;  /* scales the finest relief */
    float upright; /* 0 leaves out all that depends on which way is up */
    float grain;   /* scales every frequency, so that a pebble isn't a shrunken boulder */
    float ground;  /* the y at which dust is thickest */
    uint32_t seed;
};

STRUCT(quarry_paint) {
    float3 color;
    float roughness;
    float moss; /* how much of the spot it covers */
};

/* One octave of noise, which fades out before it is too fine for a pixel `blur` wide. */
SHARED float paint_octave(float3 at, float frequency, float blur, uint32_t seed) {
    return noise_faceted(scale3(at, frequency), seed) * saturated(1.7f - 1.5f * frequency * blur);
}

/* The octaves that all the layers share, coarsest first. */
STRUCT(paint_noise) {
    float broad, patches, blotches, mottle, grit, specks;
};

SHARED paint_noise paint_octaves(float3 at, float blur, uint32_t seed) {
    float3 turned = noise_turn(at);
    paint_noise octaves;
    octaves.broad = noise_faceted(scale3(turned, 1.3f), seed + 20u);
    octaves.patches = noise_faceted(scale3(at, 3.7f), seed + 21u);
    octaves.blotches = paint_octave(turned, 10.0f, blur, seed + 22u);
    octaves.mottle = paint_octave(at, 26.0f, blur, seed + 23u);
    octaves.grit = paint_octave(turned, 75.0f, blur, seed + 24u);
    octaves.specks = paint_octave(at, 200.0f, blur, seed + 25u);
    return octaves;
}

/* A sheet of quartz through the stone, and a thinner one that strays from it. */
SHARED float paint_veins(float3 at, float wobble, float stray, float blur, uint32_t seed) {
    uint32_t random = noise_hash(noise_hash(seed));
    float3 normal = unit3(make3(noise_signed(random), 0.6f, noise_signed(random << 8)));
    float seam = dot3(at, normal) - 0.2f * noise_signed(random << 16) - 0.1f + wobble;
    float thick = ramp(0.018f + blur, 0.006f, fabsf(seam) + 0.015f * stray);
    float thin = ramp(0.006f + blur, 0.0f, fabsf(seam + 0.12f + 0.2f * at.x + 0.04f * stray));
    return max(thick, 0.6f * thin);
}

/* The bare mineral: two greys, stains of the accent, beds, veins and crystals. */
SHARED float3 paint_mineral(quarry_palette palette, paint_noise octaves, float3 at, float blur) {
    float fray = 0.5f * octaves.blotches + 0.35f * octaves.mottle + 0.25f * octaves.grit;
    float tone = 0.7f * octaves.broad + 0.45f * octaves.patches + 0.55f * fray;
    float depth = dot3(at, palette.bedding) + 0.05f * octaves.blotches;
    float beds =
        strata_hardness(depth, 6.0f * blur, palette.seed) +
        0.4f * strata_steps(depth * 11.0f, 0.5f, palette.seed) * saturated(1.5f - 90.0f * blur);
    tone = mix(tone, 0.4f * tone + beds, palette.strata);
    float3 color = mix3(palette.dark, palette.light, ramp(-0.9f, 0.7f, tone));

    float stain = noise_faceted(scale3(at, 1.7f), palette.seed + 26u);
    float stained = stain + 0.3f * octaves.patches + 0.4f * fray + palette.accents;
    color = mix3(color, palette.accent, 0.7f * ramp(0.45f, 1.15f, stained));

    float quartz = paint_veins(at, 0.05f * octaves.broad + 0.014f * octaves.patches + 0.012f * fray,
                               stain, blur, palette.seed);
    color = mix3(color, make3(0.5f, 0.49f, 0.45f), 0.75f * palette.veins * quartz);

    float crystals = ramp(0.25f, 0.55f, octaves.specks) - ramp(-0.2f, -0.5f, octaves.specks);
    return scale3(color, 1.0f + palette.speckle * (0.55f * crystals + 0.25f * octaves.grit));
}

/* Crusts that grow outward in rings, in colonies: mostly pale, and here and there yellow. */
SHARED float3 paint_lichen(quarry_palette palette, paint_noise octaves, float3 color, float3 at,
                           float exposure) {
    float lichen_patches = noise_faceted(scale3(noise_turn(at), 1.9f), palette.seed + 27u);
    float rim = 0.22f * octaves.mottle + 0.2f * octaves.grit + 0.14f * octaves.specks;
    float lichen_bias = 0.3f * (palette.lichen + exposure) - 0.72f;
    float rosettes =
        noise_smooth(scale3(at, 7.5f), palette.seed + 28u) + rim + 0.55f * lichen_patches + lichen_bias - 0.06f;
    float present = saturated(4.0f * palette.lichen);
    float3 pale = mix3(make3(0.55f, 0.56f, 0.47f), make3(0.33f, 0.37f, 0.28f),
                         ramp(0.05f, 0.35f, rosettes + 0.3f * octaves.specks));
    color = mix3(color, pale,
                   present * (0.55f + 0.3f * octaves.patches) * ramp(0.0f, 0.06f, rosettes));

    float flecks = 0.5f * octaves.blotches + 2.0f * rim - 0.75f * lichen_patches + lichen_bias - 0.28f;
    return mix3(color, make3(0.52f, 0.33f, 0.05f), 0.8f * present * ramp(0.0f, 0.12f, flecks));
}

/* Above 0 where moss would grow: in patches, facing up, and drawn to hollows. */
SHARED float paint_dampness(quarry_palette palette, paint_noise octaves, float3 at, float up,
                            float cavity) {
    float shade = noise_faceted(scale3(at, 1.5f), palette.seed + 29u);
    float tufts = 0.4f * octaves.patches + 0.28f * octaves.blotches + 0.2f * octaves.mottle +
                  0.16f * octaves.grit + 0.1f * octaves.specks;
    return 0.8f * shade + tufts + 0.25f * saturated(cavity) + 0.7f * up + 1.3f * palette.moss -
           1.17f;
}

/* `position` is from the rock's centre, and `blur` is the width of a pixel or texel. */
SHARED quarry_paint quarry_paint_stone(quarry_palette palette, float3 position, float3 normal,
                                      float cavity, float blur) {
    float3 at = scale3(position, palette.grain);
    paint_noise octaves = paint_octaves(at, blur * palette.grain, palette.seed);
    float3 color = paint_mineral(palette, octaves, position, blur);
    float up = normal.y * palette.upright;

    float runoff = noise_faceted(times3(at, make3(8.0f, 0.9f, 8.0f)), palette.seed + 30u);
    float streaks = ramp(0.0f, 0.8f, runoff + 0.5f * octaves.broad + 0.25f * octaves.mottle);
    color = scale3(color, 1.0f - 0.4f * streaks * ramp(0.8f, 0.3f, up) * palette.upright);

    float edge = ramp(-0.15f, -1.3f, cavity * (1.0f + 1.2f * octaves.mottle) + 0.3f * octaves.grit);
    color = mix3(color, scale3(palette.light, 1.3f), 0.4f * edge);
    color = paint_lichen(palette, octaves, color, at, 0.5f + 0.4f * up);
    float crevice = ramp(0.2f, 1.8f, cavity * (1.0f + octaves.grit));
    color = times3(color, mix3(make3(1.0f, 1.0f, 1.0f), make3(0.3f, 0.27f, 0.23f), crevice));

    /* Stone is stained dark around moss, and on the edges that it leaves bare. */
    float damp = paint_dampness(palette, octaves, at, up, cavity);
    float mossy = ramp(0.1f, 0.35f, up) * saturated(20.0f * palette.moss);
    color = times3(color, mix3(make3(1.0f, 1.0f, 1.0f), make3(0.42f, 0.42f, 0.33f),
                                 mossy * ramp(-0.22f, 0.2f, damp)));
    float moss = mossy * ramp(0.0f, 0.2f, damp) * ramp(-1.2f, -0.6f, cavity + 0.3f * octaves.grit);
    float lushness = 0.5f * octaves.blotches + 0.5f * octaves.grit + 0.6f * octaves.specks;
    float3 green =
        mix3(make3(0.022f, 0.04f, 0.012f), make3(0.14f, 0.155f, 0.035f),
               ramp(-0.9f, 0.8f, lushness + 0.6f * octaves.patches + 0.5f * octaves.mottle - 0.1f));
    color = mix3(color, mix3(make3(0.09f, 0.075f, 0.03f), green, moss), moss);

    float height = position.y - palette.ground + 0.06f * octaves.patches + 0.04f * octaves.mottle;
    float dust = ramp(0.08f + 0.4f * palette.dust, 0.0f, height) * saturated(1.6f * palette.dust) *
                 palette.upright;
    color =
        mix3(color, scale3(make3(0.25f, 0.19f, 0.12f), 1.0f + 0.4f * octaves.grit), 0.85f * dust);

    quarry_paint paint;
    paint.color = color;
    paint.roughness = mix(palette.roughness - 0.2f * edge + 0.06f * octaves.mottle, 1.0f,
                           max(moss, max(dust, crevice)));
    paint.moss = moss;
    return paint;
}

/* The height of the pits and grains that are too fine for the sculpt. */
SHARED float quarry_stone_relief(quarry_palette palette, float3 position, float blur) {
    float3 at = scale3(position, palette.grain);
    float width = blur * palette.grain;
    float scales =
        paint_octave(times3(at, make3(0.7f, 1.4f, 1.0f)), 17.0f, width, palette.seed + 31u);
    float pits = paint_octave(noise_turn(at), 58.0f, width, palette.seed + 32u);
    float grains = paint_octave(at, 170.0f, width, palette.seed + 33u);
    /* Thin scales have sharp rims, at any distance. */
    float rim = 0.02f + 16.0f * width;
    float peeled =
        ramp(-rim, rim, scales + 0.25f * pits - 0.12f) * saturated(0.45f - scales + 0.6f * pits);
    float height =
        0.0009f * (pits + 0.7f * grains) - 0.0032f * peeled - 0.0014f * ramp(-0.5f, -0.75f, pits);
    return height * palette.relief / palette.grain;
}
