/* The reference, in Markdown, and the manual page, in roff. */
#include "manual.h"

#include "base/text.h"

#include <stdio.h>

static const char INTRODUCTION[] =
    "Quarry makes stone for real-time graphics: a figure becomes a cracked marble statue for a web "
    "page, a hollow mesh becomes a solid, and a seed becomes a rock for a game.";
static const char CONVENTIONS[] =
    "Results go to standard output, and progress to standard error. An output appears whole or "
    "not at all. A recipe is a JSON object whose keys are a command's flags without their dashes. "
    "Each switch has an opposite, which starts with \"no-\".";
static const char EXIT_STATUS[] =
    "The exit status is 0 on success, 1 for a bad input or a failed run, and 2 for a bad command "
    "line.";

static const manual_escape IN_CODE_CELL[] = {{'|', "\\|"}, {0}};
static const manual_escape IN_CELL[] = {{'|', "\\|"}, {'<', "&lt;"}, {'*', "\\*"}, {0}};
static const manual_escape IN_ROFF[] = {{'\\', "\\e"},  {'-', "\\-"},    {'\'', "\\(aq"},
                                        {'`', "\\(ga"}, {'\n', "\n\\&"}, {0}};

static void print_reference_section(const manual_page *page) {
    const quarry_command *command = page->command;
    printf("\n## %s\n\n%s\n\n```\n%s\n```\n\n", command->name, command->summary, page->usage);
    puts("| option | meaning |\n|---|---|");
    for (const manual_option *entry = page->options; entry->option; entry++) {
        fputs("| `", stdout);
        print_escaped(entry->flag, IN_CODE_CELL);
        fputs("` | ", stdout);
        print_escaped(entry->meaning, IN_CELL);
        puts(" |");
    }
    bool ends_line = quarry_ends_with(command->examples, "\n");
    printf("\n```sh\n%s%s```\n", command->examples, ends_line ? "" : "\n");
}

void print_reference(const manual_page *pages) {
    puts("# Reference\n\n<!-- `./run reference` makes this page from the option tables. -->\n");
    printf("%s\n\n%s\n\n| command | job |\n|---|---|\n", CONVENTIONS, EXIT_STATUS);
    for (const manual_page *page = pages; page->command; page++)
        printf("| [`%s`](#%s) | %s |\n", page->command->name, page->command->name,
               page->command->summary);
    for (const manual_page *page = pages; page->command; page++)
        print_reference_section(page);
}

/* The empty character at the start keeps a text that begins with a dot from being a request. */
static void print_roff(const char *requests, const char *text) {
    printf("%s\n\\&", requests);
    print_escaped(text, IN_ROFF);
    putchar('\n');
}

void print_man_page(const manual_page *pages) {
    puts(".TH QUARRY 1 \"\" \"Quarry " QUARRY_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\nquarry \\- make statues, solids and rocks for real-time graphics\n"
         ".SH SYNOPSIS");
    for (const manual_page *page = pages; page->command; page++)
        print_roff(".br", page->usage);
    print_roff(".SH DESCRIPTION", INTRODUCTION);
    print_roff(".PP", CONVENTIONS);

    puts(".SH COMMANDS");
    for (const manual_page *page = pages; page->command; page++) {
        print_roff(".SS", page->usage);
        print_roff(".PP", page->command->summary);
        for (const manual_option *entry = page->options; entry->option; entry++) {
            print_roff(".TP\n.B", entry->flag);
            print_escaped(entry->meaning, IN_ROFF);
            putchar('\n');
        }
        print_roff(".PP\n.EX", page->command->examples);
        puts(".EE");
    }
    print_roff(".SH EXIT STATUS", EXIT_STATUS);
}
