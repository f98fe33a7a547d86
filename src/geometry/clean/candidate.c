#include "geometry/clean/candidate.h"

#include "geometry/boolean/union.h"
#include "geometry/clean/clean.h"
#include "geometry/clean/rounding.h"
#include "geometry/clean/struts.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/merge.h"
#include "geometry/rays/crossings.h"

#include <stdio.h>
#include <string.h>

/* A share of the model: a surface that moves less is not seen to move. */
static const float TOLERANCE = 0.002f;
/* Shares of the visible surface. A grid rounds every edge and crease, which loses much by a little.
 */
static const double MOST_LOST = 0.03;
static const double MOST_GONE = 0.0075;
/* A rebuild gives up the input's triangles and UVs, which counts as losing this much more. */
static const double REBUILD_HANDICAP = 0.005;
/* A share of the result's surface. Folds and the insides of real pots make up less. */
static const double MOST_HIDDEN = 0.1;
/* A rebuild that leaves this share of what was hidden has found no more to fill. */
static const double AS_HIDDEN = 0.6;
/* With this much, the union of the scraps is not worth its time. */
static const double MOST_HIDDEN_BEFORE_UNION = 0.15;
/* The same for a tangle, whose scraps mask each other. */
static const double MOST_HIDDEN_IN_TANGLE = 0.05;

enum {
    /* Fewer crossings are united in a moment, whatever comes of it. */
    LEAST_TANGLE = 10000,
    /* With more crossings than these, a mesh is a heap, which the volume handles better. */
    MOST_CROSSINGS = 50000,
    MOST_CROSSINGS_A_TRIANGLE = 2,
};

static bool list_crossings(quarry_crossings *crossings, quarry_candidate *candidate,
                           const quarry_rays *rays, quarry_job *job) {
    const quarry_mesh *mesh = &candidate->mesh;
    size_t most = MOST_CROSSINGS + MOST_CROSSINGS_A_TRIANGLE * mesh->triangle_count;
    if (!quarry_find_crossings(crossings, rays, most, job))
        return false;
    candidate->report.crossings = crossings->count;
    candidate->has_uncounted = crossings->too_many;
    candidate->crossing_place =
        quarry_mesh_centroid(mesh, crossings->pairs ? crossings->pairs[0][0] : 0);
    return !candidate->spares_rounding ||
           quarry_are_from_rounding(&candidate->spares_rounding, crossings, mesh, job);
}

static bool count_crossings(quarry_candidate *candidate, const quarry_rays *rays, quarry_job *job) {
    quarry_crossings crossings = {0};
    bool ok = list_crossings(&crossings, candidate, rays, job);
    quarry_free(crossings.pairs);
    return ok;
}

static bool renew_rays(quarry_rays **rays, const quarry_mesh *mesh, quarry_job *job) {
    quarry_rays_free(*rays);
    *rays = quarry_rays_create(mesh, job);
    return *rays != NULL;
}

/* Whether the union succeeded or merely refused the mesh, which then stays as it is. */
static bool try_union(quarry_mesh *mesh, const quarry_rays *rays, const quarry_crossings *known,
                      size_t *crossings, bool *united, quarry_job *job) {
    quarry_union_report report;
    *united = quarry_mesh_unite_crossings(mesh, rays, known, &report, job);
    if (*united)
        *crossings = report.crossings;
    else if (job->status != QUARRY_BAD_MESH && job->status != QUARRY_TOO_LARGE)
        return false;
    quarry_recover(job);
    return true;
}

/* The union drops what is inside out. This finds that by itself, and adds it the right way out. */
static bool keep_inverted(quarry_mesh *mesh, const quarry_rays *rays, const quarry_crossings *known,
                          quarry_job *job) {
    quarry_mesh turned = {0};
    bool found = false;
    bool ok = quarry_mesh_copy(&turned, mesh, job);
    for (size_t t = 0; ok && t < turned.triangle_count; t++)
        quarry_flip_triangle(turned.indices, t);
    for (size_t v = 0; ok && turned.normals && v < turned.vertex_count; v++)
        turned.normals[v] = glms_vec3_negate(turned.normals[v]);
    ok = ok && try_union(&turned, rays, known, &(size_t){0}, &found, job) &&
         (!found || try_union(mesh, rays, known, &(size_t){0}, &(bool){false}, job));
    size_t first = mesh->triangle_count;
    ok = ok && (!found || quarry_mesh_append(mesh, &turned, job));
    if (ok && found && mesh->triangle_materials)
        memcpy(mesh->triangle_materials + first, turned.triangle_materials,
               turned.triangle_count * sizeof(uint32_t));
    quarry_mesh_release(&turned);
    return ok;
}

/* Without a twin wall, hollows are believed if they look modelled or if nothing needed a patch. */
static bool believes_hollows(const quarry_candidate *candidate) {
    return !candidate->twin_found &&
           (candidate->vessel_found || candidate->report.patch_triangles == 0);
}

static bool is_too_much(const quarry_loss *loss) {
    return loss->moved.share > MOST_LOST || loss->gone.share > MOST_GONE;
}

/* A mesh that the union refuses stays as it is. `voids`, unless NULL, lists those that it had.
 * With a `reference`, a tangle that has lost too much already is not worth the union's time. */
static bool unite(quarry_candidate *candidate, quarry_rays **rays, quarry_boxes *voids,
                  const quarry_reference *reference, quarry_job *job) {
    quarry_mesh *mesh = &candidate->mesh;
    size_t *count = &candidate->report.crossings;
    quarry_crossings crossings = {0};
    bool ok = candidate->ignores_crossings || list_crossings(&crossings, candidate, *rays, job);
    candidate->united = *count == 0 || candidate->spares_rounding;
    candidate->is_tangle = *count > LEAST_TANGLE && *count > mesh->triangle_count &&
                           candidate->report.thickened_sheets > 0;
    if (candidate->is_tangle)
        candidate->hides_too_much |=
            !believes_hollows(candidate) && candidate->hidden.share > MOST_HIDDEN_IN_TANGLE;
    bool wanted = ok && !candidate->united && !crossings.too_many && !candidate->hides_too_much;
    quarry_loss loss = {0};
    if (wanted && candidate->is_tangle && reference)
        ok = quarry_find_loss(&loss, reference, *rays, TOLERANCE, &candidate->floaters, job);
    if (ok && wanted && !is_too_much(&loss)) {
        candidate->report.united_crossings += candidate->report.remeshed ? 0 : *count;
        bool is_inverted = quarry_shows_backs(mesh, *rays, candidate->size);
        ok = (!voids || quarry_list_voids(voids, mesh, job)) &&
             (!is_inverted || keep_inverted(mesh, *rays, &crossings, job)) &&
             try_union(mesh, *rays, is_inverted || !crossings.pairs ? NULL : &crossings, count,
                       &candidate->united, job) &&
             renew_rays(rays, mesh, job);
    }
    quarry_free(crossings.pairs);
    return ok;
}

static bool sort_parts(quarry_mesh *mesh, quarry_rays **rays, const quarry_parts_def *parts,
                       quarry_job *job) {
    size_t before = mesh->triangle_count;
    return quarry_sort_parts(mesh, *rays, parts, job) &&
           (mesh->triangle_count == before || renew_rays(rays, mesh, job));
}

static bool rejoin_parts(quarry_candidate *candidate, quarry_rays **rays,
                         const quarry_parts_def *parts, const quarry_reference *reference,
                         quarry_job *job) {
    quarry_mesh *mesh = &candidate->mesh;
    bool any = false;
    if (!quarry_add_struts(mesh, *rays, reference, &any, job))
        return false;
    return !any ||
           (try_union(mesh, NULL, NULL, &candidate->report.crossings, &candidate->united, job) &&
            renew_rays(rays, mesh, job) && sort_parts(mesh, rays, parts, job));
}

static void give_verdict(quarry_candidate *candidate, bool crossings_allowed) {
    quarry_clean_report *report = &candidate->report;
    report->lost_share = candidate->loss.moved.share;
    report->hidden_share = candidate->hidden.share;
    bool crosses = report->crossings > 0 && !crossings_allowed;
    report->passed = !candidate->lost_too_much && !candidate->hides_too_much && !crosses;
    candidate->badness =
        report->lost_share + candidate->loss.gone.share + report->remeshed * REBUILD_HANDICAP;
    if (!report->passed)
        candidate->badness += 1.0 + report->hidden_share + crosses * MOST_LOST;
    char what[96] = "";
    vec3s place = candidate->crossing_place;
    if (candidate->lost_too_much) {
        snprintf(what, sizeof what, "%.1f%% of the visible surface is lost",
                 100.0 * report->lost_share);
        place = candidate->loss.gone.share > MOST_GONE ? candidate->loss.gone.place
                                                       : candidate->loss.moved.place;
    } else if (candidate->hides_too_much) {
        snprintf(what, sizeof what, "%.0f%% of the surface is an inner wall",
                 100.0 * report->hidden_share);
        place = candidate->hidden.place;
    } else {
        snprintf(what, sizeof what, "%s%zu pairs of triangles cross",
                 candidate->has_uncounted ? "over " : "", report->crossings);
    }
    report->fault[0] = '\0';
    if (!report->passed)
        snprintf(report->fault, sizeof report->fault, "%s, as near (%.4g, %.4g, %.4g)", what,
                 place.x, place.y, place.z);
}

static bool may_keep_crossings(const quarry_candidate *candidate, const quarry_clean_def *def) {
    return candidate->united && isnan(def->print) && !def->remesh;
}

/* Crossings may stay only if the input had as many. */
static bool judge_crossings(bool *allowed, quarry_candidate *candidate, const quarry_rays *rays,
                            const quarry_reference *reference, const quarry_clean_def *def,
                            quarry_job *job) {
    size_t *count = &candidate->report.crossings;
    *allowed = candidate->spares_rounding;
    if (*allowed)
        return true;
    if (*count > 0 && candidate->united && !count_crossings(candidate, rays, job))
        return false;
    if (*count == 0 || !may_keep_crossings(candidate, def))
        return true;
    quarry_crossings before = {0};
    bool ok = quarry_find_crossings(&before, reference->rays, *count - 1, job);
    *allowed = before.too_many;
    quarry_free(before.pairs);
    return ok;
}

static bool find_hidden(quarry_candidate *candidate, const quarry_rays *rays, double most,
                        quarry_job *job) {
    bool ok = quarry_find_hidden(&candidate->hidden, &candidate->mesh, rays, candidate->size,
                                 !candidate->twin_found, job);
    bool was_given_up = candidate->hides_too_much && !candidate->united;
    candidate->hides_too_much =
        was_given_up ||
        (!believes_hollows(candidate) && candidate->hidden.share > most + candidate->lining_share);
    return ok;
}

static bool make_one_solid(quarry_candidate *candidate, quarry_rays **rays,
                           const quarry_reference *reference, const quarry_clean_def *def,
                           quarry_job *job) {
    quarry_clean_report *report = &candidate->report;
    quarry_boxes pockets = {0};
    quarry_parts_def parts = {.size = candidate->size,
                              .keep_floaters = def->keep_floaters,
                              .fill_voids = def->solid || candidate->twin_found || report->remeshed,
                              .floaters = &candidate->floaters,
                              .report = report};
    bool ok = unite(candidate, rays, parts.fill_voids ? NULL : &pockets, reference, job);
    parts.pockets = report->united_crossings > 0 ? &pockets : NULL;
    parts.altered = parts.pockets || report->patch_triangles > 0 || report->remeshed;
    ok = ok && sort_parts(&candidate->mesh, rays, &parts, job);
    if (ok && parts.altered && !report->remeshed && candidate->united && report->parts > 1)
        ok = rejoin_parts(candidate, rays, &parts, reference, job);
    quarry_free(pockets.items);
    return ok;
}

static bool check(quarry_candidate *candidate, const quarry_rays *rays,
                  const quarry_reference *reference, const quarry_clean_def *def, quarry_job *job) {
    quarry_loss *loss = &candidate->loss;
    float tolerance = fmaxf(TOLERANCE, 0.5f * candidate->cell);
    bool crossings_allowed = false;
    if (!find_hidden(candidate, rays, MOST_HIDDEN, job) ||
        !quarry_find_loss(loss, reference, rays, tolerance, &candidate->floaters, job) ||
        !judge_crossings(&crossings_allowed, candidate, rays, reference, def, job))
        return false;
    candidate->lost_too_much = is_too_much(loss);
    give_verdict(candidate, crossings_allowed);
    return true;
}

bool quarry_candidate_finish(quarry_candidate *candidate, const quarry_reference *reference,
                             const quarry_clean_def *def, quarry_job *job) {
    candidate->size = (float)reference->size;
    candidate->badness = INFINITY;
    const quarry_clean_report *done = &candidate->report;
    candidate->spares_rounding = isnan(def->print) && !def->remesh && !done->remeshed &&
                                 done->patch_triangles + done->inner_triangles == 0;
    quarry_rays *rays = NULL;
    bool ok = quarry_progress(job, "Checking", 0.0f) && renew_rays(&rays, &candidate->mesh, job);
    if (ok && candidate->report.thickened_sheets > 0)
        ok = find_hidden(candidate, rays, MOST_HIDDEN_BEFORE_UNION, job);
    ok = ok && make_one_solid(candidate, &rays, reference, def, job) &&
         (candidate->mesh.triangle_count == 0 || check(candidate, rays, reference, def, job));
    quarry_rays_free(rays);
    return ok;
}

bool quarry_candidate_uncross(quarry_candidate *candidate, const quarry_clean_def *def,
                              quarry_job *job) {
    size_t allowed = may_keep_crossings(candidate, def) && candidate->report.passed
                         ? candidate->report.crossings
                         : 0;
    candidate->spares_rounding = false;
    size_t united_before = candidate->report.united_crossings;
    quarry_rays *rays = NULL;
    bool ok = renew_rays(&rays, &candidate->mesh, job) && unite(candidate, &rays, NULL, NULL, job);
    candidate->report.united_crossings = united_before;
    give_verdict(candidate, candidate->report.crossings <= allowed);
    quarry_rays_free(rays);
    return ok;
}

bool quarry_candidate_add(quarry_candidate *glass, quarry_candidate *contents,
                          const quarry_clean_def *def, quarry_job *job) {
    quarry_clean_report *report = &glass->report;
    quarry_add_report(report, &contents->report);
    size_t allowed = report->crossings;
    glass->spares_rounding = false;
    quarry_parts_def parts = {.size = fmaxf(glass->size, contents->size),
                              .keep_floaters = def->keep_floaters,
                              .has_glass = true,
                              .floaters = &glass->floaters,
                              .report = report};
    quarry_rays *rays = NULL;
    bool ok = quarry_mesh_merge(&glass->mesh, &contents->mesh, job) &&
              renew_rays(&rays, &glass->mesh, job) &&
              sort_parts(&glass->mesh, &rays, &parts, job) && count_crossings(glass, rays, job);
    if (ok && report->passed && report->crossings > allowed)
        give_verdict(glass, false);
    quarry_rays_free(rays);
    return ok;
}

void quarry_candidate_compare(quarry_candidate *mended, const quarry_candidate *rebuilt) {
    if (mended->twin_found || !mended->hides_too_much || !mended->united ||
        rebuilt->hidden.share < AS_HIDDEN * mended->hidden.share)
        return;
    mended->hides_too_much = false;
    give_verdict(mended, false);
}

void quarry_candidate_release(quarry_candidate *candidate) {
    quarry_mesh_release(&candidate->mesh);
    quarry_free(candidate->floaters.items);
    *candidate = (quarry_candidate){0};
}
