/* How much of the torso's turn and of the breath each point takes. Compiles as stone.glsl does. */

/* A full breath, on a waist-up figure. */
CONSTANT float SHOULDER_RISE = 0.007f;
CONSTANT float CHEST_RISE = 0.004f;
CONSTANT float CHEST_SWELL = 0.009f;

/* 0 at the base, which stands still, and 1 from the chest up. */
SHARED float torso_share(float height) {
    return ramp(0.0f, max(UNIFORM(chest_height), 0.05f), height);
}

/* Breathed in. The figure must not be rigid. */
SHARED float3 breath_offset(float3 rest, float head) {
    float chest = UNIFORM(chest_height);
    float size = UNIFORM(body_scale);
    float upper = ramp(chest, max(UNIFORM(collar_height), chest + 0.01f), rest.y);
    float rise = mix(CHEST_RISE * torso_share(rest.y), SHOULDER_RISE, max(upper, head));
    float aside = (rest.x - UNIFORM(neck_pivot).x) / (0.2f * size);
    float above = (rest.y - chest) / (0.17f * size);
    float front = ramp(0.0f, 0.1f, rest.z - UNIFORM(neck_pivot).z) * (1.0f - head);
    float swell = CHEST_SWELL * expf(-aside * aside - above * above) * front * torso_share(rest.y);
    return make3(0.0f, rise * size, swell * size);
}
