#include "cli/serving.h"

static int port;

static bool serve(quarry_run *run) {
    return quarry_serve(run, run->arguments[0], run->arguments[0], port);
}

const quarry_command quarry_serve_command = {
    .name = "serve",
    .summary = "Show a site to a browser on this machine.",
    .arguments = {"SITE"},
    .examples = "quarry serve site/\n"
                "quarry serve site/ --port 3000",
    .local_options = (const quarry_option_group[]){{quarry_port_option, &port}, {0}},
    .run = serve,
};
