/* The GPU layer on OpenGL ES 3 and WebGL 2. The canvas is whatever framebuffer the host has bound.
 * A browser has only the functions of web/element/webgl/binding.ts. */
#include "render/gpu/gpu.h"

#include <GLES3/gl3.h>
#include <string.h>

/* KHR_parallel_shader_compile */
#define COMPLETION_STATUS 0x91B1

enum {
    /* Blocks take turns among this many buffers, so that none is rewritten while a draw reads it.
     */
    UNIFORM_RING = 32,
    STD140_ALIGNMENT = 16,
    LARGEST_BLOCK = 16384, /* in bytes: the least that OpenGL ES promises */
};

typedef struct {
    quarry_gpu_pipeline_def def;
    GLuint program, shaders[2]; /* no shaders where the program is an earlier pipeline's */
    bool has_bindings;
} pipeline_state;

/* A buffer, or a texture with the framebuffer that draws into it. */
typedef struct {
    GLuint buffer, texture, framebuffer;
    bool is_depth;
} resource;

struct quarry_gpu {
    pipeline_state *pipelines;
    size_t pipeline_count, pipeline_capacity;
    resource *resources;
    size_t resource_count, resource_capacity;
    bool out_of_memory;

    GLuint vertex_array;
    GLuint uniform_buffers[QUARRY_GPU_BLOCKS][UNIFORM_RING];
    unsigned uniform_turns[QUARRY_GPU_BLOCKS];

    quarry_gpu_texture target;
    GLint canvas_framebuffer;
    quarry_gpu_pipeline current;
    quarry_gpu_mesh current_mesh;
    unsigned enabled_attributes; /* a bit for each location */
};

quarry_gpu *quarry_gpu_create(quarry_job *job) {
    quarry_gpu *gpu = quarry_alloc(1, sizeof *gpu, job);
    if (!gpu)
        return NULL;
    glGenVertexArrays(1, &gpu->vertex_array);
    for (int block = 0; block < QUARRY_GPU_BLOCKS; block++)
        glGenBuffers(UNIFORM_RING, gpu->uniform_buffers[block]);
    return gpu;
}

static void delete_resource(resource *self) {
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures(1, &self->texture);
    glDeleteFramebuffers(1, &self->framebuffer);
    *self = (resource){0};
}

void quarry_gpu_release_data(quarry_gpu *gpu) {
    while (gpu->resource_count > 0)
        delete_resource(&gpu->resources[--gpu->resource_count]);
}

void quarry_gpu_free(quarry_gpu *gpu) {
    if (!gpu)
        return;
    quarry_gpu_release_data(gpu);
    for (size_t i = 0; i < gpu->pipeline_count; i++) {
        const pipeline_state *pipeline = &gpu->pipelines[i];
        if (!pipeline->shaders[0])
            continue;
        glDeleteProgram(pipeline->program);
        glDeleteShader(pipeline->shaders[0]);
        glDeleteShader(pipeline->shaders[1]);
    }
    glDeleteVertexArrays(1, &gpu->vertex_array);
    for (int block = 0; block < QUARRY_GPU_BLOCKS; block++)
        glDeleteBuffers(UNIFORM_RING, gpu->uniform_buffers[block]);
    quarry_free(gpu->pipelines);
    quarry_free(gpu->resources);
    quarry_free(gpu);
}

int quarry_gpu_largest_texture(const quarry_gpu *gpu) {
    (void)gpu;
    GLint size = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &size);
    return size;
}

static GLuint attach_shader(GLuint program, GLenum type, const char *source) {
    const char *parts[] = {
        "#version 300 es\nprecision highp float;precision highp int;"
        "precision highp sampler2D;precision highp sampler2DShadow;\n",
        source,
    };
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, QUARRY_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    return shader;
}

quarry_gpu_pipeline quarry_gpu_make_pipeline(quarry_gpu *gpu, const quarry_gpu_pipeline_def *def) {
    if (!quarry_reserve(&gpu->pipelines, &gpu->pipeline_capacity, gpu->pipeline_count + 1,
                        sizeof *gpu->pipelines, NULL)) {
        gpu->out_of_memory = true;
        return (quarry_gpu_pipeline){0};
    }
    pipeline_state made = {.def = *def};
    for (size_t i = 0; i < gpu->pipeline_count; i++) {
        const pipeline_state *other = &gpu->pipelines[i];
        if (other->def.vertex_shader == def->vertex_shader &&
            other->def.fragment_shader == def->fragment_shader)
            made.program = other->program;
    }
    if (!made.program) {
        made.program = glCreateProgram();
        made.shaders[0] = attach_shader(made.program, GL_VERTEX_SHADER, def->vertex_shader);
        made.shaders[1] = attach_shader(made.program, GL_FRAGMENT_SHADER, def->fragment_shader);
        glLinkProgram(made.program);
    }
    gpu->pipelines[gpu->pipeline_count++] = made;
    return (quarry_gpu_pipeline){(uint32_t)gpu->pipeline_count};
}

static const pipeline_state *first_without(const quarry_gpu *gpu, GLenum status) {
    for (size_t i = 0; i < gpu->pipeline_count; i++) {
        GLint has_status = GL_TRUE;
        glGetProgramiv(gpu->pipelines[i].program, status, &has_status);
        if (!has_status)
            return &gpu->pipelines[i];
    }
    return NULL;
}

bool quarry_gpu_is_compiled(const quarry_gpu *gpu) {
    return !first_without(gpu, COMPLETION_STATUS);
}

bool quarry_gpu_check(const quarry_gpu *gpu, quarry_job *job) {
    if (gpu->out_of_memory)
        return quarry_fail_memory(job);
    const pipeline_state *failed = first_without(gpu, GL_LINK_STATUS);
    if (!failed)
        return true;
    char sentence[sizeof job->message] = "the graphics driver refused a shader: ";
    for (size_t i = 0; i <= QUARRY_COUNT(failed->shaders); i++) {
        size_t used = strlen(sentence);
        GLsizei room = (GLsizei)(sizeof sentence - used);
        if (i < QUARRY_COUNT(failed->shaders))
            glGetShaderInfoLog(failed->shaders[i], room, NULL, sentence + used);
        else
            glGetProgramInfoLog(failed->program, room, NULL, sentence + used);
    }
    return quarry_fail_with(job, QUARRY_NO_GL, sentence);
}

static uint32_t keep(quarry_gpu *gpu, resource made) {
    if (!quarry_reserve(&gpu->resources, &gpu->resource_capacity, gpu->resource_count + 1,
                        sizeof *gpu->resources, NULL)) {
        gpu->out_of_memory = true;
        delete_resource(&made);
        return 0;
    }
    gpu->resources[gpu->resource_count++] = made;
    return (uint32_t)gpu->resource_count;
}

static resource resource_of(const quarry_gpu *gpu, uint32_t id) {
    return id ? gpu->resources[id - 1] : (resource){0};
}

quarry_gpu_buffer quarry_gpu_make_buffer(quarry_gpu *gpu, quarry_gpu_buffer_kind kind,
                                         const void *data, size_t size) {
    GLenum target = kind == QUARRY_GPU_INDICES ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    resource made = {0};
    glBindVertexArray(gpu->vertex_array);
    glGenBuffers(1, &made.buffer);
    glBindBuffer(target, made.buffer);
    glBufferData(target, (GLsizeiptr)size, data, data ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
    return (quarry_gpu_buffer){keep(gpu, made)};
}

void quarry_gpu_update_buffer(quarry_gpu *gpu, quarry_gpu_buffer buffer, const void *data,
                              size_t size) {
    if (size == 0)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, resource_of(gpu, buffer.id).buffer);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, data);
}

quarry_gpu_texture quarry_gpu_make_texture(quarry_gpu *gpu, const quarry_gpu_texture_def *def) {
    static const struct {
        GLint internal, min_filter, mag_filter;
        GLenum channels, type;
    } formats[] = {
        [QUARRY_GPU_RGBA8] = {GL_RGBA8, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_RGBA,
                              GL_UNSIGNED_BYTE},
        [QUARRY_GPU_SRGBA8] = {GL_SRGB8_ALPHA8, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, GL_RGBA,
                               GL_UNSIGNED_BYTE},
        [QUARRY_GPU_RGBA32F] = {GL_RGBA32F, GL_NEAREST, GL_NEAREST, GL_RGBA, GL_FLOAT},
        [QUARRY_GPU_DEPTH] = {GL_DEPTH_COMPONENT16, GL_LINEAR, GL_LINEAR, GL_DEPTH_COMPONENT,
                              GL_UNSIGNED_SHORT},
    };
    GLint wrap = def->wrap == QUARRY_GPU_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    resource made = {.is_depth = def->format == QUARRY_GPU_DEPTH};
    glGenTextures(1, &made.texture);
    glBindTexture(GL_TEXTURE_2D, made.texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, formats[def->format].min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, formats[def->format].mag_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    if (made.is_depth)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, formats[def->format].internal, def->width, def->height, 0,
                 formats[def->format].channels, formats[def->format].type, def->pixels);
    if (!def->pixels)
        glGenFramebuffers(1, &made.framebuffer);
    else if (formats[def->format].min_filter == GL_LINEAR_MIPMAP_LINEAR)
        glGenerateMipmap(GL_TEXTURE_2D);
    return (quarry_gpu_texture){keep(gpu, made)};
}

void quarry_gpu_update_texture(quarry_gpu *gpu, quarry_gpu_texture texture,
                               const quarry_gpu_texture_def *def) {
    glBindTexture(GL_TEXTURE_2D, resource_of(gpu, texture.id).texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, def->width, def->height, GL_RGBA, GL_FLOAT,
                    def->pixels);
}

void quarry_gpu_free_texture(quarry_gpu *gpu, quarry_gpu_texture texture) {
    if (texture.id)
        delete_resource(&gpu->resources[texture.id - 1]);
}

void quarry_gpu_begin_pass(quarry_gpu *gpu, const quarry_gpu_pass *pass) {
    gpu->target = pass->target;
    gpu->current = (quarry_gpu_pipeline){0};
    resource target = resource_of(gpu, pass->target.id);
    if (pass->target.id) {
        glGetIntegerv(GL_FRAMEBUFFER_BINDING, &gpu->canvas_framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER,
                               target.is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_2D, target.texture, 0);
    }
    glBindVertexArray(gpu->vertex_array);
    glViewport(0, 0, pass->width, pass->height);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT | (pass->covers_all || target.is_depth ? 0 : GL_COLOR_BUFFER_BIT));
}

void quarry_gpu_end_pass(quarry_gpu *gpu) {
    if (!gpu->target.id)
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)gpu->canvas_framebuffer);
    resource target = resource_of(gpu, gpu->target.id);
    if (!target.is_depth) {
        glBindTexture(GL_TEXTURE_2D, target.texture);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

void quarry_gpu_set_uniforms(quarry_gpu *gpu, quarry_gpu_block block, const void *data,
                             size_t size) {
    GLuint buffer = gpu->uniform_buffers[block][gpu->uniform_turns[block]++ % UNIFORM_RING];
    glBindBufferBase(GL_UNIFORM_BUFFER, block, buffer);
    size_t padding = -size % STD140_ALIGNMENT;
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)(size + padding), padding ? NULL : data,
                 GL_DYNAMIC_DRAW);
    if (padding)
        glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)size, data);
}

void quarry_gpu_set_textures(quarry_gpu *gpu, const quarry_gpu_texture *textures, int count) {
    for (int slot = 0; slot < count; slot++) {
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(GL_TEXTURE_2D, resource_of(gpu, textures[slot].id).texture);
    }
}

/* Left until the first draw, because asking a program anything waits for the compiler. */
static void bind_names(pipeline_state *pipeline) {
    static const char *const blocks[QUARRY_GPU_BLOCKS] = {"Frame", "Draw"};
    for (GLuint block = 0; block < QUARRY_GPU_BLOCKS; block++) {
        GLuint index = glGetUniformBlockIndex(pipeline->program, blocks[block]);
        if (index != GL_INVALID_INDEX)
            glUniformBlockBinding(pipeline->program, index, block);
    }
    const char *const *samplers = pipeline->def.samplers;
    for (int slot = 0; samplers && samplers[slot]; slot++)
        glUniform1i(glGetUniformLocation(pipeline->program, samplers[slot]), slot);
    pipeline->has_bindings = true;
}

static void set_enabled(GLenum capability, bool is_enabled) {
    if (is_enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static void apply_pipeline(pipeline_state *pipeline) {
    static const GLenum comparisons[] = {GL_LESS, GL_LEQUAL, GL_ALWAYS};
    const quarry_gpu_pipeline_def *def = &pipeline->def;
    glUseProgram(pipeline->program);
    if (!pipeline->has_bindings)
        bind_names(pipeline);
    set_enabled(GL_CULL_FACE, def->cull != QUARRY_GPU_CULL_NONE);
    glCullFace(def->cull == QUARRY_GPU_CULL_FRONT ? GL_FRONT : GL_BACK);
    glDepthFunc(comparisons[def->depth_test]);
    glDepthMask(!def->keeps_depth);
    set_enabled(GL_BLEND, def->blend != QUARRY_GPU_OPAQUE);
    if (def->blend == QUARRY_GPU_OVER)
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    else if (def->blend == QUARRY_GPU_UNDER)
        glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
}

static void point_attribute(GLuint location, quarry_gpu_attribute format) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, format == QUARRY_GPU_INSTANCE_SINT16X4);
    if (format == QUARRY_GPU_INSTANCE_SINT16X4)
        glVertexAttribIPointer(location, 4, GL_SHORT, 0, NULL);
    else if (format == QUARRY_GPU_UNORM8X4)
        glVertexAttribPointer(location, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    else
        glVertexAttribPointer(location, (GLint)format - QUARRY_GPU_FLOAT + 1, GL_FLOAT, GL_FALSE, 0,
                              NULL);
}

static void apply_mesh(quarry_gpu *gpu, const quarry_gpu_pipeline_def *def,
                       const quarry_gpu_mesh *mesh) {
    unsigned enabled = 0;
    for (GLuint location = 0; location < QUARRY_GPU_MOST_ATTRIBUTES; location++) {
        if (def->attributes[location] && mesh->attributes[location].id) {
            glBindBuffer(GL_ARRAY_BUFFER, resource_of(gpu, mesh->attributes[location].id).buffer);
            point_attribute(location, def->attributes[location]);
            enabled |= 1u << location;
        } else if (gpu->enabled_attributes & 1u << location) {
            glDisableVertexAttribArray(location);
        }
    }
    gpu->enabled_attributes = enabled;
    gpu->current_mesh = *mesh;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, resource_of(gpu, mesh->indices.id).buffer);
}

void quarry_gpu_draw(quarry_gpu *gpu, quarry_gpu_pipeline pipeline, const quarry_gpu_mesh *mesh,
                     int first, int count, int instances) {
    static const quarry_gpu_mesh no_mesh;
    if (count == 0 || instances == 0)
        return;
    mesh = mesh ? mesh : &no_mesh;
    pipeline_state *state = &gpu->pipelines[pipeline.id - 1];
    bool is_new = pipeline.id != gpu->current.id;
    gpu->current = pipeline;
    if (is_new)
        apply_pipeline(state);
    if (is_new || memcmp(mesh, &gpu->current_mesh, sizeof *mesh) != 0)
        apply_mesh(gpu, &state->def, mesh);

    GLenum mode = state->def.is_strip ? GL_TRIANGLE_STRIP : GL_TRIANGLES;
    uintptr_t offset = first * sizeof(uint32_t);
    if (mesh->indices.id)
        glDrawElementsInstanced(mode, count, GL_UNSIGNED_INT, (const void *)offset, instances);
    else
        glDrawArraysInstanced(mode, first, count, instances);
}

void quarry_gpu_warm_up(quarry_gpu *gpu) {
    static uint8_t zeros[LARGEST_BLOCK];
    quarry_gpu_texture_def dot = {1, 1, .pixels = zeros};
    quarry_gpu_texture black = quarry_gpu_make_texture(gpu, &dot);
    dot.pixels = NULL;
    quarry_gpu_texture targets[] = {[QUARRY_GPU_ONTO_COLOR] = quarry_gpu_make_texture(gpu, &dot)};
    dot.format = QUARRY_GPU_DEPTH;
    targets[QUARRY_GPU_ONTO_DEPTH] = quarry_gpu_make_texture(gpu, &dot);
    quarry_gpu_texture shadows = quarry_gpu_make_texture(gpu, &dot);
    quarry_gpu_mesh mesh = {0};
    for (int location = 0; location < QUARRY_GPU_MOST_ATTRIBUTES; location++)
        mesh.attributes[location] =
            quarry_gpu_make_buffer(gpu, QUARRY_GPU_VERTICES, zeros, 3 * sizeof(vec4s));

    /* All the questions come first, since each would wait for the draws before it. */
    for (size_t i = 0; i < gpu->pipeline_count; i++)
        apply_pipeline(&gpu->pipelines[i]);
    for (uint32_t i = 0; i < gpu->pipeline_count; i++) {
        const quarry_gpu_pipeline_def *def = &gpu->pipelines[i].def;
        quarry_gpu_texture textures[QUARRY_GPU_MOST_TEXTURES];
        int count = 0;
        for (; def->samplers && def->samplers[count]; count++)
            textures[count] = strcmp(def->samplers[count], "shadow_map") == 0 ? shadows : black;
        quarry_gpu_begin_pass(gpu, &(quarry_gpu_pass){targets[def->target], 1, 1, false});
        for (int block = 0; block < QUARRY_GPU_BLOCKS; block++)
            quarry_gpu_set_uniforms(gpu, block, zeros, sizeof zeros);
        quarry_gpu_set_textures(gpu, textures, count);
        quarry_gpu_draw(gpu, (quarry_gpu_pipeline){i + 1}, &mesh, 0, 3, 1);
        quarry_gpu_end_pass(gpu);
    }
}
