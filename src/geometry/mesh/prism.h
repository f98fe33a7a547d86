/* A prism of three sides: three vertices anticlockwise from above, and then the three above them.
 */
#pragma once

#include <stdint.h>

enum {
    QUARRY_PRISM_VERTICES = 6,
    QUARRY_PRISM_TRIANGLES = 8,
};

static inline void quarry_set_prism(uint32_t *indices, uint32_t first_vertex) {
    static const uint8_t faces[3 * QUARRY_PRISM_TRIANGLES] = {0, 2, 1, 3, 4, 5, 0, 1, 4, 0, 4, 3,
                                                              1, 2, 5, 1, 5, 4, 2, 0, 3, 2, 3, 5};
    for (int i = 0; i < 3 * QUARRY_PRISM_TRIANGLES; i++)
        indices[i] = first_vertex + faces[i];
}
