/* The half of a Cholesky factorisation that depends only on where the entries are. */
#pragma once

#include "geometry/fair/matrix.h"

/* Orders the columns, and lays out the factor with the matrix's values among zeros. `parents`
 * receives the elimination tree, in which a root has -1. */
bool quarry_cholesky_lay_out(quarry_cholesky *cholesky, int *parents,
                             const quarry_compressed *matrix, quarry_scratch *scratch,
                             quarry_job *job);
