#include "statue/layout/layout.h"

#include "geometry/raster/draw.h"
#include "geometry/raster/shade.h"
#include "statue/figure/front.h"

enum {
    HEIGHT = 640
};

static bool is_on_crack(const quarry_layout *layout, vec3s point) {
    for (int i = 0; i < layout->crack_count; i++) {
        const quarry_crack_point *points = layout->cracks[i].points;
        for (int k = 1; k < layout->cracks[i].shown; k++)
            if (glms_vec3_distance2(points[k].place, point) < 0.002f &&
                quarry_capsule_distance(
                    (quarry_capsule){{points[k - 1].place, points[k].place}, 0.003f}, point) < 0.0f)
                return true;
    }
    return false;
}

static quarry_rgba mark(const quarry_layout *layout, const quarry_survey *survey,
                        const quarry_sample *sample, quarry_rgba color) {
    const quarry_mesh *mesh = &survey->figure->mesh;
    vec3s point = quarry_sample_blend(sample, mesh, mesh->positions);
    vec3s normal = quarry_sample_blend(sample, mesh, mesh->normals);
    if (quarry_layout_wounding(layout, survey, point, normal).inside > 0.0f)
        return quarry_mix_colors(color, QUARRY_RED, 0.7f);
    if (is_on_crack(layout, point))
        return QUARRY_RED;
    if (quarry_layout_spared(layout, point) < 0.0f)
        return quarry_mix_colors(color, QUARRY_GREEN, 0.4f);
    return quarry_mix_colors(color, QUARRY_BLUE,
                             quarry_survey_clearance(survey, point) < 0.0f ? 0.35f : 0.0f);
}

bool quarry_layout_explain(const quarry_layout *layout, const quarry_survey *survey,
                           quarry_job *job) {
    const quarry_mesh *mesh = &survey->figure->mesh;
    quarry_view view = quarry_front_view(survey->figure, HEIGHT);
    bool ok = true;
    for (int side = 0; ok && side < 2; side++) {
        quarry_image picture = {0};
        quarry_raster raster = {0};
        ok = quarry_rasterize_shaded(&picture, mesh, &view, NULL, job) &&
             quarry_rasterize(&raster, mesh, &view, job);
        for (size_t i = 0; ok && i < quarry_image_area(&picture); i++)
            if (raster.samples[i].triangle != QUARRY_NO_INDEX)
                picture.pixels[i] = mark(layout, survey, &raster.samples[i], picture.pixels[i]);
        ok = ok && quarry_explain(job, side ? "wounds-back" : "wounds", &picture);
        quarry_raster_release(&raster);
        quarry_image_free(&picture);
        view.right = glms_vec3_negate(view.right);
        view.back = glms_vec3_negate(view.back);
    }
    return ok;
}
