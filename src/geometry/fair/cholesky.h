/* Sparse Cholesky factorisation, in the approximate minimum degree order. */
#pragma once

#include "geometry/fair/matrix.h"

/* `matrix` holds both of its triangles, and no entry twice. The scratch owns the factor. Fails with
 * QUARRY_BAD_MESH unless the matrix is positive definite. */
bool quarry_cholesky_factor(quarry_cholesky *cholesky, const quarry_compressed *matrix,
                            quarry_scratch *scratch, quarry_job *job);

/* Solves in place. `vector` is in the order of `places`. */
void quarry_cholesky_solve(const quarry_cholesky *cholesky, double *vector);
