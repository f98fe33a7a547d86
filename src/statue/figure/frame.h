/* Places the camera so that head and chest are large, and the crown is never cropped. */
#pragma once

#include "statue/anatomy/anatomy.h"
#include "statue/figure/figure.h"

/* Needs the stance's angles. Sets the rest of it, the frame's shape and the fade. */
void quarry_frame_figure(quarry_figure *figure, const quarry_anatomy *anatomy);
