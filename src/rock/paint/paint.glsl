/* The stone's colour, roughness and finest relief. Compiles as C, for baking, and as GLSL, for the
 * meadow, after base/noise.glsl and columns.glsl. Lengths are shares of a star-shaped rock's radius, from its centre,
 * and on a volume they are world metres. */
#include "rock/sculpt/facets.glsl"
#include "rock/sculpt/strata.glsl"

/* What sets one rock's paint apart. Colours are linear, and amounts run from 0 to 1. */
STRUCT(quarry_palette) {
    float3 light, dark, accent;
    float3 bedding; /* on a volume, the dip */
    float accents, speckle, veins, lichen, moss, dust, roughness, strata;
    float relief;  /* scales the finest relief */
    float upright; /* 0 leaves out all that depends on which way is up */
    float grain;   /* scales every frequency, so that a pebble isn't a shrunken boulder */
    float ground;  /* the y at which dust is thickest */
    float top;     /* the y of the highest point */
    uint32_t seed;

    float3 moss_color, dust_color, lichen_color, fleck_color, snow_color, wet_color;
    float snow, wet;
    float scanned; /* 1 if a scan stands in for the mineral */

    /* A volume's. Its paint takes up the sculpt's octaves where the mesh leaves off. */
    float3 foliation;
    float film, steps, scoops;
    float wavelength; /* of the first such octave */
    uint32_t octave;  /* its number */
    column_frame columns;
};

STRUCT(quarry_paint) {
    float3 color;
    float roughness;
    float moss, snow, edge; /* how much of the spot each covers */
};

/* A place on the stone. */
STRUCT(quarry_spot) {
    float3 position;
    float age;    /* of the face, on a volume: see quarry_face_age */
    float up;     /* the y of the normal, with the finest relief */
    float cavity;
    float height; /* of the finest relief */
    float blur;   /* the width of a pixel or texel */
    float3 scan;  /* the scan's colour there */
    float scan_roughness;
    float crack, tone; /* of the columns */
};

/* One octave of noise, which fades out before it is too fine for a pixel `blur` wide. */
SHARED float paint_octave(float3 at, float frequency, float blur, uint32_t seed) {
    return noise_faceted(scale3(at, frequency), seed) * saturated(1.7f - 1.5f * frequency * blur);
}

/* The octaves that all the layers share, coarsest first. */
STRUCT(paint_noise) {
    float broad, patches, blotches, mottle, grit, specks;
};

SHARED paint_noise quarry_paint_octaves(quarry_palette palette, float3 position, float width) {
    float3 at = scale3(position, palette.grain);
    float blur = width * palette.grain;
    uint32_t seed = palette.seed;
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

/* Three fractal noises, with as much contrast in the grit as in the blotches, as on real stone. */
STRUCT(paint_fractal) {
    float3 broad, middle, fine;
};

SHARED float3 paint_band(float3 at, float frequency, float blur, uint32_t seed) {
    float3 first = noise_faceted3(scale3(noise_turn(at), frequency), seed);
    float3 second = noise_faceted3(scale3(at, 2.5f * frequency), seed + 1u);
    return add3(scale3(first, saturated(1.7f - 2.0f * frequency * blur)),
                scale3(second, saturated(1.7f - 5.0f * frequency * blur)));
}

SHARED paint_fractal paint_bands(quarry_palette palette, float3 position, float blur) {
    float frequency = 1.0f / palette.wavelength;
    uint32_t seed = palette.seed + 400u + palette.octave;
    paint_fractal bands;
    bands.broad = paint_band(position, 0.064f * frequency, blur, seed - 3u);
    float3 at = add3(foliated(position, scale3(palette.foliation, 0.6f)), scale3(bands.broad, 0.9f * palette.wavelength));
    bands.middle = paint_band(at, 0.4f * frequency, blur, seed - 1u);
    at = add3(at, scale3(bands.middle, 0.15f * palette.wavelength));
    bands.fine = paint_band(at, 2.5f * frequency, blur, seed + 1u);
    return bands;
}

/* From -1 for a fresh fracture to 1 for a long-weathered face. Faces that lie alike and near each
 * other broke at once, so it changes at edges, and only slowly across a face. */
SHARED float quarry_face_age(quarry_palette palette, float3 position, float3 normal, float drum_age) {
    float3 at = along3(scale3(normal, 0.85f), position, 0.9f / (palette.top - palette.ground));
    return 2.0f * ramp(-0.45f, 0.45f, noise_faceted(at, palette.seed + 36u) + 0.15f * normal.y + 0.3f * drum_age) - 1.0f;
}

/* Scales the finest relief. */
SHARED float quarry_face_roughness(float age) {
    return 0.68f + 0.27f * age;
}

/* A volume's mineral: beds, stains, a dark film where it is sheltered, and pale worn ridges. */
SHARED float3 paint_patina(quarry_palette palette, paint_noise octaves, paint_fractal bands, quarry_spot spot) {
    /* Mottling of one strength everywhere reads as a pattern, so fresh faces are left calm. */
    float old = ramp(-0.9f, 0.9f, spot.age + 0.5f * bands.broad.z + 0.35f * bands.middle.z);
    float busy = 0.35f + 0.85f * ramp(-0.3f, 1.0f, bands.broad.y - 0.5f * bands.broad.x + 0.3f * bands.middle.z + 0.4f * spot.age);
    float raised = 24.0f * busy * spot.height / palette.wavelength - mix(0.45f, 1.3f, ramp(0.0f, 0.7f, bands.middle.y + spot.cavity * 0.2f - bands.broad.z)) * spot.cavity;
    /* Flakes fell at different times, and their scars have weathered to different tones. */
    float3 scars = add3(scale3(spot.position, 0.085f / palette.wavelength), add3(scale3(bands.middle, 0.09f), scale3(bands.fine, 0.04f)));
    float scar = noise_facets(noise_turn(scars), 0.12f, palette.seed + 35u).tone;
    float depth = strata_world_depth(strata_levelled(spot.position, palette.bedding)) + 0.025f * bands.middle.y;
    float beds = strata_hardness(depth, 1.5f * spot.blur + 0.03f, WORLD_BEDS_SEED) +
                 0.3f * strata_steps(depth * 12.0f, 0.5f, WORLD_BEDS_SEED) * saturated(1.5f - 30.0f * spot.blur);
    float tone = 0.33f * spot.tone + 0.36f * bands.broad.x + 0.26f * scar + 0.42f * busy * bands.middle.x + 0.22f * busy * bands.fine.x + 0.33f * raised +
                 0.42f * spot.up - 0.08f - 0.14f * spot.age + 0.4f * palette.strata * beds;
    float share = ramp(-1.2f, 1.3f, tone);
    float3 color = mix3(palette.dark, palette.light, share * (0.4f + 0.6f * share));

    /* Iron has stained the joints, and shows where the weather has not yet greyed them. */
    float stain = 0.4f * bands.broad.y + 0.4f * bands.middle.y + 0.2f * bands.fine.y - 0.2f * raised - 0.4f * palette.strata * beds + 0.35f - 0.6f * old;
    color = mix3(color, scale3(palette.accent, 0.25f + 1.2f * share), 0.85f * ramp(0.1f, 1.5f, stain + palette.accents));

    float growth = 0.6f * bands.broad.z + 0.25f * busy * bands.middle.z + 0.25f * bands.fine.z - 0.25f * raised - 0.25f * scar + 0.45f * old - 0.25f * min(spot.up, 0.0f) - 0.15f;
    float film = saturated(1.5f * palette.film) * ramp(0.2f, 1.25f, growth + 0.8f * palette.film);
    color = mix3(color, times3(color, make3(0.42f, 0.43f, 0.3f)), film);

    float worn = ramp(0.6f, 1.7f, 0.75f * raised + 0.45f * busy * bands.fine.y + 0.3f * bands.middle.z - 0.3f * bands.broad.z);
    color = mix3(color, scale3(palette.light, 1.45f), 0.7f * worn);

    /* Veins run on from face to face, and corners are bruised white. */
    float tallness = palette.top - palette.ground;
    float3 within = scale3(make3(spot.position.x, spot.position.y - 0.4f * tallness, spot.position.z), 1.6f / tallness);
    float quartz = paint_veins(within, 0.025f * bands.broad.y + 0.006f * bands.middle.x, 0.6f + bands.middle.z + bands.broad.x, spot.blur / tallness, palette.seed);
    float bruise = ramp(-0.9f, -1.8f, spot.cavity + 0.5f * bands.broad.z + 0.4f * bands.fine.x);
    color = mix3(color, add3(scale3(palette.light, 1.1f), all3(0.08f)), max(0.5f * palette.veins * quartz * ramp(-0.6f, 0.6f, bands.fine.y + bands.middle.y), 0.8f * bruise));

    /* Moss starts as a thin green bloom, which takes whole faces and leaves their ridges bare. */
    float bloom = saturated(4.0f * palette.moss) * ramp(0.0f, 1.5f, 0.6f * old + 0.5f * spot.up - 0.5f * bands.broad.x - 0.35f * bands.middle.y + 0.25f * bands.fine.z - 0.3f * raised);
    color = mix3(color, scale3(mix3(palette.moss_color, palette.accent, 0.12f), 0.4f + 1.4f * share), 0.65f * bloom);
    return scale3(color, 1.0f + palette.speckle * busy * (0.4f * octaves.specks + 0.4f * octaves.grit));
}

/* Crusts that grow outward in rings, in colonies, and flecks of another kind between. `fray` breaks
 * them up. */
SHARED float3 paint_lichen(quarry_palette palette, paint_noise octaves, float3 color, float3 at,
                           float exposure, float fray) {
    float colonies = noise_faceted(scale3(noise_turn(at), 1.9f), palette.seed + 27u);
    float rim = 0.22f * octaves.mottle + 0.2f * octaves.grit + 0.14f * octaves.specks;
    float bias = 0.3f * (palette.lichen + exposure) + max(palette.lichen - 0.6f, 0.0f) - 0.72f;
    float rosettes = noise_smooth(scale3(at, 7.5f), palette.seed + 28u) + rim + 0.55f * colonies + bias - 0.06f;
    rosettes = mix(rosettes, 0.5f * (rosettes + bias) + fray - 0.1f, saturated(1000.0f * palette.wavelength));
    /* On a volume the crust is thin and patchy, and the stone shows through. */
    float thinning = saturated(1000.0f * palette.wavelength) * ramp(0.5f, -0.3f, octaves.grit + octaves.specks);
    float present = saturated(4.0f * palette.lichen) * (1.0f - 0.7f * thinning);
    float3 crust = scale3(palette.lichen_color, 1.0f - 0.36f * ramp(0.05f, 0.35f, rosettes + 0.3f * octaves.specks));
    color = mix3(color, crust, present * (0.55f + 0.3f * octaves.patches) * ramp(0.0f, 0.09f, rosettes));

    float flecks = 0.5f * octaves.blotches + 2.0f * rim - 0.75f * colonies + bias - 0.28f;
    return mix3(color, palette.fleck_color, 0.8f * present * ramp(0.0f, 0.12f, flecks));
}

/* Moss grows in patches, facing up, and is drawn to hollows. It thins out into single tufts, and
 * stains the stone round it. */
SHARED quarry_paint paint_moss(quarry_palette palette, paint_noise octaves, quarry_paint paint,
                               float3 at, quarry_spot spot, float fray) {
    float shade = noise_faceted(scale3(at, 1.5f), palette.seed + 29u);
    float tufts = 0.4f * octaves.patches + 0.28f * octaves.blotches + 0.26f * octaves.mottle +
                  0.24f * octaves.grit + 0.14f * octaves.specks + 0.6f * fray;
    float damp = 0.8f * shade + tufts + 0.25f * saturated(spot.cavity) + 0.7f * spot.up + 1.3f * palette.moss - 1.17f;
    float mossy = ramp(0.1f, 0.35f, spot.up) * saturated(20.0f * palette.moss);
    float3 color = times3(paint.color, mix3(make3(1.0f, 1.0f, 1.0f), make3(0.45f, 0.45f, 0.33f),
                                            mossy * ramp(-0.3f, 0.2f, damp)));
    /* On a volume it keeps to the hollows of old faces, and fades out more slowly. */
    float gradual = saturated(1000.0f * palette.wavelength);
    damp += gradual * (0.2f * spot.age + 0.3f * min(spot.cavity, 0.5f) - 0.25f * shade);
    paint.moss = mossy * ramp(-0.05f, 0.4f + 0.5f * gradual, damp + 0.25f * octaves.specks) * ramp(-1.2f, -0.6f, spot.cavity + 0.3f * octaves.grit);
    float lush = ramp(-0.9f, 0.9f, 0.4f * octaves.blotches + 0.5f * octaves.mottle + 0.7f * octaves.grit + 0.6f * octaves.specks + fray);
    float3 green = scale3(palette.moss_color, 0.3f + 1.4f * lush);
    float dry = ramp(-0.3f, 0.7f, octaves.patches + 0.6f * octaves.broad);
    paint.color = mix3(color, times3(green, mix3(make3(0.8f, 1.0f, 1.0f), make3(1.35f, 0.95f, 1.0f), mix(dry, 0.45f, 0.6f * gradual))), paint.moss);
    paint.roughness = mix(paint.roughness, 1.0f, paint.moss);
    return paint;
}

/* Dust at the foot, water up to a ragged line, and snow on all that faces up. */
SHARED quarry_paint paint_weather(quarry_palette palette, paint_noise octaves, quarry_paint paint,
                                  quarry_spot spot, float streaks, float fray) {
    float height = spot.position.y - palette.ground + 0.06f * octaves.patches + 0.04f * octaves.mottle;
    float tallness = palette.top - palette.ground;
    float dust = ramp((0.08f + 0.4f * palette.dust) * max(0.3f * tallness, 1.0f), 0.0f, height) *
                 saturated(1.6f * palette.dust) * palette.upright;
    paint.color = mix3(paint.color, scale3(palette.dust_color, 1.0f + 0.4f * octaves.grit + 0.5f * fray), 0.85f * dust);
    paint.roughness = mix(paint.roughness, 1.0f, dust);

    float level = height / tallness + 0.05f * octaves.broad + 0.05f * fray - 0.1f * streaks - 0.04f * saturated(spot.cavity);
    float wet = mix(palette.wet, ramp(0.06f, -0.06f, level - 1.25f * palette.wet * (0.8f + 0.2f * palette.wet)) *
                                 saturated(20.0f * palette.wet), palette.upright);
    paint.color = mix3(paint.color, times3(paint.color, palette.wet_color), wet);
    paint.roughness = mix(paint.roughness, 0.24f + 0.1f * octaves.mottle + 0.3f * paint.moss, wet);

    float drift = spot.up + 0.16f * octaves.broad + 0.1f * octaves.patches + 0.06f * octaves.mottle +
                  0.06f * octaves.grit + 0.14f * min(max(spot.cavity, -1.5f), 1.0f);
    paint.snow = ramp(0.0f, 0.14f, drift - 1.05f + 1.0f * palette.snow) * saturated(20.0f * palette.snow) * palette.upright;
    paint.color = mix3(paint.color, scale3(palette.snow_color, 0.96f + 0.04f * octaves.grit), paint.snow);
    paint.roughness = mix(paint.roughness, 0.75f, paint.snow);
    paint.moss *= 1.0f - paint.snow;
    paint.edge *= 1.0f - paint.snow;
    return paint;
}

/* All that lies on the bare mineral. */
SHARED quarry_paint paint_coats(quarry_palette palette, paint_noise octaves, float3 color,
                                quarry_spot spot, float edge_light, float fray) {
    float3 at = scale3(spot.position, palette.grain);
    color = mix3(color, spot.scan, palette.scanned);
    float runoff = noise_faceted(times3(at, make3(8.0f, 0.9f, 8.0f)), palette.seed + 30u);
    float streaks = ramp(0.0f, 0.8f, runoff + 0.5f * octaves.broad + 0.25f * octaves.mottle) *
                    ramp(0.8f, 0.3f, spot.up) * palette.upright;
    color = scale3(color, 1.0f - (0.4f - 0.3f * saturated(1000.0f * palette.wavelength) * ramp(0.5f, -0.2f, octaves.broad + 0.3f * spot.age)) * streaks);

    quarry_paint paint;
    paint.edge = ramp(-0.15f, -1.3f, spot.cavity * (1.0f + 1.2f * octaves.mottle) + 0.3f * octaves.grit);
    float3 bright = mix3(scale3(palette.light, 1.3f), scale3(spot.scan, 1.6f), palette.scanned);
    color = mix3(color, bright, edge_light * paint.edge);
    color = paint_lichen(palette, octaves, color, at, 0.5f + 0.4f * spot.up, fray);
    float crevice = ramp(0.2f, 1.8f, spot.cavity * (1.0f + octaves.grit));
    color = scale3(color, 1.0f - 0.85f * spot.crack);
    paint.color = times3(color, mix3(make3(1.0f, 1.0f, 1.0f), make3(0.3f, 0.27f, 0.23f), crevice));
    float roughness = mix(palette.roughness + 0.06f * octaves.mottle, spot.scan_roughness, palette.scanned);
    paint.roughness = mix(roughness - 0.2f * paint.edge * roughness, 1.0f, crevice);
    paint.moss = 0.0f;
    paint.snow = 0.0f;
    return paint_weather(palette, octaves, paint_moss(palette, octaves, paint, at, spot, fray), spot, streaks, fray);
}

SHARED quarry_paint quarry_paint_star(quarry_palette palette, paint_noise octaves, quarry_spot spot) {
    spot.up *= palette.upright;
    return paint_coats(palette, octaves, paint_mineral(palette, octaves, spot.position, spot.blur), spot, 0.4f, 0.0f);
}

SHARED quarry_paint quarry_paint_volume(quarry_palette palette, paint_noise octaves, quarry_spot spot) {
    spot.up *= palette.upright;
    /* Columns are all edges, and would look outlined if each were as pale as a boulder's. */
    spot.cavity = max(spot.cavity, spot.cavity * (1.0f - 0.6f * saturated(1000.0f * palette.columns.width)));
    paint_fractal bands = paint_bands(palette, spot.position, spot.blur);
    float fray = 0.3f * bands.broad.x + 0.25f * bands.middle.y + 0.33f * bands.fine.z;
    return paint_coats(palette, octaves, paint_patina(palette, octaves, bands, spot), spot, 0.85f * ramp(0.05f, 0.7f, bands.middle.x + 0.6f * bands.broad.y), fray);
}

/* These two give the height of the pits and grains that are too fine for the sculpt. */
SHARED float quarry_star_relief(quarry_palette palette, float3 position, float blur) {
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

SHARED float relief_octave(quarry_palette palette, float3 at, float wavelength, float blur, uint32_t seed) {
    float depth = facet_depth(scale3(at, 1.0f / wavelength), palette.steps, palette.scoops, 5.0f * blur / wavelength, seed);
    return -depth * wavelength * saturated(1.8f - 4.0f * blur / wavelength);
}

SHARED float quarry_volume_relief(quarry_palette palette, float3 position, float blur) {
    float3 at = noise_turn(foliated(position, palette.foliation));
    uint32_t seed = palette.seed + palette.octave;
    float grit = paint_octave(at, 6.0f / palette.wavelength, blur, seed + 2u);
    float rugged = 0.6f + 0.6f * noise_faceted(scale3(at, 0.09f / palette.wavelength), seed + 3u);
    return rugged * relief_octave(palette, at, palette.wavelength, blur, seed) +
           0.8f * relief_octave(palette, at, 0.4f * palette.wavelength, blur, seed + 1u) +
           0.008f * palette.relief * palette.wavelength * grit;
}

/* Snow buries the relief that tilts the normal, and moss puts cushions in its place. */
SHARED float3 quarry_coated_normal(quarry_palette palette, quarry_paint paint, quarry_spot spot, float3 normal, float3 tilted) {
    float frequency = 35.0f * palette.grain;
    float3 cushions = noise_faceted3(scale3(spot.position, frequency), palette.seed + 34u);
    float shown = 0.55f * paint.moss * saturated(1.7f - 2.0f * frequency * spot.blur);
    return unit3(add3(mix3(tilted, normal, 0.9f * paint.snow), scale3(cushions, shown)));
}
