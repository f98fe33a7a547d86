/* The light round a statue, which can be chosen when it is made and again when it is drawn. */
#ifndef QUARRY_LOOK_H
#define QUARRY_LOOK_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_light {
    QUARRY_LIGHT_AUTO = -1, /* the scene's own, and studio for a new one */
    QUARRY_LIGHT_STUDIO,
    QUARRY_LIGHT_STAGE,
    QUARRY_LIGHT_MUSEUM,
    QUARRY_LIGHT_DUSK,
} quarry_light;

/* The members are flags of `quarry statue` and `quarry render`, which the reference describes.
 * A number that is NaN, or a colour with a count of 0, is left to `light`. */
typedef struct quarry_look_def {
    quarry_light light;
    float key_azimuth, key_elevation; /* degrees */
    float key_strength, rim_strength, fill_strength;
    quarry_numbers key_color, rim_color;
    float exposure; /* stops */
    float particle_amount;
    quarry_numbers particle_color;
} quarry_look_def;

#ifdef __cplusplus
}
#endif
#endif
