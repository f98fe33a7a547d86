#include "system/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct quarry_child {
    pid_t process;
    int input;  /* a socket, since a write to a closed pipe would raise SIGPIPE */
    int errors; /* a file in memory, since a pipe that filled up would stall the program */
};

static void release(quarry_child *child) {
    close(child->input);
    close(child->errors);
    quarry_free(child);
}

/* Returns an errno, or 0. */
static int spawn(quarry_child *child, const char *const *words) {
    int ends[2];
    child->errors = memfd_create("errors", MFD_CLOEXEC);
    if (child->errors < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    child->input = ends[0];

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->errors, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    int error = posix_spawnp(&child->process, words[0], &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return error;
}

quarry_child *quarry_child_start(const char *const *words) {
    quarry_child *child = quarry_alloc(1, sizeof *child, &(quarry_job){0});
    if (!child) {
        errno = ENOMEM;
        return NULL;
    }
    child->input = -1;
    int error = spawn(child, words);
    if (error == 0)
        return child;
    release(child);
    errno = error;
    return NULL;
}

bool quarry_child_write(quarry_child *child, quarry_span bytes) {
    for (size_t sent = 0; sent < bytes.size;) {
        ssize_t count = send(child->input, bytes.data + sent, bytes.size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool quarry_child_finish(quarry_child *child, char *complaint, size_t size) {
    shutdown(child->input, SHUT_WR);
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(child->process, &status, 0));
    ssize_t length = pread(child->errors, complaint, size - 1, 0);
    complaint[length > 0 ? length : 0] = '\0';
    release(child);
    return status == 0;
}

void quarry_child_stop(quarry_child *child) {
    if (!child)
        return;
    kill(child->process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(child->process, NULL, 0));
    release(child);
}
