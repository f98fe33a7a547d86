/* Signed integers wide enough for every predicate of points.h. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The widest value is the turn of three points that are each three planes' meeting: 770 bits. */
enum {
    QUARRY_LIMBS = 30
};

typedef struct {
    int sign, count;
    uint32_t limbs[QUARRY_LIMBS]; /* the lowest first */
} quarry_integer;

void quarry_integer_set(quarry_integer *out, int64_t value);
/* `out` is neither factor. */
void quarry_integer_multiply(quarry_integer *out, const quarry_integer *a, const quarry_integer *b);
/* Adds `sign` times the product to `sum`. */
void quarry_integer_add_product(quarry_integer *sum, int sign, const quarry_integer *a,
                                const quarry_integer *b);
/* Within two roundings. */
double quarry_integer_to_double(const quarry_integer *value);
