/* Beds of sediment, which the sculpt and the paint share. Compiles as C and GLSL. */

/* Steps from one random value to the next, at whole numbers of `depth`. */
SHARED float strata_steps(float depth, float softness, uint32_t seed) {
    int bed = round_down(depth);
    uint32_t key = to_uint(bed) * NOISE_STRIDE_X + seed;
    float below = noise_signed(noise_hash(key));
    float above = noise_signed(noise_hash(key + NOISE_STRIDE_X));
    return mix(below, above, ramp(0.5f - softness, 0.5f + softness, depth - to_float(bed)));
}

/* From -1 for a soft bed, which wears back and darkens, to 1 for a hard one. `blur` is in beds. */
SHARED float strata_hardness(float depth, float blur, uint32_t seed) {
    float thick = strata_steps(depth, min(0.08f + blur, 0.5f), seed);
    float thin = strata_steps(depth * 3.3f, min(0.2f + 3.3f * blur, 0.5f), seed + 1u);
    return 0.7f * thick + 0.3f * thin * saturated(2.0f - 5.0f * blur);
}

/* The beds of a volume lie in world metres, and are the same for every seed, so that neighbours
 * line up. */
CONSTANT uint32_t WORLD_BEDS_SEED = 77u;

/* Shears a place, so that beds lie level. `dip` is their normal, less straight up. */
SHARED float3 strata_levelled(float3 metres, float3 dip) {
    return make3(metres.x, metres.y + dot3(metres, dip), metres.z);
}

/* Counts thick beds upward: bed n lies within a half of n. They dip, swell and thin out. */
SHARED float strata_world_depth(float3 metres) {
    float dip = noise_smooth(times3(metres, make3(0.09f, 0.16f, 0.09f)), WORLD_BEDS_SEED);
    float swell = noise_faceted(times3(metres, make3(0.55f, 1.1f, 0.55f)), WORLD_BEDS_SEED);
    float depth = 1.05f * metres.y + 0.035f * metres.x + 0.3f * dip + 0.11f * swell;
    return depth + 0.4f * strata_steps(0.7f * depth, 0.5f, WORLD_BEDS_SEED + 1u);
}
