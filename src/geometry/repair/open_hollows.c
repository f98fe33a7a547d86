/* A vase or an empty cloak of one wall has as small an opening as a bust, and a patch would fill
 * it. The opening tells them apart: a vase's wall rises to its mouth and is round about it, and a
 * cloak's hem runs smoothly on up its front. A scan's holes are ragged or lie in its surface, and a
 * base is low or flat. */
#include "geometry/repair/steps.h"

#include "geometry/rays/rays.h"

/* The mean sine of the angle by which a vessel's faces turn aside from its axis. A square bottle
 * and a torso have over 0.35. */
static const float MOST_ASKEW = 0.25f;
/* A cloak's opening reaches this share of its height, and leaves its plane by this share of that.
 */
static const float LEAST_SLIT = 0.67f;
static const float LEAST_WARP = 0.1f;
/* One that reaches the first share runs from hem to neck. It may be tattered if it is also the
 * second share of the model long, as a scrap is not. */
static const float WHOLE_SLIT = 0.99f;
static const float LEAST_TATTERED = 0.5f;
/* A cloak wraps round: it has this many times its opening's area, where half of a body has 2. And
 * the opening faces down by at least this cosine. */
static const float LEAST_WRAP = 2.5f;
static const float HEM_COSINE = 0.25f;
/* In radians: how far a smooth rim turns for each of its edges, and at its corners in all. */
static const float SMOOTH_TURN = 0.3f;
static const float CORNER_TURNS = 4.0f * GLM_PIf;

enum {
    LOOKS = 32 /* each way, from the middle of an opening */
};

typedef struct {
    quarry_repair *repair;
    uint32_t *piece_of;
    quarry_lists pieces;
    quarry_rays *rays;
} hollow_search;

static bool is_smooth(const quarry_repair *repair, const uint32_t *edges, size_t count) {
    float turns = 0.0f;
    for (size_t i = 0; i < count; i++)
        turns += quarry_repair_turn(repair, edges[i], edges[(i + 1) % count]);
    return turns < CORNER_TURNS + SMOOTH_TURN * (float)count;
}

static bool fits_piece(const hollow_search *work, uint32_t piece, const quarry_opening *opening,
                       bool is_mouth, bool smooth) {
    const quarry_repair *repair = work->repair;
    float area = 0.0f, askew = 0.0f, low = INFINITY, high = -INFINITY;
    for (uint32_t at = work->pieces.starts[piece]; at < work->pieces.starts[piece + 1]; at++) {
        uint32_t t = work->pieces.items[at];
        vec3s normal = quarry_mesh_area_normal(&repair->shape, t);
        vec3s offset = glms_vec3_sub(quarry_mesh_centroid(&repair->shape, t), opening->centre);
        area += glms_vec3_norm(normal);
        askew += fabsf(glms_vec3_dot(normal, quarry_unit(glms_vec3_cross(repair->up, offset))));
        for (uint32_t h = 3 * t; h < 3 * t + 3; h++) {
            float height = glms_vec3_dot(quarry_repair_from(repair, h), repair->up);
            low = fminf(low, height);
            high = fmaxf(high, height);
        }
    }
    if (is_mouth)
        return smooth && askew < MOST_ASKEW * area;
    float rise = opening->highest - opening->lowest;
    return 0.5f * area > LEAST_WRAP * opening->area && (smooth || rise > LEAST_TATTERED) &&
           rise > (smooth ? LEAST_SLIT : WHOLE_SLIT) * (high - low);
}

/* A leg ends in its table and a body fills its coat. Only a mouth must be clear outside too, as a
 * hem may lie on the ground. */
static bool is_empty(const hollow_search *work, uint32_t piece, const quarry_opening *opening,
                     bool is_mouth) {
    vec3s inward = glms_vec3_negate(opening->normal);
    vec3s origin = quarry_along(opening->centre, inward, QUARRY_RAY_LIFT);
    int filled = 0, covered = 0;
    for (int i = 0; i < LOOKS; i++) {
        vec3s direction = quarry_cosine_direction(inward, i, LOOKS, 0.0f);
        quarry_hit hit = quarry_rays_hit(work->rays, origin, direction, INFINITY);
        filled += hit.triangle != QUARRY_NO_INDEX && work->piece_of[hit.triangle] != piece;
        covered += is_mouth &&
                   quarry_rays_blocked(work->rays, origin, glms_vec3_negate(direction), INFINITY);
    }
    return 4 * filled < LOOKS && 2 * covered < LOOKS;
}

static bool judge_rim(hollow_search *work, const uint32_t *edges, size_t count, quarry_job *job) {
    quarry_repair *repair = work->repair;
    quarry_opening opening = quarry_repair_opening(repair, edges, count);
    bool is_mouth = quarry_opening_faces_up(repair, &opening) && quarry_opening_is_crease(&opening);
    bool is_hem = glms_vec3_dot(opening.normal, repair->up) < -HEM_COSINE &&
                  opening.warp > LEAST_WARP * (opening.highest - opening.lowest);
    if (!(is_mouth || is_hem) || count < QUARRY_FEWEST_MOUTH_EDGES ||
        opening.area < QUARRY_LEAST_NECK || opening.is_cut)
        return true;
    if (!work->piece_of) {
        size_t piece_count = 0;
        work->piece_of = quarry_repair_pieces(repair, &piece_count, job);
        if (!work->piece_of || !quarry_lists_by_key(&work->pieces, work->piece_of,
                                                    repair->shape.triangle_count, piece_count, job))
            return false;
    }
    uint32_t piece = work->piece_of[edges[0] / 3];
    if (!fits_piece(work, piece, &opening, is_mouth, is_smooth(repair, edges, count)))
        return true;
    work->rays = work->rays ? work->rays : quarry_rays_create(&repair->shape, job);
    if (!work->rays || !is_empty(work, piece, &opening, is_mouth))
        return work->rays != NULL;
    for (uint32_t at = work->pieces.starts[piece]; at < work->pieces.starts[piece + 1]; at++)
        repair->faces[work->pieces.items[at]].on_hollow = true;
    return true;
}

bool quarry_repair_find_open_hollows(quarry_repair *repair, quarry_job *job) {
    if (repair->def->solid)
        return true;
    hollow_search work = {.repair = repair};
    quarry_lists rims;
    bool ok = quarry_repair_rims(&rims, repair, job);
    for (size_t rim = 0; ok && rim < rims.count; rim++)
        ok = judge_rim(&work, rims.items + rims.starts[rim],
                       rims.starts[rim + 1] - rims.starts[rim], job);
    quarry_lists_release(&rims);
    quarry_lists_release(&work.pieces);
    quarry_free(work.piece_of);
    quarry_rays_free(work.rays);
    return ok;
}
