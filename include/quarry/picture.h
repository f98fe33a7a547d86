/* A picture in memory. */
#ifndef QUARRY_PICTURE_H
#define QUARRY_PICTURE_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct quarry_picture {
    int width, height;
    const uint8_t *rgba; /* four bytes a pixel with straight alpha, top row first */
} quarry_picture;

/* Full. Writes PNG, JPEG or WebP, by the extension. */
QUARRY_API bool quarry_picture_save(const quarry_picture *picture, const char *path,
                                    quarry_job *job);

/* Full. */
QUARRY_API void quarry_picture_free(quarry_picture *picture);

#ifdef __cplusplus
}
#endif
#endif
