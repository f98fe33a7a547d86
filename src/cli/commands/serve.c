#include "cli/command.h"

#include "system/serve/serve.h"

#include <stdio.h>

enum {
    USUAL_PORT = 8000
};

static struct serve_def {
    size_t size;
    int port;
} def;

static const quarry_option options[] = {
    {"port", QUARRY_OPTION_INTEGER, offsetof(struct serve_def, port), .max = 65535,
     .value_name = "N",
     .help =
         "The port to listen on; 0 takes any free one. Left alone, it is 8000 if that is free."},
    {0},
};

static quarry_file_server *start(const char *folder, quarry_job *job) {
    if (def.port >= 0)
        return quarry_file_server_start(folder, def.port, job);
    quarry_file_server *server = quarry_file_server_start(folder, USUAL_PORT, job);
    if (server || job->status != QUARRY_SERVER_ERROR)
        return server;
    quarry_recover(job);
    return quarry_file_server_start(folder, 0, job);
}

static bool serve(quarry_run *run) {
    quarry_file_server *server = start(run->arguments[0], run->job);
    if (!server)
        return false;
    /* Whoever asks for JSON needs the address now, not in a report at the end. */
    int port = quarry_file_server_port(server);
    if (run->json)
        printf("{\"url\": \"http://127.0.0.1:%d/\"}\n", port);
    quarry_say(run, "Serving %s at http://127.0.0.1:%d/ until you press Ctrl-C", run->arguments[0],
               port);
    fflush(stdout);
    run->json = false;

    while (quarry_progress(run->job, NULL, 0.0f))
        quarry_file_server_work(server);
    quarry_recover(run->job);
    quarry_file_server_stop(server);
    return true;
}

const quarry_command quarry_serve_command = {
    .name = "serve",
    .summary = "Show a site to a browser on this machine.",
    .arguments = {"SITE"},
    .examples = "quarry serve site/\n"
                "quarry serve site/ --port 3000",
    .local_options = (const quarry_option_group[]){{options, &def}, {0}},
    .run = serve,
};
