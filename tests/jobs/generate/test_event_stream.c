#include "jobs/generate/event_stream.h"
#include "support/check.h"

#include <string.h>

static bool collect(void *events, json_t *event, quarry_job *job) {
    return json_array_append(events, event) == 0 || quarry_fail_memory(job);
}

static bool read_in_pieces(json_t *events, const char *text, size_t piece, quarry_job *job) {
    quarry_event_stream stream = {.handle = collect, .user = events};
    bool ok = true;
    for (size_t left = strlen(text); ok && left > 0;) {
        size_t size = piece < left ? piece : left;
        ok = quarry_event_stream_feed(&stream, text, size, job);
        text += size;
        left -= size;
    }
    quarry_event_stream_release(&stream);
    return ok;
}

static const char mixed_stream[] = ": a comment\n\n"
                                   "data: {\"n\": 1}\n\n"
                                   "event: other\r\ndata:{\"n\":\r\ndata: 2}\r\n\r\n"
                                   "data: {\"n\": 3}\r\r"
                                   "data: {\"n\": \"never ended\"}\n";

TEST(events_do_not_depend_on_line_ends_or_on_how_bytes_arrive) {
    quarry_job job = quarry_default_job();
    json_t *expected = json_pack("[{s:i}, {s:i}, {s:i}]", "n", 1, "n", 2, "n", 3);
    for (size_t piece = 1; piece < sizeof mixed_stream; piece++) {
        json_t *events = json_array();
        assert_ok(read_in_pieces(events, mixed_stream, piece, &job), &job);
        assert_true(json_equal(events, expected));
        json_decref(events);
    }
    json_decref(expected);
}

TEST(data_that_is_no_json_object_is_refused) {
    quarry_job job = quarry_default_job();
    const char *streams[] = {"data: {\"msg\": \n\n", "data: [1]\n\n", "data: <html>\n\n"};
    for (size_t i = 0; i < QUARRY_COUNT(streams); i++)
        assert_fails(read_in_pieces(NULL, streams[i], 64, &job), &job, QUARRY_SERVER_ERROR,
                     "broken");
}

static bool read_mixed_stream(void *events, quarry_job *job) {
    return read_in_pieces(events, mixed_stream, 7, job);
}

TEST(running_out_of_memory_leaks_nothing) {
    json_t *events = json_array();
    assert_survives_no_memory(read_mixed_stream, events);
    json_decref(events);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_do_not_depend_on_line_ends_or_on_how_bytes_arrive),
        cmocka_unit_test(data_that_is_no_json_object_is_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
