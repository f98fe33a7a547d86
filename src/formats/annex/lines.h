/* An annex's lines, for a format in which only points and materials have colours. */
#pragma once

#include "geometry/mesh/annex.h"
#include "geometry/mesh/topology.h"

/* One more than the number of the line's material, or 0. */
static inline uint32_t quarry_line_material(const quarry_annex *annex, size_t line) {
    return annex->line_materials ? annex->line_materials[line] : 0;
}

typedef struct {
    uint32_t *sources; /* for each point, the annex's line point */
    vec4s *colors;     /* sRGB, or NULL */
    uint32_t *ends;    /* two for each of the annex's lines */
    size_t point_count;
    quarry_lists by_material; /* the lines, by quarry_line_material */
} quarry_drawn_lines;

/* A point where lines of two colours meet is there twice. Release `lines` either way. */
bool quarry_draw_lines(quarry_drawn_lines *lines, const quarry_annex *annex, quarry_job *job);
void quarry_drawn_lines_release(quarry_drawn_lines *lines);
