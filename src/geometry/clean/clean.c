#include "geometry/clean/clean.h"

#include "geometry/clean/outside.h"
#include "geometry/clean/picture.h"
#include "geometry/clean/print.h"
#include "geometry/fair/fair.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "geometry/remesh/poisson.h"
#include "geometry/repair/steps.h"
#include "geometry/simplify/simplify.h"

/* With more than this share of the outside in loose scraps, patching would give a heap of flakes.
 */
static const double MOST_SCRAP_SHARE = 0.25;

static bool drop_patches(quarry_repair *repair, quarry_job *job) {
    bool *keep = quarry_alloc(repair->shape.triangle_count, sizeof *keep, job);
    for (size_t t = 0; keep && t < repair->shape.triangle_count; t++)
        keep[t] = !repair->faces[t].added;
    bool ok = keep && quarry_repair_keep(repair, keep, job);
    quarry_free(keep);
    repair->report->stitched_edges = 0;
    return ok;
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

/* If the mesh proves too torn, this leaves its outer faces alone, and open. */
static bool close_mesh(quarry_repair *repair, bool *torn, quarry_job *job) {
    double most_scrap = MOST_SCRAP_SHARE * quarry_mesh_area(&repair->shape);
    double scrap = 0.0;
    bool ok = quarry_progress(job, "Closing", 0.0f) && quarry_repair_pair_edges(repair, job) &&
              quarry_repair_stitch(repair, job) &&
              quarry_repair_thicken_sheets(repair, &scrap, job);
    if (ok && scrap <= most_scrap)
        ok = fill(repair, job) && quarry_repair_untangle(repair, job) &&
             quarry_repair_drop_floaters(repair, &scrap, most_scrap, job);
    *torn = scrap > most_scrap;
    return ok && (!*torn || drop_patches(repair, job));
}

static bool make_solid(quarry_repair *repair, bool *torn, quarry_job *job) {
    bool sound = false;
    bool ok =
        quarry_progress(job, "Welding", 0.0f) && quarry_repair_begin(repair, job) &&
        (!job->explain || quarry_explain_cut_away(repair->mesh, repair->def->up, "before", job)) &&
        quarry_repair_agree(repair, job) && quarry_repair_remove_inside(repair, &sound, job) &&
        (sound || close_mesh(repair, torn, job));
    repair->report->parts += sound;
    if (ok && repair->shape.triangle_count == 0)
        return quarry_fail(job, QUARRY_BAD_MESH,
                           "nothing solid is in it, as its faces enclose no space");
    return ok && (!job->explain || quarry_explain_changes(repair, job)) &&
           quarry_repair_finish(repair, job);
}

/* Unasked, the grid is no finer than the triangles can inform. */
static int depth_for(const quarry_mesh *faces, const quarry_clean_def *def) {
    int informed = (int)ceil(0.5 * log2((double)faces->triangle_count)) + 1;
    return def->remesh ? def->depth : quarry_clamp(informed, QUARRY_POISSON_MIN_DEPTH, def->depth);
}

static bool remesh(quarry_mesh *mesh, const quarry_clean_def *def, quarry_clean_report *report,
                   quarry_texture_decoder *decode, quarry_job *job) {
    quarry_mesh solid = {0};
    if ((decode && !decode(mesh, job)) || !quarry_poisson(&solid, mesh, depth_for(mesh, def), job))
        return false;
    if (!def->remesh)
        quarry_warn(job, "the mesh is too torn to patch, so it was rebuilt as with --remesh%s",
                    mesh->texture_count > 0 ? "; its texture is now vertex colours" : "");
    quarry_mesh_release(mesh);
    *mesh = solid;
    report->remeshed = true;
    uint32_t *parts = quarry_alloc(mesh->triangle_count, sizeof *parts, job);
    bool ok = parts && quarry_label_parts(parts, &report->parts, quarry_mesh_triangles(mesh), job);
    quarry_free(parts);
    return ok;
}

typedef struct {
    const quarry_clean_def *def;
    quarry_fair_region regions[QUARRY_COUNT(((quarry_text_list *)0)->items)];
} finishing;

typedef bool vertex_move(quarry_mesh *mesh, const finishing *work, quarry_job *job);

static bool fair(quarry_mesh *mesh, const finishing *work, quarry_job *job) {
    return quarry_fair(mesh, work->regions, work->def->fair.count, NULL, job);
}

static bool stand(quarry_mesh *mesh, const finishing *work, quarry_job *job) {
    return quarry_stand_on_plate(mesh, work->def->up, work->def->print, job);
}

/* Rounding may bring two points to one position, where a reader would weld them. */
static bool move_vertices(vertex_move *move, quarry_mesh *mesh, const finishing *work,
                          quarry_job *job) {
    uint32_t *groups = quarry_alloc(mesh->vertex_count, sizeof *groups, job);
    bool ok = groups && quarry_weld_map(groups, mesh->positions, mesh->vertex_count, job) &&
              move(mesh, work, job) &&
              quarry_keep_groups_apart(mesh, groups, mesh->vertex_count, job);
    quarry_free(groups);
    return ok;
}

static bool simplify(quarry_mesh *mesh, size_t wanted, quarry_job *job) {
    if (!quarry_simplify(mesh, wanted, NULL, job))
        return false;
    if (mesh->triangle_count > wanted)
        quarry_warn(job, "%zu triangles remain: with fewer, parts or handles would be lost",
                    mesh->triangle_count);
    return true;
}

static bool read_options(finishing *work, const quarry_clean_def *def, quarry_job *job) {
    work->def = def;
    bool ok = quarry_options_check(quarry_clean_options, def, job);
    for (int i = 0; ok && i < def->fair.count; i++)
        ok = quarry_fair_region_parse(&work->regions[i], def->fair.items[i], job);
    return ok;
}

bool quarry_check_clean_def(const quarry_clean_def *def, quarry_job *job) {
    finishing work;
    return read_options(&work, def, job);
}

bool quarry_clean_mesh_decoding(quarry_mesh *mesh, const quarry_clean_def *def,
                                quarry_texture_decoder *decode, quarry_clean_report *report,
                                quarry_job *job) {
    finishing work;
    if (!read_options(&work, def, job))
        return false;
    *report = (quarry_clean_report){.triangles_before = mesh->triangle_count};
    quarry_repair repair = {.mesh = mesh, .def = def, .report = report};
    bool torn = false;
    bool ok = make_solid(&repair, &torn, job);
    quarry_repair_release(&repair);

    ok = ok && (!(torn || def->remesh) || remesh(mesh, def, report, decode, job));
    ok = ok && (def->fair.count == 0 || move_vertices(fair, mesh, &work, job));
    if (ok && def->triangles > 0 && mesh->triangle_count > (size_t)def->triangles)
        ok = simplify(mesh, (size_t)def->triangles, job);
    if (!ok)
        return false;
    report->triangles_after = mesh->triangle_count;
    report->volume_after = quarry_mesh_volume(mesh);
    if (job->explain && !quarry_explain_cut_away(mesh, def->up, "after", job))
        return false;
    return isnan(def->print) || (move_vertices(stand, mesh, &work, job) &&
                                 quarry_check_walls(&report->thin_share, mesh, job));
}

bool quarry_clean_mesh(quarry_mesh *mesh, const quarry_clean_def *def, quarry_clean_report *report,
                       quarry_job *job) {
    quarry_clean_report unwanted;
    return quarry_clean_mesh_decoding(mesh, def, NULL, report ? report : &unwanted, job);
}
