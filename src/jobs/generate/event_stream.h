/* Server-sent events whose data is one JSON object each, read from bytes as they arrive. */
#pragma once

#include "base/bytes.h"

#include <jansson.h>

/* TRELLIS.2 sends its previews, a few megabytes of them, as one event. */
enum {
    QUARRY_MOST_EVENT_BYTES = 64 << 20
};

/* The event is borrowed. Return false, having failed the job, to stop. */
typedef bool quarry_event_fn(void *user, json_t *event, quarry_job *job);

/* Starts as {.handle = ..., .user = ...}. */
typedef struct {
    quarry_event_fn *handle;
    void *user;
    quarry_bytes line, data;
    bool after_return; /* so that a CR LF cut in two is still one line end */
} quarry_event_stream;

/* The same events come out however the bytes are cut up. Fails with QUARRY_SERVER_ERROR. */
bool quarry_event_stream_feed(quarry_event_stream *stream, const void *bytes, size_t size,
                              quarry_job *job);

void quarry_event_stream_release(quarry_event_stream *stream);
