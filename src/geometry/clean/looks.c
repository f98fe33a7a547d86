#include "geometry/clean/looks.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/merge.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/tangents.h"
#include "geometry/mesh/weld.h"
#include "geometry/remesh/recolor.h"
#include "geometry/transfer/transfer.h"
#include "geometry/unwrap/unwrap.h"

#include <string.h>

/* In cells of the grid: how far a rebuilt surface looks for its colour. */
static const float REBUILD_REACH = 1.5f;
/* A share of the model: a patch copies this much along its rim, and blends that inward. */
static const float PATCH_REACH = 0.003f;

enum {
    /* Patches are smooth, so a small map serves. */
    PATCH_MAP_SIZE = 256,
    LARGEST_PATCH_MAP_SIZE = 2048,
};

static bool has_pixels(const quarry_mesh *mesh) {
    return mesh->texture_count > 0 && mesh->uvs && mesh->textures[0].image.pixels;
}

static bool paint_rebuilt(quarry_candidate *candidate, const quarry_mesh *input, bool vertex_colors,
                          quarry_job *job) {
    quarry_mesh *mesh = &candidate->mesh;
    if (!quarry_mesh_smooth_normals(mesh, job))
        return false;
    if (!quarry_has_color(input))
        return true;
    float reach = REBUILD_REACH * candidate->cell * candidate->size;
    quarry_rays *rays = quarry_rays_create(input, job);
    bool ok = rays &&
              (has_pixels(input) && !vertex_colors
                   ? quarry_retexture(
                         mesh, &(quarry_transfer_def){input, rays, reach, .bake_shape = true}, job)
                   : quarry_recolor(mesh, input, rays, reach, job));
    quarry_rays_free(rays);
    return ok;
}

/* Gives the patches maps that continue the surface round them. That is the rest of the solid: the
 * input may be far off, as above the base of a table scan, and has inner walls. */
static bool paint_patches(quarry_mesh *patches, const quarry_mesh *rest, float size,
                          quarry_job *job) {
    quarry_unwrap_def layout = quarry_default_unwrap_def(PATCH_MAP_SIZE);
    layout.largest_size = LARGEST_PATCH_MAP_SIZE;
    quarry_unwrapped unwrapped;
    quarry_rays *rays = quarry_rays_create(rest, job);
    quarry_transfer_def transfer = {rest, rays, .reach = PATCH_REACH * size};
    /* The borrowed texels gave every triangle vertices of its own. */
    memset(patches->uvs, 0, patches->vertex_count * sizeof *patches->uvs);
    bool ok = rays && quarry_mesh_merge_equal_vertices(patches, job) &&
              quarry_unwrap(patches, &layout, &unwrapped, job) &&
              quarry_transfer_maps(patches, unwrapped.size, &transfer, job) &&
              (!rest->tangents || patches->tangents || !patches->normals ||
               quarry_mesh_make_tangents(patches, job));
    quarry_rays_free(rays);
    if (!ok)
        return false;
    strcpy(patches->materials->name, "patches");
    /* It is flat but along the rim, and would lose its tangents in the merge. */
    if (!rest->tangents)
        patches->materials->maps[QUARRY_MAP_NORMAL] = QUARRY_NO_INDEX;
    return true;
}

/* Moves the triangles that `wide` marks to a material of their own. */
static bool repaint_wide(quarry_candidate *candidate, const quarry_mesh *input, bool *wide,
                         quarry_job *job) {
    quarry_mesh *mesh = &candidate->mesh;
    quarry_mesh patches = {0};
    bool ok = quarry_mesh_split(&patches, mesh, wide, job);
    quarry_mesh rest = *mesh;
    rest.textures = input->textures; /* which are decoded */
    ok = ok && paint_patches(&patches, &rest, candidate->size, job) &&
         quarry_mesh_merge(mesh, &patches, job);
    quarry_mesh_release(&patches);
    return ok;
}

static bool take_materials(quarry_mesh *mesh, const quarry_mesh *input, quarry_job *job) {
    quarry_free(mesh->materials);
    quarry_free(mesh->textures);
    mesh->materials = NULL;
    mesh->textures = NULL;
    mesh->material_count = 0;
    return quarry_mesh_copy_materials(mesh, input, job);
}

bool quarry_restore_look(quarry_candidate *candidate, quarry_mesh *input,
                         const quarry_clean_def *def, quarry_texture_decoder *decode,
                         quarry_job *job) {
    quarry_mesh *mesh = &candidate->mesh;
    if (candidate->report.remeshed)
        return (!decode || decode(input, job)) &&
               paint_rebuilt(candidate, input, def->vertex_colors, job);

    bool *wide = quarry_alloc(mesh->triangle_count, sizeof *wide, job);
    bool ok = wide && take_materials(mesh, input, job);
    for (size_t t = 0; ok && mesh->triangle_materials && t < mesh->triangle_count; t++) {
        wide[t] = mesh->triangle_materials[t] & QUARRY_WIDE_PATCH;
        mesh->triangle_materials[t] &= ~QUARRY_WIDE_PATCH;
    }
    if (ok && !def->vertex_colors && memchr(wide, true, mesh->triangle_count) &&
        memchr(wide, false, mesh->triangle_count))
        ok = (!decode || decode(input, job)) &&
             (!has_pixels(input) || repaint_wide(candidate, input, wide, job));
    quarry_free(wide);
    return ok;
}
