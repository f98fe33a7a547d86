#include "rock/asset/asset.h"

#include "rock/asset/bake.h"
#include "rock/asset/collider.h"
#include "rock/asset/flat.h"
#include "rock/asset/lods.h"
#include "rock/asset/pieces.h"

#include <stdio.h>

#define MEMBER(name) offsetof(quarry_asset_def, name)

enum {
    CUBE_TRIANGLES = 12,
    LEAST_SURPLUS = 6, /* triangles to choose from, for each that the first LOD keeps */
    USUAL_TRIANGLES = 4000,
    FLAT_TRIANGLES = 300,
    FINEST_STAR_LEVEL = 8,
    USUAL_VOLUME_TRIANGLES = 150000, /* at level 5; each level doubles them */
};

/* In metres. Unless told otherwise, a longer volume gets twice the triangles, and then twice the
 * pixels each way. */
static const float LARGE_ROCK = 5.0f, HUGE_ROCK = 12.0f;

const quarry_option quarry_asset_options[] = {
    {"engine", QUARRY_OPTION_CHOICE, MEMBER(engine), "gltf",
     .choices = "gltf|godot|unity|unreal|unitygltf", .value_name = "NAME",
     .help = "How a GLB names and arranges the LODs and the collider."},
    {"triangles", QUARRY_OPTION_INTEGER, MEMBER(triangles), NULL, 100, 100000, .value_name = "N",
     .help = "Triangles in the finest LOD: unless given, 4000, or 300 in the flat style, and twice "
             "that for a large cliff or blockout.",
     .why = "--bare writes denser sculpts"},
    {"lods", QUARRY_OPTION_INTEGER, MEMBER(lods), "4", 1, QUARRY_MOST_LODS, .value_name = "N",
     .help = "Levels of detail, each with half the triangles of the one before."},
    {"texture", QUARRY_OPTION_INTEGER, MEMBER(texture), NULL, QUARRY_SMALLEST_MAP,
     QUARRY_LARGEST_MAP, .value_name = "SIZE",
     .help = "Pixels across each map: unless given, 1024, or 2048 for a cliff or blockout over 12 "
             "m, and up to 4096 for an atlas."},
    {"pieces", QUARRY_OPTION_INTEGER, MEMBER(pieces), "0", 0, 1000, .value_name = "N",
     .help = "Also break the rock into this many pieces, each with a collider."},
    {"style", QUARRY_OPTION_CHOICE, MEMBER(style), "textured", .choices = "textured|flat",
     .value_name = "NAME",
     .help = "Baked maps, or crisp facets with vertex colours and no textures."},
    {"mask-maps", QUARRY_OPTION_FLAG, MEMBER(mask_maps), "false",
     .help = "Also write NAME_masks.png: moss, cavity and edges in red, green and blue."},
    {0},
};

static int triangles_of(const quarry_asset_def *def) {
    if (def->triangles > 0)
        return def->triangles;
    return def->style == QUARRY_STYLE_FLAT ? FLAT_TRIANGLES : USUAL_TRIANGLES;
}

bool quarry_check_asset_def(const quarry_asset_def *def, quarry_job *job) {
    if (!quarry_options_check(quarry_asset_options, def, job))
        return false;
    if (def->mask_maps && def->style == QUARRY_STYLE_FLAT)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--style flat has no maps, so it can't go with --mask-maps");
    if (def->pieces == 1)
        return quarry_fail_with(job, QUARRY_BAD_OPTION,
                                "--pieces must be 2 or more, or 0 for none");
    int needed = CUBE_TRIANGLES << (def->lods - 1);
    if (triangles_of(def) < needed)
        return quarry_fail(job, QUARRY_BAD_OPTION,
                           "--lods %d needs --triangles %d or more, to leave %d for the last",
                           def->lods, needed, CUBE_TRIANGLES);
    return true;
}

/* An icosphere needs one level more than it shows, for the simplifier to find its creases. */
static int detail_for(const quarry_rock_def *rock, const quarry_asset_def *def) {
    int needed = LEAST_SURPLUS * triangles_of(def), is_flat = def->style == QUARRY_STYLE_FLAT;
    if (quarry_is_volume(rock)) {
        int level = rock->detail - is_flat;
        while ((USUAL_VOLUME_TRIANGLES >> 5) << level < needed)
            level++;
        return level;
    }
    int level = quarry_min(rock->detail + !is_flat, FINEST_STAR_LEVEL);
    while (20 << 2 * level < needed)
        level++;
    return level;
}

static bool add_material(quarry_mesh *lod, quarry_job *job) {
    quarry_material material = quarry_default_material();
    snprintf(material.name, sizeof material.name, "rock");
    lod->materials = quarry_duplicate(&material, 1, sizeof material, job);
    lod->material_count = lod->materials != NULL;
    return lod->materials != NULL;
}

static bool make_from(quarry_asset *asset, const quarry_sculpture *sculpture,
                      const quarry_rock_def *rock, quarry_asset_def def, bool with_maps,
                      quarry_job *job) {
    float metres =
        sculpture->is_volume ? glms_vec3_max(quarry_box_size(sculpture->shape.box)) : 0.0f;
    def.triangles = triangles_of(&def) * (def.triangles < 0 && metres > LARGE_ROCK ? 2 : 1);
    def.texture = def.texture < 0 ? QUARRY_USUAL_MAP << (metres > HUGE_ROCK) : def.texture;
    quarry_mesh stack = {0};
    bool ok = quarry_progress(job, "making the LODs", 0.0f) &&
              quarry_make_lods(asset, &stack, sculpture, rock, &def, job) &&
              quarry_make_colliders(asset, &stack, rock, job);
    if (ok && def.style == QUARRY_STYLE_FLAT)
        ok = add_material(asset->lods, job) && quarry_paint_facets(asset, sculpture, rock, job);
    else if (ok && with_maps)
        ok = add_material(asset->lods, job) &&
             quarry_bake_maps(asset, &stack, sculpture, rock, &def, job);
    quarry_mesh_release(&stack);
    return ok &&
           (!with_maps || def.pieces == 0 || quarry_break_asset(asset, rock, sculpture, &def, job));
}

static bool make(quarry_asset *asset, const quarry_rock_def *rock, const quarry_asset_def *def,
                 bool with_maps, quarry_job *job) {
    *asset = (quarry_asset){0};
    quarry_sculpture sculpture;
    bool ok = quarry_sculpture_create(&sculpture, rock, detail_for(rock, def), job) &&
              make_from(asset, &sculpture, rock, *def, with_maps, job);
    quarry_sculpture_release(&sculpture);
    if (!ok)
        quarry_asset_release(asset);
    return ok;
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
    for (int part = 0; part < QUARRY_MOST_COLLIDER_PARTS; part++)
        quarry_mesh_release(&asset->parts[part]);
    quarry_mesh_release(&asset->collider);
    quarry_pieces_release(&asset->pieces);
    *asset = (quarry_asset){0};
}
