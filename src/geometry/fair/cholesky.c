/* Left-looking and supernodal, after Ng and Peyton. A panel is a run of columns in which each has
 * the rows of the one before, less its first. */
#include "geometry/fair/cholesky.h"

#include "geometry/fair/symbolic.h"

#include <math.h>

enum {
    WIDEST_PANEL = 48, /* columns; wider ones would not stay in the cache */
    NO_PANEL = -1,
};

typedef struct {
    int first, width, height;
    const int *rows;
    int spent;   /* how many of its rows have been subtracted from their columns */
    int waiting; /* the first of the panels that still have to be subtracted from this one */
    int next;    /* in such a list */
} panel;

typedef struct {
    quarry_compressed *factor;
    panel *panels;
    int panel_count;
    int *panel_of; /* each column */
    int *place_of; /* each row, within the panel in hand */
    double *sums;
} factoring;

static void find_panels(factoring *work, const int *parents) {
    const quarry_compressed *factor = work->factor;
    panel *last = NULL;
    for (int column = 0; column < factor->size; column++) {
        int height = factor->starts[column + 1] - factor->starts[column];
        bool continues = last && last->width < WIDEST_PANEL && parents[column - 1] == column &&
                         height == last->height - last->width;
        if (!continues) {
            last = &work->panels[work->panel_count++];
            *last = (panel){.first = column, .height = height, .waiting = NO_PANEL};
            last->rows = factor->rows + factor->starts[column];
        }
        last->width++;
        work->panel_of[column] = work->panel_count - 1;
    }
}

/* One of a panel's columns, to be indexed by a row's place in the panel. */
static double *column_of(const factoring *work, const panel *owner, int place) {
    return work->factor->values + work->factor->starts[owner->first + place] - place;
}

/* Takes from `target`, from row `top` down, each of the panel's first `count` columns times its own
 * entry in that row. */
static void subtract_products(double *restrict target, const factoring *work, const panel *source,
                              int count, int top) {
    int done = 0;
    for (; done + 4 <= count; done += 4) {
        const double *a = column_of(work, source, done);
        const double *b = column_of(work, source, done + 1);
        const double *c = column_of(work, source, done + 2);
        const double *d = column_of(work, source, done + 3);
        const double scales[4] = {a[top], b[top], c[top], d[top]};
#pragma omp simd
        for (int row = top; row < source->height; row++)
            target[row] -= (a[row] * scales[0] + b[row] * scales[1]) +
                           (c[row] * scales[2] + d[row] * scales[3]);
    }
    for (; done < count; done++) {
        const double *column = column_of(work, source, done);
        double scale = column[top];
#pragma omp simd
        for (int row = top; row < source->height; row++)
            target[row] -= column[row] * scale;
    }
}

static void subtract_panel(factoring *work, const panel *target, panel *source) {
    int end = target->first + target->width;
    for (; source->spent < source->height && source->rows[source->spent] < end; source->spent++) {
        subtract_products(work->sums, work, source, source->width, source->spent);
        double *column = column_of(work, target, source->rows[source->spent] - target->first);
        for (int row = source->spent; row < source->height; row++) {
            column[work->place_of[source->rows[row]]] += work->sums[row];
            work->sums[row] = 0.0;
        }
    }
}

/* Lists a finished panel with the next one that it has to be subtracted from. */
static void pass_on(factoring *work, int number) {
    panel *source = &work->panels[number];
    if (source->spent == source->height)
        return;
    panel *target = &work->panels[work->panel_of[source->rows[source->spent]]];
    source->next = target->waiting;
    target->waiting = number;
}

static bool finish_panel(factoring *work, int number) {
    panel *self = &work->panels[number];
    for (int place = 0; place < self->height; place++)
        work->place_of[self->rows[place]] = place;
    while (self->waiting != NO_PANEL) {
        int source = self->waiting;
        self->waiting = work->panels[source].next;
        subtract_panel(work, self, &work->panels[source]);
        pass_on(work, source);
    }

    for (int place = 0; place < self->width; place++) {
        double *column = column_of(work, self, place);
        subtract_products(column, work, self, place, place);
        if (!(column[place] > 0.0))
            return false;
        double scale = 1.0 / sqrt(column[place]);
        for (int row = place; row < self->height; row++)
            column[row] *= scale;
    }
    self->spent = self->width;
    pass_on(work, number);
    return true;
}

bool quarry_cholesky_factor(quarry_cholesky *cholesky, const quarry_compressed *matrix,
                            quarry_scratch *scratch, quarry_job *job) {
    int count = matrix->size;
    factoring work = {.factor = &cholesky->lower};
    work.panels = quarry_scratch_alloc(scratch, count, sizeof *work.panels, job);
    work.panel_of = quarry_scratch_alloc(scratch, count, sizeof *work.panel_of, job);
    work.place_of = quarry_scratch_alloc(scratch, count, sizeof *work.place_of, job);
    work.sums = quarry_scratch_alloc(scratch, count, sizeof *work.sums, job);
    int *parents = quarry_scratch_alloc(scratch, count, sizeof *parents, job);
    if (!work.panels || !work.panel_of || !work.place_of || !work.sums || !parents ||
        !quarry_cholesky_lay_out(cholesky, parents, matrix, scratch, job))
        return false;

    find_panels(&work, parents);
    for (int number = 0; number < work.panel_count; number++) {
        if (!finish_panel(&work, number))
            return quarry_fail(job, QUARRY_BAD_MESH, "the equations have no single solution");
    }
    return true;
}

void quarry_cholesky_solve(const quarry_cholesky *cholesky, double *vector) {
    const quarry_compressed *lower = &cholesky->lower;
    for (int column = 0; column < lower->size; column++) {
        double value = vector[column] /= lower->values[lower->starts[column]];
        for (int at = lower->starts[column] + 1; at < lower->starts[column + 1]; at++)
            vector[lower->rows[at]] -= lower->values[at] * value;
    }
    for (int column = lower->size - 1; column >= 0; column--) {
        double value = vector[column];
        for (int at = lower->starts[column] + 1; at < lower->starts[column + 1]; at++)
            value -= lower->values[at] * vector[lower->rows[at]];
        vector[column] = value / lower->values[lower->starts[column]];
    }
}
