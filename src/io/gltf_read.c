#include "io/mesh_formats.h"

bool quarry_read_gltf(quarry_draft *draft, quarry_span file, const char *folder, quarry_job *job) {
    (void)draft, (void)file, (void)folder;
    return quarry_fail(job, QUARRY_UNSUPPORTED, "meshes in glTF can't be read yet");
}
