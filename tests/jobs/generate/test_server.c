/* These only read names: no test here opens a connection. */
#include "support/check.h"
#include "system/http/server.h"

#include <stdlib.h>
#include <string.h>

static quarry_server located(const char *name) {
    quarry_job job = quarry_default_job();
    quarry_server server;
    assert_ok(quarry_server_locate(&server, name, &job), &job);
    return server;
}

TEST(a_space_and_a_url_have_one_spelling) {
    const char *cases[][2] = {
        {"microsoft/TRELLIS.2", "https://microsoft-trellis-2.hf.space"},
        {"Some-One/my_copy/", "https://some-one-my-copy.hf.space"},
        {"https://huggingface.co/spaces/owner/App.2", "https://owner-app-2.hf.space"},
        {"HTTPS://owner-app.hf.space:443/?view=api", "https://owner-app.hf.space"},
        {"http://127.0.0.1:7860/", "http://127.0.0.1:7860"},
        {"http://[::1]:7860/apps/trellis//", "http://[::1]:7860/apps/trellis"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++) {
        quarry_server server = located(cases[i][0]);
        assert_string_equal(server.url, cases[i][1]);
    }
}

TEST(other_names_are_refused) {
    quarry_job job = quarry_default_job();
    quarry_server server;
    const char *names[] = {"",      "localhost:7860",  "gpu.example/app",   "owner/",
                           "a/b/c", "file:///tmp/app", "ftp://gpu.example", "owner/name#x"};
    for (size_t i = 0; i < QUARRY_COUNT(names); i++)
        assert_fails(quarry_server_locate(&server, names[i], &job), &job, QUARRY_BAD_OPTION,
                     "owner/name");
    assert_fails(quarry_server_locate(&server, "https://a.hf.space:secret@gpu.example", &job), &job,
                 QUARRY_BAD_OPTION, "no name or password");
}

static bool gets_token(const char *name, bool is_trusted) {
    quarry_job job = quarry_default_job();
    quarry_server server = located(name);
    assert_ok(quarry_server_find_token(&server, is_trusted, &job), &job);
    return strcmp(server.token, "hf_test") == 0;
}

TEST(the_token_is_for_hugging_face_over_https_unless_given_explicitly) {
    setenv("HF_TOKEN", " hf_test\r\n", 1);
    assert_true(gets_token("owner/name", false));
    assert_true(gets_token("https://OWNER-NAME.HF.SPACE", false));
    const char *others[] = {"http://owner-name.hf.space",     "https://owner-hf.space",
                            "https://a.hf.space.gpu.example", "https://gpu.example/a.hf.space",
                            "https://gpu.example#.hf.space",  "https://nothuggingface.co",
                            "https://gpu.example?a.hf.space", "http://127.0.0.1:7860"};
    for (size_t i = 0; i < QUARRY_COUNT(others); i++) {
        assert_false(gets_token(others[i], false));
        assert_true(gets_token(others[i], true));
    }
}

TEST(a_token_cannot_add_a_header) {
    quarry_job job = quarry_default_job();
    quarry_server server = located("owner/name");
    setenv("HF_TOKEN", "hf_test\r\nHost: gpu.example", 1);
    assert_false(quarry_server_find_token(&server, false, &job));
    assert_null(strstr(job.message, "hf_test"));
    assert_string_equal(server.token, "");
}

TEST(a_server_owns_its_own_scheme_host_and_port_alone) {
    quarry_server server = located("owner/name");
    assert_true(quarry_server_owns(&server, "https://owner-name.hf.space:443/file=a.glb"));
    const char *others[] = {"http://owner-name.hf.space/a",
                            "https://other-name.hf.space/a",
                            "https://owner-name.hf.space:8443/a",
                            "/a",
                            "",
                            "https://owner-name.hf.space@gpu.example/a"};
    for (size_t i = 0; i < QUARRY_COUNT(others); i++)
        assert_false(quarry_server_owns(&server, others[i]));
}

TEST(a_servers_words_lose_markup_control_characters_and_the_token) {
    quarry_server server = {.token = "hf_test"};
    quarry_quote quote =
        quarry_server_quote(&server, "<b>5s</b> <\n 60s\x1b\xc2\x9b for <a href='x'>hf_test</a>\n");
    assert_string_equal(quote.text, "5s < 60s for (your token)");

    char accents[2001] = "";
    for (size_t i = 0; i + 1 < sizeof accents; i++)
        accents[i] = "\xc3\xa9"[i % 2];
    quote = quarry_server_quote(&server, accents);
    assert_in_range(strlen(quote.text), 300, sizeof quote.text - 1);
    assert_int_equal(strlen(quote.text) % 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_space_and_a_url_have_one_spelling),
        cmocka_unit_test(other_names_are_refused),
        cmocka_unit_test(the_token_is_for_hugging_face_over_https_unless_given_explicitly),
        cmocka_unit_test(a_token_cannot_add_a_header),
        cmocka_unit_test(a_server_owns_its_own_scheme_host_and_port_alone),
        cmocka_unit_test(a_servers_words_lose_markup_control_characters_and_the_token),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
