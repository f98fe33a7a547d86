#include "jobs/generate/queue.h"

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void set_stage(quarry_queued_call *call, const char *detail, double done) {
    quarry_http_progress *progress = &call->request->progress;
    snprintf(progress->stage, sizeof progress->stage, "%s%s%.60s", call->stage,
             detail[0] ? ": " : "", detail);
    progress->done = glm_clamp_zo((float)done);
}

static void show_place(quarry_queued_call *call, const json_t *event, quarry_job *job) {
    json_int_t ahead = json_integer_value(json_object_get(event, "rank"));
    set_stage(call, "in the queue", 0.0);
    /* Every call is first in the queue for a moment, which is no news. */
    if (ahead <= 0 || ahead > INT32_MAX || ahead + 1 == call->place)
        return;
    call->place = ahead + 1;
    double length = fmax(number_in(event, "queue_size"), (double)call->place);
    double seconds = number_in(event, "rank_eta");
    if (seconds >= 1.0)
        quarry_note(job, "Place %lld of %.0f in the queue, about %.0f s to wait.", call->place,
                    length, seconds);
    else
        quarry_note(job, "Place %lld of %.0f in the queue.", call->place, length);
}

/* Bars nest, and the last is the innermost. It has a share, or counts steps. */
static void show_progress(quarry_queued_call *call, const json_t *event) {
    const json_t *bars = json_object_get(event, "progress_data");
    const json_t *bar = json_array_get(bars, json_array_size(bars) - 1);
    double length = number_in(bar, "length");
    double done = length > 0.0 ? number_in(bar, "index") / length : number_in(bar, "progress");
    set_stage(call, quarry_server_quote(call->server, quarry_json_text(bar, "desc")).text, done);
}

static bool is_about_quota(const char *words) {
    return strcasestr(words, "quota") || strcasestr(words, "ZeroGPU") ||
           strcasestr(words, "GPU duration");
}

static bool fail_in_words(const quarry_queued_call *call, const char *title, const char *words,
                          quarry_job *job) {
    bool is_quota = is_about_quota(words) || is_about_quota(title);
    quarry_quote quote = quarry_server_quote(call->server, words[0] || !is_quota ? words : title);
    if (is_quota)
        return quarry_fail(
            job, QUARRY_SERVER_ERROR,
            "the server refuses for lack of GPU quota: \"%s\". You can %s, wait for the quota to "
            "renew, or run TRELLIS.2 on a GPU or a Space of your own and name it with --server",
            quote.text,
            call->server->token[0] ? "use a paid account" : "sign in by setting HF_TOKEN");
    if (quote.text[0])
        return quarry_fail(job, QUARRY_SERVER_ERROR, "the server failed while %s: \"%s\"",
                           call->stage, quote.text);
    return quarry_fail(job, QUARRY_SERVER_ERROR,
                       "the server failed while %s, and gives no reason; its own log has one. Try "
                       "another picture or a lower --resolution",
                       call->stage);
}

static bool on_event(void *user, json_t *event, quarry_job *job) {
    quarry_queued_call *call = user;
    const char *kind = quarry_json_text(event, "msg");
    const char *id = quarry_json_text(event, "event_id");
    if (call->completion || (id[0] && strcmp(id, call->event_id) != 0))
        return true;

    if (strcmp(kind, "estimation") == 0) {
        show_place(call, event, job);
    } else if (strcmp(kind, "process_starts") == 0) {
        set_stage(call, "", 0.0);
    } else if (strcmp(kind, "progress") == 0) {
        show_progress(call, event);
    } else if (strcmp(kind, "log") == 0) {
        const char *words = quarry_json_text(event, "log");
        quarry_note(job, "The server says: %s", quarry_server_quote(call->server, words).text);
    } else if (strcmp(kind, "process_completed") == 0) {
        /* Reading goes on to the end: dropping a stream cancels the session's next call too. */
        call->completion = json_incref(event);
        call->request->is_satisfied = true;
    } else if (strcmp(kind, "unexpected_error") == 0) {
        return fail_in_words(call, "", quarry_json_text(event, "message"), job);
    } else if (strcmp(kind, "close_stream") == 0) {
        return quarry_fail(job, QUARRY_SERVER_ERROR,
                           "the event stream is broken: it closed with no result; try again later");
    }
    return true;
}

static bool on_bytes(void *user, const void *data, size_t size, quarry_job *job) {
    quarry_queued_call *call = user;
    return quarry_event_stream_feed(&call->stream, data, size, job);
}

void quarry_queued_call_listen(quarry_queued_call *call) {
    call->stream = (quarry_event_stream){.handle = on_event, .user = call};
    call->request->receive = on_bytes;
    call->request->user = call;
    set_stage(call, "", 0.0);
}

json_t *quarry_queued_call_results(const quarry_queued_call *call, quarry_job *job) {
    const json_t *output = json_object_get(call->completion, "output");
    if (!json_is_true(json_object_get(call->completion, "success"))) {
        const char *title = quarry_json_text(call->completion, "title");
        fail_in_words(call, title[0] ? title : quarry_json_text(output, "title"),
                      quarry_json_text(output, "error"), job);
        return NULL;
    }
    json_t *results = json_object_get(output, "data");
    if (json_is_array(results))
        return json_incref(results);
    quarry_fail(job, QUARRY_SERVER_ERROR,
                "the job was cancelled on the server while %s; try again later", call->stage);
    return NULL;
}

void quarry_queued_call_release(quarry_queued_call *call) {
    quarry_event_stream_release(&call->stream);
    json_decref(call->completion);
    call->completion = NULL;
}
