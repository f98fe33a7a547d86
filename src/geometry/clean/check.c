#include "geometry/clean/check.h"

#include "base/random.h"
#include "geometry/outside/clusters.h"

enum {
    SIGHTS = 8192,
    SIGHTS_IN_BATCH = 512, /* between batches the caller may cancel */
    PROBES = 512,
    PROBE_RAYS = 24,
    DARK_RAYS = 1,  /* of a probe's: no more escape from an inner wall */
    LIGHT_RAYS = 8, /* and at least this many from the wall before it */
    SKY_RAYS = 5,   /* as many see the sky from inside a cup */
    GRAZING_RAYS = 8,
    HORIZON_SET = 1024,
    MOST_PLACES_COMPARED = 128,
};

/* Shares of the model. An inner wall lies within the first behind an outer one; findings within
 * the second of each other are at one place. */
static const float THICKEST_SHELL = 0.08f;
static const float ONE_PLACE = 0.05f;
/* What lies this many of a hole's radii behind it was only glimpsed. */
static const float GLIMPSE_DEPTH = 4.0f;
/* A surface that moves this many tolerances is gone. */
static const float FAR = 5.0f;
/* Shares of the model: the rim of a puncture reaches this far under its patch, and beside a rim
 * there is nothing for at least the second, as there is in a groove. */
static const float DEEPEST_RIM = 1.5f * QUARRY_THIN_WALL;
static const float LEAST_DROP = 0.03f;

/* Where a line from outside first meets the input, in the reference's frame. */
typedef struct quarry_sight {
    vec3s point, direction;
    vec3s inward; /* square to the face, and away from the viewer */
} sight;

/* Writes `count` triangles, spread evenly over the area. */
static void spread_over(uint32_t *triangles, size_t count, const quarry_mesh *mesh) {
    double step = quarry_mesh_area(mesh) / (double)count;
    double passed = 0.0;
    size_t taken = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        passed +=
            quarry_triangle_area(quarry_mesh_corner(mesh, t, 0), quarry_mesh_corner(mesh, t, 1),
                                 quarry_mesh_corner(mesh, t, 2));
        while (taken < count && ((double)taken + 0.5) * step <= passed)
            triangles[taken++] = t;
    }
}

static vec3s random_direction(uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 0);
    for (;;) {
        vec3s direction;
        for (int axis = 0; axis < 3; axis++)
            direction.raw[axis] = quarry_random_between(&random, -1.0f, 1.0f);
        if (glms_vec3_norm2(direction) <= 1.0f)
            return quarry_unit(direction);
    }
}

bool quarry_reference_create(quarry_reference *reference, const quarry_repair *repair, bool stands,
                             quarry_job *job) {
    const quarry_mesh *shape = &repair->shape;
    *reference =
        (quarry_reference){.centre = {repair->centre[0], repair->centre[1], repair->centre[2]},
                           .size = repair->size,
                           .up = repair->up};
    reference->rays = quarry_rays_create(shape, job);
    reference->sights = quarry_alloc(SIGHTS, sizeof(sight), job);
    uint32_t *targets = quarry_alloc(SIGHTS, sizeof *targets, job);
    reference->part_of = quarry_alloc(shape->triangle_count, sizeof(uint32_t), job);
    bool ok =
        reference->rays && reference->sights && targets && reference->part_of &&
        quarry_label_parts(reference->part_of, &(size_t){0}, quarry_mesh_triangles(shape), job);
    if (ok)
        spread_over(targets, SIGHTS, shape);
    for (uint32_t i = 0; ok && i < SIGHTS; i++) {
        ok = i % SIGHTS_IN_BATCH != 0 || quarry_progress(job, NULL, 0.0f);
        vec3s direction = random_direction(i);
        if (stands && glms_vec3_dot(direction, repair->up) > 0.0f)
            direction = glms_vec3_negate(direction);
        vec3s origin = quarry_along(quarry_point_on(shape, targets[i], i), direction, -2.0f);
        quarry_hit hit = quarry_rays_hit(reference->rays, origin, direction, INFINITY);
        if (hit.triangle == QUARRY_NO_INDEX)
            continue;
        vec3s normal = quarry_mesh_face_normal(shape, hit.triangle);
        reference->sights[reference->sight_count++] =
            (sight){quarry_along(origin, direction, hit.distance), direction,
                    hit.back ? normal : glms_vec3_negate(normal)};
    }
    quarry_free(targets);
    return ok;
}

void quarry_reference_release(quarry_reference *reference) {
    quarry_rays_free(reference->rays);
    quarry_free(reference->sights);
    quarry_free(reference->part_of);
    *reference = (quarry_reference){0};
}

static vec3s unframed(const quarry_reference *reference, vec3s place) {
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] = (float)(reference->centre[axis] + reference->size * place.raw[axis]);
    return place;
}

static uint32_t part_at(const quarry_reference *reference, vec3s place) {
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] = (float)((place.raw[axis] - reference->centre[axis]) / reference->size);
    uint32_t triangle = quarry_rays_nearest(reference->rays, place, INFINITY).triangle;
    return triangle == QUARRY_NO_INDEX ? triangle : reference->part_of[triangle];
}

bool quarry_were_joined(const quarry_reference *reference, vec3s first, vec3s second) {
    return part_at(reference, first) == part_at(reference, second);
}

static bool is_on_result(const quarry_reference *reference, const quarry_rays *rays, vec3s place,
                         float tolerance) {
    float reach = tolerance * (float)reference->size;
    return quarry_rays_nearest(rays, unframed(reference, place), reach).triangle != QUARRY_NO_INDEX;
}

static bool is_under_open_sky(const quarry_reference *reference, const sight *seen) {
    vec3s normal = glms_vec3_negate(seen->inward);
    vec3s origin = quarry_along(seen->point, normal, QUARRY_CHECK_LIFT);
    int count = 0;
    for (int i = 0; i < PROBE_RAYS; i++) {
        vec3s direction = quarry_cosine_direction(normal, i, PROBE_RAYS, 0.0f);
        count += glms_vec3_dot(direction, reference->up) > 0.0f &&
                 !quarry_rays_blocked(reference->rays, origin, direction, INFINITY);
    }
    return count >= SKY_RAYS;
}

static bool is_rim_of_puncture(const quarry_reference *reference, const quarry_rays *rays,
                               const sight *seen) {
    vec3s place = unframed(reference, seen->point);
    quarry_nearest patch = quarry_rays_nearest(rays, place, DEEPEST_RIM * (float)reference->size);
    if (patch.triangle == QUARRY_NO_INDEX)
        return false;
    vec3s beside =
        quarry_along(seen->point, seen->inward, -patch.distance / (float)reference->size);
    vec3s down = quarry_unit(glms_vec3_sub(place, patch.point));
    return !quarry_rays_blocked(reference->rays, beside, down, LEAST_DROP);
}

/* An inner layer runs on under the skin round the hole that shows it. A groove's floor ends at
 * walls that are covered too. */
static bool is_layer_under_hole(const quarry_reference *reference, const quarry_rays *rays,
                                const sight *seen) {
    if (!is_on_result(reference, rays, seen->point, LEAST_DROP))
        return false;
    vec3s origin = quarry_along(seen->point, seen->inward, -QUARRY_CHECK_LIFT);
    int kept = 0;
    for (int i = 0; i < GRAZING_RAYS; i++) {
        /* The last of a cosine-weighted set are those nearest the horizon. */
        vec3s direction = quarry_cosine_direction(glms_vec3_negate(seen->inward),
                                                  HORIZON_SET - 1 - i, HORIZON_SET, 0.0f);
        quarry_hit hit = quarry_rays_hit(reference->rays, origin, direction, INFINITY);
        kept += hit.triangle != QUARRY_NO_INDEX &&
                is_on_result(reference, rays, quarry_along(origin, direction, hit.distance),
                             QUARRY_CHECK_LIFT);
    }
    return 2 * kept > GRAZING_RAYS;
}

/* Whether the result is right to cover the place. It may lie just under the patch of a hole. Or it
 * is dim or seen from below only, and either backs a wall that is kept or lies deep behind a small
 * hole. */
static bool was_inside(const quarry_reference *reference, const quarry_rays *rays,
                       const sight *seen, float tolerance) {
    quarry_hit cover = quarry_rays_hit(rays, unframed(reference, seen->point),
                                       glms_vec3_negate(seen->direction), INFINITY);
    if (cover.triangle == QUARRY_NO_INDEX || !cover.back)
        return false;
    if (is_rim_of_puncture(reference, rays, seen) || is_layer_under_hole(reference, rays, seen))
        return true;
    if (is_under_open_sky(reference, seen))
        return false;
    vec3s behind = quarry_along(seen->point, seen->inward, QUARRY_CHECK_LIFT);
    quarry_hit wall = quarry_rays_hit(reference->rays, behind, seen->inward, THICKEST_SHELL);
    if (wall.triangle != QUARRY_NO_INDEX &&
        is_on_result(reference, rays, quarry_along(behind, seen->inward, wall.distance), tolerance))
        return true;
    vec3s entry =
        quarry_along(seen->point, seen->direction, -cover.distance / (float)reference->size);
    float radius = quarry_rays_nearest(reference->rays, entry, INFINITY).distance;
    return !is_on_result(reference, rays, seen->point, fmaxf(GLIMPSE_DEPTH * radius, ONE_PLACE));
}

static bool is_on_floater(const quarry_boxes *floaters, vec3s place, float reach) {
    for (size_t i = 0; i < floaters->count; i++) {
        quarry_box box = floaters->items[i];
        vec3s nearest = glms_vec3_maxv(glms_vec3_minv(place, box.max), box.min);
        if (glms_vec3_distance(place, nearest) <= reach)
            return true;
    }
    return false;
}

/* The place with most of the others near it. */
static quarry_finding summarise(const vec3s *places, size_t count, size_t total, float size) {
    quarry_finding finding = {.share = count > 0 ? (double)count / (double)total : 0.0};
    size_t stride = count / MOST_PLACES_COMPARED + 1;
    size_t most = 0;
    for (size_t i = 0; i < count; i += stride) {
        size_t near = 0;
        for (size_t other = 0; other < count; other += stride)
            near += glms_vec3_distance(places[i], places[other]) <= ONE_PLACE * size;
        finding.place = near > most ? places[i] : finding.place;
        most = near > most ? near : most;
    }
    return finding;
}

bool quarry_find_loss(quarry_loss *loss, const quarry_reference *reference, const quarry_rays *rays,
                      float tolerance, const quarry_boxes *floaters, quarry_job *job) {
    size_t total = reference->sight_count;
    float size = (float)reference->size;
    vec3s *moved = quarry_alloc(total, 2 * sizeof *moved, job);
    if (!moved)
        return false;
    vec3s *gone = moved + total;
    size_t moved_count = 0;
    size_t gone_count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < total; i++) {
        ok = i % SIGHTS_IN_BATCH != 0 || quarry_progress(job, NULL, 0.0f);
        const sight *seen = &reference->sights[i];
        vec3s place = unframed(reference, seen->point);
        if (is_on_result(reference, rays, seen->point, tolerance) ||
            is_on_floater(floaters, place, tolerance * size) ||
            was_inside(reference, rays, seen, tolerance))
            continue;
        moved[moved_count++] = place;
        if (!is_on_result(reference, rays, seen->point, FAR * tolerance))
            gone[gone_count++] = place;
    }
    loss->moved = summarise(moved, moved_count, total, size);
    loss->gone = summarise(gone, gone_count, total, size);
    quarry_free(moved);
    return ok;
}

/* Counts the rays that escape, up to `enough`. */
static int count_escapes(const quarry_rays *rays, vec3s place, vec3s normal, float lift,
                         int enough) {
    vec3s origin = quarry_along(place, normal, lift);
    int count = 0;
    for (int i = 0; i < PROBE_RAYS && count < enough; i++)
        count += !quarry_rays_blocked(
            rays, origin, quarry_cosine_direction(normal, i, PROBE_RAYS, 0.0f), INFINITY);
    return count;
}

static bool is_inner_wall(const quarry_mesh *mesh, const quarry_rays *rays, vec3s place,
                          vec3s normal, float size) {
    float lift = QUARRY_CHECK_LIFT * size;
    vec3s inward = glms_vec3_negate(normal);
    vec3s behind = quarry_along(place, inward, lift);
    quarry_hit wall = quarry_rays_hit(rays, behind, inward, QUARRY_THIN_WALL * size);
    return wall.triangle != QUARRY_NO_INDEX &&
           count_escapes(rays, place, normal, lift, DARK_RAYS + 1) <= DARK_RAYS &&
           count_escapes(rays, quarry_along(behind, inward, wall.distance),
                         quarry_mesh_face_normal(mesh, wall.triangle), lift,
                         LIGHT_RAYS) == LIGHT_RAYS;
}

static bool lies_on_solid(const quarry_rays *rays, vec3s place, vec3s normal, float size) {
    float lift = QUARRY_CHECK_LIFT * size;
    vec3s origin = quarry_along(place, normal, lift);
    quarry_hit body = quarry_rays_hit(rays, origin, normal, THICKEST_SHELL * size);
    return body.triangle != QUARRY_NO_INDEX &&
           !quarry_rays_blocked(rays, quarry_along(origin, normal, body.distance + lift), normal,
                                DEEPEST_RIM * size);
}

bool quarry_shows_backs(const quarry_mesh *mesh, const quarry_rays *rays, float size) {
    uint32_t triangles[PROBES] = {0};
    spread_over(triangles, PROBES, mesh);
    int shown = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(mesh, triangles[i]));
        vec3s origin =
            quarry_along(quarry_point_on(mesh, triangles[i], i), inward, QUARRY_RAY_LIFT * size);
        shown += !quarry_rays_blocked(
            rays, origin, quarry_cosine_direction(inward, (int)i, PROBES, 0.0f), INFINITY);
    }
    return shown > 0;
}

bool quarry_find_hidden(quarry_finding *hidden, const quarry_mesh *mesh, const quarry_rays *rays,
                        float size, bool allows_cloth, quarry_job *job) {
    uint32_t triangles[PROBES] = {0};
    vec3s places[PROBES];
    spread_over(triangles, PROBES, mesh);
    size_t count = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        places[count] = quarry_point_on(mesh, triangles[i], i);
        vec3s normal = quarry_mesh_face_normal(mesh, triangles[i]);
        count += is_inner_wall(mesh, rays, places[count], normal, size) &&
                 !(allows_cloth && lies_on_solid(rays, places[count], normal, size));
    }
    *hidden = summarise(places, count, PROBES, size);
    return quarry_progress(job, "Checking", 1.0f);
}
