#include "base/random.h"
#include "geometry/boolean/union.h"
#include "geometry/mesh/edit.h"
#include "geometry/rays/crossings.h"
#include "geometry/rays/winding_number.h"
#include "support/check.h"
#include "support/shapes.h"

#include <stdlib.h>

static quarry_mesh box_at(float x, float y, float z, float side) {
    quarry_mesh box = shape_box(glms_vec3_fill(side), 1);
    shape_move(&box, quarry_vec3(x, y, z));
    return box;
}

/* Also checks all that holds for any result. */
static quarry_union_report unite(quarry_mesh *mesh) {
    quarry_job job = quarry_default_job();
    quarry_union_report report, again;
    assert_ok(quarry_mesh_unite(mesh, &report, &job), &job);
    assert_int_equal(report.crossings, 0);
    assert_solid(mesh);
    quarry_crossings crossings;
    assert_ok(quarry_mesh_crossings(&crossings, mesh, 0, &job), &job);
    assert_false(crossings.too_many);
    assert_ok(quarry_mesh_unite(mesh, &again, &job), &job);
    assert_false(again.changed);
    return report;
}

TEST(two_boxes_unite_however_they_meet) {
    const struct {
        float x, y, z, side, volume, area;
        size_t parts;
    } cases[] = {
        {1, 1, 1, 2, 15, 42, 1}, {1, 0, 0, 2, 12, 32, 1},   {2, 0, 0, 2, 16, 40, 1},
        {2, 1, 1, 2, 16, 46, 1}, {2, 2, 0, 2, 16, 48, 1},   {2, 2, 1, 2, 16, 48, 1},
        {2, 2, 2, 2, 16, 48, 2}, {0, 0, 0, 2, 8, 24, 1},    {0, 0, 0, 1, 8, 24, 1},
        {3, 0, 0, 2, 16, 48, 2}, {0.5f, 0, 0, 1, 8, 24, 1}, {1.5f, 0, 0, 1, 9, 28, 1},
    };
    for (size_t i = 0; i < QUARRY_COUNT(cases); i++) {
        quarry_mesh mesh = box_at(0, 0, 0, 2);
        shape_add(&mesh, box_at(cases[i].x, cases[i].y, cases[i].z, cases[i].side));
        assert_int_equal(unite(&mesh).changed, cases[i].x != 3);
        quarry_measures measures = shape_measures(&mesh);
        assert_near(measures.volume, cases[i].volume, 1e-4);
        assert_near(measures.area, cases[i].area, 1e-4);
        assert_int_equal(measures.parts, cases[i].parts);
        assert_int_equal(quarry_genus(&measures), 0);
        quarry_mesh_release(&mesh);
    }
}

TEST(a_cavity_stays_and_what_is_no_solid_is_refused) {
    quarry_job job = quarry_default_job();
    quarry_mesh mesh = box_at(0, 0, 0, 1);
    shape_invert(&mesh);
    assert_fails(quarry_mesh_unite(&mesh, NULL, &job), &job, QUARRY_BAD_MESH, "inside out");
    shape_add(&mesh, box_at(0, 0, 0, 2));
    assert_false(unite(&mesh).changed);
    mesh.triangle_count--;
    assert_fails(quarry_mesh_unite(&mesh, NULL, &job), &job, QUARRY_BAD_MESH, "not closed");
    quarry_mesh_release(&mesh);
}

/* Each box has its own material, flat normals, and UVs and colours that are linear in position. */
static quarry_mesh painted_boxes(void) {
    quarry_mesh mesh = box_at(0, 0, 0, 2);
    shape_add(&mesh, box_at(0.7f, 0.4f, 0, 2));
    shape_unweld(&mesh);
    mesh.uvs = quarry_alloc(mesh.vertex_count, sizeof *mesh.uvs, NULL);
    mesh.normals = quarry_alloc(mesh.vertex_count, sizeof *mesh.normals, NULL);
    mesh.colors = quarry_alloc(mesh.vertex_count, sizeof *mesh.colors, NULL);
    mesh.triangle_materials = quarry_alloc(mesh.triangle_count, sizeof(uint32_t), NULL);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        uint32_t vertex = mesh.indices[i], material = mesh.triangle_materials[i / 3] = i >= 36;
        vec3s p = mesh.positions[vertex];
        mesh.uvs[vertex] = quarry_vec2(p.x + 10.0f * material, p.y + 2.0f * p.z);
        mesh.colors[vertex].r = (uint8_t)(100.5f + 50.0f * p.x);
        mesh.normals[vertex] = quarry_mesh_face_normal(&mesh, i / 3);
    }
    return mesh;
}

TEST(faces_keep_their_look_and_their_sharp_edges) {
    quarry_mesh mesh = painted_boxes();
    unite(&mesh);
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        uint32_t vertex = mesh.indices[i];
        vec3s p = mesh.positions[vertex];
        uint32_t material = mesh.triangle_materials[i / 3];
        assert_near(mesh.uvs[vertex].x, p.x + 10.0f * material, 1e-5);
        assert_near(mesh.uvs[vertex].y, p.y + 2.0f * p.z, 1e-5);
        assert_near(mesh.colors[vertex].r, 100.0f + 50.0f * p.x, 1.0);
        vec3s normal = quarry_mesh_face_normal(&mesh, i / 3);
        assert_near(glms_vec3_dot(mesh.normals[vertex], normal), 1.0, 1e-5);
    }
    quarry_mesh_release(&mesh);
}

static vec3s random_point(quarry_random *random, float reach) {
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = quarry_random_between(random, -reach, reach);
    return point;
}

static mat4s random_turn(quarry_random *random) {
    float angle = quarry_random_between(random, 0.0f, 3.0f);
    return glms_rotate_make(angle, random_point(random, 1.0f));
}

typedef enum {
    ANYHOW,
    ON_A_LATTICE,    /* faces, edges and corners coincide */
    ON_A_TILTED_ONE, /* and here they do only to within rounding */
    CRUMPLED,        /* the parts cross themselves */
    ARRANGEMENTS,
} arrangement;

static quarry_mesh random_solids(uint32_t seed) {
    quarry_random random = quarry_random_start(seed, 0);
    arrangement how = seed % ARRANGEMENTS;
    bool on_lattice = how == ON_A_LATTICE || how == ON_A_TILTED_ONE;
    quarry_mesh mesh = {0};
    for (uint32_t parts = 2 + quarry_random_below(&random, 9); parts > 0; parts--) {
        int kind = quarry_random_below(&random, 4), steps = 1 + quarry_random_below(&random, 3);
        float size = 0.25f * (1 + quarry_random_below(&random, 3));
        quarry_mesh part = kind == 0   ? shape_sphere(size, steps)
                           : kind == 1 ? shape_torus(size, 0.2f, 3 + steps)
                                       : shape_box(quarry_vec3(2.0f * size, 0.5f, 1.0f), steps);
        vec3s place = random_point(&random, 0.6f);
        for (int axis = 0; on_lattice && axis < 3; axis++)
            place.raw[axis] = 0.25f * roundf(4.0f * place.raw[axis]);
        if (!on_lattice)
            quarry_mesh_transform(&part, random_turn(&random));
        for (size_t i = 0; how == CRUMPLED && i < part.vertex_count; i++)
            part.positions[i] = glms_vec3_add(part.positions[i], random_point(&random, 0.2f));
        shape_move(&part, place);
        shape_add(&mesh, part);
    }
    if (how == ON_A_TILTED_ONE)
        quarry_mesh_transform(&mesh, random_turn(&random));
    return mesh;
}

/* QUARRY_SEEDS asks for a longer run. */
TEST(random_solids_unite_into_the_volume_that_sampling_finds) {
    enum {
        SAMPLES = 3000
    };
    const char *asked = getenv("QUARRY_SEEDS");
    for (uint32_t seed = 0; seed < (asked ? strtoul(asked, NULL, 10) : 24); seed++) {
        quarry_job job = quarry_default_job();
        quarry_mesh mesh = random_solids(seed);
        quarry_rays *before = quarry_rays_create(&mesh, &job);
        quarry_winding *winding = quarry_winding_create(before, &job);
        quarry_box bounds = quarry_mesh_bounds(&mesh);
        unite(&mesh);
        quarry_rays *after = quarry_rays_create(&mesh, &job);
        quarry_winding *united = quarry_winding_create(after, &job);
        quarry_random random = quarry_random_start(seed, 1);
        vec3s size = quarry_box_size(bounds);
        double inside = 0.0;
        for (int i = 0; i < SAMPLES; i++) {
            vec3s point =
                glms_vec3_muladd(random_point(&random, 0.5f), size, quarry_box_centre(bounds));
            bool was_inside = quarry_winding_number(winding, point) > 0.5f;
            inside += was_inside;
            if (quarry_rays_nearest(before, point, 1e-3f).triangle == QUARRY_NO_INDEX &&
                fabsf(quarry_winding_number(united, point) - was_inside) > 0.1f)
                fail_msg("seed %u: sample %d has changed sides", seed, i);
        }
        assert_near(quarry_mesh_volume(&mesh) / (size.x * size.y * size.z), inside / SAMPLES,
                    0.035);
        quarry_winding_free(winding);
        quarry_winding_free(united);
        quarry_rays_free(before);
        quarry_rays_free(after);
        quarry_mesh_release(&mesh);
    }
}

/* The ball's equator misses the box's face by a few steps of a float, which leaves slivers. */
TEST(a_union_can_be_turned_and_rounded_again_without_crossing) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        quarry_job job = quarry_default_job();
        quarry_random random = quarry_random_start(seed, 2);
        quarry_mesh mesh = shape_box(glms_vec3_fill(2.0f), 4);
        quarry_mesh ball = shape_sphere(0.5f, 4);
        shape_move(&ball,
                   glms_vec3_add(quarry_vec3(1.0f, 0.0f, 0.0f), random_point(&random, 4e-7f)));
        shape_add(&mesh, ball);
        unite(&mesh);
        quarry_mesh_transform(&mesh, random_turn(&random));
        quarry_crossings crossings;
        assert_ok(quarry_mesh_crossings(&crossings, &mesh, 0, &job), &job);
        assert_false(crossings.too_many);
        assert_solid(&mesh);
        quarry_mesh_release(&mesh);
    }
}

TEST(any_thread_count_gives_the_same_bytes) {
    quarry_mesh meshes[2];
    for (int i = 0; i < 2; i++) {
        quarry_job job = quarry_default_job();
        job.threads = 1 + 2 * i;
        meshes[i] = random_solids(ON_A_TILTED_ONE);
        assert_ok(quarry_mesh_unite(&meshes[i], NULL, &job), &job);
    }
    assert_int_equal(meshes[0].triangle_count, meshes[1].triangle_count);
    assert_memory_equal(meshes[0].indices, meshes[1].indices, 12 * meshes[0].triangle_count);
    assert_memory_equal(meshes[0].positions, meshes[1].positions, 12 * meshes[0].vertex_count);
    quarry_mesh_release(&meshes[0]);
    quarry_mesh_release(&meshes[1]);
}

static bool unite_copy(void *mesh, quarry_job *job) {
    quarry_mesh copy = {0};
    bool ok = quarry_mesh_copy(&copy, mesh, job) && quarry_mesh_unite(&copy, NULL, job);
    quarry_mesh_release(&copy);
    return ok;
}

TEST(uniting_survives_failed_allocations) {
    quarry_mesh mesh = painted_boxes();
    assert_survives_no_memory(unite_copy, &mesh);
    quarry_mesh_release(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_boxes_unite_however_they_meet),
        cmocka_unit_test(a_cavity_stays_and_what_is_no_solid_is_refused),
        cmocka_unit_test(faces_keep_their_look_and_their_sharp_edges),
        cmocka_unit_test(random_solids_unite_into_the_volume_that_sampling_finds),
        cmocka_unit_test(a_union_can_be_turned_and_rounded_again_without_crossing),
        cmocka_unit_test(any_thread_count_gives_the_same_bytes),
        cmocka_unit_test(uniting_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
