/* A glTF's asset.copyright, which licences such as CC BY want on all that is made of the model.
 * A `notice` is for quarry_free, and NULL where there is none. */
#pragma once

#include "formats/gltf/glb_builder.h"

bool quarry_gltf_copyright(char **notice, const quarry_gltf *gltf, quarry_job *job);
bool quarry_glb_set_copyright(quarry_glb *glb, const char *notice, quarry_job *job);

/* From text that need not end in a zero byte. */
bool quarry_copy_notice(char **notice, quarry_span text, quarry_job *job);
