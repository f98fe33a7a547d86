/* Percentage-closer filtering over Vogel's disc. */

/* Jimenez's interleaved gradient noise: from 0 to 1, and even over any few pixels. */
float pixel_noise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

/* How much light reaches `place` (the map's coordinates and depth, from 0 to 1) through a disc of
 * `radius`. `tilt` is the receiver's depth gradient in the map, which keeps it from shading itself,
 * and `turn`, from 0 to 1, turns the disc. */
float soft_shadow(sampler2DShadow map, vec3 place, vec2 tilt, float radius, int taps, float turn) {
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    const int SCOUTS = 5;
    vec2 direction = vec2(cos(6.2831853 * turn), sin(6.2831853 * turn));
    float sum = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        vec2 offset = direction * radius * sqrt(1.0 - (float(tap) + 0.5) / float(taps));
        sum += textureLod(map, place + vec3(offset, min(dot(offset, tilt), 0.0)), 0.0);
        direction = GOLDEN_TURN * direction;
        /* The outermost taps come first; where they agree, the rest would too. */
        if (tap == SCOUTS - 1 && (sum < 0.001 || sum > float(SCOUTS) - 0.001))
            return sum / float(SCOUTS);
    }
    return sum / float(taps);
}
