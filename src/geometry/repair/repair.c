#include "geometry/repair/repair.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/sets.h"

#include <string.h>

/* An opening faces up or down within 60 degrees. */
static const float UPRIGHT_COSINE = 0.5f;
/* A base reaches into this lowest share of the model's height. */
static const float BASE_HEIGHT = 0.15f;
/* A disc 8% of the model across. */
static const float LEAST_CAP_AREA = 0.005f;
/* Faces round an opening that lie this near its plane, on average, would run on across it. */
static const float TANGENT_COSINE = 0.45f;

void quarry_repair_release(quarry_repair *repair) {
    quarry_mesh_release(&repair->shape);
    quarry_free(repair->rings);
    quarry_free(repair->faces);
    repair->rings = NULL;
    repair->faces = NULL;
}

static void keep_rings(quarry_repair *repair, const bool *keep, const uint32_t *places) {
    uint32_t *rings = repair->rings;
    size_t corner_count = 3 * repair->shape.triangle_count;
    for (uint32_t h = 0; h < corner_count; h++) {
        if (!keep[h / 3])
            continue;
        uint32_t next = rings[h];
        while (!keep[next / 3])
            next = rings[next];
        rings[h] = 3 * places[next / 3] + next % 3;
    }
}

bool quarry_repair_keep(quarry_repair *repair, const bool *keep, quarry_job *job) {
    quarry_mesh *mesh = repair->mesh;
    uint32_t *places = quarry_alloc(mesh->triangle_count, sizeof *places, job);
    if (!places)
        return false;
    uint32_t kept = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        places[t] = keep[t] ? kept++ : QUARRY_NO_INDEX;
    keep_rings(repair, keep, places);

    uint32_t *const corner_arrays[] = {mesh->indices, repair->shape.indices, repair->rings};
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        if (!keep[t] || places[t] == t)
            continue;
        for (size_t i = 0; i < QUARRY_COUNT(corner_arrays); i++)
            memcpy(corner_arrays[i] + 3 * places[t], corner_arrays[i] + 3 * t,
                   3 * sizeof(uint32_t));
        repair->faces[places[t]] = repair->faces[t];
        if (mesh->triangle_materials)
            mesh->triangle_materials[places[t]] = mesh->triangle_materials[t];
    }
    mesh->triangle_count = repair->shape.triangle_count = kept;
    quarry_free(places);
    return true;
}

static uint32_t after_flip(const bool *flip, uint32_t half_edge) {
    return flip[half_edge / 3] ? quarry_flipped_half_edge(half_edge) : half_edge;
}

bool quarry_repair_flip(quarry_repair *repair, const bool *flip, quarry_job *job) {
    size_t count = repair->shape.triangle_count;
    if (!memchr(flip, true, count))
        return true;
    uint32_t *rings = quarry_alloc(count, 3 * sizeof *rings, job);
    if (!rings)
        return false;
    for (uint32_t h = 0; h < 3 * count; h++)
        rings[after_flip(flip, h)] = after_flip(flip, repair->rings[h]);
    quarry_free(repair->rings);
    repair->rings = rings;

    for (size_t t = 0; t < count; t++) {
        if (!flip[t])
            continue;
        quarry_flip_triangle(repair->shape.indices, t);
        quarry_flip_triangle(repair->mesh->indices, t);
        repair->faces[t].flipped = !repair->faces[t].flipped;
    }
    return true;
}

bool quarry_repair_grow(quarry_repair *repair, size_t more_vertices, size_t more_triangles,
                        quarry_job *job) {
    size_t before = repair->shape.triangle_count;
    size_t after = before + more_triangles;
    if (!quarry_mesh_grow(repair->mesh, more_vertices, more_triangles, job) ||
        !quarry_mesh_grow(&repair->shape, more_vertices, more_triangles, job))
        return false;
    if (more_triangles > 0 &&
        !(quarry_reserve(&repair->rings, &(size_t){0}, 3 * after, sizeof *repair->rings, job) &&
          quarry_reserve(&repair->faces, &(size_t){0}, after, sizeof *repair->faces, job)))
        return false;
    for (size_t t = before; t < after; t++)
        repair->faces[t] = (quarry_face){.added = true};
    for (size_t h = 3 * before; h < 3 * after; h++)
        repair->rings[h] = (uint32_t)h;
    return true;
}

void quarry_repair_place(quarry_repair *repair, uint32_t point, vec3s place) {
    repair->shape.positions[point] = place;
    for (int axis = 0; axis < 3; axis++) {
        double coordinate = repair->centre[axis] + repair->size * place.raw[axis];
        repair->mesh->positions[point].raw[axis] = (float)fmax(-FLT_MAX, fmin(coordinate, FLT_MAX));
    }
}

void quarry_repair_set_triangle(quarry_repair *repair, uint32_t triangle, const uint32_t points[3],
                                const uint32_t sources[3], uint32_t first_vertex) {
    quarry_mesh *mesh = repair->mesh;
    if (mesh->triangle_materials)
        mesh->triangle_materials[triangle] = mesh->triangle_materials[sources[0] / 3];
    for (uint32_t c = 0; c < 3; c++) {
        quarry_mesh_copy_vertex(mesh, first_vertex + c, mesh->indices[sources[c]]);
        mesh->indices[3 * triangle + c] = first_vertex + c;
        repair->shape.indices[3 * triangle + c] = points[c];
    }
}

uint32_t quarry_repair_add_wall(quarry_repair *repair, uint32_t edge, const uint32_t feet[2],
                                uint32_t triangle, uint32_t first_vertex) {
    uint32_t end = quarry_next_corner(edge);
    uint32_t from = repair->shape.indices[edge];
    uint32_t to = repair->shape.indices[end];
    quarry_repair_set_triangle(repair, triangle, (uint32_t[]){to, from, feet[0]},
                               (uint32_t[]){end, edge, edge}, first_vertex);
    quarry_repair_set_triangle(repair, triangle + 1, (uint32_t[]){feet[0], feet[1], to},
                               (uint32_t[]){edge, end, end}, first_vertex + 3);
    quarry_join_half_edges(repair->rings, edge, 3 * triangle);
    quarry_join_half_edges(repair->rings, 3 * triangle + 2, 3 * triangle + 5);
    return 3 * triangle + 3;
}

float quarry_repair_turn(const quarry_repair *repair, uint32_t first, uint32_t second) {
    vec3s a = glms_vec3_sub(quarry_repair_to(repair, first), quarry_repair_from(repair, first));
    vec3s b = glms_vec3_sub(quarry_repair_to(repair, second), quarry_repair_from(repair, second));
    return atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

size_t quarry_repair_open_edges(const quarry_repair *repair) {
    size_t count = 0;
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++)
        count += repair->rings[h] == h;
    return count;
}

bool quarry_repair_is_closed(const quarry_repair *repair) {
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++)
        if (quarry_repair_across(repair, h) == QUARRY_NO_INDEX)
            return false;
    return true;
}

uint32_t *quarry_repair_pieces(const quarry_repair *repair, size_t *count, quarry_job *job) {
    size_t triangle_count = repair->shape.triangle_count;
    uint32_t *pieces = quarry_alloc(triangle_count, sizeof *pieces, job);
    if (!pieces)
        return NULL;
    quarry_sets_reset(pieces, triangle_count);
    for (uint32_t h = 0; h < 3 * triangle_count; h++)
        if (repair->rings[h] < h && quarry_repair_across(repair, h) != QUARRY_NO_INDEX)
            quarry_sets_join(pieces, h / 3, repair->rings[h] / 3);
    *count = quarry_sets_number(pieces, triangle_count);
    if (quarry_may_go_on(triangle_count, job))
        return pieces;
    quarry_free(pieces);
    return NULL;
}

quarry_opening quarry_repair_opening(const quarry_repair *repair, const uint32_t *half_edges,
                                     size_t count) {
    quarry_opening opening = {.lowest = INFINITY, .highest = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        vec3s from = quarry_repair_from(repair, half_edges[i]);
        opening.centre = quarry_along(opening.centre, from, 1.0f / (float)count);
        opening.perimeter += glms_vec3_distance(from, quarry_repair_to(repair, half_edges[i]));
        opening.lowest = fminf(opening.lowest, glms_vec3_dot(from, repair->up));
        opening.highest = fmaxf(opening.highest, glms_vec3_dot(from, repair->up));
    }
    vec3s sum = glms_vec3_zero();
    for (size_t i = 0; i < count; i++)
        sum = glms_vec3_add(sum, quarry_area_normal(opening.centre,
                                                    quarry_repair_to(repair, half_edges[i]),
                                                    quarry_repair_from(repair, half_edges[i])));
    opening.area = 0.5f * glms_vec3_norm(sum);
    opening.normal = quarry_unit(sum);
    size_t cut_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t edge = half_edges[i];
        vec3s offset = glms_vec3_sub(quarry_repair_from(repair, edge), opening.centre);
        vec3s normal = quarry_mesh_face_normal(&repair->shape, edge / 3);
        opening.warp = fmaxf(opening.warp, fabsf(glms_vec3_dot(offset, opening.normal)));
        opening.agreement += glms_vec3_dot(normal, opening.normal) / (float)count;
        cut_count += repair->faces[edge / 3].beside_cut;
    }
    opening.is_cut = 2 * cut_count > count;
    return opening;
}

bool quarry_repair_is_low(const quarry_repair *repair, float height) {
    return height <= repair->bottom + BASE_HEIGHT * repair->height;
}

bool quarry_opening_is_base(const quarry_repair *repair, const quarry_opening *opening) {
    return glms_vec3_dot(opening->normal, repair->up) < -UPRIGHT_COSINE &&
           quarry_repair_is_low(repair, opening->lowest);
}

bool quarry_opening_is_cap(const quarry_repair *repair, const quarry_opening *opening) {
    return quarry_opening_is_base(repair, opening) && opening->area > LEAST_CAP_AREA;
}

bool quarry_opening_faces_up(const quarry_repair *repair, const quarry_opening *opening) {
    return glms_vec3_dot(opening->normal, repair->up) > UPRIGHT_COSINE;
}

bool quarry_opening_is_crease(const quarry_opening *opening) {
    return opening->agreement <= TANGENT_COSINE;
}
