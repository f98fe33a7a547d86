/* A union keeps what is wound round at least once, so a part that is added inside out is taken
 * away.
 */
#include "geometry/boolean/carve.h"

#include "geometry/boolean/union.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/prism.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/crossings.h"

#include <string.h>

/* A share of the largest coordinate. */
static const float GAP = 4e-5f;
/* In gaps: the tip of a spike would have to move without bound. */
static const float LONGEST_MOVE = 8.0f;

enum {
    MOST_CUTS = 6,
    GROWING_ROUNDS = 8,
    MOST_CROSSINGS = 1 << 20,
};

static quarry_mesh shape_of(const quarry_mesh *mesh) {
    return (quarry_mesh){.vertex_count = mesh->vertex_count,
                         .positions = mesh->positions,
                         .triangle_count = mesh->triangle_count,
                         .indices = mesh->indices};
}

/* Marks the triangles of `other` that cross the solid. `met` gets one of those that they cross. */
static bool mark_crossings(bool *marks, uint32_t *met, const quarry_mesh *solid,
                           const quarry_mesh *other, quarry_job *job) {
    quarry_mesh shape = shape_of(solid), both = {0};
    quarry_crossings crossings = {0};
    size_t first = solid->triangle_count;
    bool ok = quarry_mesh_copy(&both, &shape, job) && quarry_mesh_append(&both, other, job) &&
              quarry_mesh_crossings(&crossings, &both, MOST_CROSSINGS, job);
    memset(marks, false, other->triangle_count);
    for (size_t i = 0; crossings.pairs && i < crossings.count; i++) {
        const uint32_t *pair = crossings.pairs[i];
        if (pair[0] < first && pair[1] >= first) {
            marks[pair[1] - first] = true;
            *met = pair[0];
        }
    }
    quarry_mesh_release(&both);
    quarry_free(crossings.pairs);
    return ok;
}

static bool mark_whole_parts(bool *marks, const quarry_mesh *mesh, quarry_job *job) {
    size_t count = 0;
    uint32_t *part_of = quarry_welded_parts(mesh, &count, job);
    bool *marked = part_of ? quarry_alloc(count, sizeof *marked, job) : NULL;
    for (size_t t = 0; marked && t < mesh->triangle_count; t++)
        marked[part_of[t]] |= marks[t];
    for (size_t t = 0; marked && t < mesh->triangle_count; t++)
        marks[t] = marked[part_of[t]];
    quarry_free(marked);
    quarry_free(part_of);
    return marked != NULL;
}

/* Moves each vertex until it is a gap above the plane of every face round it, by projecting onto
 * one plane after another. A mean normal would cut into some faces at a saddle. */
static bool grow(quarry_mesh *mesh, float gap, quarry_job *job) {
    vec3s *moves = quarry_alloc(mesh->vertex_count, sizeof *moves, job);
    for (int round = 0; moves && round < GROWING_ROUNDS; round++) {
        for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
            vec3s normal = quarry_mesh_face_normal(mesh, corner / 3);
            vec3s *move = &moves[mesh->indices[corner]];
            *move = quarry_along(*move, normal, fmaxf(1.0f - glms_vec3_dot(*move, normal), 0.0f));
        }
    }
    for (size_t v = 0; moves && v < mesh->vertex_count; v++)
        mesh->positions[v] =
            quarry_along(mesh->positions[v], moves[v],
                         gap / fmaxf(glms_vec3_norm(moves[v]) / LONGEST_MOVE, 1.0f));
    quarry_free(moves);
    return moves != NULL;
}

/* Replaces each triangle by a prism that holds it. */
static bool encase(quarry_mesh *mesh, float gap, quarry_job *job) {
    quarry_mesh prisms;
    size_t count = mesh->triangle_count;
    if (!quarry_mesh_create(&prisms, QUARRY_PRISM_VERTICES * count, QUARRY_PRISM_TRIANGLES * count,
                            job))
        return false;
    for (size_t t = 0; t < count; t++) {
        vec3s normal = quarry_mesh_face_normal(mesh, t);
        for (int c = 0; c < 3; c++) {
            vec3s corner = quarry_mesh_corner(mesh, t, c);
            vec3s a = quarry_unit(glms_vec3_sub(corner, quarry_mesh_corner(mesh, t, (c + 1) % 3)));
            vec3s b = quarry_unit(glms_vec3_sub(corner, quarry_mesh_corner(mesh, t, (c + 2) % 3)));
            float sine = fmaxf(glms_vec3_norm(glms_vec3_cross(a, b)), 1.0f / LONGEST_MOVE);
            corner = quarry_along(corner, glms_vec3_add(a, b), gap / sine);
            prisms.positions[QUARRY_PRISM_VERTICES * t + c] = quarry_along(corner, normal, -gap);
            prisms.positions[QUARRY_PRISM_VERTICES * t + c + 3] = quarry_along(corner, normal, gap);
        }
        quarry_set_prism(prisms.indices + 3 * QUARRY_PRISM_TRIANGLES * t,
                         (uint32_t)(QUARRY_PRISM_VERTICES * t));
    }
    quarry_mesh_release(mesh);
    *mesh = prisms;
    return true;
}

/* Appends the cutter inside out, with the look of the solid's triangle `like`. */
static bool add_hollow(quarry_mesh *solid, quarry_mesh *cutter, uint32_t like, quarry_job *job) {
    size_t first_vertex = solid->vertex_count, first = solid->triangle_count;
    for (size_t t = 0; t < cutter->triangle_count; t++)
        quarry_flip_triangle(cutter->indices, t);
    if (!quarry_mesh_smooth_normals(cutter, job) || !quarry_mesh_append(solid, cutter, job))
        return false;
    for (size_t v = 0; v < cutter->vertex_count; v++) {
        quarry_mesh_copy_vertex(solid, first_vertex + v, solid->indices[3 * like]);
        solid->positions[first_vertex + v] = cutter->positions[v];
        if (solid->normals)
            solid->normals[first_vertex + v] = cutter->normals[v];
    }
    for (size_t t = first; solid->triangle_materials && t < solid->triangle_count; t++)
        solid->triangle_materials[t] = solid->triangle_materials[like];
    return true;
}

typedef bool widening(quarry_mesh *mesh, float gap, quarry_job *job);

/* A solid that the union refuses stays as it is. */
static bool subtract(quarry_mesh *solid, const quarry_mesh *other, const bool *marks, uint32_t like,
                     widening *widen, float gap, quarry_job *job) {
    quarry_mesh shape = shape_of(other), cutter = {0}, carved = {0};
    bool ok = quarry_mesh_copy(&cutter, &shape, job) &&
              quarry_mesh_keep_triangles(&cutter, marks, job) && quarry_mesh_weld(&cutter, job) &&
              widen(&cutter, gap, job) && quarry_mesh_unite(&cutter, NULL, job) &&
              quarry_mesh_copy(&carved, solid, job) && add_hollow(&carved, &cutter, like, job) &&
              quarry_mesh_unite(&carved, NULL, job);
    quarry_mesh_release(&cutter);
    quarry_mesh_release(ok ? solid : &carved);
    if (ok)
        *solid = carved;
    else if ((ok = job->status == QUARRY_BAD_MESH || job->status == QUARRY_TOO_LARGE))
        quarry_recover(job);
    return ok;
}

bool quarry_carve(quarry_mesh *solid, const quarry_mesh *other, quarry_job *job) {
    quarry_box box = quarry_mesh_bounds(solid);
    float gap = GAP * glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.min), glms_vec3_abs(box.max)));
    bool *marks = quarry_alloc(other->triangle_count, sizeof *marks, job);
    bool ok = marks != NULL;
    for (int cut = 0; ok && cut < MOST_CUTS; cut++) {
        uint32_t met = QUARRY_NO_INDEX;
        ok = mark_crossings(marks, &met, solid, other, job);
        if (met == QUARRY_NO_INDEX)
            break;
        /* Growing fails at a vertex whose faces have no side in common. Prisms mend those places.
         */
        ok = (cut > 0 || mark_whole_parts(marks, other, job)) &&
             subtract(solid, other, marks, met, cut > 0 ? encase : grow, gap * (float)(cut + 1),
                      job);
    }
    quarry_free(marks);
    return ok;
}
