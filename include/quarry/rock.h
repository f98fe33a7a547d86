/* A seed becomes a rock. */
#ifndef QUARRY_ROCK_H
#define QUARRY_ROCK_H

#include <quarry/job.h>
#include <quarry/mesh.h>
#include <quarry/picture.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_preset {
    QUARRY_PRESET_BOULDER,
    QUARRY_PRESET_SLAB,
    QUARRY_PRESET_RIVER,
    QUARRY_PRESET_CRAG,
    QUARRY_PRESET_SANDSTONE,
    QUARRY_PRESET_WEATHERED,
    QUARRY_PRESET_LIMESTONE,
    QUARRY_PRESET_BASALT,
    QUARRY_PRESET_CLIFF,
} quarry_preset;

/* The maps of a scanned stone, which repeat. Only the colour is needed. */
typedef struct quarry_rock_scan {
    quarry_picture color;
    quarry_picture normal;    /* tangent space, Y up */
    quarry_picture roughness; /* in green */
} quarry_rock_scan;

/* The members are flags of `quarry rock`, which the reference describes. -1, NaN or a count of 0
 * leaves a choice to the preset. A definition names the same rock, byte for byte, on every
 * processor. */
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

    quarry_numbers extent; /* along x, y and z */
    quarry_numbers colors; /* up to three; all colours are sRGB, from 0 to 1 */
    float lichen, snow, wet;
    quarry_numbers moss_color, dust_color, lichen_color, snow_color, wet_color;

    /* Each may be NULL, and is read only during the call that takes the definition. */
    const quarry_mesh_view *shape; /* a blockout in metres, with Y up */
    const quarry_rock_scan *texture_set;
    float texture_set_size; /* metres across one repeat */
} quarry_rock_def;

QUARRY_API quarry_rock_def quarry_default_rock_def(void);

/* The sculpted mesh alone, with normals and cavity, as `quarry rock --bare` writes it. */
QUARRY_API quarry_mesh *quarry_rock_sculpt(const quarry_rock_def *def, quarry_job *job);

#ifdef __cplusplus
}
#endif
#endif
