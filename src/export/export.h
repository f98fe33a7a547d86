/* A statue as ordinary glTF. docs/export.md describes the file. */
#pragma once

#include "base/options.h"
#include "scene/scene.h"

#include <quarry/export.h>

extern const quarry_option quarry_export_options[];

typedef struct {
    size_t triangles, pieces, joints, bytes;
    int texture; /* larger than was asked, if the charts needed it */
} quarry_export_report;

/* `def` must be in range. `file` is {0} after a failure. */
bool quarry_export_statue(quarry_bytes *file, quarry_export_report *report,
                          const quarry_scene *scene, const quarry_export_def *def, quarry_job *job);
