#include "formats/annex/lines.h"

#include "formats/annex/fine_color.h"

static bool has_own_color(const quarry_annex *annex, size_t line) {
    return annex->line_colors && !quarry_line_material(annex, line);
}

static bool has_colors(const quarry_annex *annex) {
    bool found = annex->line_point_colors;
    for (size_t i = 0; i < annex->line_count; i++)
        found |= has_own_color(annex, i);
    return found;
}

static vec4s color_of_end(const quarry_annex *annex, size_t end) {
    vec4s point = annex->line_point_colors ? annex->line_point_colors[annex->line_ends[end]]
                                           : glms_vec4_one();
    if (!has_own_color(annex, end / 2))
        return point;
    vec4s line = annex->line_colors[end / 2];
    return annex->line_point_colors ? quarry_srgb_color(glms_vec4_mul(quarry_linear_color(point),
                                                                      quarry_linear_color(line)))
                                    : line;
}

static bool sort_by_material(quarry_lists *lists, const quarry_annex *annex, quarry_job *job) {
    uint32_t *keys = quarry_alloc(annex->line_count, sizeof *keys, job), highest = 0;
    for (size_t i = 0; keys && i < annex->line_count; i++) {
        keys[i] = quarry_line_material(annex, i);
        highest = keys[i] > highest ? keys[i] : highest;
    }
    bool ok = keys && quarry_lists_by_key(lists, keys, annex->line_count, (size_t)highest + 1, job);
    quarry_free(keys);
    return ok;
}

bool quarry_draw_lines(quarry_drawn_lines *lines, const quarry_annex *annex, quarry_job *job) {
    *lines = (quarry_drawn_lines){0};
    size_t count = 2 * annex->line_count;
    uint32_t *places = quarry_alloc(annex->line_point_count, sizeof *places, job);
    bool ok = places && sort_by_material(&lines->by_material, annex, job) &&
              (lines->sources = quarry_alloc(count, sizeof(uint32_t), job)) &&
              (lines->ends = quarry_alloc(count, sizeof(uint32_t), job)) &&
              (!has_colors(annex) || (lines->colors = quarry_alloc(count, sizeof(vec4s), job)));
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t *place = &places[annex->line_ends[i]];
        vec4s color = color_of_end(annex, i);
        if (!*place || (lines->colors && !glms_vec4_eqv(lines->colors[*place - 1], color))) {
            if (lines->colors)
                lines->colors[lines->point_count] = color;
            lines->sources[lines->point_count++] = annex->line_ends[i];
            *place = (uint32_t)lines->point_count;
        }
        lines->ends[i] = *place - 1;
    }
    quarry_free(places);
    return ok;
}

void quarry_drawn_lines_release(quarry_drawn_lines *lines) {
    quarry_free(lines->sources);
    quarry_lists_release(&lines->by_material);
    quarry_free(lines->colors);
    quarry_free(lines->ends);
}
