/* Reads a command line, and the recipe that it names, into a command's options. */
#pragma once

#include "cli/command.h"

/* The options that the frame itself takes. */
typedef struct {
    const char *output, *recipe, *explain, *allowed_folder;
    int threads;
    bool force, json, quiet, help;
} quarry_frame_options;

/* Every table that a command takes, in the order of its help. Ends with a NULL table. */
typedef struct {
    quarry_option_group groups[24];
} quarry_flag_tables;

quarry_flag_tables quarry_flags_of(const quarry_command *command, quarry_frame_options *frame);

/* The one-letter form of an option, or 0. */
char quarry_flag_letter(const quarry_option *option);

/* `words` starts with the command's name. What the options point to is kept in `texts`. */
bool quarry_flags_read(const quarry_command *command, int count, const char **words,
                       quarry_frame_options *frame, quarry_run *run, quarry_scratch *texts);
