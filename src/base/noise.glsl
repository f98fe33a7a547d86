/* Noise on the lattice of tetrahedra that Perlin's simplex noise uses. Compiles as C (through
 * noise.h) and as GLSL (after c_glsl.glsl). Each seed gives an unrelated pattern. */

CONSTANT uint32_t NOISE_STRIDE_X = 0x9e3779b1u;
CONSTANT uint32_t NOISE_STRIDE_Y = 0x85ebca77u;
CONSTANT uint32_t NOISE_STRIDE_Z = 0xc2b2ae3du;

SHARED float saturated(float value) {
    return min(max(value, 0.0f), 1.0f);
}

/* smoothstep, which may also run downhill. */
SHARED float ramp(float from, float to, float value) {
    float share = saturated((value - from) * (1.0f / (to - from)));
    return share * share * (3.0f - 2.0f * share);
}

SHARED uint32_t noise_hash(uint32_t key) {
    return (key ^ (key >> 15)) * 0x2c1b3c6du;
}

/* A hash's high bits, from -1 to 1. */
SHARED float noise_signed(uint32_t hash) {
    return to_float(to_int(hash)) * (1.0f / 2147483648.0f);
}

/* The tetrahedron around a point. A path along its edges, from corner 0 to corner 3, takes one step
 * on each skewed axis. */
STRUCT(noise_cell) {
    float3 within;           /* the point, from corner 0, on the skewed axes */
    float3 corner1, corner2; /* the way back from these corners to corner 0 */
    uint32_t hash0, hash1, hash2, hash3;
};

SHARED noise_cell noise_locate(float3 point, uint32_t seed) {
    float skew = (point.x + point.y + point.z) * (1.0f / 3.0f);
    float3 skewed = add3(point, make3(skew, skew, skew));
    int i = round_down(skewed.x);
    int j = round_down(skewed.y);
    int k = round_down(skewed.z);
    float x = skewed.x - to_float(i);
    float y = skewed.y - to_float(j);
    float z = skewed.z - to_float(k);

    /* All bits are set where the comparison holds. */
    uint32_t x_over_y = x >= y ? ~0u : 0u;
    uint32_t y_over_z = y >= z ? ~0u : 0u;
    uint32_t x_over_z = x >= z ? ~0u : 0u;
    uint32_t x1 = x_over_y & x_over_z;
    uint32_t y1 = ~x_over_y & y_over_z;
    uint32_t z1 = ~(x_over_z | y_over_z);
    uint32_t x2 = x_over_y | x_over_z;
    uint32_t y2 = ~x_over_y | y_over_z;
    uint32_t z2 = ~(x_over_z & y_over_z);

    uint32_t key = to_uint(i) * NOISE_STRIDE_X + to_uint(j) * NOISE_STRIDE_Y +
                   to_uint(k) * NOISE_STRIDE_Z + seed * 0x27d4eb2fu;
    noise_cell cell;
    cell.within = make3(x, y, z);
    cell.corner1 = make3(to_float(to_int(x1)), to_float(to_int(y1)), to_float(to_int(z1)));
    cell.corner2 = make3(to_float(to_int(x2)), to_float(to_int(y2)), to_float(to_int(z2)));
    cell.hash0 = noise_hash(key);
    cell.hash1 =
        noise_hash(key + (x1 & NOISE_STRIDE_X) + (y1 & NOISE_STRIDE_Y) + (z1 & NOISE_STRIDE_Z));
    cell.hash2 =
        noise_hash(key + (x2 & NOISE_STRIDE_X) + (y2 & NOISE_STRIDE_Y) + (z2 & NOISE_STRIDE_Z));
    cell.hash3 = noise_hash(key + NOISE_STRIDE_X + NOISE_STRIDE_Y + NOISE_STRIDE_Z);
    return cell;
}

/* Blends the corners' values, which are read from their hashes `shift` bits down. */
SHARED float noise_mix(noise_cell cell, int shift) {
    float3 within = cell.within;
    float most = max(within.x, max(within.y, within.z));
    float least = min(within.x, min(within.y, within.z));
    float middle = within.x + within.y + within.z - most - least;
    return noise_signed(cell.hash0 << shift) * (1.0f - most) +
           noise_signed(cell.hash1 << shift) * (most - middle) +
           noise_signed(cell.hash2 << shift) * (middle - least) +
           noise_signed(cell.hash3 << shift) * least;
}

/* From -1 to 1, and linear within each tetrahedron: as a height it has flat facets, and its
 * contours are straight lines that meet at angles, as fractures do. */
SHARED float noise_faceted(float3 point, uint32_t seed) {
    return noise_mix(noise_locate(point, seed), 0);
}

/* That of noise_mix(cell, 0). Each step of the path gives the slope along one skewed axis. */
SHARED float3 noise_gradient(noise_cell cell) {
    float first = noise_signed(cell.hash1) - noise_signed(cell.hash0);
    float second = noise_signed(cell.hash2) - noise_signed(cell.hash1);
    float third = noise_signed(cell.hash3) - noise_signed(cell.hash2);
    float3 slopes = all3(third + (first + second + third) * (1.0f / 3.0f));
    return along3(along3(slopes, cell.corner2, third - second), cell.corner1, second - first);
}

/* Three unrelated values, for little more than the price of one. */
SHARED float3 noise_faceted3(float3 point, uint32_t seed) {
    noise_cell cell = noise_locate(point, seed);
    return make3(noise_mix(cell, 0), noise_mix(cell, 8), noise_mix(cell, 16));
}

SHARED float noise_corner(float3 skewed_offset, uint32_t hash) {
    float unskew = (skewed_offset.x + skewed_offset.y + skewed_offset.z) * (-1.0f / 6.0f);
    float3 offset = add3(skewed_offset, make3(unskew, unskew, unskew));
    float3 gradient = make3(noise_signed(hash), noise_signed(hash << 8), noise_signed(hash << 16));
    float weight = max(0.5f - dot3(offset, offset), 0.0f);
    weight *= weight;
    return weight * weight * dot3(gradient, offset);
}

/* Simplex gradient noise: smooth, and from about -1 to 1. */
SHARED float noise_smooth(float3 point, uint32_t seed) {
    noise_cell cell = noise_locate(point, seed);
    float sum = noise_corner(cell.within, cell.hash0) +
                noise_corner(add3(cell.within, cell.corner1), cell.hash1) +
                noise_corner(add3(cell.within, cell.corner2), cell.hash2) +
                noise_corner(add3(cell.within, make3(-1.0f, -1.0f, -1.0f)), cell.hash3);
    return 80.0f * sum;
}

/* A fixed rotation. Between octaves it keeps their lattices from lining up. */
SHARED float3 noise_turn(float3 point) {
    return make3(0.8f * point.y + 0.6f * point.z, dot3(point, make3(-0.8f, 0.36f, -0.48f)),
                 dot3(point, make3(-0.6f, -0.48f, 0.64f)));
}

SHARED float3 noise_turn_back(float3 point) {
    return make3(-0.8f * point.y - 0.6f * point.z, dot3(point, make3(0.8f, 0.36f, -0.48f)),
                 dot3(point, make3(0.6f, -0.48f, 0.64f)));
}
