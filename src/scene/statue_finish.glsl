/* What weather and breaking do to a statue's stone. Compiles as GLSL, for drawing, and as C, for
 * baking, after base/c_glsl. Colours are linear. */

STRUCT(quarry_finish) {
    float3 color;
    float roughness;
    float metal;
};

SHARED float finish_ramp(float from, float to, float value) {
    float share = min(max((value - from) / (to - from), 0.0f), 1.0f);
    return share * share * (3.0f - 2.0f * share);
}

/* Dirt or verdigris gathers where hands and rain don't reach, and ridges are rubbed bright.
 * `open` is the ambient occlusion; `cavity` is -1 in a crease and 1 on a ridge. */
SHARED quarry_finish weathered(quarry_finish finish, float3 patina_tint, float amount, float open,
                               float cavity) {
    /* On metal it creeps out over the rougher patches too. */
    float creep = finish.metal * 3.2f * (finish.roughness - 0.4f);
    float hollow = 1.1f * (1.0f - open) - 0.8f * cavity + creep;
    float cover = amount * finish_ramp(0.08f, 0.95f, hollow);
    float rubbed = finish.metal * finish_ramp(0.05f, 0.6f, -hollow);
    /* Between the two, bronze keeps its dark film. */
    float film = 1.0f - finish.metal * (0.55f - 0.6f * rubbed);
    finish.color = mix3(scale3(finish.color, film), patina_tint, cover);
    finish.roughness = mix(finish.roughness * (1.0f - 0.25f * rubbed), 0.8f, cover);
    finish.metal *= 1.0f - cover;
    return finish;
}

/* A fresh break is matt, and has no patina. */
SHARED quarry_finish broken(quarry_finish finish, float3 fresh_color, float share) {
    finish.color = mix3(finish.color, fresh_color, share);
    finish.roughness = mix(finish.roughness, 0.9f, share);
    finish.metal *= 1.0f - 0.6f * share;
    return finish;
}
