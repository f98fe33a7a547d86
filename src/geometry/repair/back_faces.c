/* The rim of an open coat winds so that its patch passes through the coat, and leaves some of it
 * inside out. That shows only once the patch is there. */
#include "geometry/repair/steps.h"

#include "base/random.h"
#include "geometry/mesh/sets.h"
#include "geometry/rays/rays.h"

/* A piece may show this share of itself from behind, as where a tear's sides overlap. */
static const double MOST_SHOWN = 0.004;
/* Patches of less than this share of a piece can't be to blame, and it stays solid. */
static const double LEAST_PATCHED = 0.03;
/* One ray for this share of the whole area. */
static const double AREA_A_RAY = 1.0 / 40000.0;

enum {
    DIRECTIONS = 64
};

/* The input's triangles that are joined, or the added ones that are. */
typedef struct {
    double area, shown;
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

static void look_from_behind(group *own, const quarry_repair *repair, const quarry_rays *rays,
                             uint32_t triangle, double step) {
    own->area_to_next_ray -= quarry_repair_area(repair, triangle);
    for (uint32_t seed = quarry_hash(triangle); own->area_to_next_ray < -step / 2.0; seed++) {
        own->area_to_next_ray += step;
        vec3s inward = glms_vec3_negate(quarry_mesh_face_normal(&repair->shape, triangle));
        vec3s origin =
            quarry_along(quarry_point_on(&repair->shape, triangle, seed), inward, QUARRY_RAY_LIFT);
        vec3s direction = quarry_cosine_direction(inward, (int)(seed % DIRECTIONS), DIRECTIONS,
                                                  quarry_hash_unit(seed));
        own->shown += quarry_rays_blocked(rays, origin, direction, INFINITY) ? 0.0 : step;
    }
}

static bool reopen(group *groups, const uint32_t *group_of, quarry_repair *repair, bool *any,
                   quarry_job *job) {
    size_t count = repair->shape.triangle_count;
    for (uint32_t h = 0; h < 3 * count; h++) {
        uint32_t other = repair->rings[h] / 3;
        if (!repair->faces[other].added || !shows_back(&groups[group_of[h / 3]]))
            continue;
        repair->faces[h / 3].on_sheet = true;
        groups[group_of[other]].reopened = true;
        *any = true;
    }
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
    if (ok && find_suspects(groups, count, group_of, repair)) {
        double step = 0.0;
        for (size_t i = 0; i < count; i++)
            step += AREA_A_RAY * groups[i].area;
        quarry_rays *rays = quarry_rays_create(&repair->shape, job);
        for (uint32_t t = 0; rays && t < repair->shape.triangle_count; t++)
            if (groups[group_of[t]].suspect)
                look_from_behind(&groups[group_of[t]], repair, rays, t, step);
        ok = rays && reopen(groups, group_of, repair, any, job);
        quarry_rays_free(rays);
    }
    quarry_free(groups);
    quarry_free(group_of);
    return ok;
}
