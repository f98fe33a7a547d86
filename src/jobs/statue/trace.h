/* Whole jobs that end in a figure's front masks. */
#pragma once

#include "statue/trace/trace.h"

/* Reads def->masks or def->concept_art, so that a bad picture fails before the long work. With
 * neither, `picture` stays empty. */
bool quarry_front_picture_read(quarry_image *picture, const quarry_statue_def *def,
                               quarry_job *job);

/* Makes the masks from that picture: takes them back if it is def->masks, and else traces it. */
bool quarry_front_masks_make(quarry_image *masks, quarry_trace_report *report,
                             const quarry_image *picture, const quarry_figure *figure,
                             const quarry_statue_def *def, quarry_job *job);

/* Traces def->concept_art onto the figure in the file at `figure_path`, and writes the masks. */
bool quarry_trace_file(quarry_trace_report *report, const char *figure_path, const char *output,
                       const quarry_statue_def *def, quarry_job *job);
