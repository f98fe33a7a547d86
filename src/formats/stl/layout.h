/* The layout of a binary STL. */
#pragma once

#include <stdint.h>

typedef struct {
    char comment[80];
    uint32_t triangle_count;
} stl_header;

typedef struct __attribute__((packed)) {
    float normal[3];
    float corners[3][3];
    uint16_t unused;
} stl_triangle;
