/* Any triangles either become a solid or are refused. The first byte chooses options and a scale;
 * each nine bytes after it are a triangle on a coarse grid, where corners and faces often meet. */
#include "support.h"

#include "geometry/clean/clean.h"
#include "geometry/mesh/measure.h"

enum {
    TRIANGLE_BYTES = 9,
    MOST_TRIANGLES = 200,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float scales[] = {1.0f, 1e-5f, 0.37f, 1e6f};
    size_t count = size > 0 ? (size - 1) / TRIANGLE_BYTES : 0;
    if (count == 0 || count > MOST_TRIANGLES)
        return 0;
    quarry_job job = fuzz_begin();
    quarry_clean_def def = {0};
    quarry_options_reset(quarry_clean_options, &def);
    def.keep_floaters = data[0] & 4;
    def.method = data[0] & 8 ? QUARRY_CLEAN_RAYS : QUARRY_CLEAN_CUT;

    quarry_mesh mesh;
    REQUIRE(quarry_mesh_create(&mesh, 3 * count, count, &job));
    for (size_t i = 0; i < 3 * count; i++) {
        const uint8_t *corner = data + 1 + 3 * i;
        mesh.positions[i] = glms_vec3_scale(quarry_vec3(corner[0], corner[1], corner[2]),
                                            scales[data[0] % QUARRY_COUNT(scales)]);
        mesh.indices[i] = (uint32_t)i;
    }
    bool ok = quarry_clean_mesh(&mesh, &def, NULL, &job);
    REQUIRE(ok || job.status == QUARRY_BAD_MESH);
    if (ok) {
        quarry_measures measures;
        REQUIRE(quarry_mesh_measure(&measures, &mesh, &job));
        REQUIRE(quarry_is_closed(&measures));
        REQUIRE(measures.flipped_edges == 0);
        REQUIRE(measures.volume > 0);
    }
    quarry_mesh_release(&mesh);
    return fuzz_end(ok, &job);
}
