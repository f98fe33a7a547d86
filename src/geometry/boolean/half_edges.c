#include "geometry/boolean/half_edges.h"

uint32_t quarry_find_edge(const quarry_half_edges *mesh, uint32_t from, uint32_t to) {
    /* Going round both ends at once takes the time of the one with fewer edges. */
    uint32_t out = mesh->leaving[from], back = mesh->leaving[to];
    do {
        if (quarry_end_of(mesh, out) == to)
            return out;
        if (quarry_end_of(mesh, back) == from)
            return mesh->twins[back];
        out = quarry_next_spoke(mesh, out);
        back = quarry_next_spoke(mesh, back);
    } while (out != mesh->leaving[from] && back != mesh->leaving[to]);
    return QUARRY_NO_INDEX;
}

void quarry_flip_edge(quarry_half_edges *mesh, uint32_t edge) {
    uint32_t twin = mesh->twins[edge];
    uint32_t next = quarry_next_corner(edge), twin_next = quarry_next_corner(twin);
    mesh->corners[next] = quarry_apex_of(mesh, twin);
    mesh->corners[twin_next] = quarry_apex_of(mesh, edge);
    quarry_join_half_edges(mesh->twins, edge, mesh->twins[twin_next]);
    quarry_join_half_edges(mesh->twins, twin, mesh->twins[next]);
    quarry_join_half_edges(mesh->twins, next, twin_next);
    mesh->leaving[mesh->corners[edge]] = edge;
    mesh->leaving[mesh->corners[twin]] = twin;
}

void quarry_split_face(quarry_half_edges *mesh, uint32_t edge, uint32_t vertex) {
    uint32_t next = quarry_next_corner(edge), last = quarry_previous_corner(edge);
    uint32_t first = 3 * (uint32_t)mesh->face_count, second = first + 3;
    uint32_t a = mesh->corners[edge], b = mesh->corners[next], c = mesh->corners[last];
    const uint32_t added[] = {b, c, vertex, c, a, vertex};
    for (int i = 0; i < 6; i++)
        mesh->corners[first + i] = added[i];
    mesh->corners[last] = vertex;
    mesh->face_count += 2;
    quarry_join_half_edges(mesh->twins, first, mesh->twins[next]);
    quarry_join_half_edges(mesh->twins, second, mesh->twins[last]);
    quarry_join_half_edges(mesh->twins, next, first + 2);
    quarry_join_half_edges(mesh->twins, first + 1, second + 2);
    quarry_join_half_edges(mesh->twins, second + 1, last);
    mesh->leaving[c] = second;
    mesh->leaving[vertex] = last;
}
