#include "formats/scene/site.h"

#include "support/files.h"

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
    return (quarry_site){runtime, "statue", SPAN("scene"), SPAN("poster"), title, "\"&", ""};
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
    assert_int_equal(count_entries("site"), 4);
}

TEST(its_own_page_is_replaced_and_another_is_kept) {
    enter_empty_folder();
    quarry_job job = noting_job();
    quarry_site site = site_titled("new");
    save_text("index.html", "my own page");
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    assert_file_holds("index.html", "my own page");
    assert_noted("so it was kept");

    save_text("index.html", "data-quarry-page old");
    assert_ok(quarry_site_write(&site, ".", &job), &job);
    assert_file_holds("index.html",
                      "data-quarry-page new|&quot;&amp;|&amp;quot;&amp;amp;|{{other}}");
}

static bool write_beside_another_page(void *context, quarry_job *job) {
    bool ok = quarry_site_write(context, ".", job);
    assert_int_equal(count_entries("."), ok ? 4 : 1);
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
        cmocka_unit_test(its_own_page_is_replaced_and_another_is_kept),
        cmocka_unit_test(running_out_of_memory_changes_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
