#include "system/http/http.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    HTTP_OK = 200,
    MOST_REFUSAL_BYTES = 1 << 16,
};

/* Gradio closes a stream right after its last result. */
static const double closing_seconds = 2.0;

typedef struct {
    quarry_http *http;
    quarry_request *request;
    quarry_job *job;
    double started, last_heard, satisfied_at;
    double sent;
    quarry_exchange exchange;
    size_t received;
    bool failed; /* a callback has failed the job */
} transfer;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool quarry_http_pause(const char *stage, double seconds, quarry_job *job) {
    const struct timespec tick = {.tv_nsec = 20L * 1000 * 1000};
    for (double end = seconds_now() + seconds; seconds_now() < end; nanosleep(&tick, NULL))
        if (!quarry_progress(job, stage, 0.0f))
            return false;
    return true;
}

bool quarry_http_open(quarry_http *http, quarry_job *job) {
    http->transport = quarry_transport_open(job);
    return http->transport != NULL;
}

void quarry_http_close(quarry_http *http) {
    if (http->transport)
        quarry_transport_close(http->transport);
    http->transport = NULL;
}

static bool take(transfer *self, const char *data, size_t size) {
    quarry_request *request = self->request;
    if (request->status != HTTP_OK)
        return self->received > MOST_REFUSAL_BYTES ||
               quarry_bytes_append(&request->body, data, size, self->job);
    if (self->received > request->most_bytes)
        return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                           "the server's reply is endless: it is over %zu MB",
                           request->most_bytes >> 20);
    return request->receive ? request->receive(request->user, data, size, self->job)
                            : quarry_bytes_append(&request->body, data, size, self->job);
}

static bool on_data(void *user, const void *data, size_t size) {
    transfer *self = user;
    self->last_heard = seconds_now();
    self->received += size;
    self->request->status = self->exchange.status;
    self->failed = !take(self, data, size);
    if (!self->request->is_satisfied)
        self->satisfied_at = self->last_heard;
    bool has_enough = self->request->status != HTTP_OK && self->received > MOST_REFUSAL_BYTES;
    return !self->failed && !has_enough;
}

static bool keep_waiting(transfer *self, double now) {
    const quarry_http *http = self->http;
    const quarry_http_progress *progress = &self->request->progress;
    if (progress->stage[0] && !quarry_progress(self->job, progress->stage, progress->done))
        return false;
    if (now - self->last_heard > http->timeout) {
        self->request->broke_off = true;
        return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                           "the server has stalled: it sent nothing for %g s; try again later, or "
                           "raise --timeout",
                           http->timeout);
    }
    if (now - self->started > http->max_wait)
        return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                           "the server has not finished after %g s; try when its queue is shorter, "
                           "or raise --max-wait",
                           http->max_wait);
    return true;
}

static bool on_tick(void *user, quarry_traffic traffic) {
    transfer *self = user;
    quarry_request *request = self->request;
    double now = seconds_now();
    if (self->failed)
        return false;
    if (request->is_satisfied)
        return now - self->satisfied_at <= closing_seconds;
    if (traffic.sent != self->sent)
        self->last_heard = now;
    self->sent = traffic.sent;
    if (request->file && traffic.to_send > 0)
        request->progress.done = (float)(traffic.sent / traffic.to_send);
    else if (!request->receive && traffic.to_receive > 0)
        request->progress.done = (float)(traffic.received / traffic.to_receive);
    self->failed = !keep_waiting(self, now);
    return !self->failed;
}

static const char *meaning_of(long status) {
    switch (status) {
    case 401:
    case 403:
        return "the server refuses access; a private app needs a valid token in HF_TOKEN";
    case 404:
        return "the server has no such page; check --server, and that a private Space gets a token";
    case 413:
        return "the picture is too large for the server; scale it down to 1024 pixels";
    case 400:
    case 422:
        return "the server rejects the request; its interface may have changed";
    case 429:
        return "the server gets too many requests; try again later";
    case 502:
    case 503:
    case 504:
        return "the server is asleep, starting or down; open it in a browser to wake it, and try "
               "again once it runs";
    default:
        return "the server is failing; try again later";
    }
}

static bool fail_by_status(const transfer *self) {
    const quarry_request *request = self->request;
    const quarry_server *server = self->http->server;
    const char *target = self->exchange.redirect;
    if (target[0])
        return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                           "the server redirects to %s, and redirects are not followed; give the "
                           "app's own address to --server",
                           quarry_server_quote(server, target).text);

    json_t *reply = json_loadb((const char *)request->body.data, request->body.size, 0, NULL);
    quarry_quote detail =
        quarry_server_quote(server, json_string_value(json_object_get(reply, "detail")));
    json_decref(reply);
    const char *meaning = strcasestr(detail.text, "queue is full")
                              ? "the server's queue is full; try again in a few minutes"
                              : meaning_of(request->status);
    return quarry_fail(self->job, QUARRY_SERVER_ERROR, "%s (HTTP %ld%s%s)", meaning,
                       request->status, detail.text[0] ? ": " : "", detail.text);
}

static bool judge(const transfer *self) {
    const char *fault = self->exchange.fault;
    quarry_request *request = self->request;
    if (request->is_satisfied) {
        quarry_recover(self->job);
        return true;
    }
    if (self->failed)
        return false;
    if (request->status >= HTTP_OK && request->status != HTTP_OK)
        return fail_by_status(self);
    if (!fault[0])
        return true;
    request->broke_off = true;
    if (request->status == 0)
        return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                           "the server can't be reached (%s); check --server, and that it is "
                           "running",
                           fault);
    return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                       "the connection broke off (%s); try again later", fault);
}

bool quarry_http_send(quarry_http *http, quarry_request *request, quarry_job *job) {
    double now = seconds_now();
    transfer self = {http, request, job, .started = now, .last_heard = now, .satisfied_at = now};
    self.exchange = (quarry_exchange){
        .url = request->url,
        .json = request->json,
        .file = request->file,
        .file_name = request->file_name,
        .avoids_proxy = http->server->is_local,
        .receive = on_data,
        .tick = on_tick,
        .user = &self,
    };
    const char **header = self.exchange.headers;
    *header++ = "User-Agent: quarry/" QUARRY_VERSION;
    if (request->json)
        *header++ = "Content-Type: application/json";
    char authorization[QUARRY_TOKEN_SIZE + 64];
    if (http->server->token[0] && quarry_server_owns(http->server, request->url)) {
        /* Gradio's own client uses the longer name; others use the shorter. */
        snprintf(authorization, sizeof authorization, "X-HF-Authorization: Bearer %s",
                 http->server->token);
        *header++ = authorization + strlen("X-HF-");
        *header = authorization;
    }
    if (!quarry_transport_exchange(http->transport, &self.exchange, job))
        return false;
    request->status = self.exchange.status;
    return judge(&self);
}
