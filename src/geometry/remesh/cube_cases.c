#include "geometry/remesh/cube_cases.h"

#include <stdbool.h>

enum {
    EDGE_NUMBERS = 24
};

/* The surface's outline on the cube: from each crossed edge it runs over a face to the next. */
typedef struct {
    bool crossed[EDGE_NUMBERS];
    int next[EDGE_NUMBERS];
    int face[EDGE_NUMBERS];
} outline;

static int edge_between(int a, int b) {
    return 3 * (a & b) + ((a ^ b) >> 1);
}

/* Cuts off each run of outside corners. This depends on the face alone, so both of its cubes draw
 * the same lines; and it joins diagonal inside corners, which keeps thin walls whole. */
static void outline_face(outline *lines, int inside, int face) {
    int axis = face / 2;
    int side = face % 2;
    int u = 1 << (axis + 2 - side) % 3;
    int v = 1 << (axis + 1 + side) % 3;
    int base = side << axis;
    const int corners[4] = {base, base | u, base | u | v, base | v}; /* anticlockwise */

    for (int i = 0; i < 4; i++) {
        int j = (i + 1) % 4;
        if (!(inside >> corners[i] & 1) || inside >> corners[j] & 1)
            continue;
        int leaving = edge_between(corners[i], corners[j]);
        while (!(inside >> corners[(j + 1) % 4] & 1))
            j = (j + 1) % 4;
        int entering = edge_between(corners[j], corners[(j + 1) % 4]);
        lines->crossed[entering] = true;
        lines->next[entering] = leaving;
        lines->face[entering] = face;
    }
}

static void add_triangle(quarry_cube_case *result, int a, int b, int c) {
    uint8_t *edges = result->edges[result->triangle_count++];
    edges[0] = (uint8_t)a;
    edges[1] = (uint8_t)b;
    edges[2] = (uint8_t)c;
}

/* A loop that passes over one face twice is fanned from a centre: a diagonal could lie in that
 * face, where the next cube might draw it too. */
static void fill_loop(quarry_cube_case *result, outline *lines, int first) {
    int faces = 0;
    bool centred = false;
    for (int edge = first; lines->crossed[edge]; edge = lines->next[edge]) {
        lines->crossed[edge] = false;
        centred |= faces >> lines->face[edge] & 1;
        faces |= 1 << lines->face[edge];
    }
    int hub = centred ? QUARRY_CUBE_CENTRE : first;
    result->centre_count += centred;
    int edge = first;
    do {
        if (edge != hub && lines->next[edge] != hub)
            add_triangle(result, hub, edge, lines->next[edge]);
        edge = lines->next[edge];
    } while (edge != first);
}

quarry_cube_case quarry_make_cube_case(int inside) {
    outline lines = {0};
    for (int face = 0; face < 6; face++)
        outline_face(&lines, inside, face);
    quarry_cube_case result = {0};
    for (int edge = 0; edge < EDGE_NUMBERS; edge++) {
        if (lines.crossed[edge])
            fill_loop(&result, &lines, edge);
    }
    return result;
}
