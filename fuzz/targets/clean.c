/* Any triangles either become a solid or are refused. Two bytes choose options and a scale; each
 * nine after them are a triangle on a coarse grid, where corners and faces often meet. */
#include "support.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/merge.h"
#include "geometry/rays/crossings.h"
#include "support/shells.h"

enum {
    OPTION_BYTES = 2,
    TRIANGLE_BYTES = 9,
    MOST_TRIANGLES = 200,
};

static quarry_clean_def def_from(const uint8_t *data) {
    quarry_clean_def def = clean_defaults();
    def.depth = 4;
    def.keep_floaters = data[0] & 4;
    def.method = data[0] & 8 ? QUARRY_CLEAN_RAYS : QUARRY_CLEAN_CUT;
    def.solid = data[0] & 16;
    def.hollow = data[0] & 32;
    def.remesh = data[1] & 1;
    def.print = data[1] & 2 ? 50.0f : NAN;
    def.triangles = data[1] & 4 ? 20 : -1;
    return def;
}

static void add_texture(quarry_mesh *mesh, bool of_glass, quarry_job *job) {
    REQUIRE(mesh->uvs = quarry_alloc(mesh->vertex_count, sizeof *mesh->uvs, job));
    for (size_t v = 0; v < mesh->vertex_count; v++)
        mesh->uvs[v] = quarry_vec2(v % 3 == 1, v % 3 == 2);
    shape_paint(mesh, (quarry_rgba){200, 90, 30, 100});
    mesh->materials->alpha_mode = of_glass ? QUARRY_ALPHA_BLEND : QUARRY_ALPHA_OPAQUE;
}

/* Puts a box of glass through the middle of the triangles. */
static void add_glass(quarry_mesh *mesh, quarry_job *job) {
    quarry_box box = quarry_mesh_bounds(mesh);
    quarry_mesh glass = shape_box(glms_vec3_scale(quarry_box_size(box), 0.8f), 1);
    shape_move(&glass, quarry_box_centre(box));
    quarry_material clear = quarry_default_material();
    clear.transmission = 1.0f;
    REQUIRE(glass.materials = quarry_duplicate(&clear, 1, sizeof clear, job));
    glass.material_count = 1;
    REQUIRE(quarry_mesh_merge(mesh, &glass, job));
    quarry_mesh_release(&glass);
}

static void require_solid(const quarry_mesh *mesh, bool uncrossed, quarry_job *job) {
    quarry_measures measures;
    REQUIRE(quarry_mesh_measure(&measures, mesh, job));
    REQUIRE(quarry_is_closed(&measures));
    REQUIRE(measures.flipped_edges == 0);
    REQUIRE(measures.volume > 0);
    quarry_crossings crossings = {0};
    REQUIRE(!uncrossed || (quarry_mesh_crossings(&crossings, mesh, 0, job) && !crossings.too_many));
    quarry_free(crossings.pairs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const float scales[] = {1.0f, 1e-5f, 0.37f, 1e6f};
    size_t count = size > OPTION_BYTES ? (size - OPTION_BYTES) / TRIANGLE_BYTES : 0;
    if (count == 0 || count > MOST_TRIANGLES)
        return 0;
    quarry_job job = fuzz_begin();
    quarry_clean_def def = def_from(data);

    quarry_mesh mesh;
    REQUIRE(quarry_mesh_create(&mesh, 3 * count, count, &job));
    for (size_t i = 0; i < 3 * count; i++) {
        const uint8_t *corner = data + OPTION_BYTES + 3 * i;
        mesh.positions[i] = glms_vec3_scale(quarry_vec3(corner[0], corner[1], corner[2]),
                                            scales[data[0] % QUARRY_COUNT(scales)]);
        mesh.indices[i] = (uint32_t)i;
    }
    /* Baking is slow, so few inputs get a texture. */
    if (data[1] >= 0xf0)
        add_texture(&mesh, data[1] & 8, &job);
    else if (data[0] & 64)
        add_glass(&mesh, &job);
    quarry_clean_report report;
    bool ok = quarry_clean_mesh_decoding(&mesh, &def, NULL, NULL, &report, &job);
    REQUIRE(ok || job.status == QUARRY_BAD_MESH);
    if (ok)
        require_solid(&mesh, report.passed && (def.remesh || !isnan(def.print)), &job);
    quarry_mesh_release(&mesh);
    return fuzz_end(ok, &job);
}
