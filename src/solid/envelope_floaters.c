/* A floater is small and touches nothing. An eye or a button is as small, but stays. */
#include "solid/envelope_steps.h"

#include "mesh/sets.h"
#include "solid/rays.h"

/* Shares of the largest part's area, and of the whole. A model made of many small parts, such as a
 * heap of gravel, keeps them all. */
static const double LARGEST_FLOATER = 0.02;
static const double MOST_IN_FLOATERS = 0.1;
/* Parts this close touch. */
static const float TOUCHING = 0.005f;
static const float LIFT = 1e-5f;
/* A patched part that is thinner than this, on average, encloses nothing. */
static const double LEAST_THICKNESS = 1e-5;
/* A small patched part from which fewer rays escape, in 255ths, is left over from an inner wall. */
static const double LEAST_LIGHT = 12.0;

enum {
    MOST_FLOATERS_NAMED = 5
};

typedef struct {
    size_t first_triangle;
    double area, added_area, light, volume;
    double cluster_area; /* on the root of the parts that touch */
    bool empty, dropped;
} part;

typedef struct {
    quarry_envelope *envelope;
    uint32_t *part_of;
    part *parts;
    size_t count;
    double largest, total;
} sorting;

static void measure_parts(sorting *work) {
    const quarry_mesh *shape = &work->envelope->shape;
    for (size_t t = 0, seen = 0; t < shape->triangle_count; t++) {
        part *own = &work->parts[work->part_of[t]];
        if (work->part_of[t] == seen) {
            own->first_triangle = t;
            seen++;
        }
        float area = quarry_envelope_area(work->envelope, t);
        own->area += area;
        own->added_area += work->envelope->faces[t].added ? area : 0.0f;
        own->light += area * work->envelope->faces[t].front;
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
    const quarry_mesh *shape = &work->envelope->shape;
    const float inset = 0.05f;
    vec3s normal = quarry_mesh_face_normal(shape, triangle);
    vec3s centre = quarry_mesh_centroid(shape, triangle);
    for (int c = 0; c < 3; c++) {
        vec3s origin = glms_vec3_lerp(quarry_mesh_corner(shape, triangle, c), centre, inset);
        quarry_hit hit =
            quarry_rays_hit(rays, quarry_along(origin, normal, LIFT), normal, INFINITY);
        if (hit.triangle != QUARRY_NO_INDEX && (hit.back || hit.distance < TOUCHING))
            quarry_sets_join(clusters, work->part_of[triangle], work->part_of[hit.triangle]);
    }
}

static bool find_floaters(sorting *work, quarry_job *job) {
    uint32_t *clusters = quarry_alloc(work->count, sizeof *clusters, job);
    quarry_rays *rays = clusters ? quarry_rays_create(&work->envelope->shape, job) : NULL;
    if (!rays) {
        quarry_free(clusters);
        return false;
    }
    quarry_sets_reset(clusters, work->count);
    for (size_t t = 0; t < work->envelope->shape.triangle_count; t++) {
        const part *own = &work->parts[work->part_of[t]];
        if (!own->dropped && is_small(work, own->area))
            join_touching(clusters, work, rays, t);
    }
    quarry_rays_free(rays);

    part *parts = work->parts;
    double floating = 0.0;
    for (uint32_t i = 0; i < work->count; i++)
        parts[quarry_sets_root(clusters, i)].cluster_area += parts[i].area;
    for (uint32_t i = 0; i < work->count; i++)
        floating += is_small(work, parts[i].cluster_area) ? parts[i].cluster_area : 0.0;
    for (uint32_t i = 0; i < work->count && floating <= MOST_IN_FLOATERS * work->total; i++)
        parts[i].dropped |= is_small(work, parts[quarry_sets_root(clusters, i)].cluster_area);
    quarry_free(clusters);
    return true;
}

static void report_floater(const sorting *work, const part *own, quarry_job *job) {
    const quarry_envelope *envelope = work->envelope;
    envelope->report->floater_area +=
        (own->area - own->added_area) * envelope->size * envelope->size;
    if (++envelope->report->floaters > MOST_FLOATERS_NAMED)
        return;
    vec3s place = envelope->mesh->positions[envelope->shape.indices[3 * own->first_triangle]];
    quarry_note(job, "dropped a floater near (%.4g, %.4g, %.4g), with %.2g%% of the area", place.x,
                place.y, place.z, 100.0 * own->area / work->total);
}

static bool drop_parts(sorting *work, quarry_job *job) {
    quarry_envelope *envelope = work->envelope;
    bool any_small = false;
    for (part *own = work->parts; own < work->parts + work->count; own++) {
        bool left_over =
            own->added_area > 0.0 && own->light < LEAST_LIGHT * (own->area - own->added_area);
        own->dropped = own->empty || (left_over && is_small(work, own->area));
        any_small |= !own->dropped && is_small(work, own->area);
    }
    if (any_small && !envelope->def->keep_floaters && !find_floaters(work, job))
        return false;

    bool *keep = quarry_alloc(envelope->shape.triangle_count, sizeof *keep, job);
    if (!keep)
        return false;
    for (const part *own = work->parts; own < work->parts + work->count; own++) {
        envelope->report->parts += !own->dropped;
        if (own->dropped)
            report_floater(work, own, job);
    }
    for (size_t t = 0; t < envelope->shape.triangle_count; t++) {
        keep[t] = !work->parts[work->part_of[t]].dropped;
        envelope->report->floater_triangles += !keep[t] && !envelope->faces[t].added;
    }
    bool ok = quarry_envelope_keep(envelope, keep, job);
    quarry_free(keep);
    return ok;
}

bool quarry_envelope_drop_floaters(quarry_envelope *envelope, double *scrap_area, double most_scrap,
                                   quarry_job *job) {
    sorting work = {.envelope = envelope};
    work.part_of = quarry_envelope_pieces(envelope, &work.count, job);
    work.parts = quarry_alloc(work.count, sizeof *work.parts, job);
    bool ok = work.part_of && work.parts;
    if (ok) {
        measure_parts(&work);
        for (const part *own = work.parts; own < work.parts + work.count; own++)
            *scrap_area += own->empty ? own->area - own->added_area : 0.0;
        ok = *scrap_area > most_scrap || drop_parts(&work, job);
    }
    quarry_free(work.part_of);
    quarry_free(work.parts);
    return ok;
}
