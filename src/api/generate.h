/* Generating as a step of a larger job. */
#pragma once

#include "generate/options.h"

/* Returns the path, for quarry_free, of the picture's figure in the user's cache. The picture is
 * uploaded only if the figure is not there yet. */
char *quarry_generate_cached(const char *picture, const quarry_generate_def *def, quarry_job *job);
