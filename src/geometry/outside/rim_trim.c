#include "geometry/outside/rim_trim.h"

/* In thicknesses of the wall, from the cut: a puncture's rim strip reaches as far as the first, or
 * the second where the surface still leans into the hole by 10 degrees. */
static const float RIM_STRIP_WIDTH = 1.2f;
static const float LEANING_RIM_STRIP_WIDTH = 2.2f;
static const float LEANING_SINE = 0.17f;
/* A face this steep lines the hole, however long it is. */
static const float STEEP_SINE = 0.5f;
/* An opening with less area than this, in squares of its perimeter, is a slit: a circle has 0.08.
 */
static const float LEAST_ROUNDNESS = 0.015f;

/* In 255ths of the rays. */
enum {
    MOST_INNER_LIGHT = 48
};

typedef struct {
    uint32_t triangle;
    uint32_t cut; /* the half-edge from which it was reached */
} step;

typedef struct {
    const quarry_repair *repair;
    const quarry_rim_strip *rim_strip;
    bool cap;
    bool *keep;
    step *steps;
    size_t count, capacity;
} trimming;

static vec3s across(vec3s vector, vec3s axis) {
    return quarry_along(vector, axis, -glms_vec3_dot(vector, axis));
}

static bool is_at_opening(const trimming *work, uint32_t triangle) {
    const quarry_opening *opening = &work->rim_strip->opening;
    vec3s place = quarry_mesh_centroid(&work->repair->shape, triangle);
    return glms_vec3_distance(place, opening->centre) < opening->perimeter / GLM_PIf;
}

/* A cut is shorter for leaving the notches of a ragged rim filled with bits of the inner skin. */
static bool is_inner_bit(const trimming *work, uint32_t triangle) {
    vec3s normal = quarry_mesh_face_normal(&work->repair->shape, triangle);
    return !work->cap && glms_vec3_dot(normal, work->rim_strip->opening.normal) < -STEEP_SINE &&
           work->repair->faces[triangle].front < MOST_INNER_LIGHT && is_at_opening(work, triangle);
}

static bool is_in_rim_strip(const trimming *work, step next) {
    const quarry_mesh *shape = &work->repair->shape;
    const quarry_rim_strip *rim_strip = work->rim_strip;
    vec3s cut = quarry_repair_from(work->repair, next.cut);
    vec3s place = quarry_mesh_centroid(shape, next.triangle);
    vec3s normal = quarry_mesh_face_normal(shape, next.triangle);
    vec3s axis = rim_strip->opening.normal;
    float lean = glms_vec3_dot(
        normal, quarry_unit(across(glms_vec3_sub(rim_strip->opening.centre, place), axis)));
    if (work->cap)
        return lean > LEANING_SINE && glms_vec3_dot(normal, axis) > -LEANING_SINE &&
               glms_vec3_dot(glms_vec3_sub(place, cut), axis) > -0.5f * rim_strip->thickness;

    vec3s along = quarry_unit(glms_vec3_sub(quarry_repair_to(work->repair, next.cut), cut));
    bool lining = fabsf(glms_vec3_dot(normal, axis)) < STEEP_SINE && lean > -STEEP_SINE &&
                  is_at_opening(work, next.triangle);
    float distance = 0.0f;
    for (int c = 0; c < 3; c++) {
        vec3s offset = glms_vec3_sub(quarry_mesh_corner(shape, next.triangle, c), cut);
        distance = fmaxf(distance, glms_vec3_norm(lining ? across(offset, along) : offset));
    }
    return distance <
           rim_strip->thickness *
               (lining || lean > LEANING_SINE ? LEANING_RIM_STRIP_WIDTH : RIM_STRIP_WIDTH);
}

static bool visit(trimming *work, step next, quarry_job *job) {
    if (!work->keep[next.triangle] ||
        !(is_in_rim_strip(work, next) || is_inner_bit(work, next.triangle)))
        return true;
    if (!quarry_reserve(&work->steps, &work->capacity, work->count + 1, sizeof next, job))
        return false;
    work->keep[next.triangle] = false;
    work->steps[work->count++] = next;
    return true;
}

bool quarry_trim_rim(bool *keep, const quarry_repair *repair, const quarry_rim_strip *rim_strip,
                     quarry_job *job) {
    const quarry_opening *opening = &rim_strip->opening;
    trimming work = {repair, rim_strip, quarry_opening_is_cap(repair, opening), .keep = keep};
    if (!work.cap && opening->area < LEAST_ROUNDNESS * opening->perimeter * opening->perimeter)
        return true;
    bool ok = true;
    for (size_t i = 0; ok && i < rim_strip->count; i++)
        ok = visit(&work, (step){rim_strip->cuts[i] / 3, rim_strip->cuts[i]}, job);
    for (size_t i = 0; ok && i < work.count; i++) {
        step from = work.steps[i];
        bool inner = is_inner_bit(&work, from.triangle);
        for (uint32_t h = 3 * from.triangle; ok && h < 3 * from.triangle + 3; h++)
            ok = visit(&work, (step){repair->rings[h] / 3, inner ? h : from.cut}, job);
    }
    quarry_free(work.steps);
    return ok;
}
