/* The studio's work file, NAME.figure: a figure that is posed and baked. With it, an edit of the
 * cracks or the stone does not pose the figure again. It holds structs as they lie in memory, so
 * only the build that wrote it reads it. */
#pragma once

#include "statue/figure/figure.h"

bool quarry_is_figure_file(const char *path);

/* Poses the mesh file at `source`. First writes NAME.points, for the studio to turn by hand even if
 * the posing fails: floats, six for each of many points, which are its place and its normal. */
bool quarry_figure_file_write(const char *path, const char *source, const quarry_statue_def *def,
                              quarry_job *job);

/* Refuses a figure that was posed with other options. `figure` is {0} after a failure. `credit`
 * gets the model's notice, for quarry_free, or NULL. */
bool quarry_figure_file_read(quarry_figure *figure, char **credit, const char *path,
                             const quarry_statue_def *def, quarry_job *job);
