/* One session with a Gradio 6 app, through its queue: /call keeps no state between calls in 6.0,
 * and drops the text of errors. JSON that is returned belongs to the caller; NULL is a failure. */
#pragma once

#include "system/http/http.h"

#include <jansson.h>

typedef struct {
    quarry_http http;
    char session[33];
    json_t *config, *info; /* the app's description of itself */
} quarry_gradio;

/* Fill in `http` first. Continues `session`, or starts a new one if that is NULL. Close it
 * whether or not this succeeds. */
bool quarry_gradio_open(quarry_gradio *app, const char *session, quarry_job *job);
void quarry_gradio_close(quarry_gradio *app);

/* Borrowed from the configuration's "dependencies", or NULL if the app has none of that name. */
json_t *quarry_gradio_endpoint(const quarry_gradio *app, const char *name);

/* Returns the file as an argument for a call. */
json_t *quarry_gradio_upload(quarry_gradio *app, const quarry_bytes *file, const char *name,
                             quarry_job *job);

/* Runs an endpoint once, and returns the array of its results. A call that is given up, for any
 * reason, is cancelled on the server. */
json_t *quarry_gradio_call(quarry_gradio *app, const char *name, json_t *arguments,
                           const char *stage, quarry_job *job);

/* Appends the address, on the app's own host, of a file among a call's results. */
bool quarry_gradio_file_url(quarry_bytes *url, const quarry_gradio *app, const json_t *file,
                            quarry_job *job);
