#include "api/rock/rock.h"

#include "api/rock/boundary.h"
#include "rock/sculpt/options.h"
#include "rock/volume/sculpture.h"

quarry_rock_def quarry_default_rock_def(void) {
    quarry_rock_def def = {0};
    quarry_options_reset(quarry_rock_kind_options, &def);
    quarry_options_reset(quarry_rock_paint_options, &def);
    quarry_options_reset(quarry_rock_mesh_options, &def);
    return def;
}

quarry_asset_def quarry_default_asset_def(void) {
    quarry_asset_def def = {0};
    quarry_options_reset(quarry_asset_options, &def);
    return def;
}

bool quarry_take_rock_def(quarry_rock_def *def, const quarry_rock_def *given, quarry_job *job) {
    *def = given ? *given : quarry_default_rock_def();
    return quarry_check_rock_def(def, job);
}

static bool take_asset_def(quarry_asset_def *def, const quarry_asset_def *given, quarry_job *job) {
    *def = given ? *given : quarry_default_asset_def();
    return quarry_check_asset_def(def, job);
}

quarry_mesh *quarry_rock_sculpt(const quarry_rock_def *def, quarry_job *job) {
    quarry_recover(job);
    quarry_rock_def own;
    if (!quarry_take_rock_def(&own, def, job))
        return NULL;
    quarry_sculpture sculpture;
    quarry_mesh *mesh = quarry_alloc(1, sizeof *mesh, job);
    bool ok = mesh && quarry_sculpture_create(&sculpture, &own, own.detail, job);
    if (ok)
        *mesh = sculpture.mesh;
    return quarry_keep_if(ok, mesh);
}

quarry_rock *quarry_rock_build(const quarry_rock_def *rock, const quarry_asset_def *asset,
                               quarry_job *job) {
    quarry_recover(job);
    quarry_rock *made = quarry_alloc(1, sizeof *made, job);
    bool ok = made && quarry_take_rock_def(&made->rock_def, rock, job) &&
              take_asset_def(&made->asset_def, asset, job) &&
              quarry_make_asset(&made->asset, &made->rock_def, &made->asset_def, job);
    for (int map = 0; ok && map < QUARRY_ASSET_MAP_COUNT; map++) {
        const quarry_image *image = quarry_asset_map_of(&made->asset, map);
        if (image)
            made->maps[map] = (quarry_picture){image->width, image->height, &image->pixels->r};
    }
    return quarry_keep_if(ok, made);
}

const quarry_mesh *quarry_rock_lod(const quarry_rock *rock, int level) {
    return level >= 0 && level < rock->asset.lod_count ? &rock->asset.lods[level] : NULL;
}

float quarry_rock_lod_error(const quarry_rock *rock, int level) {
    return quarry_rock_lod(rock, level) ? rock->asset.errors[level] : NAN;
}

const quarry_mesh *quarry_rock_collider(const quarry_rock *rock) {
    return &rock->asset.collider;
}

const quarry_mesh *quarry_rock_collider_part(const quarry_rock *rock, int index) {
    return index >= 0 && index < rock->asset.part_count ? &rock->asset.parts[index] : NULL;
}

const quarry_picture *quarry_rock_map(const quarry_rock *rock, quarry_rock_map_kind kind) {
    bool is_made = (unsigned)kind < QUARRY_ASSET_MAP_COUNT && rock->maps[kind].rgba;
    return is_made ? &rock->maps[kind] : NULL;
}

void quarry_rock_free(quarry_rock *rock) {
    if (rock)
        quarry_asset_release(&rock->asset);
    quarry_free(rock);
}
