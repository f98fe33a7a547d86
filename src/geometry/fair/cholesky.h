/* The numeric half of a sparse Cholesky factorisation. CXSparse's own goes an entry at a time; this
 * one takes runs of columns with the same rows together, which lets it use vector instructions. */
#pragma once

#include "base/memory.h"

#include <cs.h>

/* Fills `factor`, whose arrays the scratch and the analysis own, as cs_di_chol would. Fails with
 * QUARRY_BAD_MESH unless the matrix is positive definite. */
bool quarry_cholesky(cs_di *factor, const cs_di *matrix, const cs_dis *analysis,
                     quarry_scratch *scratch, quarry_job *job);
