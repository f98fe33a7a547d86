#include "formats/scene/scene_file.h"

#include "support/check.h"

#include <string.h>

enum {
    RINGS = 24,
    SIDE = 16,
};

static const vec3s centre = {{5.0f, -2.0f, 0.5f}};
static const float chin[] = {0.0f, 0.67f, 0.1f};

/* Most of a unit sphere, whose shade numbers the vertices. */
static void add_ball(quarry_scene *scene, quarry_job *job) {
    quarry_scene_mesh *mesh =
        quarry_scene_add_mesh(scene, RINGS * RINGS, 2 * (RINGS - 1) * (RINGS - 1), job);
    uint32_t *corner = mesh->indices;
    for (uint32_t i = 0; i < RINGS * RINGS; i++) {
        uint8_t row = i / RINGS, column = i % RINGS;
        float down = 0.1f + 0.125f * row, round = 0.26f * column;
        mesh->normals[i] =
            quarry_vec3(sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round));
        mesh->positions[i] = glms_vec3_add(centre, mesh->normals[i]);
        mesh->shade[i] = (quarry_rgba){row, column, 7, 255};
        if (row + 1 < RINGS && column + 1 < RINGS) {
            uint32_t quad[] = {i, i + 1, i + RINGS, i + 1, i + RINGS + 1, i + RINGS};
            memcpy(corner, quad, sizeof quad);
            corner += QUARRY_COUNT(quad);
        }
    }
}

static quarry_scene make_scene(void) {
    quarry_job job = quarry_default_job();
    quarry_scene scene = {.kind = QUARRY_SCENE_MEADOW};
    add_ball(&scene, &job);
    quarry_scene_image *mask = quarry_scene_add_image(&scene, "mask", SIDE, SIDE, &job);
    mask->exact = true;
    for (int i = 0; i < SIDE * SIDE; i++)
        mask->image.pixels[i] = (quarry_rgba){i, i * 37, i * 101, 255};
    quarry_scene_image *stone = quarry_scene_add_image(&scene, "stone", SIDE, SIDE, &job);
    for (int i = 0; i < SIDE * SIDE; i++)
        stone->image.pixels[i] = (quarry_rgba){200, 180, 160, 255};
    memcpy(quarry_scene_add_numbers(&scene, "landmarks.chin", 3, &job), chin, sizeof chin);
    *quarry_scene_add_numbers(&scene, "landmarks.neck.radius", 1, &job) = 1.0f / 3.0f;
    quarry_scene_add_numbers(&scene, "emitters", 0, &job);
    static const char recipe[] = "{\"seed\":4294967295,\"cut\":0.56}";
    scene.recipe = quarry_duplicate(recipe, sizeof recipe, 1, &job);
    return scene;
}

static quarry_bytes encode(const quarry_scene *scene) {
    quarry_job job = quarry_default_job();
    quarry_bytes file;
    assert_ok(quarry_scene_encode(&file, scene, &job), &job);
    return file;
}

static quarry_bytes make_file(void) {
    quarry_scene scene = make_scene();
    quarry_bytes file = encode(&scene);
    quarry_scene_release(&scene);
    return file;
}

static quarry_scene stored_scene(void) {
    quarry_job job = quarry_default_job();
    quarry_bytes file = make_file();
    quarry_scene scene;
    assert_ok(quarry_scene_decode(&scene, file.data, file.size, &job), &job);
    quarry_bytes_free(&file);
    return scene;
}

TEST(vertices_keep_their_place_normal_and_shade) {
    quarry_scene original = make_scene();
    quarry_scene stored = stored_scene();
    const quarry_scene_mesh *before = original.meshes, *after = stored.meshes;
    assert_int_equal(after->vertex_count, before->vertex_count);
    assert_int_equal(after->triangle_count, before->triangle_count);
    for (size_t i = 0; i < after->vertex_count; i++) {
        size_t source = after->shade[i].r * RINGS + after->shade[i].g;
        assert_between(glms_vec3_distance(after->positions[i], before->positions[source]), 0, 2e-4);
        float radians = glms_vec3_distance(after->normals[i], before->normals[source]);
        assert_between(glm_deg(radians), 0, 0.25);
    }
    for (const uint32_t *at = after->indices; at < after->indices + 3 * after->triangle_count;
         at += 3) {
        const vec3s *points = after->positions;
        vec3s facing = quarry_area_normal(points[at[0]], points[at[1]], points[at[2]]);
        assert_true(glms_vec3_dot(facing, after->normals[at[0]]) > 0.0f);
    }
    quarry_scene_release(&original);
    quarry_scene_release(&stored);
}

TEST(masks_numbers_and_recipe_come_back_exactly) {
    quarry_scene original = make_scene();
    quarry_scene stored = stored_scene();
    assert_int_equal(stored.kind, QUARRY_SCENE_MEADOW);
    assert_string_equal(stored.recipe, original.recipe);
    assert_memory_equal(quarry_scene_find_image(&stored, "mask")->pixels,
                        original.images[0].image.pixels, sizeof(quarry_rgba[SIDE][SIDE]));
    assert_true(stored.images[0].exact && !stored.images[1].exact);
    assert_near(quarry_scene_find_image(&stored, "stone")->pixels[40].g, 180, 3);
    assert_int_equal(stored.numbers_count, original.numbers_count);
    for (size_t i = 0; i < original.numbers_count; i++) {
        const quarry_scene_numbers *before = &original.numbers[i];
        const quarry_scene_numbers *after = quarry_scene_find_numbers(&stored, before->name);
        assert_int_equal(after->count, before->count);
        assert_memory_equal(after->values, before->values, before->count * sizeof(float));
    }
    quarry_scene_release(&original);
    quarry_scene_release(&stored);
}

TEST(any_thread_count_gives_the_same_bytes) {
    quarry_scene scene = make_scene();
    quarry_bytes expected = encode(&scene);
    quarry_job job = quarry_default_job();
    for (job.threads = 1; job.threads <= 3; job.threads += 2) {
        quarry_bytes file;
        assert_ok(quarry_scene_encode(&file, &scene, &job), &job);
        assert_int_equal(file.size, expected.size);
        assert_memory_equal(file.data, expected.data, file.size);
        quarry_bytes_free(&file);
    }
    quarry_bytes_free(&expected);
    quarry_scene_release(&scene);
}

/* Both texts have the same length, so the file's offsets hold. */
static void assert_edit_fails(const char *from, const char *to, quarry_status status,
                              const char *words) {
    quarry_job job = quarry_default_job();
    quarry_bytes file = make_file();
    size_t length = strlen(from);
    void *place = memmem(file.data, file.size, from, length);
    assert_non_null(place);
    memcpy(place, to, length);
    quarry_scene scene;
    assert_fails(quarry_scene_decode(&scene, file.data, file.size, &job), &job, status, words);
    assert_int_equal(scene.mesh_count, 0);
    quarry_bytes_free(&file);
}

TEST(a_newer_version_says_so) {
    assert_edit_fails("\"version\":2", "\"version\":3", QUARRY_UNSUPPORTED, "newer version");
    assert_edit_fails("\"meadow\"", "\"forest\"", QUARRY_UNSUPPORTED, "forest");
}

TEST(damage_is_named) {
    assert_edit_fails("glTF", "<!DO", QUARRY_BAD_FILE, "not a GLB");
    assert_edit_fails("\"quarry\"", "\"others\"", QUARRY_UNSUPPORTED, "plain model");
    assert_edit_fails("\"version\":2", "\"version\":0", QUARRY_BAD_FILE, "version");
    assert_edit_fails("COLOR_0", "COLOR_1", QUARRY_BAD_FILE, "missing");
    assert_edit_fails("translation", "description", QUARRY_BAD_FILE, "no place");
    assert_edit_fails("WEBP", "WAVE", QUARRY_BAD_FILE, "not WebP");
    assert_edit_fails("0.333333343", "3.33333e300", QUARRY_BAD_FILE, "not finite");
    assert_edit_fails("\"count\":576,\"type\"", "\"count\":575,\"type\"", QUARRY_BAD_FILE,
                      "differ");
}

TEST(counts_past_the_limits_are_refused_unread) {
    assert_edit_fails("\"count\":576,\"type\"", "\"count\":9e9,\"type\"", QUARRY_TOO_LARGE,
                      "vertices");
    assert_edit_fails("\x2f\x0f\xc0\x03", "\x2f\xff\xff\x03", QUARRY_TOO_LARGE, "pixels");
}

TEST(every_cut_off_file_is_an_error) {
    quarry_job job = quarry_default_job();
    quarry_bytes file = make_file();
    for (size_t size = 0; size < file.size; size += 97) {
        quarry_scene scene;
        assert_fails(quarry_scene_decode(&scene, file.data, size, &job), &job, QUARRY_BAD_FILE, "");
    }
    quarry_bytes_free(&file);
}

TEST(what_could_not_be_read_back_is_not_written) {
    quarry_job job = quarry_default_job();
    quarry_bytes file;
    const char *clashes[] = {"landmarks", "landmarks.chin.x", "recipe.seed"};
    for (size_t i = 0; i < QUARRY_COUNT(clashes); i++) {
        quarry_scene scene = make_scene();
        quarry_scene_add_numbers(&scene, clashes[i], 1, &job);
        assert_fails(quarry_scene_encode(&file, &scene, &job), &job, QUARRY_UNSUPPORTED, "clashes");
        quarry_scene_release(&scene);
    }
    quarry_scene scene = make_scene();
    quarry_scene_add_image(&scene, "wide", 5000, 1, &job);
    assert_fails(quarry_scene_encode(&file, &scene, &job), &job, QUARRY_TOO_LARGE, "4096");
    scene.kind = QUARRY_SCENE_MODEL;
    assert_fails(quarry_scene_encode(&file, &scene, &job), &job, QUARRY_UNSUPPORTED, "statues");
    quarry_scene_release(&scene);
}

static bool round_trip(void *context, quarry_job *job) {
    quarry_bytes file;
    quarry_scene stored = {0};
    bool ok = quarry_scene_encode(&file, context, job) &&
              quarry_scene_decode(&stored, file.data, file.size, job);
    quarry_bytes_free(&file);
    quarry_scene_release(&stored);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_scene scene = make_scene();
    assert_survives_no_memory(round_trip, &scene);
    quarry_scene_release(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_keep_their_place_normal_and_shade),
        cmocka_unit_test(masks_numbers_and_recipe_come_back_exactly),
        cmocka_unit_test(any_thread_count_gives_the_same_bytes),
        cmocka_unit_test(a_newer_version_says_so),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(counts_past_the_limits_are_refused_unread),
        cmocka_unit_test(every_cut_off_file_is_an_error),
        cmocka_unit_test(what_could_not_be_read_back_is_not_written),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
