#include "support/check.h"

#include "base/noise.h"

enum {
    STEPS = 40000
};

static const float STRIDE = 0.01f;

/* A slanting line through the origin, so that it crosses every kind of face of the lattice. */
static float3 along_line(int step) {
    return scale3(make3(0.81f, -0.53f, 0.25f), STRIDE * (step - 0.5f * STEPS));
}

static float sample(bool smooth, int step, uint32_t seed) {
    return smooth ? noise_smooth(along_line(step), seed) : noise_faceted(along_line(step), seed);
}

TEST(noise_is_bounded_centred_and_has_no_jumps) {
    for (int smooth = 0; smooth < 2; smooth++) {
        double sum = 0.0;
        double squares = 0.0;
        for (int step = 0; step < STEPS; step++) {
            float value = sample(smooth, step, 3);
            assert_between(value, -1.2, 1.2);
            assert_near(sample(smooth, step + 1, 3), value, 9.0f * STRIDE);
            sum += value;
            squares += value * value;
        }
        assert_near(sum / STEPS, 0.0, 0.05);
        assert_between(sqrt(squares / STEPS), 0.2, 0.5);
    }
}

TEST(neighbouring_seeds_give_unrelated_patterns) {
    for (int smooth = 0; smooth < 2; smooth++) {
        double products = 0.0;
        double squares = 0.0;
        for (int step = 0; step < STEPS; step += 10) {
            products += sample(smooth, step, 7) * sample(smooth, step, 8);
            squares += sample(smooth, step, 7) * sample(smooth, step, 7);
        }
        assert_near(products / squares, 0.0, 0.12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_bounded_centred_and_has_no_jumps),
        cmocka_unit_test(neighbouring_seeds_give_unrelated_patterns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
