/* The public calls that read, clean and write meshes. */
#include "api/rock/boundary.h"
#include "api/rock/rock.h"
#include "base/text.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/clean/clean.h"
#include "geometry/mesh/edit.h"
#include "jobs/mesh/clean.h"
#include "jobs/rock/rock_file.h"

/* Notes the point that the mesh is measured from. */
static bool place(quarry_mesh *mesh, quarry_point origin, quarry_job *job) {
    if (quarry_is_zero_point(origin))
        return true;
    if (!mesh->annex && !(mesh->annex = quarry_alloc(1, sizeof *mesh->annex, job)))
        return false;
    memcpy(mesh->annex->origin, origin.xyz, sizeof origin.xyz);
    vec3s *far = mesh->annex->far_positions = quarry_alloc(mesh->vertex_count, sizeof *far, job);
    for (size_t i = 0; far && i < 3 * mesh->vertex_count; i++)
        far[i / 3].raw[i % 3] = (float)(origin.xyz[i % 3] + mesh->positions[i / 3].raw[i % 3]);
    return far != NULL;
}

quarry_mesh *quarry_mesh_load(const char *path, quarry_job *job) {
    quarry_mesh *mesh = quarry_begin(path, "path", job) ? quarry_alloc(1, sizeof *mesh, job) : NULL;
    quarry_point origin;
    if (mesh && quarry_mesh_read_whole(mesh, &origin, path, job) && place(mesh, origin, job))
        return mesh;
    quarry_mesh_free(mesh);
    return NULL;
}

bool quarry_mesh_save(const quarry_mesh *mesh, const char *path, quarry_job *job) {
    return quarry_begin(mesh, "mesh", job) && quarry_begin(path, "path", job) &&
           quarry_mesh_write_local(mesh, quarry_origin_of(mesh), path, job);
}

quarry_clean_def quarry_default_clean_def(void) {
    quarry_clean_def def = {0};
    quarry_options_reset(quarry_clean_options, &def);
    return def;
}

quarry_mesh *quarry_clean(const quarry_mesh *mesh, const quarry_clean_def *def,
                          quarry_clean_report *report, quarry_job *job) {
    quarry_clean_def own = def ? *def : quarry_default_clean_def();
    if (!quarry_begin(mesh, "mesh", job) || !quarry_options_check(quarry_clean_options, &own, job))
        return NULL;
    quarry_clean_report whole = {0};
    quarry_mesh *solid = quarry_alloc(1, sizeof *solid, job);
    if (!solid || !quarry_mesh_copy(solid, mesh, job) ||
        !quarry_clean_copy(solid, mesh, quarry_origin_of(mesh), &own, ".glb", &whole, job) ||
        !place(solid, quarry_origin_of(solid), job)) {
        quarry_mesh_free(solid);
        return NULL;
    }
    quarry_warn_of_fault(&whole, job);
    if (report)
        *report = whole;
    return solid;
}

bool quarry_rock_save(quarry_rock *rock, const char *path, quarry_job *job) {
    if (!quarry_begin(rock, "rock", job) || !quarry_begin(path, "path", job))
        return false;
    quarry_rock_order order = {.rock = rock->rock_def, .asset = rock->asset_def};
    if (!quarry_finish_rock_material(&rock->asset, &order, job))
        return false;
    const quarry_mesh *finest = rock->asset.lods;
    quarry_engine_rock member = {&rock->asset, .name = quarry_name_rock(&order)};
    quarry_engine_file file = {order.asset.engine, &member, 1, .look = finest};
    quarry_outputs outputs = {0};
    bool ok = (quarry_ends_with(path, ".glb")
                   ? quarry_stage_engine_files(&outputs, NULL, &file, path, job)
                   : quarry_stage_rock_mesh(&outputs, finest, (quarry_point){0}, path, job)) &&
              quarry_stage_masks(&outputs, NULL, finest, path, job) &&
              quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}
