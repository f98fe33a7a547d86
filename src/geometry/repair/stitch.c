/* A tear that runs all round a piece has two rims, and filling each would make two solids. Laying a
 * few triangles from one rim to the other leaves small holes in their place. */
#include "geometry/repair/steps.h"

#include "geometry/rays/point_grid.h"

/* The widest tear: a share of the model, and in mean lengths of the open edges. */
static const float WIDEST_TEAR = 0.04f;
static const float WIDEST_TEAR_IN_EDGES = 3.0f;
/* The two sides run against each other within 60 degrees. */
static const float OPPOSED_COSINE = -0.5f;
/* The other side lies ahead of an edge or beside it, or overlaps it by no more than this. */
static const float BEHIND_COSINE = -0.5f;
static const float WIDEST_OVERLAP = 0.002f;

/* A rim this long may be a whole net of tears, whose sides lie this many edges apart along it. */
enum {
    LONG_RIM = 96,
    FAR_ALONG_RIM = 8,
};

/* Open half-edges are known by their places among the rims' items. */
typedef struct {
    quarry_repair *repair;
    quarry_lists rims;
    size_t count;
    uint32_t *rim_of;
    quarry_opening *openings; /* by rim */
    vec3s *middles;
    uint32_t *partners;
    uint32_t *pieces;
} stitching;

static vec3s span_of(const stitching *work, uint32_t place) {
    uint32_t h = work->rims.items[place];
    return glms_vec3_sub(quarry_repair_to(work->repair, h), quarry_repair_from(work->repair, h));
}

static bool lies_ahead(const stitching *work, uint32_t place, vec3s gap) {
    vec3s normal = quarry_mesh_face_normal(&work->repair->shape, work->rims.items[place] / 3);
    vec3s outward = quarry_unit(glms_vec3_cross(span_of(work, place), normal));
    return glms_vec3_dot(outward, gap) >= BEHIND_COSINE * glms_vec3_norm(gap);
}

/* A slit has none, and closes on itself. */
static float width_of(const stitching *work, uint32_t rim) {
    return 2.0f * work->openings[rim].area / fmaxf(work->openings[rim].perimeter, FLT_MIN);
}

static bool may_join(const stitching *work, uint32_t a, uint32_t b, float width) {
    uint32_t rim = work->rim_of[a];
    if (rim != work->rim_of[b])
        return width < fminf(width_of(work, rim), width_of(work, work->rim_of[b]));
    uint32_t length = work->rims.starts[rim + 1] - work->rims.starts[rim];
    uint32_t apart = a > b ? a - b : b - a;
    return length > LONG_RIM && apart > FAR_ALONG_RIM && length - apart > FAR_ALONG_RIM &&
           width < 0.5f * glms_vec3_norm(span_of(work, a));
}

static bool face_each_other(const stitching *work, uint32_t a, uint32_t b) {
    vec3s gap = glms_vec3_sub(work->middles[b], work->middles[a]);
    if (glms_vec3_dot(quarry_unit(span_of(work, a)), quarry_unit(span_of(work, b))) >
        OPPOSED_COSINE)
        return false;
    bool one_piece = work->pieces[work->rims.items[a] / 3] == work->pieces[work->rims.items[b] / 3];
    return (lies_ahead(work, a, gap) && lies_ahead(work, b, glms_vec3_negate(gap))) ||
           (!one_piece && glms_vec3_norm(gap) < WIDEST_OVERLAP);
}

static bool share_a_point(const quarry_repair *repair, uint32_t a, uint32_t b) {
    const uint32_t *points = repair->shape.indices;
    uint32_t a_end = points[quarry_next_corner(a)];
    uint32_t b_end = points[quarry_next_corner(b)];
    return points[a] == points[b] || points[a] == b_end || a_end == points[b] || a_end == b_end;
}

static uint32_t find_partner(const stitching *work, const quarry_point_grid *grid, uint32_t place) {
    uint32_t near[QUARRY_MOST_NEAR_POINTS];
    size_t count = quarry_point_grid_near(grid, work->middles[place], near);
    uint32_t best = QUARRY_NO_INDEX;
    float least = grid->reach;
    for (size_t i = 0; i < count; i++) {
        float width = glms_vec3_distance(work->middles[place], work->middles[near[i]]);
        if (width < least && face_each_other(work, place, near[i])) {
            least = width;
            best = near[i];
        }
    }
    bool joins = best != QUARRY_NO_INDEX && may_join(work, place, best, least) &&
                 !share_a_point(work->repair, work->rims.items[place], work->rims.items[best]);
    return joins ? best : QUARRY_NO_INDEX;
}

/* Returns the width of the widest tear to look for. */
static float measure_rims(stitching *work) {
    double length = 0.0;
    for (uint32_t rim = 0; rim < work->rims.count; rim++) {
        const uint32_t *start = work->rims.starts + rim;
        work->openings[rim] =
            quarry_repair_opening(work->repair, work->rims.items + start[0], start[1] - start[0]);
        length += work->openings[rim].perimeter;
        for (uint32_t place = start[0]; place < start[1]; place++) {
            work->rim_of[place] = rim;
            work->middles[place] =
                quarry_along(quarry_repair_from(work->repair, work->rims.items[place]),
                             span_of(work, place), 0.5f);
        }
    }
    return glm_clamp(WIDEST_TEAR_IN_EDGES * length / (double)work->count, WIDEST_OVERLAP,
                     WIDEST_TEAR);
}

/* A triangle on the open half-edge, which takes that edge's attributes. */
static void add_flap(quarry_repair *repair, uint32_t triangle, uint32_t edge, uint32_t apex,
                     uint32_t vertex) {
    uint32_t end = quarry_next_corner(edge);
    const uint32_t points[3] = {repair->shape.indices[end], repair->shape.indices[edge], apex};
    quarry_repair_set_triangle(repair, triangle, points, (uint32_t[]){end, edge, end}, vertex);
    quarry_join_half_edges(repair->rings, edge, 3 * triangle);
}

static bool is_mutual(const stitching *work, uint32_t place) {
    return work->partners[place] < place && work->partners[work->partners[place]] == place;
}

static bool lay_bridges(stitching *work, quarry_job *job) {
    quarry_repair *repair = work->repair;
    uint32_t triangle = (uint32_t)repair->shape.triangle_count;
    uint32_t vertex = (uint32_t)repair->shape.vertex_count;
    size_t count = 0;
    for (uint32_t place = 0; place < work->count; place++)
        count += is_mutual(work, place);
    if (!quarry_repair_grow(repair, 6 * count, 2 * count, job))
        return false;
    for (uint32_t place = 0; place < work->count; place++) {
        if (!is_mutual(work, place))
            continue;
        uint32_t a = work->rims.items[place];
        uint32_t b = work->rims.items[work->partners[place]];
        add_flap(repair, triangle, a, repair->shape.indices[quarry_next_corner(b)], vertex);
        add_flap(repair, triangle + 1, b, repair->shape.indices[quarry_next_corner(a)], vertex + 3);
        quarry_join_half_edges(repair->rings, 3 * triangle + 2, 3 * triangle + 5);
        triangle += 2;
        vertex += 6;
    }
    repair->report->stitched_edges += 2 * count;
    return true;
}

bool quarry_repair_stitch(quarry_repair *repair, quarry_job *job) {
    stitching work = {.repair = repair};
    if (!quarry_repair_rims(&work.rims, repair, job))
        return false;
    if (work.rims.count == 0)
        return true;
    quarry_scratch scratch = {0};
    quarry_point_grid grid = {0};
    work.count = work.rims.starts[work.rims.count];
    work.rim_of = quarry_scratch_alloc(&scratch, work.count, sizeof *work.rim_of, job);
    work.openings = quarry_scratch_alloc(&scratch, work.rims.count, sizeof *work.openings, job);
    work.middles = quarry_scratch_alloc(&scratch, work.count, sizeof *work.middles, job);
    work.partners = quarry_scratch_alloc(&scratch, work.count, sizeof *work.partners, job);
    work.pieces = quarry_repair_pieces(repair, &(size_t){0}, job);
    bool ok = work.rim_of && work.openings && work.middles && work.partners && work.pieces &&
              quarry_point_grid_create(&grid, work.middles, work.count, measure_rims(&work), job);
    if (ok) {
#pragma omp parallel for schedule(dynamic, 256) num_threads(quarry_threads(job))
        for (size_t place = 0; place < work.count; place++)
            work.partners[place] = find_partner(&work, &grid, (uint32_t)place);
        ok = lay_bridges(&work, job);
    }
    quarry_lists_release(&grid.cells);
    quarry_lists_release(&work.rims);
    quarry_free(work.pieces);
    quarry_scratch_free(&scratch);
    return ok;
}
