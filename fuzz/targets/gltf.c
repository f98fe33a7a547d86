#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    quarry_bytes file = fuzz_as_glb((quarry_span){data, size});
    bool ok = fuzz_mesh(quarry_span_of(&file), "input.glb", NULL, &job);
    quarry_bytes_free(&file);
    return fuzz_end(ok, &job);
}
