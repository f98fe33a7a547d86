#include "cli/flags.h"

#include "formats/scene/recipe.h"
#include "system/path.h"

#include <popt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MEMBER(name) offsetof(quarry_frame_options, name)

static const quarry_option output_options[] = {
    {"output", QUARRY_OPTION_PATH, MEMBER(output), .value_name = "PATH", .help = "Where to write."},
    {"force", QUARRY_OPTION_FLAG, MEMBER(force),
     .help = "Replace files beside the output even if they are not Quarry's, or were edited."},
    {0},
};

static const quarry_option recipe_options[] = {
    {"recipe", QUARRY_OPTION_PATH, MEMBER(recipe), .value_name = "FILE.json",
     .help = "Take options from a JSON file whose keys are these flags. Flags win."},
    {0},
};

static const quarry_option explain_options[] = {
    {"explain", QUARRY_OPTION_PATH, MEMBER(explain), .value_name = "DIR",
     .help = "Write a picture of each decision into this folder."},
    {0},
};

static const quarry_option input_options[] = {
    {"allow-folder", QUARRY_OPTION_PATH, MEMBER(allowed_folder), .value_name = "DIR",
     .help = "Let a model name textures and buffers in this folder, besides its own."},
    {0},
};

static const quarry_option common_options[] = {
    {"threads", QUARRY_OPTION_INTEGER, MEMBER(threads), .min = 1, .max = 1024, .value_name = "N",
     .help = "Use this many threads rather than every core. The result is the same."},
    {"json", QUARRY_OPTION_FLAG, MEMBER(json), .help = "Print the result as JSON."},
    {"quiet", QUARRY_OPTION_FLAG, MEMBER(quiet), .help = "Print only warnings and errors."},
    {"help", QUARRY_OPTION_FLAG, MEMBER(help), .help = "Show this help."},
    {0},
};

quarry_flag_tables quarry_flags_of(const quarry_command *command, quarry_frame_options *frame) {
    quarry_flag_tables tables = {0};
    quarry_option_group *next = tables.groups;
    if (command->output)
        *next++ = (quarry_option_group){output_options, frame};
    for (const quarry_option_group *group = command->options; group && group->table; group++)
        *next++ = *group;
    for (const quarry_option_group *group = command->local_options; group && group->table; group++)
        *next++ = *group;
    if (command->options)
        *next++ = (quarry_option_group){recipe_options, frame};
    if (command->arguments[0])
        *next++ = (quarry_option_group){input_options, frame};
    if (command->explains)
        *next++ = (quarry_option_group){explain_options, frame};
    *next = (quarry_option_group){common_options, frame};
    return tables;
}

char quarry_flag_letter(const quarry_option *option) {
    bool has_letter = strcmp(option->name, "output") == 0 || strcmp(option->name, "quiet") == 0 ||
                      strcmp(option->name, "help") == 0;
    return has_letter ? option->name[0] : '\0';
}

/* What one of popt's entries stands for. A switch has a second entry, "no-NAME", which lets the
 * command line turn off what a recipe turns on. */
typedef struct {
    const quarry_option *option;
    void *def;
    const char *implied_value;
    char name[48];
} flag;

typedef struct {
    const flag *flag;
    const char *value;
} flag_use;

typedef struct {
    quarry_flag_tables tables;
    flag *flags;
    struct poptOption *entries;
    int flag_count;
    flag_use *uses;
    size_t use_count;
    quarry_scratch *texts;
} parser;

static void add_flag(parser *self, const quarry_option *option, void *def, bool negated) {
    bool is_switch = option->type == QUARRY_OPTION_FLAG;
    flag *added = &self->flags[self->flag_count];
    *added = (flag){.option = option, .def = def};
    if (is_switch)
        added->implied_value = negated ? "false" : "true";
    snprintf(added->name, sizeof added->name, "%s%s", negated ? "no-" : "", option->name);
    self->entries[self->flag_count] = (struct poptOption){
        .longName = added->name,
        .shortName = negated ? '\0' : quarry_flag_letter(option),
        .argInfo = is_switch ? POPT_ARG_NONE : POPT_ARG_STRING,
        .val = self->flag_count + 1,
    };
    self->flag_count++;
}

static bool list_flags(parser *self, quarry_job *job) {
    size_t most = 1;
    for (const quarry_option_group *group = self->tables.groups; group->table; group++) {
        for (const quarry_option *option = group->table; option->name; option++)
            most += 2;
    }
    self->flags = quarry_scratch_alloc(self->texts, most, sizeof *self->flags, job);
    self->entries = quarry_scratch_alloc(self->texts, most, sizeof *self->entries, job);
    if (!self->flags || !self->entries)
        return false;

    for (const quarry_option_group *group = self->tables.groups; group->table; group++) {
        quarry_options_reset(group->table, group->def);
        for (const quarry_option *option = group->table; option->name; option++) {
            add_flag(self, option, group->def, false);
            if (option->type == QUARRY_OPTION_FLAG)
                add_flag(self, option, group->def, true);
        }
    }
    return true;
}

static const char *keep(parser *self, const char *text, bool is_path, quarry_job *job) {
    size_t size = strlen(text) + 1;
    char *kept = quarry_scratch_alloc(self->texts, size, 1, job);
    if (!kept)
        return NULL;
    memcpy(kept, text, size);
    if (is_path)
        quarry_path_from_user(kept);
    return kept;
}

static bool refuse_flag(const parser *self, const char *word, int popt_error, quarry_job *job) {
    if (popt_error == POPT_ERROR_NOARG)
        return quarry_fail(job, QUARRY_BAD_OPTION, "%s needs a value", word);
    if (popt_error != POPT_ERROR_BADOPT)
        return quarry_fail(job, QUARRY_BAD_OPTION, "%s: %s", word, poptStrerror(popt_error));

    const char *start = word + strspn(word, "-");
    char name[48];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    quarry_suggestion suggestion = {.typed = name};
    quarry_options_suggest(self->tables.groups, &suggestion);
    if (suggestion.closest)
        return quarry_fail(job, QUARRY_BAD_OPTION, "unknown option %s; did you mean --%s?", word,
                           suggestion.closest);
    return quarry_fail(job, QUARRY_BAD_OPTION, "unknown option %s", word);
}

/* Sets each flag as it comes, which checks it, and lists it to be set again over a recipe. */
static bool read_uses(parser *self, poptContext context, quarry_job *job) {
    size_t capacity = 0;
    int code;
    while ((code = poptGetNextOpt(context)) > 0) {
        flag_use use = {&self->flags[code - 1], self->flags[code - 1].implied_value};
        if (!use.value) {
            char *value = poptGetOptArg(context);
            use.value = keep(self, value, use.flag->option->type == QUARRY_OPTION_PATH, job);
            free(value);
        }
        if (!use.value || !quarry_option_set(use.flag->option, use.flag->def, use.value, job) ||
            !quarry_reserve(&self->uses, &capacity, self->use_count + 1, sizeof use, job))
            return false;
        self->uses[self->use_count++] = use;
    }
    return code == -1 || refuse_flag(self, poptBadOption(context, 0), code, job);
}

static bool read_arguments(parser *self, const quarry_command *command, poptContext context,
                           quarry_run *run) {
    for (int i = 0; i < QUARRY_MOST_ARGUMENTS && command->arguments[i]; i++) {
        const char *word = poptGetArg(context);
        if (!word)
            return quarry_fail(run->job, QUARRY_BAD_OPTION, "%s is missing", command->arguments[i]);
        run->arguments[i] = keep(self, word, true, run->job);
        if (!run->arguments[i])
            return false;
    }
    const char *extra = poptGetArg(context);
    if (extra)
        return quarry_fail(run->job, QUARRY_BAD_OPTION, "one argument too many: \"%s\"", extra);
    if (command->output && (run->output ? !run->output[0] : !command->output_is_optional))
        return quarry_fail(run->job, QUARRY_BAD_OPTION, "say where to write: -o %s",
                           command->output);
    return true;
}

static bool apply_recipe(parser *self, const quarry_command *command, const char *path,
                         quarry_job *job) {
    for (const quarry_option_group *group = command->options; group->table; group++)
        quarry_options_reset(group->table, group->def);
    if (!quarry_recipe_read(command->options, path, self->texts, job))
        return false;

    /* A list on the command line replaces the recipe's rather than adding to it. */
    for (size_t i = 0; i < self->use_count; i++)
        quarry_option_reset(self->uses[i].flag->option, self->uses[i].flag->def);
    for (size_t i = 0; i < self->use_count; i++) {
        const flag_use *use = &self->uses[i];
        if (!quarry_option_set(use->flag->option, use->flag->def, use->value, job))
            return false;
    }
    return true;
}

static const char *list_typed(parser *self, quarry_job *job) {
    size_t room = sizeof self->flags->name + 1;
    char *names = quarry_scratch_alloc(self->texts, self->use_count + 1, room, job), *end = names;
    for (size_t i = 0; names && i < self->use_count; i++)
        end = stpcpy(stpcpy(end, " "), self->uses[i].flag->name);
    if (names)
        *end = ' ';
    return names;
}

bool quarry_flags_read(const quarry_command *command, int count, const char **words,
                       quarry_frame_options *frame, quarry_run *run, quarry_scratch *texts) {
    parser self = {.tables = quarry_flags_of(command, frame), .texts = texts};
    if (!list_flags(&self, run->job))
        return false;

    poptContext context = poptGetContext("quarry", count, words, self.entries, 0);
    bool ok =
        read_uses(&self, context, run->job) && (run->typed_flags = list_typed(&self, run->job));
    run->output = frame->output;
    run->json = frame->json;
    run->quiet = frame->quiet;
    if (ok && !frame->help) {
        ok = read_arguments(&self, command, context, run) &&
             (!frame->recipe || apply_recipe(&self, command, frame->recipe, run->job));
    }
    poptFreeContext(context);
    quarry_free(self.uses);
    return ok;
}
