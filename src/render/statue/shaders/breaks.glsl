/* Broken faces, the core behind them, and the cracks along the edges of pieces. */
#include "base/c_glsl.glsl"
#include "base/noise.glsl"
#include "render/statue/shaders/marble.glsl"

const float CRACK_GROWTH = 0.003; /* in half width, over all the damage */
const float MENDED_WIDTH = 0.0009; /* of the cracks that take a full bead of gold */

/* Facets and steps, too small for the triangles. */
float relief_at(vec3 place) {
    return 0.0036 * noise_faceted(place * vec3(62.0, 40.0, 55.0), 1u) +
           0.0011 * noise_faceted(noise_turn(place) * 150.0, 2u);
}

/* A broken face is sugar: facets of every size, down to the crystals. */
Surface wall_at(inout Spot spot, float into_core, float depth, float gap) {
    vec3 facet = normalize(cross(spot.across, spot.up));
    facet *= sign(dot(facet, spot.normal));
    Surface surface = stone_at(spot);
    surface.roughness = 0.9;
    float relief = relief_at(spot.place);
    vec2 slope = vec2(relief_at(spot.place + spot.across), relief_at(spot.place + spot.up)) - relief;
    vec3 grain = noise_faceted3(spot.place * 520.0, 3u) * saturate(1.5 - 900.0 * spot.pixel_size);
    surface.normal = bump(normalize(mix(spot.normal, facet, 0.5)), spot.across, spot.up, slope) + 0.16 * grain;
    add_crystals(surface, spot);
    surface.normal = normalize(surface.normal);
    surface.wall = 1.0;

    /* A crack that has barely opened shows the core too. */
    into_core = max(into_core, min(depth - 0.002, 0.006 - gap)) + 0.9 * relief;
    surface.inlay = seam_width > 0.0 ? 0.0 : saturate(into_core / spot.pixel_size + 0.5);
    surface.glassy = smoothstep(0.0, 0.02, gap);
    surface.glow = 0.6 * exp2(min(into_core, 0.0) / 0.005) * smoothstep(-0.02, -0.012, into_core);
    spot.normal = normalize(mix(spot.normal, facet, 0.5 * surface.inlay));
    surface.inlay_normal = spot.normal;
    return surface;
}

/* The share of a pixel that a line covers, which holds for one far thinner than the pixel. */
float line_cover(float from_middle, float half_width, float pixel_size) {
    return saturate((half_width - from_middle) / pixel_size + 0.5) -
           saturate((-half_width - from_middle) / pixel_size + 0.5);
}

/* A half-round bead of metal, which swells and thins as it was brushed on. */
void add_bead(inout Surface surface, Spot spot, float to_crack, vec2 slope, float half_width) {
    float swell = 1.0 + 0.4 * noise_smooth(spot.place * 22.0, 3u);
    float reach = seam_width * swell * sqrt(min(half_width / MENDED_WIDTH, 1.3));
    float cover = line_cover(to_crack, reach, 1.2 * spot.pixel_size);
    float across = min(to_crack / reach, 0.85);
    surface.inlay = max(surface.inlay, cover);
    surface.inlay_normal = bump(spot.normal, spot.across, spot.up, -slope * across / sqrt(1.0 - across * across));
    surface.color *= 1.0 - 0.3 * (1.0 - smoothstep(reach, 1.7 * reach, to_crack));
}

/* `slope` is that of `to_crack`, from one pixel to the next. */
void add_crack(inout Surface surface, Spot spot, float to_crack, vec2 slope, float at_rest, float gap) {
    if (seam_width > 0.0 && at_rest > 0.0) {
        add_bead(surface, spot, to_crack, slope, at_rest);
        return;
    }
    /* Once the pieces really part, the gap takes the place of the line. */
    float half_width = (at_rest + CRACK_GROWTH * damage) * (1.0 - smoothstep(0.0, 0.008, gap));
    if (half_width <= 0.0 || to_crack > 5.0 * half_width + spot.pixel_size)
        return;
    vec3 chips = noise_faceted3(spot.place * 85.0, 4u) + 0.45 * noise_faceted3(spot.place * 260.0, 5u);
    half_width = min(half_width, 0.0012 + 0.35 * half_width) * max(1.0 + 0.9 * chips.x, 0.3);
    float pixel_size = 1.2 * spot.pixel_size;

    /* Its lips have chipped away here and there. */
    float lip = half_width * (1.25 + 3.0 * max(chips.y - 0.1, 0.0));
    float chipped = line_cover(to_crack, lip, pixel_size);
    surface.wall = max(surface.wall, chipped);
    surface.normal = bump(surface.normal, spot.across, spot.up, 0.7 * chipped * slope);
    surface.inlay = max(surface.inlay, seam_width > 0.0 ? 0.0 : line_cover(to_crack, half_width, pixel_size));
    surface.color *= 1.0 - float(seam_width > 0.0) * 0.8 * line_cover(to_crack, half_width, pixel_size);
    surface.glow += 0.2 * (1.0 - smoothstep(0.0, 4.0 * half_width, to_crack));
}
