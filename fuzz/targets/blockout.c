/* Any heap of solids either becomes stone whose LODs are closed, or is refused. The first byte also
 * chooses the preset, and the last the seed. */
#include "support.h"

#include "geometry/mesh/measure.h"
#include "rock/asset/asset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    quarry_job job = fuzz_begin();
    quarry_mesh mesh = fuzz_tetrahedra((quarry_span){data, size}, &job);
    quarry_mesh_view view = {mesh.vertex_count, mesh.triangle_count, mesh.indices,
                             .positions = (const float *)mesh.positions};
    quarry_rock_def rock = quarry_default_rock_def();
    rock.shape = &view;
    rock.preset = (quarry_preset)((data[0] >> 4) % (QUARRY_PRESET_CLIFF + 1));
    rock.seed = data[size - 1];
    rock.detail = 1;
    quarry_asset_def def = {.triangles = 400, .lods = 2, .texture = 512};
    quarry_asset asset;
    bool ok = quarry_make_asset_meshes(&asset, &rock, &def, &job);
    REQUIRE(ok || job.status == QUARRY_BAD_MESH);
    for (int level = 0; level < asset.lod_count; level++) {
        quarry_measures measures;
        REQUIRE(quarry_mesh_measure(&measures, &asset.lods[level], &job));
        REQUIRE(quarry_is_closed(&measures) && measures.flipped_edges == 0);
    }
    quarry_asset_release(&asset);
    quarry_mesh_release(&mesh);
    return fuzz_end(ok, &job);
}
