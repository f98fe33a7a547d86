#pragma once

#include "base/memory.h"

/* A square matrix in compressed columns. */
typedef struct {
    int size;
    int *starts; /* size + 1 of them, into the rows and values */
    int *rows;
    double *values;
} quarry_compressed;

typedef struct {
    quarry_compressed lower; /* each column's rows rise, from the diagonal */
    int *places;             /* where each of the matrix's columns went */
} quarry_cholesky;
