/* Takes connections for the file server: libmicrohttpd natively, and Node's in WebAssembly. */
#pragma once

#include "system/serve/serve.h"

#include <limits.h>

enum {
    QUARRY_IDLE_SECONDS = 60,
    QUARRY_POLL_MILLISECONDS = 100,
};

typedef struct {
    unsigned status;
    const char *type;
    char path[PATH_MAX]; /* of the file to send for 200, and the location for 302 */
} quarry_answer;

typedef struct {
    const char *method;
    const char *host;   /* the header, or NULL */
    const char *target; /* as it was sent: escaped, and with its query */
} quarry_request;

void quarry_answer_request(quarry_answer *answer, const char *folder, quarry_request request);

/* On the loopback address. Returns NULL with errno set if the port can't be had. */
quarry_file_server *quarry_listen(const char *folder, int port);
