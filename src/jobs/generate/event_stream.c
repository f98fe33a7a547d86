#include "jobs/generate/event_stream.h"

#include "formats/common/json.h"

#include <string.h>

static const char data_field[] = "data:";

static bool dispatch(quarry_event_stream *stream, quarry_job *job) {
    if (stream->data.size == 0)
        return true;
    json_t *event = quarry_json_parse(quarry_span_of(&stream->data), 0, NULL);
    stream->data.size = 0;
    bool ok = json_is_object(event)
                  ? stream->handle(stream->user, event, job)
                  : quarry_fail(job, QUARRY_SERVER_ERROR,
                                "the event stream is broken: an event is not a JSON object");
    json_decref(event);
    return ok;
}

/* A blank line ends an event. Comments and the other fields mean nothing to Gradio's queue. */
static bool end_line(quarry_event_stream *stream, quarry_job *job) {
    size_t size = stream->line.size, field_size = sizeof data_field - 1;
    stream->line.size = 0;
    if (size == 0)
        return dispatch(stream, job);
    if (size < field_size || memcmp(stream->line.data, data_field, field_size) != 0)
        return true;
    const uint8_t *value = stream->line.data + field_size;
    return quarry_bytes_append(&stream->data, value, size - field_size, job) &&
           quarry_bytes_append(&stream->data, "\n", 1, job);
}

static bool extend_line(quarry_event_stream *stream, const char *text, size_t size,
                        quarry_job *job) {
    if (stream->data.size + stream->line.size + size > QUARRY_MOST_EVENT_BYTES)
        return quarry_fail(job, QUARRY_SERVER_ERROR,
                           "the event stream is endless: one event is over %d MB",
                           QUARRY_MOST_EVENT_BYTES >> 20);
    return size == 0 || quarry_bytes_append(&stream->line, text, size, job);
}

bool quarry_event_stream_feed(quarry_event_stream *stream, const void *bytes, size_t size,
                              quarry_job *job) {
    const char *text = bytes;
    size_t start = 0;
    for (size_t i = 0; i < size; i++) {
        bool ends_pair = stream->after_return && text[i] == '\n';
        stream->after_return = text[i] == '\r';
        if (text[i] != '\r' && text[i] != '\n')
            continue;
        if (!ends_pair &&
            !(extend_line(stream, text + start, i - start, job) && end_line(stream, job)))
            return false;
        start = i + 1;
    }
    return start == size || extend_line(stream, text + start, size - start, job);
}

void quarry_event_stream_release(quarry_event_stream *stream) {
    quarry_bytes_free(&stream->line);
    quarry_bytes_free(&stream->data);
}
