/* Whole jobs that end in a statue. */
#pragma once

#include "jobs/generate/options.h"
#include "statue/stone/marble_scan.h"
#include "statue/surface/surface.h"
#include "statue/trace/trace.h"

#include <quarry/site.h>

/* --concept, --masks and --marble. Fills a quarry_statue_def. */
extern const quarry_option quarry_statue_picture_options[];

/* Every table of a quarry_statue_def, as the items of a list of quarry_option_group. */
#define QUARRY_STATUE_GROUPS(def)                                                                  \
    {quarry_statue_picture_options, def}, {quarry_surface_options, def},                           \
        {quarry_inlay_options, def}, {quarry_pose_options, def}, {quarry_figure_options, def},     \
        {quarry_marble_options, def}, {                                                            \
        quarry_trace_options, def                                                                  \
    }

typedef struct {
    quarry_axis up, front;
    bool is_cut;
    size_t triangles;
    quarry_landmarks landmarks;
    bool is_traced;
    quarry_trace_report trace;
} quarry_statue_report;

/* Makes the scene, without a recipe, and reads the pictures that `def` names. `report` may be NULL.
 * `scene` is {0} after a failure. */
bool quarry_statue_build(quarry_scene *scene, quarry_statue_report *report, const quarry_mesh *mesh,
                         const quarry_statue_def *def, quarry_job *job);

/* quarry_figure_make on a mesh file, which a failure's message names. */
bool quarry_figure_read(quarry_figure *figure, const char *path, const quarry_statue_def *def,
                        quarry_job *job);

typedef struct {
    const char *figure; /* a mesh file or, with `generate`, a picture */
    const char *output; /* a scene file or a site's folder */
    const quarry_statue_def *def;
    const quarry_site_def *site;
    const quarry_generate_def *generate; /* NULL unless the user asked for an upload */
    const quarry_option_group *recipe;   /* the options to store in the scene */
} quarry_statue_request;

/* Everything that can be checked is, before the upload and the long work. */
bool quarry_statue_write(quarry_statue_report *report, const quarry_statue_request *request,
                         quarry_job *job);
