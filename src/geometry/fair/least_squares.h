/* Sparse linear least squares by Cholesky factorisation of the normal equations. */
#pragma once

#include "base/memory.h"

/* Entries at the same place add up. */
typedef struct {
    int row_count, column_count, entry_count;
    int *rows, *columns;
    double *values;
} quarry_sparse;

/* Finds the x that makes |matrix x - targets| least, for three sets of targets at once: `targets`
 * has three numbers a row, and `solution` three a column. Fails with QUARRY_BAD_MESH if the columns
 * depend on each other. */
bool quarry_least_squares(double *solution, const quarry_sparse *matrix, const double *targets,
                          quarry_job *job);
