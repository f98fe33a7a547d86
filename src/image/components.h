/* The connected parts of a set of pixels, with their sizes and shapes. */
#pragma once

#include "image/byte_image.h"
#include "image/sample.h"

/* Pixels `start` up to `end` of a picture's values, all in one row and one component. */
typedef struct {
    uint32_t start, end, component;
} quarry_row_span;

typedef struct {
    size_t area;
    vec2s centre;
    float major, minor; /* the axes of the ellipse with the same second moments, in pixels */
    bool touches_edge;
    size_t shared; /* the count of the last quarry_components_count_in */
    bool keep;     /* the caller's own, for quarry_components_draw */
} quarry_component;

/* Starts as {0}. Components are in the order of their first pixels, and spans in reading order. */
typedef struct {
    quarry_component *items;
    size_t count;
    quarry_row_span *spans;
    size_t span_count;
} quarry_components;

typedef enum {
    QUARRY_JOIN_SIDES = 4,
    QUARRY_JOIN_CORNERS = 8,
} quarry_join;

/* With wrapped edges, a part that crosses the tile's edge is one component, measured whole. */
bool quarry_components_find(quarry_components *found, const quarry_byte_image *set,
                            quarry_join join, quarry_edges edges, quarry_job *job);

/* Counts how many of each component's pixels are in the other set. */
void quarry_components_count_in(quarry_components *found, const quarry_byte_image *other);

/* Marks `keep` on those components alone in which the image somewhere exceeds `peak`. */
void quarry_components_keep_peaks(quarry_components *found, const quarry_float_image *image,
                                  float peak);

/* Sets the pixels of the components marked `keep`, and clears those of the others. */
void quarry_components_draw(quarry_byte_image *set, const quarry_components *found);

void quarry_components_release(quarry_components *found);

bool quarry_remove_small_parts(quarry_byte_image *set, size_t least_area, quarry_job *job);

/* Fills the holes of at most `most_area` pixels. A gap that reaches the edge is no hole. */
bool quarry_fill_small_holes(quarry_byte_image *set, size_t most_area, quarry_job *job);
