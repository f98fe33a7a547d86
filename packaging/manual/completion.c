/* Each shell completes the commands, their flags, a flag's choices, and otherwise file names. */
#include "manual.h"

#include <stdio.h>

static const manual_escape AS_WORDS[] = {{'|', " "}, {0}};
static const manual_escape IN_ZSH_QUOTES[] = {
    {'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}, {0}};
static const manual_escape IN_FISH_QUOTES[] = {{'\'', "\\'"}, {'\\', "\\\\"}, {0}};

/* Prints the choices, parted by spaces, between two texts; or nothing if there are none. */
static bool print_choices(const char *before, const quarry_option *option, const char *after) {
    if (!option->choices)
        return false;
    fputs(before, stdout);
    print_escaped(option->choices, AS_WORDS);
    printf("%s%s", option->type == QUARRY_OPTION_SET && !option->fewest ? " none" : "", after);
    return true;
}

void print_bash_completion(const manual_page *pages) {
    puts("_quarry() {\n"
         "    local typed=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
         "    case $COMP_CWORD:${COMP_WORDS[1]}:$previous:$typed in");
    fputs("    1:* | 2:help:*) words='help", stdout);
    for (const manual_page *page = pages; page->command; page++)
        printf(" %s", page->command->name);
    puts("' ;;");

    for (const manual_page *page = pages; page->command; page++) {
        for (const manual_option *entry = page->options; entry->option; entry++) {
            if (entry->option->choices)
                printf("    *:%s:--%s:*) ", page->command->name, entry->option->name);
            print_choices("words='", entry->option, "' ;;\n");
        }
        printf("    *:%s:*:-*) words='", page->command->name);
        for (const manual_option *entry = page->options; entry->option; entry++)
            printf(" --%s", entry->option->name);
        puts("' ;;");
    }
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$typed\")\n"
         "}\n"
         "complete -o default -F _quarry quarry");
}

static void print_zsh_option(const quarry_option *option) {
    printf("        '%s--%s[", option->type == QUARRY_OPTION_LIST ? "*" : "", option->name);
    print_escaped(option->help, IN_ZSH_QUOTES);
    putchar(']');
    if (!print_choices(":value:(", option, ")") && option->type != QUARRY_OPTION_FLAG)
        fputs(option->type == QUARRY_OPTION_PATH ? ":path:_files" : ":value: ", stdout);
    puts("' \\");
}

void print_zsh_completion(const manual_page *pages) {
    puts("#compdef quarry\nif ((CURRENT == 2)); then\n    local -a described=(");
    for (const manual_page *page = pages; page->command; page++) {
        printf("        '%s:", page->command->name);
        print_escaped(page->command->summary, IN_ZSH_QUOTES);
        puts("'");
    }
    puts("    )\n    _describe command described\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in");
    for (const manual_page *page = pages; page->command; page++) {
        printf("%s)\n    _arguments \\\n", page->command->name);
        for (const manual_option *entry = page->options; entry->option; entry++)
            print_zsh_option(entry->option);
        puts("        '*:file:_files'\n    ;;");
    }
    puts("esac");
}

static void print_fish_description(const char *text) {
    fputs(" -d '", stdout);
    print_escaped(text, IN_FISH_QUOTES);
    puts("'");
}

void print_fish_completion(const manual_page *pages) {
    for (const manual_page *page = pages; page->command; page++) {
        const char *name = page->command->name;
        printf("complete -c quarry -f -n __fish_use_subcommand -a %s", name);
        print_fish_description(page->command->summary);
        for (const manual_option *entry = page->options; entry->option; entry++) {
            const quarry_option *option = entry->option;
            printf("complete -c quarry -n '__fish_seen_subcommand_from %s' -l %s", name,
                   option->name);
            if (!print_choices(" -x -a '", option, "'") && option->type != QUARRY_OPTION_FLAG)
                fputs(option->type == QUARRY_OPTION_PATH ? " -r" : " -x", stdout);
            print_fish_description(option->help);
        }
    }
}
