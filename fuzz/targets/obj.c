#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    return fuzz_end(fuzz_mesh((quarry_span){data, size}, "input.obj", NULL, &job), &job);
}
