#include "system/serve/listener.h"

#include "base/host_call.h"

#include <errno.h>
#include <string.h>

/* The host has one server at a time. */
struct quarry_file_server {
    const char *folder;
    int port;
};

/* Returns the port. */
QUARRY_HOST_CALL(server_listen) int host_listen(int port, int idle_seconds);
/* Writes the next request's method, host and target, each ended by a zero, and returns the length
 * of all: 0 if none came in time. */
QUARRY_HOST_CALL(server_next) int host_next(char *request, size_t size, int milliseconds);
QUARRY_HOST_CALL(server_answer)
int host_answer(unsigned status, const char *type, const char *path);
QUARRY_HOST_CALL(server_stop) int host_stop(void);

quarry_file_server *quarry_listen(const char *folder, int port) {
    static quarry_file_server server;
    server = (quarry_file_server){folder, host_listen(port, QUARRY_IDLE_SECONDS)};
    if (server.port >= 0)
        return &server;
    errno = -server.port;
    return NULL;
}

int quarry_file_server_port(const quarry_file_server *server) {
    return server->port;
}

void quarry_file_server_work(quarry_file_server *server) {
    /* A target that is cut short here is still too long for a path or a redirect. */
    char request[2 * PATH_MAX] = "";
    if (host_next(request, sizeof request - 3, QUARRY_POLL_MILLISECONDS) <= 0)
        return;
    const char *host = request + strlen(request) + 1;
    quarry_answer answer;
    quarry_answer_request(&answer, server->folder,
                          (quarry_request){request, host, host + strlen(host) + 1});
    host_answer(answer.status, answer.type, answer.path);
}

void quarry_file_server_stop(quarry_file_server *server) {
    (void)server;
    host_stop();
}
