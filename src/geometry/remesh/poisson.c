/* Cascadic multigrid, as in Kazhdan and Hoppe's solver: each level starts from the one before, and
 * exists only near the surface. All of the work is in the units of the finest grid's cells. */
#include "geometry/remesh/poisson.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"
#include "geometry/remesh/contour.h"
#include "geometry/remesh/poisson_level.h"
#include "geometry/remesh/recolor.h"

enum {
    MOST_LEVELS = QUARRY_POISSON_MAX_DEPTH - QUARRY_POISSON_MIN_DEPTH + 1,
    GRID_WIDTHS = 2, /* of the model: room for the patch over a wide opening */
    COARSEST_ROUNDS = 60,
    FINEST_ROUNDS = 4,
};

/* In cells. A thinner wall could pass between the nodes, so it is thickened to this. */
static const float THINNEST_WALL = 1.5f;
static const float COLOR_REACH = 2.0f;
static const float RAY_CLEARANCE = 1e-3f;
static const double SMALLEST_PART = 8.0;

typedef struct {
    int depth;
    vec3s centre; /* of the model, which lies in the middle of the grid */
    float cell_size, middle;
    quarry_mesh faces; /* owns its positions alone */
    quarry_rays *rays;
    float *lifts;
    quarry_sparse_grid bands[MOST_LEVELS];
} reconstruction;

static bool fail_empty(quarry_job *job) {
    return quarry_fail(job, QUARRY_BAD_MESH,
                       "its faces enclose nothing, so there is no solid to reconstruct");
}

static bool place_in_grid(reconstruction *work, const quarry_mesh *faces, quarry_job *job) {
    quarry_box bounds = quarry_empty_box();
    for (size_t corner = 0; corner < 3 * faces->triangle_count; corner++)
        bounds = quarry_box_with(bounds, faces->positions[faces->indices[corner]]);
    work->centre = quarry_box_centre(bounds);
    work->cell_size = ldexpf(glms_vec3_max(quarry_box_size(bounds)), -work->depth);
    work->middle = ldexpf(0.5f * GRID_WIDTHS, work->depth);
    if (!isnormal(work->cell_size))
        return fail_empty(job);

    work->faces = *faces;
    work->faces.positions = quarry_alloc(faces->vertex_count, sizeof(vec3s), job);
    if (!work->faces.positions)
        return false;
    for (size_t vertex = 0; vertex < faces->vertex_count; vertex++) {
        vec3s offset = glms_vec3_sub(faces->positions[vertex], work->centre);
        work->faces.positions[vertex] =
            glms_vec3_adds(glms_vec3_divs(offset, work->cell_size), work->middle);
    }
    return true;
}

static bool lift_thin_walls(reconstruction *work, quarry_job *job) {
    const quarry_mesh *faces = &work->faces;
    work->rays = quarry_rays_create(faces, job);
    work->lifts = work->rays ? quarry_alloc(faces->triangle_count, sizeof(float), job) : NULL;
    if (!work->lifts)
        return false;
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 1024)
    for (size_t triangle = 0; triangle < faces->triangle_count; triangle++) {
        vec3s inward = glms_vec3_normalize(quarry_mesh_area_normal(faces, triangle));
        inward = glms_vec3_negate(inward);
        vec3s origin = glms_vec3_scale(inward, RAY_CLEARANCE);
        for (int corner = 0; corner < 3; corner++)
            origin = quarry_along(origin, quarry_mesh_corner(faces, triangle, corner), 1.0f / 3.0f);
        quarry_hit hit = quarry_rays_hit(work->rays, origin, inward, THINNEST_WALL);
        if (hit.triangle != QUARRY_NO_INDEX && hit.back)
            work->lifts[triangle] = 0.5f * (THINNEST_WALL - hit.distance);
    }
    return true;
}

static bool solve_levels(reconstruction *work, quarry_job *job) {
    quarry_oriented_points points = {0};
    bool ok = true;
    for (int depth = QUARRY_POISSON_MIN_DEPTH; ok && depth <= work->depth; depth++) {
        quarry_sparse_grid *grid = &work->bands[depth - QUARRY_POISSON_MIN_DEPTH];
        const quarry_sparse_grid *coarser = grid == work->bands ? NULL : grid - 1;
        float scale = ldexpf(1.0f, depth - work->depth);
        /* A level costs a quarter of the next, so it can afford more rounds. */
        int rounds = coarser ? FINEST_ROUNDS * (1 + work->depth - depth) : COARSEST_ROUNDS;
        ok = quarry_progress(job, "Remeshing", 0.25f * scale) &&
             quarry_sample_faces(&points, &work->faces, work->lifts, scale, job) &&
             quarry_sparse_grid_create(grid, coarser, GRID_WIDTHS << depth, job) &&
             quarry_poisson_level(grid, &points, rounds, job);
    }
    quarry_free(points.items);
    return ok;
}

/* Stray faces leave specks outside and bubbles within, whose volume is below zero. */
static bool drop_specks(quarry_mesh *solid, quarry_job *job) {
    quarry_scratch scratch = {0};
    size_t count = solid->triangle_count;
    size_t part_count = 0;
    uint32_t *parts = quarry_scratch_alloc(&scratch, count, sizeof *parts, job);
    bool *keep = quarry_scratch_alloc(&scratch, count, sizeof *keep, job);
    bool ok =
        parts && keep && quarry_label_parts(parts, &part_count, quarry_mesh_triangles(solid), job);
    double *volumes = ok ? quarry_scratch_alloc(&scratch, part_count, sizeof *volumes, job) : NULL;
    if (volumes) {
        for (size_t i = 0; i < count; i++)
            volumes[parts[i]] += quarry_cone_volume(
                solid->positions[0], quarry_mesh_corner(solid, i, 0),
                quarry_mesh_corner(solid, i, 1), quarry_mesh_corner(solid, i, 2));
        for (size_t i = 0; i < count; i++)
            keep[i] = volumes[parts[i]] >= SMALLEST_PART;
    }
    ok = volumes && quarry_mesh_keep_triangles(solid, keep, job);
    quarry_scratch_free(&scratch);
    return ok && (solid->triangle_count > 0 || fail_empty(job));
}

/* Taubin's smoothing, which does not shrink: evens out the slivers and the ripple of the grid. */
static bool relax_vertices(quarry_mesh *solid, quarry_job *job) {
    static const float STEPS[] = {0.6f, -0.62f, 0.6f, -0.62f};
    vec4s *pulls = quarry_alloc(solid->vertex_count, sizeof *pulls, job);
    if (!pulls)
        return false;
    for (size_t step = 0; step < QUARRY_COUNT(STEPS); step++) {
        for (uint32_t corner = 0; corner < 3 * solid->triangle_count; corner++) {
            uint32_t vertex = solid->indices[corner];
            vec3s neighbour = solid->positions[solid->indices[quarry_next_corner(corner)]];
            vec3s span = glms_vec3_sub(neighbour, solid->positions[vertex]);
            pulls[vertex] = glms_vec4_add(pulls[vertex], glms_vec4(span, 1.0f));
        }
        for (size_t vertex = 0; vertex < solid->vertex_count; vertex++) {
            solid->positions[vertex] = quarry_along(
                solid->positions[vertex], glms_vec3(pulls[vertex]), STEPS[step] / pulls[vertex].w);
            pulls[vertex] = glms_vec4_zero();
        }
    }
    quarry_free(pulls);
    return true;
}

static bool finish(quarry_mesh *solid, const reconstruction *work, quarry_job *job) {
    solid->normals = quarry_alloc(solid->vertex_count, sizeof *solid->normals, job);
    if (!solid->normals)
        return false;
    quarry_vertex_normals(solid->normals, solid->positions, quarry_mesh_triangles(solid));
    if (quarry_has_color(&work->faces) &&
        !quarry_recolor(solid, &work->faces, work->rays, COLOR_REACH, job))
        return false;
    for (size_t vertex = 0; vertex < solid->vertex_count; vertex++) {
        vec3s offset = glms_vec3_subs(solid->positions[vertex], work->middle);
        solid->positions[vertex] = quarry_along(work->centre, offset, work->cell_size);
    }
    return true;
}

bool quarry_poisson(quarry_mesh *solid, const quarry_mesh *faces, int depth, quarry_job *job) {
    *solid = (quarry_mesh){0};
    if (depth < QUARRY_POISSON_MIN_DEPTH || depth > QUARRY_POISSON_MAX_DEPTH)
        return quarry_fail(job, QUARRY_BAD_OPTION, "the depth must be from %d to %d, not %d",
                           QUARRY_POISSON_MIN_DEPTH, QUARRY_POISSON_MAX_DEPTH, depth);
    reconstruction work = {.depth = depth};
    bool ok = place_in_grid(&work, faces, job) && lift_thin_walls(&work, job) &&
              solve_levels(&work, job) && quarry_progress(job, "Remeshing", 0.6f) &&
              quarry_contour(solid, &work.bands[depth - QUARRY_POISSON_MIN_DEPTH], job);
    for (int level = 0; level < MOST_LEVELS; level++)
        quarry_sparse_grid_release(&work.bands[level]);
    ok = ok && quarry_progress(job, "Remeshing", 0.8f) && drop_specks(solid, job) &&
         relax_vertices(solid, job) && finish(solid, &work, job);

    quarry_free(work.lifts);
    quarry_rays_free(work.rays);
    quarry_free(work.faces.positions);
    if (!ok)
        quarry_mesh_release(solid);
    return ok;
}
