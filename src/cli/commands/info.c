#include "cli/command.h"
#include "jobs/mesh/mesh_files.h"

#include <stdlib.h>

#define ROW "%-20s"

static double number_at(const json_t *array, size_t place) {
    return json_number_value(json_array_get(array, place));
}

static void say_point(const quarry_run *run, const char *label, const json_t *point) {
    if (json_is_number(point))
        quarry_say(run, ROW "%.7g", label, json_number_value(point));
    else
        quarry_say(run, ROW "%.7g, %.7g, %.7g", label, number_at(point, 0), number_at(point, 1),
                   number_at(point, 2));
}

static void say_measures(const quarry_run *run) {
    static const char *const counts[][2] = {
        {"triangles", "triangles"},
        {"vertices", "vertices"},
        {"parts", "parts"},
        {"open edges", "open_edges"},
        {"non-manifold edges", "nonmanifold_edges"},
        {"flipped edges", "flipped_edges"},
        {"materials", "materials"},
        {"textures", "textures"},
    };
    const json_t *report = run->report;
    for (size_t i = 0; i < QUARRY_COUNT(counts); i++)
        quarry_say(run, ROW "%" JSON_INTEGER_FORMAT, counts[i][0],
                   json_integer_value(json_object_get(report, counts[i][1])));

    const char *remark = "";
    if (!json_is_true(json_object_get(report, "watertight")))
        remark = " (a guess: the mesh is not watertight)";
    else if (!json_is_true(json_object_get(report, "closed")))
        remark = " (of closed pieces that touch)";
    quarry_say(run, ROW "%.7g", "area", json_number_value(json_object_get(report, "area")));
    quarry_say(run, ROW "%.7g%s", "volume", json_number_value(json_object_get(report, "volume")),
               remark);
    const json_t *low = json_array_get(json_object_get(report, "bounds"), 0);
    const json_t *high = json_array_get(json_object_get(report, "bounds"), 1);
    say_point(run, "from", low);
    say_point(run, "to", high);
    quarry_say(run, ROW "%.7g x %.7g x %.7g", "size", number_at(high, 0) - number_at(low, 0),
               number_at(high, 1) - number_at(low, 1), number_at(high, 2) - number_at(low, 2));
}

/* As JSON, which shows where a name with blanks ends and keeps control characters as text. */
static void say_names(const quarry_run *run, const char *label, const char *key) {
    const json_t *names = json_object_get(run->report, key);
    for (size_t i = 0; i < json_array_size(names); i++) {
        char *name = json_dumps(json_array_get(names, i), JSON_ENCODE_ANY);
        if (name)
            quarry_say(run, ROW "%s", i == 0 ? label : "", name);
        free(name);
    }
}

static void say_scene(const quarry_run *run) {
    const char *name;
    const json_t *point;
    json_object_foreach(json_object_get(run->report, "landmarks"), name, point)
        say_point(run, name, point);
    char *recipe = json_dumps(json_object_get(run->report, "recipe"), JSON_REAL_PRECISION(7));
    if (recipe)
        quarry_say(run, ROW "%s", "recipe", recipe);
    free(recipe);
}

static bool run_info(quarry_run *run) {
    if (!quarry_describe_file(run->report, run->arguments[0], run->job))
        return false;
    quarry_say(run, ROW "%s", "kind", json_string_value(json_object_get(run->report, "kind")));
    say_measures(run);
    say_names(run, "node names", "node_names");
    say_names(run, "material names", "material_names");
    say_scene(run);
    return true;
}

const quarry_command quarry_info_command = {
    .name = "info",
    .summary = "Measure a mesh, or show a scene's landmarks and recipe.",
    .arguments = {"FILE"},
    .examples = "quarry info figure.glb\n"
                "quarry info site/scene.glb --json",
    .run = run_info,
};
