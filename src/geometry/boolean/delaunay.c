/* A constrained Delaunay triangulation by flips (Sloan, "A fast algorithm for generating
 * constrained Delaunay triangulations"). Exact turns keep it valid; the circle test only shapes it.
 * A ghost vertex is joined to the outline, so that every edge has two faces. */
#include "geometry/boolean/delaunay.h"

#include "base/random.h"
#include "geometry/boolean/half_edges.h"

typedef struct {
    const quarry_divided_triangle *in;
    quarry_half_edges mesh;
    uint32_t ghost, steps;
    bool *fixed, *waiting; /* by half-edge */
    uint32_t *stack, stack_size;
    uint32_t (*crossed)[2];
} divider;

static int turn(const divider *d, uint32_t a, uint32_t b, uint32_t c) {
    const quarry_cut_point *points = d->in->points;
    return d->in->facing * quarry_points_turn(d->in->grid, &d->in->plane, &points[a], &points[b],
                                              &points[c], d->in->axis);
}

static bool is_outside(const divider *d, uint32_t edge) {
    const uint32_t *face = d->mesh.corners + edge / 3 * 3;
    return face[0] == d->ghost || face[1] == d->ghost || face[2] == d->ghost;
}

/* True only beyond doubt for the near coordinates, so that flipping ends. */
static bool in_circle(const divider *d, const uint32_t face[3], uint32_t point) {
    int i = (d->in->axis + 1) % 3, j = (d->in->axis + 2) % 3;
    double x[3], y[3], sum = 0.0, size = 0.0;
    for (int k = 0; k < 3; k++) {
        x[k] = d->in->points[face[k]].near[i] - d->in->points[point].near[i];
        y[k] = d->in->points[face[k]].near[j] - d->in->points[point].near[j];
    }
    for (int k = 0; k < 3; k++) {
        double lift = x[k] * x[k] + y[k] * y[k];
        double left = x[(k + 1) % 3] * y[(k + 2) % 3], right = y[(k + 1) % 3] * x[(k + 2) % 3];
        sum += lift * (left - right);
        size += lift * (fabs(left) + fabs(right));
    }
    return sum * d->in->facing > 1e-14 * size;
}

static bool can_flip(const divider *d, uint32_t edge) {
    uint32_t left = quarry_apex_of(&d->mesh, edge);
    uint32_t right = quarry_apex_of(&d->mesh, d->mesh.twins[edge]);
    return turn(d, d->mesh.corners[edge], right, left) > 0 &&
           turn(d, quarry_end_of(&d->mesh, edge), left, right) > 0;
}

static void flip(divider *d, uint32_t edge) {
    uint32_t twin = d->mesh.twins[edge];
    uint32_t next = quarry_next_corner(edge), twin_next = quarry_next_corner(twin);
    d->fixed[edge] = d->fixed[twin_next];
    d->fixed[twin] = d->fixed[next];
    d->fixed[next] = d->fixed[twin_next] = false;
    quarry_flip_edge(&d->mesh, edge);
}

static void suspect(divider *d, uint32_t edge) {
    if (!d->waiting[edge])
        d->stack[d->stack_size++] = edge;
    d->waiting[edge] = true;
}

static void flip_suspects(divider *d) {
    while (d->stack_size > 0) {
        uint32_t edge = d->stack[--d->stack_size], twin = d->mesh.twins[edge];
        d->waiting[edge] = false;
        if (d->fixed[edge] || is_outside(d, edge) || is_outside(d, twin) ||
            !in_circle(d, d->mesh.corners + edge / 3 * 3, quarry_apex_of(&d->mesh, twin)) ||
            !can_flip(d, edge))
            continue;
        flip(d, edge);
        suspect(d, edge);
        suspect(d, twin);
        suspect(d, quarry_previous_corner(edge));
        suspect(d, quarry_previous_corner(twin));
    }
}

/* Walks from beside the vertex `near`. A random order of edges keeps the walk from circling. */
static void insert_point(divider *d, uint32_t point, uint32_t near) {
    uint32_t edge = d->mesh.leaving[near], on_edge = QUARRY_NO_INDEX;
    while (is_outside(d, edge))
        edge = quarry_next_spoke(&d->mesh, edge);
    for (int passed = 0; passed < 3;) {
        int side = turn(d, d->mesh.corners[edge], quarry_end_of(&d->mesh, edge), point);
        if (side < 0) {
            edge = d->mesh.twins[edge] / 3 * 3 + quarry_hash(d->steps++) % 3;
            on_edge = QUARRY_NO_INDEX;
            passed = 0;
        } else {
            on_edge = side == 0 ? edge : on_edge;
            edge = quarry_next_corner(edge);
            passed++;
        }
    }
    quarry_split_face(&d->mesh, on_edge == QUARRY_NO_INDEX ? edge : on_edge, point);
    if (on_edge != QUARRY_NO_INDEX)
        flip(d, on_edge);
    edge = d->mesh.leaving[point];
    do {
        suspect(d, quarry_next_corner(edge));
        edge = quarry_next_spoke(&d->mesh, edge);
    } while (edge != d->mesh.leaving[point]);
    flip_suspects(d);
}

/* Lists the edges that cross the way from one vertex toward another, up to the first vertex that
 * lies on it, which is returned. */
static uint32_t list_crossed(divider *d, uint32_t from, uint32_t to, size_t *count) {
    const quarry_half_edges *mesh = &d->mesh;
    uint32_t edge = mesh->leaving[from];
    for (;; edge = quarry_next_spoke(mesh, edge)) {
        if (is_outside(d, edge))
            continue;
        int right = turn(d, from, quarry_end_of(mesh, edge), to);
        int left = right < 0 ? 1 : turn(d, from, quarry_apex_of(mesh, edge), to);
        if (left > 0)
            continue;
        if (right == 0 || left == 0)
            return right == 0 ? quarry_end_of(mesh, edge) : quarry_apex_of(mesh, edge);
        break;
    }
    for (edge = quarry_next_corner(edge);;) {
        d->crossed[*count][0] = mesh->corners[edge];
        d->crossed[(*count)++][1] = quarry_end_of(mesh, edge);
        edge = mesh->twins[edge];
        int side = turn(d, from, to, quarry_apex_of(mesh, edge));
        if (side == 0)
            return quarry_apex_of(mesh, edge);
        edge = side > 0 ? quarry_next_corner(edge) : quarry_previous_corner(edge);
    }
}

static void insert_segment(divider *d, uint32_t from, uint32_t to) {
    while (from != to) {
        size_t count = 0;
        bool joined = quarry_find_edge(&d->mesh, from, to) != QUARRY_NO_INDEX;
        uint32_t end = joined ? to : list_crossed(d, from, to, &count);
        while (count > 0) {
            size_t kept = 0;
            for (size_t i = 0; i < count; i++) {
                uint32_t a = d->crossed[i][0], b = d->crossed[i][1];
                uint32_t edge = quarry_find_edge(&d->mesh, a, b);
                if (can_flip(d, edge)) {
                    a = quarry_apex_of(&d->mesh, edge);
                    b = quarry_apex_of(&d->mesh, d->mesh.twins[edge]);
                    flip(d, edge);
                    if (turn(d, from, end, a) * turn(d, from, end, b) >= 0)
                        continue;
                }
                d->crossed[kept][0] = a;
                d->crossed[kept++][1] = b;
            }
            count = kept;
        }
        uint32_t edge = quarry_find_edge(&d->mesh, from, end);
        d->fixed[edge] = d->fixed[d->mesh.twins[edge]] = true;
        from = end;
    }
}

static size_t divide(divider *d, uint32_t *faces) {
    const quarry_divided_triangle *in = d->in;
    for (uint32_t i = 0; i < 3; i++) {
        d->mesh.corners[i] = d->mesh.corners[5 - i] = in->corners[i];
        d->mesh.leaving[in->corners[i]] = i;
        quarry_join_half_edges(d->mesh.twins, i, 3 + (4 - i) % 3);
    }
    d->mesh.face_count = 2;
    quarry_split_face(&d->mesh, 3, d->ghost);

    /* Every other point of ever finer rounds: few flips, and short walks. */
    uint32_t stride = 1, last = in->corners[0];
    while (2 * stride <= in->point_count)
        stride *= 2;
    for (; stride > 0; stride /= 2) {
        for (uint32_t i = stride - 1; i < in->point_count; i += 2 * stride) {
            if (i == in->corners[0] || i == in->corners[1] || i == in->corners[2])
                continue;
            insert_point(d, i, last);
            last = i;
        }
    }
    for (size_t i = 0; i < in->segment_count; i++)
        insert_segment(d, in->segments[i][0], in->segments[i][1]);
    for (uint32_t edge = 0; edge < 3 * d->mesh.face_count; edge++)
        if (edge < d->mesh.twins[edge])
            suspect(d, edge);
    flip_suspects(d);

    size_t count = 0;
    for (uint32_t edge = 0; edge < 3 * d->mesh.face_count; edge++)
        if (!is_outside(d, edge))
            faces[count++] = d->mesh.corners[edge];
    return count / 3;
}

size_t quarry_divide_triangle(uint32_t *faces, const quarry_divided_triangle *triangle) {
    size_t edges = 6 * (size_t)triangle->point_count;
    uint32_t *numbers = quarry_alloc(edges, 5 * sizeof *numbers + 2 * sizeof(bool), NULL);
    if (!numbers)
        return 0;
    divider d = {
        .in = triangle,
        .mesh = {numbers, numbers + edges, numbers + 2 * edges, 0},
        .ghost = triangle->point_count,
        .stack = numbers + 3 * edges,
        .crossed = (uint32_t(*)[2])(numbers + 4 * edges),
        .fixed = (bool *)(numbers + 5 * edges),
        .waiting = (bool *)(numbers + 5 * edges) + edges,
    };
    size_t count = divide(&d, faces);
    quarry_free(numbers);
    return count;
}
