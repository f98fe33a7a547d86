/* The public calls that read, clean and write meshes. */
#include "api/rock/boundary.h"
#include "api/rock/rock.h"
#include "base/text.h"
#include "formats/codecs/image_file.h"
#include "formats/common/limits.h"
#include "formats/mesh/mesh_file.h"
#include "geometry/clean/clean.h"
#include "geometry/mesh/edit.h"
#include "jobs/rock/rock_file.h"

static bool check_view(const quarry_mesh_view *view, quarry_job *job) {
    if (view->triangle_count == 0 || !view->indices || !view->positions)
        return quarry_fail(job, QUARRY_BAD_MESH, "the view has no triangles");
    if (view->triangle_count > QUARRY_MOST_TRIANGLES || view->vertex_count > QUARRY_MOST_VERTICES)
        return quarry_fail(job, QUARRY_TOO_LARGE, "the view has too many triangles or vertices");
    for (size_t corner = 0; corner < 3 * view->triangle_count; corner++) {
        if (view->indices[corner] >= view->vertex_count)
            return quarry_fail(job, QUARRY_BAD_MESH, "triangle %zu uses vertex %u of %zu",
                               corner / 3, view->indices[corner], view->vertex_count);
    }
    for (size_t i = 0; i < 3 * view->vertex_count; i++) {
        if (!isfinite(view->positions[i]))
            return quarry_fail(job, QUARRY_BAD_MESH, "vertex %zu is not finite", i / 3);
    }
    return true;
}

quarry_mesh *quarry_mesh_from_view(const quarry_mesh_view *view, quarry_job *job) {
    if (!quarry_begin(view, "view", job) || !check_view(view, job))
        return NULL;
    const quarry_mesh borrowed = {
        .vertex_count = view->vertex_count,
        .triangle_count = view->triangle_count,
        .indices = (uint32_t *)view->indices,
        .positions = (vec3s *)view->positions,
        .normals = (vec3s *)view->normals,
        .tangents = (vec4s *)view->tangents,
        .uvs = (vec2s *)view->uvs,
        .colors = (quarry_rgba *)view->colors,
        .cavity = (float *)view->cavity,
    };
    quarry_mesh *mesh = quarry_alloc(1, sizeof *mesh, job);
    return quarry_keep_if(mesh && quarry_mesh_copy(mesh, &borrowed, job), mesh);
}

quarry_mesh *quarry_mesh_load(const char *path, quarry_job *job) {
    quarry_mesh *mesh = quarry_begin(path, "path", job) ? quarry_alloc(1, sizeof *mesh, job) : NULL;
    return quarry_keep_if(mesh && quarry_mesh_read(mesh, path, job), mesh);
}

bool quarry_mesh_save(const quarry_mesh *mesh, const char *path, quarry_job *job) {
    return quarry_begin(mesh, "mesh", job) && quarry_begin(path, "path", job) &&
           quarry_mesh_write(mesh, path, job);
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
        !quarry_clean_mesh_decoding(solid, &own, quarry_mesh_decode_textures, &whole, job)) {
        quarry_mesh_free(solid);
        return NULL;
    }
    if (report)
        *report = whole;
    return solid;
}

bool quarry_rock_save(quarry_rock *rock, const char *path, quarry_job *job) {
    if (!quarry_begin(rock, "rock", job) || !quarry_begin(path, "path", job))
        return false;
    for (int map = 0; map < QUARRY_ASSET_MAP_COUNT; map++)
        quarry_bytes_free(&rock->asset.lods[0].textures[map].encoded); /* an earlier save's */
    if (!quarry_prepare_rock_material(&rock->asset, &rock->rock_def, job))
        return false;
    if (!quarry_ends_with(path, ".glb"))
        return quarry_mesh_write(&rock->asset.lods[0], path, job);
    quarry_outputs outputs = {0};
    bool ok = quarry_stage_engine_files(&outputs, NULL, &rock->asset, rock->asset_def.engine,
                                        quarry_name_rock(&rock->rock_def).text, path, job) &&
              quarry_outputs_commit(&outputs, job);
    quarry_outputs_release(&outputs);
    return ok;
}
