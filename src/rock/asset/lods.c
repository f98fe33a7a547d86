#include "rock/asset/lods.h"

#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/mesh/tangents.h"
#include "geometry/simplify/simplify.h"
#include "geometry/unwrap/unwrap.h"
#include "rock/asset/overlaps.h"
#include "rock/asset/shading.h"
#include "rock/panels/panels.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    /* A first layout of free charts only carries the charts through simplifying. */
    DRAFT_SIZE = 4096,
    ERROR_SAMPLES = 30000,
};

/* The underside is what faces down within this share of the height from the ground. */
static const float UNDERSIDE_HEIGHT = 0.1f, UNDERSIDE_IMPORTANCE = 1.0f / 7.0f;

static float importance_of(const quarry_mesh *mesh, size_t triangle, quarry_box box) {
    float height = (quarry_mesh_centroid(mesh, triangle).y - box.min.y) / (box.max.y - box.min.y);
    bool is_hidden =
        quarry_mesh_face_normal(mesh, triangle).y < -0.85f && height < UNDERSIDE_HEIGHT;
    return is_hidden ? UNDERSIDE_IMPORTANCE : 1.0f;
}

/* The UVs that the LODs inherit from the finest. */
typedef struct {
    quarry_unwrapped made;
    size_t
        panel_count; /* which already have their places in the map, if they stay the only charts */
} layout;

static quarry_unwrap_def unwrap_def_for(int size) {
    quarry_unwrap_def def = quarry_default_unwrap_def(size);
    def.padding = size < 256 ? 1 : def.padding;
    return def;
}

/* Each chart becomes a material, whose borders the simplifier keeps. */
static bool make_charts(quarry_mesh *lod, const quarry_sculpture *sculpture, bool has_underside,
                        int size, layout *draft, quarry_job *job) {
    float *importance = quarry_alloc(lod->triangle_count, sizeof *importance, job);
    lod->triangle_materials = quarry_alloc(lod->triangle_count, sizeof(uint32_t), job);
    quarry_box box = quarry_mesh_bounds(lod);
    for (size_t triangle = 0; importance && triangle < lod->triangle_count; triangle++)
        importance[triangle] = has_underside ? importance_of(lod, triangle, box) : 1.0f;
    quarry_unwrap_def def = {size, size, unwrap_def_for(size).padding, importance,
                             lod->triangle_materials};
    bool ok = importance && lod->triangle_materials &&
              (sculpture->is_volume ||
               quarry_unwrap_panels(lod, sculpture->shape.centre, &def, &draft->made, job));
    draft->panel_count = draft->made.chart_count;
    def = (quarry_unwrap_def){DRAFT_SIZE, DRAFT_SIZE, 1, importance, lod->triangle_materials};
    ok = ok && (draft->panel_count > 0 || quarry_unwrap(lod, &def, &draft->made, job));
    quarry_free(importance);
    return ok;
}

static bool simplify_lods(quarry_asset *asset, layout *draft, const quarry_sculpture *sculpture,
                          const quarry_rock_def *rock, const quarry_asset_def *def,
                          quarry_job *job) {
    quarry_mesh bare = sculpture->mesh;
    bare.normals = NULL;
    bare.cavity = NULL;
    for (int level = 0; level < def->lods; level++) {
        quarry_mesh *lod = &asset->lods[level];
        if (!quarry_mesh_copy(lod, level == 0 ? &bare : lod - 1, job) ||
            !quarry_simplify(lod, (size_t)def->triangles >> level, NULL, job))
            return false;
        quarry_settle_on_floor(lod, sculpture);
        if (level == 0 && def->style == QUARRY_STYLE_TEXTURED &&
            !(quarry_make_broad_normals(lod, sculpture->is_volume ? 1 : 4, job) &&
              make_charts(lod, sculpture, !rock->any_side, def->texture, draft, job)))
            return false;
        asset->lod_count++;
    }
    return true;
}

/* The greatest distance from a sample of the sculpt's vertices. */
static float measure_error(const quarry_rays *rays, const quarry_mesh *sculpt, int threads) {
    float worst = 0.0f;
    size_t stride = sculpt->vertex_count / ERROR_SAMPLES + 1;
#pragma omp parallel num_threads(threads)
    {
        float own = 0.0f;
#pragma omp for
        for (size_t i = 0; i < sculpt->vertex_count; i += stride) {
            /* Nearly all are nearer than the worst so far, which a short search shows. */
            if (quarry_rays_nearest(rays, sculpt->positions[i], own).triangle == QUARRY_NO_INDEX)
                own = glm_max(own,
                              quarry_rays_nearest(rays, sculpt->positions[i], INFINITY).distance);
        }
#pragma omp critical(worst_lod_error)
        worst = glm_max(worst, own);
    }
    return worst;
}

static bool finish_lods(quarry_asset *asset, const quarry_sculpture *sculpture, quarry_job *job) {
    bool ok = true;
    for (int level = 0; ok && level < asset->lod_count; level++) {
        quarry_rays *rays = quarry_rays_create(&asset->lods[level], job);
        ok = rays != NULL;
        /* A coarser LOD may pass nearer the deepest crack by luck, but switches need a rising list.
         */
        if (ok)
            asset->errors[level] =
                glm_max(measure_error(rays, &sculpture->mesh, quarry_threads(job)),
                        asset->errors[quarry_max(level - 1, 0)]);
        for (int other = 1; ok && level == 0 && asset->lods->normals && other < asset->lod_count;
             other++)
            ok = quarry_match_shading(&asset->lods[other], asset->lods, rays, job);
        quarry_rays_free(rays);
    }
    return ok;
}

static bool stack_lods(quarry_mesh *stack, const quarry_asset *asset, quarry_job *job) {
    bool ok = quarry_mesh_copy(stack, asset->lods, job);
    for (const quarry_mesh *lod = asset->lods + 1; ok && lod < asset->lods + asset->lod_count;
         lod++) {
        size_t first = stack->triangle_count;
        ok = quarry_mesh_append(stack, lod, job);
        if (ok && lod->triangle_materials)
            memcpy(stack->triangle_materials + first, lod->triangle_materials,
                   lod->triangle_count * sizeof(uint32_t));
    }
    return ok;
}

/* Packs the stack's charts, and hands each LOD its UVs and tangents. */
static bool lay_out(quarry_asset *asset, quarry_mesh *stack, int size, const layout *draft,
                    quarry_job *job) {
    quarry_unwrap_def def = unwrap_def_for(size);
    def.charts = stack->triangle_materials;
    quarry_unwrapped result = {.texels_per_unit = (float)size};
    bool is_packed = draft->made.chart_count == draft->panel_count;
    if (!(is_packed || quarry_repack(stack, asset->lod_count, &def, &result, job)) ||
        !quarry_mesh_make_tangents(stack, job))
        return false;
    asset->texels_per_metre =
        draft->made.texels_per_unit / (float)draft->made.size * result.texels_per_unit;
    const uint32_t *indices = stack->indices;
    for (quarry_mesh *lod = asset->lods; lod < asset->lods + asset->lod_count; lod++) {
        size_t corner_count = 3 * lod->triangle_count;
        for (size_t corner = 0; corner < corner_count; corner++)
            lod->uvs[lod->indices[corner]] = stack->uvs[*indices++];
        quarry_free(lod->triangle_materials);
        lod->triangle_materials = NULL;
        meshopt_optimizeVertexCache(lod->indices, lod->indices, corner_count, lod->vertex_count);
        if (!quarry_mesh_make_tangents(lod, job))
            return false;
    }
    return true;
}

bool quarry_make_lods(quarry_asset *asset, quarry_mesh *stack, const quarry_sculpture *sculpture,
                      const quarry_rock_def *rock, const quarry_asset_def *def, quarry_job *job) {
    layout draft = {0};
    bool has_uvs = def->style == QUARRY_STYLE_TEXTURED;
    bool ok = simplify_lods(asset, &draft, sculpture, rock, def, job) &&
              finish_lods(asset, sculpture, job);
    for (int level = 1; ok && has_uvs && level < asset->lod_count; level++)
        ok = quarry_part_overlaps(&asset->lods[level], &draft.made.chart_count, job);
    return ok && stack_lods(stack, asset, job) &&
           (!has_uvs || lay_out(asset, stack, def->texture, &draft, job));
}
