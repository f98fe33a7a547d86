/* Whole frames of a toy statue: a slab for a body, and a ball in front of it for a head. */
#include "host/native/offscreen_context.h"
#include "render/statue/uniforms.h"
#include "render/viewer/viewer.h"
#include "support/check.h"
#include "support/shapes.h"

#include <string.h>

enum {
    SIDE = 160,
    TILE = 64,
    ALL_PARTICLES = 15,
};

static const vec3s head_centre = {{0.0f, 0.72f, 0.14f}};
static const float head_radius = 0.09f;
static const quarry_input held_right = {.pointer_active = true, .gaze = {{1.0f, 0.0f}}};

static quarry_job job;
static quarry_offscreen *offscreen;
static quarry_scene scene;
static quarry_viewer *viewer;

static int open_gl(void **state __attribute__((unused))) {
    job = quarry_default_job();
    offscreen = quarry_offscreen_open(SIDE, SIDE, &job);
    assert_ok(offscreen, &job);
    return 0;
}

static int close_gl(void **state __attribute__((unused))) {
    quarry_viewer_free(viewer);
    quarry_scene_release(&scene);
    quarry_offscreen_close(offscreen);
    return 0;
}

static void add_body(uint8_t head_weight) {
    quarry_mesh mesh = shape_box(quarry_vec3(0.7f, 0.66f, 0.04f), 12);
    shape_move(&mesh, quarry_vec3(0.0f, 0.33f, -0.06f));
    size_t body_vertices = mesh.vertex_count;
    quarry_mesh head = shape_sphere(head_radius, 8);
    shape_move(&head, head_centre);
    shape_add(&mesh, head);

    quarry_scene_mesh *added =
        quarry_scene_add_mesh(&scene, mesh.vertex_count, mesh.triangle_count, &job);
    memcpy(added->indices, mesh.indices, 3 * mesh.triangle_count * sizeof *mesh.indices);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        bool is_head = i >= body_vertices;
        added->positions[i] = mesh.positions[i];
        added->normals[i] =
            is_head ? glms_vec3_normalize(glms_vec3_sub(mesh.positions[i], head_centre)) : GLMS_ZUP;
        added->shade[i] = (quarry_rgba){255, 255, is_head ? head_weight : 0, 255};
    }
    quarry_mesh_release(&mesh);
}

static quarry_image *add_plain(const char *name, quarry_rgba color) {
    quarry_image *image = &quarry_scene_add_image(&scene, name, TILE, TILE, &job)->image;
    for (int i = 0; i < TILE * TILE; i++)
        image->pixels[i] = color;
    return image;
}

/* White stone, with a red mark where the tile lies on the middle of the face. */
static void add_stone(void) {
    add_plain(QUARRY_RELIEF_IMAGE, (quarry_rgba){128, 128, 200, 255});
    quarry_image *stone = add_plain(QUARRY_STONE_IMAGE, (quarry_rgba){255, 255, 255, 255});
    int row = (int)((1.0f - head_centre.y * QUARRY_STONE_SCALE) * TILE);
    for (int y = row; y <= row + 1; y++) {
        stone->pixels[y * TILE] = (quarry_rgba){255, 0, 0, 255};
        stone->pixels[y * TILE + TILE - 1] = (quarry_rgba){255, 0, 0, 255};
    }
}

static void restart(void) {
    quarry_viewer_free(viewer);
    viewer = quarry_viewer_create(&quarry_statue_stage, &scene, &job);
    assert_ok(viewer && quarry_viewer_finish(viewer, &job), &job);
}

static void show(uint8_t head_weight, uint32_t particles) {
    quarry_scene_release(&scene);
    add_body(head_weight);
    add_stone();
    quarry_landmarks landmarks = {.chest = {{0.0f, 0.36f, 0.0f}},
                                  .collarbones = {{0.0f, 0.55f, 0.0f}},
                                  .neck_pivot = {{0.0f, 0.6f, -0.06f}},
                                  .neck_radius = 0.07f};
    quarry_statue_look look = quarry_default_statue_look();
    look.particles = (float)particles;
    assert_ok(quarry_statue_data_write(&scene, &landmarks, &look, &job), &job);
    /* From here the head's shadow falls on the middle of the body. */
    *quarry_scene_add_numbers(&scene, "look.key_azimuth", 1, &job) = -48.0f;
    *quarry_scene_add_numbers(&scene, "look.key_elevation", 1, &job) = 40.0f;
    vec4s *emitters =
        (vec4s *)quarry_scene_add_numbers(&scene, QUARRY_EMITTERS, 4 * QUARRY_MOST_EMITTERS, &job);
    for (int i = 0; i < QUARRY_MOST_EMITTERS; i++)
        emitters[i] = (vec4s){{-0.34f + 0.007f * i, 0.7f, -0.04f, 0.0f}};
    restart();
}

typedef struct {
    quarry_rgba pixels[SIDE * SIDE];
} frame;

static frame frame_after(quarry_input input, double seconds) {
    quarry_viewer_advance(viewer, &input, seconds);
    quarry_viewer_draw(viewer, SIDE, SIDE);
    quarry_image image;
    assert_ok(quarry_offscreen_read(offscreen, &image, &job), &job);
    frame result;
    memcpy(result.pixels, image.pixels, sizeof result.pixels);
    quarry_image_free(&image);
    return result;
}

/* The middle of the pixels that pass a test, of which there must be some. */
static vec2s middle_of(const frame *picture, bool (*passes)(quarry_rgba pixel, int row)) {
    vec2s sum = {0};
    int count = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (passes(picture->pixels[y * SIDE + x], y)) {
                sum = glms_vec2_add(sum, quarry_vec2(x, y));
                count++;
            }
        }
    }
    assert_true(count > 3);
    return glms_vec2_divs(sum, (float)count);
}

/* On the slab, below the head and above the lower edge. */
static bool is_shadow(quarry_rgba pixel, int row) {
    return row > 0.46 * SIDE && row < 0.7 * SIDE && pixel.a == 255 && pixel.r < 125 &&
           pixel.r - pixel.g < 20;
}

static bool is_mark(quarry_rgba pixel, int row) {
    return row < 0.36 * SIDE && pixel.r - pixel.g > 60;
}

static int pixels_that_differ(const frame *one, const frame *other, int slack) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += abs(one->pixels[i].g - other->pixels[i].g) > slack ||
                 abs(one->pixels[i].a - other->pixels[i].a) > slack;
    }
    return count;
}

TEST(the_shadow_moves_with_the_head) {
    show(0, 0);
    frame still = frame_after(held_right, 5.5);
    show(255, 0);
    frame turned = frame_after(held_right, 5.5);
    assert_between(middle_of(&turned, is_shadow).x - middle_of(&still, is_shadow).x, 5.0, 18.0);
}

/* The head becomes a piece, which moves to the right by `shift` thousandths. */
static void loosen_head(float shift) {
    quarry_scene_mesh *mesh = &scene.meshes[0];
    assert_ok(quarry_scene_mesh_add_pieces(mesh, &job), &job);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint16_t number = mesh->positions[i].z > 0.0f;
        mesh->pieces[i] = (quarry_piece_vertex){number, number, UINT8_MAX, 0};
    }
    quarry_scene_add_numbers(&scene, QUARRY_PIECES, 2 * sizeof(quarry_stored_piece) / sizeof(float),
                             &job);
    vec4s *paths =
        (vec4s *)quarry_scene_add_numbers(&scene, QUARRY_PIECE_PATHS, 8 * QUARRY_PATH_POINTS, &job);
    for (int i = 0; i < QUARRY_PATH_POINTS; i++)
        paths[QUARRY_PATH_POINTS + i].x = shift * quarry_path_damage(i);
    restart();
}

static quarry_input held_at(float damage) {
    return (quarry_input){.has_damage = true, .damage = damage, .paused = true};
}

TEST(the_shadow_moves_with_a_piece) {
    float places[2];
    for (int i = 0; i < 2; i++) {
        show(0, 0);
        loosen_head(i ? 300.0f : 0.0f);
        frame picture = frame_after(held_at(0.3f), 0.1);
        places[i] = middle_of(&picture, is_shadow).x;
    }
    assert_between(places[1] - places[0], 6.0, 16.0);
}

TEST(the_way_back_gives_the_same_frames) {
    show(0, ALL_PARTICLES);
    loosen_head(300.0f);
    frame out[4];
    for (int i = 0; i < 4; i++)
        out[i] = frame_after(held_at((float)i / 3.0f), 0.1);
    for (int i = 2; i >= 0; i--) {
        frame back = frame_after(held_at((float)i / 3.0f), 0.1);
        assert_memory_equal(&back, &out[i], sizeof back);
        assert_true(pixels_that_differ(&back, &out[i + 1], 20) > 200);
    }
}

TEST(the_stone_does_not_swim) {
    show(255, 0);
    frame ahead = frame_after((quarry_input){.pointer_active = true}, 5.5);
    frame turned = frame_after(held_right, 5.5);
    /* The face is 0.29 from the pivot and turns by 0.49 in all, at 137 pixels to the unit. */
    assert_near(middle_of(&turned, is_mark).x - middle_of(&ahead, is_mark).x, 19.5, 2.0);
}

TEST(a_frame_is_the_same_at_any_frame_rate) {
    show(255, ALL_PARTICLES);
    frame at_once = frame_after(held_right, 1.0);
    const int rates[] = {24, 60, 144};
    for (size_t i = 0; i < QUARRY_COUNT(rates); i++) {
        restart();
        for (int tick = 0; tick < rates[i]; tick++)
            quarry_viewer_advance(viewer, &held_right, 1.0 / rates[i]);
        frame ticked = frame_after(held_right, 0.0);
        assert_memory_equal(&ticked, &at_once, sizeof ticked);
    }
}

TEST(the_borders_are_clear_and_no_channel_is_above_alpha) {
    show(255, ALL_PARTICLES);
    for (int shot = 0; shot < 6; shot++) {
        frame picture = frame_after((quarry_input){.light_theme = shot % 2}, 3.7);
        for (int i = 0; i < SIDE * SIDE; i++) {
            quarry_rgba pixel = picture.pixels[i];
            assert_true(pixel.r <= pixel.a && pixel.g <= pixel.a && pixel.b <= pixel.a);
            if (i < SIDE || i % SIDE == 0 || i % SIDE == SIDE - 1)
                assert_int_equal(pixel.a, 0);
        }
    }
}

TEST(dust_shows_beside_the_statue_and_never_on_it) {
    show(255, 0);
    frame plain = frame_after(held_right, 0.0);
    quarry_scene_add_numbers(&scene, "look.particle_color", 3, &job)[0] = 1.0f;
    quarry_viewer_configure(viewer);
    frame red = frame_after(held_right, 0.0);
    int changed = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool differs = red.pixels[i].g != plain.pixels[i].g;
        assert_false(differs && plain.pixels[i].a == 255);
        changed += differs;
    }
    assert_true(changed > 50);
}

TEST(each_movement_draws_something) {
    show(255, 0);
    frame none = frame_after(held_right, 4.0);
    for (uint32_t movement = 1; movement < ALL_PARTICLES; movement *= 2) {
        show(255, movement);
        frame some = frame_after(held_right, 4.0);
        assert_true(pixels_that_differ(&some, &none, 0) > 30);
    }
}

TEST(nothing_jumps_when_the_clock_starts_again) {
    show(255, ALL_PARTICLES);
    frame early = frame_after(held_right, QUARRY_CYCLE_SECONDS - 3 * QUARRY_STEP);
    frame before = frame_after(held_right, 2 * QUARRY_STEP);
    frame after = frame_after(held_right, 2 * QUARRY_STEP);
    assert_true(pixels_that_differ(&after, &before, 4) <=
                pixels_that_differ(&before, &early, 4) + 10);
}

TEST(reduced_motion_shows_one_still_frame_with_no_shards) {
    quarry_input input = held_right;
    input.reduced_motion = true;
    show(255, 0);
    frame bare = frame_after(input, 0.0);
    show(255, ALL_PARTICLES);
    frame first = frame_after(input, 1.0);
    assert_false(quarry_viewer_advance(viewer, &input, 1.0));
    frame later = frame_after(input, 2.0);
    assert_memory_equal(&first, &later, sizeof first);
    assert_memory_equal(&first, &bare, sizeof first);
}

TEST(uploading_anew_restores_the_frame) {
    show(255, ALL_PARTICLES);
    frame before = frame_after(held_right, 2.0);
    assert_ok(quarry_viewer_upload(viewer, &job) && quarry_viewer_finish(viewer, &job), &job);
    frame after = frame_after(held_right, 0.0);
    assert_memory_equal(&before, &after, sizeof before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shadow_moves_with_the_head),
        cmocka_unit_test(the_shadow_moves_with_a_piece),
        cmocka_unit_test(the_way_back_gives_the_same_frames),
        cmocka_unit_test(the_stone_does_not_swim),
        cmocka_unit_test(a_frame_is_the_same_at_any_frame_rate),
        cmocka_unit_test(the_borders_are_clear_and_no_channel_is_above_alpha),
        cmocka_unit_test(dust_shows_beside_the_statue_and_never_on_it),
        cmocka_unit_test(each_movement_draws_something),
        cmocka_unit_test(nothing_jumps_when_the_clock_starts_again),
        cmocka_unit_test(reduced_motion_shows_one_still_frame_with_no_shards),
        cmocka_unit_test(uploading_anew_restores_the_frame),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
