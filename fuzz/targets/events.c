#include "support.h"

#include "jobs/generate/event_stream.h"

static bool count_event(void *user, json_t *event, quarry_job *job) {
    (void)job;
    REQUIRE(json_is_object(event));
    ++*(size_t *)user;
    return true;
}

static bool feed(size_t *events, quarry_span bytes, size_t piece, quarry_job *job) {
    quarry_event_stream stream = {.handle = count_event, .user = events};
    bool ok = true;
    for (size_t at = 0; ok && at < bytes.size; at += piece) {
        size_t left = bytes.size - at;
        ok = quarry_event_stream_feed(&stream, bytes.data + at, left < piece ? left : piece, job);
    }
    quarry_event_stream_release(&stream);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    size_t at_once = 0;
    size_t in_pieces = 0;
    bool ok = feed(&at_once, (quarry_span){data, size}, size, &job);
    REQUIRE(feed(&in_pieces, (quarry_span){data, size}, 1 + size % 3, &job) == ok);
    REQUIRE(in_pieces == at_once);
    return fuzz_end(ok, &job);
}
