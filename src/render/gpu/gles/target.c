#include "render/gpu/gles/target.h"

enum {
    SAMPLES = 4
};

static GLuint new_framebuffer(void) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static void attach(const quarry_target *target, GLenum attachment, GLenum format, int samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

bool quarry_target_create(quarry_target *target, int width, int height, quarry_job *job) {
    *target = (quarry_target){.width = width, .height = height};
    target->resolved = new_framebuffer();
    attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    target->multisampled = new_framebuffer();
    attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, SAMPLES);
    attach(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SAMPLES);
    if (glGetError() == GL_NO_ERROR &&
        glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    return quarry_fail(job, QUARRY_NO_GL,
                       "the graphics driver can't make a picture of %dx%d; try a smaller one",
                       width, height);
}

void quarry_target_resolve(const quarry_target *target) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target->multisampled);
}

static void flip_rows(quarry_image *image) {
    for (int row = 0; row < image->height / 2; row++) {
        quarry_rgba *top = image->pixels + (size_t)row * image->width;
        quarry_rgba *bottom = image->pixels + (size_t)(image->height - 1 - row) * image->width;
        for (int x = 0; x < image->width; x++) {
            quarry_rgba held = top[x];
            top[x] = bottom[x];
            bottom[x] = held;
        }
    }
}

bool quarry_target_read(const quarry_target *target, quarry_image *image, quarry_job *job) {
    if (!quarry_image_create(image, target->width, target->height, job))
        return false;
    quarry_target_resolve(target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, target->multisampled);
    GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        quarry_image_free(image);
        return quarry_fail(job, QUARRY_NO_GL, "the graphics driver failed to draw (GL error 0x%x)",
                           error);
    }
    flip_rows(image);
    return true;
}
