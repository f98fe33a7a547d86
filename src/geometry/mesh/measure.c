#include "geometry/mesh/measure.h"

#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"

#include <string.h>

double quarry_mesh_volume(const quarry_mesh *mesh) {
    vec3s centre = quarry_box_centre(quarry_mesh_bounds(mesh));
    double volume = 0.0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        volume +=
            quarry_cone_volume(centre, quarry_mesh_corner(mesh, t, 0),
                               quarry_mesh_corner(mesh, t, 1), quarry_mesh_corner(mesh, t, 2));
    return volume;
}

double quarry_mesh_area(const quarry_mesh *mesh) {
    double area = 0.0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        area += quarry_triangle_area(quarry_mesh_corner(mesh, t, 0), quarry_mesh_corner(mesh, t, 1),
                                     quarry_mesh_corner(mesh, t, 2));
    return area;
}

static bool count_edges(quarry_measures *measures, quarry_triangles triangles, quarry_job *job) {
    uint32_t *rings = quarry_edge_rings(triangles, job);
    if (!rings)
        return false;
    /* A ring rises but for one step, so each edge is counted there. */
    for (uint32_t h = 0; h < 3 * triangles.triangle_count; h++) {
        if (rings[h] > h)
            continue;
        measures->edges++;
        int balance = 1;
        for (uint32_t other = rings[h]; other != h; other = rings[other])
            balance += triangles.indices[other] == triangles.indices[h] ? 1 : -1;
        measures->border_edges += balance != 0;
        if (rings[h] == h)
            measures->open_edges++;
        else if (rings[rings[h]] != h)
            measures->nonmanifold_edges++;
        else if (triangles.indices[h] == triangles.indices[rings[h]])
            measures->flipped_edges++;
    }
    quarry_free(rings);
    return true;
}

static bool count_parts(quarry_measures *measures, quarry_triangles triangles, quarry_job *job) {
    uint32_t *labels = quarry_alloc(triangles.triangle_count, sizeof *labels, job);
    bool *used = quarry_alloc(triangles.vertex_count, sizeof *used, job);
    bool ok = labels && used && quarry_label_parts(labels, &measures->parts, triangles, job);
    for (size_t i = 0; ok && i < 3 * triangles.triangle_count; i++) {
        measures->welded_vertices += !used[triangles.indices[i]];
        used[triangles.indices[i]] = true;
    }
    quarry_free(labels);
    quarry_free(used);
    return ok;
}

bool quarry_mesh_measure(quarry_measures *measures, const quarry_mesh *mesh, quarry_job *job) {
    *measures = (quarry_measures){
        .triangles = mesh->triangle_count,
        .vertices = mesh->vertex_count,
        .area = quarry_mesh_area(mesh),
        .volume = quarry_mesh_volume(mesh),
        .bounds = quarry_mesh_bounds(mesh),
    };
    uint32_t *indices = quarry_welded_indices(mesh, job);
    if (!indices)
        return false;
    quarry_triangles triangles = {indices, 0, mesh->vertex_count};
    for (size_t t = 0; t < mesh->triangle_count; t++)
        if (!quarry_is_collapsed(indices, t))
            memmove(indices + 3 * triangles.triangle_count++, indices + 3 * t, 3 * sizeof *indices);
    measures->collapsed_triangles = mesh->triangle_count - triangles.triangle_count;

    bool ok = count_edges(measures, triangles, job) && count_parts(measures, triangles, job);
    quarry_free(indices);
    return ok;
}

bool quarry_is_on_flat(const quarry_mesh *mesh, const uint32_t *rings, uint32_t triangle) {
    const float most_radians = 5e-4f; /* what the six digits of a text file leave */
    vec3s normal = quarry_mesh_face_normal(mesh, triangle);
    for (uint32_t h = 3 * triangle; h < 3 * triangle + 3; h++) {
        uint32_t twin = quarry_edge_twin(rings, h);
        if (twin != QUARRY_NO_INDEX &&
            glms_vec3_distance(normal, quarry_mesh_face_normal(mesh, twin / 3)) < most_radians)
            return true;
    }
    return false;
}
