#include "jobs/statue/marble.h"

#include "formats/codecs/image_file.h"
#include "formats/texture_set/read.h"
#include "image/levels.h"
#include "system/file.h"

static bool read_stone(quarry_stone *stone, quarry_marble_report *report, const char *path,
                       const quarry_statue_def *def, quarry_job *job) {
    *stone = (quarry_stone){0};
    quarry_texture_set maps;
    if (!quarry_options_check(quarry_marble_options, def, job) ||
        !quarry_texture_set_read(&maps, path, job))
        return false;
    bool ok =
        quarry_stone_from_texture_set(stone, report, &maps, def, job) || quarry_blame(job, path);
    quarry_texture_set_release(&maps);
    return ok;
}

bool quarry_stone_read(quarry_stone *stone, const quarry_statue_def *def, quarry_job *job) {
    quarry_marble_report report;
    if (read_stone(stone, &report, def->marble, def, job) && quarry_stone_make_square(stone, job))
        return true;
    quarry_stone_release(stone);
    return false;
}

static bool add_image(quarry_outputs *outputs, const char *folder, const char *name,
                      const quarry_image *image, quarry_job *job) {
    quarry_bytes png = {0};
    bool ok = quarry_image_encode(&png, image, QUARRY_IMAGE_PNG, QUARRY_LOSSLESS, job) &&
              quarry_outputs_add_in(outputs, folder, name, png.data, png.size, job);
    quarry_bytes_free(&png);
    return ok;
}

static bool add_field(quarry_outputs *outputs, const char *folder, const char *name,
                      const quarry_float_image *field, quarry_job *job) {
    if (!field->values)
        return quarry_outputs_retire(outputs, folder, name, job);
    quarry_image grey;
    bool ok =
        quarry_image_from_floats(&grey, field, job) && add_image(outputs, folder, name, &grey, job);
    quarry_image_free(&grey);
    return ok;
}

bool quarry_marble_prepare(quarry_marble_report *report, const char *scan_path, const char *folder,
                           const quarry_statue_def *def, quarry_job *job) {
    quarry_stone stone = {0};
    quarry_outputs outputs = {.set = "stone"};
    bool ok = quarry_check_not_input(folder, scan_path, job) &&
              quarry_check_output_folder(folder, job) &&
              read_stone(&stone, report, scan_path, def, job) &&
              add_image(&outputs, folder, "color.png", &stone.color, job) &&
              add_image(&outputs, folder, "normal_gl.png", &stone.normal, job) &&
              add_field(&outputs, folder, "roughness.png", &stone.roughness, job) &&
              add_field(&outputs, folder, "cracks.png", &stone.cracks, job) &&
              quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    quarry_stone_release(&stone);
    return ok;
}
