#include "system/process.h"

#include <signal.h>

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number) {
    (void)number;
    interrupted = 1;
}

void quarry_catch_interrupts(void) {
    struct sigaction cancel = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &cancel, NULL);
    sigaction(SIGTERM, &cancel, NULL);
    /* A write past the user's file size limit should fail like any other. */
    signal(SIGXFSZ, SIG_IGN);
}

bool quarry_is_interrupted(void) {
    return interrupted;
}

bool quarry_is_windows(void) {
    return false;
}

void quarry_explain_no_memory(quarry_job *job) {
    quarry_fail(job, job->status, "%s; use a smaller model, or a machine with more", job->message);
}
