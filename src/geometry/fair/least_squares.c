#include "geometry/fair/least_squares.h"

#include "geometry/fair/cholesky.h"

enum {
    AXES = 3,
    ORDER_BY_AMD = 1
};

/* The transpose of the matrix times the matrix, or NULL. */
static cs_di *normal_matrix(const quarry_sparse *matrix) {
    cs_di entries = {
        .nzmax = matrix->entry_count,
        .m = matrix->row_count,
        .n = matrix->column_count,
        .p = matrix->columns,
        .i = matrix->rows,
        .x = matrix->values,
        .nz = matrix->entry_count,
    };
    cs_di *compressed = cs_di_compress(&entries);
    cs_di *transposed = cs_di_dupl(compressed) ? cs_di_transpose(compressed, true) : NULL;
    cs_di *product = cs_di_multiply(transposed, compressed);
    cs_di_spfree(transposed);
    cs_di_spfree(compressed);
    return product;
}

static bool solve_axes(double *solution, const quarry_sparse *matrix, const double *targets,
                       const cs_di *factor, const int *places, quarry_job *job) {
    size_t count = (size_t)matrix->column_count;
    double *vectors = quarry_alloc(AXES * count, sizeof *vectors, job);
    if (!vectors)
        return false;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int axis = 0; axis < AXES; axis++) {
        double *vector = vectors + axis * count;
        for (int i = 0; i < matrix->entry_count; i++)
            vector[places[matrix->columns[i]]] +=
                matrix->values[i] * targets[AXES * (size_t)matrix->rows[i] + axis];
        cs_di_lsolve(factor, vector);
        cs_di_ltsolve(factor, vector);
        for (size_t column = 0; column < count; column++)
            solution[AXES * column + axis] = vector[places[column]];
    }
    quarry_free(vectors);
    return true;
}

bool quarry_least_squares(double *solution, const quarry_sparse *matrix, const double *targets,
                          quarry_job *job) {
    cs_di *normal = normal_matrix(matrix);
    cs_dis *analysis = cs_di_schol(ORDER_BY_AMD, normal);
    quarry_scratch scratch = {0};
    cs_di factor;
    bool ok = analysis ? quarry_cholesky(&factor, normal, analysis, &scratch, job) &&
                             solve_axes(solution, matrix, targets, &factor, analysis->pinv, job)
                       : quarry_fail_memory(job);
    quarry_scratch_free(&scratch);
    cs_di_sfree(analysis);
    cs_di_spfree(normal);
    return ok;
}
