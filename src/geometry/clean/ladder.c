#include "geometry/clean/ladder.h"

#include "geometry/clean/picture.h"
#include "geometry/mesh/edit.h"
#include "geometry/outside/outside.h"
#include "geometry/remesh/islands.h"
#include "geometry/remesh/poisson.h"
#include "geometry/repair/steps.h"
#include "geometry/simplify/simplify.h"

#include <string.h>

/* With more than this share of the outside in loose scraps, patching would give a heap of flakes.
 */
static const double MOST_SCRAP_SHARE = 0.5;
/* A share of the visible surface. If a result loses more, a later method may do better. */
static const double NEGLIGIBLE_LOSS = 0.005;
/* A figure is simplified afterwards, which closes its crevices anyway. */
static const double FIGURE_LOSS = 0.015;
/* In squares of the model's size; and the least share of the depth's cell that a slender one gets.
 */
static const double STOUT_AREA = 2.0;
static const float FINEST_CELL = 0.65f;
/* A rebuild that loses more of the visible surface is done again, with cells of this share. */
static const double ROUGH_LOSS = 0.025;
static const float FINER_CELL = 0.6f;
/* In cells: Poisson reconstruction rounds edges over this width. */
static const float POISSON_BLUR = 2.0f;

enum {
    /* A rebuild gets as many triangles as the input had, but at least this share of the contour's;
     * and if those cross, that many times more. */
    CONTOUR_TRIANGLES_TO_ONE = 8,
    MORE_TRIANGLES = 3,
};

typedef struct {
    const quarry_mesh *input;
    const quarry_clean_def *def;
    quarry_subject subject;
    bool spares_view;
    quarry_reference reference;
    quarry_candidate *best;
} ladder;

/* Leaves the candidate with its figures alone. */
static void promote(ladder *work, quarry_candidate *candidate) {
    quarry_candidate_release(work->best);
    *work->best = *candidate;
    candidate->mesh = (quarry_mesh){0};
    candidate->floaters = (quarry_boxes){0};
}

static bool consider(ladder *work, quarry_candidate *candidate, quarry_job *job) {
    bool ok = quarry_candidate_finish(candidate, &work->reference, work->def, job);
    if (ok && candidate->report.remeshed)
        quarry_candidate_compare(work->best, candidate);
    if (ok && candidate->badness < work->best->badness)
        promote(work, candidate);
    return ok;
}

/* Starts on a copy of the input: welded, wound one way, and closed below if it is a table scan. */
static bool begin(quarry_repair *repair, quarry_candidate *candidate, ladder *work,
                  quarry_job *job) {
    quarry_mesh bare = *work->input;
    bare.texture_count = 0;
    candidate->report.triangles_before = bare.triangle_count;
    *repair = (quarry_repair){.mesh = &candidate->mesh,
                              .def = work->def,
                              .report = &candidate->report,
                              .spares_view = work->spares_view,
                              .may_be_flat = work->subject == QUARRY_LAYER};
    return quarry_progress(job, "Welding", 0.0f) &&
           quarry_mesh_copy(&candidate->mesh, &bare, job) && quarry_repair_begin(repair, job) &&
           quarry_repair_agree(repair, job) && quarry_repair_close_table(repair, job) &&
           quarry_progress(job, "Finding the outside", 0.0f) &&
           (work->reference.rays ||
            quarry_reference_create(&work->reference, repair, work->subject == QUARRY_FIGURE, job));
}

static bool fill(quarry_repair *repair, quarry_job *job) {
    bool reopened = false;
    double counted_already = 0.0;
    if (!quarry_repair_fill_holes(repair, job) ||
        !quarry_repair_reopen_inverted(repair, &reopened, job))
        return false;
    return !reopened || (quarry_repair_thicken_sheets(repair, &counted_already, job) &&
                         quarry_repair_fill_holes(repair, job));
}

static bool close_mesh(quarry_repair *repair, bool *torn, quarry_job *job) {
    double most_scrap = MOST_SCRAP_SHARE * quarry_mesh_area(&repair->shape);
    double scrap = 0.0;
    bool ok = quarry_progress(job, "Closing", 0.0f) && quarry_repair_pair_edges(repair, job) &&
              quarry_repair_stitch(repair, job) && quarry_repair_find_open_hollows(repair, job) &&
              quarry_repair_thicken_sheets(repair, &scrap, job);
    if (ok && scrap <= most_scrap)
        ok = fill(repair, job) && quarry_repair_find_torn_solid(repair, torn, job) &&
             quarry_repair_untangle(repair, job) && quarry_repair_drop_crumbs(repair, &scrap, job);
    *torn |= scrap > most_scrap;
    return ok;
}

static bool mark_wide_patches(quarry_repair *repair, quarry_job *job) {
    quarry_mesh *mesh = repair->mesh;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        if (!repair->faces[t].on_wide_patch)
            continue;
        if (!mesh->triangle_materials)
            mesh->triangle_materials = quarry_alloc(mesh->triangle_count, sizeof(uint32_t), job);
        if (!mesh->triangle_materials)
            return false;
        mesh->triangle_materials[t] |= QUARRY_WIDE_PATCH;
    }
    return true;
}

/* The share of the surface that is the back of a vase or cloak, which is as large as its front. */
static double share_in_linings(const quarry_repair *repair) {
    double area = 0.0;
    for (size_t t = 0; t < repair->shape.triangle_count; t++)
        area += repair->faces[t].on_hollow ? quarry_repair_area(repair, t) : 0.0f;
    return area > 0.0 ? area / quarry_mesh_area(&repair->shape) : 0.0;
}

/* Cuts inner walls away, and patches and thickens what is open. A sound mesh needs none of it. */
static bool try_mending(ladder *work, quarry_inside *inside, quarry_job *job) {
    quarry_candidate candidate = {0};
    quarry_repair repair;
    bool torn = false;
    bool textured = work->input->texture_count > 0 && work->input->uvs;
    bool ok = begin(&repair, &candidate, work, job) &&
              quarry_remove_inside(inside, &repair, work->reference.rays, job) &&
              close_mesh(&repair, &torn, job);
    bool mended = ok && !torn && repair.shape.triangle_count > 0;
    candidate.lining_share = mended ? share_in_linings(&repair) : 0.0;
    if (mended && work->subject == QUARRY_FIGURE && !inside->sound &&
        candidate.report.inner_triangles + candidate.report.thickened_sheets == 0) {
        size_t count = 0;
        uint32_t *pieces = quarry_repair_pieces(&repair, &count, job);
        ok = pieces != NULL;
        candidate.ignores_crossings = count == 1;
        quarry_free(pieces);
    }
    if (ok && mended)
        ok = (!job->explain || quarry_explain_changes(&repair, job)) &&
             (!textured || mark_wide_patches(&repair, job)) && quarry_repair_finish(&repair, job);
    quarry_repair_release(&repair);
    if (ok && !mended && !torn)
        ok = quarry_fail(job, QUARRY_BAD_MESH,
                         "nothing solid is in it, as its faces enclose no space");
    candidate.twin_found = inside->twin_found;
    candidate.vessel_found = inside->vessel_found;
    inside->torn = torn;
    if (ok && inside->sound && work->subject == QUARRY_FIGURE) {
        candidate.report.passed = true;
        candidate.report.parts = 1;
        promote(work, &candidate);
    } else if (ok && !torn) {
        ok = consider(work, &candidate, job);
    }
    quarry_candidate_release(&candidate);
    return ok;
}

static quarry_candidate start_rebuild(const quarry_clean_report *done, float cell) {
    quarry_candidate candidate = {.report = *done, .cell = cell};
    candidate.report.remeshed = true;
    return candidate;
}

/* A slender model gets finer cells, for the same number of triangles as a stout one. */
static float choose_cell(const ladder *work, const quarry_mesh *outer, quarry_span_depth depth) {
    double area = quarry_mesh_area(outer) / (work->reference.size * work->reference.size);
    float cell =
        ldexpf(glm_clamp((float)sqrt(area / STOUT_AREA), FINEST_CELL, 1.0f), -work->def->depth);
    return fmaxf(depth == QUARRY_SPAN_DEEP ? FINER_CELL * cell : cell,
                 ldexpf(1.0f, -QUARRY_WRAP_MAX_DEPTH));
}

static bool try_wrapping(ladder *work, const quarry_mesh *faces, const quarry_mesh *outer,
                         quarry_span_depth depth, quarry_clean_report done, quarry_job *job) {
    float cell = choose_cell(work, outer, depth);
    quarry_mesh contour;
    const double *middle = work->reference.centre;
    vec3s centre = quarry_vec3(middle[0], middle[1], middle[2]);
    float size = (float)work->reference.size;
    quarry_box body = {glms_vec3_subs(centre, size / 2.0f), glms_vec3_adds(centre, size / 2.0f)};
    bool ok = quarry_wrap_islands(&contour, faces, outer, depth, body, cell * size, job);
    size_t wanted = contour.triangle_count / CONTOUR_TRIANGLES_TO_ONE;
    wanted = work->input->triangle_count > wanted ? work->input->triangle_count : wanted;
    for (bool more = contour.triangle_count > 0; ok && more; wanted *= MORE_TRIANGLES) {
        quarry_candidate candidate = start_rebuild(&done, cell);
        ok = quarry_mesh_copy(&candidate.mesh, &contour, job) &&
             quarry_simplify(&candidate.mesh, wanted, NULL, job) && consider(work, &candidate, job);
        more = !work->best->report.passed && wanted < contour.triangle_count &&
               candidate.report.crossings > 0;
        quarry_candidate_release(&candidate);
    }
    quarry_mesh_release(&contour);
    return ok;
}

static bool try_rebuilding(ladder *work, const quarry_inside *inside, quarry_job *job) {
    quarry_candidate start = {0};
    quarry_repair repair;
    quarry_mesh faces = {0};
    bool ok = begin(&repair, &start, work, job) && quarry_mesh_copy(&faces, &repair.shape, job) &&
              quarry_keep_outer_faces(inside, &repair, work->reference.rays, job);
    if (ok) {
        memcpy(faces.positions, start.mesh.positions, faces.vertex_count * sizeof(vec3s));
        quarry_mesh outer = repair.shape;
        outer.positions = faces.positions;
        start.report.inner_triangles = 0;
        start.report.inner_area = 0.0;
        ok = try_wrapping(work, &faces, &outer, inside->torn ? QUARRY_SPAN_FLUSH : QUARRY_SPAN_TAUT,
                          start.report, job);
        if (ok && (!work->best->report.passed || work->best->loss.moved.share > ROUGH_LOSS))
            ok = try_wrapping(work, &faces, &outer, QUARRY_SPAN_DEEP, start.report, job);
    }
    quarry_mesh_release(&faces);
    quarry_repair_release(&repair);
    quarry_candidate_release(&start);
    return ok;
}

/* Replaces the best so far, which has the right shape, whatever becomes of its replacement. */
static bool try_resurfacing(ladder *work, bool by_poisson, quarry_job *job) {
    quarry_candidate shape = *work->best;
    *work->best = (quarry_candidate){.badness = INFINITY};
    quarry_mesh faces = {.vertex_count = shape.mesh.vertex_count,
                         .positions = shape.mesh.positions,
                         .triangle_count = shape.mesh.triangle_count,
                         .indices = shape.mesh.indices};
    bool ok = true;
    if (by_poisson) {
        quarry_candidate candidate =
            start_rebuild(&shape.report, ldexpf(POISSON_BLUR, -work->def->depth));
        ok = quarry_poisson(&candidate.mesh, &faces, work->def->depth, job);
        if (ok)
            ok = consider(work, &candidate, job);
        else if ((ok = job->status == QUARRY_BAD_MESH))
            quarry_recover(job);
        quarry_candidate_release(&candidate);
    }
    ok = ok && (work->best->report.passed ||
                try_wrapping(work, &faces, &faces, QUARRY_SPAN_TAUT, shape.report, job));
    if (!by_poisson && shape.badness < work->best->badness) {
        quarry_candidate_release(work->best);
        *work->best = shape;
    } else {
        quarry_candidate_release(&shape);
    }
    return ok;
}

static bool has_right_shape(const quarry_candidate *candidate) {
    return candidate->mesh.triangle_count > 0 && !candidate->lost_too_much &&
           !candidate->hides_too_much;
}

static bool is_faithful(const ladder *work) {
    return has_right_shape(work->best) &&
           work->best->loss.moved.share <=
               (work->subject == QUARRY_FIGURE ? FIGURE_LOSS : NEGLIGIBLE_LOSS);
}

bool quarry_climb_ladder(quarry_candidate *best, const quarry_mesh *input,
                         const quarry_clean_def *def, quarry_subject subject, quarry_job *job) {
    *best = (quarry_candidate){.badness = INFINITY};
    ladder work = {input, def, subject, .best = best};
    quarry_inside inside = {0};
    bool ok = try_mending(&work, &inside, job);
    /* Where the cut took too much, other rules may spare it. They can't help a mesh that is all
     * scraps. */
    bool worth_cutting =
        best->mesh.triangle_count > 0 && !best->hides_too_much && (inside.twin_found || def->solid);
    for (quarry_inside_rule rule = QUARRY_BY_VOLUME; worth_cutting && rule <= QUARRY_SPARINGLY;
         rule++)
        ok = ok &&
             (is_faithful(&work) ||
              try_mending(&work, &(quarry_inside){rule, .twin_found = inside.twin_found}, job));
    /* Clothes of one wall, whose patches covered the body. */
    work.spares_view = !inside.twin_found && best->mesh.triangle_count > 0 && !best->is_tangle;
    if (ok && work.spares_view && !is_faithful(&work))
        ok = try_mending(&work, &(quarry_inside){0}, job);
    if (ok && !is_faithful(&work))
        ok = try_rebuilding(&work, &inside, job);
    if (ok && best->mesh.triangle_count == 0)
        ok = quarry_fail(job, QUARRY_BAD_MESH,
                         "nothing solid is in it, as its faces enclose no space");
    if (ok &&
        (def->remesh || (!best->report.passed && !best->report.remeshed && has_right_shape(best))))
        ok = try_resurfacing(&work, def->remesh, job);
    quarry_reference_release(&work.reference);
    return ok;
}
