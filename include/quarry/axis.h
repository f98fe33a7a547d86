/* A direction along one of a file's axes. */
#ifndef QUARRY_AXIS_H
#define QUARRY_AXIS_H

typedef enum quarry_axis {
    QUARRY_AXIS_AUTO = -1,
    QUARRY_AXIS_X,
    QUARRY_AXIS_Y,
    QUARRY_AXIS_Z,
    QUARRY_AXIS_MINUS_X,
    QUARRY_AXIS_MINUS_Y,
    QUARRY_AXIS_MINUS_Z,
} quarry_axis;

#endif
