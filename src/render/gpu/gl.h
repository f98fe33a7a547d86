/* GL objects that every stage needs. They are listed as they are made, and deleted together. */
#pragma once

#include "scene/scene.h"

#include <GLES3/gl3.h>

/* Attribute locations of a scene's meshes. */
enum {
    QUARRY_GL_POSITION,
    QUARRY_GL_NORMAL,
    QUARRY_GL_SHADE,
    QUARRY_GL_UV,
    QUARRY_GL_TANGENT,
};

typedef struct quarry_gl_object quarry_gl_object;

/* Starts as {0}. If the list can't grow, `out_of_memory` is set and the viewer fails. */
typedef struct {
    quarry_gl_object *objects;
    size_t count, capacity;
    bool out_of_memory;
} quarry_gl;

/* Starts compiling and linking. The sources follow "#version 300 es" and high precision. */
GLuint quarry_gl_program(quarry_gl *gl, const char *vertex_source, const char *fragment_source);
bool quarry_gl_is_compiled(const quarry_gl *gl);
bool quarry_gl_check_programs(const quarry_gl *gl, quarry_job *job);

/* These three leave the new object bound. */
GLuint quarry_gl_buffer(quarry_gl *gl, GLenum target, const void *data, size_t size, GLenum usage);
GLuint quarry_gl_vertex_array(quarry_gl *gl);
/* With mipmaps. `format` is GL_RGBA8 or GL_SRGB8_ALPHA8; the picture's top row is at t = 0. */
GLuint quarry_gl_texture(quarry_gl *gl, const quarry_image *image, GLenum format, GLenum wrap);

/* Binds a texture to a unit, and the current program's sampler of that name to the unit. */
void quarry_gl_bind_texture(GLuint program, const char *sampler, int unit, GLuint texture);

typedef struct {
    GLuint vertex_array;
    GLsizei index_count;
} quarry_gl_mesh;

quarry_gl_mesh quarry_gl_upload_mesh(quarry_gl *gl, const quarry_scene_mesh *mesh);
void quarry_gl_draw_mesh(const quarry_gl_mesh *mesh);

/* A square depth texture for a sampler2DShadow, which filters its comparisons. */
typedef struct {
    GLuint texture, framebuffer;
    int size;
    GLint outer_framebuffer;
} quarry_gl_shadow_map;

quarry_gl_shadow_map quarry_gl_create_shadow_map(quarry_gl *gl, int size);

/* Between these two, drawing goes into the cleared map. The viewport is left to the caller after.
 */
void quarry_gl_begin_shadows(quarry_gl_shadow_map *map);
void quarry_gl_end_shadows(const quarry_gl_shadow_map *map);

void quarry_gl_release(quarry_gl *gl);
