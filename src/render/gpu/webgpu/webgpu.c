/* The GPU layer on WebGPU. The work is done by web/element/webgpu/binding.ts, whose functions the
 * program imports from the module "webgpu"; this file only flattens their arguments. The host asks
 * the binding, not this, whether shaders have compiled, because WebGPU answers with promises. */
#include "render/gpu/gpu.h"

#define IMPORT(name) __attribute__((import_module("webgpu"), import_name(#name))) webgpu_##name

void IMPORT(releaseData)(void);
void IMPORT(releaseAll)(void);
int IMPORT(largestTexture)(void);
uint32_t IMPORT(makePipeline)(const char *vertex_shader, const char *fragment_shader,
                              const char *const *samplers, const quarry_gpu_attribute *attributes,
                              int target, int cull, int depth_test, int blend, bool keeps_depth,
                              bool is_strip);
uint32_t IMPORT(makeBuffer)(int kind, const void *data, size_t size);
void IMPORT(updateBuffer)(uint32_t buffer, const void *data, size_t size);
uint32_t IMPORT(makeTexture)(int width, int height, int format, int wrap, const void *pixels);
void IMPORT(updateTexture)(uint32_t texture, const void *pixels);
void IMPORT(freeTexture)(uint32_t texture);
void IMPORT(beginPass)(uint32_t target, int width, int height);
void IMPORT(endPass)(void);
void IMPORT(setUniforms)(int block, const void *data, size_t size);
void IMPORT(setTextures)(const quarry_gpu_texture *textures, int count);
void IMPORT(draw)(uint32_t pipeline, const quarry_gpu_buffer *attributes, uint32_t indices,
                  int first, int count, int instances);

/* A program has one binding, which holds all the state. */
struct quarry_gpu {
    char unused;
};

#pragma GCC diagnostic ignored "-Wunused-parameter"

quarry_gpu *quarry_gpu_create(quarry_job *job) {
    static quarry_gpu only;
    return &only;
}

void quarry_gpu_free(quarry_gpu *gpu) {
    if (gpu)
        webgpu_releaseAll();
}

void quarry_gpu_release_data(quarry_gpu *gpu) {
    webgpu_releaseData();
}

bool quarry_gpu_is_compiled(const quarry_gpu *gpu) {
    return true;
}

bool quarry_gpu_check(const quarry_gpu *gpu, quarry_job *job) {
    return true;
}

/* A pipeline of WebGPU is whole when it is made. */
void quarry_gpu_warm_up(quarry_gpu *gpu) {
}

int quarry_gpu_largest_texture(const quarry_gpu *gpu) {
    return webgpu_largestTexture();
}

quarry_gpu_pipeline quarry_gpu_make_pipeline(quarry_gpu *gpu, const quarry_gpu_pipeline_def *def) {
    return (quarry_gpu_pipeline){webgpu_makePipeline(
        def->vertex_shader, def->fragment_shader, def->samplers, def->attributes, def->target,
        def->cull, def->depth_test, def->blend, def->keeps_depth, def->is_strip)};
}

quarry_gpu_buffer quarry_gpu_make_buffer(quarry_gpu *gpu, quarry_gpu_buffer_kind kind,
                                         const void *data, size_t size) {
    return (quarry_gpu_buffer){webgpu_makeBuffer(kind, data, size)};
}

void quarry_gpu_update_buffer(quarry_gpu *gpu, quarry_gpu_buffer buffer, const void *data,
                              size_t size) {
    webgpu_updateBuffer(buffer.id, data, size);
}

quarry_gpu_texture quarry_gpu_make_texture(quarry_gpu *gpu, const quarry_gpu_texture_def *def) {
    return (quarry_gpu_texture){
        webgpu_makeTexture(def->width, def->height, def->format, def->wrap, def->pixels)};
}

void quarry_gpu_update_texture(quarry_gpu *gpu, quarry_gpu_texture texture,
                               const quarry_gpu_texture_def *def) {
    webgpu_updateTexture(texture.id, def->pixels);
}

void quarry_gpu_free_texture(quarry_gpu *gpu, quarry_gpu_texture texture) {
    webgpu_freeTexture(texture.id);
}

void quarry_gpu_begin_pass(quarry_gpu *gpu, const quarry_gpu_pass *pass) {
    webgpu_beginPass(pass->target.id, pass->width, pass->height);
}

void quarry_gpu_end_pass(quarry_gpu *gpu) {
    webgpu_endPass();
}

void quarry_gpu_set_uniforms(quarry_gpu *gpu, quarry_gpu_block block, const void *data,
                             size_t size) {
    webgpu_setUniforms(block, data, size);
}

void quarry_gpu_set_textures(quarry_gpu *gpu, const quarry_gpu_texture *textures, int count) {
    webgpu_setTextures(textures, count);
}

void quarry_gpu_draw(quarry_gpu *gpu, quarry_gpu_pipeline pipeline, const quarry_gpu_mesh *mesh,
                     int first, int count, int instances) {
    static const quarry_gpu_mesh no_mesh;
    mesh = mesh ? mesh : &no_mesh;
    if (count > 0 && instances > 0)
        webgpu_draw(pipeline.id, mesh->attributes, mesh->indices.id, first, count, instances);
}
