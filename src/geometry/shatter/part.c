/* Moves each piece to its own centre. Points and centres are first put on a grid on which floats
 * subtract exactly, so neighbours still share their faces to the bit once they are moved back. */
#include "geometry/shatter/shatter.h"

#include "base/random.h"
#include "geometry/fracture/table.h"
#include "geometry/shatter/inner_hull.h"

#include <stdatomic.h>

static double grid_step(const quarry_mesh *mesh) {
    quarry_box bounds = quarry_mesh_bounds(mesh);
    float reach = glm_max(-glms_vec3_min(bounds.min), glms_vec3_max(bounds.max));
    int exponent;
    frexpf(1.001f * glm_max(reach, glms_vec3_max(quarry_box_size(bounds))), &exponent);
    return ldexp(1.0, exponent - 24);
}

static quarry_key cell_of(vec3s point, double step) {
    quarry_key cell = {0};
    for (int axis = 0; axis < 3; axis++)
        cell.parts[axis] = (uint32_t)(int32_t)floor(point.raw[axis] / step + 0.5);
    return cell;
}

static vec3s place_of(quarry_key cell, double step) {
    return quarry_vec3((int32_t)cell.parts[0] * step, (int32_t)cell.parts[1] * step,
                       (int32_t)cell.parts[2] * step);
}

/* Two points never get one place, or welding would pinch the piece there. */
static bool snap_points(quarry_fracture *fracture, double step, quarry_job *job) {
    quarry_mesh *mesh = &fracture->mesh;
    uint32_t *first_copies = quarry_alloc(fracture->point_count, sizeof *first_copies, job);
    quarry_table taken = {0};
    quarry_random random = {0};
    bool ok = first_copies;
    for (uint32_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        uint32_t *first = &first_copies[fracture->points[vertex]], holder = vertex;
        if (*first > 0) {
            mesh->positions[vertex] = mesh->positions[*first - 1];
            continue;
        }
        *first = vertex + 1;
        quarry_key cell = cell_of(mesh->positions[vertex], step);
        while ((ok = quarry_table_add(&taken, cell, &holder, job)) && holder != vertex) {
            uint32_t way = quarry_random_below(&random, 6);
            cell.parts[way / 2] += way % 2 ? 1 : UINT32_MAX;
            holder = vertex;
        }
        mesh->positions[vertex] = place_of(cell, step);
    }
    quarry_table_release(&taken);
    quarry_free(first_copies);
    return ok;
}

static quarry_mesh view_of(const quarry_mesh *all, const quarry_piece *piece) {
    size_t first = piece->first_vertex;
    quarry_mesh view = *all;
    view.vertex_count = piece->vertex_count;
    view.triangle_count = piece->triangle_count;
    view.positions += first;
    view.normals = all->normals ? all->normals + first : NULL;
    view.tangents = all->tangents ? all->tangents + first : NULL;
    view.uvs = all->uvs ? all->uvs + first : NULL;
    view.colors = all->colors ? all->colors + first : NULL;
    view.cavity = all->cavity ? all->cavity + first : NULL;
    view.indices += 3 * (size_t)piece->first_triangle;
    view.triangle_materials += piece->first_triangle;
    return view;
}

bool quarry_part_pieces(quarry_pieces *pieces, quarry_job *job) {
    quarry_fracture *fracture = &pieces->fracture;
    size_t count = fracture->piece_count;
    double step = grid_step(&fracture->mesh);
    if (!snap_points(fracture, step, job) || !quarry_progress(job, NULL, 0.0f) ||
        !(pieces->meshes = quarry_alloc(count, sizeof *pieces->meshes, job)) ||
        !(pieces->colliders = quarry_alloc(count, sizeof *pieces->colliders, job)))
        return false;
    atomic_bool ok = true;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (size_t number = 0; number < count; number++) {
        quarry_piece *piece = &fracture->pieces[number];
        quarry_mesh mesh = pieces->meshes[number] = view_of(&fracture->mesh, piece);
        piece->centre = place_of(cell_of(piece->centre, step), step);
        for (size_t i = 0; i < mesh.vertex_count; i++)
            mesh.positions[i] = glms_vec3_sub(mesh.positions[i], piece->centre);
        for (size_t i = 0; i < 3 * mesh.triangle_count; i++)
            mesh.indices[i] -= piece->first_vertex;
        if (ok && !quarry_inner_hull(&pieces->colliders[number], mesh.positions, mesh.vertex_count,
                                     QUARRY_PIECE_COLLIDER_VERTICES))
            ok = false;
    }
    return ok || quarry_fail_memory(job);
}
