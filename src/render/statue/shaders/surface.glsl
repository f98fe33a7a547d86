/* The statue's surface, which render/surface defines for shaders and for baking alike. */
#include "render/statue/shaders/uniforms.glsl"
#include "render/shaders/hash.glsl"
#include "render/shaders/lighting.glsl"
#include "scene/statue_finish.glsl"

uniform sampler2D stone_map;
uniform sampler2D relief_map;
uniform sampler2D vein_map;
uniform sampler2D mask_map;

const int STONE_MAP = 0;
const int RELIEF_MAP = 1;
const int VEIN_MAP = 2;
const int MASK_MAP = 3;

/* `map` is always a constant, so the compiler keeps one branch. */
vec3 read_map(int map, vec2 uv, float level) {
    if (map == STONE_MAP)
        return textureLod(stone_map, uv, level).rgb;
    if (map == RELIEF_MAP)
        return textureLod(relief_map, uv, level).rgb;
    if (map == VEIN_MAP)
        return textureLod(vein_map, uv, level).rgb;
    return textureLod(mask_map, uv, level).rgb;
}

#include "render/surface/stone.glsl"
#include "render/surface/marble.glsl"
#include "render/surface/breaks.glsl"
#include "render/surface/inlay.glsl"
