#include "statue/figure/surface_voxels.h"

#include "geometry/mesh/sets.h"

enum {
    MOST_CELLS_ACROSS = 256,
    MOST_PLACES = 1 << 22,
};

static uint32_t place_of(const quarry_crust *crust, vec3s point) {
    uint32_t place = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int along = (int)((point.raw[axis] - crust->origin.raw[axis]) / crust->spacing);
        place = place * crust->size[axis] + quarry_clamp(along, 1, crust->size[axis] - 2);
    }
    return place;
}

/* An empty layer all round lets neighbours be read with no test. */
static size_t lay_out(quarry_crust *crust, quarry_box box, float spacing) {
    vec3s size = quarry_box_size(box);
    spacing = glm_max(spacing, glms_vec3_max(size) / MOST_CELLS_ACROSS);
    spacing = glm_max(spacing, cbrtf(size.x * size.y * size.z / MOST_PLACES));
    *crust = (quarry_crust){.origin = glms_vec3_subs(box.min, 1.5f * spacing), .spacing = spacing};
    for (int axis = 0; axis < 3; axis++)
        crust->size[axis] = (int)(size.raw[axis] / spacing) + 4;

    int count = 0;
    for (int i = 0; i < 27; i++) {
        int step = i % 3 - 1 + crust->size[0] * (i / 3 % 3 - 1 + crust->size[1] * (i / 9 - 1));
        if (step != 0)
            crust->steps[count++] = step;
    }
    return (size_t)crust->size[0] * crust->size[1] * crust->size[2];
}

static void mark_triangle(quarry_crust *crust, vec3s a, vec3s b, vec3s c) {
    float longest = glm_max(glm_max(glms_vec3_distance(a, b), glms_vec3_distance(b, c)),
                            glms_vec3_distance(c, a));
    int rows = (int)(2.0f * longest / crust->spacing) + 1;
    for (int row = 0; row <= rows; row++) {
        vec3s from = glms_vec3_lerp(a, b, (float)row / (float)rows);
        vec3s to = glms_vec3_lerp(a, c, (float)row / (float)rows);
        int columns = (int)(2.0f * glms_vec3_distance(from, to) / crust->spacing) + 1;
        for (int column = 0; column <= columns; column++)
            crust->numbers[place_of(crust,
                                    glms_vec3_lerp(from, to, (float)column / (float)columns))] = 1;
    }
}

bool quarry_crust_create(quarry_crust *crust, const quarry_mesh *mesh, float spacing,
                         quarry_job *job) {
    size_t place_count = lay_out(crust, quarry_mesh_bounds(mesh), spacing);
    crust->numbers = quarry_alloc(place_count, sizeof *crust->numbers, job);
    if (!crust->numbers)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        crust->numbers[place_of(crust, mesh->positions[i])] = 1;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        mark_triangle(crust, quarry_mesh_corner(mesh, i, 0), quarry_mesh_corner(mesh, i, 1),
                      quarry_mesh_corner(mesh, i, 2));

    for (size_t place = 0; place < place_count; place++)
        crust->numbers[place] = crust->numbers[place] ? (uint32_t)crust->count++ : QUARRY_NO_INDEX;
    crust->places = quarry_alloc(crust->count, sizeof *crust->places, job);
    if (!crust->places) {
        quarry_crust_release(crust);
        return false;
    }
    for (size_t place = 0; place < place_count; place++)
        if (crust->numbers[place] != QUARRY_NO_INDEX)
            crust->places[crust->numbers[place]] = (uint32_t)place;
    return true;
}

void quarry_crust_release(quarry_crust *crust) {
    quarry_free(crust->places);
    quarry_free(crust->numbers);
    *crust = (quarry_crust){0};
}

vec3s quarry_crust_centre(const quarry_crust *crust, uint32_t cell) {
    vec3s centre = crust->origin;
    uint32_t place = crust->places[cell];
    for (int axis = 0; axis < 3; axis++) {
        centre.raw[axis] += crust->spacing * ((float)(place % crust->size[axis]) + 0.5f);
        place /= crust->size[axis];
    }
    return centre;
}

uint32_t quarry_crust_cell(const quarry_crust *crust, vec3s point) {
    return crust->numbers[place_of(crust, point)];
}

void quarry_crust_group(uint32_t *groups, const quarry_crust *crust, const uint8_t *kinds) {
    quarry_sets_reset(groups, crust->count);
    for (uint32_t cell = 0; cell < crust->count; cell++) {
        for (int which = 0; which < 13; which++) {
            uint32_t other = quarry_crust_neighbour(crust, cell, which);
            if (other != QUARRY_NO_INDEX && (!kinds || kinds[other] == kinds[cell]))
                quarry_sets_join(groups, cell, other);
        }
    }
    for (uint32_t cell = 0; cell < crust->count; cell++)
        groups[cell] = quarry_sets_root(groups, cell);
}

/* The quadratic B-spline. */
static float spline(float distance) {
    float outer = glm_max(1.5f - fabsf(distance), 0.0f);
    return fabsf(distance) < 0.5f ? 0.75f - distance * distance : 0.5f * outer * outer;
}

float quarry_crust_sample(const quarry_crust *crust, const float *values, vec3s point) {
    uint32_t home = quarry_crust_cell(crust, point);
    float sum = 0.0f, total = 0.0f;
    for (int which = -1; which < 26; which++) {
        uint32_t cell = which < 0 ? home : quarry_crust_neighbour(crust, home, which);
        if (cell == QUARRY_NO_INDEX)
            continue;
        vec3s offset = glms_vec3_sub(quarry_crust_centre(crust, cell), point);
        offset = glms_vec3_divs(offset, crust->spacing);
        float weight = spline(offset.x) * spline(offset.y) * spline(offset.z);
        sum += weight * values[cell];
        total += weight;
    }
    return sum / total;
}
