/* A rock for a game engine: LODs that share one set of baked maps, and a collider. In metres. */
#pragma once

#include "base/options.h"
#include "geometry/shatter/shatter.h"

#include <quarry/asset.h>
#include <quarry/rock.h>

enum {
    QUARRY_MOST_LODS = 8,
    QUARRY_MOST_COLLIDER_VERTICES = 64,
    QUARRY_MOST_COLLIDER_PARTS = 32,
    QUARRY_SMALLEST_MAP = 64,
    QUARRY_LARGEST_MAP = 4096,
    QUARRY_USUAL_MAP = 1024,
};

/* The first LOD's textures, in the order of quarry_rock_map_kind. */
typedef enum {
    QUARRY_ASSET_COLOR,
    QUARRY_ASSET_NORMAL,
    QUARRY_ASSET_SURFACE, /* occlusion, roughness and metal */
    QUARRY_ASSET_MASKS,   /* moss, cavity and edges; only if asked for, and in no material */
    QUARRY_ASSET_MAP_COUNT,
} quarry_asset_map;

typedef struct {
    int lod_count;
    /* Finest first, with normals, tangents and UVs. The first holds the material for all.
     * In the flat style they have normals and colours alone. */
    quarry_mesh lods[QUARRY_MOST_LODS];
    float texels_per_metre;
    float errors[QUARRY_MOST_LODS]; /* the farthest that the sculpt lies from each */
    quarry_mesh collider;           /* closed, convex, and round all of the above */
    int part_count;
    quarry_mesh
        parts[QUARRY_MOST_COLLIDER_PARTS]; /* likewise together, but with openings left clear */
    quarry_pieces pieces;                  /* of the finest LOD; none unless asked for */
} quarry_asset;

/* NULL if it was not made. */
static inline const quarry_image *quarry_asset_map_of(const quarry_asset *asset,
                                                      quarry_asset_map map) {
    return map < asset->lods[0].texture_count ? &asset->lods[0].textures[map].image : NULL;
}

extern const quarry_option quarry_asset_options[];

bool quarry_check_asset_def(const quarry_asset_def *def, quarry_job *job);

/* Both definitions must be in range. The asset is {0} after a failure. */
bool quarry_make_asset(quarry_asset *asset, const quarry_rock_def *rock,
                       const quarry_asset_def *def, quarry_job *job);

/* The same with no maps, which is most of the work. */
bool quarry_make_asset_meshes(quarry_asset *asset, const quarry_rock_def *rock,
                              const quarry_asset_def *def, quarry_job *job);

void quarry_asset_release(quarry_asset *asset);
