#include "statue/bake/surface_voxels.h"

#include "geometry/mesh/sets.h"

enum {
    MOST_CELLS_ACROSS = 256,
    MOST_PLACES = 1 << 22,
    TRIANGLES_A_POLL = 1 << 11, /* between two chances to cancel */
};

static uint32_t place_of(const quarry_surface_voxels *voxels, vec3s point) {
    uint32_t place = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int along = (int)((point.raw[axis] - voxels->origin.raw[axis]) / voxels->spacing);
        place = place * voxels->size[axis] + quarry_clamp(along, 1, voxels->size[axis] - 2);
    }
    return place;
}

/* An empty layer all round lets neighbours be read with no test. */
static size_t lay_out(quarry_surface_voxels *voxels, quarry_box box, float spacing) {
    vec3s size = quarry_box_size(box);
    spacing = glm_max(spacing, glms_vec3_max(size) / MOST_CELLS_ACROSS);
    spacing = glm_max(spacing, cbrtf(size.x * size.y * size.z / MOST_PLACES));
    *voxels = (quarry_surface_voxels){.origin = glms_vec3_subs(box.min, 1.5f * spacing),
                                      .spacing = spacing};
    for (int axis = 0; axis < 3; axis++)
        voxels->size[axis] = (int)(size.raw[axis] / spacing) + 4;

    int count = 0;
    for (int i = 0; i < 27; i++) {
        int step = i % 3 - 1 + voxels->size[0] * (i / 3 % 3 - 1 + voxels->size[1] * (i / 9 - 1));
        if (step != 0)
            voxels->steps[count++] = step;
    }
    return (size_t)voxels->size[0] * voxels->size[1] * voxels->size[2];
}

/* In rows across it, from `a`. */
static void mark_from(quarry_surface_voxels *voxels, vec3s a, vec3s b, vec3s c) {
    float longest = glm_max(glm_max(glms_vec3_distance(a, b), glms_vec3_distance(b, c)),
                            glms_vec3_distance(c, a));
    int rows = (int)(2.0f * longest / voxels->spacing) + 1;
    for (int row = 0; row <= rows; row++) {
        vec3s from = glms_vec3_lerp(a, b, (float)row / (float)rows);
        vec3s to = glms_vec3_lerp(a, c, (float)row / (float)rows);
        int columns = (int)(2.0f * glms_vec3_distance(from, to) / voxels->spacing) + 1;
        for (int column = 0; column <= columns; column++)
            voxels->numbers[place_of(voxels,
                                     glms_vec3_lerp(from, to, (float)column / (float)columns))] = 1;
    }
}

/* Rows run along the shortest side, so that a long thin triangle costs only its length. */
static void mark_triangle(quarry_surface_voxels *voxels, const quarry_mesh *mesh, size_t triangle) {
    vec3s corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = quarry_mesh_corner(mesh, triangle, i);
    int tip = 0;
    float shortest = INFINITY;
    for (int i = 0; i < 3; i++) {
        float opposite = glms_vec3_distance2(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        tip = opposite < shortest ? i : tip;
        shortest = glm_min(shortest, opposite);
    }
    mark_from(voxels, corners[tip], corners[(tip + 1) % 3], corners[(tip + 2) % 3]);
}

bool quarry_surface_voxels_create(quarry_surface_voxels *voxels, const quarry_mesh *mesh,
                                  float spacing, quarry_job *job) {
    size_t place_count = lay_out(voxels, quarry_mesh_bounds(mesh), spacing);
    voxels->numbers = quarry_alloc(place_count, sizeof *voxels->numbers, job);
    if (!voxels->numbers)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        voxels->numbers[place_of(voxels, mesh->positions[i])] = 1;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        mark_triangle(voxels, mesh, i);
        if (i % TRIANGLES_A_POLL == 0 && !quarry_progress(job, NULL, 0.0f)) {
            quarry_surface_voxels_release(voxels);
            return false;
        }
    }

    for (size_t place = 0; place < place_count; place++)
        voxels->numbers[place] =
            voxels->numbers[place] ? (uint32_t)voxels->count++ : QUARRY_NO_INDEX;
    voxels->places = quarry_alloc(voxels->count, sizeof *voxels->places, job);
    if (!voxels->places) {
        quarry_surface_voxels_release(voxels);
        return false;
    }
    for (size_t place = 0; place < place_count; place++)
        if (voxels->numbers[place] != QUARRY_NO_INDEX)
            voxels->places[voxels->numbers[place]] = (uint32_t)place;
    return true;
}

void quarry_surface_voxels_release(quarry_surface_voxels *voxels) {
    quarry_free(voxels->places);
    quarry_free(voxels->numbers);
    *voxels = (quarry_surface_voxels){0};
}

vec3s quarry_surface_voxels_centre(const quarry_surface_voxels *voxels, uint32_t cell) {
    vec3s centre = voxels->origin;
    uint32_t place = voxels->places[cell];
    for (int axis = 0; axis < 3; axis++) {
        centre.raw[axis] += voxels->spacing * ((float)(place % voxels->size[axis]) + 0.5f);
        place /= voxels->size[axis];
    }
    return centre;
}

uint32_t quarry_surface_voxels_cell(const quarry_surface_voxels *voxels, vec3s point) {
    return voxels->numbers[place_of(voxels, point)];
}

void quarry_surface_voxels_group(uint32_t *groups, const quarry_surface_voxels *voxels,
                                 const uint8_t *kinds) {
    quarry_sets_reset(groups, voxels->count);
    for (uint32_t cell = 0; cell < voxels->count; cell++) {
        for (int which = 0; which < 13; which++) {
            uint32_t other = quarry_surface_voxels_neighbour(voxels, cell, which);
            if (other != QUARRY_NO_INDEX && (!kinds || kinds[other] == kinds[cell]))
                quarry_sets_join(groups, cell, other);
        }
    }
    for (uint32_t cell = 0; cell < voxels->count; cell++)
        groups[cell] = quarry_sets_root(groups, cell);
}

/* The quadratic B-spline. */
static float spline(float distance) {
    float outer = glm_max(1.5f - fabsf(distance), 0.0f);
    return fabsf(distance) < 0.5f ? 0.75f - distance * distance : 0.5f * outer * outer;
}

float quarry_surface_voxels_sample(const quarry_surface_voxels *voxels, const float *values,
                                   vec3s point) {
    uint32_t home = quarry_surface_voxels_cell(voxels, point);
    float sum = 0.0f, total = 0.0f;
    for (int which = -1; which < 26; which++) {
        uint32_t cell = which < 0 ? home : quarry_surface_voxels_neighbour(voxels, home, which);
        if (cell == QUARRY_NO_INDEX)
            continue;
        vec3s offset = glms_vec3_sub(quarry_surface_voxels_centre(voxels, cell), point);
        offset = glms_vec3_divs(offset, voxels->spacing);
        float weight = spline(offset.x) * spline(offset.y) * spline(offset.z);
        sum += weight * values[cell];
        total += weight;
    }
    return sum / total;
}
