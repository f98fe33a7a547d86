#include "support.h"

#include "formats/texture_set/names.h"
#include "system/archive.h"

enum {
    MOST_UNPACKED_BYTES = 1 << 20
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzz_save("input.zip", (quarry_span){data, size});
    quarry_job job = fuzz_begin();
    quarry_archive archive = {0};
    bool ok = quarry_archive_open(&archive, path, &job);
    for (size_t i = 0; ok && i < archive.count; i++) {
        quarry_map_name name = quarry_map_name_parse(archive.files[i].path);
        REQUIRE(memchr(name.material, '\0', sizeof name.material) != NULL);
        quarry_bytes bytes = {0};
        ok = quarry_archive_read(&bytes, &archive, &archive.files[i],
                                 (quarry_size_limit){MOST_UNPACKED_BYTES, "a map"}, &job);
        REQUIRE(bytes.size <= MOST_UNPACKED_BYTES);
        quarry_bytes_free(&bytes);
    }
    quarry_archive_release(&archive);
    return fuzz_end(ok, &job);
}
