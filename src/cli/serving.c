#include "cli/serving.h"

#include "system/serve/serve.h"

#include <stdio.h>

enum {
    USUAL_PORT = 8000
};

const quarry_option quarry_port_option[] = {
    {"port", QUARRY_OPTION_INTEGER, 0, .max = 65535, .value_name = "N",
     .help =
         "The port to listen on; 0 takes any free one. Left alone, it is 8000 if that is free."},
    {0},
};

static quarry_file_server *start(const char *folder, int port, quarry_job *job) {
    if (port >= 0)
        return quarry_file_server_start(folder, port, job);
    quarry_file_server *server = quarry_file_server_start(folder, USUAL_PORT, job);
    if (server || job->status != QUARRY_SERVER_ERROR)
        return server;
    quarry_recover(job);
    return quarry_file_server_start(folder, 0, job);
}

bool quarry_serve(quarry_run *run, const char *folder, const char *name, int asked_port) {
    quarry_file_server *server = start(folder, asked_port, run->job);
    if (!server)
        return false;
    /* Whoever asks for JSON needs the address now, not in a report at the end. */
    int port = quarry_file_server_port(server);
    if (run->json)
        printf("{\"url\": \"http://127.0.0.1:%d/\"}\n", port);
    quarry_say(run, "Serving %s at http://127.0.0.1:%d/ until you press Ctrl-C", name, port);
    fflush(stdout);
    run->json = false;

    while (quarry_progress(run->job, NULL, 0.0f))
        quarry_file_server_work(server);
    quarry_recover(run->job);
    quarry_file_server_stop(server);
    return true;
}
