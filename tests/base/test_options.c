#include "base/options.h"
#include "formats/scene/recipe.h"
#include "support/check.h"

#include <math.h>
#include <string.h>

typedef struct {
    bool rigid;
    int count;
    uint32_t seed;
    float moss;
    quarry_numbers turn, tint;
    int width, height;
    int kind;
    uint32_t moves;
    const char *title, *picture;
    quarry_text_list spots;
} sample_def;

#define MEMBER(name) offsetof(sample_def, name)

static const quarry_option table[] = {
    {"rigid", QUARRY_OPTION_FLAG, MEMBER(rigid), .help = ""},
    {"count", QUARRY_OPTION_INTEGER, MEMBER(count), "3", .min = 1, .max = 9, .why = "it grows"},
    {"seed", QUARRY_OPTION_SEED, MEMBER(seed), "1", .help = ""},
    {"moss", QUARRY_OPTION_NUMBER, MEMBER(moss), .max = 1},
    {"turn", QUARRY_OPTION_NUMBERS, MEMBER(turn), .count = 3},
    {"tint", QUARRY_OPTION_COLOR, MEMBER(tint), .help = ""},
    {"size", QUARRY_OPTION_SIZE, MEMBER(width), "4x3", .min = 1, .max = 100},
    {"kind", QUARRY_OPTION_CHOICE, MEMBER(kind), "slab", .choices = "boulder|slab"},
    {"moves", QUARRY_OPTION_SET, MEMBER(moves), "smoke", .choices = "drift|smoke|shards"},
    {"title", QUARRY_OPTION_TEXT, MEMBER(title), .help = ""},
    {"picture", QUARRY_OPTION_PATH, MEMBER(picture), .help = ""},
    {"spots", QUARRY_OPTION_LIST, MEMBER(spots), .help = ""},
    {0},
};

static sample_def def;
static const quarry_option_group groups[] = {{table, &def}, {0}};
static quarry_job job;
static quarry_scratch texts;

static int start(void **state __attribute__((unused))) {
    job = quarry_default_job();
    quarry_scratch_free(&texts);
    quarry_options_reset(table, &def);
    return 0;
}

static bool set(const char *name, const char *text) {
    void *found;
    const quarry_option *option = quarry_option_find(groups, name, &found);
    return quarry_option_set(option, found, text, &job);
}

static bool apply(const char *json) {
    return quarry_recipe_apply(groups, json, strlen(json), "art/", &texts, &job);
}

TEST(defaults_come_from_the_table) {
    assert_int_equal(def.count, 3);
    assert_int_equal(def.height, 3);
    assert_int_equal(def.kind, 1);
    assert_int_equal(def.moves, 2);
    assert_true(isnan(def.moss));
    assert_ok(quarry_options_check(table, &def, &job), &job);
}

TEST(values_are_read_as_people_type_them) {
    assert_ok(set("kind", "Boulder") && set("moves", "SHARDS, drift") && set("tint", "#F80") &&
                  set("turn", "1, -2.5 ,3e1") && set("seed", "4294967295") && set("size", "64X48"),
              &job);
    assert_int_equal(def.kind, 0);
    assert_int_equal(def.moves, 5);
    assert_near(def.tint.values[1], 0x88 / 255.0, 1e-6);
    assert_near(def.turn.values[2], 30.0, 0.0);
    assert_int_equal(def.seed, UINT32_MAX);
    assert_int_equal(def.width * def.height, 64 * 48);
}

TEST(a_refusal_names_the_option_and_its_range) {
    assert_fails(set("count", "10"), &job, QUARRY_BAD_OPTION,
                 "--count takes a whole number from 1 to 9, not \"10\": it grows");
    const char *bad[][2] = {
        {"count", "2.5"}, {"count", "auto"},       {"seed", "-1"},   {"seed", "4294967296"},
        {"moss", "nan"},  {"moss", "0,5"},         {"turn", "1,2"},  {"turn", "1,2,1e99"},
        {"tint", "#12"},  {"size", "64"},          {"size", "64x0"}, {"kind", "sla"},
        {"moves", ""},    {"moves", "smoke,fire"},
    };
    for (size_t i = 0; i < QUARRY_COUNT(bad); i++)
        assert_fails(set(bad[i][0], bad[i][1]), &job, QUARRY_BAD_OPTION, bad[i][0]);
}

TEST(a_definition_filled_by_a_program_is_checked) {
    def.kind = 2;
    assert_fails(quarry_options_check(table, &def, &job), &job, QUARRY_BAD_OPTION, "boulder, slab");
}

TEST(a_written_recipe_reads_back_the_same) {
    assert_ok(set("rigid", "true") && set("moss", "0.123456789") && set("turn", "0.1,2,-3") &&
                  set("tint", "#102030") && set("moves", "none") && set("title", "\"<é>\"") &&
                  set("picture", "/home/me/a.png") && set("spots", "neck,1") && set("spots", "2"),
              &job);
    sample_def before = def;
    char *recipe = quarry_recipe_write(groups, &job);
    assert_null(strstr(recipe, "/home"));

    quarry_options_reset(table, &def);
    assert_ok(apply(recipe), &job);
    assert_true(def.rigid && def.moss == before.moss && def.moves == 0);
    assert_memory_equal(&def.turn, &before.turn, sizeof def.turn);
    assert_memory_equal(&def.tint, &before.tint, sizeof def.tint);
    assert_string_equal(def.title, before.title);
    assert_string_equal(def.picture, "art/a.png");
    assert_int_equal(def.spots.count, 2);
    quarry_free(recipe);
}

TEST(a_recipe_may_be_saved_on_windows) {
    assert_ok(apply("\xef\xbb\xbf{\r\n\"moves\": [\"drift\"],\r\n\"spots\": [[1, 2]]}\r\n"), &job);
    assert_int_equal(def.moves, 1);
    assert_string_equal(def.spots.items[0], "1,2");
}

TEST(a_bad_recipe_names_its_fault) {
    assert_fails(apply("{\"sede\": 2}"), &job, QUARRY_BAD_FILE, "did you mean \"seed\"");
    assert_fails(apply("{\"count\": 99}"), &job, QUARRY_BAD_FILE, "from 1 to 9");
    assert_fails(apply("{\"count\": {}}"), &job, QUARRY_BAD_FILE, "count");
    assert_fails(apply("{\"seed\": 1,\n\"seed\": 2}"), &job, QUARRY_BAD_FILE, "line 2");
    assert_fails(apply("[]"), &job, QUARRY_BAD_FILE, "object");
    assert_fails(apply("{\"new\": 1, \"version\": 2}"), &job, QUARRY_UNSUPPORTED, "newer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(defaults_come_from_the_table, start),
        cmocka_unit_test_setup(values_are_read_as_people_type_them, start),
        cmocka_unit_test_setup(a_refusal_names_the_option_and_its_range, start),
        cmocka_unit_test_setup(a_definition_filled_by_a_program_is_checked, start),
        cmocka_unit_test_setup(a_written_recipe_reads_back_the_same, start),
        cmocka_unit_test_setup(a_recipe_may_be_saved_on_windows, start),
        cmocka_unit_test_setup(a_bad_recipe_names_its_fault, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
