/* A figure's shape in a picture, and the proportions that it is first aligned by. */
#pragma once

#include "statue/trace/silhouette/backdrop.h"

typedef struct {
    quarry_byte_image set;
    quarry_frame known; /* the picture's frame, down to where the figure ends */
} quarry_silhouette;

/* Fills `silhouette->set`, which has the evidence's size, with the large parts that lie above the
 * threshold, without their holes. It is left empty if there are none. */
bool quarry_silhouette_cut(quarry_silhouette *silhouette, const quarry_float_image *evidence,
                           float threshold, quarry_frame frame, quarry_job *job);

/* In pixels of the set. */
typedef struct {
    float top, bottom;
    float head_x, head_width;
    float chin; /* the row where the outline is narrowest between head and shoulders */
    float shoulder_width;
    bool has_neck; /* if not, only the top, the bottom and head_x are set */
} quarry_proportions;

quarry_proportions quarry_proportions_of(const quarry_byte_image *set);
