/* Serves the files of one folder over HTTP, to this machine alone. */
#pragma once

#include "base/job.h"

typedef struct quarry_server quarry_server;

/* Answers on a thread of its own, and borrows `folder`. A port of 0 takes any that is free. Fails
 * with QUARRY_IO_ERROR if there is no such folder, and QUARRY_SERVER_ERROR if the port can't be
 * had. */
quarry_server *quarry_server_start(const char *folder, int port, quarry_job *job);
int quarry_server_port(const quarry_server *server);
void quarry_server_stop(quarry_server *server);
