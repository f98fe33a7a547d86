#include "system/http/transport.h"

#include "base/host_call.h"

#include <string.h>

/* The host keeps the cookies and has one exchange at a time. */
struct quarry_transport {
    char unused;
};

enum {
    NOTHING_YET = 0,
    ENDED = -1,
};

/* Writes the scheme, host, port and path, each ended by a zero. Returns whether there is a login.
 */
QUARRY_HOST_CALL(url_split) int host_url_split(const char *url, char *parts, size_t size);
/* Sends `body` as a file of that name if there is one. */
QUARRY_HOST_CALL(http_start)
int host_http_start(const char *url, const char *const *headers, const void *body, size_t size,
                    const char *file_name, bool avoids_proxy);
/* Waits a moment for the next bytes of the reply, and returns their count. */
QUARRY_HOST_CALL(http_read)
int host_http_read(void *data, size_t size, long *status, quarry_traffic *traffic);
QUARRY_HOST_CALL(http_end)
int host_http_end(char *redirect, size_t redirect_size, char *fault, size_t fault_size);

static bool take_part(char *part, size_t size, const char **next) {
    size_t length = strlen(*next);
    if (length >= size)
        return false;
    memcpy(part, *next, length);
    *next += length + 1;
    return true;
}

bool quarry_url_split(quarry_url *parts, const char *text, bool with_path) {
    *parts = (quarry_url){0};
    char found[2 * sizeof *parts] = "";
    const char *next = found;
    int result = host_url_split(text, found, sizeof found - 4);
    parts->has_login = result > 0;
    return result >= 0 && take_part(parts->scheme, sizeof parts->scheme, &next) &&
           take_part(parts->host, sizeof parts->host, &next) &&
           take_part(parts->port, sizeof parts->port, &next) &&
           (!with_path || take_part(parts->path, sizeof parts->path, &next));
}

quarry_transport *quarry_transport_open(quarry_job *job) {
    static quarry_transport transport;
    (void)job;
    return &transport;
}

void quarry_transport_close(quarry_transport *transport) {
    (void)transport;
}

static int start(const quarry_exchange *exchange) {
    const quarry_bytes *file = exchange->file;
    const char *json = exchange->json;
    if (file)
        return host_http_start(exchange->url, exchange->headers, file->data, file->size,
                               exchange->file_name, exchange->avoids_proxy);
    return host_http_start(exchange->url, exchange->headers, json, json ? strlen(json) : 0, NULL,
                           exchange->avoids_proxy);
}

bool quarry_transport_exchange(quarry_transport *transport, quarry_exchange *exchange,
                               quarry_job *job) {
    (void)transport;
    if (start(exchange) < 0)
        return quarry_fail(job, QUARRY_UNSUPPORTED, "uploading needs the command, not a browser");
    char data[1 << 16];
    quarry_traffic traffic;
    int size;
    while ((size = host_http_read(data, sizeof data, &exchange->status, &traffic)) != ENDED) {
        if ((size != NOTHING_YET && !exchange->receive(exchange->user, data, size)) ||
            !exchange->tick(exchange->user, traffic))
            break;
    }
    host_http_end(exchange->redirect, sizeof exchange->redirect - 1, exchange->fault,
                  sizeof exchange->fault - 1);
    return true;
}
