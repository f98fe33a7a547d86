#include "jobs/rock/meadow.h"

#include "formats/scene/recipe.h"
#include "rock/meadow/meadow.h"
#include "rock/sculpt/options.h"

bool quarry_meadow_write(const quarry_rock_def *def, const quarry_site_def *site, const char *path,
                         quarry_job *job) {
    quarry_rock_def upright = *def;
    upright.any_side = false;
    const quarry_option_group recipe[] = {
        {quarry_rock_kind_options, &upright},
        {quarry_rock_paint_options, &upright},
        {0},
    };
    quarry_scene scene = {0};
    bool ok = quarry_progress(job, "Carving", 0.0f) && quarry_make_meadow(&scene, &upright, job);
    if (ok)
        scene.recipe = quarry_recipe_write(recipe, job);
    ok = scene.recipe && quarry_scene_output(&scene, path, site, job);
    quarry_scene_release(&scene);
    return ok;
}
