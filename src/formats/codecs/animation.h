/* Animated WebP, encoded a frame at a time. */
#pragma once

#include "formats/codecs/image_file.h"

typedef struct {
    double frame_rate;
    int quality; /* from 1 to 100 */
    bool repeats;

    /* The rest starts as 0. Always release it. */
    struct WebPAnimEncoder *encoder;
    int frame_count;
} quarry_animation;

/* Every frame has the size of the first. */
bool quarry_animation_add(quarry_animation *animation, const quarry_image *image, quarry_job *job);
/* Appends the file, which has at least one frame. */
bool quarry_animation_finish(quarry_animation *animation, quarry_bytes *bytes, quarry_job *job);
void quarry_animation_release(quarry_animation *animation);
