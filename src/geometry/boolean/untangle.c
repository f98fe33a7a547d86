/* Rounding an exact surface to floats can cross or flatten its thinnest faces, and sheets that
 * touched still do. This is a local search: it collapses short edges, flips flat faces away and
 * nudges vertices, keeps a change only if exact tests find fewer faults, and reaches a little
 * farther each round. Faces that all but touch are lesser faults, since the next program to turn or
 * scale the mesh rounds it again. */
#include "geometry/boolean/surface.h"

#include "base/random.h"
#include "geometry/boolean/clearance.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/predicates.h"

#include <string.h>

static const float MARGIN = 2.0f * QUARRY_FLOAT_STEP;

enum {
    /* The reach starts at two float steps and doubles every other round, to 1/16,000 of the size.
     */
    ROUNDS = 20,
    /* In the first rounds the input's own vertices stay where they are. */
    ROUNDS_OF_NEW_VERTICES = 2,
    /* After these, faces may stay within the margin of each other. */
    ROUNDS_WITH_MARGIN = 12,
    RANDOM_NUDGES = 5,
    /* A near miss is one fault. */
    CROSSING_FAULTS = 16,
    /* A face without area hides its crossings, so it counts as several. */
    FLAT_FAULTS = 6 * CROSSING_FAULTS,
    /* Pairs that may be looked at: some seconds' worth, and more for each face. */
    BASE_EFFORT = 40000000,
    EFFORT_PER_FACE = 400,
    EFFORT_UNASKED = 200000, /* between chances to cancel */
};

typedef struct {
    quarry_rays *rays;
    uint32_t *faces;
} face_set;

typedef struct {
    quarry_surface *surface;
    quarry_half_edges *edges;
    /* Most faces are the grid's triangles, uncut, and are found through that. */
    const quarry_grid *grid;
    uint32_t *uncut; /* by triangle: its face, or QUARRY_NO_INDEX */
    /* The others as they were at first, and those edited since as they were when the round began.
     */
    face_set cut, edited;
    bool *is_listed, *is_edited, *is_suspect; /* by face */
    int *tried_in;                            /* by vertex: the last round, plus one */
    int round;
    float reach, margin;
    int64_t effort_left, next_question;
    quarry_random random;
} untangler;

static bool is_removed(const untangler *u, uint32_t face) {
    return quarry_is_collapsed(u->edges->corners, face);
}

static void corners_of(vec3s corners[3], const untangler *u, uint32_t face) {
    for (int i = 0; i < 3; i++)
        corners[i] = u->surface->positions[u->edges->corners[3 * face + i]];
}

/* One face's faults are being counted, up to `enough`. */
typedef struct {
    untangler *u;
    uint32_t face;
    vec3s corners[3];
    quarry_box box;
    int faults, enough;
} inquiry;

static int pair_faults(const inquiry *q, uint32_t other) {
    vec3s p[3];
    corners_of(p, q->u, other);
    for (int axis = 0; axis < 3; axis++) {
        float low = q->box.min.raw[axis] - q->u->margin, high = q->box.max.raw[axis] + q->u->margin;
        if ((p[0].raw[axis] < low && p[1].raw[axis] < low && p[2].raw[axis] < low) ||
            (p[0].raw[axis] > high && p[1].raw[axis] > high && p[2].raw[axis] > high))
            return 0;
    }
    const uint32_t *own = q->u->edges->corners + 3 * q->face;
    const uint32_t *its = q->u->edges->corners + 3 * other;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            if (own[i] != its[j] && quarry_same_point(q->corners[i], p[j]))
                return CROSSING_FAULTS;
    if (quarry_triangles_cross(q->corners, p))
        return CROSSING_FAULTS;
    return q->u->margin > 0.0f && quarry_triangles_are_near(q->corners, p, q->u->margin);
}

static bool look_at(inquiry *q, uint32_t other) {
    q->u->effort_left--;
    int faults = other != q->face && !is_removed(q->u, other) ? pair_faults(q, other) : 0;
    q->u->is_suspect[other] |= faults == CROSSING_FAULTS;
    q->faults += faults;
    return q->faults < q->enough;
}

static bool look_at_uncut(void *user, uint32_t triangle) {
    inquiry *q = user;
    uint32_t face = q->u->uncut[triangle];
    return face == QUARRY_NO_INDEX || q->u->is_listed[face] || look_at(q, face);
}

static bool look_at_cut(void *user, uint32_t place, const vec3s corners[3]) {
    (void)corners;
    inquiry *q = user;
    uint32_t face = q->u->cut.faces[place];
    return q->u->is_listed[face] || look_at(q, face);
}

static bool look_at_edited(void *user, uint32_t place, const vec3s corners[3]) {
    (void)corners;
    inquiry *q = user;
    return look_at(q, q->u->edited.faces[place]);
}

static int face_faults(untangler *u, uint32_t face, int enough) {
    if (is_removed(u, face))
        return 0;
    inquiry q = {.u = u, .face = face, .enough = enough};
    corners_of(q.corners, u, face);
    if (quarry_facing_axis(q.corners) < 0)
        return FLAT_FAULTS;
    q.box = quarry_box_around(q.corners, 3);
    quarry_box near = {glms_vec3_subs(q.box.min, 2.0f * u->reach),
                       glms_vec3_adds(q.box.max, 2.0f * u->reach)};
    if (quarry_rays_in_box(u->edited.rays, near, look_at_edited, &q) &&
        quarry_rays_in_box(u->cut.rays, near, look_at_cut, &q))
        quarry_grid_in_box(u->grid, near, look_at_uncut, &q);
    return q.faults;
}

/* Of the faces round the vertex where `first` starts. */
static int fan_faults(untangler *u, uint32_t first, int enough) {
    int faults = 0;
    uint32_t spoke = first;
    do {
        faults += face_faults(u, spoke / 3, enough - faults);
        spoke = quarry_next_spoke(u->edges, spoke);
    } while (spoke != first && faults < enough);
    return faults;
}

static void mark_edited(untangler *u, uint32_t face) {
    u->is_edited[face] = u->is_suspect[face] = true;
}

/* Gives the fan this vertex, and marks its faces if the change is to stay. */
static void set_fan(untangler *u, uint32_t first, uint32_t vertex, bool stays) {
    uint32_t spoke = first;
    do {
        u->edges->corners[spoke] = vertex;
        if (stays)
            mark_edited(u, spoke / 3);
        spoke = quarry_next_spoke(u->edges, spoke);
    } while (spoke != first);
}

/* The surface stays a manifold if the edge's ends have no neighbours in common but its apexes. */
static bool can_collapse(const quarry_half_edges *edges, uint32_t edge) {
    uint32_t end = quarry_end_of(edges, edge), twin = edges->twins[edge];
    int common = 0, spokes = 0;
    for (uint32_t spoke = quarry_next_spoke(edges, edge); spoke != edge;
         spoke = quarry_next_spoke(edges, spoke), spokes++)
        common += quarry_find_edge(edges, end, quarry_end_of(edges, spoke)) != QUARRY_NO_INDEX;
    bool tetrahedron =
        spokes == 2 &&
        quarry_next_spoke(edges, quarry_next_spoke(edges, quarry_next_spoke(edges, twin))) == twin;
    return common == 2 && !tetrahedron;
}

/* Merges the edge's start into its end, unless that makes more faults than `faults`. */
static bool try_collapse(untangler *u, uint32_t edge, int faults) {
    quarry_half_edges *edges = u->edges;
    uint32_t start = edges->corners[edge], end = quarry_end_of(edges, edge);
    if (glms_vec3_distance(u->surface->positions[start], u->surface->positions[end]) > u->reach ||
        !can_collapse(edges, edge))
        return false;
    set_fan(u, edge, end, false);
    bool stays = fan_faults(u, edge, faults + 1) <= faults;
    set_fan(u, edge, stays ? end : start, stays);
    const uint32_t sides[] = {edge, edges->twins[edge]};
    for (int i = 0; stays && i < 2; i++) {
        uint32_t from_apex = edges->twins[quarry_next_corner(sides[i])];
        uint32_t to_apex = edges->twins[quarry_previous_corner(sides[i])];
        quarry_join_half_edges(edges->twins, from_apex, to_apex);
        edges->leaving[edges->corners[from_apex]] = from_apex;
        edges->leaving[end] = to_apex;
    }
    return stays;
}

/* Into the narrow side of the fan, where sheets that touch have room. */
static vec3s inward_of_fan(const untangler *u, uint32_t vertex) {
    const vec3s *positions = u->surface->positions;
    vec3s sum = glms_vec3_zero();
    uint32_t spoke = u->edges->leaving[vertex];
    do {
        vec3s along = glms_vec3_sub(positions[quarry_end_of(u->edges, spoke)], positions[vertex]);
        sum = glms_vec3_add(sum, quarry_unit(along));
        spoke = quarry_next_spoke(u->edges, spoke);
    } while (spoke != u->edges->leaving[vertex]);
    return quarry_unit(sum);
}

static bool try_nudges(untangler *u, uint32_t first, int faults) {
    uint32_t vertex = u->edges->corners[first];
    vec3s *position = &u->surface->positions[vertex], home = *position, best = home;
    vec3s inward = inward_of_fan(u, vertex);
    vec3s corners[3];
    corners_of(corners, u, first / 3);
    vec3s normal = quarry_unit(quarry_area_normal(corners[0], corners[1], corners[2]));
    for (int i = 0; i < 3 + RANDOM_NUDGES && faults > 0; i++) {
        vec3s way = i == 0 ? inward : glms_vec3_scale(normal, i == 1 ? -1.0f : 1.0f);
        for (int axis = 0; i >= 3 && axis < 3; axis++)
            way.raw[axis] = quarry_random_between(&u->random, -0.7f, 0.7f);
        *position = quarry_on_grid(quarry_along(home, way, u->reach));
        int now = fan_faults(u, first, faults);
        if (now < faults) {
            faults = now;
            best = *position;
        }
    }
    *position = best;
    if (quarry_same_point(best, home))
        return false;
    set_fan(u, first, vertex, true);
    return true;
}

/* A face whose apex is within reach of its longest edge is shared out to the neighbour there. */
static bool try_flip(untangler *u, uint32_t face) {
    quarry_half_edges *edges = u->edges;
    vec3s p[3];
    corners_of(p, u, face);
    uint32_t edge = 3 * face;
    float longest = 0.0f;
    for (uint32_t i = 0; i < 3; i++) {
        float length = glms_vec3_distance(p[i], p[(i + 1) % 3]);
        edge = length > longest ? 3 * face + i : edge;
        longest = glm_max(longest, length);
    }
    uint32_t twin = edges->twins[edge], other = twin / 3;
    uint32_t apex = quarry_apex_of(edges, edge), far_apex = quarry_apex_of(edges, twin);
    if (2.0 * quarry_triangle_area(p[0], p[1], p[2]) > (double)u->reach * longest ||
        apex == far_apex || quarry_find_edge(edges, apex, far_apex) != QUARRY_NO_INDEX)
        return false;
    int before = face_faults(u, face, INT32_MAX) + face_faults(u, other, INT32_MAX);
    edges->corners[quarry_next_corner(edge)] = far_apex;
    edges->corners[quarry_next_corner(twin)] = apex;
    bool stays = face_faults(u, face, before) + face_faults(u, other, before) < before;
    edges->corners[quarry_next_corner(edge)] = edges->corners[twin];
    edges->corners[quarry_next_corner(twin)] = edges->corners[edge];
    if (!stays)
        return false;
    vec3s q[3];
    corners_of(q, u, other);
    bool is_thinner =
        quarry_triangle_area(p[0], p[1], p[2]) < quarry_triangle_area(q[0], q[1], q[2]);
    uint32_t *sources = u->surface->sources;
    sources[face] = sources[other] = sources[is_thinner ? other : face];
    quarry_flip_edge(edges, edge);
    mark_edited(u, face);
    mark_edited(u, other);
    return true;
}

static bool may_move(const untangler *u, uint32_t vertex) {
    return u->round >= ROUNDS_OF_NEW_VERTICES || u->surface->is_new[vertex];
}

static void mend_face(untangler *u, uint32_t face) {
    int faults[3];
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t first = 3 * face + i, vertex = u->edges->corners[first], spoke = first;
        bool open = may_move(u, vertex) && u->tried_in[vertex] <= u->round;
        faults[i] = open ? fan_faults(u, first, INT32_MAX) : 0;
        if (faults[i] == 0)
            continue;
        do {
            if (try_collapse(u, spoke, faults[i]))
                return;
            spoke = quarry_next_spoke(u->edges, spoke);
        } while (spoke != first);
    }
    if (try_flip(u, face))
        return;
    for (uint32_t i = 0; i < 3; i++) {
        if (faults[i] == 0)
            continue;
        u->tried_in[u->edges->corners[3 * face + i]] = u->round + 1;
        if (try_nudges(u, 3 * face + i, faults[i]))
            return;
    }
}

static bool gather(face_set *set, const untangler *u, const bool *marks, quarry_job *job) {
    quarry_mesh view = {.vertex_count = u->surface->vertex_count,
                        .positions = u->surface->positions};
    for (uint32_t face = 0; face < u->edges->face_count; face++)
        if (marks[face] && !is_removed(u, face))
            set->faces[view.triangle_count++] = face;
    view.indices = quarry_alloc(view.triangle_count, 3 * sizeof *view.indices, job);
    for (size_t i = 0; view.indices && i < 3 * view.triangle_count; i++)
        view.indices[i] = u->edges->corners[3 * set->faces[i / 3] + i % 3];
    quarry_rays_free(set->rays);
    set->rays = view.indices ? quarry_rays_create(&view, job) : NULL;
    quarry_free(view.indices);
    return set->rays;
}

/* Two uncut faces did not cross before, so every fault has a cut one. */
static bool find_suspects(untangler *u, quarry_job *job) {
    const quarry_crossings *crossings = &u->grid->crossings;
    bool *crossed = quarry_alloc(u->grid->mesh.triangle_count, sizeof *crossed, job);
    if (!crossed)
        return false;
    for (size_t i = 0; i < crossings->count; i++)
        crossed[crossings->pairs[i][0]] = crossed[crossings->pairs[i][1]] = true;
    memset(u->uncut, 0xff, u->grid->mesh.triangle_count * sizeof *u->uncut);
    const bool *is_new = u->surface->is_new;
    for (uint32_t face = 0; face < u->edges->face_count; face++) {
        const uint32_t *v = u->edges->corners + 3 * face;
        uint32_t source = u->surface->sources[face];
        u->is_suspect[face] = crossed[source] || is_new[v[0]] || is_new[v[1]] || is_new[v[2]];
        if (!u->is_suspect[face])
            u->uncut[source] = face;
    }
    quarry_free(crossed);
    return gather(&u->cut, u, u->is_suspect, job);
}

static bool may_go_on(untangler *u, quarry_job *job) {
    if (u->effort_left > u->next_question)
        return true;
    u->next_question = u->effort_left - EFFORT_UNASKED;
    return quarry_progress(job, NULL, 0.0f);
}

/* Counts the suspects that still have a fault, and with `mends` tries to mend them. */
static bool visit_suspects(untangler *u, bool mends, size_t *faults, quarry_job *job) {
    *faults = 0;
    for (uint32_t face = 0; face < u->edges->face_count && (!mends || u->effort_left > 0); face++) {
        if (!u->is_suspect[face])
            continue;
        if (!may_go_on(u, job))
            return false;
        bool has_fault = face_faults(u, face, 1) > 0;
        *faults += has_fault;
        if (!mends)
            u->is_suspect[face] = has_fault;
        else if (has_fault)
            mend_face(u, face);
    }
    return true;
}

static bool search(untangler *u, size_t *faults, bool *changed, quarry_job *job) {
    *changed = false;
    for (;; u->round++) {
        u->margin = u->round < ROUNDS_WITH_MARGIN && u->effort_left > BASE_EFFORT ? MARGIN : 0.0f;
        memcpy(u->is_listed, u->is_edited, u->edges->face_count);
        /* Until the first change of a round the hierarchies are right, and so is this count. */
        if (!gather(&u->edited, u, u->is_edited, job) || !visit_suspects(u, false, faults, job))
            return false;
        if (*faults == 0 || u->round == ROUNDS || u->effort_left <= 0)
            return true;
        *changed = true;
        u->reach = QUARRY_FLOAT_STEP * (float)(2 << u->round / 2);
        if (!visit_suspects(u, true, &(size_t){0}, job))
            return false;
    }
}

bool quarry_surface_untangle(quarry_surface *surface, const quarry_grid *grid, size_t *faults,
                             bool *changed, quarry_job *job) {
    size_t faces = surface->edges.face_count;
    untangler u = {.surface = surface,
                   .edges = &surface->edges,
                   .grid = grid,
                   .next_question = INT64_MAX,
                   .reach = 2.0f * QUARRY_FLOAT_STEP,
                   .effort_left = BASE_EFFORT + EFFORT_PER_FACE * (int64_t)faces};
    quarry_scratch scratch = {0};
    bool ok =
        (u.uncut =
             quarry_scratch_alloc(&scratch, grid->mesh.triangle_count, sizeof(uint32_t), job)) &&
        (u.cut.faces = quarry_scratch_alloc(&scratch, faces, sizeof(uint32_t), job)) &&
        (u.edited.faces = quarry_scratch_alloc(&scratch, faces, sizeof(uint32_t), job)) &&
        (u.is_listed = quarry_scratch_alloc(&scratch, faces, sizeof(bool), job)) &&
        (u.is_edited = quarry_scratch_alloc(&scratch, faces, sizeof(bool), job)) &&
        (u.is_suspect = quarry_scratch_alloc(&scratch, faces, sizeof(bool), job)) &&
        (u.tried_in = quarry_scratch_alloc(&scratch, surface->vertex_count, sizeof(int), job)) &&
        find_suspects(&u, job) && search(&u, faults, changed, job);
    quarry_rays_free(u.cut.rays);
    quarry_rays_free(u.edited.rays);
    quarry_scratch_free(&scratch);
    return ok;
}
