#include "support/concept.h"

#include "base/random.h"
#include "geometry/raster/draw.h"
#include "image/morphology.h"
#include "image/sample.h"
#include "statue/figure/front.h"
#include "support/check.h"
#include "support/figures.h"

const quarry_numbers TEST_CONCEPT_BOX = {4, {0.07f, 0.13f, 0.97f, 1.0f}};

static const quarry_rgba INLAY = {255, 0, 0, 255}, VEIN = {0, 255, 0, 255};

/* Drawn for square masks, and moved to the middle of wider ones. */
static void draw_truth(quarry_image *truth) {
    static const vec4s veins[] = {
        {{495, TEST_LEADING_VEIN_ROW, 700, TEST_LEADING_VEIN_ROW}},
        {{300, TEST_SKIRTING_VEIN_ROW, 560, TEST_SKIRTING_VEIN_ROW}},
        {{600, 700, 680, 960}},
        {{340, 690, 450, 720}},
        {{470, 90, 560, 150}},
        {{380, 900, 520, 980}},
    };
    vec2s shift = quarry_vec2(0.5f * (float)(truth->width - truth->height), 0.0f);
    for (size_t i = 0; i < QUARRY_COUNT(veins); i++)
        quarry_draw_line(truth, glms_vec2_add(shift, quarry_vec2(veins[i].x, veins[i].y)),
                         glms_vec2_add(shift, quarry_vec2(veins[i].z, veins[i].w)), 3.0f, VEIN);
    /* A body with a flat underside, and a tapering tip. */
    quarry_fill_box(truth, quarry_vec2(shift.x + 360, 770), quarry_vec2(shift.x + 460, 838), INLAY);
    for (int step = 0; step <= 40; step++)
        quarry_draw_dot(truth, quarry_vec2(shift.x + 460 + (float)step, TEST_LEADING_VEIN_ROW),
                        22.0f - 0.5f * (float)step, INLAY);
}

static void shade(test_studio *studio, quarry_job *job) {
    const quarry_mesh *mesh = &studio->figure.mesh;
    vec3s light = glms_vec3_normalize(quarry_vec3(-0.4f, 0.5f, 0.8f));
    quarry_view view = quarry_front_view(&studio->figure, QUARRY_MASK_HEIGHT);
    quarry_raster raster;
    assert_ok(quarry_rasterize(&raster, mesh, &view, job), job);
    assert_ok(quarry_float_image_create(&studio->shading, view.width, view.height, job), job);
    for (size_t i = 0; i < quarry_float_image_area(&studio->shading); i++) {
        const quarry_sample *sample = &raster.samples[i];
        studio->shading.values[i] = -1.0f;
        if (sample->triangle == QUARRY_NO_INDEX)
            continue;
        vec3s normal = glms_vec3_normalize(quarry_sample_blend(sample, mesh, mesh->normals));
        studio->shading.values[i] = 0.35f + 0.58f * glm_max(glms_vec3_dot(normal, light), 0.0f);
    }
    quarry_raster_release(&raster);
}

test_studio test_studio_create(void) {
    quarry_job job = quarry_default_job();
    quarry_statue_def def = {0};
    quarry_options_reset(quarry_pose_options, &def);
    quarry_options_reset(quarry_figure_options, &def);
    def.up = QUARRY_AXIS_Y;
    def.front = QUARRY_AXIS_Z;
    test_studio studio;
    quarry_mesh bust = test_figure((test_figure_def){.kind = TEST_FIGURE_BUST, .cell = 0.008f});
    assert_ok(quarry_figure_make_as(&studio.figure, QUARRY_FIGURE_DRAFT, &bust, NULL, &def, &job),
              &job);
    quarry_mesh_release(&bust);
    shade(&studio, &job);
    assert_ok(quarry_image_create(&studio.truth, studio.shading.width, studio.shading.height, &job),
              &job);
    draw_truth(&studio.truth);
    return studio;
}

void test_studio_release(test_studio *studio) {
    quarry_figure_release(&studio->figure);
    quarry_image_free(&studio->truth);
    quarry_float_image_free(&studio->shading);
}

static float backdrop_at(test_backdrop backdrop, vec2s shares) {
    if (backdrop == TEST_BACKDROP_GLOW)
        return 0.05f + 0.25f * expf(-glms_vec2_distance2(shares, quarry_vec2(0.4f, 0.3f)) / 0.04f);
    return backdrop == TEST_BACKDROP_GRADED ? 0.8f + 0.18f * shares.y : 0.1f;
}

/* Each has a hard upper edge, as under a fold, and fades out on its other sides. */
static float shadow_at(vec2s place) {
    static const vec2s tops[] = {{{640, 720}}, {{370, 815}}};
    float light = 1.0f;
    for (size_t i = 0; i < QUARRY_COUNT(tops); i++) {
        float distance = glms_vec2_distance(place, tops[i]);
        if (place.y > tops[i].y)
            light *= glm_lerp(i ? 0.3f : 0.05f, 1.0f, glm_smoothstep(35.0f, 90.0f, distance));
    }
    return light;
}

/* The eyes are painted black, as art often has them, and the inlay has a glint. */
static vec3s stone_at(const test_studio *studio, const test_concept_def *def, vec2s place,
                      size_t at) {
    quarry_rgba truth = studio->truth.pixels[at];
    place.x -= 0.5f * (float)(studio->truth.width - studio->truth.height);
    vec2s from_eye = glms_vec2_sub(quarry_vec2(512 - fabsf(place.x - 512), place.y), TEST_EYE);
    if (glms_vec2_norm(glms_vec2_div(from_eye, quarry_vec2(20, 8))) < 1.0f)
        return glms_vec3_fill(0.03f);
    float light = studio->shading.values[at] * (def->shadows ? shadow_at(place) : 1.0f);
    if (def->seams)
        return truth.g > 127 ? quarry_vec3(1.0f, 0.85f, 0.35f)
                             : quarry_vec3(powf(light, 0.9f), light, powf(light, 1.35f));
    if (truth.r < 128 || def->no_inlays || glms_vec2_distance(place, TEST_GLINT) < 6.0f)
        return glms_vec3_fill(light * (1.0f - 0.4f * truth.g / 255.0f));
    return def->gold ? glms_vec3_scale(quarry_vec3(1.0f, 0.8f, 0.3f), light)
                     : glms_vec3_fill(0.04f);
}

static vec4s color_at(const test_studio *studio, const test_concept_def *def, vec2s shares) {
    const float *box = TEST_CONCEPT_BOX.values;
    int width = studio->truth.width, height = studio->truth.height;
    vec2s place = quarry_vec2(glm_percent(box[0], box[2], shares.x) * (float)width,
                              glm_percent(box[1], box[3], shares.y) * (float)height);
    if (def->wobble > 0.0f)
        place.x += def->wobble * sinf(9.0f * shares.y);
    if (place.x >= 0 && place.y >= 0 && place.x < (float)width && place.y < (float)height) {
        size_t at = (size_t)place.y * width + (size_t)place.x;
        if (studio->shading.values[at] >= 0.0f)
            return glms_vec4(stone_at(studio, def, place, at), 1.0f);
    }
    return glms_vec4(glms_vec3_fill(backdrop_at(def->backdrop, shares)),
                     def->backdrop != TEST_BACKDROP_CLEAR);
}

quarry_image test_concept(const test_studio *studio, test_concept_def def) {
    quarry_job job = quarry_default_job();
    int height = def.size ? def.size : 900,
        width = height * studio->truth.width / studio->truth.height;
    quarry_image picture;
    assert_ok(quarry_image_create(&picture, width + 2 * def.border, height + 2 * def.border, &job),
              &job);
    for (int y = 0, at = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++, at++) {
            vec2s shares = quarry_vec2(((float)(x - def.border) + 0.5f) / (float)width,
                                       ((float)(y - def.border) + 0.5f) / (float)height);
            bool is_border = glms_vec2_min(shares) < 0.0f || glms_vec2_max(shares) > 1.0f;
            vec4s color = is_border ? glms_vec4_one() : color_at(studio, &def, shares);
            float grain = def.noise / 255.0f * (2.0f * quarry_hash_unit(quarry_hash(at)) - 1.0f);
            picture.pixels[at] = (quarry_rgba){
                quarry_to_byte(color.x * (1.0f - def.tint.x) + grain),
                quarry_to_byte(color.y * (1.0f - def.tint.y) + grain),
                quarry_to_byte(color.z * (1.0f - def.tint.z) + grain), quarry_to_byte(color.w)};
        }
    }
    return picture;
}

static bool is_line(quarry_rgba pixel) {
    return pixel.r < 128 && quarry_max(pixel.g, pixel.b) > 80;
}

test_mask_score test_score_masks(const quarry_image *masks, const quarry_image *truth) {
    quarry_job job = quarry_default_job();
    quarry_scratch scratch = {0};
    quarry_byte_image near_line, near_truth;
    assert_int_equal(masks->width, truth->width);
    assert_ok(
        quarry_scratch_byte_image(&scratch, &near_line, truth->width, truth->height, &job) &&
            quarry_scratch_byte_image(&scratch, &near_truth, truth->width, truth->height, &job),
        &job);
    for (size_t i = 0; i < quarry_image_area(truth); i++) {
        near_line.values[i] = is_line(masks->pixels[i]);
        near_truth.values[i] = truth->pixels[i].r > 127 || truth->pixels[i].g > 127;
    }
    assert_ok(quarry_dilate(&near_line, &near_line, 3, &job) &&
                  quarry_dilate(&near_truth, &near_truth, 5, &job),
              &job);

    int both = 0, either = 0, veins = 0, found = 0, lines = 0, strays = 0;
    for (size_t i = 0; i < quarry_image_area(truth); i++) {
        bool is_inlay = truth->pixels[i].r > 127, is_traced = masks->pixels[i].r > 127;
        both += is_inlay && is_traced;
        either += is_inlay || is_traced;
        veins += truth->pixels[i].g > 127;
        found += truth->pixels[i].g > 127 && near_line.values[i];
        lines += is_line(masks->pixels[i]);
        strays += is_line(masks->pixels[i]) && !near_truth.values[i];
    }
    quarry_scratch_free(&scratch);
    return (test_mask_score){(float)both / (float)either, (float)found / (float)veins,
                             (float)strays / (float)quarry_max(lines, 1)};
}
