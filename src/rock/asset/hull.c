#include "rock/asset/hull.h"

#include "geometry/mesh/edit.h"

#include <libqhull_r/libqhull_r.h>
#include <string.h>

static bool copy_facets(quarry_mesh *hull, qhT *qh, const vec3s *points, size_t count,
                        quarry_job *job) {
    if (!quarry_mesh_create(hull, count, (size_t)qh->num_facets, job))
        return false;
    memcpy(hull->positions, points, count * sizeof *points);
    size_t triangle = 0;
    for (facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next, triangle++) {
        for (int i = 0; i < 3; i++) {
            const vertexT *vertex = SETelemt_(facet->vertices, i, vertexT);
            hull->indices[3 * triangle + i] = (uint32_t)qh_pointid(qh, vertex->point);
        }
        if (facet->toporient)
            quarry_flip_triangle(hull->indices, triangle);
    }
    return quarry_mesh_drop_unused_vertices(hull, job);
}

static bool run_qhull(quarry_mesh *hull, qhT *qh, coordT *coordinates, const vec3s *points,
                      size_t count, quarry_job *job) {
    /* Qhull insists on a stream for its complaints. */
    char complaint[256] = "";
    FILE *stream = fmemopen(complaint, sizeof complaint - 1, "w");
    if (!stream)
        return quarry_fail_memory(job);
    char options[] = "qhull Qt Pp"; /* triangles alone, and no warnings */
    qh_zero(qh, stream);
    int error = qh_new_qhull(qh, 3, (int)count, coordinates, False, options, NULL, stream);
    bool ok = error == qh_ERRnone && copy_facets(hull, qh, points, count, job);
    int long_count, long_bytes;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &long_count, &long_bytes);
    fclose(stream);
    if (error == qh_ERRmem)
        return quarry_fail_memory(job);
    if (error != qh_ERRnone)
        return quarry_fail(job, QUARRY_BAD_MESH, "no convex hull can be made: %s", complaint);
    return ok;
}

bool quarry_convex_hull(quarry_mesh *hull, const vec3s *points, size_t count, quarry_job *job) {
    *hull = (quarry_mesh){0};
    qhT *qh = quarry_alloc(1, sizeof *qh, job);
    coordT *coordinates = quarry_alloc(count, 3 * sizeof *coordinates, job);
    bool ok = qh && coordinates;
    for (size_t i = 0; ok && i < 3 * count; i++)
        coordinates[i] = points[i / 3].raw[i % 3];
    ok = ok && run_qhull(hull, qh, coordinates, points, count, job);
    quarry_free(coordinates);
    quarry_free(qh);
    if (!ok)
        quarry_mesh_release(hull);
    return ok;
}
