/* Where generated figures are kept, so that a picture is paid for once. */
#pragma once

#include "jobs/generate/options.h"
#include "system/http/server.h"

/* The file, for quarry_free, that holds or would hold the figure of this picture, server and
 * settings. Fails if the user has no cache folder. */
char *quarry_cached_figure_path(const quarry_bytes *picture, const quarry_server *server,
                                const quarry_generate_def *def, quarry_job *job);
