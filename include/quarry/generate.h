/* A picture becomes a figure, made by a TRELLIS.2 server. These calls upload the picture. */
#ifndef QUARRY_GENERATE_H
#define QUARRY_GENERATE_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_resolution {
    QUARRY_RESOLUTION_512,
    QUARRY_RESOLUTION_1024,
    QUARRY_RESOLUTION_1536,
} quarry_resolution;

typedef enum quarry_texture_size {
    QUARRY_TEXTURE_1024,
    QUARRY_TEXTURE_2048,
    QUARRY_TEXTURE_3072,
    QUARRY_TEXTURE_4096,
} quarry_texture_size;

/* The members are the flags of `quarry generate`, which the reference describes. */
typedef struct quarry_generate_def {
    size_t size;

    /* The model. */
    int seed;
    quarry_resolution resolution;
    int faces;
    quarry_texture_size texture;

    /* The sampler: one number, or one each for the structure, the shape and the texture. */
    quarry_numbers steps;
    quarry_numbers guidance;
    quarry_numbers guidance_rescale;
    quarry_numbers time_rescale;

    /* The server. */
    const char *server;
    bool send_token;
    float timeout;
    float max_wait;
    const char *resume;
} quarry_generate_def;

QUARRY_API quarry_generate_def quarry_default_generate_def(void);

/* Writes the server's GLB, unchanged, to `output`. */
QUARRY_API bool quarry_generate(const char *picture, const char *output,
                                const quarry_generate_def *def, quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
