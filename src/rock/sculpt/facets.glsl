/* Cellular noise for broken stone, on noise.glsl's lattice. Each corner of a tetrahedron claims the
 * places where its barycentric weight, times a random strength, is the greatest: cells like
 * Worley's, from four points in place of 27. Compiles as C and GLSL. */

STRUCT(facet) {
    float height; /* about -1 to 1: a tilted plane in each cell, with steps between */
    float tone;   /* -1 to 1, one value a cell */
    float middle; /* about 0.2 at a cell's edge and up to 1 at its middle, with a crease between */
    float border; /* 0 on the edge, rising to 1 */
};

SHARED float facet_claim(float weight, uint32_t hash) {
    return weight * (0.66f + 0.34f * noise_signed(hash));
}

/* The corner's height and tone, both times `share`, and the share itself. */
SHARED float3 facet_corner(float3 skewed_offset, uint32_t hash, float share) {
    uint32_t more = noise_hash(hash);
    float3 tilt = make3(noise_signed(more), noise_signed(more << 8), noise_signed(more << 16));
    float height = 0.7f * noise_signed(hash << 8) + 0.8f * dot3(tilt, skewed_offset);
    return scale3(make3(height, noise_signed(hash << 16), 1.0f), max(share, 0.0f));
}

/* `softness`, above 0 and up to 1, is the share of a cell over which a step is spread. */
SHARED facet noise_facets(float3 point, float softness, uint32_t seed) {
    noise_cell cell = noise_locate(point, seed);
    float3 within = cell.within;
    float most = max(within.x, max(within.y, within.z));
    float least = min(within.x, min(within.y, within.z));
    float between = within.x + within.y + within.z - most - least;
    float claim0 = facet_claim(1.0f - most, cell.hash0);
    float claim1 = facet_claim(most - between, cell.hash1);
    float claim2 = facet_claim(between - least, cell.hash2);
    float claim3 = facet_claim(least, cell.hash3);
    float first = max(max(claim0, claim1), max(claim2, claim3));
    float second = max(min(max(claim0, claim1), max(claim2, claim3)),
                       max(min(claim0, claim1), min(claim2, claim3)));

    float cutoff = first * (1.0f - softness);
    float3 sum = add3(facet_corner(within, cell.hash0, claim0 - cutoff),
                      facet_corner(add3(within, cell.corner1), cell.hash1, claim1 - cutoff));
    sum = add3(sum, facet_corner(add3(within, cell.corner2), cell.hash2, claim2 - cutoff));
    sum = add3(sum, facet_corner(add3(within, make3(-1.0f, -1.0f, -1.0f)), cell.hash3,
                                 claim3 - cutoff));
    facet found;
    found.height = sum.x / sum.z;
    found.tone = sum.y / sum.z;
    found.middle = first;
    found.border = 1.0f - second / first;
    return found;
}

/* Packs a pattern along the foliation's direction, by its length squared, as in slate or gneiss. */
SHARED float3 foliated(float3 point, float3 foliation) {
    return add3(point, scale3(foliation, dot3(point, foliation)));
}

/* The depth of one octave of broken surface, in wavelengths. `softness` is the least that a sample
 * can show; most steps are softer, and fade out along their length. */
SHARED float facet_depth(float3 point, float steps, float scoops, float softness, uint32_t seed) {
    float3 warp = noise_faceted3(scale3(noise_turn(point), 1.9f), seed + 64u);
    facet found = noise_facets(add3(point, scale3(warp, 0.13f)),
                               min(softness + saturated(0.12f + 0.9f * warp.x), 1.0f), seed);
    float bowl = found.middle * (2.0f - found.middle) - 0.62f;
    return 0.05f * steps * found.height + 0.1f * scoops * bowl;
}
