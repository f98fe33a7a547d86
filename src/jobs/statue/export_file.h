/* Exporting a statue to a file. */
#pragma once

#include "export/export.h"

/* `def` must be in range. `input` is a scene file or a site's folder. */
bool quarry_export_file(quarry_export_report *report, const char *input, const char *output,
                        const quarry_export_def *def, quarry_job *job);

bool quarry_export_scene(quarry_export_report *report, const quarry_scene *scene,
                         const char *output, const quarry_export_def *def, quarry_job *job);
