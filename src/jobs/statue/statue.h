/* Whole jobs that end in a statue. */
#pragma once

#include "formats/mesh/mesh_file.h"
#include "scene/statue/look_options.h"
#include "statue/stone/marble_scan.h"
#include "statue/surface/surface.h"
#include "statue/trace/trace.h"

/* --concept, --masks and --marble. Fills a quarry_statue_def. */
extern const quarry_option quarry_statue_picture_options[];

/* Every table of a quarry_statue_def, as the items of a list of quarry_option_group. */
#define QUARRY_STATUE_GROUPS(def)                                                                  \
    {quarry_statue_picture_options, def}, {quarry_surface_options, def},                           \
        {quarry_layout_options, def}, {quarry_inlay_options, def},                                 \
        {quarry_look_options, &(def)->look}, {quarry_camera_options, def},                         \
        {quarry_pose_options, def}, {quarry_figure_options, def}, {quarry_marble_options, def}, {  \
        quarry_trace_options, def                                                                  \
    }

typedef struct {
    quarry_axis up, front;
    float cut;                     /* as --cut takes it */
    float chest_angle, face_angle; /* radians */
    quarry_stance stance;
    size_t triangles;
    quarry_landmarks landmarks;
    bool is_traced;
    quarry_trace_report trace;
    quarry_surface_report surface;
} quarry_statue_report;

/* What the definition's paths hold. Either may be empty. */
typedef struct {
    quarry_stone stone;
    quarry_image front;
} quarry_statue_pictures;

/* Checks the definition too. Starts from {0}; release it even after a failure. */
bool quarry_statue_pictures_read(quarry_statue_pictures *given, const quarry_statue_def *def,
                                 quarry_job *job);
void quarry_statue_pictures_release(quarry_statue_pictures *given);

/* Gives a posed figure its stone and cracks. */
bool quarry_statue_finish(quarry_scene *scene, quarry_statue_report *report,
                          const quarry_figure *figure, const quarry_statue_pictures *given,
                          const quarry_statue_def *def, quarry_job *job);

/* Makes the scene, without a recipe, and reads the pictures that `def` names. `report` may be NULL.
 * `scene` is {0} after a failure. */
bool quarry_statue_build(quarry_scene *scene, quarry_statue_report *report, const quarry_mesh *mesh,
                         const quarry_statue_def *def, quarry_job *job);

/* What a mesh file holds of a figure. Release it even after a failure. */
typedef struct {
    const char *path;
    quarry_mesh mesh;
    quarry_selection selection;
} quarry_figure_source;

bool quarry_figure_source_read(quarry_figure_source *source, const char *path,
                               const quarry_statue_def *def, quarry_job *job);
void quarry_figure_source_release(quarry_figure_source *source);

/* quarry_figure_make_as, with the file's name in a failure's message. */
bool quarry_figure_from_source(quarry_figure *figure, quarry_figure_quality quality,
                               const quarry_figure_source *source, const quarry_statue_def *def,
                               quarry_job *job);

/* Reads the source, and makes the figure. */
bool quarry_figure_read(quarry_figure *figure, quarry_figure_quality quality, const char *path,
                        const quarry_statue_def *def, quarry_job *job);
