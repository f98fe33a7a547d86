/* The public API. */
#include "support/check.h"

#include "support/files.h"
#include "support/shapes.h"

#include <quarry/quarry.h>

#include <string.h>

static quarry_rock_def small_rock(void) {
    quarry_rock_def def = quarry_default_rock_def();
    def.detail = 2;
    return def;
}

TEST(definitions_are_checked_and_a_job_can_be_used_again) {
    quarry_job job = quarry_default_job();
    quarry_rock_def def = {0};
    assert_fails(quarry_rock_sculpt(&def, &job), &job, QUARRY_BAD_OPTION, "must be");
    def = small_rock();
    def.preset = (quarry_preset)99;
    assert_fails(quarry_rock_build(&def, NULL, &job), &job, QUARRY_BAD_OPTION, "preset");
    assert_fails(quarry_rock_meadow(&def, &job), &job, QUARRY_BAD_OPTION, "preset");
    assert_fails(quarry_statue(NULL, NULL, &job), &job, QUARRY_BAD_OPTION, "figure is NULL");
    assert_null(quarry_mesh_load("/no/such/file.glb", &job));
    assert_int_equal(job.status, QUARRY_IO_ERROR);

    def = small_rock();
    quarry_mesh *mesh = quarry_rock_sculpt(&def, &job);
    assert_int_equal(job.status, QUARRY_OK);
    quarry_scene *scene = quarry_mesh_scene(mesh, &job);
    quarry_render_def render = quarry_default_render_def();
    render.width = -1;
    assert_fails(quarry_render(scene, &render, &job), &job, QUARRY_BAD_OPTION, "size");
    assert_fails(quarry_scene_save(scene, "x.glb", NULL, &job), &job, QUARRY_UNSUPPORTED, "mesh");
    assert_fails(quarry_export(scene, "x.glb", NULL, &job), &job, QUARRY_UNSUPPORTED, "mesh");
    assert_fails(quarry_export(scene, "x.glb", &(quarry_export_def){0}, &job), &job,
                 QUARRY_BAD_OPTION, "texture");
    quarry_scene_free(scene);
    quarry_mesh_free(mesh);
}

TEST(a_callers_arrays_are_checked_copied_and_cleaned) {
    quarry_job job = quarry_default_job();
    quarry_mesh shell = shape_sphere(1.0f, 8);
    size_t outer_triangles = shell.triangle_count;
    shape_add(&shell, shape_sphere(0.5f, 4));
    quarry_mesh_view view = quarry_mesh_get_view(&shell);
    quarry_mesh *mesh = quarry_mesh_from_view(&view, &job);
    assert_ok(mesh, &job);
    view.vertex_count--;
    assert_fails(quarry_mesh_from_view(&view, &job), &job, QUARRY_BAD_MESH, "uses vertex");
    view.vertex_count++;
    shell.positions[3].y = NAN;
    assert_fails(quarry_mesh_from_view(&view, &job), &job, QUARRY_BAD_MESH, "vertex 3");
    quarry_mesh_release(&shell);

    quarry_clean_report report = {0};
    quarry_mesh *solid = quarry_clean(mesh, NULL, &report, &job);
    assert_ok(solid, &job);
    assert_int_equal(quarry_mesh_get_view(solid).triangle_count, outer_triangles);
    assert_int_equal(quarry_mesh_get_view(mesh).triangle_count, view.triangle_count);
    assert_int_equal(report.triangles_after, outer_triangles);
    assert_int_equal(report.inner_triangles, view.triangle_count - outer_triangles);
    quarry_mesh_free(solid);
    quarry_mesh_free(mesh);
}

static void assert_file_has(const char *path, const char *text) {
    quarry_job job = quarry_default_job();
    quarry_bytes file;
    assert_ok(quarry_file_read(&file, path, (quarry_size_limit){1 << 30, "a test"}, &job), &job);
    assert_non_null(memmem(file.data, file.size, text, strlen(text)));
    quarry_bytes_free(&file);
}

TEST(a_models_credit_reaches_all_that_is_made_of_it) {
    enter_empty_folder();
    save_text("a.obj", "# Copyright 2020 A. Sculptor\n# license: CC0\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                       "v 0 0 1\no stone\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    quarry_job job = quarry_default_job();
    quarry_mesh *mesh = quarry_mesh_load("a.obj", &job);
    quarry_mesh *solid = quarry_clean(mesh, NULL, NULL, &job);
    assert_ok(solid && quarry_mesh_save(solid, "solid.glb", &job), &job);
    assert_file_has("solid.glb", "\"name\":\"stone\"");
    quarry_pieces *pieces = quarry_shatter(solid, NULL, &job);
    assert_ok(pieces && quarry_pieces_save(pieces, "pieces.glb", &job), &job);
    quarry_statue_def def = quarry_default_statue_def();
    def.triangles = 1000;
    def.pieces = 0;
    quarry_scene *statue = quarry_statue(solid, &def, &job);
    assert_ok(statue && quarry_scene_save(statue, "statue.glb", NULL, &job), &job);
    static const char *const made[] = {"solid.glb", "pieces.glb", "statue.glb"};
    for (size_t i = 0; i < QUARRY_COUNT(made); i++)
        assert_file_has(made[i], "\"copyright\":\"Copyright 2020 A. Sculptor\","
                                 "\"extras\":{\"license\":\"CC0\"}");
    quarry_scene_free(statue);
    quarry_pieces_free(pieces);
    quarry_mesh_free(solid);
    quarry_mesh_free(mesh);
}

TEST(a_model_far_from_the_origin_keeps_its_detail) {
    enter_empty_folder();
    save_text("a.obj", "v 5000000.01 0 0\nv 5000001.01 0 0\nv 5000000.01 1 0\nv 5000000.01 0 1\n"
                       "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    quarry_job job = quarry_default_job();
    quarry_mesh *mesh = quarry_mesh_load("a.obj", &job);
    double origin[3];
    const float *local = quarry_mesh_get_local_view(mesh, origin).positions;
    assert_between(origin[0] + local[0], 5000000.009999, 5000000.010001);
    quarry_mesh *solid = quarry_clean(mesh, NULL, NULL, &job);
    assert_ok(solid && quarry_mesh_save(solid, "b.obj", &job), &job);
    assert_file_has("b.obj", "v 5000001.01 0 0");
    assert_between(quarry_mesh_get_view(solid).positions[0], 5000000, 5000001);
    quarry_pieces *pieces = quarry_shatter(solid, NULL, &job);
    assert_ok(pieces && quarry_pieces_save(pieces, "pieces.glb", &job), &job);
    assert_between(quarry_pieces_get(pieces, 0).centre[0], 5000000, 5000001);
    assert_file_has("pieces.glb", "\"translation\":[5000000.");
    quarry_pieces_free(pieces);
    quarry_mesh_free(solid);
    quarry_mesh_free(mesh);
}

static bool cancel(void *user, const char *stage, float done) {
    assert_true(!stage || stage[0]);
    assert_between(done, 0.0, 1.0);
    return --*(int *)user >= 0;
}

TEST(long_calls_can_be_cancelled_and_leak_nothing) {
    long before = quarry_live_allocations();
    quarry_mesh figure = shape_sphere(1.0f, 8);
    int reports_left = 1;
    quarry_job job = quarry_default_job();
    job.progress = cancel;
    job.user = &reports_left;
    assert_fails(quarry_rock_build(NULL, NULL, &job), &job, QUARRY_CANCELLED, "cancelled");
    assert_fails(quarry_clean(&figure, NULL, NULL, &job), &job, QUARRY_CANCELLED, "cancelled");
    assert_fails(quarry_statue(&figure, NULL, &job), &job, QUARRY_CANCELLED, "cancelled");
    quarry_mesh_release(&figure);
    assert_int_equal(quarry_live_allocations(), before);
}

static bool sculpt_copy_and_show(void *context, quarry_job *job) {
    quarry_mesh *mesh = quarry_rock_sculpt(context, job);
    quarry_mesh_view view = quarry_mesh_get_view(mesh);
    quarry_mesh *copy = mesh ? quarry_mesh_from_view(&view, job) : NULL;
    quarry_scene *scene = copy ? quarry_mesh_scene(copy, job) : NULL;
    bool ok = scene != NULL;
    quarry_scene_free(scene);
    quarry_mesh_free(copy);
    quarry_mesh_free(mesh);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    quarry_rock_def def = small_rock();
    assert_survives_no_memory(sculpt_copy_and_show, &def);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(definitions_are_checked_and_a_job_can_be_used_again),
        cmocka_unit_test(a_callers_arrays_are_checked_copied_and_cleaned),
        cmocka_unit_test(a_models_credit_reaches_all_that_is_made_of_it),
        cmocka_unit_test(a_model_far_from_the_origin_keeps_its_detail),
        cmocka_unit_test(long_calls_can_be_cancelled_and_leak_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
