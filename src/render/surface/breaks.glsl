/* Broken faces, the core behind them, and the cracks along the edges of pieces. Follows
 * stone.glsl. */

CONSTANT float MENDED_WIDTH = 0.0009f; /* of the cracks that take a full bead of gold */

/* Facets and steps, too small for the triangles: how the height changes to the next pixel across
 * and up, and then the height. */
SHARED float3 relief_at(Spot spot) {
    float3 stretch = make3(62.0f, 40.0f, 55.0f);
    noise_cell steps = noise_locate(times3(spot.place, stretch), 1u);
    noise_cell facets = noise_locate(scale3(noise_turn(spot.place), 150.0f), 2u);
    float3 coarse = scale3(times3(noise_gradient(steps), stretch), 0.0018f);
    /* Facets of about a pixel would sparkle. */
    float seen = saturated(1.05f - 80.0f * spot.pixel_size);
    float3 fine = scale3(noise_gradient(facets), 0.0007f * 150.0f * seen);
    float3 gradient = add3(scale3(coarse, sqrtf(seen)), noise_turn_back(fine));
    return make3(dot3(gradient, spot.across), dot3(gradient, spot.up),
                 0.003f * noise_mix(steps, 0) + 0.0013f * noise_mix(facets, 0));
}

/* A broken face is sugar: facets of every size, down to the crystals. */
SHARED Surface wall_at(Surface surface, Spot spot, float into_core, float depth, float gap) {
    const float HIGHEST_RELIEF = 0.0043f;
    /* The core's thin edge is lit twice, which a cloud of pieces can't afford. */
    float thin = 0.0065f * saturated(1.0f - 2.0f * UNIFORM(damage));
    float3 facet = unit3(cross3(spot.across, spot.up));
    facet = scale3(facet, dot3(facet, spot.normal) < 0.0f ? -1.0f : 1.0f);
    surface.roughness = 0.9f;
    surface.wall = 1.0f;

    /* A crack that has barely opened shows the core too. */
    into_core = max(into_core, min(depth - 0.002f, 0.006f - gap));
    if (into_core < HIGHEST_RELIEF + thin) {
        float3 relief = relief_at(spot);
        into_core += 0.9f * relief.z;
        surface.normal = bump(unit3(mix3(spot.normal, facet, 0.5f)), spot.across, spot.up,
                              make2(relief.x, relief.y));
        surface.normal = along3(surface.normal, noise_faceted3(scale3(spot.place, 520.0f), 3u),
                                0.2f * saturated(1.6f - 600.0f * spot.pixel_size));
        surface = with_crystals(surface, spot);
    }
    surface.normal = unit3(surface.normal);

    /* The stone shows through the core's thin edge. Darkest there, it would look like a hollow. */
    float clear = ramp(thin, -0.002f, into_core) * (1.0f - UNIFORM(inlay_metal));
    surface.inlay = saturated(into_core / spot.pixel_size + 0.5f) * (1.0f - 0.4f * clear);
    surface.glassy = ramp(0.0f, 0.02f, gap);
    surface.glow = 0.5f * ramp(-0.014f, 0.002f, into_core) + 0.45f * ramp(0.0f, 0.05f, depth);
    surface.inlay_normal = spot.normal;
    return surface;
}

/* The share of a pixel that a line covers, which holds for one far thinner than the pixel. */
SHARED float line_cover(float from_middle, float half_width, float pixel_size) {
    return saturated((half_width - from_middle) / pixel_size + 0.5f) -
           saturated((-half_width - from_middle) / pixel_size + 0.5f);
}

/* A half-round bead of metal, which swells and thins as it was brushed on. */
SHARED Surface with_bead(Surface surface, Spot spot, float to_crack, float2 slope,
                         float half_width) {
    float swell = 1.0f + 0.4f * noise_smooth(scale3(spot.place, 22.0f), 3u);
    float reach = UNIFORM(seam_width) * swell * sqrtf(min(half_width / MENDED_WIDTH, 1.3f));
    float across = min(to_crack / reach, 0.85f);
    float steepness = -across / sqrtf(1.0f - across * across);
    surface.inlay = max(surface.inlay, line_cover(to_crack, reach, 1.2f * spot.pixel_size));
    surface.inlay_normal = bump(spot.normal, spot.across, spot.up, scale2(slope, steepness));
    surface.color = scale3(surface.color, 1.0f - 0.3f * ramp(1.7f * reach, reach, to_crack));
    return surface;
}

/* `slope` is that of `to_crack`, from one pixel to the next. */
SHARED Surface with_crack(Surface surface, Spot spot, float to_crack, float2 slope, float half_width) {
    if (half_width <= 0.0f)
        return surface;
    if (UNIFORM(seam_width) > 0.0f)
        return with_bead(surface, spot, to_crack, slope, half_width);
    if (to_crack > 4.0f * half_width + spot.pixel_size)
        return surface;
    float3 chips = along3(noise_faceted3(scale3(spot.place, 85.0f), 4u),
                          noise_faceted3(scale3(spot.place, 260.0f), 5u), 0.45f);
    /* It starts as a hair, and widens ever more slowly, or it would look like ink. */
    half_width *= half_width / (0.0005f + 0.9f * half_width + 70.0f * half_width * half_width);
    half_width *= max(1.0f + 1.1f * chips.x, 0.25f) *
                  (0.85f + 0.9f * noise_smooth(scale3(spot.place, 24.0f), 6u));
    float pixel_size = 1.2f * spot.pixel_size;

    /* Its lips have chipped away here and there. */
    float lip = half_width * (1.6f + 3.5f * max(chips.y, 0.0f));
    float chipped = line_cover(to_crack, lip, pixel_size);
    float open = line_cover(to_crack, half_width, pixel_size);
    surface.wall = max(surface.wall, chipped);
    surface.normal = bump(surface.normal, spot.across, spot.up, scale2(slope, 0.9f * chipped));
    surface.inlay = max(surface.inlay, open);
    surface.glow += 0.2f * ramp(4.0f * half_width, 0.0f, to_crack);
    return surface;
}
