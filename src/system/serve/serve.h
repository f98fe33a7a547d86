/* Serves the files of one folder over HTTP, to this machine alone. */
#pragma once

#include "base/job.h"

typedef struct quarry_file_server quarry_file_server;

/* Borrows `folder`. A port of 0 takes any that is free. Fails
 * with QUARRY_IO_ERROR if there is no such folder, and QUARRY_SERVER_ERROR if the port can't be
 * had. */
quarry_file_server *quarry_file_server_start(const char *folder, int port, quarry_job *job);
int quarry_file_server_port(const quarry_file_server *server);
/* Returns within a tenth of a second. Call it again for as long as requests should be answered. */
void quarry_file_server_work(quarry_file_server *server);
void quarry_file_server_stop(quarry_file_server *server);
