/* The rules that tell an inlay's outline, each on a flat slab that shows little else. */
#include "statue/trace/inlays.h"
#include "support/check.h"

enum {
    SIDE = 256,
    MARGIN = 16, /* of backdrop round the slab */
};
static const float BLACK = 0.03f, STONE = 0.75f;

typedef struct {
    int left, top, width, height;
} box;

/* Tones run from 0 on obsidian to 1 on the stone. */
typedef struct {
    box place;
    float tone;
    int fade; /* pixels over which its right side turns into stone */
} patch;

static quarry_scratch scratch;

static patch toned(box place, float tone) {
    return (patch){.place = place, .tone = tone};
}

static patch black(box place) {
    return toned(place, 0.0f);
}

static bool holds(box place, int x, int y) {
    return x >= place.left && x < place.left + place.width && y >= place.top &&
           y < place.top + place.height;
}

static quarry_gbuffer slab(quarry_job *job) {
    quarry_gbuffer gbuffer = {.width = SIDE, .height = SIDE, .neck_row = 1};
    gbuffer.normals = quarry_scratch_alloc(&scratch, (size_t)SIDE * SIDE, sizeof(vec3s), job);
    assert_ok(gbuffer.normals &&
                  quarry_scratch_byte_image(&scratch, &gbuffer.cover, SIDE, SIDE, job) &&
                  quarry_scratch_float_image(&scratch, &gbuffer.depth, SIDE, SIDE, job) &&
                  quarry_scratch_float_image(&scratch, &gbuffer.ao, SIDE, SIDE, job),
              job);
    for (int i = 0; i < QUARRY_LINE_DIRECTIONS; i++)
        assert_ok(quarry_scratch_byte_image(&scratch, &gbuffer.creases[i], SIDE, SIDE, job), job);
    const box face = {MARGIN, MARGIN, SIDE - 2 * MARGIN, SIDE - 2 * MARGIN};
    for (int at = 0; at < SIDE * SIDE; at++) {
        gbuffer.cover.values[at] = holds(face, at % SIDE, at / SIDE) ? QUARRY_ON : 0;
        gbuffer.normals[at] = quarry_vec3(0, 0, 1);
        gbuffer.ao.values[at] = 1.0f;
    }
    return gbuffer;
}

static float tone_at(const patch *patches, int x, int y) {
    float tone = 1.0f;
    for (const patch *each = patches; each->place.width > 0; each++) {
        box place = each->place;
        int right = place.left + place.width;
        if (holds(place, x, y))
            tone = each->tone;
        else if (holds((box){right, place.top, each->fade, place.height}, x, y))
            tone = glm_lerp(each->tone, 1.0f, (float)(x - right) / (float)each->fade);
    }
    return tone;
}

/* Paints the patches in turn, up to END. */
static quarry_inlays find(const patch *patches) {
    quarry_job job = quarry_default_job();
    quarry_gbuffer gbuffer = slab(&job);
    quarry_projection projection = {.visible = gbuffer.cover, .slack = 2, .softness = 1.0f};
    assert_ok(quarry_scratch_float_image(&scratch, &projection.luma, SIDE, SIDE, &job), &job);
    for (int at = 0; at < SIDE * SIDE; at++) {
        float tone = gbuffer.cover.values[at] ? tone_at(patches, at % SIDE, at / SIDE) : 0.0f;
        projection.luma.values[at] = glm_lerp(BLACK, STONE, tone);
    }
    quarry_inlays inlays;
    assert_ok(quarry_inlays_find(&inlays, &projection, &gbuffer, &scratch, &job), &job);
    return inlays;
}

static double traced_share(const quarry_inlays *inlays, box place) {
    int traced = 0;
    for (int at = 0; at < SIDE * SIDE; at++)
        traced += inlays->set.values[at] && holds(place, at % SIDE, at / SIDE);
    return (double)traced / (place.width * place.height);
}

static const patch END = {.fade = 0};
static const box BODY = {60, 80, 100, 80}, ABOVE_BODY = {50, 60, 120, 20};

TEST(a_glint_within_an_inlay_or_across_its_edge_is_filled) {
    const box within = {120, 115, 24, 24}, across = {80, 80, 12, 40};
    quarry_inlays inlays =
        find((patch[]){black(BODY), toned(within, 1.0f), toned(across, 1.0f), END});
    assert_int_equal(inlays.count, 1);
    assert_between(traced_share(&inlays, within), 1.0, 1.0);
    assert_between(traced_share(&inlays, across), 0.8, 1.0);
    assert_between(traced_share(&inlays, ABOVE_BODY), 0.0, 0.01);
}

TEST(the_depths_of_a_wide_bay_are_filled_if_grey_and_not_if_stone) {
    const box bay = {95, 80, 30, 60}, depths = {95, 110, 30, 30};
    quarry_inlays inlays = find((patch[]){black(BODY), toned(bay, 0.45f), END});
    assert_between(traced_share(&inlays, depths), 0.95, 1.0);
    inlays = find((patch[]){black(BODY), toned(bay, 1.0f), END});
    assert_between(traced_share(&inlays, bay), 0.0, 0.1);
}

TEST(a_chip_that_a_glint_parts_is_joined_again_and_a_stray_speck_is_not) {
    const box chip = {166, 110, 8, 12}, speck = {205, 110, 8, 12};
    quarry_inlays inlays = find((patch[]){black(BODY), black(chip), black(speck), END});
    assert_int_equal(inlays.count, 1);
    assert_between(traced_share(&inlays, chip), 0.9, 1.0);
    assert_between(traced_share(&inlays, speck), 0.0, 0.0);
}

TEST(a_grey_facet_that_fades_on_one_side_is_an_inlay_only_with_a_black_core) {
    const box core = {70, 70, 30, 70}, far_away = {60, 200, 40, 20};
    const patch facet = {{60, 50, 60, 110}, 0.3f, .fade = 50};
    quarry_inlays inlays = find((patch[]){facet, black(core), END});
    assert_int_equal(inlays.count, 1);
    assert_between(traced_share(&inlays, facet.place), 0.95, 1.0);
    inlays = find((patch[]){facet, black(far_away), END});
    assert_between(traced_share(&inlays, facet.place), 0.0, 0.0);
}

TEST(a_patch_along_the_outline_is_backdrop_and_one_that_only_reaches_it_is_an_inlay) {
    const box along = {MARGIN, 50, 20, 150}, reaching = {SIDE - MARGIN - 60, 100, 60, 50};
    const box inland = {100, along.top, along.width, along.height};
    quarry_inlays inlays = find((patch[]){black(along), black(reaching), black(inland), END});
    assert_between(traced_share(&inlays, along), 0.0, 0.0);
    assert_between(traced_share(&inlays, reaching), 0.95, 1.0);
    assert_between(traced_share(&inlays, inland), 0.95, 1.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glint_within_an_inlay_or_across_its_edge_is_filled),
        cmocka_unit_test(the_depths_of_a_wide_bay_are_filled_if_grey_and_not_if_stone),
        cmocka_unit_test(a_chip_that_a_glint_parts_is_joined_again_and_a_stray_speck_is_not),
        cmocka_unit_test(a_grey_facet_that_fades_on_one_side_is_an_inlay_only_with_a_black_core),
        cmocka_unit_test(
            a_patch_along_the_outline_is_backdrop_and_one_that_only_reaches_it_is_an_inlay),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    quarry_scratch_free(&scratch);
    return failures;
}
