#include "rock/paint/scan.h"

#include "image/sample.h"
#include "rock/sculpt/presets.h"

/* Each texel of the copy is the mean of those that it covers. */
static bool reduce(quarry_image *copy, const quarry_picture *picture, float most_width,
                   quarry_job *job) {
    if (!picture->rgba)
        return true;
    int64_t width = (int64_t)glm_clamp(most_width, 1.0f, (float)picture->width);
    int64_t height = quarry_max((int)(width * picture->height / picture->width), 1);
    if (!quarry_image_create(copy, (int)width, (int)height, job))
        return false;
    for (int64_t at = 0; at < width * height; at++) {
        int64_t x = at % width, y = at / width, sums[3] = {0}, count = 0;
        for (int64_t v = y * picture->height / height; v < (y + 1) * picture->height / height; v++)
            for (int64_t u = x * picture->width / width; u < (x + 1) * picture->width / width;
                 u++, count++)
                for (int channel = 0; channel < 3; channel++)
                    sums[channel] += picture->rgba[4 * (v * picture->width + u) + channel];
        count += count == 0;
        copy->pixels[at] =
            (quarry_rgba){(sums[0] + count / 2) / count, (sums[1] + count / 2) / count,
                          (sums[2] + count / 2) / count, UINT8_MAX};
    }
    return true;
}

/* Scales each channel, so that the scan's mean is that of the first two colours. */
static void recolor(quarry_image *image, const quarry_numbers *colors) {
    size_t area = quarry_image_area(image);
    uint8_t *bytes = &image->pixels->r;
    for (int channel = 0; channel < 3; channel++) {
        double sum = 1.0;
        for (size_t i = 0; i < area; i++)
            sum += bytes[4 * i + channel];
        float wanted = 0.5f * (colors->values[channel] +
                               colors->values[channel + (colors->count > 3 ? 3 : 0)]);
        float scale = (float)(wanted * (double)area / sum);
        for (size_t i = 0; i < area; i++)
            bytes[4 * i + channel] = quarry_to_byte(scale * (float)bytes[4 * i + channel]);
    }
}

bool quarry_triplanar_create(quarry_triplanar *scan, const quarry_rock_def *def, float blur,
                             quarry_job *job) {
    const quarry_rock_scan *maps = def->texture_set;
    float across = 1.0f / def->texture_set_size, width = def->texture_set_size / blur;
    *scan = (quarry_triplanar){
        .repeats = {across, across * (float)maps->color.width / (float)maps->color.height},
        .usual_roughness = quarry_find_preset(def->preset)->finish.roughness};
    for (int i = 0; i <= UINT8_MAX; i++)
        scan->linear[i] = quarry_exact_linear((float)i / UINT8_MAX);
    if (!reduce(&scan->color, &maps->color, width, job) ||
        !reduce(&scan->normal, &maps->normal, width, job) ||
        !reduce(&scan->roughness, &maps->roughness, width, job))
        return false;
    if (def->colors.count > 0)
        recolor(&scan->color, &def->colors);
    return true;
}

void quarry_triplanar_release(quarry_triplanar *scan) {
    quarry_image_free(&scan->color);
    quarry_image_free(&scan->normal);
    quarry_image_free(&scan->roughness);
}

quarry_scan_sample quarry_triplanar_at(const quarry_triplanar *scan, vec3s position, vec3s normal) {
    /* The axes that run right and up the picture, so that beds in it lie level on every wall. */
    static const int rights[3] = {2, 0, 0}, ups[3] = {1, 2, 1};
    vec3s weights = glms_vec3_maxv(glms_vec3_subs(glms_vec3_abs(normal), 0.4f), glms_vec3_zero());
    weights = glms_vec3_mul(weights, glms_vec3_mul(weights, weights));
    float total = weights.x + weights.y + weights.z;
    quarry_scan_sample sample = {.normal = normal};
    vec3s srgb = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        if (weights.raw[axis] == 0.0f)
            continue;
        float weight = weights.raw[axis] / total;
        vec2s uv = quarry_vec2(position.raw[rights[axis]] * scan->repeats[0],
                               -position.raw[ups[axis]] * scan->repeats[1]);
        srgb = quarry_along(srgb, glms_vec3(quarry_image_sample(&scan->color, uv)), weight);
        sample.roughness +=
            weight * (scan->roughness.pixels ? quarry_image_sample(&scan->roughness, uv).g
                                             : scan->usual_roughness);
        if (!scan->normal.pixels)
            continue;
        vec4s tilt = quarry_image_sample(&scan->normal, uv);
        sample.normal.raw[rights[axis]] += weight * (2.0f * tilt.x - 1.0f);
        sample.normal.raw[ups[axis]] += weight * (2.0f * tilt.y - 1.0f);
    }
    for (int channel = 0; channel < 3; channel++)
        sample.color.raw[channel] = scan->linear[quarry_to_byte(srgb.raw[channel])];
    return sample;
}
