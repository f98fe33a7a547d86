/* Any closed triangles either unite into a manifold or are refused. The first byte chooses a scale
 * and a lattice; each twelve bytes after it are a tetrahedron, which may be flat or inside out. */
#include "support.h"

#include "geometry/boolean/union.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/crossings.h"

enum {
    TETRAHEDRON_BYTES = 12,
    MOST_TETRAHEDRA = 12,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float scales[] = {1.0f, 1e-5f, 0.37f, 1e6f};
    static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};
    size_t count = size > 0 ? (size - 1) / TETRAHEDRON_BYTES : 0;
    if (count == 0 || count > MOST_TETRAHEDRA)
        return 0;
    quarry_job job = fuzz_begin();
    quarry_mesh mesh;
    REQUIRE(quarry_mesh_create(&mesh, 4 * count, 4 * count, &job));
    int mask = data[0] & 4 ? 3 : 255;
    for (size_t i = 0; i < 12 * count; i++) {
        mesh.positions[i / 3].raw[i % 3] =
            (data[1 + i] & mask) * scales[data[0] % QUARRY_COUNT(scales)];
        mesh.indices[i] = (uint32_t)(i / 12 * 4) + faces[i % 12];
    }
    quarry_union_report report;
    bool ok = quarry_mesh_unite(&mesh, &report, &job);
    REQUIRE(ok || job.status == QUARRY_BAD_MESH);
    if (ok && report.crossings == 0) {
        quarry_measures measures;
        quarry_crossings crossings;
        REQUIRE(quarry_mesh_measure(&measures, &mesh, &job));
        REQUIRE(quarry_is_closed(&measures) && measures.flipped_edges == 0);
        REQUIRE(quarry_mesh_crossings(&crossings, &mesh, 0, &job) && !crossings.too_many);
    }
    quarry_mesh_release(&mesh);
    return fuzz_end(ok, &job);
}
