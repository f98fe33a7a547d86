#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads a number with a decimal point or comma, whatever the locale, and returns the place after
 * it, or NULL if there is none. */
const uint8_t *quarry_read_double(const uint8_t *start, const uint8_t *end, double *value);

#ifdef __cplusplus
}
#endif
