/* The face of an inlay. Volcanic glass breaks in shallow scoops that meet in sharp ridges, and each
 * scoop is rippled in arcs. Both cut a highlight into slivers. Follows stone.glsl. */

CONSTANT float SCOOPS_ACROSS = 13.0f; /* to the unit */
CONSTANT float SCOOPS_ALONG = 8.0f;

STRUCT(Scoop) {
    float3 normal;
    float turning;    /* how much the normal changes within a pixel */
    float ridge;      /* 1 where two scoops meet */
    float from_ridge; /* in scoops */
};

SHARED float scoop_random(float hash) {
    return 37.0f * hash - floorf(37.0f * hash) - 0.5f;
}

SHARED Scoop scoop_at(Spot spot, float3 normal) {
    float x = spot.place.x + 0.1f * spot.place.z;
    float y = spot.place.y - 0.12f * spot.place.z;
    float2 at = make2((0.8f * x - 0.6f * y) * SCOOPS_ACROSS, (0.6f * x + 0.8f * y) * SCOOPS_ALONG);
    at = along2(at, make2(sinf(2.3f * at.y), sinf(2.3f * at.x)), 0.16f);

    /* Worley's noise: the nearest of the scattered points is the middle of this scoop. */
    float2 offset = make2(0.0f, 0.0f);
    float3 random = all3(0.0f);
    float nearest = 9.0f;
    float second = 9.0f;
    for (int i = 0; i < 4; i++) {
        int column = round_down(at.x - 0.5f) + (i & 1);
        int row = round_down(at.y - 0.5f) + (i >> 1);
        float3 hash = cell_hash(column, row, 5);
        float2 from_middle = make2(at.x - to_float(column) - 0.2f - 0.6f * hash.x,
                                   at.y - to_float(row) - 0.2f - 0.6f * hash.y);
        float reach = length_2d(from_middle);
        second = min(second, max(reach, nearest));
        if (reach < nearest) {
            nearest = reach;
            offset = from_middle;
            random = make3(scoop_random(hash.x), scoop_random(hash.y), scoop_random(hash.z));
        }
    }

    float cells_a_pixel = spot.pixel_size * SCOOPS_ACROSS;
    float2 from_blow = make2(offset.x + 1.4f * random.x, offset.y + 1.4f * random.z + 0.5f);
    float arcs = length_2d(from_blow);
    float ripple = sinf(arcs * (22.0f + 11.0f * arcs)) * ramp(0.08f, 0.02f, cells_a_pixel);

    /* Each scoop is hollowed along its own axis, and more sharply towards its ends. */
    float2 axis = make2(1.0f, 2.4f * random.z);
    float hollow = (0.8f + 0.7f * random.y) * (1.0f + 3.0f * offset.y * offset.y);
    float2 tilt = along2(make2(0.5f * random.x, 0.4f * random.z), offset, -0.1f);
    tilt = along2(tilt, axis, -hollow * (offset.x + offset.y * axis.y) / (1.0f + axis.y * axis.y));
    tilt = along2(tilt, from_blow, 0.03f * ripple / (arcs + 0.1f));

    Scoop scoop;
    scoop.normal = unit3(
        add3(normal, make3(0.8f * tilt.x + 0.6f * tilt.y, 0.8f * tilt.y - 0.6f * tilt.x, 0.0f)));
    scoop.turning = 0.7f * cells_a_pixel;
    scoop.from_ridge = second - nearest;
    scoop.ridge = ramp(2.2f * cells_a_pixel, 0.0f, scoop.from_ridge);
    return scoop;
}

STRUCT(Gold) {
    float3 normal;
    float roughness;
};

/* Cast gold: a smooth swell with a satin polish. A core is scooped too, or it would look like
 * butter. */
SHARED Gold gold_at(Spot spot, float3 normal, float glassy) {
    if (glassy > 0.0f)
        normal = mix3(normal, scoop_at(spot, normal).normal, 0.75f * glassy);
    float3 swell = front_noise(spot.place, 0.6f, 46.0f);
    float peen = 0.035f * saturated(1.0f - 300.0f * spot.pixel_size);
    Gold gold;
    gold.normal = along3(normal, swell, 0.13f);
    gold.normal = unit3(along3(gold.normal, front_noise(spot.place, 0.6f, 230.0f), peen));
    gold.roughness = 0.36f + 0.05f * swell.x;
    return gold;
}

/* An ember's light where it meets the stone, pulsing with the breath. */
SHARED float3 ember_light(void) {
    return scale3(UNIFORM3(inlay_color), UNIFORM(inlay_glow) * (2.6f + 0.7f * UNIFORM(breath)));
}

/* What its crust gives off, which is split where the scoops meet. */
SHARED float3 ember_at(Spot spot, Scoop scoop, float glassy) {
    float patches = front_noise(spot.place, 0.6f, 38.0f).x;
    float heat = mix(0.7f, exp2f(-12.0f * scoop.from_ridge) + 0.35f * patches + 0.06f, glassy);
    heat = max(heat, 0.0f);
    /* Hotter is whiter, as well as brighter. */
    float white = UNIFORM(inlay_glow) * powf(0.9f * heat, 6.0f);
    return along3(scale3(ember_light(), heat * heat), make3(1.0f, 0.8f, 0.3f), white);
}
