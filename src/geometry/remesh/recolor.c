#include "geometry/remesh/recolor.h"

#include "geometry/mesh/topology.h"
#include "geometry/raster/shade.h"

/* Transparent, which marks a vertex that has no colour yet. */
static const quarry_rgba UNKNOWN = {0, 0, 0, 0};
static const quarry_rgba WHITE = {255, 255, 255, 255};

/* The nearest surface along the normal, either way, that faces as the vertex does. */
static quarry_rgba color_near(const quarry_mesh *source, const quarry_rays *rays, vec3s position,
                              vec3s normal, float reach) {
    /* Starting a little outside finds a surface that passes through the vertex itself. */
    vec3s origin = quarry_along(position, normal, 0.05f * reach);
    quarry_hit hit = quarry_rays_hit(rays, origin, glms_vec3_negate(normal), reach);
    if (hit.triangle == QUARRY_NO_INDEX || hit.back)
        hit = quarry_rays_hit(rays, origin, normal, reach);
    if (hit.triangle == QUARRY_NO_INDEX)
        return UNKNOWN;
    quarry_sample sample = {.triangle = hit.triangle, .weights = quarry_vec2(hit.u, hit.v)};
    vec3s color = quarry_sample_color(&sample, source);
    return (quarry_rgba){quarry_to_byte(color.r), quarry_to_byte(color.g), quarry_to_byte(color.b),
                         255};
}

/* The mean of the known colours at the far corners of the vertex's triangles. */
static quarry_rgba color_around(const quarry_mesh *mesh, const quarry_lists *corners,
                                uint32_t vertex) {
    int red = 0, green = 0, blue = 0, count = 0;
    for (uint32_t i = corners->starts[vertex]; i < corners->starts[vertex + 1]; i++) {
        quarry_rgba color = mesh->colors[mesh->indices[quarry_next_corner(corners->items[i])]];
        red += color.r;
        green += color.g;
        blue += color.b;
        count += color.a != 0;
    }
    if (count == 0)
        return UNKNOWN;
    int half = count / 2;
    return (quarry_rgba){(red + half) / count, (green + half) / count, (blue + half) / count, 255};
}

/* Fills inwards from the known colours, ring by ring. */
static bool spread_colors(quarry_mesh *mesh, quarry_job *job) {
    quarry_lists corners = {0};
    uint32_t *queue = quarry_alloc(mesh->vertex_count, sizeof *queue, job);
    bool ok = queue && quarry_vertex_corners(&corners, quarry_mesh_triangles(mesh), job);
    size_t queued = 0;
    for (uint32_t vertex = 0; ok && vertex < mesh->vertex_count; vertex++) {
        if (mesh->colors[vertex].a != 0)
            queue[queued++] = vertex;
    }
    for (size_t done = 0; done < queued; done++) {
        for (uint32_t i = corners.starts[queue[done]]; i < corners.starts[queue[done] + 1]; i++) {
            uint32_t neighbour = mesh->indices[quarry_previous_corner(corners.items[i])];
            if (mesh->colors[neighbour].a == 0) {
                mesh->colors[neighbour] = color_around(mesh, &corners, neighbour);
                queue[queued++] = neighbour;
            }
        }
    }
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (mesh->colors[vertex].a == 0)
            mesh->colors[vertex] = WHITE;
    }
    quarry_lists_release(&corners);
    quarry_free(queue);
    return ok;
}

bool quarry_recolor(quarry_mesh *mesh, const quarry_mesh *source, const quarry_rays *rays,
                    float reach, quarry_job *job) {
    mesh->colors = quarry_alloc(mesh->vertex_count, sizeof *mesh->colors, job);
    if (!mesh->colors)
        return false;
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 1024)
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        mesh->colors[vertex] =
            color_near(source, rays, mesh->positions[vertex], mesh->normals[vertex], reach);
    return spread_colors(mesh, job);
}
