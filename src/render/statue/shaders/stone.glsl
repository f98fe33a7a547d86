/* The stone at a point. All is looked up by the position at rest, so that it moves with the head. */
#include "render/statue/shaders/uniforms.glsl"
#include "render/shaders/lighting.glsl"
#include "render/shaders/hash.glsl"

uniform sampler2D stone_map;
uniform sampler2D relief_map;

const float STONE_SCALE = 0.85;
const float RELIEF_STRENGTH = 0.55;

/* A point at rest, and how far it moves from one pixel to the next. */
struct Spot {
    vec3 place;
    vec3 normal;
    vec3 across;
    vec3 up;
    float pixel_size;
    vec4 levels; /* the mipmap level of each map: reads sit in branches, so they name their level */
};

Spot spot_at(vec3 place, vec3 normal, vec3 across, vec3 up) {
    float pixel_size = sqrt(0.5 * (dot(across, across) + dot(up, up)) + 1e-14);
    return Spot(place, normal, across, up, pixel_size, map_levels + log2(pixel_size));
}

struct Surface {
    vec3 color;
    vec3 normal;
    float roughness;
    float vein;
    float inlay;
    float wall; /* 1 on a broken face */
    float glow; /* how much of an ember's light reaches it */
    vec3 inlay_normal;
    float glassy; /* 1 in an inlay proper, 0 in its lines, which lie too deep to mirror much */
    vec2 slope; /* of the grooves, from one pixel to the next */
};

/* Marble is packed crystals, each a little brighter or duller, and each catching the light its own
 * way. They fade out before they shrink to a pixel, where they would sparkle. */
void add_crystals(inout Surface surface, Spot spot) {
    const float CRYSTALS_A_UNIT = 620.0;
    const mat3 SLANT = mat3(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60);
    float seen = saturate(3.0 * (0.55 - CRYSTALS_A_UNIT * spot.pixel_size));
    if (seen <= 0.0)
        return;
    vec3 place = SLANT * spot.place * CRYSTALS_A_UNIT;
    place += 1.3 * abs(fract(place.yzx * 0.37 + place.zxy * 0.21) - 0.5) * 2.0;
    vec3 crystal = (hash3(ivec3(floor(place))) - 0.5) * seen;
    float sandy = 0.25 * saturate(2.0 * surface.roughness - 1.0);
    surface.color *= 1.0 + crystal.x * (0.035 + 0.5 * (1.0 - surface.color) + sandy);
    surface.normal += (0.05 + sandy) * crystal;
}

/* Each projection starts at its own place in the tile, so that no two show the same markings. */
const vec3 SHIFTS = vec3(0.31, 0.67, 0.0);

/* One of the three projections. Returns the tilt of the normal towards the tile's right and top. */
vec2 add_stone(inout Surface surface, Spot spot, vec2 uv, float weight) {
    vec3 relief = textureLod(relief_map, uv, spot.levels.y).rgb;
    surface.color += weight * textureLod(stone_map, uv, spot.levels.x).rgb;
    surface.roughness += weight * relief.b;
    return (relief.xy - 128.0 / 255.0) * (2.0 * RELIEF_STRENGTH * weight);
}

/* Whiteout blending: each plane's tilt is added to the normal along that plane's own two axes. They
 * are the axes that the tile is laid along, so a bump is raised from whichever side it is seen. */
Surface stone_at(Spot spot) {
    Surface surface = Surface(vec3(0.0), spot.normal, 0.0, 0.0, 0.0, 0.0, 0.0, spot.normal, 0.0, vec2(0.0));
    vec3 weights = spot.normal * spot.normal;
    weights *= weights;
    /* A plane too faint to see is left out, which spares its reads. */
    weights = max(weights - 0.08 * (weights.x + weights.y + weights.z), 0.0);
    weights /= weights.x + weights.y + weights.z;

    vec3 place = spot.place * STONE_SCALE;
    if (weights.x > 0.0)
        surface.normal.zy += add_stone(surface, spot, SHIFTS.x - place.zy, weights.x) * vec2(-1, 1);
    if (weights.y > 0.0)
        surface.normal.xz += add_stone(surface, spot, SHIFTS.y + place.xz, weights.y) * vec2(1, -1);
    if (weights.z > 0.0)
        surface.normal.xy += add_stone(surface, spot, place.xy * vec2(1, -1), weights.z);
    return surface;
}

/* The stone's colour between its markings: a little lighter than its mean. */
vec3 ground_color() {
    return 1.08 * textureLod(stone_map, vec2(0.5), 16.0).rgb + 0.001;
}
