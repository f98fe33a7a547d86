#include "jobs/statue/statue.h"

#include "base/text.h"
#include "formats/mesh/mesh_file.h"
#include "formats/scene/recipe.h"
#include "geometry/mesh/edit.h"
#include "jobs/generate/generate.h"
#include "jobs/scene/output.h"
#include "jobs/statue/marble.h"
#include "jobs/statue/trace.h"

const quarry_option quarry_statue_picture_options[] = {
    {"concept", QUARRY_OPTION_PATH, offsetof(quarry_statue_def, concept_art), .value_name = "IMAGE",
     .help = "Trace the cracks and inlays from this front view of the figure."},
    {"masks", QUARRY_OPTION_PATH, offsetof(quarry_statue_def, masks), .value_name = "IMAGE",
     .help = "Take them from masks that `quarry trace` wrote, and that you may have painted on."},
    {"marble", QUARRY_OPTION_PATH, offsetof(quarry_statue_def, marble), .value_name = "FOLDER|ZIP",
     .help = "Take the stone from this scan rather than synthesising it."},
    {0},
};

/* What the definition's paths hold. Either may be empty. */
typedef struct {
    quarry_stone maps;
    quarry_image front;
} pictures;

static bool read_pictures(pictures *given, const quarry_statue_def *def, quarry_job *job) {
    static const quarry_option_group groups[] = {QUARRY_STATUE_GROUPS(NULL)};
    for (size_t i = 0; i < QUARRY_COUNT(groups); i++)
        if (!quarry_options_check(groups[i].table, def, job))
            return false;
    return quarry_figure_check(def, job) && quarry_surface_check(def, job) &&
           quarry_trace_check(def, job) && quarry_front_picture_read(&given->front, def, job) &&
           (!def->marble || quarry_stone_read(&given->maps, def, job));
}

static void release_pictures(pictures *given) {
    quarry_stone_release(&given->maps);
    quarry_image_free(&given->front);
}

static bool add_surface(quarry_scene *scene, quarry_statue_report *report,
                        const quarry_figure *figure, const pictures *given,
                        const quarry_statue_def *def, quarry_job *job) {
    *report = (quarry_statue_report){
        .up = figure->up,
        .front = figure->front,
        .is_cut = figure->is_cut,
        .triangles = figure->mesh.triangle_count,
        .landmarks = figure->landmarks,
        .is_traced = def->concept_art && !def->masks,
    };
    quarry_image masks = {0};
    bool ok = (!given->front.pixels ||
               quarry_front_masks_make(&masks, &report->trace, &given->front, figure, def, job)) &&
              quarry_statue_add_surface(scene, figure, def, def->marble ? &given->maps : NULL,
                                        masks.pixels ? &masks : NULL, job);
    quarry_image_free(&masks);
    return ok;
}

bool quarry_statue_build(quarry_scene *scene, quarry_statue_report *report, const quarry_mesh *mesh,
                         const quarry_statue_def *def, quarry_job *job) {
    *scene = (quarry_scene){0};
    pictures given = {0};
    quarry_figure figure = {0};
    quarry_statue_report unread;
    bool ok = read_pictures(&given, def, job) && quarry_figure_make(&figure, mesh, def, job) &&
              add_surface(scene, report ? report : &unread, &figure, &given, def, job);
    quarry_figure_release(&figure);
    release_pictures(&given);
    return ok;
}

bool quarry_figure_read(quarry_figure *figure, const char *path, const quarry_statue_def *def,
                        quarry_job *job) {
    *figure = (quarry_figure){0};
    quarry_mesh mesh;
    quarry_point origin;
    if (!quarry_mesh_read_local(&mesh, &origin, path, job))
        return false;
    quarry_mesh_strip(&mesh);
    bool ok = quarry_figure_make(figure, &mesh, def, job);
    quarry_mesh_release(&mesh);
    return ok || (job->status == QUARRY_BAD_MESH && quarry_blame(job, path));
}

static bool is_picture_name(const char *path) {
    return quarry_ends_with(path, ".png") || quarry_ends_with(path, ".jpg") ||
           quarry_ends_with(path, ".jpeg") || quarry_ends_with(path, ".webp");
}

static bool check_output(const quarry_statue_request *request, quarry_job *job) {
    const char *output = request->output;
    if (!quarry_is_site_path(output))
        return quarry_check_not_input(output, request->figure, job) &&
               quarry_check_output_file(output, job);
    if (!quarry_means_folder(output) && (quarry_is_mesh_name(output) || is_picture_name(output)))
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "%s: a statue is saved as SCENE.glb or as a folder, SITE/; `quarry "
                           "render` and `quarry convert` turn a scene into other files",
                           output);

    quarry_bytes scene_path = {0};
    bool ok = quarry_bytes_print(&scene_path, job, "%s/scene.glb", output) &&
              quarry_check_not_input((const char *)scene_path.data, request->figure, job) &&
              quarry_check_output_folder(output, job);
    quarry_bytes_free(&scene_path);
    return ok;
}

static bool check_figure_name(const quarry_statue_request *request, quarry_job *job) {
    if (!request->generate && is_picture_name(request->figure))
        return quarry_fail(job, QUARRY_BAD_FILE,
                           "%s: a picture, not a mesh; add --generate to upload it to a TRELLIS.2 "
                           "server and make the figure from it",
                           request->figure);
    if (request->generate && quarry_is_mesh_name(request->figure))
        return quarry_fail(
            job, QUARRY_BAD_OPTION,
            "%s: --generate takes a picture, and this is a mesh already; leave it out",
            request->figure);
    return true;
}

static bool get_figure(quarry_figure *figure, const quarry_statue_request *request,
                       quarry_job *job) {
    if (!request->generate)
        return quarry_figure_read(figure, request->figure, request->def, job);
    char *path = quarry_generate_cached(request->figure, request->generate, job);
    bool ok = path && quarry_figure_read(figure, path, request->def, job);
    quarry_free(path);
    return ok;
}

bool quarry_statue_write(quarry_statue_report *report, const quarry_statue_request *request,
                         quarry_job *job) {
    pictures given = {0};
    quarry_figure figure = {0};
    quarry_scene scene = {0};
    bool ok = check_figure_name(request, job) && check_output(request, job) &&
              read_pictures(&given, request->def, job) && get_figure(&figure, request, job) &&
              add_surface(&scene, report, &figure, &given, request->def, job) &&
              (scene.recipe = quarry_recipe_write(request->recipe, job)) &&
              quarry_scene_output(&scene, request->output, request->site, job);
    quarry_scene_release(&scene);
    quarry_figure_release(&figure);
    release_pictures(&given);
    return ok;
}
