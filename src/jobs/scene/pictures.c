#include "jobs/scene/pictures.h"

#include "formats/codecs/image_file.h"
#include "host/native/offscreen_render.h"
#include "scene/framing.h"
#include "system/file.h"

#include <stdio.h>

#define MEMBER(name) offsetof(quarry_pictures_def, name)
#define JPEG_QUALITY 92

const quarry_option quarry_pictures_options[] = {
    {"zoom", QUARRY_OPTION_NUMBER, MEMBER(zoom), "1", .min = 0.1, .max = 50, .value_name = "TIMES",
     .help = "Magnify the picture."},
    {"center", QUARRY_OPTION_NUMBERS, MEMBER(centre), "0,0", .min = -4, .max = 4, .count = 2,
     .value_name = "X,Y", .help = "Bring this point to the middle; the edges lie at -1 and 1."},
    {"frames", QUARRY_OPTION_INTEGER, MEMBER(frames), .min = 1, .max = 9999, .value_name = "N",
     .help = "Write a numbered sequence that starts at --time: SHOT-0001.png and onward."},
    {"fps", QUARRY_OPTION_NUMBER, MEMBER(frame_rate), "30", .min = 0.01, .max = 120,
     .value_name = "RATE", .help = "Frames a second, in a sequence."},
    {0},
};

char *quarry_frame_path(const char *path, const quarry_pictures_def *def, int frame,
                        quarry_job *job) {
    char ending[32];
    if (def->frames < 1)
        snprintf(ending, sizeof ending, "%s", quarry_path_extension(path));
    else
        snprintf(ending, sizeof ending, "-%04d%s", frame + 1, quarry_path_extension(path));
    return quarry_path_with_ending(path, ending, job);
}

static bool add_frame(quarry_outputs *outputs, quarry_camera *camera, const char *path,
                      quarry_job *job) {
    quarry_image_format format = quarry_image_format_named(path);
    int quality = format == QUARRY_IMAGE_JPEG ? JPEG_QUALITY : QUARRY_LOSSLESS;
    quarry_image image = {0};
    quarry_bytes encoded = {0};
    bool ok = quarry_camera_shoot(camera, &image, job) &&
              quarry_image_encode(&encoded, &image, format, quality, job) &&
              quarry_outputs_add(outputs, path, encoded.data, encoded.size, job);
    quarry_bytes_free(&encoded);
    quarry_image_free(&image);
    return ok;
}

static bool check_output(const char *path, const quarry_render_def *render, quarry_job *job) {
    quarry_image_format format = quarry_image_format_named(path);
    if (format == QUARRY_IMAGE_UNKNOWN)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: a picture's name ends in .png, .webp or .jpg", path);
    if (format == QUARRY_IMAGE_JPEG && render->background.count == 0)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: a JPEG can't be transparent; add --background, or write a .png",
                           path);
    return quarry_check_output_file(path, job);
}

bool quarry_pictures_write(quarry_scene *scene, const quarry_render_def *render,
                           const quarry_pictures_def *def, const char *path, quarry_job *job) {
    quarry_framing framing = quarry_framing_of(scene);
    framing.zoom = def->zoom;
    framing.offset =
        quarry_vec2(-def->zoom * def->centre.values[0], -def->zoom * def->centre.values[1]);

    /* A sequence is a set of its own, apart from a single picture of the same name. */
    char set[FILENAME_MAX];
    snprintf(set, sizeof set, "frames of %s", quarry_path_name(path));
    quarry_outputs outputs = {.set = def->frames < 1 ? NULL : set};
    quarry_camera camera = {0};
    bool ok = check_output(path, render, job) && quarry_framing_store(scene, &framing, job) &&
              quarry_camera_open(&camera, scene, render, job);
    int count = quarry_max(def->frames, 1);
    for (int frame = 0; ok && frame < count; frame++) {
        char *name = quarry_frame_path(path, def, frame, job);
        ok = name && quarry_progress(job, count > 1 ? "Drawing" : NULL, (float)frame / count) &&
             add_frame(&outputs, &camera, name, job);
        if (render->damage.count == 2 && count > 1)
            camera.input.damage = glm_lerp(render->damage.values[0], render->damage.values[1],
                                           (float)(frame + 1) / (float)(count - 1));
        quarry_camera_wait(&camera, 1.0 / def->frame_rate);
        quarry_free(name);
    }
    quarry_camera_close(&camera);
    ok = ok && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}
