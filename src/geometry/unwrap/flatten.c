/* Liu et al.'s as-rigid-as-possible flattening, started from a projection. A triangle that folds or
 * is crushed is stiffened, as in Bommes et al.'s "Mixed-integer quadrangulation". */
#include "geometry/mesh/measure.h"
#include "geometry/mesh/sets.h"
#include "geometry/unwrap/charts.h"

#include <stdlib.h>
#include <string.h>

/* Of lengths, either way: the mean over a chart, and what one part in a hundred may exceed. */
static const double MOST_MEAN_STRETCH = 1.2, MOST_STRETCH = 2.0;
/* A triangle is stiffened while it is narrower than this share of its true width. */
static const double CRUSHED = 0.3, STIFFENING = 3.0;
/* Height over length: thinner triangles are taken to be this thick, to keep the system solvable. */
static const double THINNEST = 1e-3;

enum {
    LEAST_ROUNDS = 6,
    MOST_ROUNDS = 24,
    SOLVER_STEPS = 12,
};

typedef struct {
    double x, y;
} pair;

typedef struct {
    uint32_t vertices[3];
    pair gradients[3]; /* of each corner's weight, in the triangle's own plane */
    double area, weight;
} face;

typedef struct {
    vec2s from, to;
    uint32_t ends[2];
    float left;
} segment;

typedef struct {
    size_t face_count, vertex_count;
    face *faces;
    pair *places, *residuals, *directions, *products;
    double *diagonal;
    uint32_t *loops;
} flattener;

/* A triangle's Jacobian, as the sum of a similarity and a mirrored one. */
typedef struct {
    pair along_x, along_y;
    pair turn;    /* the nearest rotation's cosine and sine */
    double most;  /* singular value */
    double least; /* singular value; negative if the triangle is folded over */
} distortion;

static double dot(pair a, pair b) {
    return a.x * b.x + a.y * b.y;
}

static pair plus(pair a, pair b, double scale) {
    return (pair){a.x + b.x * scale, a.y + b.y * scale};
}

static void shape_face(face *made, const vec3s *points, double importance) {
    int base = 0;
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = glms_vec3_distance(points[i], points[(i + 1) % 3]);
        base = lengths[i] > lengths[base] ? i : base;
    }
    vec3s a = points[base], b = points[(base + 1) % 3], c = points[(base + 2) % 3];
    double length = lengths[base] + 1e-12;
    double foot = glms_vec3_dot(glms_vec3_sub(b, a), glms_vec3_sub(c, a)) / (length * length);
    double height = 2.0 * quarry_triangle_area(a, b, c) / length;
    height = importance * (height > THINNEST * length ? height : THINNEST * length);
    length *= importance;
    made->gradients[base] = (pair){-1.0 / length, (foot - 1.0) / height};
    made->gradients[(base + 1) % 3] = (pair){1.0 / length, -foot / height};
    made->gradients[(base + 2) % 3] = (pair){0.0, 1.0 / height};
    made->area = made->weight = 0.5 * length * height;
}

/* Corners are one vertex where edges inside the chart join them. */
static void number_vertices(flattener *self, const quarry_charting *surface,
                            const uint32_t *triangles, uint32_t *sets) {
    size_t corner_count = 3 * self->face_count;
    for (size_t i = 0; i < corner_count; i++)
        sets[3 * triangles[i / 3] + i % 3] = 3 * triangles[i / 3] + i % 3;
    for (size_t i = 0; i < corner_count; i++) {
        uint32_t edge = 3 * triangles[i / 3] + i % 3;
        if (!quarry_is_chart_border(surface, edge))
            quarry_sets_join(sets, edge, quarry_next_corner(surface->twins[edge]));
    }
    /* Triangles are in rising order, so a parent has its number before its children ask. */
    for (size_t i = 0; i < corner_count; i++) {
        uint32_t corner = 3 * triangles[i / 3] + i % 3;
        sets[corner] = sets[corner] == corner ? (uint32_t)self->vertex_count++ : sets[sets[corner]];
        self->faces[i / 3].vertices[i % 3] = sets[corner];
    }
}

static void project(flattener *self, const quarry_charting *surface, const uint32_t *triangles) {
    vec3s sum = glms_vec3_zero();
    double area = 0.0;
    for (size_t i = 0; i < self->face_count; i++) {
        shape_face(&self->faces[i], surface->points + 3 * (size_t)triangles[i],
                   surface->importance[triangles[i]]);
        sum = glms_vec3_add(sum, quarry_charting_normal(surface, triangles[i]));
        area += self->faces[i].area;
    }
    double shadow = 0.5 * glms_vec3_norm(sum);
    double scale = shadow > 1e-4 * area ? sqrt(area / shadow) : 1.0;
    vec3s normal = shadow > 0.0 ? quarry_unit(sum) : quarry_vec3(0, 0, 1);
    vec3s aside = fabsf(normal.y) < 0.7f ? quarry_vec3(0, 1, 0) : quarry_vec3(1, 0, 0);
    vec3s across = quarry_unit(glms_vec3_cross(aside, normal)),
          up = glms_vec3_cross(normal, across);
    vec3s origin = surface->points[3 * (size_t)triangles[0]];
    for (size_t i = 0; i < 3 * self->face_count; i++) {
        vec3s point = glms_vec3_sub(surface->points[3 * triangles[i / 3] + i % 3], origin);
        self->places[self->faces[i / 3].vertices[i % 3]] =
            (pair){scale * glms_vec3_dot(point, across), scale * glms_vec3_dot(point, up)};
    }
}

static inline void differentiate(const face *one, const pair *values, pair *along_x,
                                 pair *along_y) {
    *along_x = *along_y = (pair){0.0, 0.0};
    for (int i = 0; i < 3; i++) {
        *along_x = plus(*along_x, values[one->vertices[i]], one->gradients[i].x);
        *along_y = plus(*along_y, values[one->vertices[i]], one->gradients[i].y);
    }
}

static inline void scatter(const face *one, pair *sums, pair along_x, pair along_y) {
    for (int i = 0; i < 3; i++) {
        pair *sum = &sums[one->vertices[i]];
        *sum = plus(plus(*sum, along_x, one->weight * one->gradients[i].x), along_y,
                    one->weight * one->gradients[i].y);
    }
}

static distortion distortion_of(const flattener *self, const face *one) {
    distortion d;
    differentiate(one, self->places, &d.along_x, &d.along_y);
    pair direct = {d.along_x.x + d.along_y.y, d.along_x.y - d.along_y.x};
    pair mirrored = {d.along_x.x - d.along_y.y, d.along_x.y + d.along_y.x};
    double size = sqrt(dot(direct, direct)), skew = sqrt(dot(mirrored, mirrored));
    d.turn = size > 0.0 ? (pair){direct.x / size, direct.y / size} : (pair){1.0, 0.0};
    d.most = 0.5 * (size + skew);
    d.least = 0.5 * (size - skew);
    return d;
}

/* The local step. Returns whether any triangle is crushed. */
static bool fit_rotations(flattener *self, bool stiffen) {
    bool crushed = false;
    for (size_t i = 0; i < self->vertex_count; i++) {
        self->residuals[i] = (pair){0.0, 0.0};
        self->diagonal[i] = 0.0;
    }
    for (face *one = self->faces; one < self->faces + self->face_count; one++) {
        distortion d = distortion_of(self, one);
        crushed |= d.least < CRUSHED;
        if (stiffen && d.least < CRUSHED)
            one->weight *= STIFFENING;
        scatter(one, self->residuals, plus(d.turn, d.along_x, -1.0),
                plus((pair){-d.turn.y, d.turn.x}, d.along_y, -1.0));
        for (int i = 0; i < 3; i++)
            self->diagonal[one->vertices[i]] +=
                one->weight * dot(one->gradients[i], one->gradients[i]);
    }
    return crushed;
}

/* The global step: a few steps of conjugate gradients with Jacobi's preconditioner. */
static void fit_places(flattener *self, double area) {
    double previous = INFINITY;
    for (int step = 0; step < SOLVER_STEPS; step++) {
        double size = 0.0, curvature = 0.0;
        for (size_t i = 0; i < self->vertex_count; i++)
            size += dot(self->residuals[i], self->residuals[i]) / self->diagonal[i];
        if (!(size > 1e-12 * area))
            return;
        for (size_t i = 0; i < self->vertex_count; i++) {
            self->products[i] = (pair){0.0, 0.0};
            pair kept = plus(self->products[i], self->directions[i], size / previous);
            self->directions[i] = plus(kept, self->residuals[i], 1.0 / self->diagonal[i]);
        }
        for (const face *one = self->faces; one < self->faces + self->face_count; one++) {
            pair along_x, along_y;
            differentiate(one, self->directions, &along_x, &along_y);
            scatter(one, self->products, along_x, along_y);
            curvature += one->weight * (dot(along_x, along_x) + dot(along_y, along_y));
        }
        if (!(curvature > 0.0))
            return;
        for (size_t i = 0; i < self->vertex_count; i++) {
            self->places[i] = plus(self->places[i], self->directions[i], size / curvature);
            self->residuals[i] = plus(self->residuals[i], self->products[i], -size / curvature);
        }
        previous = size;
    }
}

static bool is_even(const flattener *self, double area) {
    double sum = 0.0, strained = 0.0;
    for (const face *one = self->faces; one < self->faces + self->face_count; one++) {
        distortion d = distortion_of(self, one);
        if (!(d.least > 0.0))
            return false;
        double stretch = d.most * d.least > 1.0 ? d.most : 1.0 / d.least;
        sum += one->area * (stretch < 4.0 ? stretch : 4.0);
        strained += stretch > MOST_STRETCH ? one->area : 0.0;
    }
    return sum <= MOST_MEAN_STRETCH * area && strained <= 0.01 * area;
}

static int by_left(const void *a, const void *b) {
    float x = ((const segment *)a)->left, y = ((const segment *)b)->left;
    return (x > y) - (x < y);
}

static bool share_heights(const segment *a, const segment *b) {
    return glm_max(a->from.y, a->to.y) >= glm_min(b->from.y, b->to.y) &&
           glm_max(b->from.y, b->to.y) >= glm_min(a->from.y, a->to.y);
}

static bool straddles(const segment *line, const segment *other) {
    vec2s span = glms_vec2_sub(line->to, line->from);
    float from = glms_vec2_cross(span, glms_vec2_sub(other->from, line->from));
    return (from < 0.0f) != (glms_vec2_cross(span, glms_vec2_sub(other->to, line->from)) < 0.0f);
}

/* One loop goes round the chart. Any other that runs anticlockwise is a hole turned inside out. */
static bool has_inverted_hole(const flattener *self, const segment *outline, size_t count) {
    uint32_t *loops = self->loops;
    double *areas = self->diagonal;
    quarry_sets_reset(loops, self->vertex_count);
    memset(areas, 0, self->vertex_count * sizeof *areas);
    for (const segment *one = outline; one < outline + count; one++)
        quarry_sets_join(loops, one->ends[0], one->ends[1]);
    for (const segment *one = outline; one < outline + count; one++) {
        uint32_t loop = quarry_sets_root(loops, one->ends[0]);
        pair from = plus(self->places[one->ends[0]], self->places[loop], -1.0);
        pair to = plus(self->places[one->ends[1]], self->places[loop], -1.0);
        areas[loop] += from.x * to.y - from.y * to.x;
    }
    size_t anticlockwise = 0;
    for (size_t loop = 0; loop < self->vertex_count; loop++)
        anticlockwise += areas[loop] > 0.0;
    return anticlockwise != 1;
}

/* With no folded triangle, the outline alone shows whether a chart overlaps itself. */
static bool overlaps_itself(const flattener *self, const quarry_charting *surface,
                            const uint32_t *triangles, segment *outline) {
    size_t count = 0;
    for (size_t i = 0; i < 3 * self->face_count; i++) {
        uint32_t edge = 3 * triangles[i / 3] + i % 3;
        const uint32_t *vertices = self->faces[i / 3].vertices;
        vec2s from = surface->places[edge], to = surface->places[quarry_next_corner(edge)];
        if (quarry_is_chart_border(surface, edge))
            outline[count++] = (segment){
                from, to, {vertices[i % 3], vertices[(i + 1) % 3]}, glm_min(from.x, to.x)};
    }
    qsort(outline, count, sizeof *outline, by_left);
    for (const segment *a = outline; a < outline + count; a++) {
        float right = glm_max(a->from.x, a->to.x);
        for (const segment *b = a + 1; b < outline + count && b->left <= right; b++)
            if (a->ends[0] != b->ends[1] && a->ends[1] != b->ends[0] && share_heights(a, b) &&
                straddles(a, b) && straddles(b, a))
                return true;
    }
    return has_inverted_hole(self, outline, count);
}

static bool relax(flattener *self) {
    double area = 0.0;
    for (size_t i = 0; i < self->face_count; i++)
        area += self->faces[i].area;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!fit_rotations(self, round >= LEAST_ROUNDS / 2) && round >= LEAST_ROUNDS)
            break;
        fit_places(self, area);
    }
    return is_even(self, area);
}

quarry_flatten_result quarry_flatten_chart(const quarry_charting *surface,
                                           const uint32_t *triangles, size_t count,
                                           uint32_t *corner_sets) {
    flattener self = {.face_count = count, .faces = quarry_alloc(count, sizeof(face), NULL)};
    if (self.faces)
        number_vertices(&self, surface, triangles, corner_sets);
    self.places = quarry_alloc(self.vertex_count, 4 * sizeof(pair), NULL);
    self.diagonal = quarry_alloc(self.vertex_count, sizeof *self.diagonal, NULL);
    self.loops = quarry_alloc(self.vertex_count, sizeof *self.loops, NULL);
    segment *outline = quarry_alloc(count + 2, sizeof *outline, NULL);
    quarry_flatten_result result = QUARRY_FLATTEN_NO_MEMORY;
    if (self.faces && self.places && self.diagonal && self.loops && outline) {
        self.residuals = self.places + self.vertex_count;
        self.directions = self.residuals + self.vertex_count;
        self.products = self.directions + self.vertex_count;
        project(&self, surface, triangles);
        bool is_sound = count == 1 || relax(&self);
        for (size_t i = 0; i < 3 * count; i++) {
            pair place = self.places[self.faces[i / 3].vertices[i % 3]];
            surface->places[3 * triangles[i / 3] + i % 3] = quarry_vec2(place.x, place.y);
        }
        is_sound = is_sound && (count == 1 || !overlaps_itself(&self, surface, triangles, outline));
        result = is_sound ? QUARRY_FLATTENED : QUARRY_FLATTEN_REFUSED;
    }
    quarry_free(outline);
    quarry_free(self.loops);
    quarry_free(self.diagonal);
    quarry_free(self.places);
    quarry_free(self.faces);
    return result;
}
