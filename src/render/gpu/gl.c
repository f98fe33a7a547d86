#include "render/gpu/gl.h"

#include <string.h>

/* KHR_parallel_shader_compile */
#define COMPLETION_STATUS 0x91B1

typedef enum {
    PROGRAM,
    SHADER,
    BUFFER,
    VERTEX_ARRAY,
    TEXTURE,
    FRAMEBUFFER,
} object_kind;

struct quarry_gl_object {
    object_kind kind;
    GLuint name;
};

static GLuint list(quarry_gl *gl, object_kind kind, GLuint name) {
    if (quarry_reserve(&gl->objects, &gl->capacity, gl->count + 1, sizeof *gl->objects, NULL))
        gl->objects[gl->count++] = (quarry_gl_object){kind, name};
    else
        gl->out_of_memory = true;
    return name;
}

static GLuint compile(quarry_gl *gl, GLenum type, const char *source) {
    const char *parts[] = {
        "#version 300 es\nprecision highp float;precision highp int;"
        "precision highp sampler2D;precision highp sampler2DShadow;\n",
        source,
    };
    GLuint shader = list(gl, SHADER, glCreateShader(type));
    glShaderSource(shader, QUARRY_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    return shader;
}

GLuint quarry_gl_program(quarry_gl *gl, const char *vertex_source, const char *fragment_source) {
    GLuint vertex_shader = compile(gl, GL_VERTEX_SHADER, vertex_source);
    GLuint fragment_shader = compile(gl, GL_FRAGMENT_SHADER, fragment_source);
    GLuint program = list(gl, PROGRAM, glCreateProgram());
    glAttachShader(program, vertex_shader);
    glAttachShader(program, fragment_shader);
    glLinkProgram(program);
    return program;
}

bool quarry_gl_is_compiled(const quarry_gl *gl) {
    for (size_t i = 0; i < gl->count; i++) {
        GLint done = GL_TRUE;
        if (gl->objects[i].kind == PROGRAM)
            glGetProgramiv(gl->objects[i].name, COMPLETION_STATUS, &done);
        if (!done)
            return false;
    }
    return true;
}

/* The shaders of the program at `place` were listed just before it. */
static bool fail_with_log(const quarry_gl *gl, size_t place, quarry_job *job) {
    char sentence[sizeof job->message] = "the graphics driver refused a shader: ";
    for (size_t i = place - 2; i <= place; i++) {
        size_t used = strlen(sentence);
        GLsizei room = (GLsizei)(sizeof sentence - used);
        if (i < place)
            glGetShaderInfoLog(gl->objects[i].name, room, NULL, sentence + used);
        else
            glGetProgramInfoLog(gl->objects[i].name, room, NULL, sentence + used);
    }
    return quarry_fail_with(job, QUARRY_NO_GL, sentence);
}

bool quarry_gl_check_programs(const quarry_gl *gl, quarry_job *job) {
    if (gl->out_of_memory)
        return quarry_fail_memory(job);
    for (size_t i = 0; i < gl->count; i++) {
        GLint linked = GL_TRUE;
        if (gl->objects[i].kind == PROGRAM)
            glGetProgramiv(gl->objects[i].name, GL_LINK_STATUS, &linked);
        if (!linked)
            return fail_with_log(gl, i, job);
    }
    return true;
}

GLuint quarry_gl_buffer(quarry_gl *gl, GLenum target, const void *data, size_t size, GLenum usage) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, usage);
    return list(gl, BUFFER, buffer);
}

GLuint quarry_gl_vertex_array(quarry_gl *gl) {
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    return list(gl, VERTEX_ARRAY, vertex_array);
}

static GLuint new_texture(quarry_gl *gl, GLenum min_filter, GLenum wrap) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint)min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)wrap);
    return list(gl, TEXTURE, texture);
}

GLuint quarry_gl_texture(quarry_gl *gl, const quarry_image *image, GLenum format, GLenum wrap) {
    GLuint texture = new_texture(gl, GL_LINEAR_MIPMAP_LINEAR, wrap);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void quarry_gl_bind_texture(GLuint program, const char *sampler, int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(glGetUniformLocation(program, sampler), unit);
}

static void add_attribute(quarry_gl *gl, GLuint location, const void *values, size_t count,
                          int components, GLenum type) {
    if (!values)
        return;
    size_t size = count * components * (type == GL_FLOAT ? sizeof(float) : 1);
    quarry_gl_buffer(gl, GL_ARRAY_BUFFER, values, size, GL_STATIC_DRAW);
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type != GL_FLOAT, 0, NULL);
}

quarry_gl_mesh quarry_gl_upload_mesh(quarry_gl *gl, const quarry_scene_mesh *mesh) {
    quarry_gl_mesh uploaded = {quarry_gl_vertex_array(gl), (GLsizei)(3 * mesh->triangle_count)};
    add_attribute(gl, QUARRY_GL_POSITION, mesh->positions, mesh->vertex_count, 3, GL_FLOAT);
    add_attribute(gl, QUARRY_GL_NORMAL, mesh->normals, mesh->vertex_count, 3, GL_FLOAT);
    add_attribute(gl, QUARRY_GL_SHADE, mesh->shade, mesh->vertex_count, 4, GL_UNSIGNED_BYTE);
    add_attribute(gl, QUARRY_GL_UV, mesh->uvs, mesh->vertex_count, 2, GL_FLOAT);
    add_attribute(gl, QUARRY_GL_TANGENT, mesh->tangents, mesh->vertex_count, 4, GL_FLOAT);
    quarry_gl_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
                     uploaded.index_count * sizeof *mesh->indices, GL_STATIC_DRAW);
    return uploaded;
}

void quarry_gl_draw_mesh(const quarry_gl_mesh *mesh) {
    glBindVertexArray(mesh->vertex_array);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static void bind_shadow_framebuffer(quarry_gl_shadow_map *map) {
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &map->outer_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
}

quarry_gl_shadow_map quarry_gl_create_shadow_map(quarry_gl *gl, int size) {
    quarry_gl_shadow_map map = {.size = size};
    map.texture = new_texture(gl, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, size, size);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);

    glGenFramebuffers(1, &map.framebuffer);
    list(gl, FRAMEBUFFER, map.framebuffer);
    bind_shadow_framebuffer(&map);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.texture, 0);
    quarry_gl_end_shadows(&map);
    return map;
}

void quarry_gl_begin_shadows(quarry_gl_shadow_map *map) {
    bind_shadow_framebuffer(map);
    glViewport(0, 0, map->size, map->size);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void quarry_gl_end_shadows(const quarry_gl_shadow_map *map) {
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)map->outer_framebuffer);
}

static void delete_object(const quarry_gl_object *object) {
    switch (object->kind) {
    case PROGRAM:
        glDeleteProgram(object->name);
        break;
    case SHADER:
        glDeleteShader(object->name);
        break;
    case BUFFER:
        glDeleteBuffers(1, &object->name);
        break;
    case VERTEX_ARRAY:
        glDeleteVertexArrays(1, &object->name);
        break;
    case TEXTURE:
        glDeleteTextures(1, &object->name);
        break;
    case FRAMEBUFFER:
        glDeleteFramebuffers(1, &object->name);
        break;
    }
}

void quarry_gl_release(quarry_gl *gl) {
    for (size_t i = 0; i < gl->count; i++)
        delete_object(&gl->objects[i]);
    quarry_free(gl->objects);
    *gl = (quarry_gl){0};
}
