/* What a command declares, and what the frame around it provides. */
#pragma once

#include "base/options.h"

#include <jansson.h>

enum {
    QUARRY_MOST_ARGUMENTS = 2
};

/* One run of a command. Its options have been read by the time that it starts. */
typedef struct {
    const char *arguments[QUARRY_MOST_ARGUMENTS];
    const char *output;
    bool json, quiet;
    const char *typed_flags; /* the names of those on the command line, each between two blanks */
    quarry_job *job; /* draws progress, prints notes, saves --explain pictures, heeds Ctrl-C */
    json_t *report;  /* an object, printed on standard output under --json */
} quarry_run;

typedef struct {
    const char *name;
    const char *summary;
    const char *arguments[QUARRY_MOST_ARGUMENTS]; /* their names in the help; all are required */
    const char *output;                           /* what -o takes, or NULL if there is no -o */
    bool output_is_optional;
    const char *examples;                     /* whole command lines, one a line */
    bool explains;                            /* whether it takes --explain */
    const quarry_option_group *options;       /* kept in recipes; may be NULL */
    const quarry_option_group *local_options; /* flags alone, never in a recipe; may be NULL */
    /* On failure the frame prints the job's message, and exits with 2 for QUARRY_BAD_OPTION and 1
     * for anything else. */
    bool (*run)(quarry_run *run);
} quarry_command;

/* Ends with NULL. */
extern const quarry_command *const quarry_commands[];

/* If `applies`, warns of each of `flags` (names parted by blanks) that was typed: it "has no
 * effect" and then `circumstance`. A recipe's keys raise none, as a stored recipe holds every
 * option. */
void quarry_warn_of_idle(const quarry_run *run, bool applies, const char *flags,
                         const char *circumstance);

/* Prints a line of the result on standard output, unless under --json or --quiet. A command's last
 * line says what was written and what to run next. */
void quarry_say(const quarry_run *run, const char *format, ...) QUARRY_PRINTF(2);

/* `text` as one word of a shell's command line, valid for eight more calls. */
const char *quarry_shell_word(const char *text);
