#include "geometry/clean/clean.h"

#include "geometry/clean/glass.h"
#include "geometry/clean/ladder.h"
#include "geometry/clean/looks.h"
#include "geometry/clean/picture.h"
#include "geometry/clean/print.h"
#include "geometry/fair/fair.h"
#include "geometry/mesh/axis.h"
#include "geometry/mesh/merge.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/crossings.h"
#include "geometry/repair/steps.h"
#include "geometry/simplify/simplify.h"

enum {
    MOST_FLOATERS_NAMED = 20,
    /* Uniting what simplifying crossed adds triangles, so the two may take turns. */
    MOST_SIMPLIFYING_ROUNDS = 4,
};

typedef struct {
    quarry_clean_def def;
    quarry_fair_region regions[QUARRY_COUNT(((quarry_text_list *)0)->items)];
    quarry_texture_decoder *decode;
    bool trusts_sound;
    quarry_candidate solid;
    bool has_contents; /* parts inside glass, which a union would remove */
} cleaning;

typedef bool vertex_move(quarry_mesh *mesh, const cleaning *work, quarry_job *job);

static bool fair(quarry_mesh *mesh, const cleaning *work, quarry_job *job) {
    return quarry_fair(mesh, work->regions, work->def.fair.count, NULL, job);
}

static bool stand(quarry_mesh *mesh, const cleaning *work, quarry_job *job) {
    return quarry_stand_on_plate(mesh, work->def.up, work->def.print, job);
}

/* Rounding may bring two points to one position, where a reader would weld them. */
static bool move_vertices(vertex_move *move, quarry_mesh *mesh, const cleaning *work,
                          quarry_job *job) {
    uint32_t *groups = quarry_alloc(mesh->vertex_count, sizeof *groups, job);
    bool ok = groups && quarry_weld_map(groups, mesh->positions, mesh->vertex_count, job) &&
              move(mesh, work, job) &&
              quarry_keep_groups_apart(mesh, groups, mesh->vertex_count, job);
    quarry_free(groups);
    return ok;
}

static bool uncross(cleaning *work, quarry_job *job) {
    return work->has_contents || quarry_candidate_uncross(&work->solid, &work->def, job);
}

static bool simplify(cleaning *work, size_t wanted, quarry_job *job) {
    quarry_mesh *mesh = &work->solid.mesh;
    size_t spare = 0;
    for (int round = 0; round < MOST_SIMPLIFYING_ROUNDS && mesh->triangle_count > wanted; round++) {
        if (!quarry_simplify(mesh, wanted - spare, NULL, job))
            return false;
        bool stalled = mesh->triangle_count > wanted;
        if (!uncross(work, job))
            return false;
        if (stalled || mesh->triangle_count <= wanted)
            break;
        spare += 2 * (mesh->triangle_count - wanted);
        spare = spare < wanted / 2 ? spare : wanted / 2;
    }
    if (mesh->triangle_count > wanted)
        quarry_warn(job, "%zu triangles remain: with fewer, parts or handles would be lost",
                    mesh->triangle_count);
    return true;
}

static bool reshape(cleaning *work, quarry_job *job) {
    const quarry_clean_def *def = &work->def;
    return (def->fair.count == 0 ||
            (move_vertices(fair, &work->solid.mesh, work, job) && uncross(work, job))) &&
           (def->triangles < 0 || simplify(work, (size_t)def->triangles, job));
}

static bool ready_for_print(cleaning *work, quarry_job *job) {
    quarry_clean_report *report = &work->solid.report;
    if (report->passed &&
        !(move_vertices(stand, &work->solid.mesh, work, job) && uncross(work, job)))
        return false;
    if (!report->passed)
        return quarry_fail(job, QUARRY_BAD_MESH,
                           "it can't be made fit to print: %s; try --remesh, or leave out --print "
                           "to look at the best result",
                           report->fault);
    if (work->def.up != QUARRY_AXIS_Z)
        quarry_note(
            job,
            "turned the model so that its %s axis points up from the plate; --up names another",
            quarry_axis_name(work->def.up));
    return quarry_check_walls(&report->thin_share, &work->solid.mesh, job);
}

static void name_floaters(const quarry_boxes *floaters, quarry_job *job) {
    for (size_t i = 0; i < floaters->count && i < MOST_FLOATERS_NAMED; i++) {
        vec3s place = quarry_box_centre(floaters->items[i]);
        quarry_note(job, "dropped a floater near (%.4g, %.4g, %.4g), %.3g long", place.x, place.y,
                    place.z, glms_vec3_max(quarry_box_size(floaters->items[i])));
    }
}

/* Contents may reach into what holds them, as they did in the input. */
static bool count_all_crossings(quarry_candidate *solid, quarry_job *job) {
    quarry_crossings crossings = {0};
    bool ok = quarry_mesh_crossings(&crossings, &solid->mesh, solid->mesh.triangle_count, job);
    solid->report.crossings = crossings.count;
    quarry_free(crossings.pairs);
    return ok;
}

/* Flat or loose contents, such as a label, are not solid, and go. */
static bool add_contents(cleaning *work, quarry_mesh *contents, quarry_job *job) {
    quarry_candidate inner;
    bool ok = quarry_climb_ladder(&inner, contents, &work->def, false, job);
    if (ok) {
        quarry_add_report(&work->solid.report, &inner.report);
        ok = quarry_restore_look(&inner, contents, &work->def, work->decode, job) &&
             quarry_mesh_merge(&work->solid.mesh, &inner.mesh, job);
    } else if ((ok = job->status == QUARRY_BAD_MESH)) {
        quarry_recover(job);
    }
    quarry_candidate_release(&inner);
    return ok;
}

/* New surfaces are painted last where that is possible, as baking wants their final triangles. */
static bool make_solid(cleaning *work, quarry_mesh *input, quarry_job *job) {
    const quarry_clean_def *def = &work->def;
    quarry_mesh contents = {0};
    bool sees_glass = isnan(def->print) && !def->remesh && !def->solid;
    bool ok = (!sees_glass || quarry_take_out_of_glass(&contents, input, work->decode, job)) &&
              quarry_climb_ladder(&work->solid, input, def, work->trusts_sound, job);
    work->has_contents = contents.triangle_count > 0;
    if (ok)
        name_floaters(&work->solid.floaters, job);
    ok = ok && (work->has_contents || reshape(work, job)) &&
         quarry_restore_look(&work->solid, input, def, work->decode, job) &&
         (!work->has_contents || (add_contents(work, &contents, job) && reshape(work, job) &&
                                  count_all_crossings(&work->solid, job)));
    quarry_mesh_release(&contents);
    return ok;
}

static bool read_options(cleaning *work, const quarry_clean_def *def, quarry_job *job) {
    *work = (cleaning){.def = *def};
    work->def.up = def->up == QUARRY_AXIS_AUTO ? QUARRY_AXIS_Y : def->up;
    bool ok = quarry_options_check(quarry_clean_options, def, job);
    for (int i = 0; ok && i < def->fair.count; i++)
        ok = quarry_fair_region_parse(&work->regions[i], def->fair.items[i], job);
    return ok;
}

bool quarry_check_clean_def(const quarry_clean_def *def, quarry_job *job) {
    cleaning work;
    return read_options(&work, def, job);
}

static bool run(cleaning *work, quarry_mesh *mesh, quarry_clean_report *report, quarry_job *job) {
    quarry_mesh *solid = &work->solid.mesh;
    bool ok = (!job->explain || quarry_explain_cut_away(mesh, work->def.up, "before", job)) &&
              make_solid(work, mesh, job) &&
              (!job->explain || quarry_explain_cut_away(solid, work->def.up, "after", job));
    if (ok)
        work->solid.report.volume_after = quarry_mesh_volume(solid);
    ok = ok && (isnan(work->def.print) || ready_for_print(work, job));
    if (ok) {
        *report = work->solid.report;
        report->triangles_after = solid->triangle_count;
        quarry_mesh_release(mesh);
        *mesh = *solid;
        *solid = (quarry_mesh){0};
    }
    quarry_candidate_release(&work->solid);
    return ok;
}

bool quarry_clean_mesh_decoding(quarry_mesh *mesh, const quarry_clean_def *def,
                                quarry_texture_decoder *decode, quarry_clean_report *report,
                                quarry_job *job) {
    cleaning work;
    if (!read_options(&work, def, job))
        return false;
    work.decode = decode;
    return run(&work, mesh, report, job);
}

bool quarry_clean_figure(quarry_mesh *mesh, quarry_job *job) {
    cleaning work = {.trusts_sound = true};
    quarry_options_reset(quarry_clean_options, &work.def);
    work.def.up = QUARRY_AXIS_Y;
    work.def.solid = true;
    quarry_clean_report report;
    if (!run(&work, mesh, &report, job))
        return false;
    quarry_warn_of_fault(&report, job);
    return true;
}

bool quarry_clean_mesh(quarry_mesh *mesh, const quarry_clean_def *def, quarry_clean_report *report,
                       quarry_job *job) {
    quarry_clean_report unwanted;
    report = report ? report : &unwanted;
    if (!quarry_clean_mesh_decoding(mesh, def, NULL, report, job))
        return false;
    quarry_warn_of_fault(report, job);
    return true;
}
