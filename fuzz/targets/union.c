/* Any closed triangles either unite into a manifold or are refused. */
#include "support.h"

#include "geometry/boolean/union.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/crossings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    quarry_job job = fuzz_begin();
    quarry_mesh mesh = fuzz_tetrahedra((quarry_span){data, size}, &job);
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
