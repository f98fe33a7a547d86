/* What web/node calls to run the command, and to learn its options as the package is built. */
#include "cli/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT(name) __attribute__((export_name(#name))) name

int main(int count, char **words);

void *EXPORT(makers_alloc)(size_t size) {
    return malloc(size);
}

/* Room for the main thread's own variables, which malloc already needs. */
void *EXPORT(makers_main_storage)(void) {
    static _Alignas(max_align_t) char storage[1 << 16];
    if (__builtin_wasm_tls_size() > sizeof storage)
        __builtin_trap();
    return storage;
}

/* `text` holds the command's words and then the environment's entries, each ended by a zero. */
int EXPORT(makers_run)(char *text, int word_count, int variable_count) {
    char **words = calloc(word_count + 1, sizeof *words);
    for (int i = 0; i < word_count + variable_count; i++, text += strlen(text) + 1) {
        if (i < word_count)
            words[i] = text;
        else
            putenv(text);
    }
    int status = main(word_count, words);
    fflush(NULL);
    free(words);
    return status;
}

static json_t *describe_choices(const quarry_option *option) {
    json_t *choices = option->choices ? json_array() : NULL;
    for (int place = 0; choices && place < quarry_option_choice_count(option); place++) {
        int length;
        const char *choice = quarry_option_choice(option, place, &length);
        json_array_append_new(choices, json_stringn(choice, length));
    }
    return choices;
}

static json_t *describe_option(const quarry_option *option, int group, bool is_in_recipe) {
    static const char *const kinds[] = {
        [QUARRY_OPTION_FLAG] = "flag",       [QUARRY_OPTION_INTEGER] = "integer",
        [QUARRY_OPTION_SEED] = "seed",       [QUARRY_OPTION_NUMBER] = "number",
        [QUARRY_OPTION_NUMBERS] = "numbers", [QUARRY_OPTION_COLOR] = "color",
        [QUARRY_OPTION_SIZE] = "size",       [QUARRY_OPTION_CHOICE] = "choice",
        [QUARRY_OPTION_SET] = "set",         [QUARRY_OPTION_TEXT] = "text",
        [QUARRY_OPTION_PATH] = "path",       [QUARRY_OPTION_LIST] = "list",
    };
    bool has_range = quarry_option_has_range(option);
    return json_pack("{s:s, s:s, s:s, s:s*, s:s*, s:o*, s:o*, s:o*, s:o*, s:o*, s:i, s:b}", "name",
                     option->name, "kind", kinds[option->type], "help", option->help, "default",
                     option->fallback, "valueName", option->value_name, "min",
                     has_range ? json_real(option->min) : NULL, "max",
                     has_range ? json_real(option->max) : NULL, "count",
                     option->count ? json_integer(option->count) : NULL, "fewest",
                     option->fewest ? json_integer(option->fewest) : NULL, "choices",
                     describe_choices(option), "group", group, "inRecipe", is_in_recipe);
}

static json_t *describe_command(const quarry_command *command) {
    json_t *arguments = json_array();
    for (int i = 0; i < QUARRY_MOST_ARGUMENTS && command->arguments[i]; i++)
        json_array_append_new(arguments, json_string(command->arguments[i]));
    json_t *options = json_array();
    quarry_flag_tables tables = quarry_flags_of(command, NULL);
    for (int group = 0; tables.groups[group].table; group++) {
        for (const quarry_option *option = tables.groups[group].table; option->name; option++) {
            void *def;
            bool is_in_recipe =
                command->options && quarry_option_find(command->options, option->name, &def);
            json_array_append_new(options, describe_option(option, group, is_in_recipe));
        }
    }
    return json_pack("{s:s, s:o, s:s*, s:o}", "summary", command->summary, "arguments", arguments,
                     "output", command->output, "options", options);
}

/* The JSON of web/node/tables.ts's `Commands`. */
const char *EXPORT(makers_describe)(void) {
    json_t *commands = json_object();
    for (const quarry_command *const *command = quarry_commands; *command; command++)
        json_object_set_new(commands, (*command)->name, describe_command(*command));
    return json_dumps(commands, JSON_REAL_PRECISION(10));
}
