/* Exporting when memory runs out or the caller cancels. */
#include "export/export.h"
#include "scene/statue/statue.h"
#include "support/check.h"

static quarry_scene scene;

/* Two triangles of skin, each a piece, and a wall between them. */
static int make_scene(void **state __attribute__((unused))) {
    static const vec3s corners[] = {{{0, 0, 0}}, {{0.3f, 0.5f, 0}}, {{0, 1, 0}},
                                    {{0, 0, 0}}, {{0, 1, 0}},       {{-0.3f, 0.5f, 0}},
                                    {{0, 0, 0}}, {{0, 1, 0}},       {{0, 0.5f, -0.3f}}};
    quarry_job job = quarry_default_job();
    for (uint32_t i = 0; i < 2; i++) {
        quarry_scene_mesh *mesh = quarry_scene_add_mesh(&scene, i ? 3 : 6, i ? 1 : 2, &job);
        assert_ok(mesh && quarry_scene_mesh_add_pieces(mesh, &job), &job);
        for (uint32_t k = 0; k < mesh->vertex_count; k++) {
            mesh->positions[k] = corners[6 * i + k];
            mesh->normals[k] = i ? quarry_vec3(-1, 0, 0) : GLMS_ZUP;
            mesh->pieces[k] = (quarry_piece_vertex){k / 3, 1 - k / 3, 64, 64};
            mesh->indices[k] = k;
        }
    }
    assert_ok(quarry_scene_add_image(&scene, QUARRY_STONE_IMAGE, 2, 2, &job) &&
                  quarry_scene_add_image(&scene, QUARRY_RELIEF_IMAGE, 2, 2, &job) &&
                  quarry_scene_add_numbers(&scene, QUARRY_PIECES,
                                           2 * sizeof(quarry_stored_piece) / sizeof(float), &job) &&
                  quarry_scene_add_numbers(&scene, QUARRY_PIECE_PATHS,
                                           (size_t)2 * 4 * QUARRY_PATH_POINTS, &job),
              &job);
    return 0;
}

static int free_scene(void **state __attribute__((unused))) {
    quarry_scene_release(&scene);
    return 0;
}

static bool export_small(void *compress, quarry_job *job) {
    quarry_bytes file;
    quarry_export_report report;
    bool ok = quarry_export_statue(&file, &report, &scene,
                                   &(quarry_export_def){32, *(bool *)compress}, job);
    assert_int_equal(file.size > 0, ok);
    assert_true(!ok || report.triangles == 4);
    quarry_bytes_free(&file);
    return ok;
}

TEST(running_out_of_memory_leaks_nothing) {
    assert_survives_no_memory(export_small, &(bool){false});
    assert_survives_no_memory(export_small, &(bool){true});
}

static bool count_down(void *user, const char *stage __attribute__((unused)),
                       float done __attribute__((unused))) {
    return --*(int *)user >= 0;
}

TEST(it_can_be_cancelled_at_every_report) {
    long before = quarry_live_allocations();
    int allowed = 0;
    for (bool ok = false; !ok; allowed++) {
        quarry_job job = quarry_default_job();
        job.progress = count_down;
        job.user = &(int){allowed};
        ok = export_small(&(bool){false}, &job);
        assert_int_equal(job.status, ok ? QUARRY_OK : QUARRY_CANCELLED);
        assert_int_equal(quarry_live_allocations(), before);
    }
    assert_true(allowed > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(it_can_be_cancelled_at_every_report),
    };
    return cmocka_run_group_tests(tests, make_scene, free_scene);
}
