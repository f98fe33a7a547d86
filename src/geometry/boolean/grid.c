#include "geometry/boolean/grid.h"

#include "base/memory.h"
#include "geometry/boolean/points.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/predicates.h"

/* Scaling by a power of two is exact. Only coordinates far nearer to zero than the rest are moved.
 */
static bool snap_to_grid(quarry_grid *grid, const quarry_mesh *mesh, quarry_job *job) {
    float largest = 0.0f;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        vec3s size = glms_vec3_abs(mesh->positions[mesh->indices[i]]);
        if (!(size.x + size.y + size.z < 1e37f))
            return quarry_fail_with(job, QUARRY_BAD_MESH, "it has coordinates out of range");
        largest = glm_max(largest, glms_vec3_max(size));
    }
    frexpf(largest, &grid->exponent);
    grid->exponent -= QUARRY_GRID_BITS;
    quarry_mesh *whole = &grid->mesh;
    if (!quarry_mesh_create(whole, mesh->vertex_count, mesh->triangle_count, job))
        return false;
    double scale = ldexp(1.0, -grid->exponent);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = whole->indices[i] = mesh->indices[i];
        for (int axis = 0; axis < 3; axis++)
            whole->positions[vertex].raw[axis] =
                (int64_t)(mesh->positions[vertex].raw[axis] * scale);
    }
    uint32_t *welded = quarry_welded_indices(whole, job);
    quarry_free(whole->indices);
    whole->indices = welded;
    return welded;
}

static bool check_closed(const quarry_mesh *grid, quarry_job *job) {
    uint32_t *rings = quarry_edge_rings(quarry_mesh_triangles(grid), job);
    if (!rings)
        return false;
    size_t open = 0;
    for (uint32_t first = 0; first < 3 * grid->triangle_count; first++) {
        int balance = 0;
        for (uint32_t edge = first, next; (next = rings[edge]) != QUARRY_NO_INDEX; edge = next) {
            balance += grid->indices[edge] == grid->indices[first] ? 1 : -1;
            rings[edge] = QUARRY_NO_INDEX;
        }
        open += balance != 0;
    }
    quarry_free(rings);
    return open == 0 ||
           quarry_fail(job, QUARRY_BAD_MESH,
                       "it is not closed: %zu edges are open or flipped; clean it first", open);
}

/* Where one is dropped its neighbours touch, and the arrangement joins them. */
static bool drop_flat_triangles(quarry_grid *grid, quarry_job *job) {
    quarry_mesh *whole = &grid->mesh;
    if (!(grid->originals = quarry_alloc(whole->triangle_count, sizeof *grid->originals, job)) ||
        !(grid->places = quarry_alloc(whole->triangle_count, sizeof *grid->places, job)))
        return false;
    size_t kept = 0;
    for (uint32_t triangle = 0; triangle < whole->triangle_count; triangle++) {
        vec3s corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = quarry_mesh_corner(whole, triangle, i);
            whole->indices[3 * kept + i] = whole->indices[3 * triangle + i];
        }
        grid->originals[kept] = triangle;
        grid->places[triangle] =
            quarry_facing_axis(corners) >= 0 ? (uint32_t)kept++ : QUARRY_NO_INDEX;
    }
    whole->triangle_count = kept;
    return true;
}

typedef struct {
    const uint32_t *places;
    quarry_grid_visit *visit;
    void *user;
} relay;

static bool relay_triangle(void *user, uint32_t triangle, const vec3s corners[3]) {
    (void)corners;
    const relay *to = user;
    return to->places[triangle] == QUARRY_NO_INDEX || to->visit(to->user, to->places[triangle]);
}

bool quarry_grid_in_box(const quarry_grid *grid, quarry_box box, quarry_grid_visit *visit,
                        void *user) {
    double step = ldexp(1.0, grid->exponent);
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = (float)((box.min.raw[axis] - 1.0) * step);
        box.max.raw[axis] = (float)((box.max.raw[axis] + 1.0) * step);
    }
    return quarry_rays_in_box(grid->rays, box, relay_triangle, &(relay){grid->places, visit, user});
}

typedef struct {
    quarry_grid *grid;
    bool *moved; /* by triangle: snapping changed it */
    size_t capacity;
    uint32_t triangle;
    quarry_job *job;
} recount;

static bool add_pair(recount *work, uint32_t first, uint32_t second) {
    quarry_crossings *found = &work->grid->crossings;
    if (!quarry_reserve(&found->pairs, &work->capacity, found->count + 1, sizeof *found->pairs,
                        work->job))
        return false;
    found->pairs[found->count][0] = first;
    found->pairs[found->count++][1] = second;
    return true;
}

static void get_corners(vec3s corners[3], const quarry_mesh *mesh, uint32_t triangle) {
    for (int i = 0; i < 3; i++)
        corners[i] = quarry_mesh_corner(mesh, triangle, i);
}

static bool test_pair(void *user, uint32_t other) {
    recount *work = user;
    if (work->moved[other] && other <= work->triangle)
        return true;
    vec3s first[3], second[3];
    get_corners(first, &work->grid->mesh, work->triangle);
    get_corners(second, &work->grid->mesh, other);
    return !quarry_triangles_cross(first, second) || add_pair(work, work->triangle, other);
}

static bool carry_crossings(quarry_grid *grid, const quarry_mesh *input,
                            const quarry_crossings *crossings, quarry_job *job) {
    size_t count = grid->mesh.triangle_count;
    recount work = {grid, quarry_alloc(count, sizeof(bool), job), .job = job};
    bool ok = work.moved != NULL;
    double step = ldexp(1.0, grid->exponent);
    for (size_t t = 0; ok && t < count; t++)
        for (int i = 0; i < 9; i++)
            work.moved[t] |= step * quarry_mesh_corner(&grid->mesh, t, i / 3).raw[i % 3] !=
                             quarry_mesh_corner(input, grid->originals[t], i / 3).raw[i % 3];
    for (size_t i = 0; ok && i < crossings->count; i++) {
        uint32_t a = grid->places[crossings->pairs[i][0]], b = grid->places[crossings->pairs[i][1]];
        if (a != QUARRY_NO_INDEX && b != QUARRY_NO_INDEX && !work.moved[a] && !work.moved[b])
            ok = add_pair(&work, a, b);
    }
    for (; ok && work.triangle < count; work.triangle++) {
        if (!work.moved[work.triangle])
            continue;
        vec3s corners[3];
        get_corners(corners, &grid->mesh, work.triangle);
        ok = quarry_grid_in_box(grid, quarry_box_around(corners, 3), test_pair, &work) &&
             quarry_progress(job, NULL, 0.0f);
    }
    quarry_free(work.moved);
    return ok;
}

bool quarry_grid_create(quarry_grid *grid, const quarry_mesh *input, const quarry_rays *rays,
                        const quarry_crossings *crossings, quarry_job *job) {
    *grid = (quarry_grid){.rays = rays};
    return snap_to_grid(grid, input, job) && check_closed(&grid->mesh, job) &&
           drop_flat_triangles(grid, job) && carry_crossings(grid, input, crossings, job);
}

void quarry_grid_release(quarry_grid *grid) {
    quarry_mesh_release(&grid->mesh);
    quarry_free(grid->originals);
    quarry_free(grid->places);
    quarry_free(grid->crossings.pairs);
}
