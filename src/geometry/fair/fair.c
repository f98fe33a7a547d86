#include "geometry/fair/fair.h"

#include "base/text.h"
#include "geometry/fair/fair_system.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/sets.h"
#include "geometry/mesh/weld.h"

enum {
    FEWEST_PINS = 3, /* a piece that fewer hold would shrink to a point or a line */
    MOST_FREE_VERTICES = 500000,
};

typedef struct {
    quarry_mesh *mesh;
    uint32_t *welded; /* for each vertex, the first at its position */
    uint32_t *indices;
    bool *is_free, *on_border;
    uint32_t *unknowns;
    quarry_fair_problem problem;
    quarry_fair_report report;
    quarry_scratch scratch;
} fairing;

bool quarry_fair_region_parse(quarry_fair_region *region, const char *text, quarry_job *job) {
    double numbers[4];
    if (quarry_parse_numbers(text, numbers, 4) != 4 || numbers[3] <= 0.0)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--fair takes X,Y,Z,RADIUS with a radius above zero, such as "
                           "0,0.7,0.1,0.05, not \"%s\"",
                           text);
    *region = (quarry_fair_region){quarry_vec3(numbers[0], numbers[1], numbers[2]), numbers[3]};
    return true;
}

static bool weld(fairing *work, quarry_job *job) {
    const quarry_mesh *mesh = work->mesh;
    size_t count = mesh->vertex_count;
    work->welded = quarry_scratch_alloc(&work->scratch, count, sizeof(uint32_t), job);
    work->unknowns = quarry_scratch_alloc(&work->scratch, count, sizeof(uint32_t), job);
    work->is_free = quarry_scratch_alloc(&work->scratch, count, sizeof(bool), job);
    work->on_border = quarry_scratch_alloc(&work->scratch, count, sizeof(bool), job);
    work->indices =
        quarry_scratch_alloc(&work->scratch, mesh->triangle_count, 3 * sizeof(uint32_t), job);
    if (!work->welded || !work->unknowns || !work->is_free || !work->on_border || !work->indices ||
        !quarry_weld_map(work->welded, mesh->positions, count, job))
        return false;

    size_t kept = 0;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        for (int i = 0; i < 3; i++)
            work->indices[3 * kept + i] = work->welded[mesh->indices[3 * triangle + i]];
        kept += !quarry_is_collapsed(work->indices, kept);
    }
    work->problem = (quarry_fair_problem){
        {work->indices, kept, count}, mesh->positions, work->on_border, work->unknowns, 0};
    return true;
}

static bool find_borders(fairing *work, quarry_job *job) {
    uint32_t *rings = quarry_edge_rings(work->problem.triangles, job);
    if (!rings)
        return false;
    for (uint32_t edge = 0; edge < 3 * work->problem.triangles.triangle_count; edge++) {
        if (rings[edge] == edge) {
            work->on_border[work->indices[edge]] = true;
            work->on_border[work->indices[quarry_next_corner(edge)]] = true;
        }
    }
    quarry_free(rings);
    return true;
}

static void free_region(fairing *work, quarry_fair_region region, quarry_job *job) {
    float nearest = INFINITY;
    for (size_t corner = 0; corner < 3 * work->problem.triangles.triangle_count; corner++) {
        uint32_t vertex = work->indices[corner];
        float distance = glms_vec3_distance(work->mesh->positions[vertex], region.centre);
        nearest = glm_min(nearest, distance);
        work->is_free[vertex] |= distance <= region.radius && !work->on_border[vertex];
    }
    if (nearest > region.radius)
        quarry_warn(job, "nothing to fair within %g of %g,%g,%g: the nearest vertex is %g away",
                    region.radius, region.centre.x, region.centre.y, region.centre.z, nearest);
}

typedef struct {
    uint32_t vertices[FEWEST_PINS];
    int count;
} pin_set;

static void add_pin(pin_set *pins, uint32_t vertex) {
    for (int i = 0; i < pins->count; i++) {
        if (pins->vertices[i] == vertex)
            return;
    }
    if (pins->count < FEWEST_PINS)
        pins->vertices[pins->count++] = vertex;
}

/* Numbers the free vertices, but for those in pieces that too little holds in place. */
static bool number_unknowns(fairing *work, quarry_job *job) {
    size_t count = work->mesh->vertex_count;
    uint32_t corner_count = 3 * (uint32_t)work->problem.triangles.triangle_count;
    uint32_t *pieces = quarry_scratch_alloc(&work->scratch, count, sizeof *pieces, job);
    pin_set *pins = quarry_scratch_alloc(&work->scratch, count, sizeof *pins, job);
    if (!pieces || !pins)
        return false;

    quarry_sets_reset(pieces, count);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        uint32_t next = work->indices[quarry_next_corner(corner)];
        if (work->is_free[work->indices[corner]] && work->is_free[next])
            quarry_sets_join(pieces, work->indices[corner], next);
    }
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        uint32_t next = work->indices[quarry_next_corner(corner)];
        if (work->is_free[work->indices[corner]] && !work->is_free[next])
            add_pin(&pins[quarry_sets_root(pieces, work->indices[corner])], next);
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        uint32_t piece = quarry_sets_root(pieces, vertex);
        bool held = pins[piece].count == FEWEST_PINS;
        work->unknowns[vertex] = held ? (uint32_t)work->problem.unknown_count++ : QUARRY_NO_INDEX;
        work->report.loose_pieces += work->is_free[vertex] && !held && piece == vertex;
    }
    return true;
}

/* Moves the vertices, and gives those of every triangle that changed new normals. */
static bool apply(fairing *work, const double *moves, quarry_job *job) {
    quarry_mesh *mesh = work->mesh;
    vec3s *normals = quarry_scratch_alloc(&work->scratch, mesh->vertex_count, sizeof(vec3s), job);
    if (!normals)
        return false;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        size_t unknown = work->unknowns[work->welded[vertex]];
        if (unknown == QUARRY_NO_INDEX)
            continue;
        vec3s move =
            quarry_vec3(moves[3 * unknown], moves[3 * unknown + 1], moves[3 * unknown + 2]);
        mesh->positions[vertex] = glms_vec3_add(mesh->positions[vertex], move);
        work->report.farthest_move = glm_max(work->report.farthest_move, glms_vec3_norm(move));
    }
    work->report.moved_vertices = work->problem.unknown_count;
    if (!mesh->normals)
        return true;

    quarry_vertex_normals(normals, mesh->positions, work->problem.triangles);
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        if (work->unknowns[work->welded[mesh->indices[corner]]] == QUARRY_NO_INDEX)
            continue;
        for (int i = 0; i < 3; i++) {
            uint32_t vertex = mesh->indices[corner - corner % 3 + i];
            mesh->normals[vertex] = normals[work->welded[vertex]];
        }
    }
    return true;
}

static bool solve(fairing *work, quarry_job *job) {
    size_t count = work->problem.unknown_count;
    if (count == 0)
        return true;
    if (count > MOST_FREE_VERTICES)
        return quarry_fail(job, QUARRY_TOO_LARGE,
                           "--fair covers %zu vertices, and the limit is %d: use a smaller radius",
                           count, MOST_FREE_VERTICES);
    double *moves = quarry_scratch_alloc(&work->scratch, count, 3 * sizeof *moves, job);
    if (!moves || !quarry_progress(job, "Fairing", 0.0f))
        return false;
    if (!quarry_fair_solve(moves, &work->problem, job))
        return quarry_blame(job, "--fair");
    return apply(work, moves, job);
}

bool quarry_fair(quarry_mesh *mesh, const quarry_fair_region *regions, size_t region_count,
                 quarry_fair_report *report, quarry_job *job) {
    fairing work = {.mesh = mesh};
    bool ok = true;
    if (region_count > 0) {
        ok = weld(&work, job) && find_borders(&work, job);
        for (size_t i = 0; ok && i < region_count; i++)
            free_region(&work, regions[i], job);
        ok = ok && number_unknowns(&work, job) && solve(&work, job);
    }
    if (ok && work.report.loose_pieces > 0)
        quarry_warn(job,
                    "--fair left alone %zu piece%s that nothing outside the radius holds in place",
                    work.report.loose_pieces, work.report.loose_pieces == 1 ? "" : "s");
    if (report)
        *report = work.report;
    quarry_scratch_free(&work.scratch);
    return ok;
}
