#include "jobs/shatter/shatter_file.h"

#include "formats/annex/carry.h"
#include "formats/codecs/image_file.h"
#include "formats/pieces/piece_files.h"
#include "geometry/clean/clean.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/crossings.h"
#include "jobs/mesh/source.h"

/* Of the mesh's size: what is no thicker than this is a flat sheet, with rounding. */
static const double FLAT = 1e-5;

/* Cleaning would thicken it, and then the pieces would be of something that was never there. */
static bool is_flat(const quarry_mesh *mesh, quarry_box bounds) {
    size_t largest = 0;
    double most = 0.0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        double area =
            quarry_triangle_area(quarry_mesh_corner(mesh, t, 0), quarry_mesh_corner(mesh, t, 1),
                                 quarry_mesh_corner(mesh, t, 2));
        largest = area > most ? t : largest;
        most = fmax(most, area);
    }
    vec3s a = quarry_mesh_corner(mesh, largest, 0), b = quarry_mesh_corner(mesh, largest, 1);
    vec3s c = quarry_mesh_corner(mesh, largest, 2);
    double limit = FLAT * glms_vec3_max(quarry_box_size(bounds)) * most / 3.0;
    for (size_t i = 0; most > 0.0 && i < 3 * mesh->triangle_count; i++)
        if (fabs(quarry_cone_volume(mesh->positions[mesh->indices[i]], a, b, c)) > limit)
            return false;
    return true;
}

/* Several parts may lie within each other, which is for cleaning to judge. */
static bool make_solid(quarry_mesh *mesh, bool *cleaned, quarry_job *job) {
    quarry_measures measures;
    if (!quarry_mesh_measure(&measures, mesh, job))
        return false;
    if (is_flat(mesh, measures.bounds))
        return quarry_fail_with(
            job, QUARRY_BAD_MESH,
            "the mesh is flat, so it has no volume to break; give it a thickness");
    bool sound = quarry_is_closed(&measures) && measures.flipped_edges == 0 &&
                 measures.parts == 1 && measures.volume > 0.0;
    quarry_crossings crossings = {0};
    if (sound && !quarry_mesh_crossings(&crossings, mesh, 0, job))
        return false;
    *cleaned = !sound || crossings.too_many;
    if (!*cleaned)
        return true;
    quarry_clean_def def = {0};
    quarry_options_reset(quarry_clean_options, &def);
    quarry_clean_report report = {0};
    if (!quarry_clean_mesh_decoding(mesh, &def, quarry_mesh_decode_textures, NULL, &report, job))
        return false;
    quarry_warn_of_fault(&report, job);
    *cleaned = mesh->triangle_count != measures.triangles || report.flipped_triangles > 0;
    return true;
}

/* They only tint the walls, so one that can't be read is passed on as it is. */
static bool decode_color_maps(quarry_mesh *mesh, quarry_job *job) {
    for (size_t i = 0; i < mesh->material_count; i++) {
        uint32_t map = mesh->materials[i].maps[QUARRY_MAP_COLOR];
        if (map == QUARRY_NO_INDEX || quarry_texture_decode(&mesh->textures[map], job))
            continue;
        if (job->status == QUARRY_NO_MEMORY || job->status == QUARRY_CANCELLED)
            return false;
        quarry_recover(job);
    }
    return true;
}

bool quarry_shatter_mesh(quarry_pieces *pieces, quarry_shatter_report *report, quarry_mesh *mesh,
                         const quarry_mesh *original, quarry_point origin,
                         const quarry_shatter_def *def, quarry_job *job) {
    *pieces = (quarry_pieces){0};
    *report = (quarry_shatter_report){.smallest = INFINITY};
    quarry_shatter_def local = *def;
    for (int axis = 0; axis < def->impact.count; axis++)
        local.impact.values[axis] = (float)(def->impact.values[axis] - origin.xyz[axis]);
    quarry_mesh source = {0};
    quarry_mark_materials(mesh);
    bool ok = make_solid(mesh, &report->cleaned, job) &&
              quarry_carry_annex(mesh, original, true, NULL, job) &&
              quarry_take_annex(&source, mesh, job) && decode_color_maps(mesh, job) &&
              quarry_shatter_solid(pieces, mesh, &local, job);
    pieces->source = source;
    if (!ok)
        return false;
    const quarry_fracture *fracture = &pieces->fracture;
    report->pieces = fracture->piece_count;
    report->triangles = fracture->mesh.triangle_count;
    for (size_t i = 0; i < fracture->piece_count; i++) {
        report->volume += fracture->pieces[i].volume;
        report->smallest = fmin(report->smallest, fracture->pieces[i].volume);
        report->largest = fmax(report->largest, fracture->pieces[i].volume);
    }
    return true;
}

static bool read_mesh(quarry_mesh *mesh, quarry_point *origin, const char *input,
                      const char *output, quarry_job *job) {
    *mesh = (quarry_mesh){0};
    quarry_mesh_source source;
    bool ok = quarry_mesh_source_read(&source, input, output, job);

    ok = ok && quarry_source_mesh(mesh, origin, &source, job);
    quarry_mesh_source_release(&source);
    if (!ok)
        quarry_mesh_release(mesh);
    return ok;
}

bool quarry_shatter_file(quarry_shatter_report *report, const char *input, const char *output,
                         const quarry_shatter_def *def, quarry_job *job) {
    quarry_mesh mesh;
    quarry_point origin;

    if (!quarry_check_not_input(output, input, job) ||
        !quarry_check_pieces_output(output, def->engine, job) ||
        !read_mesh(&mesh, &origin, input, output, job))
        return false;
    quarry_pieces pieces = {0};
    quarry_mesh original;
    bool ok = quarry_take_annex(&original, &mesh, job) &&
              (quarry_shatter_mesh(&pieces, report, &mesh, &original, origin, def, job) ||
               quarry_blame(job, input));
    quarry_mesh_release(&original);
    quarry_mesh_release(&mesh);
    ok = ok && quarry_progress(job, "Writing", 0.0f) &&
         quarry_pieces_write(&pieces, origin, output, job);
    quarry_pieces_release(&pieces);
    return ok;
}
