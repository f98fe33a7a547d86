/* Requests to one server. Cookies are kept, so that a Space's replica stays the same.
 * Redirects are never followed, so that neither picture nor token goes anywhere else. */
#pragma once

#include "system/http/transport.h"

typedef struct {
    const quarry_server *server;
    float timeout;  /* seconds of silence */
    float max_wait; /* seconds for a whole request */
    quarry_transport *transport;
} quarry_http;

/* Return false, having failed the job, to stop the transfer. */
typedef bool quarry_receive_fn(void *user, const void *data, size_t size, quarry_job *job);

/* What the caller's progress hook is told while a request lasts. */
typedef struct {
    char stage[128];
    float done;
} quarry_http_progress;

typedef struct {
    const char *url;
    const char *json;         /* posted, if not NULL */
    const quarry_bytes *file; /* posted as the form field "files", if not NULL */
    const char *file_name;
    size_t most_bytes;          /* of the reply */
    quarry_receive_fn *receive; /* takes the body of a reply of 200; NULL: it goes to `body` */
    void *user;
    quarry_http_progress progress; /* with no stage, the request can't be cancelled */
    bool is_satisfied;             /* set while receiving: the rest is not worth a long wait */

    /* The reply. */
    long status; /* 0 if there was none */
    bool broke_off;
    quarry_bytes body;
} quarry_request;

/* Fill in the first three members before opening. */
bool quarry_http_open(quarry_http *http, quarry_job *job);
void quarry_http_close(quarry_http *http);

/* Succeeds on a whole reply of 200. The caller frees the body either way. */
bool quarry_http_send(quarry_http *http, quarry_request *request, quarry_job *job);

/* Waits, heeding the caller's wish to cancel. */
bool quarry_http_pause(const char *stage, double seconds, quarry_job *job);
