/* The whole exchange with a TRELLIS.2 app. */
#pragma once

#include "jobs/generate/options.h"
#include "system/http/server.h"

/* Uploads a PNG, JPEG or WebP and fills `glb` with the server's file. No step that uses the GPU is
 * run twice. The definition must have been checked. */
bool quarry_trellis_generate(quarry_bytes *glb, const quarry_bytes *picture,
                             const quarry_server *server, const quarry_generate_def *def,
                             quarry_job *job);
