/* Cleaning a glTF's surfaces, and keeping the rest of it. */
#pragma once

#include "formats/document/document.h"
#include "geometry/clean/clean.h"

/* Parts that animate apart are cleaned apart, and share --triangles by their sizes. */
bool quarry_clean_document(quarry_document *document, const quarry_clean_def *def,
                           quarry_clean_report *report, quarry_job *job);
