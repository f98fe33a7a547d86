#include "cli/command.h"

/* In the order of the help. */
const quarry_command *const quarry_commands[] = {
    NULL,
};
