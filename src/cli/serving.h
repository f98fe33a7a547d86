/* What `serve` and `studio` share. */
#pragma once

#include "cli/command.h"

/* --port. Fills an int. */
extern const quarry_option quarry_port_option[];

/* Says the address, calling the folder by `name`, and serves it until Ctrl-C. */
bool quarry_serve(quarry_run *run, const char *folder, const char *name, int asked_port);
