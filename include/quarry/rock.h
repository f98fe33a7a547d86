/* A seed becomes a rock. */
#ifndef QUARRY_ROCK_H
#define QUARRY_ROCK_H

#include <quarry/job.h>
#include <quarry/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_preset {
    QUARRY_PRESET_BOULDER,
    QUARRY_PRESET_SLAB,
    QUARRY_PRESET_RIVER,
    QUARRY_PRESET_CRAG,
    QUARRY_PRESET_SANDSTONE,
} quarry_preset;

/* The members are flags of `quarry rock`, which the reference describes. -1 or NaN leaves a choice
 * to the preset. A definition names the same rock, byte for byte, on every processor. */
typedef struct quarry_rock_def {

    uint32_t seed;
    quarry_preset preset;
    float metres; /* the longest side of the rock's box: --size */

    int cuts;
    float roughness;
    float moss;
    float dust;

    int detail;
    bool any_side;
} quarry_rock_def;

QUARRY_API quarry_rock_def quarry_default_rock_def(void);

/* The sculpted mesh alone, with normals and cavity, as `quarry rock --bare` writes it. */
QUARRY_API quarry_mesh *quarry_rock_sculpt(const quarry_rock_def *def, quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
