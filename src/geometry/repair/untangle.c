/* The twins describe a closed manifold, but a file holds positions only, and whoever reads it welds
 * them. So each fan of faces needs a point of its own, and each pair of twins its own edge. */
#include "geometry/repair/steps.h"

#include "geometry/mesh/edit.h"

/* How far a point is drawn back from another fan's, as a share of the model: too little to see, and
 * more than the tolerance with which most programs weld. */
static const float PARTING = 2e-5f;

static uint32_t next_round_point(const quarry_repair *repair, uint32_t corner) {
    return quarry_next_corner(repair->rings[corner]);
}

static void part_fan(quarry_repair *repair, uint32_t first, uint32_t point) {
    vec3s place = quarry_repair_from(repair, first);
    vec3s pull = glms_vec3_zero();
    uint32_t corner = first;
    do {
        pull = glms_vec3_add(pull,
                             quarry_unit(glms_vec3_sub(quarry_repair_to(repair, corner), place)));
        repair->shape.indices[corner] = point;
        corner = next_round_point(repair, corner);
    } while (corner != first);
    quarry_repair_place(repair, point, quarry_along(place, quarry_unit(pull), PARTING));
}

static bool part_fans(quarry_repair *repair, quarry_job *job) {
    size_t corner_count = 3 * repair->shape.triangle_count;
    uint32_t first_new = (uint32_t)repair->shape.vertex_count;
    bool *visited = quarry_alloc(corner_count + first_new, sizeof *visited, job);
    if (!visited)
        return false;
    bool *claimed = visited + corner_count;
    uint32_t *fans = NULL; /* a corner of each fan that found its point taken */
    size_t count = 0;
    size_t capacity = 0;
    bool ok = true;
    for (uint32_t first = 0; ok && first < corner_count; first++) {
        if (visited[first])
            continue;
        for (uint32_t corner = first; !visited[corner]; corner = next_round_point(repair, corner))
            visited[corner] = true;
        if (claimed[repair->shape.indices[first]]) {
            ok = quarry_reserve(&fans, &capacity, count + 1, sizeof *fans, job);
            if (ok)
                fans[count++] = first;
        }
        claimed[repair->shape.indices[first]] = true;
    }
    ok = ok && quarry_repair_grow(repair, count, 0, job);
    for (uint32_t i = 0; ok && i < count; i++)
        part_fan(repair, fans[i], first_new + i);
    quarry_free(fans);
    quarry_free(visited);
    return ok;
}

/* Shortens the half-edge to end at `middle`, and gives the rest of its triangle to `triangle`,
 * whose first half-edge goes on from there. Takes four vertices. */
static void split_side(quarry_repair *repair, uint32_t edge, uint32_t middle, uint32_t triangle,
                       uint32_t vertex) {
    quarry_mesh *mesh = repair->mesh;
    uint32_t end = quarry_next_corner(edge);
    uint32_t apex = quarry_previous_corner(edge);
    quarry_mesh_mix_vertices(mesh, vertex, mesh->indices[edge], mesh->indices[end], 0.5f);
    const uint32_t points[3] = {middle, repair->shape.indices[end], repair->shape.indices[apex]};
    quarry_repair_set_triangle(repair, triangle, points, (uint32_t[]){edge, end, apex}, vertex + 1);
    repair->faces[triangle] = repair->faces[edge / 3];
    repair->faces[triangle].begins_patch = repair->faces[triangle].begins_back = false;
    mesh->indices[3 * triangle] = mesh->indices[end] = vertex;
    repair->shape.indices[end] = middle;
    quarry_move_half_edge(repair->rings, 3 * triangle + 1, end);
    quarry_join_half_edges(repair->rings, end, 3 * triangle + 2);
}

enum {
    VERTICES_A_SPLIT = 9
};

static void split_edge(quarry_repair *repair, uint32_t edge, uint32_t triangle, uint32_t vertex) {
    uint32_t twin = repair->rings[edge];
    vec3s middle =
        glms_vec3_center(quarry_repair_from(repair, edge), quarry_repair_to(repair, edge));
    vec3s apexes = glms_vec3_center(quarry_repair_from(repair, quarry_previous_corner(edge)),
                                    quarry_repair_from(repair, quarry_previous_corner(twin)));
    quarry_repair_place(repair, vertex,
                        quarry_along(middle, quarry_unit(glms_vec3_sub(apexes, middle)), PARTING));
    split_side(repair, edge, vertex, triangle, vertex + 1);
    split_side(repair, twin, vertex, triangle + 1, vertex + 5);
    quarry_join_half_edges(repair->rings, edge, 3 * triangle + 3);
    quarry_join_half_edges(repair->rings, twin, 3 * triangle);
}

/* `shared` holds the rings by points. Lists, over it, the edges that have the same ends as an
 * earlier one: one of a triangle's at most. `busy` has a mark for each triangle, then for each
 * half-edge. */
static size_t choose_edges(uint32_t *shared, bool *busy, const quarry_repair *repair) {
    size_t corner_count = 3 * repair->shape.triangle_count;
    bool *chosen = busy + repair->shape.triangle_count;
    for (uint32_t last = 0; last < corner_count; last++) {
        uint32_t first = shared[last];
        if (first >= last || shared[first] == last)
            continue;
        for (uint32_t h = shared[first];; h = shared[h]) {
            uint32_t twin = repair->rings[h];
            if (twin != first && !busy[h / 3] && !busy[twin / 3]) {
                busy[h / 3] = busy[twin / 3] = true;
                chosen[h] = true;
            }
            if (h == last)
                break;
        }
    }
    size_t count = 0;
    for (uint32_t h = 0; h < corner_count; h++)
        if (chosen[h])
            shared[count++] = h;
    return count;
}

static bool split_shared_edges(quarry_repair *repair, size_t *count, quarry_job *job) {
    uint32_t triangle = (uint32_t)repair->shape.triangle_count;
    uint32_t vertex = (uint32_t)repair->shape.vertex_count;
    uint32_t *edges = quarry_edge_rings(quarry_mesh_triangles(&repair->shape), job);
    bool *busy = quarry_alloc(triangle, 4 * sizeof *busy, job);
    *count = edges && busy ? choose_edges(edges, busy, repair) : 0;
    bool ok =
        edges && busy && quarry_repair_grow(repair, VERTICES_A_SPLIT * *count, 2 * *count, job);
    for (uint32_t i = 0; ok && i < *count; i++)
        split_edge(repair, edges[i], triangle + 2 * i, vertex + VERTICES_A_SPLIT * i);
    quarry_free(edges);
    quarry_free(busy);
    return ok;
}

bool quarry_repair_untangle(quarry_repair *repair, quarry_job *job) {
    bool ok = part_fans(repair, job);
    for (size_t split_count = 1; ok && split_count > 0;)
        ok = split_shared_edges(repair, &split_count, job);
    return ok;
}
