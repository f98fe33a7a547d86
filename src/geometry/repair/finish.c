/* From the mesh back to a mesh whose positions alone say what is joined. */
#include "geometry/repair/steps.h"

#include "base/random.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/weld.h"

#include <string.h>

/* A normal within 60 degrees of the surface's is its own, and is left alone. */
static const float PLAUSIBLE_COSINE = 0.5f;

static void mend_normal(quarry_repair *repair, uint32_t corner, const vec3s *smooth) {
    uint32_t point = repair->shape.indices[corner];
    vec3s *normal = &repair->mesh->normals[repair->mesh->indices[corner]];
    if (repair->faces[corner / 3].added) {
        vec3s face = quarry_mesh_face_normal(&repair->shape, corner / 3);
        if (point >= repair->input_vertex_count)
            *normal = smooth[point];
        if (glms_vec3_dot(*normal, face) < PLAUSIBLE_COSINE && glms_vec3_norm2(face) > 0.0f)
            *normal = face;
        return;
    }
    /* The normals of a flipped face may have followed its winding, or have been right all along.
     * Those beside a cut were averaged with faces that are gone. */
    float cosine = glms_vec3_dot(*normal, smooth[point]);
    if (cosine < PLAUSIBLE_COSINE)
        *normal = cosine < -PLAUSIBLE_COSINE ? glms_vec3_negate(*normal) : smooth[point];
}

static bool mend_normals(quarry_repair *repair, quarry_job *job) {
    vec3s *smooth = quarry_alloc(repair->shape.vertex_count, sizeof *smooth, job);
    if (!smooth)
        return false;
    quarry_vertex_normals(smooth, repair->shape.positions, quarry_mesh_triangles(&repair->shape));
    for (uint32_t corner = 0; corner < 3 * repair->shape.triangle_count; corner++) {
        quarry_face face = repair->faces[corner / 3];
        if (face.added || face.flipped || face.beside_cut)
            mend_normal(repair, corner, smooth);
    }
    quarry_free(smooth);
    return true;
}

/* Gives each vertex one point, and copies it for its corners at other points. `points` is by
 * vertex, and is left with QUARRY_NO_INDEX for those that are not used. */
static bool give_points(uint32_t **points, quarry_repair *repair, quarry_job *job) {
    quarry_mesh *mesh = repair->mesh;
    size_t corner_count = 3 * mesh->triangle_count;
    size_t count = mesh->vertex_count;
    size_t copy_count = 0;
    memset(*points, 0xff, count * sizeof **points);
    for (size_t c = 0; c < corner_count; c++) {
        uint32_t *point = *points + mesh->indices[c];
        if (*point == QUARRY_NO_INDEX)
            *point = repair->shape.indices[c];
        copy_count += *point != repair->shape.indices[c];
    }
    if (!quarry_mesh_grow(mesh, copy_count, 0, job) ||
        !quarry_reserve(points, &(size_t){count}, count + copy_count, sizeof **points, job))
        return false;
    for (size_t c = 0; copy_count > 0 && c < corner_count; c++) {
        if ((*points)[mesh->indices[c]] == repair->shape.indices[c])
            continue;
        quarry_mesh_copy_vertex(mesh, count, mesh->indices[c]);
        (*points)[count] = repair->shape.indices[c];
        mesh->indices[c] = (uint32_t)count++;
    }

    vec3s *places = memcpy(repair->shape.positions, mesh->positions,
                           repair->shape.vertex_count * sizeof *places);
    for (size_t v = 0; v < count; v++)
        if ((*points)[v] != QUARRY_NO_INDEX)
            mesh->positions[v] = places[(*points)[v]];
    return true;
}

/* Each attempt reaches farther, so that a crowd of any size finds room in the end. */
static vec3s nudged(vec3s place, uint32_t group, uint32_t attempt) {
    float step = fmaxf(glms_vec3_max(glms_vec3_abs(place)) * FLT_EPSILON, FLT_MIN);
    quarry_random random = quarry_random_start(group, attempt);
    for (int axis = 0; axis < 3; axis++) {
        float reach = step * (float)(attempt + 1);
        place.raw[axis] = glm_clamp(place.raw[axis] + quarry_random_between(&random, -reach, reach),
                                    -FLT_MAX, FLT_MAX);
    }
    return place;
}

bool quarry_keep_groups_apart(quarry_mesh *mesh, const uint32_t *groups, size_t group_count,
                              quarry_job *job) {
    vec3s *places = quarry_alloc(group_count, sizeof *places, job);
    uint32_t *first = quarry_alloc(group_count, sizeof *first, job);
    bool ok = places && first;
    for (size_t group = 0; ok && group < group_count; group++)
        places[group] = glms_vec3_fill(NAN);
    for (size_t v = 0; ok && v < mesh->vertex_count; v++)
        if (groups[v] != QUARRY_NO_INDEX)
            places[groups[v]] = mesh->positions[v];

    bool crowded = true;
    for (uint32_t attempt = 0; ok && crowded; attempt++) {
        crowded = false;
        ok = quarry_weld_map(first, places, group_count, job);
        for (uint32_t group = 0; ok && group < group_count; group++) {
            if (first[group] != group) {
                places[group] = nudged(places[group], group, attempt);
                crowded = true;
            }
        }
    }
    for (size_t v = 0; ok && v < mesh->vertex_count; v++)
        if (groups[v] != QUARRY_NO_INDEX)
            mesh->positions[v] = places[groups[v]];
    quarry_free(places);
    quarry_free(first);
    return ok;
}

bool quarry_repair_finish(quarry_repair *repair, quarry_job *job) {
    quarry_mesh *mesh = repair->mesh;
    quarry_clean_report *report = repair->report;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        report->flipped_triangles += repair->faces[t].flipped;
        report->holes += repair->faces[t].begins_patch;
        report->thickened_sheets += repair->faces[t].begins_back;
        report->patch_triangles += repair->faces[t].added;
        if (repair->faces[t].added)
            report->patch_area += quarry_repair_area(repair, t) * repair->size * repair->size;
    }
    uint32_t *points = quarry_alloc(mesh->vertex_count, sizeof *points, job);
    bool ok = points && (!mesh->normals || mend_normals(repair, job)) &&
              give_points(&points, repair, job) &&
              quarry_keep_groups_apart(mesh, points, repair->shape.vertex_count, job);
    quarry_free(points);
    /* New triangles came with three vertices each. */
    if (mesh->vertex_count > repair->input_vertex_count)
        return ok && quarry_mesh_merge_equal_vertices(mesh, job);
    return ok && quarry_mesh_drop_unused_vertices(mesh, job);
}
