#include "system/process.h"

#include "system/path.h"

#include <limits.h>
#include <signal.h>
#include <unistd.h>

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

char *quarry_program_folder(quarry_job *job) {
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) > 0)
        return quarry_path_folder(path, job);
    quarry_fail(job, QUARRY_IO_ERROR,
                "/proc/self/exe can't be read, so Quarry can't find its files");
    return NULL;
}

void quarry_explain_no_memory(quarry_job *job) {
    quarry_fail(job, job->status, "%s; use a smaller model, or a machine with more", job->message);
}
