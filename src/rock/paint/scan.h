/* A scanned stone, projected along the three axes in world metres. */
#pragma once

#include "base/maths.h"
#include "image/pixels.h"
#include "rock/paint/srgb.h"

#include <quarry/rock.h>

/* Starts as {0}. */
typedef struct {
    quarry_image color, normal, roughness; /* the last two may be empty */
    float repeats[2];                      /* in a metre, across and up */
    float usual_roughness;
    float linear[UINT8_MAX + 1];
} quarry_triplanar;

typedef struct {
    vec3s color; /* linear */
    vec3s normal;
    float roughness;
} quarry_scan_sample;

/* Copies the definition's scan, with texels no finer than `blur` metres, and recoloured to its
 * colours if it names any. Release it even after a failure. */
bool quarry_triplanar_create(quarry_triplanar *scan, const quarry_rock_def *def, float blur,
                             quarry_job *job);
void quarry_triplanar_release(quarry_triplanar *scan);

quarry_scan_sample quarry_triplanar_at(const quarry_triplanar *scan, vec3s position, vec3s normal);
