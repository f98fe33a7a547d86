/* The rim of an open coat winds so that its patch passes through the coat, and leaves some of it
 * inside out, or covers the legs. That shows only once the patch is there. */
#include "geometry/repair/steps.h"

#include "base/random.h"
#include "geometry/mesh/sets.h"
#include "geometry/rays/rays.h"

/* A piece may show this share of itself from behind, as where a tear's sides overlap. */
static const double MOST_SHOWN = 0.004;
/* Patches of less than this share of a piece can't be to blame, and it stays solid. */
static const double LEAST_PATCHED = 0.03;
/* A share of the whole area: what a patch may hide, as of a leg in its boot. */
static const double MOST_COVERED = 0.001;
/* One ray for this share of the whole area. */
static const double AREA_A_RAY = 1.0 / 40000.0;

enum {
    DIRECTIONS = 64,
    MOST_PATCHES_PASSED = 4,
    LINING_RAYS = 24, /* from the back of a face, which is in view if one escapes */
};

/* The input's triangles that are joined, or the added ones that are. */
typedef struct {
    double area, shown;
    double covered;      /* the area that a patch hides, weighted by how much of it was in view */
    double patched;      /* the area of the patches round it */
    uint32_t counted_by; /* the group that last added this patch to its own, plus one */
    double area_to_next_ray;
    bool suspect, reopened;
} group;

static size_t number_groups(uint32_t *group_of, const quarry_repair *repair) {
    quarry_sets_reset(group_of, repair->shape.triangle_count);
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++)
        if (repair->rings[h] < h &&
            repair->faces[h / 3].added == repair->faces[repair->rings[h] / 3].added)
            quarry_sets_join(group_of, h / 3, repair->rings[h] / 3);
    return quarry_sets_number(group_of, repair->shape.triangle_count);
}

static bool shows_back(const group *own) {
    return own->shown > MOST_SHOWN * own->area;
}

/* Only a piece whose back was in view before it was patched can show it now. */
static bool find_suspects(group *groups, size_t count, const uint32_t *group_of,
                          const quarry_repair *repair) {
    for (size_t t = 0; t < repair->shape.triangle_count; t++) {
        float area = quarry_repair_area(repair, t);
        groups[group_of[t]].area += area;
        groups[group_of[t]].shown += area * repair->faces[t].back / 255.0;
    }
    for (uint32_t h = 0; h < 3 * repair->shape.triangle_count; h++) {
        uint32_t other = repair->rings[h] / 3;
        group *patch = &groups[group_of[other]];
        if (repair->faces[other].added && !repair->faces[h / 3].added &&
            patch->counted_by != group_of[h / 3] + 1) {
            patch->counted_by = group_of[h / 3] + 1;
            groups[group_of[h / 3]].patched += patch->area;
        }
    }
    bool any = false;
    for (group *own = groups; own < groups + count; own++) {
        own->suspect = shows_back(own) && own->patched > LEAST_PATCHED * own->area;
        own->shown = 0.0;
        any |= own->suspect;
    }
    return any;
}

/* Whether nothing but patches is in the ray's way. `patch` gets the first that it leaves by, if
 * any. */
static bool passes_patches(uint32_t *patch, const quarry_repair *repair, const quarry_rays *rays,
                           vec3s origin, vec3s direction) {
    *patch = QUARRY_NO_INDEX;
    for (int passed = 0; passed <= MOST_PATCHES_PASSED; passed++) {
        quarry_hit hit = quarry_rays_hit(rays, origin, direction, INFINITY);
        if (hit.triangle == QUARRY_NO_INDEX)
            return true;
        if (!repair->faces[hit.triangle].added)
            break;
        *patch = *patch == QUARRY_NO_INDEX && hit.back ? hit.triangle : *patch;
        origin = quarry_along(origin, direction, hit.distance + QUARRY_RAY_LIFT);
    }
    return false;
}

static void look_both_ways(group *groups, const uint32_t *group_of, const quarry_repair *repair,
                           const quarry_rays *rays, uint32_t triangle, double step) {
    group *own = &groups[group_of[triangle]];
    bool looks_ahead = repair->spares_view && !repair->faces[triangle].added;
    if (!own->suspect && !looks_ahead)
        return;
    own->area_to_next_ray -= quarry_repair_area(repair, triangle);
    for (uint32_t seed = quarry_hash(triangle); own->area_to_next_ray < -step / 2.0; seed++) {
        own->area_to_next_ray += step;
        vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(&repair->shape, triangle));
        vec3s place = quarry_point_on(&repair->shape, triangle, seed);
        vec3s direction = quarry_cosine_direction(inward, (int)(seed % DIRECTIONS), DIRECTIONS,
                                                  quarry_hash_unit(seed));
        if (own->suspect && !quarry_rays_blocked(rays, quarry_along(place, inward, QUARRY_RAY_LIFT),
                                                 direction, INFINITY))
            own->shown += step;
        uint32_t patch;
        if (looks_ahead &&
            passes_patches(&patch, repair, rays, quarry_along(place, inward, -QUARRY_RAY_LIFT),
                           glms_vec3_negate(direction)) &&
            patch != QUARRY_NO_INDEX)
            groups[group_of[patch]].covered += step;
    }
}

static bool was_back_in_view(const quarry_repair *repair, const quarry_rays *rays,
                             uint32_t triangle) {
    vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(&repair->shape, triangle));
    vec3s origin =
        quarry_along(quarry_mesh_centroid(&repair->shape, triangle), inward, QUARRY_RAY_LIFT);
    for (int i = 0; i < LINING_RAYS; i++)
        if (passes_patches(&(uint32_t){0}, repair, rays, origin,
                           quarry_cosine_direction(inward, i, LINING_RAYS, 0.0f)))
            return true;
    return false;
}

/* Lines a coat from its hem as far in as it can be seen, so that the new patch is in the dark. */
static bool mark_linings(const group *groups, const uint32_t *group_of, quarry_repair *repair,
                         const quarry_rays *rays, quarry_job *job) {
    uint32_t *queue = quarry_alloc(repair->shape.triangle_count, sizeof *queue, job);
    size_t count = 0;
    for (uint32_t t = 0; queue && t < repair->shape.triangle_count; t++)
        if (groups[group_of[t]].reopened)
            queue[count++] = t;
    for (size_t at = 0; at < count; at++) {
        for (uint32_t h = 3 * queue[at]; h < 3 * queue[at] + 3; h++) {
            uint32_t next = repair->rings[h] / 3;
            quarry_face *face = &repair->faces[next];
            if (face->added || face->lined || !was_back_in_view(repair, rays, next))
                continue;
            face->lined = true;
            queue[count++] = next;
        }
    }
    quarry_free(queue);
    return queue != NULL;
}

static bool reopen(group *groups, const uint32_t *group_of, double area, quarry_repair *repair,
                   const quarry_rays *rays, bool *any, quarry_job *job) {
    size_t count = repair->shape.triangle_count;
    for (uint32_t h = 0; h < 3 * count; h++) {
        uint32_t other = repair->rings[h] / 3;
        group *patch = &groups[group_of[other]];
        if (!repair->faces[other].added || repair->faces[h / 3].added ||
            !(shows_back(&groups[group_of[h / 3]]) || patch->covered > MOST_COVERED * area))
            continue;
        repair->faces[h / 3].on_sheet = !repair->spares_view;
        patch->reopened = true;
        *any = true;
    }
    if (*any && repair->spares_view && !mark_linings(groups, group_of, repair, rays, job))
        return false;
    bool *keep = quarry_alloc(count, sizeof *keep, job);
    for (size_t t = 0; keep && t < count; t++)
        keep[t] = !groups[group_of[t]].reopened;
    bool ok = keep && (!*any || quarry_repair_keep(repair, keep, job));
    quarry_free(keep);
    return ok;
}

bool quarry_repair_reopen_inverted(quarry_repair *repair, bool *any, quarry_job *job) {
    *any = false;
    uint32_t *group_of = quarry_alloc(repair->shape.triangle_count, sizeof *group_of, job);
    size_t count = group_of ? number_groups(group_of, repair) : 0;
    group *groups = group_of ? quarry_alloc(count, sizeof *groups, job) : NULL;
    bool ok = groups != NULL;
    if (ok && (find_suspects(groups, count, group_of, repair) || repair->spares_view)) {
        double area = quarry_mesh_area(&repair->shape);
        quarry_rays *rays = quarry_rays_create(&repair->shape, job);
        for (uint32_t t = 0; rays && t < repair->shape.triangle_count; t++)
            look_both_ways(groups, group_of, repair, rays, t, AREA_A_RAY * area);
        ok = rays && reopen(groups, group_of, area, repair, rays, any, job);
        quarry_rays_free(rays);
    }
    quarry_free(groups);
    quarry_free(group_of);
    return ok;
}
