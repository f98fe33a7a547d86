/* With L the cotangent Laplacian and M the Voronoi areas, the energy is |M^-1/2 L x|^2, whose
 * normal equations are the bi-Laplacian L M^-1 L. */
#include "geometry/fair/fair_system.h"

#include "geometry/fair/least_squares.h"

/* Every triangle is treated as if its two short edges outreached the long one by this share of the
 * mean edge, which bounds the weights of slivers (Sharp and Crane's intrinsic mollification). */
static const double LEAST_SLACK = 1e-3;

typedef struct {
    const quarry_fair_problem *problem;
    uint32_t *rows; /* of each vertex whose curvature a free one changes, or QUARRY_NO_INDEX */
    double unit;    /* the mean edge length */
    double *areas;
    double *targets;
    quarry_sparse matrix;
} assembly;

static bool any_numbered(const uint32_t *numbers, const uint32_t *corners) {
    return numbers[corners[0]] != QUARRY_NO_INDEX || numbers[corners[1]] != QUARRY_NO_INDEX ||
           numbers[corners[2]] != QUARRY_NO_INDEX;
}

static double edge_length(const vec3s *positions, uint32_t a, uint32_t b) {
    vec3s span = glms_vec3_sub(positions[a], positions[b]);
    return sqrt((double)span.x * span.x + (double)span.y * span.y + (double)span.z * span.z);
}

/* A border has no curvature to speak of: its Laplacian points along the surface. */
static void number_rows(assembly *system) {
    const quarry_fair_problem *problem = system->problem;
    for (size_t vertex = 0; vertex < problem->triangles.vertex_count; vertex++)
        system->rows[vertex] = QUARRY_NO_INDEX;
    double total_length = 0.0;
    size_t edge_count = 0;
    for (size_t triangle = 0; triangle < problem->triangles.triangle_count; triangle++) {
        const uint32_t *corners = problem->triangles.indices + 3 * triangle;
        if (!any_numbered(problem->unknowns, corners))
            continue;
        for (int i = 0; i < 3; i++) {
            if (system->rows[corners[i]] == QUARRY_NO_INDEX && !problem->on_border[corners[i]])
                system->rows[corners[i]] = (uint32_t)system->matrix.row_count++;
            total_length += edge_length(problem->positions, corners[i], corners[(i + 1) % 3]);
            edge_count++;
        }
    }
    system->unit = total_length / (double)edge_count;
}

/* Gives each corner's cotangent and its share of the area (Meyer and others' mixed Voronoi). */
static void measure_triangle(const assembly *system, const uint32_t *corners, double cotangents[3],
                             double areas[3]) {
    double lengths[3];
    for (int i = 0; i < 3; i++)
        lengths[i] =
            edge_length(system->problem->positions, corners[(i + 1) % 3], corners[(i + 2) % 3]) /
            system->unit;
    double longest = fmax(lengths[0], fmax(lengths[1], lengths[2]));
    double slack = lengths[0] + lengths[1] + lengths[2] - 2.0 * longest;
    double squares[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] += fmax(LEAST_SLACK - slack, 0.0);
        squares[i] = lengths[i] * lengths[i];
    }

    double half = 0.5 * (lengths[0] + lengths[1] + lengths[2]);
    double area = sqrt(half * (half - lengths[0]) * (half - lengths[1]) * (half - lengths[2]));
    bool obtuse = false;
    for (int i = 0; i < 3; i++) {
        cotangents[i] = (squares[(i + 1) % 3] + squares[(i + 2) % 3] - squares[i]) / (4.0 * area);
        obtuse |= cotangents[i] < 0.0;
    }
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        if (obtuse)
            areas[i] = area * (cotangents[i] < 0.0 ? 0.5 : 0.25);
        else
            areas[i] = (squares[j] * cotangents[j] + squares[k] * cotangents[k]) / 8.0;
    }
}

static void add_entry(assembly *system, uint32_t row, uint32_t vertex, double value) {
    uint32_t column = system->problem->unknowns[vertex];
    if (column == QUARRY_NO_INDEX)
        return;
    quarry_sparse *matrix = &system->matrix;
    matrix->rows[matrix->entry_count] = (int)row;
    matrix->columns[matrix->entry_count] = (int)column;
    matrix->values[matrix->entry_count++] = value;
}

static void add_triangle(assembly *system, const uint32_t *corners) {
    const vec3s *positions = system->problem->positions;
    double cotangents[3];
    double areas[3];
    measure_triangle(system, corners, cotangents, areas);
    for (int i = 0; i < 3; i++) {
        uint32_t row = system->rows[corners[i]];
        if (row == QUARRY_NO_INDEX)
            continue;
        system->areas[row] += areas[i];
        add_entry(system, row, corners[i], -cotangents[(i + 1) % 3] - cotangents[(i + 2) % 3]);
        for (int step = 1; step <= 2; step++) {
            uint32_t neighbour = corners[(i + step) % 3];
            double weight = cotangents[(i + 3 - step) % 3];
            add_entry(system, row, neighbour, weight);
            vec3s span = glms_vec3_sub(positions[neighbour], positions[corners[i]]);
            for (int axis = 0; axis < 3; axis++)
                system->targets[3 * (size_t)row + axis] -= weight * span.raw[axis];
        }
    }
}

static void weigh_by_area(assembly *system) {
    quarry_sparse *matrix = &system->matrix;
    double *weights = system->areas;
    for (size_t row = 0; row < (size_t)matrix->row_count; row++) {
        weights[row] = 1.0 / sqrt(system->areas[row]);
        for (int axis = 0; axis < 3; axis++)
            system->targets[3 * row + axis] *= weights[row];
    }
    for (int i = 0; i < matrix->entry_count; i++)
        matrix->values[i] *= weights[matrix->rows[i]];
}

static bool assemble(assembly *system, quarry_scratch *scratch, quarry_job *job) {
    quarry_triangles triangles = system->problem->triangles;
    system->rows = quarry_scratch_alloc(scratch, triangles.vertex_count, sizeof(uint32_t), job);
    if (!system->rows)
        return false;
    number_rows(system);

    size_t most_entries = 0;
    for (size_t triangle = 0; triangle < triangles.triangle_count; triangle++)
        most_entries += any_numbered(system->rows, triangles.indices + 3 * triangle) ? 9 : 0;
    quarry_sparse *matrix = &system->matrix;
    matrix->rows = quarry_scratch_alloc(scratch, most_entries, sizeof(int), job);
    matrix->columns = quarry_scratch_alloc(scratch, most_entries, sizeof(int), job);
    matrix->values = quarry_scratch_alloc(scratch, most_entries, sizeof(double), job);
    system->areas = quarry_scratch_alloc(scratch, matrix->row_count, sizeof(double), job);
    system->targets = quarry_scratch_alloc(scratch, matrix->row_count, 3 * sizeof(double), job);
    if (!matrix->rows || !matrix->columns || !matrix->values || !system->areas || !system->targets)
        return false;

    for (size_t triangle = 0; triangle < triangles.triangle_count; triangle++) {
        if (any_numbered(system->rows, triangles.indices + 3 * triangle))
            add_triangle(system, triangles.indices + 3 * triangle);
    }
    weigh_by_area(system);
    return true;
}

bool quarry_fair_solve(double *moves, const quarry_fair_problem *problem, quarry_job *job) {
    assembly system = {.problem = problem, .matrix.column_count = (int)problem->unknown_count};
    quarry_scratch scratch = {0};
    bool ok = assemble(&system, &scratch, job) &&
              quarry_least_squares(moves, &system.matrix, system.targets, job);
    quarry_scratch_free(&scratch);
    return ok;
}
