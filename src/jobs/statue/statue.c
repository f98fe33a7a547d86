#include "jobs/statue/statue.h"

#include "formats/annex/credit.h"
#include "geometry/mesh/annex.h"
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

bool quarry_statue_pictures_read(quarry_statue_pictures *given, const quarry_statue_def *def,
                                 quarry_job *job) {
    quarry_statue_def checked = *def;
    const quarry_option_group groups[] = {QUARRY_STATUE_GROUPS(&checked)};
    for (size_t i = 0; i < QUARRY_COUNT(groups); i++)
        if (!quarry_options_check(groups[i].table, groups[i].def, job))
            return false;
    return quarry_figure_check(def, job) && quarry_surface_check(def, job) &&
           quarry_trace_check(def, job) && quarry_front_picture_read(&given->front, def, job) &&
           (!def->marble || quarry_stone_read(&given->stone, def, job));
}

void quarry_statue_pictures_release(quarry_statue_pictures *given) {
    quarry_stone_release(&given->stone);
    quarry_image_free(&given->front);
}

bool quarry_statue_finish(quarry_scene *scene, quarry_statue_report *report,
                          const quarry_figure *figure, const quarry_statue_pictures *given,
                          const quarry_statue_def *def, quarry_job *job) {
    *report = (quarry_statue_report){
        .up = figure->up,
        .front = figure->front,
        .cut = figure->cut,
        .chest_angle = figure->chest_angle,
        .face_angle = figure->face_angle,
        .stance = figure->stance,
        .triangles = figure->mesh.triangle_count,
        .landmarks = figure->landmarks,
        .is_traced = def->concept_art && !def->masks,
    };
    quarry_image masks = {0};
    bool ok = (!given->front.pixels ||
               quarry_front_masks_make(&masks, &report->trace, &given->front, figure, def, job)) &&
              quarry_statue_add_surface(scene, &report->surface, figure, def,
                                        def->marble ? &given->stone : NULL,
                                        masks.pixels ? &masks : NULL, job) &&
              quarry_look_store(scene, QUARRY_STORED_LOOK, quarry_look_options, &def->look, job) &&
              quarry_look_store(scene, QUARRY_STORED_LOOK, quarry_camera_options, def, job);
    if (!ok)
        quarry_scene_release(scene);
    quarry_image_free(&masks);
    return ok;
}

bool quarry_statue_build(quarry_scene *scene, quarry_statue_report *report, const quarry_mesh *mesh,
                         const quarry_statue_def *def, quarry_job *job) {
    *scene = (quarry_scene){0};
    quarry_statue_pictures given = {0};
    quarry_figure figure = {0};
    quarry_statue_report unread;
    bool ok = quarry_statue_pictures_read(&given, def, job) &&
              quarry_figure_make(&figure, mesh, def, job) &&
              quarry_statue_finish(scene, report ? report : &unread, &figure, &given, def, job) &&
              quarry_copy_credit(&scene->credit, quarry_annex_of(mesh)->credit, job);
    if (!ok)
        quarry_scene_release(scene);
    quarry_figure_release(&figure);
    quarry_statue_pictures_release(&given);
    return ok;
}

bool quarry_figure_source_read(quarry_figure_source *source, const char *path,
                               const quarry_statue_def *def, quarry_job *job) {
    *source = (quarry_figure_source){.path = path};
    source->selection = (quarry_selection){
        .is_figure = true, .keeps_pose = def->pose == QUARRY_POSE_FILE, .without = &def->without};
    quarry_point origin;
    return quarry_mesh_read_selection(&source->mesh, &origin, &source->selection, path, job);
}

void quarry_figure_source_release(quarry_figure_source *source) {
    quarry_selection_release(&source->selection);
    quarry_mesh_release(&source->mesh);
}

bool quarry_figure_from_source(quarry_figure *figure, quarry_figure_quality quality,
                               const quarry_figure_source *source, const quarry_statue_def *def,
                               quarry_job *job) {
    return quarry_figure_make_as(figure, quality, &source->mesh, &source->selection.hints, def,
                                 job) ||
           (job->status == QUARRY_BAD_MESH && quarry_blame(job, source->path));
}

bool quarry_figure_read(quarry_figure *figure, quarry_figure_quality quality, const char *path,
                        const quarry_statue_def *def, quarry_job *job) {
    *figure = (quarry_figure){0};
    quarry_figure_source source;
    bool ok = quarry_figure_source_read(&source, path, def, job) &&
              quarry_figure_from_source(figure, quality, &source, def, job);
    quarry_figure_source_release(&source);
    return ok;
}
