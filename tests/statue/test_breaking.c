/* Wounds, cracks and pieces, measured on the meshes that a scene ends up with. */
#include "geometry/mesh/edit.h"
#include "scene/statue/statue.h"
#include "statue/stone/synthetic.h"
#include "statue/surface/surface.h"
#include "support/check.h"
#include "support/figures.h"

#include <stdio.h>
#include <string.h>

static quarry_job job;
static quarry_figure figure;
static quarry_survey survey;
static quarry_stone stone;
static quarry_scene scene;
static quarry_surface_report report;

static quarry_statue_def usual(void) {
    quarry_statue_def def = {0};
    const quarry_option *tables[] = {quarry_pose_options, quarry_figure_options,
                                     quarry_surface_options, quarry_layout_options};
    for (size_t i = 0; i < QUARRY_COUNT(tables); i++)
        quarry_options_reset(tables[i], &def);
    def.triangles = 12000;
    return def;
}

static int make_figure(void **state __attribute__((unused))) {
    job = quarry_default_job();
    quarry_statue_def def = usual();
    quarry_mesh mesh = test_figure((test_figure_def){0});
    assert_ok(quarry_figure_make(&figure, &mesh, &def, &job) &&
                  quarry_survey_make(&survey, &figure, &job) &&
                  quarry_stone_synthesise(&stone, QUARRY_STONE_WHITE, 16, 1, &job),
              &job);
    quarry_mesh_release(&mesh);
    return 0;
}

static int free_figure(void **state __attribute__((unused))) {
    quarry_scene_release(&scene);
    quarry_stone_release(&stone);
    quarry_survey_release(&survey);
    quarry_figure_release(&figure);
    return 0;
}

static quarry_statue_pieces make(quarry_statue_def def, const quarry_image *masks) {
    quarry_scene_release(&scene);
    assert_ok(quarry_statue_add_surface(&scene, &report, &figure, &def, &stone, masks, &job), &job);
    return quarry_statue_pieces_of(&scene);
}

/* The figure's front, as seen along -Z. */
static vec3s front_at(float x, float y) {
    quarry_hit hit = quarry_rays_hit(survey.rays, quarry_vec3(x, y, 1), quarry_vec3(0, 0, -1), 2);
    assert_int_not_equal(hit.triangle, QUARRY_NO_INDEX);
    return quarry_vec3(x, y, 1.0f - hit.distance);
}

static quarry_text_list place_and_size(char text[64], vec3s place, float size) {
    snprintf(text, 64, "%f,%f,%f,%f", place.x, place.y, place.z, size);
    return (quarry_text_list){1, {text}};
}

static void add_posed(quarry_mesh *all, const quarry_scene_mesh *mesh, bool is_turned_over,
                      float damage) {
    quarry_statue_pieces pieces = quarry_statue_pieces_of(&scene);
    quarry_mesh part = {0};
    assert_ok(quarry_mesh_create(&part, mesh->vertex_count, mesh->triangle_count, &job), &job);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        uint16_t number = is_turned_over ? mesh->pieces[i].other : mesh->pieces[i].own;
        part.positions[i] = number == QUARRY_NO_PIECE ? GLMS_VEC3_ZERO : mesh->positions[i];
        if (number >= pieces.count)
            continue;
        quarry_piece_pose pose = quarry_piece_at(&pieces, number, damage, 3.0f);
        vec3s arm = glms_quat_rotatev(pose.turn, glms_vec3_sub(mesh->positions[i], pose.pivot));
        part.positions[i] =
            quarry_along(glms_vec3_add(pose.pivot, pose.offset), arm, 1.0f - pose.shrink);
    }
    for (size_t h = 0; h < 3 * mesh->triangle_count; h++)
        part.indices[h] = mesh->indices[is_turned_over ? h + 2 - 2 * (h % 3) : h];
    assert_ok(all->vertex_count ? quarry_mesh_append(all, &part, &job)
                                : quarry_mesh_copy(all, &part, &job),
              &job);
    quarry_mesh_release(&part);
}

/* All that is drawn at a damage, skin first. */
static quarry_mesh posed(float damage) {
    quarry_mesh all = {0};
    for (size_t i = 0; i < scene.mesh_count; i++)
        for (int side = 0; side < (i ? 2 : 1); side++)
            add_posed(&all, &scene.meshes[i], side, damage);
    return all;
}

/* How far behind the figure's front the statue's stone starts, at rest. */
static float sunk_at(float x, float y) {
    quarry_mesh all = posed(0.0f);
    quarry_rays *rays = quarry_rays_create(&all, &job);
    vec3s before = quarry_along(front_at(x, y), GLMS_ZUP, 0.002f);
    float depth = quarry_rays_hit(rays, before, quarry_vec3(0, 0, -1), 1.0f).distance - 0.002f;
    quarry_rays_free(rays);
    quarry_mesh_release(&all);
    return depth;
}

static float distance_to_crack(vec3s point) {
    const quarry_scene_mesh *skin = &scene.meshes[0];
    float least = INFINITY;
    for (size_t i = 0; i < skin->vertex_count; i++)
        if (skin->pieces[i].distance == QUARRY_LENGTH_ZERO &&
            skin->pieces[i].width > QUARRY_LENGTH_ZERO)
            least = glm_min(least, glms_vec3_distance(skin->positions[i], point));
    return least;
}

TEST(a_placed_wound_is_where_it_was_asked_for_and_replaces_the_others) {
    char text[64];
    quarry_statue_def def = usual();
    vec3s place = front_at(0.05f, 0.4f);
    def.wounds = place_and_size(text, quarry_along(place, GLMS_ZUP, 0.01f), 0.05f);
    def.crack_lines = (quarry_text_list){1, {"none"}};
    def.pieces = 0;
    assert_int_equal(make(def, NULL).count, 0);
    assert_int_equal(report.wound_count, 1);
    assert_between(glms_vec3_distance(report.wounds[0].centre, place), 0.0, 0.01);
    assert_between(sunk_at(place.x, place.y), 0.01, 0.05);
    assert_near(sunk_at(-0.1f, 0.3f), 0.0, 1e-4);

    assert_int_equal(scene.mesh_count, 2);
    const quarry_scene_mesh *walls = &scene.meshes[1];
    size_t in_core = 0;
    for (size_t i = 0; i < walls->vertex_count; i++) {
        assert_between(glms_vec3_distance(walls->positions[i], place), 0.0, 0.15);
        in_core += walls->pieces[i].distance > QUARRY_LENGTH_ZERO;
    }
    assert_between((double)in_core / (double)walls->vertex_count, 0.2, 0.8);
}

TEST(a_wide_wound_leaves_no_skin_standing_in_it) {
    char text[64];
    quarry_statue_def def = usual();
    vec3s place = front_at(0.0f, 0.33f);
    def.wounds = place_and_size(text, place, 0.13f);
    def.pieces = 0;
    make(def, NULL);
    const quarry_scene_mesh *skin = &scene.meshes[0];
    quarry_layout *layout =
        quarry_layout_make(&survey, (quarry_layout_request){&def, true, true, NULL}, &job);
    assert_ok(layout, &job);
    for (size_t i = 0; i < skin->vertex_count; i++)
        assert_true(
            quarry_layout_wounding(layout, &survey, skin->positions[i], skin->normals[i]).inside <
            0.02f);
    quarry_layout_free(layout);
}

/* Of the rays along -Z that meet the figure, how many pass the wounded statue. */
TEST(the_leading_wound_bites_the_outline_and_its_flakes_dwindle) {
    quarry_statue_def def = usual();
    def.pieces = 0;
    make(def, NULL);
    quarry_mesh all = posed(0.0f);
    quarry_rays *rays = quarry_rays_create(&all, &job);
    const float pixel = 0.005f;
    float bitten = 0.0f;
    for (int y = 0; y < 200; y++)
        for (int x = -100; x < 100; x++) {
            vec3s origin = quarry_vec3((float)x * pixel, (float)y * pixel, 1.0f);
            if (quarry_rays_blocked(survey.rays, origin, quarry_vec3(0, 0, -1), 2.0f) &&
                !quarry_rays_blocked(rays, origin, quarry_vec3(0, 0, -1), 2.0f))
                bitten += pixel * pixel;
        }
    assert_between(bitten, 0.0005, 0.03);
    quarry_rays_free(rays);
    quarry_mesh_release(&all);

    quarry_statue_pieces pieces = make(usual(), NULL);
    float smallest = INFINITY, largest = 0.0f;
    for (size_t i = 0; i < pieces.count; i++) {
        quarry_piece_pose pose = quarry_piece_on_path(&pieces, i, 0.0f);
        if (pose.loose > 0.0f) {
            smallest = glm_min(smallest, pieces.pieces[i].radius * (1.0f - pose.shrink));
            largest = glm_max(largest, pieces.pieces[i].radius * (1.0f - pose.shrink));
        }
    }
    assert_true(largest > 5.0f * smallest);
}

TEST(a_wide_wound_on_an_arm_cuts_through_it_and_spares_the_body) {
    const float height = 0.22f;
    vec3s beside = quarry_survey_snap(&survey, quarry_vec3(0.7f, height + 0.1f, 0.0f)).place;
    char text[64];
    quarry_statue_def def = usual();
    def.wounds = place_and_size(text, beside, 0.1f);
    def.crack_lines = (quarry_text_list){1, {"none"}};
    def.pieces = 0;
    make(def, NULL);
    /* A ray across the arm, from the wound to the body, meets no stone until it gets there. */
    vec3s way = glms_vec3_negate(quarry_survey_snap(&survey, beside).normal);
    vec3s start = quarry_along(beside, way, 0.002f);
    quarry_hit far_side = quarry_rays_hit(survey.rays, start, way, 1.0f);
    assert_between(far_side.distance, 0.05, 0.16);
    quarry_mesh all = posed(0.0f);
    quarry_rays *rays = quarry_rays_create(&all, &job);
    assert_false(quarry_rays_blocked(rays, start, way, far_side.distance + 0.005f));
    for (size_t i = 0; i < scene.meshes[1].vertex_count; i++)
        assert_true(scene.meshes[1].positions[i].x > 0.2f);
    quarry_rays_free(rays);
    quarry_mesh_release(&all);
}

TEST(a_placed_crack_runs_through_its_points) {
    char text[128];
    vec3s from = front_at(-0.1f, 0.5f), to = front_at(0.1f, 0.3f);
    snprintf(text, sizeof text, "%f,%f,%f,%f,%f,%f", from.x, from.y, from.z, to.x, to.y, to.z);
    quarry_statue_def def = usual();
    def.crack_lines = (quarry_text_list){1, {text}};
    def.wounds = (quarry_text_list){1, {"none"}};
    make(def, NULL);
    assert_true(report.wound_count == 0 && report.crack_count == 1);
    for (int i = 1; i < 8; i++) {
        vec3s between = glms_vec3_lerp(from, to, (float)i / 8.0f);
        assert_between(distance_to_crack(quarry_survey_snap(&survey, between).place), 0.0, 0.015);
    }
    assert_true(distance_to_crack(front_at(0.1f, 0.52f)) > 0.05f);
}

TEST(a_crack_gapes_where_it_leaves_a_wound_and_closes_farther_on) {
    char wound[64], line[128];
    vec3s from = front_at(-0.1f, 0.52f), to = front_at(0.08f, 0.25f);
    snprintf(line, sizeof line, "%f,%f,%f,%f,%f,%f", from.x, from.y, from.z, to.x, to.y, to.z);
    quarry_statue_def def = usual();
    def.crack_lines = (quarry_text_list){1, {line}};
    def.pieces = 0;
    for (int has_wound = 0; has_wound < 2; has_wound++) {
        def.wounds =
            has_wound ? place_and_size(wound, from, 0.04f) : (quarry_text_list){1, {"none"}};
        make(def, NULL);
        float deepest[2] = {0};
        for (int i = 0; i < 10; i++) {
            vec3s place = glms_vec3_lerp(from, to, i % 2 ? 0.97f : 0.33f);
            deepest[i % 2] =
                glm_max(deepest[i % 2], sunk_at(place.x + 0.004f * (float)(i - 5), place.y));
        }
        assert_int_equal(deepest[0] > 0.012f, has_wound);
        assert_near(deepest[1], 0.0, 1e-4);
    }
}

TEST(a_wound_in_the_skull_cracks_the_cheek_and_spares_the_features) {
    char text[64];
    quarry_statue_def def = usual();
    vec3s temple = quarry_along(figure.eyes, quarry_vec3(0.25f, 0.35f, -0.2f), survey.head_height);
    def.wounds = place_and_size(text, temple, 0.04f);
    make(def, NULL);
    for (int side = -1; side <= 1; side++) {
        vec3s cheek = front_at(figure.eyes.x + 0.17f * (float)side * survey.head_height,
                               figure.eyes.y - 0.22f * survey.head_height);
        assert_int_equal(distance_to_crack(cheek) < 0.07f * survey.head_height, side == 1);
    }
}

TEST(a_spared_place_stays_whole_even_under_a_wound) {
    char wound[64], spare[64];
    const float radius = 0.05f;
    vec3s place = front_at(-0.03f, 0.4f);
    quarry_statue_def def = usual();
    def.wear = 1.0f;
    def.wounds = place_and_size(wound, front_at(0.04f, 0.42f), 0.09f);
    def.spared = place_and_size(spare, place, radius);
    make(def, NULL);
    assert_near(sunk_at(place.x + 0.8f * radius, place.y), 0.0, 1e-4);
    assert_true(sunk_at(0.07f, 0.43f) > 0.008f);
    assert_true(distance_to_crack(place) >= radius);

    const quarry_scene_mesh *skin = &scene.meshes[0];
    int piece = -1;
    for (size_t i = 0; i < skin->vertex_count; i++)
        if (glms_vec3_distance(skin->positions[i], place) < radius) {
            piece = piece < 0 ? skin->pieces[i].own : piece;
            assert_int_equal(skin->pieces[i].own, piece);
        }
    assert_true(piece >= 0);
}

TEST(a_painted_inlay_becomes_a_wound) {
    quarry_image masks;
    assert_ok(quarry_image_create(&masks, quarry_mask_width(&figure, 256), 256, &job), &job);
    for (int y = 0; y < masks.height; y++)
        for (int x = 0; x < masks.width; x++)
            masks.pixels[y * masks.width + x].r =
                abs(x - masks.width / 2) < 14 && abs(y - 160) < 14 ? 255 : 0;
    make(usual(), &masks);
    assert_true(sunk_at(0.0f, 0.375f) > 0.008f);
    assert_near(sunk_at(0.0f, 0.5f), 0.0, 1e-4);
    quarry_image_free(&masks);
}

static quarry_layout *layout_of(uint32_t seed, float wear) {
    quarry_statue_def def = usual();
    def.seed = seed;
    def.wear = wear;
    quarry_layout *layout =
        quarry_layout_make(&survey, (quarry_layout_request){&def, true, true, NULL}, &job);
    assert_ok(layout, &job);
    return layout;
}

static float wounded_share(const quarry_layout *layout) {
    float count = 0.0f;
    for (const quarry_spot *spot = survey.spots; spot < survey.spots + 5000; spot++) {
        if (quarry_layout_wounding(layout, &survey, spot->place, spot->normal).inside < 0.0f)
            continue;
        assert_true(quarry_capsule_distance(survey.face, spot->place) > 0.0f);
        count++;
    }
    return count / 5000.0f;
}

TEST(seeds_differ_and_wounds_keep_off_the_face_and_reach_the_back) {
    vec3s before = GLMS_VEC3_ZERO;
    int to_the_right = 0, gaps = 0, breaks = 0, on_skull = 0;
    for (uint32_t seed = 1; seed <= 12; seed++) {
        quarry_layout *layout = layout_of(seed, usual().wear);
        assert_in_range(layout->wound_count, 2, 5);
        assert_between(wounded_share(layout), 0.01, 0.15);
        int on_back = 0;
        for (int i = 0; i < layout->rift_count; i++)
            on_back += layout->rifts[i].normals[layout->rifts[i].count - 1].z < 0.0f;
        assert_int_equal(on_back, 1);
        const quarry_wound *first = &layout->wounds[0];
        assert_true(glms_vec3_distance(first->centre, before) > 0.03f);
        before = first->centre;
        gaps += first->gap.radius > 0.0f;
        on_skull += first->centre.y > figure.eyes.y;
        breaks += first->gap.radius == 0.0f && first->centre.y < figure.eyes.y;
        to_the_right += layout->wind.x > 0.0f;
        quarry_layout_free(layout);
    }
    assert_in_range(to_the_right, 2, 10);
    assert_true(gaps > 0 && breaks > 0 && on_skull > 0);
}

TEST(some_seeds_break_a_low_corner_off_a_bust_and_none_its_socle) {
    quarry_statue_def def = usual();
    quarry_mesh mesh = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST_ON_SOCLE});
    quarry_figure bust = {0};
    quarry_survey seen;
    assert_ok(quarry_figure_make(&bust, &mesh, &def, &job) &&
                  quarry_survey_make(&seen, &bust, &job),
              &job);
    float lowest = INFINITY, highest = 0.0f;
    for (def.seed = 1; def.seed <= 4; def.seed++) {
        quarry_layout *layout =
            quarry_layout_make(&seen, (quarry_layout_request){&def, true, true, NULL}, &job);
        assert_ok(layout, &job);
        lowest = glm_min(lowest, layout->wounds[0].centre.y);
        highest = glm_max(highest, layout->wounds[0].centre.y);
        for (const quarry_spot *spot = seen.spots; spot < seen.spots + 5000; spot++)
            assert_true(spot->place.y > 0.9f * seen.lowest ||
                        quarry_layout_wounding(layout, &seen, spot->place, spot->normal).inside <
                            0.0f);
        quarry_layout_free(layout);
    }
    assert_true(seen.lowest > 0.1f);
    assert_between(lowest, seen.lowest, bust.landmarks.collarbones.y - 0.08f);
    assert_true(highest > lowest + 0.08f);
    quarry_survey_release(&seen);
    quarry_figure_release(&bust);
    quarry_mesh_release(&mesh);
}

TEST(wear_goes_from_pristine_to_ruin) {
    float before = -1.0f;
    for (int step = 0; step <= 2; step++) {
        quarry_layout *layout = layout_of(1, 0.5f * (float)step);
        float share = wounded_share(layout);
        assert_true(step ? share > 1.5f * before : layout->wound_count + layout->crack_count == 0);
        /* What is reported must fit on a command line again. */
        assert_true(layout->crack_count <= (int)QUARRY_COUNT(usual().crack_lines.items));
        before = share;
        quarry_layout_free(layout);
    }
}

TEST(pieces_leave_from_the_wound_outward_and_the_face_goes_last) {
    quarry_statue_pieces pieces = make(usual(), NULL);
    assert_in_range(pieces.count, 160, 260);
    const quarry_scene_mesh *skin = &scene.meshes[0];
    size_t nose = 0;
    for (size_t i = 0; i < skin->vertex_count; i++)
        if (skin->positions[i].y > figure.landmarks.chin.y &&
            (nose == 0 || skin->positions[i].z > skin->positions[nose].z))
            nose = i;

    float distances[2] = {0}, counts[2] = {0}, smallest = INFINITY, largest = 0.0f;
    for (size_t i = 0; i < pieces.count; i++) {
        const quarry_stored_piece *piece = &pieces.pieces[i];
        float leaves = piece->leaves * QUARRY_PIECE_UNIT;
        assert_true(piece->leaves <= pieces.pieces[skin->pieces[nose].own].leaves);
        if (leaves > 0.1f)
            assert_true(quarry_piece_at(&pieces, i, leaves - 0.1f, 5.0f).loose == 0.0f);
        quarry_piece_pose end = quarry_piece_at(&pieces, i, 1.0f, 5.0f);
        assert_true(end.loose > 0.0f);
        distances[leaves > 0.4f] += glms_vec3_distance(end.pivot, report.wounds[0].centre);
        counts[leaves > 0.4f]++;
        smallest = glm_min(smallest, piece->radius);
        largest = glm_max(largest, piece->radius);
    }
    assert_true(distances[1] / counts[1] > 1.3f * distances[0] / counts[0]);
    assert_true(largest > 6.0f * smallest);
}

/* A point is inside another piece if a ray from it leaves a solid before it enters one. */
TEST(pieces_keep_out_of_each_other) {
    make(usual(), NULL);
    for (int step = 1; step <= 4; step++) {
        quarry_mesh all = posed(0.25f * (float)step);
        quarry_rays *rays = quarry_rays_create(&all, &job);
        int buried = 0, tried = 0;
        for (uint32_t t = 0; t < scene.meshes[0].triangle_count; t += 7, tried++) {
            vec3s normal = glms_vec3_normalize(quarry_mesh_area_normal(&all, t));
            vec3s start = quarry_along(quarry_point_on(&all, t, t), normal, 0.004f);
            quarry_hit hit = quarry_rays_hit(rays, start, normal, 0.2f);
            buried += hit.triangle != QUARRY_NO_INDEX && hit.back;
        }
        assert_between((double)buried / tried, 0.0, 0.015);
        quarry_rays_free(rays);
        quarry_mesh_release(&all);
    }
}

TEST(the_pieces_are_the_same_on_any_number_of_threads) {
    uint64_t digests[2] = {0};
    for (int i = 0; i < 2; i++) {
        job.threads = 1 + 2 * i;
        make(usual(), NULL);
        quarry_mesh all = posed(0.6f);
        digests[i] = quarry_digest(0, all.positions, all.vertex_count * sizeof(vec3s));
        quarry_mesh_release(&all);
    }
    assert_int_equal(digests[0], digests[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_placed_wound_is_where_it_was_asked_for_and_replaces_the_others),
        cmocka_unit_test(a_wide_wound_leaves_no_skin_standing_in_it),
        cmocka_unit_test(the_leading_wound_bites_the_outline_and_its_flakes_dwindle),
        cmocka_unit_test(a_wide_wound_on_an_arm_cuts_through_it_and_spares_the_body),
        cmocka_unit_test(a_placed_crack_runs_through_its_points),
        cmocka_unit_test(a_crack_gapes_where_it_leaves_a_wound_and_closes_farther_on),
        cmocka_unit_test(a_wound_in_the_skull_cracks_the_cheek_and_spares_the_features),
        cmocka_unit_test(a_spared_place_stays_whole_even_under_a_wound),
        cmocka_unit_test(a_painted_inlay_becomes_a_wound),
        cmocka_unit_test(seeds_differ_and_wounds_keep_off_the_face_and_reach_the_back),
        cmocka_unit_test(some_seeds_break_a_low_corner_off_a_bust_and_none_its_socle),
        cmocka_unit_test(wear_goes_from_pristine_to_ruin),
        cmocka_unit_test(pieces_leave_from_the_wound_outward_and_the_face_goes_last),
        cmocka_unit_test(pieces_keep_out_of_each_other),
        cmocka_unit_test(the_pieces_are_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, make_figure, free_figure);
}
