#include "host/native/offscreen_context.h"

#include "render/gpu/gles/target.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

struct quarry_offscreen {
    EGLDisplay display;
    EGLContext context;
    quarry_target target;
};

static bool fail_without_gl(const char *step, quarry_job *job) {
    return quarry_fail(job, QUARRY_NO_GL,
                       "no usable OpenGL ES 3: %s (EGL error 0x%x); install a graphics driver, or "
                       "Mesa's software one (libegl-mesa0 and libgl1-mesa-dri)",
                       step, eglGetError());
}

static bool open_context(quarry_offscreen *self, quarry_job *job) {
    self->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (self->display == EGL_NO_DISPLAY || !eglInitialize(self->display, NULL, NULL))
        return fail_without_gl("EGL found no driver", job);

    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    self->context = eglCreateContext(self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (self->context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return fail_without_gl("the driver made no context", job);
    return true;
}

quarry_offscreen *quarry_offscreen_open(int width, int height, quarry_job *job) {
    quarry_offscreen *self = quarry_alloc(1, sizeof *self, job);
    if (self && open_context(self, job) && quarry_target_create(&self->target, width, height, job))
        return self;
    quarry_offscreen_close(self);
    return NULL;
}

void quarry_offscreen_resolve(quarry_offscreen *offscreen) {
    quarry_target_resolve(&offscreen->target);
}

bool quarry_offscreen_read(quarry_offscreen *offscreen, quarry_image *image, quarry_job *job) {
    return quarry_target_read(&offscreen->target, image, job);
}

void quarry_offscreen_close(quarry_offscreen *offscreen) {
    /* The display is the whole process's, and others may be using it: it is never terminated. The
     * framebuffers go with their context. */
    if (offscreen && offscreen->context != EGL_NO_CONTEXT) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    quarry_free(offscreen);
}
