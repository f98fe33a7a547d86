/* Tilts a normal by a height that changes by `slope` from one pixel to the next, where the surface
 * itself moves by `across` and `up`. Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU".
 * Compiles as C and as GLSL, after base/c_glsl. */
SHARED float3 bump(float3 normal, float3 across, float3 up, float2 slope) {
    float3 dual_across = cross3(up, normal);
    float area = dot3(across, dual_across);
    float3 gradient = along3(scale3(dual_across, slope.x), cross3(normal, across), slope.y);
    float sense = area > 0.0f ? -1.0f : area < 0.0f ? 1.0f : 0.0f;
    return unit3(along3(scale3(normal, max(fabsf(area), 1e-14f)), gradient, sense));
}
