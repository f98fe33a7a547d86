#include "jobs/scene/pictures.h"

#include "formats/codecs/animation.h"
#include "jobs/scene/video.h"
#include "scene/framing.h"
#include "system/file.h"

#include <stdio.h>

#define MEMBER(name) offsetof(quarry_pictures_def, name)
#define JPEG_QUALITY 92
#define MOST_FRAMES 9999

const quarry_option quarry_pictures_options[] = {
    {"pointer", QUARRY_OPTION_NUMBERS, MEMBER(moves.pointer), .min = -1, .max = 1, .count = 4,
     .fewest = 2, .value_name = "X,Y[,X,Y]",
     .help = "Hold the pointer here from the start, x to the right and y up. In a film it runs to "
             "the second point. Without it a statue idles."},
    {"orbit", QUARRY_OPTION_NUMBERS, MEMBER(moves.orbit), "0", .count = 2, .fewest = 1,
     .value_name = "DEGREES[,END]",
     .help = "Move the camera round the scene, to the right. In a film it runs to the end."},
    {"damage", QUARRY_OPTION_NUMBERS, MEMBER(moves.damage), .max = 1, .count = 2, .fewest = 1,
     .value_name = "AMOUNT[,END]",
     .help = "How far a statue has fallen apart. In a film it runs to the end."},
    {"zoom", QUARRY_OPTION_NUMBER, MEMBER(zoom), "1", .min = 0.1, .max = 50, .value_name = "TIMES",
     .help = "Magnify the picture."},
    {"center", QUARRY_OPTION_NUMBERS, MEMBER(centre), "0,0", .min = -4, .max = 4, .count = 2,
     .value_name = "X,Y", .help = "Bring this point to the middle; the edges lie at -1 and 1."},
    {"seconds", QUARRY_OPTION_NUMBER, MEMBER(seconds), .min = 0.01, .max = 3600, .value_name = "N",
     .help = "Make a film of this length, which starts at --time: .mp4, .webm, .webp, or numbered "
             ".png or .jpg pictures."},
    {"frames", QUARRY_OPTION_INTEGER, MEMBER(frames), .min = 1, .max = MOST_FRAMES,
     .value_name = "N",
     .help = "Give the length in frames. Pictures are numbered, WebP too: SHOT-0001.png and "
             "onward."},
    {"fps", QUARRY_OPTION_NUMBER, MEMBER(frame_rate), "30", .min = 0.01, .max = 120,
     .value_name = "RATE", .help = "Frames a second."},
    {"loop", QUARRY_OPTION_FLAG, MEMBER(loop),
     .help = "End where the film began. What runs to an end comes back, except an orbit of whole "
             "turns."},
    {"quality", QUARRY_OPTION_INTEGER, MEMBER(quality), "80", .min = 1, .max = 100,
     .value_name = "N", .help = "Trade a film's size against its detail."},
    {0},
};

/* Those of the pages in web/page, for a film that can't be transparent. */
static const quarry_numbers page_colors[] = {
    [QUARRY_THEME_DARK] = {3, {0x09 / 255.0f, 0x09 / 255.0f, 0x0b / 255.0f}},
    [QUARRY_THEME_LIGHT] = {3, {0xe4 / 255.0f, 0xe5 / 255.0f, 0xe8 / 255.0f}},
};

static bool has_length(const quarry_pictures_def *def) {
    return def->frames > 0 || !isnan(def->seconds);
}

quarry_pictures_kind quarry_pictures_kind_of(const char *path, const quarry_pictures_def *def) {
    if (quarry_is_video(path) ||
        (!isnan(def->seconds) && quarry_image_format_named(path) == QUARRY_IMAGE_WEBP))
        return QUARRY_FILM;
    return has_length(def) ? QUARRY_SEQUENCE : QUARRY_ONE_PICTURE;
}

int quarry_frame_count(const quarry_pictures_def *def) {
    int count = isnan(def->seconds) ? def->frames : (int)lroundf(def->seconds * def->frame_rate);
    return quarry_max(count, 1);
}

char *quarry_frame_path(const char *path, const quarry_pictures_def *def, int frame,
                        quarry_job *job) {
    char ending[32];
    if (quarry_pictures_kind_of(path, def) == QUARRY_SEQUENCE)
        snprintf(ending, sizeof ending, "-%04d%s", frame + 1, quarry_path_extension(path));
    else
        snprintf(ending, sizeof ending, "%s", quarry_path_extension(path));
    return quarry_path_with_ending(path, ending, job);
}

static bool check_length(const char *path, const quarry_pictures_def *def, quarry_job *job) {
    const quarry_moves *moves = &def->moves;
    if (moves->pointer.count == 3)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--pointer takes one point, X,Y, or a start and an end, X,Y,X,Y");
    if (def->frames > 0 && !isnan(def->seconds))
        return quarry_fail(job, QUARRY_BAD_OPTION, "give --seconds or --frames, not both");
    if (quarry_frame_count(def) > MOST_FRAMES)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "that is %d frames, and the most is %d; lower --seconds or --fps",
                           quarry_frame_count(def), MOST_FRAMES);
    const char *filmed = quarry_is_video(path)       ? path
                         : def->loop                 ? "--loop"
                         : moves->pointer.count == 4 ? "--pointer with an end"
                         : moves->orbit.count == 2   ? "--orbit with an end"
                         : moves->damage.count == 2  ? "--damage with an end"
                                                     : NULL;
    return !filmed || has_length(def) ||
           quarry_fail(job, QUARRY_BAD_OPTION, "%s needs a length; add --seconds", filmed);
}

static bool check_output(const char *path, const quarry_render_def *render, quarry_job *job) {
    quarry_image_format format = quarry_image_format_named(path);
    if (format == QUARRY_IMAGE_UNKNOWN && !quarry_is_video(path))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: a picture's name ends in .png, .webp or .jpg, and a film's in "
                           ".mp4, .webm or .webp",
                           path);
    if (format == QUARRY_IMAGE_JPEG && render->background.count == 0)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: a JPEG can't be transparent; add --background, or write a .png",
                           path);
    if (quarry_is_mp4(path) && (render->width % 2 || render->height % 2))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: an MP4's width and height are even; try --size %dx%d", path,
                           render->width + render->width % 2, render->height + render->height % 2);
    return quarry_check_output_file(path, job);
}

static bool shoot(quarry_take *take, int frame, quarry_image *image, quarry_job *job) {
    int count = take->frame_count;
    return quarry_progress(job, count > 1 ? "Drawing" : NULL, (float)frame / count) &&
           quarry_take_shoot(take, frame, image, job);
}

static bool write_pictures(quarry_take *take, const quarry_pictures_def *def, const char *path,
                           quarry_job *job) {
    quarry_image_format format = quarry_image_format_named(path);
    int quality = format == QUARRY_IMAGE_JPEG ? JPEG_QUALITY : QUARRY_LOSSLESS;
    /* A sequence is a set of its own, apart from a single picture of the same name. */
    char set[FILENAME_MAX];
    snprintf(set, sizeof set, "frames of %s", quarry_path_name(path));
    quarry_outputs outputs = {.set = has_length(def) ? set : NULL};
    bool ok = true;
    for (int frame = 0; ok && frame < take->frame_count; frame++) {
        quarry_image image = {0};
        quarry_bytes encoded = {0};
        char *name = quarry_frame_path(path, def, frame, job);
        ok = name && shoot(take, frame, &image, job) &&
             quarry_image_encode(&encoded, &image, format, quality, job) &&
             quarry_outputs_add(&outputs, name, encoded.data, encoded.size, job);
        quarry_free(name);
        quarry_bytes_free(&encoded);
        quarry_image_free(&image);
    }
    ok = ok && quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}

static bool write_film(quarry_take *take, const quarry_pictures_def *def, const char *path,
                       quarry_job *job) {
    const quarry_render_def *render = &take->camera.def;
    bool is_video = quarry_is_video(path);
    quarry_video video = {path, def->frame_rate, def->quality,
                          .has_alpha = render->background.count == 0};
    quarry_animation animation = {def->frame_rate, def->quality, .repeats = def->loop};
    bool ok = !is_video || quarry_video_start(&video, render->width, render->height, job);
    for (int frame = 0; ok && frame < take->frame_count; frame++) {
        quarry_image image = {0};
        ok = shoot(take, frame, &image, job) &&
             (is_video ? quarry_video_add(&video, &image, job)
                       : quarry_animation_add(&animation, &image, job));
        quarry_image_free(&image);
    }
    quarry_bytes film = {0};
    ok = ok && (is_video ? quarry_video_finish(&video, &film, job)
                         : quarry_animation_finish(&animation, &film, job));
    quarry_video_release(&video);
    quarry_animation_release(&animation);
    ok = ok && quarry_file_write(path, film.data, film.size, job);
    quarry_bytes_free(&film);
    return ok;
}

bool quarry_pictures_write(quarry_scene *scene, const quarry_render_def *render,
                           const quarry_pictures_def *def, const char *path, quarry_job *job) {
    quarry_framing framing = quarry_framing_of(scene);
    framing.zoom = def->zoom;
    framing.offset =
        quarry_vec2(-def->zoom * def->centre.values[0], -def->zoom * def->centre.values[1]);
    quarry_render_def shown = *render;
    if (quarry_is_mp4(path) && shown.background.count == 0)
        shown.background = page_colors[shown.theme];

    quarry_take take = {def->moves, quarry_frame_count(def), def->frame_rate, .loops = def->loop};
    bool ok =
        check_length(path, def, job) && check_output(path, render, job) &&
        quarry_framing_store(scene, &framing, job) && quarry_take_open(&take, scene, &shown, job) &&
        (quarry_pictures_kind_of(path, def) == QUARRY_FILM ? write_film(&take, def, path, job)
                                                           : write_pictures(&take, def, path, job));
    quarry_take_close(&take);
    return ok;
}
