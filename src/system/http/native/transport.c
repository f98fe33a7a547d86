#include "system/http/transport.h"

#include <curl/curl.h>
#include <stdio.h>

static bool copy_part(char *part, size_t size, CURLU *url, CURLUPart which) {
    char *text = NULL;
    bool ok = curl_url_get(url, which, &text, CURLU_DEFAULT_PORT) == CURLUE_OK;
    if (ok)
        ok = (size_t)snprintf(part, size, "%s", text) < size;
    curl_free(text);
    return ok;
}

bool quarry_url_split(quarry_url *parts, const char *text, bool with_path) {
    *parts = (quarry_url){0};
    CURLU *url = curl_url();
    bool ok = url && curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK &&
              copy_part(parts->scheme, sizeof parts->scheme, url, CURLUPART_SCHEME) &&
              copy_part(parts->host, sizeof parts->host, url, CURLUPART_HOST) &&
              copy_part(parts->port, sizeof parts->port, url, CURLUPART_PORT) &&
              (!with_path || copy_part(parts->path, sizeof parts->path, url, CURLUPART_PATH));
    char user[QUARRY_URL_SIZE];
    parts->has_login = ok && copy_part(user, sizeof user, url, CURLUPART_USER);
    curl_url_cleanup(url);
    return ok;
}

quarry_transport *quarry_transport_open(quarry_job *job) {
    CURL *curl = curl_easy_init();
    if (curl && curl_easy_setopt(curl, CURLOPT_COOKIEFILE, "") == CURLE_OK)
        return curl;
    curl_easy_cleanup(curl);
    quarry_fail_memory(job);
    return NULL;
}

void quarry_transport_close(quarry_transport *transport) {
    curl_easy_cleanup(transport);
}

typedef struct {
    CURL *curl;
    quarry_exchange *exchange;
} transfer;

static size_t on_data(char *data, size_t item_size, size_t count, void *user) {
    const transfer *self = user;
    size_t size = item_size * count;
    curl_easy_getinfo(self->curl, CURLINFO_RESPONSE_CODE, &self->exchange->status);
    return self->exchange->receive(self->exchange->user, data, size) ? size : 0;
}

static int on_tick(void *user, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                   curl_off_t sent) {
    const transfer *self = user;
    quarry_traffic traffic = {(double)sent, (double)to_send, (double)received, (double)to_receive};
    return !self->exchange->tick(self->exchange->user, traffic);
}

static bool make_headers(struct curl_slist **headers, const quarry_exchange *exchange) {
    for (const char *const *line = exchange->headers; *line; line++) {
        struct curl_slist *longer = curl_slist_append(*headers, *line);
        if (!longer)
            return false;
        *headers = longer;
    }
    return true;
}

static bool make_form(curl_mime **form, const transfer *self) {
    const quarry_bytes *file = self->exchange->file;
    if (!file)
        return true;
    *form = curl_mime_init(self->curl);
    curl_mimepart *part = *form ? curl_mime_addpart(*form) : NULL;
    return part && curl_mime_name(part, "files") == CURLE_OK &&
           curl_mime_filename(part, self->exchange->file_name) == CURLE_OK &&
           curl_mime_data(part, (const char *)file->data, file->size) == CURLE_OK;
}

/* Sets all that differs between requests: resetting the handle leaks in libcurl 7.88. */
static void configure(CURL *curl, transfer *self) {
    const quarry_exchange *exchange = self->exchange;
    curl_easy_setopt(curl, CURLOPT_URL, exchange->url);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, self);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_data);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, self);
    if (exchange->avoids_proxy)
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    /* Even if NULL, or libcurl would read the last request's text, which is freed. */
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, exchange->json);
    if (!exchange->json)
        curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    /* libcurl posts again by itself when a reused connection dies: that could pay twice. */
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, (long)(exchange->json != NULL));
}

static void record_outcome(CURL *curl, CURLcode code, quarry_exchange *exchange) {
    const char *target = NULL;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &exchange->status);
    curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &target);
    if (target)
        snprintf(exchange->redirect, sizeof exchange->redirect, "%s", target);
    if (code != CURLE_OK)
        snprintf(exchange->fault, sizeof exchange->fault, "%s", curl_easy_strerror(code));
}

bool quarry_transport_exchange(quarry_transport *transport, quarry_exchange *exchange,
                               quarry_job *job) {
    transfer self = {transport, exchange};
    struct curl_slist *headers = NULL;
    curl_mime *form = NULL;
    bool ok = make_headers(&headers, exchange) && make_form(&form, &self);
    if (ok) {
        configure(self.curl, &self);
        curl_easy_setopt(self.curl, CURLOPT_HTTPHEADER, headers);
        if (form)
            curl_easy_setopt(self.curl, CURLOPT_MIMEPOST, form);
        record_outcome(self.curl, curl_easy_perform(self.curl), exchange);
    }
    curl_slist_free_all(headers);
    curl_mime_free(form);
    return ok || quarry_fail_memory(job);
}
