/* A floater is small and touches nothing. An eye or a button is as small, but stays. */
#include "geometry/repair/escape.h"
#include "geometry/repair/steps.h"

#include "base/random.h"
#include "geometry/mesh/sets.h"

/* Shares of the largest part's area, and of the whole. A model made of many small parts, such as a
 * heap of gravel, keeps them all. */
static const double LARGEST_FLOATER = 0.02;
static const double MOST_IN_FLOATERS = 0.1;
/* Parts this close touch. Generators leave knobs and plates hovering, so a part also belongs to
 * what is within half its own width, up to the second distance. */
static const float TOUCHING = 0.005f;
static const float HOVERING = 0.03f;
/* A patched part that is thinner than this, on average, encloses nothing. */
static const double LEAST_THICKNESS = 1e-5;
/* A patched part with less than this share of the largest's area is a stray flap, touching or not.
 */
static const double LARGEST_CRUMB = 1e-4;

enum {
    MOST_FLOATERS_NAMED = 20,
    PLAINLY_LIT = 16,  /* in 255ths of the rays */
    LOOKS_A_PART = 64, /* triangles from which rays seek a way out */
};

typedef enum {
    KEPT,
    FLOATING,
    INNER, /* left over from an inner wall, or sealed in by the patches */
} part_verdict;

typedef struct {
    size_t first_triangle, triangle_count;
    double area, added_area, volume;
    double cluster_area; /* on the root of the parts that touch */
    bool empty, cut, seen;
    part_verdict verdict;
} part;

typedef struct {
    quarry_repair *repair;
    uint32_t *part_of;
    part *parts;
    size_t count, named;
    double largest, total;
} sorting;

static void measure_parts(sorting *work) {
    const quarry_mesh *shape = &work->repair->shape;
    for (size_t t = 0; t < shape->triangle_count; t++) {
        part *own = &work->parts[work->part_of[t]];
        if (own->triangle_count++ == 0)
            own->first_triangle = t;
        float area = quarry_repair_area(work->repair, t);
        own->area += area;
        own->added_area += work->repair->faces[t].added ? area : 0.0f;
        own->cut |= work->repair->faces[t].beside_cut;
        own->volume += quarry_cone_volume(
            quarry_mesh_corner(shape, own->first_triangle, 0), quarry_mesh_corner(shape, t, 0),
            quarry_mesh_corner(shape, t, 1), quarry_mesh_corner(shape, t, 2));
    }
    for (part *own = work->parts; own < work->parts + work->count; own++) {
        own->empty = own->volume <= (own->added_area > 0.0 ? LEAST_THICKNESS * own->area : 0.0);
        work->largest = fmax(work->largest, own->empty ? 0.0 : own->area);
        work->total += own->area;
    }
}

static bool is_small(const sorting *work, double area) {
    return area < LARGEST_FLOATER * work->largest;
}

/* Looks outward from near each corner: another part is close, or this place is inside it. */
static void join_touching(uint32_t *clusters, const sorting *work, const quarry_rays *rays,
                          size_t triangle) {
    const quarry_mesh *shape = &work->repair->shape;
    const float inset = 0.05f;
    float reach =
        glm_clamp(0.5f * sqrtf(work->parts[work->part_of[triangle]].area), TOUCHING, HOVERING);
    vec3s normal = quarry_mesh_face_normal(shape, triangle);
    vec3s centre = quarry_mesh_centroid(shape, triangle);
    for (int c = 0; c < 3; c++) {
        vec3s origin = glms_vec3_lerp(quarry_mesh_corner(shape, triangle, c), centre, inset);
        quarry_hit hit =
            quarry_rays_hit(rays, quarry_along(origin, normal, QUARRY_RAY_LIFT), normal, INFINITY);
        if (hit.triangle != QUARRY_NO_INDEX &&
            work->parts[work->part_of[hit.triangle]].verdict == KEPT &&
            (hit.back || hit.distance < reach))
            quarry_sets_join(clusters, work->part_of[triangle], work->part_of[hit.triangle]);
    }
}

static void find_sealed(sorting *work, const quarry_rays *rays) {
    for (part *own = work->parts; own < work->parts + work->count; own++)
        own->seen = own->area == work->largest;
    for (uint32_t t = 0; t < work->repair->shape.triangle_count; t++) {
        part *own = &work->parts[work->part_of[t]];
        if (own->verdict == KEPT && !own->seen &&
            quarry_hash(t) % own->triangle_count < LOOKS_A_PART)
            own->seen = quarry_any_ray_escapes(work->repair, rays, t);
    }
    /* Sampling can miss a part that shows little of itself, but the survey has not. */
    for (uint32_t t = 0; t < work->repair->shape.triangle_count; t++) {
        part *own = &work->parts[work->part_of[t]];
        if (own->verdict == KEPT && !own->seen && work->repair->faces[t].front > PLAINLY_LIT)
            own->seen = quarry_any_ray_escapes(work->repair, rays, t);
    }
    for (part *own = work->parts; own < work->parts + work->count; own++)
        own->verdict = own->verdict == KEPT && !own->seen ? INNER : own->verdict;
}

static bool find_floaters(sorting *work, const quarry_rays *rays, quarry_job *job) {
    part *parts = work->parts;
    uint32_t *clusters = quarry_alloc(work->count, sizeof *clusters, job);
    if (!clusters)
        return false;
    quarry_sets_reset(clusters, work->count);
    for (size_t t = 0; t < work->repair->shape.triangle_count; t++) {
        const part *own = &parts[work->part_of[t]];
        if (own->verdict == KEPT && is_small(work, own->area))
            join_touching(clusters, work, rays, t);
    }

    double floating = 0.0;
    for (uint32_t i = 0; i < work->count; i++)
        parts[quarry_sets_root(clusters, i)].cluster_area +=
            parts[i].verdict == KEPT ? parts[i].area : 0.0;
    for (uint32_t i = 0; i < work->count; i++)
        floating += is_small(work, parts[i].cluster_area) ? parts[i].cluster_area : 0.0;
    for (uint32_t i = 0; i < work->count && floating <= MOST_IN_FLOATERS * work->total; i++)
        if (parts[i].verdict == KEPT &&
            is_small(work, parts[quarry_sets_root(clusters, i)].cluster_area))
            parts[i].verdict = FLOATING;
    quarry_free(clusters);
    return true;
}

static bool judge_parts(sorting *work, quarry_job *job) {
    bool keep_floaters = work->repair->def->keep_floaters;
    size_t kept = 0;
    for (part *own = work->parts; own < work->parts + work->count; own++) {
        bool crumb = own->added_area > 0.0 && own->area < LARGEST_CRUMB * work->largest;
        if (own->empty || (crumb && (own->cut || !keep_floaters)))
            own->verdict = own->cut ? INNER : FLOATING;
        kept += own->verdict == KEPT;
    }
    if (kept < 2)
        return true;
    quarry_rays *rays = quarry_rays_create(&work->repair->shape, job);
    if (rays)
        find_sealed(work, rays);
    bool ok = rays && (keep_floaters || find_floaters(work, rays, job));
    quarry_rays_free(rays);
    return ok;
}

static void report_part(sorting *work, const part *own, quarry_job *job) {
    const quarry_repair *repair = work->repair;
    quarry_clean_report *report = repair->report;
    double area = (own->area - own->added_area) * repair->size * repair->size;
    report->parts += own->verdict == KEPT;
    report->inner_area += own->verdict == INNER ? area : 0.0;
    if (own->verdict != FLOATING)
        return;
    report->floater_area += area;
    report->floaters++;
    vec3s place = repair->mesh->positions[repair->shape.indices[3 * own->first_triangle]];
    if (own->area >= LARGEST_CRUMB * work->largest && work->named < MOST_FLOATERS_NAMED) {
        work->named++;
        quarry_note(job, "dropped a floater near (%.4g, %.4g, %.4g), with %.2f%% of the area",
                    place.x, place.y, place.z, 100.0 * own->area / work->total);
    }
}

static bool drop_parts(sorting *work, quarry_job *job) {
    quarry_repair *repair = work->repair;
    bool *keep = quarry_alloc(repair->shape.triangle_count, sizeof *keep, job);
    if (!keep)
        return false;
    for (const part *own = work->parts; own < work->parts + work->count; own++)
        report_part(work, own, job);
    for (size_t t = 0; t < repair->shape.triangle_count; t++) {
        part_verdict verdict = work->parts[work->part_of[t]].verdict;
        keep[t] = verdict == KEPT;
        repair->report->floater_triangles += verdict == FLOATING && !repair->faces[t].added;
        repair->report->inner_triangles += verdict == INNER && !repair->faces[t].added;
    }
    bool ok = repair->report->parts == work->count || quarry_repair_keep(repair, keep, job);
    quarry_free(keep);
    return ok;
}

bool quarry_repair_drop_floaters(quarry_repair *repair, double *scrap_area, double most_scrap,
                                 quarry_job *job) {
    sorting work = {.repair = repair};
    work.part_of = quarry_repair_pieces(repair, &work.count, job);
    work.parts = quarry_alloc(work.count, sizeof *work.parts, job);
    bool ok = work.part_of && work.parts;
    if (ok) {
        measure_parts(&work);
        for (const part *own = work.parts; own < work.parts + work.count; own++)
            *scrap_area += own->empty ? own->area - own->added_area : 0.0;
        ok = *scrap_area > most_scrap || (judge_parts(&work, job) && drop_parts(&work, job));
    }
    quarry_free(work.part_of);
    quarry_free(work.parts);
    return ok;
}
