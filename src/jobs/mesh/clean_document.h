/* Cleaning a glTF's surfaces, and keeping the rest of it. */
#pragma once

#include "formats/builder/point.h"
#include "formats/document/document.h"
#include "geometry/clean/clean.h"

/* Cleans a mesh that was read from a file, whose positions are measured from `origin`. */
bool quarry_clean_read_mesh(quarry_mesh *mesh, quarry_point origin, const quarry_clean_def *def,
                            quarry_clean_report *report, quarry_job *job);

/* Parts that animate apart are cleaned apart, and share --triangles by their sizes. */
bool quarry_clean_document(quarry_document *document, const quarry_clean_def *def,
                           quarry_clean_report *report, quarry_job *job);
