/* From scene light to the screen. Tone-map, then encode, then premultiply: any other order leaves a
 * fringe on a transparent canvas. */

/* Stephen Hill's fit of the ACES reference and output transforms. */
vec3 tone_map(vec3 light) {
    const mat3 TO_ACES = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383,
                              0.04823, 0.01566, 0.83777);
    const mat3 FROM_ACES = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276,
                                -0.07367, -0.00605, 1.07602);
    vec3 v = TO_ACES * light;
    vec3 above = v * (v + 0.0245786) - 0.000090537;
    vec3 below = v * (0.983729 * v + 0.432951) + 0.238081;
    return clamp(FROM_ACES * (above / below), 0.0, 1.0);
}

vec3 encode_srgb(vec3 color) {
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    return mix(color * 12.92, curve, step(0.0031308, color));
}

vec4 to_screen(vec3 light, float alpha) {
    return vec4(min(encode_srgb(tone_map(light)), 1.0) * alpha, alpha);
}
