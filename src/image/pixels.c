#include "image/pixels.h"

bool quarry_image_create(quarry_image *image, int width, int height, quarry_job *job) {
    *image = (quarry_image){.width = width, .height = height};
    image->pixels = quarry_alloc(quarry_image_area(image), sizeof *image->pixels, job);
    return image->pixels != NULL;
}

bool quarry_float_image_create(quarry_float_image *image, int width, int height, quarry_job *job) {
    *image = (quarry_float_image){.width = width, .height = height};
    image->values = quarry_alloc(quarry_float_image_area(image), sizeof *image->values, job);
    return image->values != NULL;
}

void quarry_image_free(quarry_image *image) {
    quarry_free(image->pixels);
    *image = (quarry_image){0};
}

void quarry_float_image_free(quarry_float_image *image) {
    quarry_free(image->values);
    *image = (quarry_float_image){0};
}

bool quarry_explain(quarry_job *job, const char *name, const quarry_image *image) {
    const uint8_t *rgba = (const uint8_t *)image->pixels;
    if (!job->explain || job->explain(job->user, name, rgba, image->width, image->height))
        return true;
    /* A hook that shares the job has already said why. */
    if (job->status == QUARRY_OK)
        quarry_fail(job, QUARRY_CANCELLED, "the picture \"%s\" was refused", name);
    return false;
}
