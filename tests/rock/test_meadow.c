#include "support/check.h"

#include "host/native/offscreen_render.h"
#include "rock/meadow/meadow.h"

#include <stdlib.h>

static quarry_scene crag;

static int make_crag(void **state __attribute__((unused))) {
    quarry_rock_def def = quarry_default_rock_def();
    def.preset = QUARRY_PRESET_CRAG;
    def.seed = 4;
    quarry_job job = quarry_default_job();
    return !quarry_make_meadow(&crag, &def, &job);
}

static int release_crag(void **state __attribute__((unused))) {
    quarry_scene_release(&crag);
    return 0;
}

static quarry_box bounds_of(int rock) {
    return quarry_box_around(crag.meshes[rock].positions, crag.meshes[rock].vertex_count);
}

TEST(fourteen_coarser_pebbles_ring_the_hero_and_all_sit_in_the_ground) {
    assert_int_equal(crag.meshes[0].triangle_count, 20480);
    int quadrants[4] = {0};
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++) {
        quarry_box box = bounds_of(rock);
        assert_between(box.min.y / quarry_box_size(box).y, -0.2, -0.03);
        if (rock == 0)
            continue;
        assert_int_equal(crag.meshes[rock].triangle_count, 1280);
        vec3s middle = quarry_box_centre(box);
        assert_between(hypotf(middle.x, middle.z), 0.5 * quarry_box_size(bounds_of(0)).x, 4.0);
        quadrants[(middle.x > 0.0f) + 2 * (middle.z > 0.0f)]++;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++)
        assert_between(quadrants[quadrant], 2, 5);
}

static quarry_rgba clearing_under(vec3s point) {
    const quarry_image *map = quarry_scene_find_image(&crag, QUARRY_MEADOW_CLEARING);
    float scale = 0.5f / (QUARRY_MEADOW_CLEARING_REACH * quarry_meadow_of(&crag).unit);
    int x = (int)((0.5f + point.x * scale) * map->width);
    int y = (int)((0.5f + point.z * scale) * map->height);
    return map->pixels[y * map->width + x];
}

TEST(the_clearing_leaves_grass_no_room_under_any_stone) {
    for (int rock = 0; rock < QUARRY_MEADOW_ROCKS; rock++) {
        const quarry_scene_mesh *mesh = &crag.meshes[rock];
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            /* No more than half a texel's diagonal. */
            if (mesh->positions[i].y < 0.5f)
                assert_between(powf(clearing_under(mesh->positions[i]).r / 255.0f, 2.0f), 0, 0.023);
        }
    }
    quarry_rgba open = clearing_under(quarry_vec3(4.0f, 0.0f, 0.0f));
    assert_int_equal(open.r, 255);
    assert_true(open.g > 2 * clearing_under(glms_vec3_zero()).g);
}

/* Each attempt gets further, so a sample of the failures keeps the test short. */
TEST(running_out_of_memory_leaks_nothing) {
    quarry_rock_def def = quarry_default_rock_def();
    long live = quarry_live_allocations();
    for (long allowed = 0; allowed < 150; allowed += allowed < 12 ? 1 : 23) {
        quarry_job job = quarry_default_job();
        quarry_scene scene;
        quarry_limit_allocations(allowed);
        bool ok = quarry_make_meadow(&scene, &def, &job);
        quarry_limit_allocations(-1);
        assert_fails(ok, &job, QUARRY_NO_MEMORY, "memory");
        assert_int_equal(quarry_live_allocations(), live);
    }
}

static quarry_render_def small_picture(void) {
    quarry_render_def def = quarry_render_defaults();
    def.width = 160;
    def.height = 90;
    return def;
}

static int count_changed(const quarry_image *a, const quarry_image *b, int left, int top,
                         int size) {
    int changed = 0;
    for (int y = top; y < top + size; y++) {
        for (int x = left; x < left + size; x++)
            changed += abs(a->pixels[y * a->width + x].g - b->pixels[y * a->width + x].g) > 2;
    }
    return changed;
}

TEST(the_picture_is_opaque_with_sky_over_grass_and_only_the_grass_sways) {
    quarry_job job = quarry_default_job();
    quarry_render_def def = small_picture();
    quarry_camera camera;
    quarry_image before, after;
    assert_ok(quarry_camera_open(&camera, &crag, &def, &job), &job);
    assert_ok(quarry_camera_shoot(&camera, &before, &job), &job);
    quarry_camera_wait(&camera, 1.0);
    assert_ok(quarry_camera_shoot(&camera, &after, &job), &job);
    quarry_camera_close(&camera);

    long sky_blueness = 0;
    long grass_greenness = 0;
    for (int x = 0; x < def.width; x++) {
        quarry_rgba top = before.pixels[x];
        quarry_rgba bottom = before.pixels[(def.height - 1) * def.width + x];
        sky_blueness += top.b - top.r;
        grass_greenness += bottom.g - bottom.b;
    }
    assert_between(sky_blueness / (double)def.width, 10, 255);
    assert_between(grass_greenness / (double)def.width, 20, 255);
    for (size_t i = 0; i < quarry_image_area(&before); i++)
        assert_int_equal(before.pixels[i].a, 255);
    assert_int_equal(count_changed(&before, &after, 75, 35, 10), 0);
    assert_between(count_changed(&before, &after, 0, 60, 30), 100, 900);
    quarry_image_free(&before);
    quarry_image_free(&after);
}

TEST(a_meadow_that_lacks_a_part_is_refused) {
    quarry_job job = quarry_default_job();
    quarry_render_def def = small_picture();
    quarry_scene lacking[] = {crag, crag, crag};
    lacking[0].mesh_count = 3;
    lacking[1].image_count = 1;
    lacking[2].numbers_count = 1;
    for (size_t i = 0; i < QUARRY_COUNT(lacking); i++) {
        quarry_image image;
        assert_fails(quarry_render_offscreen(&image, &lacking[i], &def, &job), &job,
                     QUARRY_BAD_FILE, "parts of the meadow are missing");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fourteen_coarser_pebbles_ring_the_hero_and_all_sit_in_the_ground),
        cmocka_unit_test(the_clearing_leaves_grass_no_room_under_any_stone),

        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(the_picture_is_opaque_with_sky_over_grass_and_only_the_grass_sways),
        cmocka_unit_test(a_meadow_that_lacks_a_part_is_refused),
    };
    return cmocka_run_group_tests(tests, make_crag, release_crag);
}
