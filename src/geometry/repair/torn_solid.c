/* A band or a half of a torn solid has as wide an opening as a bowl, and is taken for a sheet. But
 * together the pieces enclose a volume: rays from their backs meet other backs, and the rest leave
 * by gaps that are narrow beside the depth of the hollow. From a leaf they escape, from clothes
 * they meet the body's front, and from a cup they leave by a mouth as wide as itself. */
#include "geometry/repair/steps.h"

#include "base/random.h"
#include "geometry/mesh/sets.h"
#include "geometry/rays/winding_number.h"

/* A share of the whole area. Fewer sheets are not worth giving up the input's triangles for. */
static const double LEAST_TORN = 0.1;
/* A share of the rays. A hemisphere has a half. */
static const float LEAST_ENCLOSED = 0.55f;
/* How far from a rim the rays leave, in lengths of those that stay. A cup's mouth has over 0.13,
 * and a tear a quarter as wide as its ball has this. */
static const float WIDEST_GAP = 0.1f;
/* In 255ths of the rays. A darker front lies inside something else. */
static const int LEAST_FRONT_LIGHT = 25;

enum {
    PROBES = 4096,
    FEWEST_PROBES = 64, /* that can speak for a body */
    BISECTIONS = 12,
};

typedef struct {
    uint32_t piece;
    vec3s origin, direction;
    quarry_hit hit;
} probe;

/* The pieces whose backs see each other. */
typedef struct {
    int probes, enclosed, leaks;
    float depth, gap; /* sums, over those enclosed and those that leak */
} body;

typedef struct {
    const quarry_repair *repair;
    size_t piece_count;
    uint32_t *piece_of; /* by triangle */
    bool *thickened;    /* by piece */
    uint32_t *parents;  /* likewise, as sets */
    uint32_t *sources;  /* by triangle of `rays`: the repair's */
    uint32_t *rim;      /* the input's half-edges that were open */
    size_t rim_count;
    quarry_rays *rays; /* of the input's triangles alone */
    probe *probes;
    size_t probe_count;
} enclosure;

static float sheet_area(const enclosure *work, size_t triangle) {
    const quarry_face *face = &work->repair->faces[triangle];
    bool counts = work->thickened[work->piece_of[triangle]] && !face->added && !face->on_hollow &&
                  face->front >= LEAST_FRONT_LIGHT;
    return counts ? quarry_repair_area(work->repair, triangle) : 0.0f;
}

static bool take_input(enclosure *work, quarry_scratch *scratch, quarry_job *job) {
    const quarry_repair *repair = work->repair;
    size_t count = repair->shape.triangle_count;
    quarry_mesh input = {.vertex_count = repair->shape.vertex_count,
                         .positions = repair->shape.positions};
    input.indices = quarry_scratch_alloc(scratch, count, 3 * sizeof(uint32_t), job);
    work->rim = quarry_scratch_alloc(scratch, count, 3 * sizeof(uint32_t), job);
    work->sources = quarry_scratch_alloc(scratch, count, sizeof(uint32_t), job);
    if (!input.indices || !work->rim || !work->sources)
        return false;
    for (uint32_t t = 0; t < count; t++) {
        if (repair->faces[t].added)
            continue;
        for (uint32_t h = 3 * t; h < 3 * t + 3; h++) {
            input.indices[3 * input.triangle_count + h % 3] = repair->shape.indices[h];
            if (repair->faces[repair->rings[h] / 3].added)
                work->rim[work->rim_count++] = h;
        }
        work->sources[input.triangle_count++] = t;
    }
    work->rays = quarry_rays_create(&input, job);
    return work->rays != NULL;
}

/* Casts a ray from behind each `step` of the sheets' area. */
static void cast_probes(enclosure *work, double step) {
    const quarry_mesh *shape = &work->repair->shape;
    quarry_sets_reset(work->parents, work->piece_count);
    double passed = 0.0;
    for (uint32_t t = 0; t < shape->triangle_count; t++) {
        passed += sheet_area(work, t);
        while (((double)work->probe_count + 0.5) * step <= passed) {
            uint32_t seed = (uint32_t)work->probe_count;
            probe *ray = &work->probes[work->probe_count++];
            vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(shape, t));
            ray->piece = work->piece_of[t];
            ray->origin = quarry_along(quarry_point_on(shape, t, seed), inward, QUARRY_RAY_LIFT);
            ray->direction = quarry_cosine_direction(
                inward, (int)(quarry_hash(seed + PROBES) % PROBES), PROBES, 0.0f);
            ray->hit = quarry_rays_hit(work->rays, ray->origin, ray->direction, INFINITY);
            if (ray->hit.triangle != QUARRY_NO_INDEX && ray->hit.back)
                quarry_sets_join(work->parents, ray->piece,
                                 work->piece_of[work->sources[ray->hit.triangle]]);
        }
    }
}

/* Where the winding number falls to a half, which is in the surface that spans the gap. */
static vec3s way_out(const quarry_winding *winding, const probe *ray) {
    vec3s place = ray->origin;
    for (int i = 0; i < BISECTIONS; i++) {
        vec3s next = quarry_along(place, ray->direction, ldexpf(1.0f, -i));
        if (quarry_winding_number(winding, next) > 0.5f)
            place = next;
    }
    return place;
}

static float distance_to_rim(const enclosure *work, vec3s place) {
    float least = INFINITY;
    for (size_t i = 0; i < work->rim_count; i++) {
        vec3s from = quarry_repair_from(work->repair, work->rim[i]);
        vec3s span = glms_vec3_sub(quarry_repair_to(work->repair, work->rim[i]), from);
        vec3s offset = glms_vec3_sub(place, from);
        float share = glms_vec3_dot(offset, span) / glm_max(glms_vec3_norm2(span), FLT_MIN);
        least = glm_min(least, glms_vec3_norm2(quarry_along(offset, span, -glm_clamp_zo(share))));
    }
    return sqrtf(least);
}

/* The room under the rims that the model would stand on. */
static quarry_box find_underside(const enclosure *work) {
    vec3s up = work->repair->up;
    quarry_box box = quarry_empty_box();
    for (size_t i = 0; i < work->rim_count; i++) {
        vec3s point = quarry_repair_from(work->repair, work->rim[i]);
        if (quarry_repair_is_low(work->repair, glms_vec3_dot(point, up)))
            box = quarry_box_with(quarry_box_with(box, point), glms_vec3_sub(point, up));
    }
    return box;
}

/* An open underside is capped however wide it is, so it is no gap. */
static bool leaves_by_underside(const quarry_repair *repair, quarry_box underside,
                                const probe *ray) {
    float fall = -glms_vec3_dot(ray->direction, repair->up);
    if (fall <= 0.0f)
        return false;
    float height = glms_vec3_dot(ray->origin, repair->up) - repair->bottom;
    vec3s landing = quarry_along(ray->origin, ray->direction, height / fall);
    return glms_vec3_eqv(landing,
                         glms_vec3_maxv(glms_vec3_minv(landing, underside.max), underside.min));
}

static bool encloses(const body *own) {
    return own->probes >= FEWEST_PROBES &&
           (float)own->enclosed > LEAST_ENCLOSED * (float)own->probes;
}

static void measure_bodies(body *bodies, enclosure *work, const quarry_winding *winding) {
    const probe *end = work->probes + work->probe_count;
    for (const probe *ray = work->probes; ray < end; ray++) {
        body *own = &bodies[quarry_sets_root(work->parents, ray->piece)];
        own->probes++;
        if (ray->hit.triangle != QUARRY_NO_INDEX && ray->hit.back) {
            own->enclosed++;
            own->depth += ray->hit.distance;
        }
    }
    quarry_box underside = find_underside(work);
    for (const probe *ray = work->probes; ray < end; ray++) {
        body *own = &bodies[quarry_sets_root(work->parents, ray->piece)];
        if (ray->hit.triangle != QUARRY_NO_INDEX || !encloses(own) ||
            leaves_by_underside(work->repair, underside, ray))
            continue;
        own->leaks++;
        own->gap += distance_to_rim(work, way_out(winding, ray));
    }
}

static bool is_torn(const body *own) {
    return encloses(own) &&
           own->gap * (float)own->enclosed < WIDEST_GAP * own->depth * (float)own->leaks;
}

static bool count_torn_probes(int *count, enclosure *work, double step, quarry_job *job) {
    quarry_scratch scratch = {0};
    work->parents = quarry_scratch_alloc(&scratch, work->piece_count, sizeof(uint32_t), job);
    work->probes = quarry_scratch_alloc(&scratch, PROBES, sizeof(probe), job);
    body *bodies = quarry_scratch_alloc(&scratch, work->piece_count, sizeof *bodies, job);
    bool ok = work->parents && work->probes && bodies && take_input(work, &scratch, job);
    quarry_winding *winding = ok ? quarry_winding_create(work->rays, job) : NULL;
    ok = winding != NULL;
    if (ok) {
        cast_probes(work, step);
        measure_bodies(bodies, work, winding);
        for (const body *own = bodies; own < bodies + work->piece_count; own++)
            *count += is_torn(own) ? own->probes : 0;
    }
    quarry_winding_free(winding);
    quarry_rays_free(work->rays);
    quarry_scratch_free(&scratch);
    return ok;
}

bool quarry_repair_find_torn_solid(const quarry_repair *repair, bool *found, quarry_job *job) {
    size_t count = repair->shape.triangle_count;
    bool any = false;
    for (size_t t = 0; t < count; t++)
        any |= repair->faces[t].begins_back;
    *found = false;
    if (!any || repair->def->hollow || repair->spares_view)
        return true;

    enclosure work = {.repair = repair};
    work.piece_of = quarry_repair_pieces(repair, &work.piece_count, job);
    work.thickened = work.piece_of ? quarry_alloc(work.piece_count, sizeof(bool), job) : NULL;
    bool ok = work.thickened != NULL;
    for (size_t t = 0; ok && t < count; t++)
        work.thickened[work.piece_of[t]] |= repair->faces[t].begins_back;
    double area = 0.0;
    double in_sheets = 0.0;
    for (size_t t = 0; ok && t < count; t++) {
        area += repair->faces[t].added ? 0.0f : quarry_repair_area(repair, t);
        in_sheets += sheet_area(&work, t);
    }
    int torn = 0;
    if (in_sheets > LEAST_TORN * area)
        ok = count_torn_probes(&torn, &work, area / PROBES, job);
    *found = torn > LEAST_TORN * PROBES;
    quarry_free(work.piece_of);
    quarry_free(work.thickened);
    return ok;
}
