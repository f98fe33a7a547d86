#include "jobs/scene/output.h"

#include "base/text.h"
#include "formats/codecs/image_file.h"
#include "formats/scene/scene_file.h"
#include "formats/scene/site.h"
#include "host/native/offscreen_render.h"
#include "jobs/scene/plain_poster.h"
#include "scene/framing.h"
#include "scene/statue/pieces.h"

enum {
    /* The side of a square poster. Another shape gets as many pixels. */
    POSTER_SIDE = 900,
    POSTER_QUALITY = 75,
};

/* The build generates this table from web/. */
#ifdef QUARRY_NO_WEB
static const quarry_site_file quarry_site_files[] = {{0}};
#else
extern const quarry_site_file quarry_site_files[];
#endif

const quarry_option quarry_site_options[] = {
    {"title", QUARRY_OPTION_TEXT, offsetof(quarry_site_def, title), .value_name = "TEXT",
     .help = "The headline of a site's page."},
    {"alt", QUARRY_OPTION_TEXT, offsetof(quarry_site_def, alt), .value_name = "TEXT",
     .help = "Describes the picture on a site's page to those who can't see it."},
    {"home", QUARRY_OPTION_TEXT, offsetof(quarry_site_def, home), .value_name = "URL",
     .help = "Gives a site's page a link back to this address, such as ../."},
    {0},
};

static const quarry_site default_words[] = {
    [QUARRY_SCENE_STATUE] = {.title = "Stone that looks back",
                             .alt = "A cracked marble statue that turns its head to follow you",
                             .lead = "Move your pointer or touch the page, and it turns to watch."},
    [QUARRY_SCENE_MEADOW] = {.title = "A rock from a seed",
                             .alt = "A weathered boulder among pebbles in a windy meadow",
                             .lead = "Drag to walk round it."},
};

bool quarry_is_site_path(const char *path) {
    return quarry_means_folder(path) || !quarry_ends_with(path, ".glb");
}

static bool draw_poster(quarry_image *picture, const quarry_scene *scene,
                        const quarry_render_def *def, quarry_job *job) {
    if (quarry_render_offscreen(picture, scene, def, job))
        return true;
    if (job->status != QUARRY_NO_GL)
        return false;
    quarry_note(job, "The poster is a plain one, and the page itself is as ever: %s.",
                job->message);
    quarry_recover(job);
    quarry_image_free(picture);
    return quarry_plain_poster(picture, scene, def->width, def->height, job);
}

/* The element's first frame, in the shape that the scene keeps in view. Particles are left out,
 * since their colour suits only one theme. */
static bool make_poster(quarry_bytes *poster, const quarry_scene *scene, quarry_job *job) {
    float aspect = quarry_framing_of(scene).aspect;
    quarry_render_def def = quarry_render_defaults();
    if (scene->kind == QUARRY_SCENE_STATUE)
        def.look.particle_amount = 0.0f;
    def.height = (int)(POSTER_SIDE / sqrtf(aspect));
    def.width = (int)lrintf(def.height * aspect);

    quarry_image picture = {0};
    bool ok = quarry_progress(job, "Drawing the poster", 0.0f) &&
              draw_poster(&picture, scene, &def, job) &&
              quarry_progress(job, "Drawing the poster", 0.7f) &&
              quarry_image_encode(poster, &picture, QUARRY_IMAGE_WEBP, POSTER_QUALITY, job);
    quarry_image_free(&picture);
    return ok;
}

static const char *text_or(const char *text, const char *fallback) {
    return text && text[0] ? text : fallback;
}

static bool write_site(const quarry_scene *scene, const char *folder, const quarry_site_def *def,
                       quarry_job *job) {
    if (!quarry_site_files[0].name)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "%s: this build has no web runtime; write a .glb, or build Quarry with "
                           "QUARRY_WEB on",
                           folder);
    quarry_bytes file = {0}, poster = {0};
    bool ok = quarry_check_output_folder(folder, job) &&
              quarry_progress(job, "Packing the scene", 0.0f) &&
              quarry_scene_encode(&file, scene, job) && make_poster(&poster, scene, job);
    if (ok) {
        quarry_site site = default_words[scene->kind];
        if (quarry_statue_pieces_of(scene).count > 0)
            site.lead = "It turns to watch your pointer. Scroll, and it falls apart.";
        site.runtime = quarry_site_files;
        site.kind = quarry_scene_kind_name(scene->kind);
        site.scene = quarry_span_of(&file);
        site.poster = quarry_span_of(&poster);
        site.title = text_or(def ? def->title : NULL, site.title);
        site.alt = text_or(def ? def->alt : NULL, site.alt);
        site.home = def ? def->home : NULL;
        ok =
            quarry_progress(job, "Writing the site", 0.0f) && quarry_site_write(&site, folder, job);
    }
    quarry_bytes_free(&file);
    quarry_bytes_free(&poster);
    return ok;
}

bool quarry_scene_output(const quarry_scene *scene, const char *path, const quarry_site_def *site,
                         quarry_job *job) {
    if (quarry_is_site_path(path))
        return write_site(scene, path, site, job);
    return quarry_progress(job, "Packing the scene", 0.0f) && quarry_scene_write(scene, path, job);
}
