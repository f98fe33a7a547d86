#include "cli/terminal.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BAR_CELLS = 24
};

static volatile sig_atomic_t interrupted;

static struct {
    bool quiet, draws_bar, bar_is_shown;
    char stage[80];
    int percent;
} terminal;

static void on_interrupt(int number) {
    (void)number;
    interrupted = 1;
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
    if (label)
        fprintf(stderr, "%s: ", label);
    print_plainly(sentence);
    fputc('\n', stderr);
}

static void draw_bar(void) {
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
        return !interrupted;

    bool is_new = strncmp(stage, terminal.stage, sizeof terminal.stage - 1) != 0;
    int percent = done > 0.0f ? (int)(100.0f * done) : 0;
    bool has_moved = percent != terminal.percent;
    snprintf(terminal.stage, sizeof terminal.stage, "%s", stage);
    terminal.percent = percent;
    if (terminal.draws_bar && (is_new || has_moved || !terminal.bar_is_shown))
        draw_bar();
    else if (is_new)
        quarry_terminal_print(NULL, stage);
    return !interrupted;
}

static void show_note(void *user, bool warning, const char *sentence) {
    (void)user;
    if (warning || !terminal.quiet)
        quarry_terminal_print(warning ? "warning" : NULL, sentence);
}

void quarry_terminal_attach(quarry_job *job, bool quiet) {
    setvbuf(stderr, NULL, _IOLBF, 0);
    terminal.quiet = quiet;
    terminal.draws_bar = isatty(STDERR_FILENO);
    job->progress = show_progress;
    job->note = show_note;

    struct sigaction cancel = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &cancel, NULL);
    sigaction(SIGTERM, &cancel, NULL);
    /* A write past the user's file size limit should fail like any other. */
    signal(SIGXFSZ, SIG_IGN);
}
