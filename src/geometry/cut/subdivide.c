#include "geometry/cut/subdivide.h"

#include "geometry/cut/split.h"
#include "geometry/mesh/normals.h"

#include <string.h>

/* A crease that bends by more than this, as a cosine, has a corner there. */
static const float CORNER_COSINE = 0.6f;

/* Undoing all of the shrinking would raise a peak wherever the triangles are coarse. */
static const float OFFSET_SHARE = 0.7f;

typedef struct {
    vec3s sum;
    uint32_t count, crease_count;
    uint32_t crease_ends[2];
} neighbourhood;

typedef struct {
    uint32_t *rings;
    bool *is_crease; /* for each half-edge */
    neighbourhood *around;
    vec3s *moved;
    quarry_scratch scratch;
} level;

static void mark_creases(level *work, const quarry_mesh *mesh, float crease) {
    float cosine = cosf(crease);
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        uint32_t twin = quarry_edge_twin(work->rings, edge);
        if (twin == QUARRY_NO_INDEX) {
            work->is_crease[edge] = true;
        } else if (edge < twin) {
            vec3s here = quarry_mesh_area_normal(mesh, edge / 3);
            vec3s there = quarry_mesh_area_normal(mesh, twin / 3);
            float limit = cosine * glms_vec3_norm(here) * glms_vec3_norm(there);
            work->is_crease[edge] = work->is_crease[twin] = glms_vec3_dot(here, there) < limit;
        }
    }
}

static void add_neighbour(neighbourhood *around, const quarry_mesh *mesh, uint32_t neighbour,
                          bool is_crease) {
    around->sum = glms_vec3_add(around->sum, mesh->positions[neighbour]);
    around->count++;
    if (is_crease)
        around->crease_ends[around->crease_count++ % 2] = neighbour;
}

static vec3s smoothed_vertex(const neighbourhood *around, const vec3s *positions, vec3s point) {
    if (around->count == 0 || around->crease_count > 2)
        return point;
    if (around->crease_count < 2) {
        /* Warren's weights. */
        float share = around->count == 3 ? 9.0f / 16.0f : 3.0f / 8.0f;
        return glms_vec3_lerp(point, glms_vec3_divs(around->sum, (float)around->count), share);
    }
    vec3s before = positions[around->crease_ends[0]], after = positions[around->crease_ends[1]];
    vec3s in = glms_vec3_normalize(glms_vec3_sub(point, before));
    vec3s out = glms_vec3_normalize(glms_vec3_sub(after, point));
    if (glms_vec3_dot(in, out) < CORNER_COSINE)
        return point;
    return glms_vec3_lerp(point, glms_vec3_center(before, after), 0.25f);
}

static void smooth_vertices(level *work, const quarry_mesh *mesh) {
    memset(work->around, 0, mesh->vertex_count * sizeof *work->around);
    for (uint32_t edge = 0; edge < 3 * mesh->triangle_count; edge++) {
        /* Takes each manifold edge once. */
        if (quarry_edge_twin(work->rings, edge) < edge)
            continue;
        uint32_t from = mesh->indices[edge], to = mesh->indices[quarry_next_corner(edge)];
        add_neighbour(&work->around[from], mesh, to, work->is_crease[edge]);
        add_neighbour(&work->around[to], mesh, from, work->is_crease[edge]);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++)
        work->moved[i] = smoothed_vertex(&work->around[i], mesh->positions, mesh->positions[i]);
}

/* Pushes each vertex out against the pull of smoothing, which keeps lips and eyelids. */
static bool offset_shrinking(level *work, quarry_mesh *mesh, quarry_job *job) {
    vec3s *normals = quarry_scratch_alloc(&work->scratch, mesh->vertex_count, sizeof(vec3s), job);
    if (!normals)
        return false;
    quarry_vertex_normals(normals, mesh->positions, quarry_mesh_triangles(mesh));
    smooth_vertices(work, mesh);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float loss = glms_vec3_dot(glms_vec3_sub(mesh->positions[i], work->moved[i]), normals[i]);
        if (work->around[i].crease_count == 0)
            mesh->positions[i] = quarry_along(mesh->positions[i], normals[i], OFFSET_SHARE * loss);
    }
    return true;
}

static bool place_edge_vertex(void *context, const quarry_mesh *mesh, uint32_t edge, vec3s *point) {
    const level *work = context;
    *point = glms_vec3_center(quarry_edge_start(mesh, edge), quarry_edge_end(mesh, edge));
    if (!work->is_crease[edge]) {
        vec3s left = quarry_edge_start(mesh, quarry_previous_corner(edge));
        vec3s right = quarry_edge_start(mesh, quarry_previous_corner(work->rings[edge]));
        *point = glms_vec3_lerp(*point, glms_vec3_center(left, right), 0.25f);
    }
    return true;
}

static bool subdivide_once(quarry_mesh *mesh, bool is_first, float crease, quarry_job *job) {
    size_t old_count = mesh->vertex_count;
    level work = {.rings = quarry_edge_rings(quarry_mesh_triangles(mesh), job)};
    work.is_crease = quarry_scratch_alloc(&work.scratch, mesh->triangle_count, 3, job);
    work.around = quarry_scratch_alloc(&work.scratch, old_count, sizeof *work.around, job);
    work.moved = quarry_scratch_alloc(&work.scratch, old_count, sizeof *work.moved, job);

    bool ok = work.rings && work.is_crease && work.around && work.moved;
    if (ok) {
        mark_creases(&work, mesh, crease);
        ok = !is_first || offset_shrinking(&work, mesh, job);
    }
    if (ok) {
        smooth_vertices(&work, mesh);
        ok = quarry_mesh_split_edges(mesh, work.rings, place_edge_vertex, &work, job);
    }
    if (ok)
        memcpy(mesh->positions, work.moved, old_count * sizeof *work.moved);
    quarry_free(work.rings);
    quarry_scratch_free(&work.scratch);
    return ok;
}

bool quarry_mesh_subdivide(quarry_mesh *mesh, int levels, float crease, quarry_job *job) {
    for (int done = 0; done < levels; done++)
        if (!subdivide_once(mesh, done == 0, crease, job))
            return false;
    return true;
}
