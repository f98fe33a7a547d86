/* Prints the help, from the commands' own tables. */
#pragma once

#include "cli/command.h"

#include <stdio.h>

void quarry_print_overview(FILE *stream);
bool quarry_print_help(const quarry_command *command, quarry_job *job);

/* These append plain text, which the reference and the manual page share with the help. */
bool quarry_help_usage(quarry_bytes *text, const quarry_command *command, quarry_job *job);
bool quarry_help_flag(quarry_bytes *text, const quarry_option *option, quarry_job *job);
/* The option's help, then what it takes and its default. */
bool quarry_help_meaning(quarry_bytes *text, const quarry_option *option, quarry_job *job);
