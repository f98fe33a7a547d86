/* A scene's meshes and pictures on the GPU. */
#pragma once

#include "render/gpu/gpu.h"

/* Attribute locations of a scene's meshes. */
enum {
    QUARRY_GPU_POSITION,
    QUARRY_GPU_NORMAL,
    QUARRY_GPU_SHADE,
    QUARRY_GPU_UV,
    QUARRY_GPU_TANGENT,
};

/* The formats of the first three, for a pipeline's `attributes`. */
#define QUARRY_GPU_MESH_ATTRIBUTES QUARRY_GPU_FLOAT3, QUARRY_GPU_FLOAT3, QUARRY_GPU_UNORM8X4

quarry_gpu_mesh quarry_gpu_upload_mesh(quarry_gpu *gpu, const quarry_scene_mesh *mesh);
void quarry_gpu_draw_mesh(quarry_gpu *gpu, quarry_gpu_pipeline pipeline,
                          const quarry_gpu_mesh *mesh);

quarry_gpu_texture quarry_gpu_upload_image(quarry_gpu *gpu, const quarry_image *image,
                                           quarry_gpu_format format, quarry_gpu_wrap wrap);

quarry_gpu_texture quarry_gpu_make_shadow_map(quarry_gpu *gpu, int size);
