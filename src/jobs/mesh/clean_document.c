#include "jobs/mesh/clean_document.h"

#include "base/text.h"
#include "formats/editing/edit.h"
#include "geometry/mesh/measure.h"
#include "jobs/mesh/clean.h"

/* A share of the area. A limb in a coat hides less than this, and an inner wall far more. */
static const double BURIED_BY_POSE = 0.1;

enum {
    FEWEST_TRIANGLES = 4
};

typedef struct {
    const quarry_clean_def *def;
    quarry_clean_report *report;
    size_t cleaned_count;
    bool is_faired[QUARRY_COUNT(((quarry_text_list *)0)->items)];
} document_cleaning;

static bool reaches(const char *region, const quarry_surface *surface) {
    double numbers[4] = {0};
    quarry_parse_numbers(region, numbers, 4);
    const double *origin = surface->origin.xyz;
    vec3s centre =
        quarry_vec3(numbers[0] - origin[0], numbers[1] - origin[1], numbers[2] - origin[2]);
    for (size_t i = 0; i < surface->mesh.vertex_count; i++) {
        if (glms_vec3_distance(surface->mesh.positions[i], centre) <= numbers[3])
            return true;
    }
    return false;
}

/* The last surface gets the regions that none has reached, so that they are warned of once. */
static quarry_clean_def def_for(document_cleaning *work, const quarry_surface *surface) {
    quarry_clean_def def = *work->def;
    bool is_last = surface->index + 1 == surface->count;
    def.fair.count = 0;
    for (int i = 0; i < work->def->fair.count; i++) {
        if (reaches(work->def->fair.items[i], surface) || (is_last && !work->is_faired[i])) {
            def.fair.items[def.fair.count++] = work->def->fair.items[i];
            work->is_faired[i] = true;
        }
    }
    if (def.triangles >= 0) {
        double left = def.triangles - (double)work->report->triangles_after;
        double share = (double)surface->mesh.triangle_count / (double)surface->triangles_ahead;
        def.triangles = (int)fmax(left * share, FEWEST_TRIANGLES);
    }
    return def;
}

/* Uniting a closed surface with itself in one pose would tie it to itself in every other. */
static bool is_only_posed(const quarry_surface *surface, const quarry_measures *before,
                          const quarry_clean_def *def, const quarry_clean_report *report) {
    bool is_reshaped = def->remesh || def->fair.count > 0 || def->triangles >= 0;
    return surface->crosses_itself && !is_reshaped && quarry_is_closed(before) &&
           before->flipped_edges == 0 && before->volume > 0 &&
           report->inner_area < BURIED_BY_POSE * report->area_before;
}

static quarry_clean_report unchanged(const quarry_measures *measures) {
    return (quarry_clean_report){
        .triangles_before = measures->triangles,
        .triangles_after = measures->triangles,
        .parts = quarry_is_closed(measures) ? measures->parts : 0,
        .area_before = measures->area,
        .volume_before = measures->volume,
        .volume_after = measures->volume,
        .passed = true,
    };
}

static bool clean_surface(void *user, quarry_surface *surface, quarry_job *job) {
    document_cleaning *work = user;
    quarry_clean_def def = def_for(work, surface);
    quarry_clean_report report = {0};
    quarry_measures before = {0};
    if ((surface->count > 1 || surface->crosses_itself) &&
        !quarry_mesh_measure(&before, &surface->mesh, job))
        return false;
    bool is_last = surface->index + 1 == surface->count;
    /* Pictures have fixed names, so only the largest surface is explained. */
    quarry_job own = *job;
    own.explain = is_last ? job->explain : NULL;
    if (quarry_clean_copy(&surface->mesh, &(quarry_mesh){0}, surface->origin, &def, ".glb", &report,
                          &own)) {
        work->cleaned_count++;
        surface->stays = is_only_posed(surface, &before, &def, &report);
        if (surface->stays)
            quarry_note(
                job,
                "\"%s\" passes through itself in this pose, and is closed, so it stays as it is",
                surface->name);
    } else if (own.status == QUARRY_BAD_MESH && (!is_last || work->cleaned_count > 0)) {
        quarry_warn(job, "a moving part of \"%s\" stays as it is: %s", surface->name, own.message);
        surface->stays = true;
    } else {
        return quarry_fail_with(job, own.status, own.message);
    }
    if (surface->stays)
        report = unchanged(&before);
    quarry_add_report(work->report, &report);
    if (is_last && surface->count > 1)
        quarry_note(job, "%zu parts animate apart, so each was cleaned by itself", surface->count);
    return true;
}

bool quarry_clean_document(quarry_document *document, const quarry_clean_def *def,
                           quarry_clean_report *report, quarry_job *job) {
    *report = (quarry_clean_report){0};
    document_cleaning work = {.def = def, .report = report};
    return quarry_document_edit(document, clean_surface, &work, job);
}
