#include "rock/asset/asset.h"

#include "geometry/mesh/tangents.h"
#include "rock/asset/bake.h"
#include "rock/asset/collider.h"
#include "rock/asset/deviation.h"
#include "rock/asset/lod.h"
#include "rock/asset/pieces.h"
#include "rock/asset/shading.h"
#include "rock/asset/unwrap.h"

#define MEMBER(name) offsetof(quarry_asset_def, name)

enum {
    CUBE_TRIANGLES = 12,
    LEAST_SURPLUS = 6, /* triangles to choose from, for each that the first LOD keeps */
};

const quarry_option quarry_asset_options[] = {
    {"engine", QUARRY_OPTION_CHOICE, MEMBER(engine), "gltf", .choices = "gltf|godot|unity|unreal",
     .value_name = "NAME", .help = "How a GLB names and arranges the LODs and the collider."},
    {"triangles", QUARRY_OPTION_INTEGER, MEMBER(triangles), "4000", 100, 100000, .value_name = "N",
     .help = "Triangles in the finest LOD.", .why = "--bare writes denser sculpts"},
    {"lods", QUARRY_OPTION_INTEGER, MEMBER(lods), "4", 1, QUARRY_MOST_LODS, .value_name = "N",
     .help = "Levels of detail, each with half the triangles of the one before."},
    {"texture", QUARRY_OPTION_INTEGER, MEMBER(texture), "1024", 64, 4096, .value_name = "SIZE",
     .help = "Pixels across each of the three maps."},
    {"pieces", QUARRY_OPTION_INTEGER, MEMBER(pieces), "0", 0, 1000, .value_name = "N",
     .help = "Also break the rock into this many pieces, each with a collider."},
    {0},
};

bool quarry_check_asset_def(const quarry_asset_def *def, quarry_job *job) {
    if (!quarry_options_check(quarry_asset_options, def, job))
        return false;
    if (def->pieces == 1)
        return quarry_fail_with(job, QUARRY_BAD_OPTION,
                                "--pieces must be 2 or more, or 0 for none");
    int needed = CUBE_TRIANGLES << (def->lods - 1);
    if (def->triangles < needed)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--lods %d needs --triangles %d or more, to leave %d for the last",
                           def->lods, needed, CUBE_TRIANGLES);
    return true;
}

static int side_for(const quarry_rock_def *rock, const quarry_asset_def *def) {
    int side = quarry_min(2 << rock->detail, QUARRY_FINEST_CUBE_SIDE);
    while (CUBE_TRIANGLES * side * side < LEAST_SURPLUS * def->triangles)
        side += 2;
    return side;
}

/* Each LOD is a thinner copy of the one before, so all keep the first one's UVs. */
static bool make_lods(quarry_asset *asset, quarry_skin *skin, const quarry_atlas *atlas,
                      const quarry_asset_def *def, quarry_job *job) {
    if (!quarry_decimate_skin(skin, (size_t)def->triangles, job) ||
        !quarry_relax_uvs(skin, atlas, job) || !quarry_make_broad_normals(&skin->mesh, job))
        return false;
    for (int level = 0; level < def->lods; level++) {
        quarry_mesh *lod = &asset->lods[level];
        if (!quarry_decimate_skin(skin, (size_t)def->triangles >> level, job) ||
            !quarry_lod_from_skin(lod, skin, atlas, job) ||
            (level > 0 && !quarry_match_normals(lod, &asset->lods[0], job)) ||
            !quarry_mesh_make_tangents(lod, job))
            return false;
        asset->lod_count++;
    }
    return true;
}

static bool make_meshes(quarry_asset *asset, quarry_atlas *atlas, const quarry_rock_shape *shape,
                        const quarry_rock_def *rock, const quarry_asset_def *def, quarry_job *job) {
    quarry_skin skin = {0};
    bool ok = quarry_progress(job, "making the LODs", 0.0f) &&
              quarry_wrap_skin(&skin, shape, side_for(rock, def), job);
    if (ok)
        *atlas = quarry_unwrap_skin(&skin, def->texture);
    ok = ok && make_lods(asset, &skin, atlas, def, job) &&
         quarry_progress(job, "making the LODs", 0.7f) &&
         quarry_make_collider(&asset->collider, &asset->lods[0], &skin, shape->radius, job);
    quarry_skin_release(&skin);
    if (!ok)
        return false;
#pragma omp parallel for schedule(dynamic) num_threads(quarry_threads(job))
    for (int level = 0; level < asset->lod_count; level++)
        asset->errors[level] = quarry_measure_deviation(&asset->lods[level], shape);
    /* A coarser LOD may pass nearer the deepest crack by luck, but switches need a rising list. */
    for (int level = 1; level < asset->lod_count; level++)
        asset->errors[level] = glm_max(asset->errors[level], asset->errors[level - 1]);
    return true;
}

static bool make(quarry_asset *asset, const quarry_rock_def *rock, const quarry_asset_def *def,
                 bool with_maps, quarry_job *job) {
    *asset = (quarry_asset){0};
    quarry_rock_shape shape = quarry_plan_rock(rock);
    quarry_atlas atlas;
    if (make_meshes(asset, &atlas, &shape, rock, def, job) &&
        (!with_maps || quarry_bake_maps(&asset->lods[0], &atlas, rock, &shape, job)) &&
        (!with_maps || def->pieces == 0 || quarry_break_asset(asset, rock, &shape, def, job)))
        return true;
    quarry_asset_release(asset);
    return false;
}

bool quarry_make_asset(quarry_asset *asset, const quarry_rock_def *rock,
                       const quarry_asset_def *def, quarry_job *job) {
    return make(asset, rock, def, true, job);
}

bool quarry_make_asset_meshes(quarry_asset *asset, const quarry_rock_def *rock,
                              const quarry_asset_def *def, quarry_job *job) {
    return make(asset, rock, def, false, job);
}

void quarry_asset_release(quarry_asset *asset) {
    for (int level = 0; level < QUARRY_MOST_LODS; level++)
        quarry_mesh_release(&asset->lods[level]);
    quarry_mesh_release(&asset->collider);
    quarry_pieces_release(&asset->pieces);
    *asset = (quarry_asset){0};
}
