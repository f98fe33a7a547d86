#include "image/relief.h"

bool quarry_normals_from_height(quarry_image *normals, const quarry_float_image *height,
                                float depth, quarry_job *job) {
    if (!quarry_image_create(normals, height->width, height->height, job))
        return false;
#pragma omp parallel for num_threads(quarry_threads(job))
    for (int y = 0; y < height->height; y++) {
        for (int x = 0; x < height->width; x++) {
            vec2s slope = glms_vec2_scale(quarry_tile_slope(height, x, y), depth);
            vec3s normal = glms_vec3_normalize(quarry_vec3(-slope.x, -slope.y, 1.0f));
            normals->pixels[(size_t)y * height->width + x] = quarry_normal_to_pixel(normal);
        }
    }
    return true;
}
