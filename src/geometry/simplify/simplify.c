/* Works in passes rather than from a heap: each ranks every edge roughly by cost, then collapses
 * the cheapest whose ends are still untouched. */
#include "geometry/simplify/simplify.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "geometry/simplify/collapse.h"
#include "geometry/simplify/collapse_plan.h"
#include "geometry/simplify/collapse_start.h"

/* A cost's rank is its exponent and two more bits. Edges of one rank stay in memory order. */
enum {
    RANK_SHIFT = 21,
    RANK_COUNT = 1 << (31 - RANK_SHIFT)
};

/* A pass considers this share of the edges at most: more is faster, and fewer is closer. */
static const double PASS_SHARE = 0.3;
static const double LAST_PASS_SHARE = 0.02;

typedef struct {
    quarry_collapser collapser;
    quarry_mesh mesh;
    double scale; /* a power of two, so a point that stays gets its exact position back */
    uint32_t *ranks;
    quarry_scratch scratch;
} simplifier;

/* Numbers the welded positions in order of use, which keeps neighbours close in memory. */
static bool make_points(simplifier *work, quarry_job *job) {
    quarry_collapser *collapser = &work->collapser;
    const quarry_mesh *mesh = &work->mesh;
    collapser->corner_points = quarry_welded_indices(mesh, job);
    uint32_t *numbers = quarry_scratch_alloc(&work->scratch, mesh->vertex_count, 4, job);
    if (!collapser->corner_points || !numbers)
        return false;

    quarry_box bounds = quarry_empty_box();
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uint32_t vertex = collapser->corner_points[corner];
        if (numbers[vertex] == 0) {
            numbers[vertex] = (uint32_t)++collapser->point_count;
            bounds = quarry_box_with(bounds, mesh->positions[vertex]);
        }
        collapser->corner_points[corner] = numbers[vertex] - 1;
    }
    int exponent = 0;
    frexpf(glms_vec3_max(quarry_box_size(bounds)), &exponent);
    work->scale = ldexp(1.0, -quarry_clamp(exponent, -100, 100));
    collapser->bounds = (quarry_box){glms_vec3_scale(bounds.min, work->scale),
                                     glms_vec3_scale(bounds.max, work->scale)};

    collapser->points = quarry_scratch_alloc(&work->scratch, collapser->point_count,
                                             sizeof *collapser->points, job);
    if (!collapser->points)
        return false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (numbers[vertex] != 0)
            collapser->points[numbers[vertex] - 1].position =
                glms_vec3_scale(mesh->positions[vertex], work->scale);
    }
    return true;
}

static void drop_removed_triangles(quarry_collapser *collapser) {
    quarry_mesh *mesh = collapser->mesh;
    uint32_t *points = collapser->corner_points;
    size_t kept = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        if (points[3 * triangle] == QUARRY_NO_INDEX || quarry_is_collapsed(points, triangle))
            continue;
        for (int corner = 0; corner < 3; corner++) {
            points[3 * kept + corner] = points[3 * triangle + corner];
            mesh->indices[3 * kept + corner] = mesh->indices[3 * triangle + corner];
        }
        if (mesh->triangle_materials)
            mesh->triangle_materials[kept] = mesh->triangle_materials[triangle];
        kept++;
    }
    mesh->triangle_count = collapser->triangles_left = kept;
}

static bool find_rings(quarry_collapser *collapser, quarry_job *job) {
    quarry_lists_release(&collapser->rings);
    quarry_triangles triangles = {collapser->corner_points, collapser->triangles_left,
                                  collapser->point_count};
    if (!quarry_vertex_corners(&collapser->rings, triangles, job))
        return false;
    quarry_count_wedges(collapser, quarry_threads(job));
    return true;
}

static float turn_of(const quarry_mesh *mesh, size_t triangle) {
    const uint32_t *corners = mesh->indices + 3 * triangle;
    return quarry_uv_turn(mesh->uvs[corners[0]], mesh->uvs[corners[1]], mesh->uvs[corners[2]]);
}

/* Where a texture is mirrored, both halves share the vertices of the fold. Parting those makes it a
 * seam, which no triangle will come to straddle. */
static bool part_mirrored_uvs(simplifier *work, quarry_job *job) {
    quarry_mesh *mesh = &work->mesh;
    size_t count = mesh->vertex_count, corner_count = 3 * mesh->triangle_count, added = 0;
    bool *upright = quarry_scratch_alloc(&work->scratch, count, sizeof *upright, job);
    bool *mirrored = quarry_scratch_alloc(&work->scratch, count, 2 * sizeof *mirrored, job);
    uint32_t *copies = quarry_scratch_alloc(&work->scratch, count, sizeof *copies, job);
    if (!upright || !mirrored || !copies)
        return false;
    for (size_t corner = 0; corner < corner_count; corner++) {
        float turn = turn_of(mesh, corner / 3);
        upright[mesh->indices[corner]] |= turn <= 0.0f;
        mirrored[mesh->indices[corner]] |= turn > 0.0f;
    }
    for (size_t vertex = 0; vertex < count; vertex++)
        copies[vertex] = (uint32_t)(upright[vertex] && mirrored[vertex] ? count + added++ : vertex);
    if (!quarry_mesh_grow(mesh, added, 0, job))
        return false;
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (copies[vertex] != vertex) {
            quarry_mesh_copy_vertex(mesh, copies[vertex], vertex);
            mirrored[copies[vertex]] = true;
            mirrored[vertex] = false;
        }
    }
    for (size_t corner = 0; corner < corner_count; corner++)
        if (turn_of(mesh, corner / 3) > 0.0f)
            mesh->indices[corner] = copies[mesh->indices[corner]];
    work->collapser.mirrored = mirrored;
    return true;
}

static bool start(simplifier *work, const quarry_mesh *mesh, quarry_job *job) {
    quarry_mesh bare = *mesh;
    bare.texture_count = bare.material_count = 0;
    quarry_collapser *collapser = &work->collapser;
    collapser->mesh = &work->mesh;
    if (!quarry_mesh_copy(&work->mesh, &bare, job) ||
        (mesh->uvs && !part_mirrored_uvs(work, job)) || !make_points(work, job))
        return false;
    drop_removed_triangles(collapser);

    size_t corner_count = 3 * collapser->triangles_left;
    work->ranks = quarry_scratch_alloc(&work->scratch, corner_count, sizeof *work->ranks, job);
    collapser->corner_sides = quarry_scratch_alloc(&work->scratch, corner_count, 1, job);
    collapser->marks = quarry_scratch_alloc(&work->scratch, collapser->point_count, 4, job);
    if (!work->ranks || !collapser->corner_sides || !collapser->marks ||
        !find_rings(collapser, job))
        return false;
    quarry_survey_points(collapser, quarry_threads(job));
    return true;
}

static uint32_t rank_of(const quarry_collapser *collapser, uint32_t edge) {
    uint32_t from = collapser->corner_points[edge];
    uint32_t to = collapser->corner_points[quarry_next_corner(edge)];
    if (from > to && !(collapser->points[from].irregular && collapser->points[to].irregular))
        return QUARRY_NO_INDEX; /* its twin stands for it */
    float cost = quarry_plan_collapse(collapser, edge).cost;
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return (bits >> RANK_SHIFT) % RANK_COUNT;
}

static void collapse_cheapest(quarry_collapser *collapser, const quarry_lists *ranked,
                              size_t target, bool keep_shape) {
    size_t edge_count = ranked->starts[RANK_COUNT];
    double surplus = (double)(collapser->triangles_left - target);
    double allowance = fmin(PASS_SHARE * edge_count, surplus + LAST_PASS_SHARE * edge_count);
    for (size_t i = 0; i < edge_count && allowance > 0 && collapser->triangles_left > target; i++) {
        uint32_t edge = ranked->items[i];
        const uint32_t *points = collapser->corner_points;
        bool busy = quarry_corner_is_removed(collapser, edge) ||
                    collapser->points[points[edge]].touched ||
                    collapser->points[points[quarry_next_corner(edge)]].touched;
        /* A refused edge is not counted, or cheap ones that can never go would stall the work. */
        if (busy || quarry_collapse(collapser, edge, keep_shape))
            allowance--;
    }
    for (size_t point = 0; point < collapser->point_count; point++)
        collapser->points[point].touched = false;
}

static bool run_pass(simplifier *work, size_t target, bool keep_shape, quarry_job *job) {
    quarry_collapser *collapser = &work->collapser;
    size_t corner_count = 3 * collapser->triangles_left;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (size_t edge = 0; edge < corner_count; edge++)
        work->ranks[edge] = rank_of(collapser, (uint32_t)edge);

    quarry_lists ranked = {0};
    if (!quarry_lists_by_key(&ranked, work->ranks, corner_count, RANK_COUNT, job))
        return false;
    collapse_cheapest(collapser, &ranked, target, keep_shape);
    quarry_lists_release(&ranked);
    drop_removed_triangles(collapser);
    return find_rings(collapser, job);
}

static bool run_passes(simplifier *work, size_t target, quarry_job *job) {
    const quarry_collapser *collapser = &work->collapser;
    size_t at_first = collapser->triangles_left;
    bool keep_shape = true;
    while (collapser->triangles_left > target) {
        size_t before = collapser->triangles_left;
        float done = (float)(at_first - before) / (float)(at_first - target);
        if (!quarry_progress(job, "Simplifying", done) || !run_pass(work, target, keep_shape, job))
            return false;
        bool stalled = collapser->triangles_left == before;
        if (stalled && !keep_shape)
            break;
        keep_shape = keep_shape && !stalled;
    }
    return true;
}

/* Swaps the result into `mesh`, which keeps its materials and textures. */
static bool finish(simplifier *work, quarry_mesh *mesh, quarry_job *job) {
    const quarry_collapser *collapser = &work->collapser;
    quarry_mesh *result = &work->mesh;
    for (size_t corner = 0; corner < 3 * result->triangle_count; corner++) {
        vec3s position = collapser->points[collapser->corner_points[corner]].position;
        result->positions[result->indices[corner]] = glms_vec3_scale(position, 1.0 / work->scale);
    }
    if (!quarry_mesh_drop_unused_vertices(result, job))
        return false;

    quarry_mesh old = *mesh;
    *mesh = *result;
    mesh->materials = old.materials;
    mesh->material_count = old.material_count;
    mesh->textures = old.textures;
    mesh->texture_count = old.texture_count;
    old.materials = result->materials;
    old.textures = result->textures;
    old.material_count = old.texture_count = 0;
    *result = old;
    return true;
}

bool quarry_simplify(quarry_mesh *mesh, size_t triangle_count, float *error, quarry_job *job) {
    simplifier work = {.scale = 1.0};
    bool ok = mesh->triangle_count <= triangle_count ||
              (start(&work, mesh, job) && run_passes(&work, triangle_count, job) &&
               finish(&work, mesh, job));
    if (ok && error)
        *error = (float)(sqrtf(work.collapser.worst_error) / work.scale);

    quarry_lists_release(&work.collapser.rings);
    quarry_free(work.collapser.corner_points);
    quarry_mesh_release(&work.mesh);
    quarry_scratch_free(&work.scratch);
    return ok;
}
