#include "system/serve/serve.h"

#include "base/text.h"
#include "system/path.h"
#include "system/process.h"
#include "system/serve/listener.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    HTTP_OK = 200,
    HTTP_FOUND = 302,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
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

/* Hidden files such as .git are no part of a site. Windows has more ways to name them: after a
 * backslash, or by a short name such as GIT~1. */
static bool is_hidden(const char *url) {
    return url[0] != '/' || strstr(url, "/.") || (quarry_is_windows() && strpbrk(url, "\\:~"));
}

void quarry_answer_request(quarry_answer *answer, const char *folder, const char *method,
                           const char *url) {
    *answer = (quarry_answer){.status = HTTP_METHOD_NOT_ALLOWED, .type = "text/plain"};
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return;

    char *path = answer->path;
    bool is_index = quarry_ends_with(url, "/");
    int length = snprintf(path, PATH_MAX, "%s/%s%s", folder, url, is_index ? "index.html" : "");
    answer->status = HTTP_NOT_FOUND;
    /* A link may lead out of the site. */
    if (length >= PATH_MAX || is_hidden(url) || !quarry_path_is_inside(path, folder))
        return;
    if (quarry_is_file(path)) {
        answer->status = HTTP_OK;
        answer->type = media_type(path);
    } else if (quarry_is_folder(path) && !is_index) {
        /* Adds the slash that a folder's relative links need. */
        answer->status = HTTP_FOUND;
        snprintf(path, PATH_MAX, "./%s/", quarry_path_name(url));
    }
}

quarry_file_server *quarry_file_server_start(const char *folder, int port, quarry_job *job) {
    if (!quarry_is_folder(folder)) {
        quarry_fail(job, QUARRY_IO_ERROR,
                    "%s: %s; give the folder that `quarry statue -o SITE/` wrote", folder,
                    quarry_is_file(folder) ? "this is a file" : "there is no such folder");
        return NULL;
    }
    quarry_file_server *server = quarry_listen(folder, port);
    if (!server)
        quarry_fail(job, QUARRY_SERVER_ERROR,
                    "can't listen on port %d (%s); choose another with --port", port,
                    strerror(errno));
    return server;
}
