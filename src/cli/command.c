#include "cli/command.h"

#include "cli/terminal.h"
#include "system/process.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    WORDS_AT_ONCE = 8,
    LONGEST_WORD = 4096,
    LONGEST_FLAG = 64,
};

void quarry_say(const quarry_run *run, const char *format, ...) {
    if (run->json || run->quiet)
        return;
    quarry_terminal_clear();
    fflush(stderr);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

void quarry_warn_of_idle(const quarry_run *run, bool applies, const char *flags,
                         const char *circumstance) {
    while (applies && *flags) {
        int length = (int)strcspn(flags, " ");
        char word[LONGEST_FLAG];
        snprintf(word, sizeof word, " %.*s ", length, flags);
        if (strstr(run->typed_flags, word))
            quarry_warn(run->job, "--%.*s has no effect %s", length, flags, circumstance);
        flags += length + (flags[length] == ' ');
    }
}

const char *quarry_shell_word(const char *text) {
    static const char harmless[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                   "0123456789_-+.,/:@%";
    if (*text && !text[strspn(text, harmless)])
        return text;

    static const char escaped_quote[] = "'\\''";
    static char words[WORDS_AT_ONCE][LONGEST_WORD];
    static int turn;
    char *word = words[turn++ % WORDS_AT_ONCE];
    if (quarry_is_windows()) {
        /* No name there holds a double quote. */
        snprintf(word, LONGEST_WORD, "\"%s\"", text);
        return word;
    }
    char *end = word;
    *end++ = '\'';
    for (; *text && end + sizeof escaped_quote + 1 < word + LONGEST_WORD; text++) {
        if (*text == '\'')
            end = stpcpy(end, escaped_quote);
        else
            *end++ = *text;
    }
    stpcpy(end, "'");
    return word;
}
