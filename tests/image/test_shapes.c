/* Each fast routine is held against the slow, plain way of doing its job. */
#include "base/random.h"
#include "image/components.h"
#include "image/distance.h"
#include "image/morphology.h"
#include "image/skeleton.h"
#include "support/check.h"

enum {
    WIDTH = 43,
    HEIGHT = 29,
    AREA = WIDTH * HEIGHT,
};

static quarry_byte_image scatter(uint8_t values[AREA], float share, uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 0);
    for (int i = 0; i < AREA; i++)
        values[i] = quarry_random_between(&random, 0.0f, 1.0f) < share ? QUARRY_ON : 0;
    return (quarry_byte_image){WIDTH, HEIGHT, values};
}

static void draw_box(quarry_byte_image *set, int left, int top, int width, int height,
                     uint8_t value) {
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++)
            set->values[quarry_wrap(y, HEIGHT) * WIDTH + quarry_wrap(x, WIDTH)] = value;
    }
}

static int squared_distance(int a, int b, quarry_edges edges) {
    int dx = abs(a % WIDTH - b % WIDTH), dy = abs(a / WIDTH - b / WIDTH);
    if (edges == QUARRY_EDGES_WRAP) {
        dx = quarry_min(dx, WIDTH - dx);
        dy = quarry_min(dy, HEIGHT - dy);
    }
    return dx * dx + dy * dy;
}

TEST(distances_are_exact_clamped_and_wrapped) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA];
    float distances[AREA];
    quarry_float_image out = {WIDTH, HEIGHT, distances};
    for (uint32_t seed = 0; seed < 4; seed++) {
        quarry_edges edges = seed % 2;
        quarry_byte_image set = scatter(values, seed < 2 ? 0.004f : 0.1f, seed);
        assert_ok(quarry_distance_to(&out, &set, edges, &job), &job);
        for (int i = 0; i < AREA; i++) {
            int nearest = AREA * AREA;
            for (int k = 0; k < AREA; k++)
                nearest = values[k] ? quarry_min(nearest, squared_distance(i, k, edges)) : nearest;
            assert_near(distances[i], sqrt(nearest), 1e-4);
        }
    }
    quarry_byte_image empty = scatter(values, 0.0f, 0);
    assert_ok(quarry_distance_to(&out, &empty, QUARRY_EDGES_CLAMP, &job), &job);
    assert_true(distances[AREA / 2] > WIDTH + HEIGHT);
}

TEST(dilation_and_erosion_take_the_extremes_of_a_disc) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA], dilated[AREA], eroded[AREA];
    for (uint32_t i = 0; i < AREA; i++)
        values[i] = (uint8_t)quarry_hash(i);
    quarry_byte_image in = {WIDTH, HEIGHT, values};
    for (int radius = 0; radius <= 6; radius += 2) {
        assert_ok(quarry_dilate(&(quarry_byte_image){WIDTH, HEIGHT, dilated}, &in, radius, &job),
                  &job);
        assert_ok(quarry_erode(&(quarry_byte_image){WIDTH, HEIGHT, eroded}, &in, radius, &job),
                  &job);
        for (int i = 0; i < AREA; i++) {
            int most = 0, least = UINT8_MAX;
            for (int k = 0; k < AREA; k++) {
                bool in_disc = squared_distance(i, k, QUARRY_EDGES_CLAMP) <= radius * (radius + 1);
                most = in_disc ? quarry_max(most, values[k]) : most;
                least = in_disc ? quarry_min(least, values[k]) : least;
            }
            assert_int_equal(dilated[i], most);
            assert_int_equal(eroded[i], least);
        }
    }
}

TEST(a_top_hat_finds_a_line_and_not_a_band) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA], depths[AREA];
    quarry_byte_image stone = scatter(values, 1.0f, 0);
    draw_box(&stone, 8, 0, 2, HEIGHT, 155);
    draw_box(&stone, 20, 0, 12, HEIGHT, 155);
    assert_ok(quarry_black_top_hat(&(quarry_byte_image){WIDTH, HEIGHT, depths}, &stone, 3, &job),
              &job);
    for (int x = 0; x < WIDTH; x++)
        assert_int_equal(depths[10 * WIDTH + x], x == 8 || x == 9 ? 100 : 0);
}

static size_t erase_part(quarry_byte_image *set, int x, int y, quarry_join join,
                         quarry_edges edges) {
    if (edges == QUARRY_EDGES_WRAP) {
        x = quarry_wrap(x, WIDTH);
        y = quarry_wrap(y, HEIGHT);
    }
    if (!quarry_byte_image_at(set, x, y))
        return 0;
    set->values[y * WIDTH + x] = 0;
    size_t area = 1;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (join == QUARRY_JOIN_CORNERS || dx * dy == 0)
                area += erase_part(set, x + dx, y + dy, join, edges);
        }
    }
    return area;
}

TEST(components_agree_with_a_flood_fill) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA];
    for (uint32_t seed = 0; seed < 24; seed++) {
        quarry_join join = seed % 2 ? QUARRY_JOIN_SIDES : QUARRY_JOIN_CORNERS;
        quarry_edges edges = seed / 2 % 2;
        quarry_byte_image set = scatter(values, 0.4f, seed);
        quarry_components parts;
        assert_ok(quarry_components_find(&parts, &set, join, edges, &job), &job);
        size_t count = 0;
        for (int i = 0; i < AREA; i++) {
            size_t area = erase_part(&set, i % WIDTH, i / WIDTH, join, edges);
            if (area > 0)
                assert_int_equal(parts.items[count++].area, area);
        }
        assert_int_equal(parts.count, count);
        quarry_components_release(&parts);
    }
}

TEST(a_part_across_the_corner_of_a_tile_is_measured_whole) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA];
    quarry_byte_image set = scatter(values, 0.0f, 0);
    draw_box(&set, -6, -2, 12, 3, QUARRY_ON);
    quarry_components parts;
    assert_ok(quarry_components_find(&parts, &set, QUARRY_JOIN_SIDES, QUARRY_EDGES_WRAP, &job),
              &job);
    assert_int_equal(parts.count, 1);
    assert_near(parts.items[0].major / parts.items[0].minor, 4.0, 1e-3);
    quarry_components_release(&parts);
}

TEST(only_small_enclosed_holes_are_filled) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA];
    quarry_byte_image set = scatter(values, 1.0f, 0);
    draw_box(&set, 5, 5, 2, 2, 0);
    draw_box(&set, 15, 5, 5, 5, 0);
    draw_box(&set, 30, 0, 2, 2, 0);
    assert_ok(quarry_fill_small_holes(&set, 10, &job), &job);
    assert_int_equal(quarry_byte_image_count(&set), AREA - 25 - 4);
    assert_true(quarry_byte_image_at(&set, 5, 5));
}

TEST(thinning_leaves_a_line_down_the_middle) {
    quarry_job job = quarry_default_job();
    uint8_t values[AREA];
    quarry_byte_image set = scatter(values, 0.0f, 0);
    draw_box(&set, 5, 10, 30, 5, QUARRY_ON);
    assert_ok(quarry_thin(&set, &job), &job);
    assert_between(quarry_byte_image_count(&set), 24, 30);
    for (int x = 8; x < 32; x++)
        assert_true(quarry_byte_image_at(&set, x, 12));

    draw_box(&set, 0, 10, WIDTH, 5, QUARRY_ON);
    assert_ok(quarry_skeletonize_tile(&set, 8, &job), &job);
    assert_int_equal(quarry_byte_image_count(&set), WIDTH);
}

static bool attempt_shapes(void *context, quarry_job *job) {
    (void)context;
    uint8_t values[AREA];
    float distances[AREA];
    quarry_byte_image set = scatter(values, 0.2f, 1);
    return quarry_remove_small_parts(&set, 2, job) && quarry_close(&set, &set, 1, job) &&
           quarry_fill_small_holes(&set, 9, job) && quarry_skeletonize_tile(&set, 4, job) &&
           quarry_distance_to(&(quarry_float_image){WIDTH, HEIGHT, distances}, &set,
                              QUARRY_EDGES_WRAP, job);
}

TEST(shapes_survive_running_out_of_memory) {
    assert_survives_no_memory(attempt_shapes, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_exact_clamped_and_wrapped),
        cmocka_unit_test(dilation_and_erosion_take_the_extremes_of_a_disc),
        cmocka_unit_test(a_top_hat_finds_a_line_and_not_a_band),
        cmocka_unit_test(components_agree_with_a_flood_fill),
        cmocka_unit_test(a_part_across_the_corner_of_a_tile_is_measured_whole),
        cmocka_unit_test(only_small_enclosed_holes_are_filled),
        cmocka_unit_test(thinning_leaves_a_line_down_the_middle),
        cmocka_unit_test(shapes_survive_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
