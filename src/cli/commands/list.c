#include "cli/command.h"

extern const quarry_command quarry_marble_command;
extern const quarry_command quarry_generate_command;

/* In the order of the help. */
const quarry_command *const quarry_commands[] = {
    &quarry_marble_command,
    &quarry_generate_command,
    NULL,
};
