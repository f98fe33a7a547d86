#include "system/serve/serve.h"

#include "base/text.h"
#include "system/path.h"
#include "system/process.h"
#include "system/serve/listener.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    HTTP_OK = 200,
    HTTP_FOUND = 302,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_URI_TOO_LONG = 414,
    LONGEST_HOST = 264,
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
        {".mp4", "video/mp4"},
        {".webm", "video/webm"},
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

/* Any site can point its own name at 127.0.0.1, and so read this one (DNS rebinding). The name
 * that the browser was given is what tells them apart. */
static bool is_loopback(const char *host) {
    char name[LONGEST_HOST];
    if (!host || snprintf(name, sizeof name, "%s", host) >= (int)sizeof name)
        return false;
    char *port = strrchr(name, ':');
    if (port && port[1 + strspn(port + 1, "0123456789")] == '\0')
        *port = '\0';
    return strcmp(name, "127.0.0.1") == 0 || strcmp(name, "[::1]") == 0 ||
           strcasecmp(name, "localhost") == 0 || quarry_ends_with(name, ".localhost");
}

/* Adds the slash that a folder's relative links need, and keeps the query. */
static void add_slash(quarry_answer *answer, const char *target) {
    const char *query = target + strcspn(target, "?"), *name = query;
    while (name > target && name[-1] != '/')
        name--;
    int length = snprintf(answer->path, PATH_MAX, "./%.*s/%s", (int)(query - name), name, query);
    answer->status = length < PATH_MAX ? HTTP_FOUND : HTTP_URI_TOO_LONG;
}

static void find_file(quarry_answer *answer, const char *folder, const char *target) {
    answer->status = HTTP_NOT_FOUND;
    char url[PATH_MAX];
    int length = snprintf(url, sizeof url, "%.*s", (int)strcspn(target, "?"), target);
    size_t decoded = quarry_percent_decode(url);
    if (length >= PATH_MAX || decoded != strlen(url) || is_hidden(url))
        return;

    char *path = answer->path;
    bool is_index = quarry_ends_with(url, "/");
    length = snprintf(path, PATH_MAX, "%s/%s%s", folder, url, is_index ? "index.html" : "");
    /* A link may lead out of the site, or to a hidden file in it. */
    if (length >= PATH_MAX || !quarry_path_is_visible_inside(path, folder))
        return;
    if (quarry_is_file(path)) {
        answer->status = HTTP_OK;
        answer->type = media_type(path);
    } else if (quarry_is_folder(path) && !is_index) {
        add_slash(answer, target);
    }
}

void quarry_answer_request(quarry_answer *answer, const char *folder, quarry_request request) {
    *answer = (quarry_answer){.type = "text/plain"};
    if (!is_loopback(request.host))
        answer->status = HTTP_FORBIDDEN;
    else if (strcmp(request.method, "GET") != 0 && strcmp(request.method, "HEAD") != 0)
        answer->status = HTTP_METHOD_NOT_ALLOWED;
    else
        find_file(answer, folder, request.target);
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
