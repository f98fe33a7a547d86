/* A solid either breaks into closed pieces that add up to it, or is refused. The first byte also
 * chooses the count and the roughness, and whether the parts are left overlapping. */
#include "support.h"

#include "geometry/boolean/union.h"
#include "geometry/mesh/measure.h"
#include "geometry/shatter/shatter.h"

static void require_partition(const quarry_pieces *pieces, const quarry_mesh *solid,
                              quarry_job *job) {
    double volume = 0.0;
    for (size_t i = 0; i < pieces->fracture.piece_count; i++) {
        quarry_measures measures;
        REQUIRE(quarry_mesh_measure(&measures, &pieces->meshes[i], job));
        REQUIRE(quarry_is_closed(&measures) && measures.flipped_edges == 0);
        volume += measures.volume;
    }
    REQUIRE(fabs(volume / quarry_mesh_volume(solid) - 1.0) < 1e-3);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    quarry_job job = fuzz_begin();
    quarry_mesh mesh = fuzz_tetrahedra((quarry_span){data, size}, &job);
    quarry_shatter_def def = {2 + 9 * (data[0] >> 6), data[size - 1],
                              .roughness = (data[0] >> 4 & 3) / 3.0f};
    bool unites = !(data[0] & 8);
    quarry_union_report report = {0};
    quarry_pieces pieces = {0};
    bool ok = (!unites || quarry_mesh_unite(&mesh, &report, &job)) &&
              quarry_shatter_solid(&pieces, &mesh, &def, &job);
    REQUIRE(ok || job.status == QUARRY_BAD_MESH);
    if (ok && unites && report.crossings == 0)
        require_partition(&pieces, &mesh, &job);
    quarry_pieces_release(&pieces);
    quarry_mesh_release(&mesh);
    return fuzz_end(ok, &job);
}
