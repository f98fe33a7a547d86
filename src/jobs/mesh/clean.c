#include "jobs/mesh/clean.h"

#include "base/text.h"
#include "formats/codecs/image_file.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/clean/picture.h"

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

static bool clean_read_mesh(quarry_mesh *mesh, quarry_point origin, const quarry_clean_def *def,
                            quarry_clean_report *report, quarry_job *job) {
    local_def local = {.def = *def};
    bool ok =
        move_regions(&local, origin, job) &&
        (!job->explain || quarry_mesh_decode_textures(mesh, job)) &&
        quarry_clean_mesh_decoding(mesh, &local.def, quarry_mesh_decode_textures, report, job);
    for (int i = 0; i < def->fair.count; i++)
        quarry_bytes_free(&local.regions[i]);
    return ok;
}

bool quarry_clean_portrait(quarry_image *portrait, int side, quarry_mesh *mesh,
                           const quarry_clean_def *def, quarry_job *job) {
    quarry_view view =
        quarry_portrait_view(mesh, isnan(def->print) ? def->up : QUARRY_AXIS_Z, side);
    return quarry_mesh_decode_textures(mesh, job) &&
           quarry_rasterize_shaded(portrait, mesh, &view, NULL, job);
}

bool quarry_clean_file(quarry_clean_report *report, const char *input, const char *output,
                       const quarry_clean_def *def, quarry_image *portrait, int side,
                       quarry_job *job) {
    quarry_mesh mesh;
    quarry_point origin;
    if (!quarry_check_clean_def(def, job) || !quarry_check_mesh_output(output, input, job) ||
        !quarry_progress(job, "Reading", 0.0f) ||
        !quarry_mesh_read_local(&mesh, &origin, input, job))
        return false;
    bool ok = (clean_read_mesh(&mesh, origin, def, report, job) &&
               (!portrait || quarry_clean_portrait(portrait, side, &mesh, def, job))) ||
              quarry_blame(job, input);
    ok =
        ok && quarry_progress(job, "Writing", 0.0f) &&
        quarry_mesh_write_local(&mesh, isnan(def->print) ? origin : (quarry_point){0}, output, job);
    quarry_mesh_release(&mesh);
    return ok;
}

char *quarry_clean_output_in(const char *folder, const char *input, quarry_job *job) {
    char *path = quarry_path_join(folder, quarry_path_name(input), job);
    if (!path || !(quarry_ends_with(path, ".gltf") || quarry_ends_with(path, ".off")))
        return path;
    char *renamed = quarry_path_with_ending(path, ".glb", job);
    quarry_free(path);
    return renamed;
}
