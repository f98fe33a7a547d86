/* A WebGPU device and a texture to draw on, which the host keeps. */
#include "host/native/offscreen_context.h"

#include "base/host_call.h"

#include <errno.h>

/* These two write a sentence into `cause` if they fail. */
QUARRY_HOST_CALL(offscreen_open)
int host_offscreen_open(int width, int height, char *cause, size_t size);
QUARRY_HOST_CALL(offscreen_read)
int host_offscreen_read(quarry_rgba *pixels, char *cause, size_t size);
QUARRY_HOST_CALL(offscreen_close) int host_offscreen_close(void);

struct quarry_offscreen {
    int width, height;
};

quarry_offscreen *quarry_offscreen_open(int width, int height, quarry_job *job) {
    static quarry_offscreen only;
    only = (quarry_offscreen){width, height};
    char cause[400] = "";
    int result = host_offscreen_open(width, height, cause, sizeof cause - 1);
    if (result >= 0)
        return &only;
    quarry_fail(job, QUARRY_NO_GL, "drawing needs WebGPU, but %s",
                result == -ENOSYS ? "only the command and Node's API have it" : cause);
    return NULL;
}

/* Each pass resolves its samples as it ends. */
void quarry_offscreen_resolve(quarry_offscreen *offscreen) {
    (void)offscreen;
}

bool quarry_offscreen_read(quarry_offscreen *offscreen, quarry_image *image, quarry_job *job) {
    char cause[400] = "";
    if (!quarry_image_create(image, offscreen->width, offscreen->height, job))
        return false;
    return host_offscreen_read(image->pixels, cause, sizeof cause - 1) >= 0 ||
           quarry_fail(job, QUARRY_NO_GL, "WebGPU could not draw (%s); try a smaller picture",
                       cause);
}

void quarry_offscreen_close(quarry_offscreen *offscreen) {
    if (offscreen)
        host_offscreen_close();
}
