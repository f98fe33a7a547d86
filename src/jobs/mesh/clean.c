#include "jobs/mesh/clean.h"

#include "base/text.h"
#include "formats/annex/carry.h"
#include "formats/annex/remainder.h"
#include "formats/codecs/foreign_texture.h"
#include "formats/codecs/image_file.h"
#include "formats/codecs/portable_texture.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/clean/picture.h"
#include "jobs/mesh/clean_document.h"
#include "jobs/mesh/source.h"

/* A definition whose --fair regions are measured from a file's local origin. */
typedef struct {
    quarry_clean_def def;
    quarry_bytes regions[QUARRY_COUNT(((quarry_text_list *)0)->items)];
} local_def;

static bool move_regions(local_def *local, quarry_point origin, quarry_job *job) {
    for (int i = 0; i < local->def.fair.count; i++) {
        double numbers[4] = {0};
        quarry_parse_numbers(local->def.fair.items[i], numbers, 4);
        if (!quarry_bytes_print(&local->regions[i], job, "%.17g,%.17g,%.17g,%.17g",
                                numbers[0] - origin.xyz[0], numbers[1] - origin.xyz[1],
                                numbers[2] - origin.xyz[2], numbers[3]))
            return false;
        local->def.fair.items[i] = (const char *)local->regions[i].data;
    }
    return true;
}

static bool takes_maps(const char *output) {
    return !quarry_ends_with(output, ".ply") && !quarry_ends_with(output, ".stl");
}

quarry_clean_def quarry_clean_def_for(const quarry_clean_def *def, const char *input,
                                      const char *output) {
    quarry_clean_def own = *def;
    if (own.up == QUARRY_AXIS_AUTO)
        own.up = quarry_ends_with(input, ".stl") ? QUARRY_AXIS_Z : QUARRY_AXIS_Y;
    own.vertex_colors |= !takes_maps(output);
    return own;
}

/* They can do without a texture that can't be decoded. */
static bool decode_for_pictures(quarry_mesh *mesh, quarry_job *job) {
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->texture_count; i++)
        ok = quarry_is_foreign_picture(&mesh->textures[i].encoded) ||
             quarry_texture_decode(&mesh->textures[i], job);
    return ok;
}

bool quarry_clean_copy(quarry_mesh *mesh, const quarry_mesh *before, quarry_point origin,
                       const quarry_clean_def *def, const char *output, quarry_clean_report *report,
                       quarry_job *job) {
    local_def local = {.def = *def};
    size_t lossy_size = quarry_lossy_color_size(mesh);
    /* Vertex colours that held a colour map would show through every variant. */
    local.def.vertex_colors &= !(quarry_ends_with(output, ".glb") && quarry_has_variants(before));
    mat4s placement;
    quarry_mark_materials(mesh);
    bool ok = move_regions(&local, origin, job) &&
              (!job->explain || decode_for_pictures(mesh, job)) &&
              quarry_clean_mesh_decoding(mesh, &local.def, quarry_mesh_decode_textures, &placement,
                                         report, job) &&
              quarry_encode_baked_maps(mesh, lossy_size, job) &&
              quarry_carry_annex(mesh, before, takes_maps(output),
                                 isnan(def->print) ? NULL : &placement, job);
    for (int i = 0; i < def->fair.count; i++)
        quarry_bytes_free(&local.regions[i]);
    return ok;
}

bool quarry_clean_portrait(quarry_image *portrait, int side, quarry_mesh *mesh,
                           const quarry_clean_def *def, quarry_job *job) {
    quarry_drop_foreign_textures(mesh);
    quarry_view view =
        quarry_portrait_view(mesh, isnan(def->print) ? def->up : QUARRY_AXIS_Z, side);
    return quarry_mesh_decode_textures(mesh, job) &&
           quarry_rasterize_shaded(portrait, mesh, &view, NULL, job);
}

typedef struct {
    quarry_mesh_source source;
    const quarry_clean_def *def;
    quarry_clean_report *report;
    quarry_mesh result; /* of a document, only if it is wanted */
} file_cleaning;

/* A result that failed its check is written too, but a later folder run must not take it as done.
 */
static bool note_outcome(const file_cleaning *work, quarry_job *job) {
    if (job->file_log && !work->report->passed)
        job->file_log->source = 0;
    return true;
}

static bool clean_as_document(file_cleaning *work, bool wants_mesh, quarry_job *job) {
    quarry_mesh_source *source = &work->source;
    quarry_document document;
    bool ok = quarry_source_document(&document, source, job) &&
              (quarry_clean_document(&document, work->def, work->report, job) ||
               quarry_blame(job, source->path)) &&
              note_outcome(work, job) && quarry_write_document(&document, source, job);
    quarry_document_release(&document);
    quarry_job silent = quarry_default_job();
    return ok &&
           (!wants_mesh ||
            quarry_mesh_decode(&work->result, &(quarry_point){0}, quarry_span_of(&source->file),
                               source->output, NULL, &silent) ||
            quarry_fail_with(job, silent.status, silent.message));
}

static bool clean_as_mesh(file_cleaning *work, quarry_job *job) {
    quarry_point origin;
    quarry_mesh before = {0};
    bool ok = quarry_source_mesh(&work->result, &origin, &work->source, job) &&
              ((quarry_take_annex(&before, &work->result, job) &&
                quarry_clean_copy(&work->result, &before, origin, work->def, work->source.output,
                                  work->report, job)) ||
               quarry_blame(job, work->source.path));
    quarry_mesh_release(&before);
    return ok && note_outcome(work, job) && quarry_progress(job, "Writing", 0.0f) &&
           quarry_mesh_write_local(&work->result,
                                   isnan(work->def->print) ? origin : (quarry_point){0},
                                   work->source.output, job);
}

bool quarry_clean_file(quarry_clean_report *report, const char *input, const char *output,
                       const quarry_clean_def *def, quarry_image *portrait, int side,
                       quarry_job *job) {
    quarry_clean_def own = quarry_clean_def_for(def, input, output);
    def = &own;
    file_cleaning work = {.def = def, .report = report};
    bool ok = quarry_check_clean_def(def, job) &&
              quarry_mesh_source_open(&work.source, input, output, job);
    /* A print is one solid in one pose. */
    if (ok && quarry_keeps_document(&work.source) && isnan(def->print))
        ok = clean_as_document(&work, portrait != NULL, job);
    else if (ok)
        ok = clean_as_mesh(&work, job);
    ok = ok && (!portrait || quarry_clean_portrait(portrait, side, &work.result, def, job) ||
                quarry_blame(job, input));
    quarry_mesh_release(&work.result);
    quarry_mesh_source_release(&work.source);
    return ok;
}

bool quarry_fail_check(const quarry_clean_report *report, const char *input, const char *output,
                       quarry_job *job) {
    return quarry_fail(
        job, QUARRY_BAD_MESH,
        "%s: no method passed the check: %s; the best result is in %s. Try a greater "
        "--depth, or mend that place in a modelling program",
        input, report->fault, output);
}

char *quarry_clean_output_in(const char *folder, const char *input, quarry_job *job) {
    char *path = quarry_path_join(folder, quarry_path_name(input), job);
    if (!path || !(quarry_ends_with(path, ".gltf") || quarry_ends_with(path, ".off")))
        return path;
    char *renamed = quarry_path_with_ending(path, ".glb", job);
    quarry_free(path);
    return renamed;
}
