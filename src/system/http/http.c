#include "system/http/http.h"

#include <curl/curl.h>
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
    curl_off_t sent;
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
    http->curl = curl_easy_init();
    bool ok = http->curl && curl_easy_setopt(http->curl, CURLOPT_COOKIEFILE, "") == CURLE_OK;
    return ok || quarry_fail_memory(job);
}

void quarry_http_close(quarry_http *http) {
    if (http->curl)
        curl_easy_cleanup(http->curl);
    http->curl = NULL;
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

static size_t on_data(char *data, size_t item_size, size_t count, void *user) {
    transfer *self = user;
    size_t size = item_size * count;
    self->last_heard = seconds_now();
    self->received += size;
    curl_easy_getinfo(self->http->curl, CURLINFO_RESPONSE_CODE, &self->request->status);
    self->failed = !take(self, data, size);
    if (!self->request->is_satisfied)
        self->satisfied_at = self->last_heard;
    bool has_enough = self->request->status != HTTP_OK && self->received > MOST_REFUSAL_BYTES;
    return self->failed || has_enough ? 0 : size;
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

/* libcurl calls this about once a second, and more often while bytes move. */
static int on_tick(void *user, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                   curl_off_t sent) {
    transfer *self = user;
    quarry_request *request = self->request;
    double now = seconds_now();
    if (self->failed)
        return 1;
    if (request->is_satisfied)
        return now - self->satisfied_at > closing_seconds;
    if (sent != self->sent)
        self->last_heard = now;
    self->sent = sent;
    if (request->file && to_send > 0)
        request->progress.done = (float)sent / (float)to_send;
    else if (!request->receive && to_receive > 0)
        request->progress.done = (float)received / (float)to_receive;
    self->failed = !keep_waiting(self, now);
    return self->failed;
}

static bool add_header(struct curl_slist **headers, const char *name, const char *value) {
    char line[QUARRY_TOKEN_SIZE + 64];
    snprintf(line, sizeof line, "%s %s", name, value);
    struct curl_slist *longer = curl_slist_append(*headers, line);
    if (longer)
        *headers = longer;
    return longer != NULL;
}

static bool make_headers(struct curl_slist **headers, const transfer *self) {
    const quarry_server *server = self->http->server;
    if (self->request->json && !add_header(headers, "Content-Type:", "application/json"))
        return false;
    if (!server->token[0] || !quarry_server_owns(server, self->request->url))
        return true;
    /* Gradio's own client uses the second; others use the first. */
    return add_header(headers, "Authorization: Bearer", server->token) &&
           add_header(headers, "X-HF-Authorization: Bearer", server->token);
}

static bool make_form(curl_mime **form, const transfer *self) {
    const quarry_request *request = self->request;
    if (!request->file)
        return true;
    *form = curl_mime_init(self->http->curl);
    curl_mimepart *part = *form ? curl_mime_addpart(*form) : NULL;
    return part && curl_mime_name(part, "files") == CURLE_OK &&
           curl_mime_filename(part, request->file_name) == CURLE_OK &&
           curl_mime_data(part, (const char *)request->file->data, request->file->size) == CURLE_OK;
}

/* Sets all that differs between requests: resetting the handle leaks in libcurl 7.88. */
static void configure(CURL *curl, transfer *self) {
    const quarry_request *request = self->request;
    curl_easy_setopt(curl, CURLOPT_URL, request->url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "quarry/" QUARRY_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, self);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_data);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, self);
    if (self->http->server->is_local)
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    /* Even if NULL, or libcurl would read the last request's text, which is freed. */
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->json);
    if (!request->json)
        curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    /* libcurl posts again by itself when a reused connection dies: that could pay twice. */
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, (long)(request->json != NULL));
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
    const char *target = NULL;
    curl_easy_getinfo(self->http->curl, CURLINFO_REDIRECT_URL, &target);
    if (target)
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

static bool judge(const transfer *self, CURLcode code) {
    quarry_request *request = self->request;
    if (request->is_satisfied) {
        quarry_recover(self->job);
        return true;
    }
    if (self->failed)
        return false;
    if (request->status >= HTTP_OK && request->status != HTTP_OK)
        return fail_by_status(self);
    if (code == CURLE_OK)
        return true;
    request->broke_off = true;
    if (request->status == 0)
        return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                           "the server can't be reached (%s); check --server, and that it is "
                           "running",
                           curl_easy_strerror(code));
    return quarry_fail(self->job, QUARRY_SERVER_ERROR,
                       "the connection broke off (%s); try again later", curl_easy_strerror(code));
}

bool quarry_http_send(quarry_http *http, quarry_request *request, quarry_job *job) {
    double now = seconds_now();
    transfer self = {http, request, job, .started = now, .last_heard = now, .satisfied_at = now};
    struct curl_slist *headers = NULL;
    curl_mime *form = NULL;
    bool ok = (make_headers(&headers, &self) && make_form(&form, &self)) || quarry_fail_memory(job);
    if (ok) {
        configure(http->curl, &self);
        curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, headers);
        if (form)
            curl_easy_setopt(http->curl, CURLOPT_MIMEPOST, form);
        CURLcode code = curl_easy_perform(http->curl);
        curl_easy_getinfo(http->curl, CURLINFO_RESPONSE_CODE, &request->status);
        ok = judge(&self, code);
    }
    curl_slist_free_all(headers);
    curl_mime_free(form);
    return ok;
}
