#include "geometry/clean/rim_trim.h"

/* In thicknesses of the wall, from the cut: a puncture's lip reaches as far as the first, or the
 * second where the surface still leans into the hole by 10 degrees. */
static const float LIP_WIDTH = 1.2f;
static const float LEANING_LIP_WIDTH = 2.2f;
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
    const quarry_envelope *envelope;
    const quarry_lip *lip;
    bool cap;
    bool *keep;
    step *steps;
    size_t count, capacity;
} trimming;

static vec3s across(vec3s vector, vec3s axis) {
    return quarry_along(vector, axis, -glms_vec3_dot(vector, axis));
}

static bool is_at_opening(const trimming *work, uint32_t triangle) {
    const quarry_opening *opening = &work->lip->opening;
    vec3s place = quarry_mesh_centroid(&work->envelope->shape, triangle);
    return glms_vec3_distance(place, opening->centre) < opening->perimeter / GLM_PIf;
}

/* A cut is shorter for leaving the notches of a ragged rim filled with bits of the inner skin. */
static bool is_inner_bit(const trimming *work, uint32_t triangle) {
    vec3s normal = quarry_mesh_face_normal(&work->envelope->shape, triangle);
    return !work->cap && glms_vec3_dot(normal, work->lip->opening.normal) < -STEEP_SINE &&
           work->envelope->faces[triangle].front < MOST_INNER_LIGHT &&
           is_at_opening(work, triangle);
}

static bool is_on_lip(const trimming *work, step next) {
    const quarry_mesh *shape = &work->envelope->shape;
    const quarry_lip *lip = work->lip;
    vec3s cut = quarry_envelope_from(work->envelope, next.cut);
    vec3s place = quarry_mesh_centroid(shape, next.triangle);
    vec3s normal = quarry_mesh_face_normal(shape, next.triangle);
    vec3s axis = lip->opening.normal;
    float lean =
        glms_vec3_dot(normal, quarry_unit(across(glms_vec3_sub(lip->opening.centre, place), axis)));
    if (work->cap)
        return lean > LEANING_SINE && glms_vec3_dot(normal, axis) > -LEANING_SINE &&
               glms_vec3_dot(glms_vec3_sub(place, cut), axis) > -0.5f * lip->thickness;

    vec3s along = quarry_unit(glms_vec3_sub(quarry_envelope_to(work->envelope, next.cut), cut));
    bool lining = fabsf(glms_vec3_dot(normal, axis)) < STEEP_SINE && lean > -STEEP_SINE &&
                  is_at_opening(work, next.triangle);
    float distance = 0.0f;
    for (int c = 0; c < 3; c++) {
        vec3s offset = glms_vec3_sub(quarry_mesh_corner(shape, next.triangle, c), cut);
        distance = fmaxf(distance, glms_vec3_norm(lining ? across(offset, along) : offset));
    }
    return distance <
           lip->thickness * (lining || lean > LEANING_SINE ? LEANING_LIP_WIDTH : LIP_WIDTH);
}

static bool visit(trimming *work, step next, quarry_job *job) {
    if (!work->keep[next.triangle] || !(is_on_lip(work, next) || is_inner_bit(work, next.triangle)))
        return true;
    if (!quarry_reserve(&work->steps, &work->capacity, work->count + 1, sizeof next, job))
        return false;
    work->keep[next.triangle] = false;
    work->steps[work->count++] = next;
    return true;
}

bool quarry_trim_lip(bool *keep, const quarry_envelope *envelope, const quarry_lip *lip,
                     quarry_job *job) {
    const quarry_opening *opening = &lip->opening;
    trimming work = {envelope, lip, quarry_opening_is_cap(envelope, opening), .keep = keep};
    if (!work.cap && opening->area < LEAST_ROUNDNESS * opening->perimeter * opening->perimeter)
        return true;
    bool ok = true;
    for (size_t i = 0; ok && i < lip->count; i++)
        ok = visit(&work, (step){lip->cuts[i] / 3, lip->cuts[i]}, job);
    for (size_t i = 0; ok && i < work.count; i++) {
        step from = work.steps[i];
        bool inner = is_inner_bit(&work, from.triangle);
        for (uint32_t h = 3 * from.triangle; ok && h < 3 * from.triangle + 3; h++)
            ok = visit(&work, (step){envelope->rings[h] / 3, inner ? h : from.cut}, job);
    }
    quarry_free(work.steps);
    return ok;
}
