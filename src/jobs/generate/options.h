/* What a generation is asked for. The tables are apart so that a command can take some and leave
 * others. */
#pragma once

#include "base/options.h"

typedef enum {
    QUARRY_RESOLUTION_512,
    QUARRY_RESOLUTION_1024,
    QUARRY_RESOLUTION_1536,
} quarry_resolution;

typedef enum {
    QUARRY_TEXTURE_1024,
    QUARRY_TEXTURE_2048,
    QUARRY_TEXTURE_3072,
    QUARRY_TEXTURE_4096,
} quarry_texture_size;

/* The members are the flags of `quarry generate`, which the reference describes. */
typedef struct {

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

/* The seed as --seed, and as --figure-seed for a command that has a seed of its own. */
extern const quarry_option quarry_generate_seed_options[];
extern const quarry_option quarry_figure_seed_options[];

/* The rest of what decides the model. */
extern const quarry_option quarry_generate_options[];

/* Never for a recipe: a file from someone else must not choose where a picture or a token goes. */
extern const quarry_option quarry_server_options[];

bool quarry_generate_def_check(const quarry_generate_def *def, quarry_job *job);
