/* After Liu, "The role of elimination trees in sparse factorization". Rows and columns are
 * numbered as in the factor, except where they index the matrix. */
#include "geometry/fair/symbolic.h"

#include <amd.h>
#include <limits.h>

typedef struct {
    const quarry_compressed *matrix;
    const int *order, *places;
    int *parents;
    int *marks; /* for each column, the last row whose walk passed it */
} analysis;

static void find_parents(const analysis *work) {
    int *ancestors = work->marks; /* short cuts up the tree so far */
    for (int row = 0; row < work->matrix->size; row++) {
        work->parents[row] = ancestors[row] = -1;
        const int *span = &work->matrix->starts[work->order[row]];
        for (int at = span[0]; at < span[1]; at++) {
            for (int column = work->places[work->matrix->rows[at]]; column >= 0 && column < row;) {
                int next = ancestors[column];
                ancestors[column] = row;
                if (next < 0)
                    work->parents[column] = row;
                column = next;
            }
        }
    }
}

/* A row of the factor has an entry in every column on the tree's paths up from the matrix's own
 * entries. Each advances that column's cursor, and is stored there if `lower` is not NULL. */
static void walk_rows(const analysis *work, int *cursors, const quarry_compressed *lower) {
    for (int row = 0; row < work->matrix->size; row++) {
        work->marks[row] = row;
        if (lower)
            lower->rows[cursors[row]] = row;
        cursors[row]++;
        const int *span = &work->matrix->starts[work->order[row]];
        for (int at = span[0]; at < span[1]; at++) {
            int first = work->places[work->matrix->rows[at]];
            if (first > row)
                continue;
            for (int column = first; work->marks[column] != row; column = work->parents[column]) {
                work->marks[column] = row;
                if (lower)
                    lower->rows[cursors[column]] = row;
                cursors[column]++;
            }
            if (lower)
                lower->values[cursors[first] - 1] = work->matrix->values[at];
        }
    }
}

bool quarry_cholesky_lay_out(quarry_cholesky *cholesky, int *parents,
                             const quarry_compressed *matrix, quarry_scratch *scratch,
                             quarry_job *job) {
    int size = matrix->size;
    quarry_compressed *lower = &cholesky->lower;
    *lower = (quarry_compressed){.size = size};
    lower->starts = quarry_scratch_alloc(scratch, size + 1, sizeof(int), job);
    cholesky->places = quarry_scratch_alloc(scratch, size, sizeof(int), job);
    int *order = quarry_scratch_alloc(scratch, size, sizeof(int), job);
    int *marks = quarry_scratch_alloc(scratch, size, sizeof(int), job);
    int *cursors = quarry_scratch_alloc(scratch, size, sizeof(int), job);
    if (!lower->starts || !cholesky->places || !order || !marks || !cursors)
        return false;
    if (amd_order(size, matrix->starts, matrix->rows, order, NULL, NULL) < AMD_OK)
        return quarry_fail_memory(job);
    for (int place = 0; place < size; place++)
        cholesky->places[order[place]] = place;

    const analysis work = {matrix, order, cholesky->places, parents, marks};
    find_parents(&work);
    walk_rows(&work, cursors, NULL);
    for (int column = 0; column < size; column++) {
        if (cursors[column] > INT_MAX - lower->starts[column])
            return quarry_fail_memory(job);
        lower->starts[column + 1] = lower->starts[column] + cursors[column];
        cursors[column] = lower->starts[column];
    }
    lower->rows = quarry_scratch_alloc(scratch, lower->starts[size], sizeof(int), job);
    lower->values = quarry_scratch_alloc(scratch, lower->starts[size], sizeof(double), job);
    if (!lower->rows || !lower->values)
        return false;
    walk_rows(&work, cursors, lower);
    return true;
}
