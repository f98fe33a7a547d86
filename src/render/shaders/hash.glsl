/* base/hash.glsl, for shaders that are not also C. */
#include "base/c_glsl.glsl"
#include "base/noise.glsl"
#include "base/hash.glsl"

vec3 hash3(ivec3 cell) {
    return cell_hash(cell.x, cell.y, cell.z);
}

vec3 noise3(vec2 place, int period) {
    return cell_noise(place, period);
}
