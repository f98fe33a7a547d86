/* The dark marks of a tile of stone, split by shape into specks and cracks. */
#pragma once

#include "image/byte_image.h"

typedef struct {
    quarry_float_image trust;     /* 0 on the specks, 1 away from them */
    quarry_float_image on_cracks; /* 1 all over the cracks */
    quarry_float_image cracks;    /* a line along each, up to 1 on the darkest */
    size_t speck_count, crack_count;
} quarry_marks;

/* The fields belong to the scratch. */
bool quarry_marks_find(quarry_marks *marks, const quarry_image *color, quarry_scratch *scratch,
                       quarry_job *job);

/* Both paint the specks out with what surrounds them. An empty picture is left alone. */
bool quarry_marks_inpaint_field(quarry_float_image *field, const quarry_marks *marks,
                                quarry_job *job);
bool quarry_marks_inpaint_image(quarry_image *image, const quarry_marks *marks, quarry_job *job);
