/* Directions as places on the six faces of a cube. Face 2a looks along axis a, and face 2a + 1
 * against it. A face's own axes run from -1 to 1, anticlockwise when seen from outside. */
#pragma once

#include "base/maths.h"

enum {
    QUARRY_CUBE_FACES = 6,
    QUARRY_FINEST_CUBE_SIDE = 256,
};

/* Which of x, y and z is the face's first (0) or second (1) axis. */
static inline int quarry_cube_axis(int face, int which) {
    return (face / 2 + 1 + (which ^ (face & 1))) % 3;
}

/* Equal steps make nearly equal angles. It stands in for tan, which differs between platforms. */
static inline float quarry_cube_spread(float place) {
    return place / sqrtf(2.0f - place * place);
}

static inline float quarry_cube_unspread(float slope) {
    return slope * sqrtf(2.0f / (1.0f + slope * slope));
}

/* Each face has a grid of `side` by `side` squares, whose points are numbered row by row. */
static inline size_t quarry_cube_point(int side, int face, int column, int row) {
    return ((size_t)face * (side + 1) + row) * (side + 1) + column;
}

static inline size_t quarry_cube_point_count(int side) {
    return quarry_cube_point(side, QUARRY_CUBE_FACES, 0, 0);
}

/* How many squares along x, y and z a point lies from the cube's lowest corner. */
static inline void quarry_cube_steps(int steps[3], int side, size_t point) {
    int lines = side + 1, face = (int)(point / lines / lines);
    steps[face / 2] = face & 1 ? 0 : side;
    steps[quarry_cube_axis(face, 0)] = (int)(point % lines);
    steps[quarry_cube_axis(face, 1)] = (int)(point / lines % lines);
}

/* Points that two faces share get exactly equal directions. */
static inline void quarry_cube_directions(vec3s *directions, int side) {
    for (size_t point = 0; point < quarry_cube_point_count(side); point++) {
        int steps[3];
        quarry_cube_steps(steps, side, point);
        for (int axis = 0; axis < 3; axis++)
            directions[point].raw[axis] =
                quarry_cube_spread((float)(2 * steps[axis] - side) / (float)side);
    }
}

/* Returns the face that a direction passes through, and where, in squares from its first point. */
static inline int quarry_cube_locate(vec2s *place, vec3s direction, int side) {
    float x = fabsf(direction.x), y = fabsf(direction.y), z = fabsf(direction.z);
    int axis = x >= y && x >= z ? 0 : 1 + (z > y);
    int face = 2 * axis + (direction.raw[axis] < 0.0f);
    for (int which = 0; which < 2; which++) {
        float slope = direction.raw[quarry_cube_axis(face, which)] / fabsf(direction.raw[axis]);
        place->raw[which] = 0.5f * (float)side * (1.0f + quarry_cube_unspread(slope));
    }
    return face;
}
