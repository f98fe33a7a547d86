/* Percentage-closer filtering over Vogel's disc. */

uniform sampler2DShadow shadow_map;

/* Jimenez's interleaved gradient noise: from 0 to 1, and even over any few pixels. */
float pixel_noise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

float shadow_tap(vec3 place, vec2 tilt, vec2 offset) {
    return textureLod(shadow_map, place + vec3(offset, min(dot(offset, tilt), 0.0)), 0.0);
}

/* How much light reaches `place` (the map's coordinates and depth, from 0 to 1) through a disc of
 * `radius`. `tilt` is the receiver's depth gradient in the map, which keeps it from shading itself,
 * and `turn`, from 0 to 1, turns the disc. */
float soft_shadow(vec3 place, vec2 tilt, float radius, int taps, float turn) {
    const int EARLY_TAPS = 5;
    vec2 direction = radius * vec2(cos(6.2831853 * turn), sin(6.2831853 * turn));

    /* The middle and a square round the disc come first; where they agree, the rest would too. */
    float sum = shadow_tap(place, tilt, vec2(0.0));
    for (int tap = 1; tap < EARLY_TAPS; tap++) {
        sum += shadow_tap(place, tilt, 1.25 * direction);
        direction = vec2(-direction.y, direction.x);
    }
    if (sum < 0.001 || sum > float(EARLY_TAPS) - 0.001)
        return sum / float(EARLY_TAPS);

    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    for (int tap = EARLY_TAPS; tap < taps; tap++) {
        direction = GOLDEN_TURN * direction;
        float reach = sqrt((float(taps - tap) - 0.3) / float(taps - EARLY_TAPS));
        sum += shadow_tap(place, tilt, direction * reach);
    }
    return sum / float(taps);
}
