/* A pack's manifest.json, which lists every rock in the folder, whichever run made it. */
#pragma once

#include "base/job.h"

#include <jansson.h>

#define QUARRY_MANIFEST_NAME "manifest.json"

enum {
    /* A pack is made a sheet at a time, which keeps its memory flat. */
    QUARRY_ROCKS_PER_SHEET = 100
};

/* Starts as {0}; always release it. */
typedef struct {
    const char *folder;
    json_t *earlier; /* the rocks of earlier runs by their first file, each with recipe and sheet */
    json_t *earlier_sheets;
} quarry_manifest;

/* Reads what the folder has so far. Fails if its manifest may not be replaced. */
bool quarry_manifest_open(quarry_manifest *manifest, const char *folder, quarry_job *job);

/* Forgets the earlier rock that has this file, if there is one. */
void quarry_manifest_drop(quarry_manifest *manifest, const char *file);

/* The manifest of one run alone, with empty "sheets" and "rocks". `recipe` may be NULL. */
json_t *quarry_manifest_start_run(const char *recipe, quarry_job *job);

/* Appends the first `count` names of contact sheets that show no earlier rock. */
bool quarry_manifest_name_sheets(json_t *sheets, int count, const quarry_manifest *manifest,
                                 quarry_job *job);

/* Writes the earlier rocks and then the run's, and removes sheets that show none of them. */
bool quarry_manifest_save(const quarry_manifest *manifest, json_t *run, quarry_job *job);

void quarry_manifest_release(quarry_manifest *manifest);
