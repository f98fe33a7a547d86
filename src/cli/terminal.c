#include "cli/terminal.h"

#include "system/process.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BAR_CELLS = 24
};

static struct {
    bool quiet, draws_bar, bar_is_shown;
    char stage[80];
    int percent;
} terminal;

/* The JavaScript API reads standard error. For it each message lies between record separators,
 * which no message can hold, and progress has its percentage as a label. */
static bool writes_records(void) {
    return getenv("QUARRY_RECORDS") != NULL;
}

void quarry_terminal_clear(void) {
    if (terminal.bar_is_shown)
        fputs("\r\x1b[K", stderr);
    terminal.bar_is_shown = false;
}

/* Sentences quote files and servers, whose control characters must not steer the terminal. */
static void print_plainly(const char *text) {
    for (; *text; text++)
        fputc(iscntrl((unsigned char)*text) && *text != '\n' ? '?' : *text, stderr);
}

void quarry_terminal_print(const char *label, const char *sentence) {
    quarry_terminal_clear();
    if (writes_records())
        fprintf(stderr, "\x1e%s: ", label ? label : "note");
    else if (label)
        fprintf(stderr, "%s: ", label);
    print_plainly(sentence);
    fputs(writes_records() ? "\x1e\n" : "\n", stderr);
}

static void draw_bar(void) {
    if (writes_records()) {
        char label[16];
        snprintf(label, sizeof label, "%d", terminal.percent);
        quarry_terminal_print(label, terminal.stage);
        return;
    }
    fputs("\r\x1b[K[", stderr);
    for (int cell = 0; cell < BAR_CELLS; cell++)
        fputc(cell * 100 < terminal.percent * BAR_CELLS ? '#' : '-', stderr);
    fprintf(stderr, "] %3d%% ", terminal.percent);
    print_plainly(terminal.stage);
    fflush(stderr);
    terminal.bar_is_shown = true;
}

static bool show_progress(void *user, const char *stage, float done) {
    (void)user;
    if (!stage || terminal.quiet)
        return !quarry_is_interrupted();

    bool is_new = strncmp(stage, terminal.stage, sizeof terminal.stage - 1) != 0;
    int percent = done > 0.0f ? (int)(100.0f * done) : 0;
    bool has_moved = percent != terminal.percent;
    bool is_rubbed_out = !terminal.bar_is_shown && !writes_records();
    snprintf(terminal.stage, sizeof terminal.stage, "%s", stage);
    terminal.percent = percent;
    if (terminal.draws_bar && (is_new || has_moved || is_rubbed_out))
        draw_bar();
    else if (is_new)
        quarry_terminal_print(NULL, stage);
    return !quarry_is_interrupted();
}

static void show_note(void *user, bool warning, const char *sentence) {
    (void)user;
    if (warning || !terminal.quiet)
        quarry_terminal_print(warning ? "warning" : NULL, sentence);
}

void quarry_terminal_attach(quarry_job *job, bool quiet) {
    setvbuf(stderr, NULL, _IOLBF, 0);
    terminal.quiet = quiet;
    terminal.draws_bar = writes_records() || isatty(STDERR_FILENO);
    job->progress = show_progress;
    job->note = show_note;
    quarry_catch_interrupts();
}
