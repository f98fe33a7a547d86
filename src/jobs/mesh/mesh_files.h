/* Describing a mesh file, and turning it into another format. */
#pragma once

#include "base/job.h"

#include <jansson.h>

/* Adds to the object `report` what `quarry info --json` prints. */
bool quarry_describe_file(json_t *report, const char *path, quarry_job *job);

typedef struct {
    size_t triangles, vertices;
} quarry_convert_report;

/* Keeps the coordinates, and as much of the rest as the output's format holds. */
bool quarry_convert_file(quarry_convert_report *report, const char *input, const char *output,
                         quarry_job *job);
