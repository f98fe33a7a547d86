#include "support.h"

#include "support/files.h"

static const char model[] = "mtllib input.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                            "usemtl stone\nf 1/1 2/1 3/1\nusemtl old gold\nf 3/1 2/1 1/1\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_map;
    if (!has_map)
        fuzz_save("normal map.png", quarry_span_of_text("\x89PNG\r\n\x1a\n and so on"));
    has_map = true;
    fuzz_save("input.mtl", (quarry_span){data, size});
    quarry_job job = fuzz_begin();
    return fuzz_end(fuzz_mesh(quarry_span_of_text(model), "input.obj", temporary_folder(), &job),
                    &job);
}
