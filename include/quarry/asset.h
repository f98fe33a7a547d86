/* What makes a rock ready for a game engine: its LODs and maps. */
#ifndef QUARRY_ASSET_H
#define QUARRY_ASSET_H

#include <quarry/job.h>
#include <quarry/picture.h>
#include <quarry/rock.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_engine {
    QUARRY_ENGINE_GLTF,
    QUARRY_ENGINE_GODOT,
    QUARRY_ENGINE_UNITY,
    QUARRY_ENGINE_UNREAL,
    QUARRY_ENGINE_UNITYGLTF,
} quarry_engine;

typedef enum quarry_rock_style {
    QUARRY_STYLE_TEXTURED,
    QUARRY_STYLE_FLAT,
} quarry_rock_style;

/* The members are flags of `quarry rock`, which the reference describes. -1 leaves the
 * triangles or the texture to suit the rock. */
typedef struct quarry_asset_def {

    int triangles;
    int lods;
    int texture;
    quarry_engine engine;
    int pieces;
    quarry_rock_style style;
    bool mask_maps;
} quarry_asset_def;

QUARRY_API quarry_asset_def quarry_default_asset_def(void);

/* LODs that share one set of maps, and a collider. In metres, with Y up. */
typedef struct quarry_rock quarry_rock;

QUARRY_API quarry_rock *quarry_rock_build(const quarry_rock_def *rock,
                                          const quarry_asset_def *asset, quarry_job *job);

/* What these return lasts until the rock is freed. Level 0 is the finest, and past the last there
 * is NULL. */
QUARRY_API const quarry_mesh *quarry_rock_lod(const quarry_rock *rock, int level);
/* The farthest that the sculpt lies from the level; NaN past the last. */
QUARRY_API float quarry_rock_lod_error(const quarry_rock *rock, int level);
/* One convex hull round the whole rock. */
QUARRY_API const quarry_mesh *quarry_rock_collider(const quarry_rock *rock);
/* Convex hulls that together hold the rock and leave its openings clear: one at least, and NULL
 * past the last. */
QUARRY_API const quarry_mesh *quarry_rock_collider_part(const quarry_rock *rock, int index);

typedef enum quarry_rock_map_kind {
    QUARRY_ROCK_COLOR,   /* sRGB */
    QUARRY_ROCK_NORMAL,  /* tangent space, Y up */
    QUARRY_ROCK_SURFACE, /* occlusion, roughness and metal */
    QUARRY_ROCK_MASKS,   /* moss, cavity and edges */
} quarry_rock_map_kind;

/* NULL for a map that was not made. */
QUARRY_API const quarry_picture *quarry_rock_map(const quarry_rock *rock,
                                                 quarry_rock_map_kind kind);

/* Full. Writes a GLB for the definition's engine; another format gets the finest level alone. */
QUARRY_API bool quarry_rock_save(quarry_rock *rock, const char *path, quarry_job *job);

QUARRY_API void quarry_rock_free(quarry_rock *rock);

#ifdef __cplusplus
}
#endif
#endif
