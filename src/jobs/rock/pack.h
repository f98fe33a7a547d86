/* The whole of `quarry rock`: one file, or a folder of rocks with a manifest and contact sheets. */
#pragma once

#include "jobs/rock/choice.h"
#include "jobs/rock/manifest.h"
#include "jobs/rock/rock_file.h"

/* `order` holds what all the rocks share, and the first seed. The object `report` gets the rock's
 * summary or, for a pack, what this run adds to the manifest. `recipe` is JSON for the manifest,
 * and may be NULL. */
bool quarry_write_rocks(json_t *report, const quarry_rock_order *order,
                        const quarry_rock_choice *choice, const char *recipe, const char *output,
                        quarry_job *job);
