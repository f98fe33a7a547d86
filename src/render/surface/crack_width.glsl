/* Compiles as stone.glsl does. */

CONSTANT float CRACK_GROWTH = 0.003f; /* in half width, over all the damage */

/* Once the pieces really part, the gap takes the place of the line. A mended seam stays as it is. */
SHARED float crack_half_width(float at_rest, float gap) {
    if (UNIFORM(seam_width) > 0.0f)
        return at_rest;
    return (at_rest + CRACK_GROWTH * UNIFORM(damage)) * ramp(0.008f, 0.0f, gap);
}
