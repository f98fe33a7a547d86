/* Prints the documents that are made from the commands' option tables, on standard output. */
#pragma once

#include "cli/flags.h"

/* An option in the words of `--help`. */
typedef struct {
    const quarry_option *option;
    const char *flag, *meaning;
} manual_option;

typedef struct {
    const quarry_command *command;
    const char *usage;
    const manual_option *options; /* ends with a NULL option */
} manual_page;

/* The pages end with a NULL command. */
typedef void manual_printer(const manual_page *pages);

manual_printer print_reference, print_man_page;
manual_printer print_bash_completion, print_zsh_completion, print_fish_completion;

/* Pairs of a character and what stands for it, ending with {0}. */
typedef struct {
    char character;
    const char *replacement;
} manual_escape;

void print_escaped(const char *text, const manual_escape *escapes);
