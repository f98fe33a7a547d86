/* The public calls that make, read, write and draw scenes. */
#include "api/rock/boundary.h"
#include "api/rock/rock.h"
#include "formats/codecs/image_file.h"
#include "formats/scene/recipe.h"
#include "host/native/offscreen_render.h"
#include "jobs/scene/input.h"
#include "jobs/scene/model_scene.h"
#include "jobs/scene/output.h"
#include "jobs/statue/export_file.h"
#include "jobs/statue/statue.h"
#include "rock/meadow/meadow.h"

quarry_statue_def quarry_default_statue_def(void) {
    quarry_statue_def def = {0};
    const quarry_option_group groups[] = {QUARRY_STATUE_GROUPS(&def)};
    for (size_t i = 0; i < QUARRY_COUNT(groups); i++)
        quarry_options_reset(groups[i].table, groups[i].def);
    return def;
}

quarry_site_def quarry_default_site_def(void) {
    quarry_site_def def = {0};
    quarry_options_reset(quarry_site_options, &def);
    return def;
}

quarry_render_def quarry_default_render_def(void) {
    return quarry_render_defaults();
}

static quarry_scene *new_scene(const void *source, const char *name, quarry_job *job) {
    return quarry_begin(source, name, job) ? quarry_alloc(1, sizeof(quarry_scene), job) : NULL;
}

quarry_scene *quarry_statue(const quarry_mesh *figure, const quarry_statue_def *def,
                            quarry_job *job) {
    quarry_statue_def own = def ? *def : quarry_default_statue_def();
    const quarry_option_group recipe[] = {QUARRY_STATUE_GROUPS(&own), {0}};
    quarry_scene *scene = new_scene(figure, "figure", job);
    bool ok = scene && quarry_statue_build(scene, NULL, figure, &own, job) &&
              (scene->recipe = quarry_recipe_write(recipe, job));
    if (!ok)
        quarry_scene_free(scene);
    return ok ? scene : NULL;
}

quarry_scene *quarry_rock_meadow(const quarry_rock_def *def, quarry_job *job) {
    quarry_recover(job);
    quarry_rock_def own;
    quarry_scene *scene = quarry_alloc(1, sizeof *scene, job);
    bool ok = scene && quarry_take_rock_def(&own, def, job) && quarry_make_meadow(scene, &own, job);
    return quarry_keep_if(ok, scene);
}

quarry_scene *quarry_mesh_scene(const quarry_mesh *mesh, quarry_job *job) {
    quarry_scene *scene = new_scene(mesh, "mesh", job);
    return quarry_keep_if(scene && quarry_scene_from_mesh(scene, mesh, job), scene);
}

quarry_scene *quarry_scene_load(const char *path, quarry_job *job) {
    quarry_scene *scene = new_scene(path, "path", job);
    return quarry_keep_if(scene && quarry_scene_open(scene, path, job), scene);
}

bool quarry_scene_save(const quarry_scene *scene, const char *path, const quarry_site_def *site,
                       quarry_job *job) {
    quarry_site_def own = site ? *site : quarry_default_site_def();
    if (!quarry_begin(scene, "scene", job) || !quarry_begin(path, "path", job))
        return false;
    if (scene->kind == QUARRY_SCENE_MODEL)
        return quarry_fail(job, QUARRY_UNSUPPORTED,
                           "%s: a plain mesh is saved with quarry_mesh_save, not as a scene", path);
    return quarry_scene_output(scene, path, &own, job);
}

quarry_export_def quarry_default_export_def(void) {
    quarry_export_def def = {0};
    quarry_options_reset(quarry_export_options, &def);
    return def;
}

bool quarry_export(const quarry_scene *statue, const char *path, const quarry_export_def *def,
                   quarry_job *job) {
    quarry_export_def own = def ? *def : quarry_default_export_def();
    quarry_export_report report;
    return quarry_begin(statue, "scene", job) && quarry_begin(path, "path", job) &&
           quarry_options_check(quarry_export_options, &own, job) &&
           quarry_export_scene(&report, statue, path, &own, job);
}

void quarry_scene_free(quarry_scene *scene) {
    if (scene)
        quarry_scene_release(scene);
    quarry_free(scene);
}

quarry_picture *quarry_render(const quarry_scene *scene, const quarry_render_def *def,
                              quarry_job *job) {
    quarry_render_def own = def ? *def : quarry_default_render_def();
    if (!quarry_begin(scene, "scene", job))
        return NULL;
    const quarry_option_group groups[] = {QUARRY_RENDER_GROUPS(&own), {quarry_pose_limits, &own}};
    for (size_t i = 0; i < QUARRY_COUNT(groups); i++)
        if (!quarry_options_check(groups[i].table, groups[i].def, job))
            return NULL;
    quarry_image image = {0};
    quarry_picture *picture = quarry_alloc(1, sizeof *picture, job);
    if (!picture || !quarry_render_offscreen(&image, scene, &own, job)) {
        quarry_image_free(&image);
        quarry_free(picture);
        return NULL;
    }
    *picture = (quarry_picture){image.width, image.height, &image.pixels->r};
    return picture;
}

bool quarry_picture_save(const quarry_picture *picture, const char *path, quarry_job *job) {
    if (!quarry_begin(picture, "picture", job) || !quarry_begin(path, "path", job))
        return false;
    quarry_image image = {picture->width, picture->height, (quarry_rgba *)picture->rgba};
    return quarry_image_write(&image, path, job);
}

void quarry_picture_free(quarry_picture *picture) {
    if (picture)
        quarry_free((void *)picture->rgba);
    quarry_free(picture);
}
