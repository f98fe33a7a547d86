/* Moves the bytes of HTTP: libcurl natively, and Node's client in WebAssembly. */
#pragma once

#include "system/http/server.h"

/* As the transport reads it, so that what is judged is what it connects to. */
typedef struct {
    char scheme[8], host[256], port[8], path[QUARRY_URL_SIZE / 2 - 32];
    bool has_login;
} quarry_url;

/* The port is always given. The path is left empty unless `with_path`: a file's may be long. */
bool quarry_url_split(quarry_url *parts, const char *text, bool with_path);

/* Keeps cookies from one exchange to the next. */
typedef struct quarry_transport quarry_transport;

quarry_transport *quarry_transport_open(quarry_job *job);
void quarry_transport_close(quarry_transport *transport);

typedef struct {
    double sent, to_send, received, to_receive; /* bytes; a total is 0 while it is unknown */
} quarry_traffic;

/* One request and its reply. A redirect is not followed, and a post is never sent twice. */
typedef struct {
    const char *url;
    const char *headers[5];   /* whole lines, up to a NULL */
    const char *json;         /* posted, if not NULL */
    const quarry_bytes *file; /* posted as the form field "files", if not NULL */
    const char *file_name;
    bool avoids_proxy;
    /* Both return false to stop. `tick` is called at least once a second. */
    bool (*receive)(void *user, const void *data, size_t size);
    bool (*tick)(void *user, quarry_traffic traffic);
    void *user;

    long status; /* 0 until there is one, which is before the first `receive` */
    char redirect[QUARRY_URL_SIZE];
    char fault[128]; /* why the reply is not whole, or "" */
} quarry_exchange;

/* Fails only for lack of memory. */
bool quarry_transport_exchange(quarry_transport *transport, quarry_exchange *exchange,
                               quarry_job *job);
