/* Where a server is, and whether it gets the user's token. Nothing here uses the network. */
#pragma once

#include "base/bytes.h"

enum {
    QUARRY_URL_SIZE = 512,
    QUARRY_TOKEN_SIZE = 2048,
};

typedef struct {
    char url[QUARRY_URL_SIZE];     /* with no slash at its end */
    bool is_hugging_face;          /* one of its own hosts, over HTTPS */
    bool is_local;                 /* on this computer */
    char token[QUARRY_TOKEN_SIZE]; /* what may be sent to it, or "" */
} quarry_server;

/* `name` is a URL or a Space's owner/name. The token is left empty. */
bool quarry_server_locate(quarry_server *server, const char *name, quarry_job *job);

/* Reads HF_TOKEN or Hugging Face's token file, if the server is Hugging Face's or `is_trusted`. */
bool quarry_server_find_token(quarry_server *server, bool is_trusted, quarry_job *job);

/* Whether the URL has the server's scheme, host and port. */
bool quarry_server_owns(const quarry_server *server, const char *url);

typedef struct {
    char text[400];
} quarry_quote;

/* A server's words made fit for a terminal or a log: one short line, with no markup, no control
 * characters and no token. `words` may be NULL. */
quarry_quote quarry_server_quote(const quarry_server *server, const char *words);

/* Appends $XDG_CACHE_HOME, or ~/.cache. Appends nothing if the user has no home. */
bool quarry_cache_home(quarry_bytes *path, quarry_job *job);
