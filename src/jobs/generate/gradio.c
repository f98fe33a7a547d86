#include "jobs/generate/gradio.h"

#include "formats/common/json.h"
#include "jobs/generate/queue.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_REPLY_BYTES = 16 << 20,
    MOST_STREAM_BYTES = 2 * QUARRY_MOST_EVENT_BYTES,
};

/* Someone who pressed Ctrl-C is waiting. */
static const float cancel_seconds = 3.0f;

static const char session_characters[] = "0123456789abcdefghijklmnopqrstuvwxyz";

static bool send_to(quarry_http *http, const char *route, quarry_request *request,
                    quarry_job *job) {
    char url[QUARRY_URL_SIZE + 128];
    snprintf(url, sizeof url, "%s%s", http->server->url, route);
    request->url = url;
    bool ok = quarry_http_send(http, request, job);
    request->url = NULL;
    return ok;
}

static json_t *ask(quarry_http *http, const char *route, quarry_request request, quarry_job *job) {
    request.most_bytes = MOST_REPLY_BYTES;
    json_t *reply = NULL;
    if (send_to(http, route, &request, job)) {
        reply = quarry_json_parse(quarry_span_of(&request.body), 0, NULL);
        if (!reply)
            quarry_fail(job, QUARRY_SERVER_ERROR,
                        "the server answers %s with no JSON, so it is asleep, starting or not a "
                        "Gradio app; open it in a browser, and try again once it runs",
                        route);
    }
    quarry_bytes_free(&request.body);
    return reply;
}

/* Takes over `message`. It can't be interrupted: the reply tells what there is to cancel. */
static json_t *post(quarry_http *http, const char *route, json_t *message, quarry_job *job) {
    /* Six digits spell a float as it was typed. */
    char *text = json_dumps(message, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(message);
    if (!text) {
        quarry_fail_memory(job);
        return NULL;
    }
    json_t *reply = ask(http, route, (quarry_request){.json = text}, job);
    free(text);
    return reply;
}

static bool fail_changed(const char *what, quarry_job *job) {
    return quarry_fail(job, QUARRY_SERVER_ERROR,
                       "the server's reply names no %s; its interface may have changed", what);
}

static bool choose_session(quarry_gradio *app, const char *session, quarry_job *job) {
    if (session) {
        size_t length = strspn(session, session_characters);
        if (length == 0 || length >= sizeof app->session || session[length] != '\0')
            return quarry_fail(job, QUARRY_BAD_OPTION,
                               "--resume takes the session that a failed run printed");
        memcpy(app->session, session, length + 1);
        return true;
    }
    unsigned long long random;
    if (getentropy(&random, sizeof random) != 0)
        return quarry_fail(job, QUARRY_IO_ERROR, "the system gives no random numbers");
    snprintf(app->session, sizeof app->session, "%016llx", random);
    return true;
}

bool quarry_gradio_open(quarry_gradio *app, const char *session, quarry_job *job) {
    if (!choose_session(app, session, job) || !quarry_http_open(&app->http, job))
        return false;
    const quarry_request request = {.progress.stage = "reading the server's configuration"};
    app->config = ask(&app->http, "/config", request, job);
    app->info = app->config ? ask(&app->http, "/gradio_api/info", request, job) : NULL;
    return app->info != NULL;
}

void quarry_gradio_close(quarry_gradio *app) {
    quarry_http_close(&app->http);
    json_decref(app->config);
    json_decref(app->info);
    app->config = app->info = NULL;
}

json_t *quarry_gradio_endpoint(const quarry_gradio *app, const char *name) {
    const json_t *endpoints = json_object_get(app->config, "dependencies");
    for (size_t i = 0; i < json_array_size(endpoints); i++) {
        json_t *endpoint = json_array_get(endpoints, i);
        if (strcmp(quarry_json_text(endpoint, "api_name"), name) == 0 &&
            json_is_integer(json_object_get(endpoint, "id")))
            return endpoint;
    }
    return NULL;
}

json_t *quarry_gradio_upload(quarry_gradio *app, const quarry_bytes *file, const char *name,
                             quarry_job *job) {
    const quarry_request request = {.file = file, .file_name = name, .progress.stage = "uploading"};
    json_t *paths = ask(&app->http, "/gradio_api/upload", request, job);
    const char *path = json_string_value(json_array_get(paths, 0));
    json_t *argument = NULL;
    if (path) {
        argument = json_pack("{s:s, s:s, s:{s:s}}", "path", path, "orig_name", name, "meta",
                             "_type", "gradio.FileData");
        if (!argument)
            quarry_fail_memory(job);
    } else if (paths) {
        fail_changed("uploaded file", job);
    }
    json_decref(paths);
    return argument;
}

static void cancel(const quarry_gradio *app, json_t *index, const char *event, quarry_job *job) {
    quarry_http brief_timeout = app->http;
    brief_timeout.timeout = brief_timeout.max_wait = cancel_seconds;
    quarry_job aside = quarry_default_job();
    json_t *message = json_pack("{s:s, s:O, s:s}", "session_hash", app->session, "fn_index", index,
                                "event_id", event);
    json_t *reply = post(&brief_timeout, "/gradio_api/cancel", message, &aside);
    if (reply)
        quarry_note(job, "The job on the server is cancelled.");
    json_decref(reply);
}

static json_t *follow(quarry_gradio *app, json_t *index, const char *event, const char *stage,
                      quarry_job *job) {
    char route[96];
    snprintf(route, sizeof route, "/gradio_api/queue/data?session_hash=%s", app->session);
    quarry_request request = {.most_bytes = MOST_STREAM_BYTES};
    quarry_queued_call call = {app->http.server, event, stage, .request = &request};
    quarry_queued_call_listen(&call);

    bool ok = send_to(&app->http, route, &request, job);
    if (ok && !call.completion)
        quarry_fail(job, QUARRY_SERVER_ERROR,
                    "the event stream is broken: it ended with no result; try again later");
    if (!call.completion)
        cancel(app, index, event, job);
    json_t *results = call.completion ? quarry_queued_call_results(&call, job) : NULL;
    quarry_queued_call_release(&call);
    quarry_bytes_free(&request.body);
    return results;
}

json_t *quarry_gradio_call(quarry_gradio *app, const char *name, json_t *arguments,
                           const char *stage, quarry_job *job) {
    if (!quarry_progress(job, stage, 0.0f))
        return NULL;
    json_t *index = json_object_get(quarry_gradio_endpoint(app, name), "id");
    json_t *message = json_pack("{s:O, s:O, s:s}", "data", arguments, "fn_index", index,
                                "session_hash", app->session);
    json_t *ticket = post(&app->http, "/gradio_api/queue/join", message, job);
    const char *event = quarry_json_text(ticket, "event_id");
    json_t *results = NULL;
    if (event[0])
        results = follow(app, index, event, stage, job);
    else if (ticket)
        fail_changed("job", job);
    json_decref(ticket);
    return results;
}

/* Slashes stay as they are, for proxies that refuse them escaped. */
static bool append_escaped(quarry_bytes *url, const char *path, quarry_job *job) {
    static const char unreserved[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    bool ok = true;
    for (; ok && *path; path++)
        ok = strchr(unreserved, *path) ? quarry_bytes_append(url, path, 1, job)
                                       : quarry_bytes_print(url, job, "%%%02X", (uint8_t)*path);
    return ok;
}

bool quarry_gradio_file_url(quarry_bytes *url, const quarry_gradio *app, const json_t *file,
                            quarry_job *job) {
    const quarry_server *server = app->http.server;
    if (quarry_server_owns(server, quarry_json_text(file, "url")))
        return quarry_bytes_print(url, job, "%s", quarry_json_text(file, "url"));

    /* Behind a proxy, an app may not know the name that it was reached by. */
    const char *path = quarry_json_text(file, "path");
    if (!path[0])
        return fail_changed("file on its own host", job);
    return quarry_bytes_print(url, job, "%s/gradio_api/file=", server->url) &&
           append_escaped(url, path, job);
}
