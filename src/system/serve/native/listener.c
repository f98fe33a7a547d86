#include "system/serve/listener.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status,
                                     struct MHD_Response *response, const char *type) {
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    /* A site that is built again shows on the next reload. */
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status) {
    const char *reason = MHD_get_reason_phrase_for(status);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(reason), (void *)reason, MHD_RESPMEM_PERSISTENT);
    return send_response(connection, status, response, "text/plain");
}

static enum MHD_Result redirect(struct MHD_Connection *connection, const char *location) {
    struct MHD_Response *response = MHD_create_response_from_buffer(0, "", MHD_RESPMEM_PERSISTENT);
    if (response)
        MHD_add_response_header(response, MHD_HTTP_HEADER_LOCATION, location);
    return send_response(connection, MHD_HTTP_FOUND, response, "text/plain");
}

static enum MHD_Result send_file(struct MHD_Connection *connection, const quarry_answer *answer) {
    int file = open(answer->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return refuse(connection, MHD_HTTP_NOT_FOUND);
    struct stat facts;
    struct MHD_Response *response =
        fstat(file, &facts) == 0 ? MHD_create_response_from_fd64(facts.st_size, file) : NULL;
    if (!response)
        close(file);
    return send_response(connection, MHD_HTTP_OK, response, answer->type);
}

/* The request's handler is told only the unescaped path, so the target is kept for it here. */
static void *keep_target(void *user, const char *target, struct MHD_Connection *connection) {
    (void)user, (void)connection;
    return target ? strdup(target) : NULL;
}

static void drop_target(void *user, struct MHD_Connection *connection, void **target,
                        enum MHD_RequestTerminationCode reason) {
    (void)user, (void)connection, (void)reason;
    free(*target);
    *target = NULL;
}

static enum MHD_Result on_request(void *folder, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **target) {
    (void)url, (void)version, (void)upload, (void)upload_size;
    if (!*target)
        return MHD_NO;
    const char *host =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
    quarry_answer answer;
    quarry_answer_request(&answer, folder, (quarry_request){method, host, *target});
    if (answer.status == MHD_HTTP_OK)
        return send_file(connection, &answer);
    if (answer.status == MHD_HTTP_FOUND)
        return redirect(connection, answer.path);
    return refuse(connection, answer.status);
}

quarry_file_server *quarry_listen(const char *folder, int port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    /* We bind the socket ourselves, since libmicrohttpd 1.0 loses the errno of a failure. */
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0)
        return NULL;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        close(listener);
        return NULL;
    }
    return (quarry_file_server *)MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD, (uint16_t)port, NULL, NULL, on_request, (void *)folder,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_TIMEOUT, QUARRY_IDLE_SECONDS,
        MHD_OPTION_URI_LOG_CALLBACK, keep_target, NULL, MHD_OPTION_NOTIFY_COMPLETED, drop_target,
        NULL, MHD_OPTION_END);
}

int quarry_file_server_port(const quarry_file_server *server) {
    return MHD_get_daemon_info((struct MHD_Daemon *)server, MHD_DAEMON_INFO_BIND_PORT)->port;
}

/* The daemon answers on a thread of its own. */
void quarry_file_server_work(quarry_file_server *server) {
    (void)server;
    usleep(QUARRY_POLL_MILLISECONDS * 1000);
}

void quarry_file_server_stop(quarry_file_server *server) {
    MHD_stop_daemon((struct MHD_Daemon *)server);
}
