/* What the stages know of a GPU: pipelines, buffers, textures and passes, after sokol_gfx. A
 * program links one back end, gles/ or webgpu/.
 *
 * Shaders are GLSL ES 3.00 without the version line, and see OpenGL's clip space, window
 * coordinates and texture rows on both back ends. So that the build can translate them:
 *   - uniforms live in two std140 blocks, Frame and Draw;
 *   - a sampler or a varying has a declaration of its own, and its name means nothing else;
 *   - no function takes a sampler, and the only sampler2DShadow is shadow_map;
 *   - attributes have locations, and varyings are floats or vectors of them, never flat;
 *   - a varying is centroid in both shaders or in neither. */
#pragma once

#include "scene/scene.h"

enum {
    QUARRY_GPU_MOST_ATTRIBUTES = 8,
    QUARRY_GPU_MOST_TEXTURES = 16,
};

typedef struct quarry_gpu quarry_gpu;

/* In each handle, 0 means none. */
typedef struct {
    uint32_t id;
} quarry_gpu_pipeline;

typedef struct {
    uint32_t id;
} quarry_gpu_buffer;

typedef struct {
    uint32_t id;
} quarry_gpu_texture;

/* Draws with the current context or device. Making an object never fails by itself: a failure is
 * kept for quarry_gpu_check. */
quarry_gpu *quarry_gpu_create(quarry_job *job);
void quarry_gpu_free(quarry_gpu *gpu);

/* Deletes every buffer and texture, and keeps the pipelines. */
void quarry_gpu_release_data(quarry_gpu *gpu);

/* Whether the shader compiler has finished. On GLES, ask only where KHR_parallel_shader_compile is
 * enabled; quarry_gpu_check waits for it there. */
bool quarry_gpu_is_compiled(const quarry_gpu *gpu);

/* Fails with the compiler's words, or if memory ran out. */
bool quarry_gpu_check(const quarry_gpu *gpu, quarry_job *job);

/* Draws nothing with each pipeline, since GL drivers compile much of one at its first draw. The
 * canvas is cleared, and buffers and textures are left for quarry_gpu_release_data. */
void quarry_gpu_warm_up(quarry_gpu *gpu);

/* In pixels; at least 2048. */
int quarry_gpu_largest_texture(const quarry_gpu *gpu);

/* Pipelines. */

typedef enum {
    QUARRY_GPU_NO_ATTRIBUTE,
    QUARRY_GPU_FLOAT,
    QUARRY_GPU_FLOAT2,
    QUARRY_GPU_FLOAT3,
    QUARRY_GPU_FLOAT4,
    QUARRY_GPU_UNORM8X4,
    QUARRY_GPU_INSTANCE_SINT16X4, /* an ivec4 for each instance */
} quarry_gpu_attribute;

typedef enum {
    QUARRY_GPU_ONTO_CANVAS, /* colour and depth, multisampled */
    QUARRY_GPU_ONTO_DEPTH,  /* a QUARRY_GPU_DEPTH texture */
    QUARRY_GPU_ONTO_COLOR,  /* a QUARRY_GPU_RGBA8 texture, with no depth */
} quarry_gpu_target;

typedef enum {
    QUARRY_GPU_CULL_NONE,
    QUARRY_GPU_CULL_BACK,
    QUARRY_GPU_CULL_FRONT,
} quarry_gpu_cull;

typedef enum {
    QUARRY_GPU_LESS,
    QUARRY_GPU_LESS_EQUAL,
    QUARRY_GPU_ALWAYS,
} quarry_gpu_compare;

/* Of premultiplied colours. */
typedef enum {
    QUARRY_GPU_OPAQUE,
    QUARRY_GPU_OVER,
    QUARRY_GPU_UNDER,
} quarry_gpu_blend;

/* The strings must outlive the pipeline. Pipelines that share both shaders share `samplers`. */
typedef struct {
    const char *vertex_shader, *fragment_shader;
    /* The sampler that reads each texture slot, in either shader or in neither. Ends with NULL. */
    const char *const *samplers;
    quarry_gpu_attribute attributes[QUARRY_GPU_MOST_ATTRIBUTES]; /* by location */
    quarry_gpu_target target;
    quarry_gpu_cull cull;
    quarry_gpu_compare depth_test;
    quarry_gpu_blend blend;
    bool keeps_depth; /* writes none */
    bool is_strip;
} quarry_gpu_pipeline_def;

/* Starts compiling, and does not wait. */
quarry_gpu_pipeline quarry_gpu_make_pipeline(quarry_gpu *gpu, const quarry_gpu_pipeline_def *def);

/* Buffers and textures. */

typedef enum {
    QUARRY_GPU_VERTICES,
    QUARRY_GPU_INDICES, /* of 32 bits */
} quarry_gpu_buffer_kind;

/* Without `data`, it is a vertex buffer to fill with quarry_gpu_update_buffer. */
quarry_gpu_buffer quarry_gpu_make_buffer(quarry_gpu *gpu, quarry_gpu_buffer_kind kind,
                                         const void *data, size_t size);

/* At most once in a pass, before the draws that read it. */
void quarry_gpu_update_buffer(quarry_gpu *gpu, quarry_gpu_buffer buffer, const void *data,
                              size_t size);

typedef enum {
    QUARRY_GPU_RGBA8, /* these two are filtered, with mipmaps */
    QUARRY_GPU_SRGBA8,
    QUARRY_GPU_RGBA32F, /* a table for texelFetch */
    QUARRY_GPU_DEPTH,   /* for a sampler2DShadow, which filters its comparisons */
} quarry_gpu_format;

typedef enum {
    QUARRY_GPU_CLAMP,
    QUARRY_GPU_REPEAT,
} quarry_gpu_wrap;

typedef struct {
    int width, height;
    quarry_gpu_format format;
    quarry_gpu_wrap wrap;
    const void *pixels; /* the first row is at t = 0; NULL for a texture that a pass fills */
} quarry_gpu_texture_def;

quarry_gpu_texture quarry_gpu_make_texture(quarry_gpu *gpu, const quarry_gpu_texture_def *def);
/* Replaces all the pixels of a QUARRY_GPU_RGBA32F table, between passes. */
void quarry_gpu_update_texture(quarry_gpu *gpu, quarry_gpu_texture texture,
                               const quarry_gpu_texture_def *def);
void quarry_gpu_free_texture(quarry_gpu *gpu, quarry_gpu_texture texture);

/* Drawing. Uniforms and textures stay set until the pass ends. */

typedef struct {
    quarry_gpu_texture target; /* none for the canvas; no shader of the pass may read it */
    int width, height;
    bool covers_all; /* every pixel will be drawn, so only depth needs clearing */
} quarry_gpu_pass;

/* Clears the target to transparent black and the farthest depth. */
void quarry_gpu_begin_pass(quarry_gpu *gpu, const quarry_gpu_pass *pass);
void quarry_gpu_end_pass(quarry_gpu *gpu);

typedef enum {
    QUARRY_GPU_FRAME, /* uniform Frame */
    QUARRY_GPU_DRAW,  /* uniform Draw */
    QUARRY_GPU_BLOCKS,
} quarry_gpu_block;

void quarry_gpu_set_uniforms(quarry_gpu *gpu, quarry_gpu_block block, const void *data,
                             size_t size);

/* Fills the slots from 0 on. */
void quarry_gpu_set_textures(quarry_gpu *gpu, const quarry_gpu_texture *textures, int count);

/* An attribute that has no buffer reads as zeros. */
typedef struct {
    quarry_gpu_buffer attributes[QUARRY_GPU_MOST_ATTRIBUTES]; /* by location */
    quarry_gpu_buffer indices;
    int index_count;
} quarry_gpu_mesh;

/* Draws `count` of the mesh's indices from `first`. With no mesh, it draws vertices that have only
 * their numbers. */
void quarry_gpu_draw(quarry_gpu *gpu, quarry_gpu_pipeline pipeline, const quarry_gpu_mesh *mesh,
                     int first, int count, int instances);
