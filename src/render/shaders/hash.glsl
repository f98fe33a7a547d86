/* Three numbers from 0 to 1 for each cell: "pcg3d" of Jarzynski and Olano, "Hash Functions for GPU
 * Rendering". Integer arithmetic gives the same on every GPU. */
vec3 hash3(ivec3 cell) {
    uvec3 v = uvec3(cell) * 1664525u + 1013904223u;
    v += v.yzx * v.zxy;
    v ^= v >> 16u;
    v += v.yzx * v.zxy;
    return vec3(v >> 8u) / 16777216.0;
}

/* Three smooth noises from -1 to 1, which repeat after `period` cells along y. */
vec3 noise3(vec2 place, int period) {
    ivec2 cell = ivec2(floor(place));
    vec2 blend = smoothstep(0.0, 1.0, fract(place));
    int low = (cell.y + 64 * period) % period;
    int high = (low + 1) % period;
    vec3 below = mix(hash3(ivec3(cell.x, low, 7)), hash3(ivec3(cell.x + 1, low, 7)), blend.x);
    vec3 above = mix(hash3(ivec3(cell.x, high, 7)), hash3(ivec3(cell.x + 1, high, 7)), blend.x);
    return 2.0 * mix(below, above, blend.y) - 1.0;
}
