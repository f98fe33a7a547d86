/* The process as the C library and the command see it, on the host's calls. */
#include "system/process.h"

#include "base/host_call.h"
#include "system/path.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    NANOSECONDS = 1000 * 1000 * 1000
};

QUARRY_HOST_CALL(catch_interrupts) int host_catch_interrupts(void);
QUARRY_HOST_CALL(hold_interrupts) int host_hold_interrupts(bool hold);
QUARRY_HOST_CALL(is_interrupted) int host_is_interrupted(void);
QUARRY_HOST_CALL(is_windows) int host_is_windows(void);
QUARRY_HOST_CALL(process_id) int host_process_id(void);
QUARRY_HOST_CALL(find_process) int host_find_process(int id);
QUARRY_HOST_CALL(random) int host_random(void *bytes, size_t size);
QUARRY_HOST_CALL(seconds) double host_seconds(bool is_monotonic);
QUARRY_HOST_CALL(sleep) int host_sleep(double seconds);

void quarry_catch_interrupts(void) {
    host_catch_interrupts();
}

bool quarry_is_interrupted(void) {
    return host_is_interrupted();
}

bool quarry_is_windows(void) {
    return host_is_windows();
}

char *quarry_program_folder(quarry_job *job) {
    const char *folder = getenv("QUARRY_PACKAGE");
    return quarry_path_join(folder ? folder : ".", ".", job);
}

void quarry_explain_no_memory(quarry_job *job) {
    quarry_fail(job, job->status,
                "%s: this is too large for WebAssembly, which has at most 4 GB; use a smaller "
                "model, or Quarry's native build",
                job->message);
}

/* The mask is either empty or full: all that Quarry does is hold every signal for a moment. */
int pthread_sigmask(int how, const sigset_t *restrict set, sigset_t *restrict old) {
    static bool is_held;
    if (old && is_held)
        sigfillset(old);
    else if (old)
        sigemptyset(old);
    is_held = how != SIG_UNBLOCK && sigismember(set, SIGINT);
    return host_hold_interrupts(is_held);
}

pid_t getpid(void) {
    return host_process_id();
}

/* Tells only whether the process exists. */
pid_t getpgid(pid_t process) {
    errno = -host_find_process(process);
    return errno ? -1 : process;
}

int getentropy(void *bytes, size_t size) {
    return host_random(bytes, size);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    double seconds = host_seconds(clock != CLOCK_REALTIME);
    now->tv_sec = (time_t)seconds;
    now->tv_nsec = (long)((seconds - (double)now->tv_sec) * NANOSECONDS);
    return 0;
}

int nanosleep(const struct timespec *span, struct timespec *left) {
    (void)left;
    return host_sleep((double)span->tv_sec + (double)span->tv_nsec / NANOSECONDS);
}
