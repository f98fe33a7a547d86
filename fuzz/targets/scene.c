#include "support.h"

#include "formats/scene/scene_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    quarry_bytes file = fuzz_as_glb((quarry_span){data, size});
    quarry_scene scene;
    bool ok = quarry_scene_decode(&scene, file.data, file.size, &job);
    REQUIRE(!ok || quarry_scene_check(&scene, &job));
    quarry_scene_release(&scene);
    quarry_bytes_free(&file);
    return fuzz_end(ok, &job);
}
