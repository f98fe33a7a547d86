/* What the events of Gradio's queue mean for one call: its place, its progress and its outcome. */
#pragma once

#include "jobs/generate/event_stream.h"
#include "system/http/http.h"

/* Starts with the first four members filled in. */
typedef struct {
    const quarry_server *server;
    const char *event_id;
    const char *stage;
    quarry_request *request;

    quarry_event_stream stream;
    json_int_t place;   /* the last that was told to the user */
    json_t *completion; /* the event that ended the call, once it has come */
} quarry_queued_call;

/* Makes the request hand its reply to the call. */
void quarry_queued_call_listen(quarry_queued_call *call);

/* The array of a completed call's results, which the caller owns; or NULL, with the reason. */
json_t *quarry_queued_call_results(const quarry_queued_call *call, quarry_job *job);

void quarry_queued_call_release(quarry_queued_call *call);

/* An object's string, or "". */
static inline const char *quarry_json_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
