/* Leaves, cloaks and cups that have one wall only become thin solids behind that wall. */
#include "geometry/repair/steps.h"

/* Shares of a piece's area. With more than these in openings it is a sheet, or a cup. */
static const float SHEET_OPENINGS = 0.4f;
static const float CUP_MOUTH = 0.08f;
/* In 255ths of the rays. A darker hollow is plugged, like a boot by its leg. */
static const float LEAST_HOLLOW_LIGHT = 10.0f;
/* A scrap is a small share of the whole, and its back is far darker than its front. */
static const float LARGEST_SCRAP = 0.2f;
static const float SCRAP_DARKNESS = 0.5f;
/* In 255ths of the rays. It is also out in the open, as the leaves within a bush are not. */
static const float LEAST_SCRAP_LIGHT = 100.0f;
/* A rim is that of one missing face if it has at most four edges, and strays from its plane by
 * under the first share of its length. Such a face is put back, unless the piece is nearly flat:
 * it must have the second times its area. */
static const float FACE_WARP = 0.002f;
static const float LEAST_FACE_DEPTH = 1.1f;
/* A model that is one flat sheet, or a few loose triangles, has nothing solid in it. A flat one
 * casts a shadow of this share of its area. */
static const float FLAT_SHADOW = 0.999f;
enum {
    FEWEST_LOOSE_SHEETS = 8
};

typedef struct {
    double area, front, back;
    float openings, bases, mouth; /* areas, of rims that the input had */
    vec3s shadow;                 /* the sum of its normals, each as long as its face's area */
    vec3s moment;                 /* the same for its centroids */
    float missing;                /* the area of the openings that are one face each */
    bool thicken, is_hollow;
} piece;

/* A recess has such a rim too, but lies before it. */
static bool is_missing_face(const piece *own, const quarry_opening *opening, size_t edge_count) {
    vec3s offset = quarry_along(own->moment, opening->centre, (float)-own->area);
    return edge_count <= 4 && opening->warp < FACE_WARP * opening->perimeter &&
           glms_vec3_dot(offset, opening->normal) < 0.0f;
}

static void measure_pieces(piece *pieces, const uint32_t *piece_of, const quarry_repair *repair,
                           const quarry_lists *rims) {
    for (size_t t = 0; t < repair->shape.triangle_count; t++) {
        piece *own = &pieces[piece_of[t]];
        float area = quarry_repair_area(repair, t);
        own->thicken |= repair->faces[t].on_sheet;
        own->is_hollow |= repair->faces[t].on_hollow;
        own->area += area;
        own->moment = quarry_along(own->moment, quarry_mesh_centroid(&repair->shape, t), area);
        own->shadow = quarry_along(own->shadow, quarry_mesh_area_normal(&repair->shape, t), 0.5f);
        own->front += area * repair->faces[t].front;
        own->back += area * repair->faces[t].back;
    }
    for (size_t rim = 0; rim < rims->count; rim++) {
        const uint32_t *edges = rims->items + rims->starts[rim];
        size_t count = rims->starts[rim + 1] - rims->starts[rim];
        quarry_opening opening = quarry_repair_opening(repair, edges, count);
        if (opening.is_cut)
            continue;
        /* A rim may pass from one piece to another where they touch: it belongs to the largest. */
        piece *own = &pieces[piece_of[edges[0] / 3]];
        for (size_t i = 1; i < count; i++)
            if (pieces[piece_of[edges[i] / 3]].area > own->area)
                own = &pieces[piece_of[edges[i] / 3]];
        own->openings += opening.area;
        own->missing += is_missing_face(own, &opening, count) ? opening.area : 0.0f;
        if (quarry_opening_is_base(repair, &opening))
            own->bases += opening.area;
        else if (quarry_opening_faces_up(repair, &opening) && count >= QUARRY_FEWEST_MOUTH_EDGES)
            own->mouth = fmaxf(own->mouth, opening.area);
    }
}

static bool is_sheet(const piece *own, bool keep_hollow) {
    const float least_hollow_base = 0.005f;
    bool has_mouth = own->mouth > CUP_MOUTH * own->area;
    bool is_open = own->openings - own->bases > SHEET_OPENINGS * own->area ||
                   own->openings * QUARRY_LEAST_HOLLOW_DEPTH > own->area;
    bool lacks_faces = own->missing == own->openings && own->missing * LEAST_FACE_DEPTH < own->area;
    return own->is_hollow || (is_open && !lacks_faces) ||
           (has_mouth && own->back > LEAST_HOLLOW_LIGHT * own->area) ||
           (keep_hollow && own->bases > least_hollow_base * own->area);
}

static bool choose_sheets(piece *pieces, size_t count, const quarry_repair *repair,
                          double *scrap_area, quarry_job *job) {
    double total = 0.0;
    for (size_t i = 0; i < count; i++)
        total += pieces[i].area;
    bool any_solid = repair->may_be_flat;
    for (piece *own = pieces; own < pieces + count; own++) {
        own->thicken |= is_sheet(own, repair->def->hollow);
        bool flat = glms_vec3_norm(own->shadow) > FLAT_SHADOW * own->area;
        any_solid |= !own->thicken || !flat;
        if (own->thicken && !own->is_hollow && own->area < LARGEST_SCRAP * total &&
            own->back < SCRAP_DARKNESS * own->front && own->front > LEAST_SCRAP_LIGHT * own->area) {
            *scrap_area += own->area;
            any_solid = true;
        }
    }
    return any_solid || count >= FEWEST_LOOSE_SHEETS ||
           quarry_fail(job, QUARRY_BAD_MESH,
                       "nothing solid is in it, only flat or loose faces that enclose no space; "
                       "give them a thickness in a modelling program");
}

typedef struct {
    quarry_repair *repair;
    uint32_t *backs;       /* by triangle: the one behind it, or 0 */
    uint32_t *back_points; /* by point: likewise */
    vec3s *normals;
    uint32_t next_triangle, next_vertex;
} thickening;

/* Weighted by angles, which the diagonal of a quad does not sway. So the back of a turned vase has
 * flat faces too, and a later cleaning sees that it was modelled. */
static void sum_normals(vec3s *normals, const quarry_repair *repair) {
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++) {
        float angle = GLM_PIf - quarry_repair_turn(repair, quarry_previous_corner(h), h);
        vec3s *sum = &normals[repair->shape.indices[h]];
        *sum = quarry_along(*sum, quarry_mesh_face_normal(&repair->shape, h / 3), angle);
    }
}

static uint32_t add_triangle(thickening *work, const uint32_t points[3],
                             const uint32_t sources[3]) {
    quarry_repair_set_triangle(work->repair, work->next_triangle, points, sources,
                               work->next_vertex);
    work->next_vertex += 3;
    return 3 * work->next_triangle++;
}

static void add_back(thickening *work, uint32_t triangle) {
    quarry_repair *repair = work->repair;
    const uint32_t sources[3] = {3 * triangle, 3 * triangle + 2, 3 * triangle + 1};
    uint32_t points[3];
    for (int c = 0; c < 3; c++) {
        uint32_t point = repair->shape.indices[sources[c]];
        if (work->back_points[point] == 0) {
            work->back_points[point] = work->next_vertex++;
            quarry_repair_place(repair, work->back_points[point],
                                quarry_along(repair->shape.positions[point],
                                             quarry_unit(work->normals[point]),
                                             -QUARRY_SHEET_THICKNESS));
        }
        points[c] = work->back_points[point];
    }
    work->backs[triangle] = add_triangle(work, points, sources) / 3;
}

static uint32_t back_of(const thickening *work, uint32_t half_edge) {
    return 3 * work->backs[half_edge / 3] + 2 - half_edge % 3;
}

/* The two edges across the wall stay open, as rims of two edges, which filling joins. */
static void add_edge_wall(thickening *work, uint32_t edge) {
    quarry_repair *repair = work->repair;
    const uint32_t feet[2] = {work->back_points[repair->shape.indices[edge]],
                              work->back_points[repair->shape.indices[quarry_next_corner(edge)]]};
    uint32_t lower =
        quarry_repair_add_wall(repair, edge, feet, work->next_triangle, work->next_vertex);
    work->next_triangle += 2;
    work->next_vertex += 6;
    quarry_join_half_edges(repair->rings, back_of(work, edge), lower);
}

static bool gets_back(const quarry_repair *repair, const piece *own, size_t triangle) {
    return own->thicken || repair->faces[triangle].lined;
}

static void add_solids(thickening *work, const piece *pieces, const uint32_t *piece_of) {
    uint32_t *rings = work->repair->rings;
    uint32_t count = work->next_triangle;
    for (uint32_t t = 0, seen = 0; t < count; t++) {
        bool first = piece_of[t] == seen;
        seen += first;
        if (!gets_back(work->repair, &pieces[piece_of[t]], t))
            continue;
        add_back(work, t);
        work->repair->faces[work->backs[t]].begins_back = first;
    }
    for (uint32_t h = 0; h < 3 * count; h++) {
        if (work->backs[h / 3] == 0)
            continue;
        if (rings[h] == h)
            add_edge_wall(work, h);
        else if (work->backs[rings[h] / 3] != 0)
            rings[back_of(work, h)] = back_of(work, rings[h]);
    }
}

static bool thicken(quarry_repair *repair, const piece *pieces, const uint32_t *piece_of,
                    quarry_job *job) {
    quarry_triangles triangles = quarry_mesh_triangles(&repair->shape);
    size_t back_count = 0;
    size_t open_count = 0;
    for (uint32_t h = 0; h < 3 * triangles.triangle_count; h++) {
        bool backed = gets_back(repair, &pieces[piece_of[h / 3]], h / 3);
        back_count += backed && h % 3 == 0;
        open_count += backed && repair->rings[h] == h;
    }
    if (back_count == 0)
        return true;

    quarry_scratch scratch = {0};
    thickening work = {repair, .next_triangle = (uint32_t)triangles.triangle_count,
                       .next_vertex = (uint32_t)triangles.vertex_count};
    work.backs = quarry_scratch_alloc(&scratch, triangles.triangle_count, sizeof(uint32_t), job);
    work.back_points =
        quarry_scratch_alloc(&scratch, triangles.vertex_count, sizeof(uint32_t), job);
    work.normals = quarry_scratch_alloc(&scratch, triangles.vertex_count, sizeof(vec3s), job);
    bool ok = work.backs && work.back_points && work.normals;
    if (ok)
        sum_normals(work.normals, repair);
    size_t more_triangles = back_count + 2 * open_count;
    ok = ok && quarry_repair_grow(repair, 3 * more_triangles + 3 * back_count, more_triangles, job);
    if (ok)
        add_solids(&work, pieces, piece_of);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_repair_thicken_sheets(quarry_repair *repair, double *scrap_area, quarry_job *job) {
    quarry_lists rims;
    if (!quarry_repair_rims(&rims, repair, job))
        return false;
    if (rims.count == 0)
        return true;
    size_t count = 0;
    uint32_t *piece_of = quarry_repair_pieces(repair, &count, job);
    piece *pieces = quarry_alloc(count, sizeof *pieces, job);
    bool ok = piece_of && pieces;
    if (ok)
        measure_pieces(pieces, piece_of, repair, &rims);
    ok = ok && choose_sheets(pieces, count, repair, scrap_area, job) &&
         thicken(repair, pieces, piece_of, job);
    quarry_lists_release(&rims);
    quarry_free(piece_of);
    quarry_free(pieces);
    return ok;
}
