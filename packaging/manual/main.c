/* usage: quarry-manual reference|man|bash|zsh|fish [OUT] */
#include "manual.h"

#include "cli/help.h"

#include <string.h>

static const struct {
    const char *name;
    manual_printer *print;
} printers[] = {
    {"reference", print_reference},  {"man", print_man_page},
    {"bash", print_bash_completion}, {"zsh", print_zsh_completion},
    {"fish", print_fish_completion},
};

void print_escaped(const char *text, const manual_escape *escapes) {
    for (; *text; text++) {
        const manual_escape *escape = escapes;
        while (escape->character && escape->character != *text)
            escape++;
        if (escape->character)
            fputs(escape->replacement, stdout);
        else
            putchar(*text);
    }
}

/* Moves the text into the scratch, if it was `written`. */
static const char *keep(bool written, quarry_bytes *text, quarry_scratch *scratch,
                        quarry_job *job) {
    char *kept = written ? quarry_scratch_alloc(scratch, text->size + 1, 1, job) : NULL;
    if (kept)
        memcpy(kept, text->data, text->size);
    quarry_bytes_free(text);
    return kept;
}

static bool describe(manual_page *page, const quarry_command *command, quarry_scratch *scratch,
                     quarry_job *job) {
    quarry_flag_tables tables = quarry_flags_of(command, NULL);
    size_t count = 0;
    for (const quarry_option_group *group = tables.groups; group->table; group++) {
        for (const quarry_option *option = group->table; option->name; option++)
            count++;
    }
    quarry_bytes text = {0};
    manual_option *entry = quarry_scratch_alloc(scratch, count + 1, sizeof *entry, job);
    const char *usage = keep(quarry_help_usage(&text, command, job), &text, scratch, job);
    *page = (manual_page){command, usage, entry};

    for (const quarry_option_group *group = tables.groups; entry && group->table; group++) {
        for (const quarry_option *option = group->table; option->name; option++, entry++) {
            entry->option = option;
            entry->flag = keep(quarry_help_flag(&text, option, job), &text, scratch, job);
            entry->meaning = keep(quarry_help_meaning(&text, option, job), &text, scratch, job);
        }
    }
    return job->status == QUARRY_OK;
}

int main(int count, char **words) {
    manual_printer *print = NULL;
    for (size_t i = 0; count > 1 && i < QUARRY_COUNT(printers); i++) {
        if (strcmp(words[1], printers[i].name) == 0)
            print = printers[i].print;
    }
    if (!print) {
        fputs("usage: quarry-manual reference|man|bash|zsh|fish [OUT]\n", stderr);
        return 2;
    }

    size_t command_count = 0;
    while (quarry_commands[command_count])
        command_count++;
    quarry_job job = quarry_default_job();
    quarry_scratch scratch = {0};
    manual_page *pages = quarry_scratch_alloc(&scratch, command_count + 1, sizeof *pages, &job);
    bool ok = pages != NULL;
    for (size_t i = 0; ok && i < command_count; i++)
        ok = describe(&pages[i], quarry_commands[i], &scratch, &job);

    ok = ok && (count < 3 || freopen(words[2], "w", stdout));
    if (ok)
        print(pages);
    ok = ok && fflush(stdout) == 0;
    if (!ok)
        perror("quarry-manual");
    quarry_scratch_free(&scratch);
    return !ok;
}
