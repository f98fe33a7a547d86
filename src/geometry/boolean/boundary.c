/* Faces that are joined by edges which no third face has form a patch, with one winding number
 * before it and one behind. An exact ray from one of its faces counts them. */
#include "geometry/boolean/arrangement.h"

#include "base/memory.h"
#include "geometry/mesh/sets.h"
#include "geometry/mesh/topology.h"
#include "geometry/rays/predicates.h"

#include <string.h>

/* Between batches the caller may cancel. */
enum {
    FACES_IN_BATCH = 1 << 13
};

typedef struct {
    quarry_probe probe;
    const uint32_t *indices;
    uint32_t source;    /* the triangle that it starts in */
    int facing;         /* of that */
    int ahead, jump;    /* the winding number just along the ray, and what more it is just behind */
    uint32_t lowest[2]; /* of the triangles that hold the start: facing back, and along */
} counter;

static bool count_triangle(void *user, uint32_t triangle) {
    counter *c = user;
    bool at_start = true;
    int way = triangle == c->source
                  ? c->facing
                  : quarry_probe_triangle(&c->probe, c->indices + 3 * triangle, &at_start);
    *(at_start ? &c->jump : &c->ahead) += way;
    if (at_start && triangle < c->lowest[way > 0])
        c->lowest[way > 0] = triangle;
    return true;
}

static bool is_boundary(const quarry_arrangement *arrangement, const quarry_grid *grid,
                        size_t face) {
    uint32_t source = arrangement->sources[face];
    quarry_cut_point points[3];
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        points[i] = quarry_arranged_point(arrangement, arrangement->corners[3 * face + i]);
        corners[i] = quarry_mesh_corner(&grid->mesh, source, i);
    }
    int axis = quarry_facing_axis(corners);
    counter c = {.indices = grid->mesh.indices,
                 .source = source,
                 .facing = quarry_turn_about(corners[0], corners[1], corners[2], axis),
                 .lowest = {QUARRY_NO_INDEX, QUARRY_NO_INDEX}};
    quarry_probe_start(&c.probe, grid->mesh.positions,
                       (const quarry_cut_point *[]){points, points + 1, points + 2}, axis);
    quarry_box path;
    for (int i = 0; i < 3; i++) {
        path.min.raw[i] = (float)(c.probe.near[i] - 1.0);
        path.max.raw[i] = i == c.probe.axis ? INFINITY : (float)(c.probe.near[i] + 1.0);
    }
    quarry_grid_in_box(grid, path, count_triangle, &c);
    bool solid_behind = c.ahead + c.jump > 0;
    return solid_behind != (c.ahead > 0) && c.lowest[solid_behind] == source;
}

bool quarry_keep_boundary(quarry_arrangement *arrangement, const quarry_grid *grid,
                          quarry_job *job) {
    size_t count = arrangement->face_count;
    quarry_triangles faces = {arrangement->corners, count,
                              arrangement->grid->vertex_count + arrangement->point_count};
    uint32_t *rings = quarry_edge_rings(faces, job);
    uint32_t *patches = rings ? quarry_alloc(count, sizeof *patches, job) : NULL;
    bool *kept = patches ? quarry_alloc(count, sizeof *kept, job) : NULL, ok = kept;
    if (ok) {
        quarry_sets_reset(patches, count);
        for (uint32_t edge = 0; edge < 3 * count; edge++)
            if (quarry_edge_twin(rings, edge) < edge)
                quarry_sets_join(patches, edge / 3, rings[edge] / 3);
    }
    for (size_t first = 0; ok && first < count; first += FACES_IN_BATCH) {
        size_t end = first + FACES_IN_BATCH < count ? first + FACES_IN_BATCH : count;
#pragma omp parallel for schedule(dynamic, 256) num_threads(quarry_threads(job))
        for (size_t face = first; face < end; face++)
            kept[face] = patches[face] == face && is_boundary(arrangement, grid, face);
        ok = quarry_progress(job, NULL, 0.0f);
    }
    if (ok) {
        arrangement->face_count = 0;
        for (uint32_t face = 0; face < count; face++) {
            if (!kept[quarry_sets_root(patches, face)])
                continue;
            memmove(arrangement->corners + 3 * arrangement->face_count,
                    arrangement->corners + 3 * face, 3 * sizeof *arrangement->corners);
            arrangement->sources[arrangement->face_count++] = arrangement->sources[face];
        }
    }
    quarry_free(kept);
    quarry_free(patches);
    quarry_free(rings);
    return ok;
}
