#include "jobs/rock/meadow.h"

#include "formats/scene/recipe.h"
#include "rock/meadow/meadow.h"
#include "rock/sculpt/options.h"

bool quarry_meadow_write(const quarry_rock_def *def, quarry_rock_sources *sources,
                         const quarry_site_def *site, const char *path, quarry_job *job) {
    quarry_rock_def upright = *def;
    upright.any_side = false;
    const quarry_option_group recipe[] = {
        {quarry_rock_kind_options, &upright},
        {quarry_rock_paint_options, &upright},
        {quarry_rock_texture_set_option, sources},
        {0},
    };
    quarry_scene scene = {0};
    bool ok = quarry_check_rock_extent(def, job) &&
              quarry_rock_sources_read(sources, &upright, job) &&
              quarry_progress(job, "Carving", 0.0f) && quarry_make_meadow(&scene, &upright, job);
    if (ok)
        scene.recipe = quarry_recipe_write(recipe, job);
    ok = scene.recipe && quarry_scene_output(&scene, path, site, job);
    quarry_scene_release(&scene);
    quarry_rock_sources_release(sources);
    return ok;
}
