#include "jobs/statue/statue_file.h"

#include "base/text.h"

#include "formats/annex/credit.h"
#include "formats/mesh/mesh_file.h"
#include "formats/scene/recipe.h"
#include "geometry/mesh/annex.h"
#include "jobs/generate/generate.h"
#include "jobs/scene/output.h"
#include "jobs/statue/figure_file.h"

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

static bool get_figure(quarry_figure *figure, char **credit, const quarry_statue_request *request,
                       quarry_job *job) {
    if (quarry_is_figure_file(request->figure))
        return quarry_figure_file_read(figure, credit, request->figure, request->def, job);
    char *path =
        request->generate ? quarry_generate_cached(request->figure, request->generate, job) : NULL;
    quarry_figure_source source = {0};
    bool ok =
        (path || !request->generate) &&
        quarry_figure_source_read(&source, path ? path : request->figure, request->def, job) &&
        quarry_figure_from_source(figure, QUARRY_FIGURE_FINAL, &source, request->def, job) &&
        quarry_copy_credit(credit, quarry_annex_of(&source.mesh)->credit, job);
    quarry_figure_source_release(&source);
    quarry_free(path);
    return ok;
}

bool quarry_statue_write(quarry_statue_report *report, const quarry_statue_request *request,
                         quarry_job *job) {
    quarry_statue_pictures given = {0};
    quarry_figure figure = {0};
    quarry_scene scene = {0};
    char *credit = NULL;
    bool ok = check_figure_name(request, job) && check_output(request, job) &&
              quarry_statue_pictures_read(&given, request->def, job) &&
              get_figure(&figure, &credit, request, job) &&
              quarry_statue_finish(&scene, report, &figure, &given, request->def, job) &&
              (scene.recipe = quarry_recipe_write(request->recipe, job));
    scene.credit = credit;
    ok = ok && quarry_scene_output(&scene, request->output, request->site, job);
    quarry_scene_release(&scene);
    quarry_figure_release(&figure);
    quarry_statue_pictures_release(&given);
    return ok;
}
