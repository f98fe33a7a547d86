#include "cli/help.h"

#include "cli/flags.h"

#include <ctype.h>
#include <string.h>

enum {
    LINE_WIDTH = 80,
    MEANING_COLUMN = 26,
};

void quarry_print_overview(FILE *stream) {
    fputs("Quarry makes stone for real-time graphics.\n\n"
          "Usage: quarry COMMAND [OPTIONS]\n\nCommands:\n",
          stream);
    for (const quarry_command *const *command = quarry_commands; *command; command++)
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  quarry statue figure.glb -o site/ && quarry serve site/\n"
          "  quarry clean hollow.glb -o solid.glb\n"
          "  quarry rock --seed 7 -o rock.glb\n\n"
          "`quarry COMMAND --help` lists a command's options; `quarry --version` the version.\n",
          stream);
}

bool quarry_help_usage(quarry_bytes *text, const quarry_command *command, quarry_job *job) {
    bool ok = quarry_bytes_print(text, job, "quarry %s", command->name);
    for (int i = 0; ok && i < QUARRY_MOST_ARGUMENTS && command->arguments[i]; i++)
        ok = quarry_bytes_print(text, job, " %s", command->arguments[i]);
    return ok &&
           (!command->output ||
            quarry_bytes_print(text, job, command->output_is_optional ? " [-o %s]" : " -o %s",
                               command->output)) &&
           quarry_bytes_print(text, job, " [OPTIONS]");
}

bool quarry_help_flag(quarry_bytes *text, const quarry_option *option, quarry_job *job) {
    char letter = quarry_flag_letter(option);
    const char *value_name = option->value_name ? option->value_name : "VALUE";
    return (!letter || quarry_bytes_print(text, job, "-%c, ", letter)) &&
           quarry_bytes_print(text, job, "--%s", option->name) &&
           (option->type == QUARRY_OPTION_FLAG || quarry_bytes_print(text, job, " %s", value_name));
}

bool quarry_help_meaning(quarry_bytes *text, const quarry_option *option, quarry_job *job) {
    bool is_switch = option->type == QUARRY_OPTION_FLAG;
    bool is_bounded = option->choices || quarry_option_has_range(option);
    const char *stop = quarry_ends_with(option->help, ".") ? "" : ".";
    bool ok = quarry_bytes_print(text, job, "%c%s%s", toupper((unsigned char)option->help[0]),
                                 option->help + 1, stop);
    if (ok && is_bounded) {
        ok = quarry_bytes_print(text, job, " Takes ") &&
             quarry_option_describe(text, option, job) && quarry_bytes_print(text, job, ".");
    }
    if (ok && option->type == QUARRY_OPTION_LIST)
        ok = quarry_bytes_print(text, job, " May be repeated.");
    if (ok && option->fallback && !is_switch)
        ok = quarry_bytes_print(text, job, " Default: %s.", option->fallback);
    if (ok && option->fallback && is_switch && strcmp(option->fallback, "true") == 0)
        ok = quarry_bytes_print(text, job, " On unless --no-%s is given.", option->name);
    return ok;
}

static void print_wrapped(const char *text, int column) {
    if (column >= MEANING_COLUMN - 1) {
        putchar('\n');
        column = 0;
    }
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column > MEANING_COLUMN && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        int gap = column < MEANING_COLUMN ? MEANING_COLUMN - column : 1;
        column += printf("%*s%.*s", gap, "", length, text);
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

static bool print_option(const quarry_option *option, quarry_job *job) {
    quarry_bytes flag = {0};
    quarry_bytes meaning = {0};
    bool ok = quarry_help_flag(&flag, option, job) && quarry_help_meaning(&meaning, option, job);
    if (ok)
        print_wrapped((char *)meaning.data, printf("  %s", flag.data));
    quarry_bytes_free(&meaning);
    quarry_bytes_free(&flag);
    return ok;
}

bool quarry_print_help(const quarry_command *command, quarry_job *job) {
    quarry_bytes usage = {0};
    bool ok = quarry_help_usage(&usage, command, job);
    if (ok)
        printf("%s\n\nUsage: %s\n\nOptions:\n", command->summary, usage.data);
    quarry_bytes_free(&usage);

    quarry_flag_tables tables = quarry_flags_of(command, NULL);
    for (const quarry_option_group *group = tables.groups; group->table; group++) {
        for (const quarry_option *option = group->table; ok && option->name; option++)
            ok = print_option(option, job);
    }

    fputs("\nExamples:\n", stdout);
    for (const char *line = command->examples; line && *line;) {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + strspn(line + length, "\n");
    }
    return ok;
}
