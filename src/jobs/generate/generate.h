/* A picture becomes a figure, made by a TRELLIS.2 server. These calls upload the picture. */
#pragma once

#include "jobs/generate/options.h"

/* Writes the server's GLB, unchanged, to `output`. */
bool quarry_generate(const char *picture, const char *output, const quarry_generate_def *def,
                     quarry_job *job);

/* Returns the path, for quarry_free, of the picture's figure in the user's cache. The picture is
 * uploaded only if the figure is not there yet. */
char *quarry_generate_cached(const char *picture, const quarry_generate_def *def, quarry_job *job);
