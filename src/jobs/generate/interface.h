/* TRELLIS.2's endpoints: their arguments in order, and whether a server still takes them. */
#pragma once

#include "jobs/generate/gradio.h"
#include "jobs/generate/options.h"

/* New arrays, or NULL if memory runs out. The first argument of each is null: the picture's place
 * in one, and in the other that of the model, which stays on the server. */
json_t *quarry_generation_arguments(const quarry_generate_def *def);
json_t *quarry_extraction_arguments(const quarry_generate_def *def);

/* Fails unless the app has the endpoints, with the same parameters, and accepts these values. A
 * mismatch that showed only at the last step would waste the GPU time of those before it. */
bool quarry_interface_check(const quarry_gradio *app, json_t *generation, json_t *extraction,
                            quarry_job *job);
