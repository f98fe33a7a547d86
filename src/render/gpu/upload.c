#include "render/gpu/upload.h"

quarry_gpu_mesh quarry_gpu_upload_mesh(quarry_gpu *gpu, const quarry_scene_mesh *mesh) {
    const struct {
        const void *values;
        size_t stride;
    } arrays[] = {
        [QUARRY_GPU_POSITION] = {mesh->positions, sizeof *mesh->positions},
        [QUARRY_GPU_NORMAL] = {mesh->normals, sizeof *mesh->normals},
        [QUARRY_GPU_SHADE] = {mesh->shade, sizeof *mesh->shade},
        [QUARRY_GPU_UV] = {mesh->uvs, sizeof *mesh->uvs},
        [QUARRY_GPU_TANGENT] = {mesh->tangents, sizeof *mesh->tangents},
    };
    quarry_gpu_mesh uploaded = {.index_count = (int)(3 * mesh->triangle_count)};
    for (size_t i = 0; i < QUARRY_COUNT(arrays); i++) {
        if (arrays[i].values)
            uploaded.attributes[i] = quarry_gpu_make_buffer(
                gpu, QUARRY_GPU_VERTICES, arrays[i].values, mesh->vertex_count * arrays[i].stride);
    }
    uploaded.indices = quarry_gpu_make_buffer(gpu, QUARRY_GPU_INDICES, mesh->indices,
                                              uploaded.index_count * sizeof *mesh->indices);
    return uploaded;
}

void quarry_gpu_draw_mesh(quarry_gpu *gpu, quarry_gpu_pipeline pipeline,
                          const quarry_gpu_mesh *mesh) {
    quarry_gpu_draw(gpu, pipeline, mesh, 0, mesh->index_count, 1);
}

quarry_gpu_texture quarry_gpu_upload_image(quarry_gpu *gpu, const quarry_image *image,
                                           quarry_gpu_format format, quarry_gpu_wrap wrap) {
    return quarry_gpu_make_texture(
        gpu, &(quarry_gpu_texture_def){image->width, image->height, format, wrap, image->pixels});
}

quarry_gpu_texture quarry_gpu_make_shadow_map(quarry_gpu *gpu, int size) {
    return quarry_gpu_make_texture(
        gpu, &(quarry_gpu_texture_def){.width = size, .height = size, .format = QUARRY_GPU_DEPTH});
}
