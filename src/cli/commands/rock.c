#include "cli/command.h"
#include "formats/scene/recipe.h"
#include "jobs/rock/pack.h"
#include "rock/sculpt/options.h"
#include "system/path.h"

static quarry_rock_order order;
static quarry_rock_choice choice;
static quarry_rock_sources sources;

static const quarry_option order_options[] = {
    {"atlas", QUARRY_OPTION_FLAG, offsetof(quarry_rock_order, has_atlas), "false",
     .help = "A pack shares one material and one set of maps, in a folder or in one GLB."},
    {"bare", QUARRY_OPTION_FLAG, offsetof(quarry_rock_order, bare), "false",
     .help = "Write the sculpted mesh alone, with normals and cavity: no maps, LODs or collider."},
    {0},
};

static const quarry_option_group options[] = {
    {quarry_rock_choice_options, &choice},
    {quarry_rock_shape_option, &sources},
    {quarry_rock_paint_options, &order.rock},
    {quarry_rock_texture_set_option, &sources},
    {quarry_rock_mesh_options, &order.rock},
    {quarry_asset_options, &order.asset},
    {order_options, &order},
    {0},
};

static void say_rock(const quarry_run *run) {
    const json_t *lods = json_object_get(run->report, "lods");
    for (size_t level = 0; level < json_array_size(lods); level++) {
        const json_t *lod = json_array_get(lods, level);
        quarry_say(run, "LOD %zu: %lld triangles, within %.1f mm of the sculpt", level,
                   json_integer_value(json_object_get(lod, "triangles")),
                   1000.0 * json_number_value(json_object_get(lod, "error")));
    }
    quarry_say(run, "Wrote %s, with %lld triangles. Next: quarry view %s", run->output,
               json_integer_value(json_object_get(run->report, "triangles")),
               quarry_shell_word(run->output));
}

static void warn_of_idle_flags(const quarry_run *run) {
    bool is_pack = quarry_means_folder(run->output);
    bool is_glb =
        is_pack ? (int)choice.format <= QUARRY_PACK_GLB : quarry_ends_with(run->output, ".glb");
    bool is_obj =
        is_pack ? choice.format == QUARRY_PACK_OBJ : quarry_ends_with(run->output, ".obj");
    bool is_stl =
        is_pack ? choice.format == QUARRY_PACK_STL : quarry_ends_with(run->output, ".stl");
    bool is_flat = order.asset.style == QUARRY_STYLE_FLAT;
    bool has_maps = !order.bare && (is_glb || is_obj),
         is_painted = has_maps || (is_flat && !is_stl);
    static const char paint[] = "colors moss moss-color dust dust-color lichen lichen-color snow "
                                "snow-color wet wet-color texture-set";
    quarry_warn_of_idle(run, order.bare, "triangles lods texture", "with --bare");
    quarry_warn_of_idle(run, !is_painted, paint,
                        order.bare ? "with --bare" : "on a format without maps");
    quarry_warn_of_idle(run, !order.bare && !is_glb, "lods", "unless the rock is a GLB");
    quarry_warn_of_idle(run, !order.bare && !has_maps, "texture", "on a format without maps");
    quarry_warn_of_idle(run, has_maps && is_flat, "texture", "with --style flat");
    quarry_warn_of_idle(run, is_painted && order.rock.any_side, "moss dust snow",
                        "with --any-side");
    quarry_warn_of_idle(run, order.rock.snow == 0.0f, "snow-color", "without --snow");
    quarry_warn_of_idle(run, order.rock.wet == 0.0f, "wet-color", "without --wet");
    quarry_warn_of_idle(run, sources.texture_set_path != NULL, "colors", "with --texture-set");
    quarry_warn_of_idle(run, !sources.texture_set_path, "texture-set-size",
                        "without --texture-set");
    quarry_warn_of_idle(run, sources.shape_path != NULL, "cuts", "with --shape");
    quarry_warn_of_idle(run, choice.seeds != NULL, "seed", "with --seeds");
}

static bool run_rock(quarry_run *run) {
    warn_of_idle_flags(run);
    char *recipe = quarry_recipe_write(options, run->job);
    order.sources = &sources;
    bool ok = recipe && quarry_rock_sources_read(&sources, &order.rock, run->job) &&
              quarry_write_rocks(run->report, &order, &choice, recipe, run->output, run->job);
    quarry_rock_sources_release(&sources);
    quarry_free(recipe);
    size_t count = json_array_size(json_object_get(run->report, "rocks"));
    if (ok && count > 0 && !json_object_get(run->report, "sheets"))
        quarry_say(run, "Wrote %zu rock%s with one material to %s. Next: quarry view %s", count,
                   count == 1 ? "" : "s", run->output, quarry_shell_word(run->output));
    else if (ok && count > 0)
        quarry_say(run,
                   "Wrote %zu rock%s and " QUARRY_MANIFEST_NAME " to %s. Next: pick favourites "
                   "for --seeds from its %s",
                   count, count == 1 ? "" : "s", run->output,
                   json_string_value(json_array_get(json_object_get(run->report, "sheets"), 0)));
    else if (ok)
        say_rock(run);
    return ok;
}

const quarry_command quarry_rock_command = {
    .name = "rock",
    .summary = "Make rocks for a game engine, with UVs, baked maps, LODs and a collider.",
    .output = "ROCK.glb|DIR/",
    .examples = "quarry rock --seed 7 -o rock.glb\n"
                "quarry rock --seed 7 --engine godot -o rock.glb\n"
                "quarry rock --count 50 --preset boulder,crag --size 0.5,3 -o pack/\n"
                "quarry rock --shape arch.glb --preset sandstone --texture 2048 -o stone_arch.glb\n"
                "quarry rock --count 16 --preset weathered --snow 0.6 --atlas -o pack/\n"
                "quarry rock --bare --seed 7 --detail 7 -o sculpt.glb",
    .options = options,
    .run = run_rock,
};
