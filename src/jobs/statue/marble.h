/* Whole jobs on a scan of stone. Of the definition, they read what quarry_marble_options fills. */
#pragma once

#include "statue/stone/marble_scan.h"

/* Reads def->marble as a square tile for a statue. `stone` is empty after a failure. */
bool quarry_stone_read(quarry_stone *stone, const quarry_statue_def *def, quarry_job *job);

/* Writes color.png, normal_gl.png, cracks.png and, if the scan has it, roughness.png into
 * `folder`. That folder is a scan too, which is taken as it is. */
bool quarry_marble_prepare(quarry_marble_report *report, const char *scan_path, const char *folder,
                           const quarry_statue_def *def, quarry_job *job);
