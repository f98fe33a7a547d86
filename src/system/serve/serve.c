#include "system/serve/serve.h"

#include "base/text.h"
#include "system/path.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <microhttpd.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    IDLE_SECONDS = 60
};

struct quarry_file_server {
    const char *folder;
    struct MHD_Daemon *daemon;
};

static const char *media_type(const char *path) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript"},
        {".mjs", "text/javascript"},
        {".css", "text/css"},
        {".json", "application/json"},
        {".wasm", "application/wasm"},
        {".glb", "model/gltf-binary"},
        {".webp", "image/webp"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".svg", "image/svg+xml"},
        {".txt", "text/plain; charset=utf-8"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(types); i++) {
        if (quarry_ends_with(path, types[i].ending))
            return types[i].type;
    }
    return "application/octet-stream";
}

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

/* Adds the slash that a folder's relative links need. */
static enum MHD_Result redirect_into(struct MHD_Connection *connection, const char *url) {
    char location[NAME_MAX + sizeof ".//"];
    snprintf(location, sizeof location, "./%s/", quarry_path_name(url));
    struct MHD_Response *response = MHD_create_response_from_buffer(0, "", MHD_RESPMEM_PERSISTENT);
    if (response)
        MHD_add_response_header(response, MHD_HTTP_HEADER_LOCATION, location);
    return send_response(connection, MHD_HTTP_FOUND, response, "text/plain");
}

static enum MHD_Result send_file(struct MHD_Connection *connection, const char *path) {
    int file = quarry_is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return refuse(connection, MHD_HTTP_NOT_FOUND);
    struct stat facts;
    struct MHD_Response *response =
        fstat(file, &facts) == 0 ? MHD_create_response_from_fd64(facts.st_size, file) : NULL;
    if (!response)
        close(file);
    return send_response(connection, MHD_HTTP_OK, response, media_type(path));
}

static enum MHD_Result answer(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **request_state) {
    (void)version, (void)upload, (void)upload_size, (void)request_state;
    const quarry_file_server *server = context;
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED);

    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s%s", server->folder, url,
                          quarry_ends_with(url, "/") ? "index.html" : "");
    /* Hidden files such as .git are no part of a site, and a link may lead out of it. */
    bool is_hidden = url[0] != '/' || strstr(url, "/.");
    if (length >= (int)sizeof path || is_hidden || !quarry_path_is_inside(path, server->folder))
        return refuse(connection, MHD_HTTP_NOT_FOUND);
    if (quarry_is_folder(path) && !quarry_ends_with(url, "/"))
        return redirect_into(connection, url);
    return send_file(connection, path);
}

quarry_file_server *quarry_file_server_start(const char *folder, int port, quarry_job *job) {
    if (!quarry_is_folder(folder)) {
        quarry_fail(job, QUARRY_IO_ERROR,
                    "%s: %s; give the folder that `quarry statue -o SITE/` wrote", folder,
                    quarry_is_file(folder) ? "this is a file" : "there is no such folder");
        return NULL;
    }
    quarry_file_server *server = quarry_alloc(1, sizeof *server, job);
    if (!server)
        return NULL;
    server->folder = folder;
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    server->daemon = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, (uint16_t)port, NULL, NULL,
                                      answer, server, MHD_OPTION_SOCK_ADDR, &address,
                                      MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
    if (server->daemon)
        return server;
    quarry_fail(job, QUARRY_SERVER_ERROR,
                "can't listen on port %d (%s); choose another with --port", port, strerror(errno));
    quarry_free(server);
    return NULL;
}

int quarry_file_server_port(const quarry_file_server *server) {
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void quarry_file_server_stop(quarry_file_server *server) {
    MHD_stop_daemon(server->daemon);
    quarry_free(server);
}
