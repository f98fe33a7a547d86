/* Splits boxes, as V-HACD does: the one whose hull holds the most open air, on the plane that
 * shrinks the hulls most. The boxes follow the rock's own heading. */
#include "rock/asset/decompose.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/winding_number.h"
#include "geometry/simplify/simplify.h"
#include "rock/asset/hull.h"

enum {
    PROXY_TRIANGLES = 500,
    MOST_AIR_SAMPLES = 60000,
    CUTS_PER_AXIS = 5,
    HEADINGS = 32,
};

/* A 32nd of a quarter turn, as cosine and sine. */
static const vec2s HEADING_STEP = {{0.99879546f, 0.04906767f}};

typedef struct {
    quarry_box box;
    double volume; /* of the hull */
    float air;     /* how much lies in the hull, with deep air counting most */
    vec3s deepest;
} part;

typedef struct {
    quarry_mesh proxy, stack;
    quarry_rays *rays; /* of the proxy */
    quarry_winding *winding;
    float tolerance;
    vec4s *air; /* places, and their distances from the solid */
    size_t air_count;
    vec3s *points;
    size_t point_count, point_capacity;
} decomposer;

static void turn_mesh(quarry_mesh *mesh, vec2s heading) {
    for (vec3s *at = mesh->positions; at < mesh->positions + mesh->vertex_count; at++)
        *at = quarry_vec3(at->x * heading.x - at->z * heading.y, at->y,
                          at->x * heading.y + at->z * heading.x);
}

/* The turn that gives the smallest footprint, if that is clearly smaller than with none. */
static vec2s find_heading(const quarry_mesh *mesh) {
    vec2s heading = quarry_vec2(1.0f, 0.0f), best = heading;
    float smallest = INFINITY;
    for (int step = 0; step < HEADINGS; step++) {
        quarry_box box = quarry_empty_box();
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            vec3s point = mesh->positions[i];
            turn_mesh(&(quarry_mesh){.vertex_count = 1, .positions = &point}, heading);
            box = quarry_box_with(box, point);
        }
        float area = (box.max.x - box.min.x) * (box.max.z - box.min.z) * (step == 0 ? 0.9f : 1.0f);
        best = area < smallest ? heading : best;
        smallest = glm_min(smallest, area);
        heading = quarry_vec2(heading.x * HEADING_STEP.x - heading.y * HEADING_STEP.y,
                              heading.x * HEADING_STEP.y + heading.y * HEADING_STEP.x);
    }
    return best;
}

static bool is_inside(const decomposer *self, vec3s point) {
    return quarry_winding_number(self->winding, point) > 0.5f;
}

static bool sample_air(decomposer *self, quarry_box box, quarry_job *job) {
    vec3s size = quarry_box_size(box), counts;
    for (float step = 0.7f * self->tolerance;; step *= 1.1f) {
        counts = glms_vec3_adds(glms_vec3_divs(size, step), 1.0f);
        if (counts.x * counts.y * counts.z <= MOST_AIR_SAMPLES)
            break;
    }
    int across = (int)counts.x, up = (int)counts.y, deep = (int)counts.z;
    self->air = quarry_alloc((size_t)across * up * deep, sizeof *self->air, job);
    for (int i = 0; self->air && i < across * up * deep; i++) {
        int x = i % across, y = i / across % up, z = i / across / up;
        vec3s share = glms_vec3_div(glms_vec3_adds(quarry_vec3(x, y, z), 0.5f),
                                    quarry_vec3(across, up, deep));
        vec3s point = glms_vec3_add(box.min, glms_vec3_mul(share, size));
        float distance = quarry_rays_nearest(self->rays, point, INFINITY).distance;
        if (distance > self->tolerance && !is_inside(self, point))
            self->air[self->air_count++] = glms_vec4(point, distance);
    }
    return self->air != NULL;
}

/* Sutherland and Hodgman's clipping, to one side of the box. Returns how many corners are left. */
static int clip(vec3s *to, const vec3s *from, int count, int axis, float limit, float sign) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        vec3s a = from[i], b = from[(i + 1) % count];
        float here = sign * (a.raw[axis] - limit), there = sign * (b.raw[axis] - limit);
        if (here >= 0.0f)
            to[kept++] = a;
        if ((here > 0.0f && there < 0.0f) || (here < 0.0f && there > 0.0f)) {
            to[kept] = glms_vec3_lerp(a, b, here / (here - there));
            to[kept++].raw[axis] = limit;
        }
    }
    return kept;
}

static bool add_point(decomposer *self, vec3s point, quarry_job *job) {
    if (!quarry_reserve(&self->points, &self->point_capacity, self->point_count + 1, sizeof point,
                        job))
        return false;
    self->points[self->point_count++] = point;
    return true;
}

/* The hull of what the mesh encloses within the box. It is {0} if there is nothing. */
static bool hull_within(decomposer *self, quarry_mesh *hull, const quarry_mesh *mesh,
                        quarry_box box, quarry_job *job) {
    *hull = (quarry_mesh){0};
    self->point_count = 0;
    bool ok = true;
    for (size_t triangle = 0; ok && triangle < mesh->triangle_count; triangle++) {
        vec3s corners[16], spare[16];
        int count = 3;
        for (int i = 0; i < 3; i++)
            corners[i] = quarry_mesh_corner(mesh, triangle, i);
        for (int axis = 0; count > 0 && axis < 3; axis++) {
            count = clip(spare, corners, count, axis, box.min.raw[axis], 1.0f);
            count = clip(corners, spare, count, axis, box.max.raw[axis], -1.0f);
        }
        for (int i = 0; ok && i < count; i++)
            ok = add_point(self, corners[i], job);
    }
    for (int i = 0; ok && i < 8; i++) {
        vec3s corner = quarry_vec3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                   i & 4 ? box.max.z : box.min.z);
        ok = !is_inside(self, corner) || add_point(self, corner, job);
    }
    /* A small tetrahedron keeps the points from lying in one plane. */
    for (int axis = 0; ok && self->point_count > 0 && axis < 3; axis++) {
        vec3s point = self->points[0];
        point.raw[axis] += 0.01f * self->tolerance;
        ok = add_point(self, point, job);
    }
    return ok && (self->point_count == 0 ||
                  quarry_convex_hull(hull, self->points, self->point_count, job));
}

static bool holds(const quarry_mesh *hull, quarry_box box, vec3s point) {
    for (int axis = 0; axis < 3; axis++)
        if (point.raw[axis] < box.min.raw[axis] || point.raw[axis] > box.max.raw[axis])
            return false;
    for (size_t triangle = 0; triangle < hull->triangle_count; triangle++) {
        vec3s offset = glms_vec3_sub(point, quarry_mesh_corner(hull, triangle, 0));
        if (glms_vec3_dot(quarry_mesh_face_normal(hull, triangle), offset) >
            1e-3f * (box.max.y - box.min.y))
            return false;
    }
    return hull->triangle_count > 0;
}

static bool measure_part(decomposer *self, part *one, bool with_air, quarry_job *job) {
    quarry_mesh hull;
    if (!hull_within(self, &hull, &self->proxy, one->box, job))
        return false;
    one->volume = hull.triangle_count > 0 ? quarry_mesh_volume(&hull) : 0.0;
    one->air = 0.0f;
    float deepest = 0.0f;
    for (const vec4s *air = self->air; with_air && air < self->air + self->air_count; air++) {
        if (!holds(&hull, one->box, glms_vec3(*air)))
            continue;
        one->air += air->w / self->tolerance;
        one->deepest = air->w > deepest ? glms_vec3(*air) : one->deepest;
        deepest = glm_max(deepest, air->w);
    }
    quarry_mesh_release(&hull);
    return true;
}

static bool try_cut(decomposer *self, part halves[2], const part *whole, int axis, float place,
                    bool with_air, quarry_job *job) {
    halves[0] = halves[1] = *whole;
    halves[0].box.max.raw[axis] = halves[1].box.min.raw[axis] = place;
    return measure_part(self, &halves[0], with_air, job) &&
           measure_part(self, &halves[1], with_air, job);
}

/* No one cut shrinks the hull of a wall with a window, so cuts that pass through the deepest air
 * are favoured a little, across the longest side most. */
static bool split(decomposer *self, part *whole, part *added, quarry_job *job) {
    vec3s size = quarry_box_size(whole->box);
    double least = INFINITY;
    int best_axis = 0;
    float best_place = 0.0f;
    part halves[2];
    for (int i = 0; i < 3 * (CUTS_PER_AXIS + 1); i++) {
        int axis = i % 3, step = i / 3;
        float share = (float)step / (CUTS_PER_AXIS + 1);
        if (step == 0)
            share = glm_clamp(
                (whole->deepest.raw[axis] - whole->box.min.raw[axis]) / size.raw[axis], 0.1f, 0.9f);
        float place = whole->box.min.raw[axis] + share * size.raw[axis];
        if (!try_cut(self, halves, whole, axis, place, false, job))
            return false;
        double favour = step == 0 ? 0.08 * size.raw[axis] / glms_vec3_max(size) : 0.0;
        double cost = halves[0].volume + halves[1].volume - favour * whole->volume;
        if (cost < least) {
            least = cost;
            best_axis = axis;
            best_place = place;
        }
    }
    if (!try_cut(self, halves, whole, best_axis, best_place, true, job))
        return false;
    *whole = halves[0];
    *added = halves[1];
    return true;
}

static bool split_all(decomposer *self, part *parts, int *count, quarry_job *job) {
    quarry_box box = quarry_mesh_bounds(&self->stack);
    float slack = 0.01f * self->tolerance;
    parts[0] = (part){.box = {glms_vec3_subs(box.min, slack), glms_vec3_adds(box.max, slack)}};
    bool ok = sample_air(self, box, job) && measure_part(self, parts, true, job);
    for (*count = 1; ok && *count < QUARRY_MOST_COLLIDER_PARTS; ++*count) {
        part *worst = parts;
        for (part *one = parts; one < parts + *count; one++)
            worst = one->air > worst->air ? one : worst;
        if (worst->air == 0.0f)
            break;
        ok = quarry_progress(job, "fitting the colliders", 0.0f) &&
             split(self, worst, &parts[*count], job);
    }
    return ok;
}

bool quarry_decompose(quarry_mesh *hulls, int *count, const quarry_mesh *solid,
                      const quarry_mesh *stack, float tolerance, quarry_job *job) {
    decomposer self = {.tolerance = tolerance};
    quarry_mesh bare[2] = {*solid, *stack};
    for (int i = 0; i < 2; i++)
        bare[i] =
            (quarry_mesh){bare[i].vertex_count, bare[i].positions,
                          .triangle_count = bare[i].triangle_count, .indices = bare[i].indices};
    bool ok = quarry_mesh_copy(&self.proxy, &bare[0], job) &&
              quarry_mesh_copy(&self.stack, &bare[1], job) &&
              quarry_simplify(&self.proxy, PROXY_TRIANGLES, NULL, job);
    vec2s heading = find_heading(&self.proxy);
    turn_mesh(&self.proxy, heading);
    turn_mesh(&self.stack, heading);
    self.rays = ok ? quarry_rays_create(&self.proxy, job) : NULL;
    self.winding = self.rays ? quarry_winding_create(self.rays, job) : NULL;

    part parts[QUARRY_MOST_COLLIDER_PARTS];
    int part_count = 0;
    ok = self.winding && split_all(&self, parts, &part_count, job);
    *count = 0;
    for (int i = 0; ok && i < part_count; i++) {
        quarry_mesh *hull = &hulls[*count];
        ok = hull_within(&self, hull, &self.stack, parts[i].box, job);
        turn_mesh(hull, quarry_vec2(heading.x, -heading.y));
        *count += hull->triangle_count > 0;
    }
    quarry_winding_free(self.winding);
    quarry_rays_free(self.rays);
    quarry_free(self.points);
    quarry_free(self.air);
    quarry_mesh_release(&self.stack);
    quarry_mesh_release(&self.proxy);
    return ok;
}
