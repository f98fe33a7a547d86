/* Random numbers for the cells of a square grid. Compiles as C and as GLSL, after noise.glsl. */

/* Three numbers from 0 to 1: "pcg3d" of Jarzynski and Olano, "Hash Functions for GPU Rendering".
 * Integer arithmetic gives the same on every GPU. */
SHARED float3 cell_hash(int column, int row, int layer) {
    uint32_t x = to_uint(column) * 1664525u + 1013904223u;
    uint32_t y = to_uint(row) * 1664525u + 1013904223u;
    uint32_t z = to_uint(layer) * 1664525u + 1013904223u;
    uint32_t a = x + y * z;
    uint32_t b = y + z * x;
    uint32_t c = z + x * y;
    a ^= a >> 16u;
    b ^= b >> 16u;
    c ^= c >> 16u;
    float3 whole = make3(to_float(to_int((a + b * c) >> 8u)), to_float(to_int((b + c * a) >> 8u)),
                         to_float(to_int((c + a * b) >> 8u)));
    return scale3(whole, 1.0f / 16777216.0f);
}

/* Three smooth noises from -1 to 1, which repeat after `period` cells along y. */
SHARED float3 cell_noise(float2 place, int period) {
    int column = round_down(place.x);
    int row = round_down(place.y);
    float right = ramp(0.0f, 1.0f, place.x - to_float(column));
    int low = (row + 64 * period) % period;
    int high = (low + 1) % period;
    float3 below = mix3(cell_hash(column, low, 7), cell_hash(column + 1, low, 7), right);
    float3 above = mix3(cell_hash(column, high, 7), cell_hash(column + 1, high, 7), right);
    return along3(all3(-1.0f), mix3(below, above, ramp(0.0f, 1.0f, place.y - to_float(row))), 2.0f);
}

/* That noise laid on from the front, at a slant, so that it is not stretched on the flanks. */
SHARED float3 front_noise(float3 place, float slant, float frequency) {
    float2 seen = make2(place.x + slant * place.z, place.y + slant * place.z);
    return cell_noise(scale2(seen, frequency), 256);
}
