#include "geometry/fair/least_squares.h"

#include "geometry/fair/cholesky.h"
#include "geometry/mesh/topology.h"

#include <limits.h>

enum {
    AXES = 3
};

typedef struct {
    const quarry_sparse *matrix;
    quarry_lists by_row, by_column; /* of entries */
    int *slots;                     /* where each row last went in the product, plus one */
} product;

/* Fills the starts, and the rows and values if they are there. */
static bool multiply(quarry_compressed *normal, const product *work, quarry_job *job) {
    const quarry_sparse *matrix = work->matrix;
    memset(work->slots, 0, normal->size * sizeof *work->slots);
    int count = 0;
    for (int column = 0; column < normal->size; column++) {
        if (count > INT_MAX - normal->size)
            return quarry_fail_memory(job);
        const uint32_t *span = &work->by_column.starts[column];
        for (uint32_t i = span[0]; i < span[1]; i++) {
            uint32_t entry = work->by_column.items[i];
            const uint32_t *row_span = &work->by_row.starts[matrix->rows[entry]];
            for (uint32_t j = row_span[0]; j < row_span[1]; j++) {
                uint32_t other = work->by_row.items[j];
                int row = matrix->columns[other];
                if (work->slots[row] <= normal->starts[column])
                    work->slots[row] = ++count;
                if (!normal->rows)
                    continue;
                normal->rows[work->slots[row] - 1] = row;
                normal->values[work->slots[row] - 1] +=
                    matrix->values[entry] * matrix->values[other];
            }
        }
        normal->starts[column + 1] = count;
    }
    return true;
}

/* The transpose of the matrix times the matrix. */
static bool make_normal_matrix(quarry_compressed *normal, const quarry_sparse *matrix,
                               quarry_scratch *scratch, quarry_job *job) {
    int size = matrix->column_count;
    *normal = (quarry_compressed){.size = size};
    normal->starts = quarry_scratch_alloc(scratch, size + 1, sizeof(int), job);
    product work = {matrix, .slots = quarry_scratch_alloc(scratch, size, sizeof(int), job)};
    bool ok = normal->starts && work.slots &&
              quarry_lists_by_key(&work.by_row, (const uint32_t *)matrix->rows, matrix->entry_count,
                                  matrix->row_count, job) &&
              quarry_lists_by_key(&work.by_column, (const uint32_t *)matrix->columns,
                                  matrix->entry_count, size, job) &&
              multiply(normal, &work, job);
    if (ok) {
        normal->rows = quarry_scratch_alloc(scratch, normal->starts[size], sizeof(int), job);
        normal->values = quarry_scratch_alloc(scratch, normal->starts[size], sizeof(double), job);
        ok = normal->rows && normal->values && multiply(normal, &work, job);
    }
    quarry_lists_release(&work.by_row);
    quarry_lists_release(&work.by_column);
    return ok;
}

static bool solve_axes(double *solution, const quarry_sparse *matrix, const double *targets,
                       const quarry_cholesky *cholesky, quarry_job *job) {
    size_t count = (size_t)matrix->column_count;
    double *vectors = quarry_alloc(AXES * count, sizeof *vectors, job);
    if (!vectors)
        return false;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int axis = 0; axis < AXES; axis++) {
        double *vector = vectors + axis * count;
        for (int i = 0; i < matrix->entry_count; i++)
            vector[cholesky->places[matrix->columns[i]]] +=
                matrix->values[i] * targets[AXES * (size_t)matrix->rows[i] + axis];
        quarry_cholesky_solve(cholesky, vector);
        for (size_t column = 0; column < count; column++)
            solution[AXES * column + axis] = vector[cholesky->places[column]];
    }
    quarry_free(vectors);
    return true;
}

bool quarry_least_squares(double *solution, const quarry_sparse *matrix, const double *targets,
                          quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_compressed normal;
    quarry_cholesky cholesky;
    bool ok = make_normal_matrix(&normal, matrix, &scratch, job) &&
              quarry_cholesky_factor(&cholesky, &normal, &scratch, job) &&
              solve_axes(solution, matrix, targets, &cholesky, job);
    quarry_scratch_free(&scratch);
    return ok;
}
