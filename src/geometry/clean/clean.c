#include "geometry/clean/clean.h"

#include "geometry/boolean/carve.h"
#include "geometry/clean/glass.h"
#include "geometry/clean/ladder.h"
#include "geometry/clean/looks.h"
#include "geometry/clean/picture.h"
#include "geometry/clean/print.h"
#include "geometry/fair/fair.h"
#include "geometry/mesh/axis.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/weld.h"
#include "geometry/repair/steps.h"
#include "geometry/simplify/simplify.h"

enum {
    MOST_FLOATERS_NAMED = 20,
    FEWEST_TRIANGLES = 4,
    /* Uniting what simplifying crossed adds triangles, so the two may take turns. */
    MOST_SIMPLIFYING_ROUNDS = 4,
};

typedef struct {
    quarry_clean_def def;
    quarry_fair_region regions[QUARRY_COUNT(((quarry_text_list *)0)->items)];
    quarry_texture_decoder *decode;
    mat4s *placement;
    quarry_subject subject;
    quarry_candidate solid;
} cleaning;

typedef bool vertex_move(quarry_mesh *mesh, const cleaning *work, quarry_job *job);

static bool fair(quarry_mesh *mesh, const cleaning *work, quarry_job *job) {
    return quarry_fair(mesh, work->regions, work->def.fair.count, NULL, job);
}

static bool stand(quarry_mesh *mesh, const cleaning *work, quarry_job *job) {
    return quarry_stand_on_plate(mesh, work->def.up, work->def.print, work->placement, job);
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
    return quarry_candidate_uncross(&work->solid, &work->def, job);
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

/* New surfaces are painted last, as baking wants their final triangles. */
static bool clean_layer(cleaning *work, quarry_mesh *input, const quarry_mesh *contents,
                        quarry_job *job) {
    return quarry_climb_ladder(&work->solid, input, &work->def, work->subject, job) &&
           reshape(work, job) && (!contents || quarry_carve(&work->solid.mesh, contents, job)) &&
           quarry_restore_look(&work->solid, input, &work->def, work->decode, job);
}

static bool reaches(quarry_fair_region region, const quarry_mesh *mesh) {
    for (size_t v = 0; v < mesh->vertex_count; v++)
        if (glms_vec3_distance(mesh->positions[v], region.centre) <= region.radius)
            return true;
    return false;
}

/* A speck is near or far only in the whole model, so a layer keeps its floaters. It is spared the
 * regions that only the other one reaches, which it would warn of. */
static cleaning layer_of(const cleaning *work, const quarry_mesh *own, const quarry_mesh *other) {
    cleaning layer = {.def = work->def, .decode = work->decode, .subject = QUARRY_LAYER};
    layer.def.keep_floaters = true;
    layer.def.fair.count = 0;
    for (int i = 0; i < work->def.fair.count; i++)
        if (reaches(work->regions[i], own) || (other && !reaches(work->regions[i], other)))
            layer.regions[layer.def.fair.count++] = work->regions[i];
    return layer;
}

static bool make_solid(cleaning *work, quarry_mesh *input, quarry_job *job);

/* A union would remove what the glass encloses, so each is cleaned by itself. `budget` is the
 * number of triangles for both, or negative. */
static bool clean_layers(cleaning *work, quarry_mesh *glass, const quarry_mesh *contents,
                         double budget, quarry_job *job) {
    cleaning inner = layer_of(work, contents, glass);
    cleaning outer = layer_of(work, glass, NULL);
    if (budget >= 0.0) {
        double share = budget / (double)(contents->triangle_count + glass->triangle_count);
        inner.def.triangles = (int)fmax(share * (double)contents->triangle_count, FEWEST_TRIANGLES);
        outer.def.triangles = (int)fmax(share * (double)glass->triangle_count, FEWEST_TRIANGLES);
    }
    quarry_mesh copy = {0};
    bool any = quarry_mesh_copy(&copy, contents, job) && make_solid(&inner, &copy, job);
    bool ok = any || job->status == QUARRY_BAD_MESH;
    if (ok)
        quarry_recover(job);
    ok = ok && clean_layer(&outer, glass, any ? &inner.solid.mesh : NULL, job) &&
         (!any || quarry_candidate_add(&outer.solid, &inner.solid, &work->def, job));
    quarry_candidate_release(&work->solid);
    work->solid = outer.solid;
    quarry_candidate_release(&inner.solid);
    quarry_mesh_release(&copy);
    return ok;
}

static bool is_over_budget(const cleaning *work) {
    return work->def.triangles >= 0 &&
           work->solid.mesh.triangle_count > (size_t)work->def.triangles;
}

static bool make_solid(cleaning *work, quarry_mesh *input, quarry_job *job) {
    const quarry_clean_def *def = &work->def;
    quarry_mesh contents = {0};
    bool sees_glass = isnan(def->print) && !def->remesh && !def->solid;
    bool ok = (!sees_glass || quarry_take_out_of_glass(&contents, input, work->decode, job)) &&
              (contents.triangle_count > 0 || clean_layer(work, input, NULL, job));
    /* Making room in the glass adds triangles, and how many is known only afterwards. */
    double budget = def->triangles;
    for (int round = 0; ok && contents.triangle_count > 0 && round < MOST_SIMPLIFYING_ROUNDS;
         round++) {
        ok = clean_layers(work, input, &contents, budget, job);
        if (!is_over_budget(work))
            break;
        budget *= pow(def->triangles / (double)work->solid.mesh.triangle_count, 2.0);
    }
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
    if (ok) {
        name_floaters(&work->solid.floaters, job);
        if (is_over_budget(work))
            quarry_warn(job, "%zu triangles remain: with fewer, parts or handles would be lost",
                        solid->triangle_count);
        work->solid.report.volume_after = quarry_mesh_volume(solid);
    }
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
                                quarry_texture_decoder *decode, mat4s *placement,
                                quarry_clean_report *report, quarry_job *job) {
    cleaning work;
    if (!read_options(&work, def, job))
        return false;
    work.decode = decode;
    work.placement = placement;
    return run(&work, mesh, report, job);
}

bool quarry_clean_figure(quarry_mesh *mesh, quarry_job *job) {
    cleaning work = {.subject = QUARRY_FIGURE};
    quarry_options_reset(quarry_clean_options, &work.def);
    work.def.up = QUARRY_AXIS_Y;
    work.def.solid = true;
    quarry_clean_report report;
    if (!run(&work, mesh, &report, job))
        return false;
    quarry_warn_of_fault(&report, job);
    return true;
}
