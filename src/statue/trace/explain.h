/* The pictures that --explain saves of a tracing. */
#pragma once

#include "statue/trace/inlays.h"

bool quarry_explain_alignment(const quarry_projection *projection, const quarry_gbuffer *gbuffer,
                              quarry_job *job);

/* Each channel of the masks over the aligned picture, the first with the rejected shadows. */
bool quarry_explain_masks(const quarry_image *masks, const quarry_inlays *inlays,
                          const quarry_projection *projection, quarry_job *job);
