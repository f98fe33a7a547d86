#include "cli/command.h"
#include "geometry/mesh/axis.h"
#include "jobs/scene/output.h"
#include "jobs/statue/figure_file.h"
#include "jobs/statue/statue_file.h"

static quarry_statue_def def;
static quarry_site_def site;
static quarry_generate_def generator;
static bool generates;

static const quarry_option generate_option[] = {
    {"generate", QUARRY_OPTION_FLAG, 0,
     .help = "FIGURE is a picture: upload it to make the figure, and take it as the concept."},
    {0},
};

static const quarry_option_group options[] = {
    QUARRY_STATUE_GROUPS(&def),
    {quarry_site_options, &site},
    {quarry_figure_seed_options, &generator},
    {quarry_generate_options, &generator},
    {0},
};

/* What a scene made with no upload stores. */
static const quarry_option_group own_options[] = {
    QUARRY_STATUE_GROUPS(&def),
    {quarry_site_options, &site},
    {0},
};

/* A recipe must never cause an upload. */
static const quarry_option_group local_options[] = {
    {generate_option, &generates},
    {quarry_server_options, &generator},
    {0},
};

static json_t *json_point(vec3s point) {
    return json_pack("[f, f, f]", point.x, point.y, point.z);
}

/* As it would be typed after a flag. `size` is left out if it is 0. */
static json_t *json_places(const vec3s *points, int count, float size) {
    char text[QUARRY_REPORTED_CRACK_POINTS * 3 * 9 + 16];
    int length = 0;
    for (int i = 0; i < 3 * count + (size > 0.0f); i++) {
        float value = i < 3 * count ? points[i / 3].raw[i % 3] : size;
        length += snprintf(text + length, sizeof text - length, "%s%.3f", i ? "," : "",
                           glm_clamp(value, -99.0f, 99.0f));
    }
    return json_string(text);
}

/* Under the names of the flags, so that a recipe can start from them. */
static void report_layout(quarry_run *run, const quarry_surface_report *made) {
    json_t *wounds = json_array(), *cracks = json_array();
    for (int i = 0; i < made->wound_count; i++)
        json_array_append_new(wounds,
                              json_places(&made->wounds[i].centre, 1, made->wounds[i].size));
    for (int i = 0; i < made->crack_count; i++)
        json_array_append_new(cracks,
                              json_places(made->cracks[i].points, made->cracks[i].count, 0));
    json_object_update_new(run->report, json_pack("{s:o, s:o, s:I}", "wound", wounds, "crack-line",
                                                  cracks, "pieces", (json_int_t)made->pieces));
}

static void report(quarry_run *run, const quarry_statue_report *made) {
    const quarry_landmarks *marks = &made->landmarks;
    json_t *landmarks =
        json_pack("{s:o, s:o, s:o, s:o, s:f}", "chest", json_point(marks->chest), "collarbones",
                  json_point(marks->collarbones), "chin", json_point(marks->chin), "neck_pivot",
                  json_point(marks->neck_pivot), "neck_radius", marks->neck_radius);
    json_object_update_new(
        run->report, json_pack("{s:s, s:s, s:b, s:b, s:I, s:o}", "up", quarry_axis_name(made->up),
                               "front", quarry_axis_name(made->front), "cut", made->cut > 0.0f,
                               "rigid", marks->neck_radius == 0.0f, "triangles",
                               (json_int_t)made->triangles, "landmarks", landmarks));
    json_object_update_new(
        run->report,
        json_pack("{s:f, s:f, s:f, s:o}", "chest_angle", glm_deg(made->chest_angle), "face_angle",
                  glm_deg(made->face_angle), "turn", glm_deg(made->stance.turn), "head_yaw",
                  json_point(glms_vec3_scale(made->stance.yaw, glm_deg(1.0f)))));
    report_layout(run, &made->surface);
    json_object_set_new(run->report, "output", json_string(run->output));
    json_object_set_new(run->report, "cut_fraction", json_real(made->cut));
    const float *align = made->trace.align;
    if (made->is_traced)
        json_object_update_new(run->report, json_pack("{s:f, s:[f, f, f, f, f, f]}", "fit",
                                                      made->trace.fit, "align", align[0], align[1],
                                                      align[2], align[3], align[4], align[5]));

    quarry_say(run, "Wrote %s, a statue of %zu triangles. Next: quarry %s %s", run->output,
               made->triangles, quarry_is_site_path(run->output) ? "serve" : "view",
               quarry_shell_word(run->output));
}

static void warn_of_idle_flags(const quarry_run *run) {
    quarry_warn_of_idle(run, !generates,
                        "figure-seed resolution faces texture steps guidance guidance-rescale "
                        "time-rescale server send-token timeout max-wait resume",
                        "without --generate");
    quarry_warn_of_idle(run, !def.marble, "scan-size scan-normals", "without --marble");
    quarry_warn_of_idle(run, !def.concept_art && !def.masks, "align exclude", "without --concept");
    quarry_warn_of_idle(run, def.masks != NULL, "concept align exclude", "with --masks");
    quarry_warn_of_idle(run, !quarry_is_site_path(run->output), "title alt",
                        "on a scene file, which has no page");
}

static bool run_statue(quarry_run *run) {
    if (quarry_is_figure_file(run->output) && !generates)
        return quarry_figure_file_write(run->output, run->arguments[0], &def, run->job);
    bool wants_tracing = def.cracks == QUARRY_CRACKS_AUTO || def.cracks == QUARRY_CRACKS_TRACED;
    if (generates && wants_tracing && !def.concept_art && !def.masks)
        def.concept_art = run->arguments[0];
    warn_of_idle_flags(run);

    quarry_statue_request request = {
        .figure = run->arguments[0],
        .output = run->output,
        .def = &def,
        .site = &site,
        .generate = generates ? &generator : NULL,
        .recipe = generates ? options : own_options,
    };
    quarry_statue_report made;
    if (!quarry_statue_write(&made, &request, run->job))
        return false;
    report(run, &made);
    return true;
}

const quarry_command quarry_statue_command = {
    .name = "statue",
    .summary = "Turn a figure into a cracked marble statue that watches the pointer.",
    .arguments = {"FIGURE"},
    .output = "SITE/|SCENE.glb",
    .examples = "quarry statue figure.glb -o site/\n"
                "quarry statue figure.glb --concept art.png --marble Marble019.zip -o site/\n"
                "quarry statue scan.ply --up z --rotate 4,0,0 --fair neck,0.06 -o scene.glb\n"
                "quarry statue art.png --generate -o site/",
    .explains = true,
    .options = options,
    .local_options = local_options,
    .run = run_statue,
};
