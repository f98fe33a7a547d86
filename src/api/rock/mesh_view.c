#include "api/rock/boundary.h"
#include "geometry/mesh/annex.h"
#include "geometry/mesh/edit.h"

#include <quarry/mesh.h>

quarry_mesh_view quarry_mesh_get_local_view(const quarry_mesh *mesh, double origin[3]) {
    for (int axis = 0; origin && axis < 3; axis++)
        origin[axis] = mesh ? quarry_annex_of(mesh)->origin[axis] : 0;
    if (!mesh)
        return (quarry_mesh_view){0};
    return (quarry_mesh_view){
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .indices = mesh->indices,
        .positions = (const float *)mesh->positions,
        .normals = (const float *)mesh->normals,
        .tangents = (const float *)mesh->tangents,
        .uvs = (const float *)mesh->uvs,
        .colors = (const uint8_t *)mesh->colors,
        .cavity = mesh->cavity,
    };
}

quarry_mesh_view quarry_mesh_get_view(const quarry_mesh *mesh) {
    quarry_mesh_view view = quarry_mesh_get_local_view(mesh, NULL);
    if (mesh && quarry_annex_of(mesh)->far_positions)
        view.positions = (const float *)mesh->annex->far_positions;
    return view;
}

static bool check_view(const quarry_mesh_view *view, quarry_job *job) {
    if (view->triangle_count == 0 || !view->indices || !view->positions)
        return quarry_fail(job, QUARRY_BAD_MESH, "the view has no triangles");
    if (view->triangle_count > QUARRY_NO_INDEX / 3 || view->vertex_count >= QUARRY_NO_INDEX)
        return quarry_fail(job, QUARRY_TOO_LARGE, "the view has too many triangles or vertices");
    for (size_t corner = 0; corner < 3 * view->triangle_count; corner++) {
        if (view->indices[corner] >= view->vertex_count)
            return quarry_fail(job, QUARRY_BAD_MESH, "triangle %zu uses vertex %u of %zu",
                               corner / 3, view->indices[corner], view->vertex_count);
    }
    for (size_t i = 0; i < 3 * view->vertex_count; i++) {
        if (!isfinite(view->positions[i]))
            return quarry_fail(job, QUARRY_BAD_MESH, "vertex %zu is not finite", i / 3);
    }
    return true;
}

quarry_mesh *quarry_mesh_from_view(const quarry_mesh_view *view, quarry_job *job) {
    if (!quarry_begin(view, "view", job) || !check_view(view, job))
        return NULL;
    const quarry_mesh borrowed = {
        .vertex_count = view->vertex_count,
        .triangle_count = view->triangle_count,
        .indices = (uint32_t *)view->indices,
        .positions = (vec3s *)view->positions,
        .normals = (vec3s *)view->normals,
        .tangents = (vec4s *)view->tangents,
        .uvs = (vec2s *)view->uvs,
        .colors = (quarry_rgba *)view->colors,
        .cavity = (float *)view->cavity,
    };
    quarry_mesh *mesh = quarry_alloc(1, sizeof *mesh, job);
    return quarry_keep_if(mesh && quarry_mesh_copy(mesh, &borrowed, job), mesh);
}

void quarry_mesh_free(quarry_mesh *mesh) {
    if (mesh)
        quarry_mesh_release(mesh);
    quarry_free(mesh);
}
