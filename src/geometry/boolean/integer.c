#include "geometry/boolean/integer.h"

static void trim(quarry_integer *value) {
    while (value->count > 0 && value->limbs[value->count - 1] == 0)
        value->count--;
    if (value->count == 0)
        value->sign = 0;
}

void quarry_integer_set(quarry_integer *out, int64_t value) {
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    out->sign = value < 0 ? -1 : 1;
    out->count = 2;
    out->limbs[0] = (uint32_t)size;
    out->limbs[1] = (uint32_t)(size >> 32);
    trim(out);
}

void quarry_integer_multiply(quarry_integer *out, const quarry_integer *a,
                             const quarry_integer *b) {
    out->sign = a->sign * b->sign;
    out->count = out->sign ? a->count + b->count : 0;
    for (int i = 0; out->sign && i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (uint64_t)a->limbs[i] * b->limbs[j] + (i ? out->limbs[i + j] : 0);
            out->limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        out->limbs[i + b->count] = (uint32_t)carry;
    }
    trim(out);
}

static bool is_smaller(const quarry_integer *a, const quarry_integer *b) {
    if (a->count != b->count)
        return a->count < b->count;
    int i = a->count - 1;
    while (i > 0 && a->limbs[i] == b->limbs[i])
        i--;
    return i >= 0 && a->limbs[i] < b->limbs[i];
}

void quarry_integer_add_product(quarry_integer *sum, int sign, const quarry_integer *a,
                                const quarry_integer *b) {
    quarry_integer product;
    quarry_integer_multiply(&product, a, b);
    product.sign *= sign;
    bool smaller = is_smaller(sum, &product);
    const quarry_integer *large = smaller ? &product : sum, *small = smaller ? sum : &product;
    int64_t carry = 0, way = large->sign * small->sign;
    for (int i = 0; i < large->count; i++) {
        carry += large->limbs[i] + (i < small->count ? way * small->limbs[i] : 0);
        sum->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    sum->limbs[large->count] = (uint32_t)carry;
    sum->sign = large->sign;
    sum->count = large->count + 1;
    trim(sum);
}

double quarry_integer_to_double(const quarry_integer *value) {
    double result = 0.0;
    for (int i = value->count - 1; i >= 0; i--)
        result = result * 0x1p32 + value->limbs[i];
    return value->sign * result;
}
