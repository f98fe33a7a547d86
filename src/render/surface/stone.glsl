/* The stone at a point. All is looked up by the position at rest, so that it moves with the head.
 *
 * This folder's GLSL also compiles as C, for baking: see base/c_glsl.h. Whoever includes it defines
 * UNIFORM(name), UNIFORM3(name), the names of the maps and read_map(map, uv, level). */

CONSTANT float STONE_SCALE = 0.85f;
CONSTANT float RELIEF_STRENGTH = 0.55f;

/* A point at rest, and how far it moves from one pixel to the next. */
STRUCT(Spot) {
    float3 place, normal;
    float3 across, up;
    float pixel_size;
    /* Added to a map's own in map_levels: reads sit in branches, so they name their mipmap level. */
    float level;
};

SHARED Spot spot_at(float3 place, float3 normal, float3 across, float3 up) {
    Spot spot;
    spot.place = place;
    spot.normal = normal;
    spot.across = across;
    spot.up = up;
    spot.pixel_size = sqrtf(0.5f * (dot3(across, across) + dot3(up, up)) + 1e-14f);
    spot.level = log2f(spot.pixel_size);
    return spot;
}

STRUCT(Surface) {
    float3 color, normal;
    float roughness;
    float vein, inlay;
    float wall; /* 1 on a broken face */
    float glow; /* how much of an ember's light reaches it */
    float3 inlay_normal;
    float glassy; /* 1 in an inlay proper, 0 in its lines, which lie too deep to mirror much */
    float2 slope; /* of the grooves, from one pixel to the next */
};

SHARED float triangle_wave(float value) {
    return 2.0f * fabsf(value - floorf(value) - 0.5f);
}

/* Marble is packed crystals, each a little brighter or duller, and each catching the light its own
 * way. They fade out before they shrink to a pixel, where they would sparkle. */
SHARED Surface with_crystals(Surface surface, Spot spot) {
    const float CRYSTALS_A_UNIT = 620.0f;
    float seen = saturated(3.4f * (0.5f - CRYSTALS_A_UNIT * spot.pixel_size));
    if (seen <= 0.0f)
        return surface;
    float3 at = scale3(spot.place, CRYSTALS_A_UNIT);
    at = make3(dot3(at, make3(0.8f, -0.6f, 0.0f)), dot3(at, make3(0.36f, 0.48f, 0.8f)),
               dot3(at, make3(-0.48f, -0.64f, 0.6f)));
    float3 random = cell_hash(round_down(at.x + 1.3f * triangle_wave(0.37f * at.y + 0.21f * at.z)),
                              round_down(at.y + 1.3f * triangle_wave(0.37f * at.z + 0.21f * at.x)),
                              round_down(at.z + 1.3f * triangle_wave(0.37f * at.x + 0.21f * at.y)));
    float3 crystal = scale3(sub3(random, all3(0.5f)), seen);
    float sandy = 0.25f * saturated(2.0f * surface.roughness - 1.0f);
    float3 contrast = along3(all3(0.535f + sandy), surface.color, -0.5f);
    surface.color = times3(surface.color, along3(all3(1.0f), contrast, crystal.x));
    surface.normal = along3(surface.normal, crystal, 0.05f + sandy);
    return surface;
}

/* Each projection starts at its own place in the tile, so that no two show the same markings. */
CONSTANT float SHIFT_X = 0.31f;
CONSTANT float SHIFT_Y = 0.67f;

/* One of the three projections, which lays the tile's right and top along two axes. */
SHARED Surface with_tile(Surface surface, Spot spot, float3 right, float3 top, float shift,
                         float weight) {
    float2 uv = make2(shift + STONE_SCALE * dot3(spot.place, right),
                      shift - STONE_SCALE * dot3(spot.place, top));
    float3 relief = read_map(RELIEF_MAP, uv, UNIFORM(map_levels).y + spot.level);
    float3 color = read_map(STONE_MAP, uv, UNIFORM(map_levels).x + spot.level);
    float tilt = 2.0f * RELIEF_STRENGTH * weight;
    surface.color = along3(surface.color, color, weight);
    surface.roughness += weight * relief.z;
    surface.normal = along3(surface.normal, right, tilt * (relief.x - 128.0f / 255.0f));
    surface.normal = along3(surface.normal, top, tilt * (relief.y - 128.0f / 255.0f));
    return surface;
}

/* Whiteout blending: each plane's tilt is added to the normal along that plane's own two axes. They
 * are the axes that the tile is laid along, so a bump is raised from whichever side it is seen. */
SHARED Surface stone_at(Spot spot) {
    Surface surface;
    surface.color = all3(0.0f);
    surface.normal = surface.inlay_normal = spot.normal;
    surface.roughness = surface.vein = surface.inlay = 0.0f;
    surface.wall = surface.glow = surface.glassy = 0.0f;
    surface.slope = make2(0.0f, 0.0f);

    float3 weights = times3(spot.normal, spot.normal);
    weights = times3(weights, weights);
    /* A plane too faint to see is left out, which spares its reads. */
    weights = max3(sub3(weights, all3(0.08f * dot3(weights, all3(1.0f)))), all3(0.0f));
    weights = scale3(weights, 1.0f / dot3(weights, all3(1.0f)));

    float3 east = make3(1.0f, 0.0f, 0.0f);
    float3 above = make3(0.0f, 1.0f, 0.0f);
    float3 behind = make3(0.0f, 0.0f, -1.0f);
    if (weights.x > 0.0f)
        surface = with_tile(surface, spot, behind, above, SHIFT_X, weights.x);
    if (weights.y > 0.0f)
        surface = with_tile(surface, spot, east, behind, SHIFT_Y, weights.y);
    if (weights.z > 0.0f)
        surface = with_tile(surface, spot, east, above, 0.0f, weights.z);
    return surface;
}

/* The stone's colour between its markings: a little lighter than its mean. */
SHARED float3 ground_color(void) {
    return along3(all3(0.001f), read_map(STONE_MAP, make2(0.5f, 0.5f), 16.0f), 1.08f);
}

/* `open` is the ambient occlusion; `cavity` is -1 in a crease and 1 on a ridge. */
SHARED quarry_finish finish_of(Surface surface, float3 ground, float open, float cavity) {
    quarry_finish finish;
    finish.color = times3(UNIFORM3(stone_color), surface.color);
    finish.roughness = surface.roughness;
    finish.metal = UNIFORM(stone_metal);
    finish = weathered(finish, UNIFORM3(patina_color), UNIFORM(patina), open, cavity);
    if (surface.wall <= 0.0f)
        return finish;
    float3 markings = mix3(divide3(surface.color, ground), all3(1.0f), 0.7f);
    return broken(finish, times3(UNIFORM3(wall_color), markings), surface.wall);
}

/* A tone curve flattens what is bright, and would wash the markings out of lit stone. They are
 * deepened by as much: this is a multiplication after a curve x / (1 + x), carried back through it. */
SHARED float3 deepened(float3 color, float3 ground, float3 light) {
    const float MARKING_DEPTH = 2.0f;
    float3 untinted = divide3(color, max3(UNIFORM3(stone_color), all3(1e-6f)));
    float3 darker = max3(sub3(ground, untinted), all3(0.0f));
    return divide3(color, along3(all3(1.0f), times3(light, darker), MARKING_DEPTH));
}
