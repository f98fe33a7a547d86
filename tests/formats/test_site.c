#include "formats/scene/site.h"

#include "support/files.h"

#include <stdio.h>
#include <string.h>

#define SPAN(text)                                                                                 \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static const quarry_site_file runtime[] = {
    {"statue", "index.html", SPAN("data-quarry-page {{title}}|{{alt}}|{{alt_as_code}}|{{other}}")},
    {"statue", "quarry.js", SPAN("statue's script")},
    {"meadow", "quarry-worker.js", SPAN("meadow's script")},
    {0},
};

static quarry_site site_titled(const char *title) {
    return (quarry_site){runtime, "statue", SPAN("scene"), SPAN("poster"), title, "\"&", "", NULL};
}

TEST(words_stay_text_and_only_the_kinds_files_are_written) {
    enter_empty_folder();
    quarry_job job = quarry_default_job();
    quarry_site site = site_titled("<b>{{alt}}");
    assert_ok(quarry_site_write(&site, "site", &job), &job);
    assert_file_holds(
        "site/index.html",
        "data-quarry-page &lt;b&gt;{{alt}}|&quot;&amp;|&amp;quot;&amp;amp;|{{other}}");
    assert_file_holds("site/quarry.js", "statue's script");
    assert_int_equal(count_entries("site"), 5);
}

TEST(the_page_names_its_folder_as_an_address) {
    static const quarry_site_file folder_page[] = {
        {"statue", "index.html", {(const uint8_t *)"{{folder}}", sizeof "{{folder}}" - 1}}, {0}};
    enter_empty_folder();
    quarry_job job = quarry_default_job();
    quarry_site site = site_titled("title");
    site.runtime = folder_page;
    const char *const paths[] = {"my #1: é/", "./my #1: é/.", "my #1: é/../my #1: é"};
    for (size_t i = 0; i < QUARRY_COUNT(paths); i++) {
        assert_ok(quarry_site_write(&site, paths[i], &job), &job);
        assert_file_holds("my #1: é/index.html", "my%20%231%3A%20%C3%A9");
    }
}

TEST(its_own_page_is_replaced_and_another_is_kept) {
    enter_empty_folder();
    quarry_job job = noting_job();
    quarry_site site = site_titled("new");
    save_text("index.html", "my own page");
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    assert_file_holds("index.html", "my own page");
    assert_noted("so it was kept");

    job.force = true;
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    job.force = false;
    site.title = "newer";
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    assert_file_holds("index.html",
                      "data-quarry-page newer|&quot;&amp;|&amp;quot;&amp;amp;|{{other}}");
}

TEST(an_edited_page_is_kept_while_the_rest_is_updated) {
    enter_empty_folder();
    quarry_job job = noting_job();
    quarry_site site = site_titled("title");
    assert_ok(quarry_site_write(&site, "site", &job), &job);
    FILE *page = fopen("site/index.html", "w");
    fputs("data-quarry-page, edited", page);
    fclose(page);
    site.kind = "meadow";
    site.scene = quarry_span_of_text("new scene");
    for (int run = 0; run < 2; run++) {
        assert_ok(quarry_site_write(&site, "site", &job), &job);
        assert_file_holds("site/index.html", "data-quarry-page, edited");
    }
    assert_noted("has been edited");
    assert_file_holds("site/scene.glb", "new scene");
    assert_false(quarry_is_file("site/quarry.js"));
}

TEST(a_page_of_the_last_release_is_replaced_unless_it_was_edited) {
    quarry_job job = quarry_default_job();
    quarry_site site = site_titled("title");
    quarry_bytes page;
    assert_ok(
        quarry_file_read(&page, TESTS_FOLDER "/fixtures/version-1/page.txt", QUARRY_ANY_SIZE, &job),
        &job);
    enter_empty_folder();
    save_bytes("index.html", page.data, page.size);
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    assert_file_holds("index.html",
                      "data-quarry-page title|&quot;&amp;|&amp;quot;&amp;amp;|{{other}}");

    enter_empty_folder();
    strstr((char *)page.data, "<h1>")[strlen("<h1>")] = 'X';
    save_bytes("index.html", page.data, page.size);
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    assert_file_holds("index.html", (char *)page.data);
    quarry_bytes_free(&page);
}

static bool write_beside_another_page(void *context, quarry_job *job) {
    bool ok = quarry_site_write(context, ".", job);
    assert_int_equal(count_entries("."), ok ? 5 : 1);
    return ok;
}

TEST(running_out_of_memory_changes_no_file) {
    enter_empty_folder();
    save_text("index.html", "my own page");
    quarry_site site = site_titled("title");
    assert_survives_no_memory(write_beside_another_page, &site);
    assert_file_holds("index.html", "my own page");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_stay_text_and_only_the_kinds_files_are_written),
        cmocka_unit_test(the_page_names_its_folder_as_an_address),
        cmocka_unit_test(its_own_page_is_replaced_and_another_is_kept),
        cmocka_unit_test(an_edited_page_is_kept_while_the_rest_is_updated),
        cmocka_unit_test(a_page_of_the_last_release_is_replaced_unless_it_was_edited),
        cmocka_unit_test(running_out_of_memory_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
