/* What makes a rock ready for a game engine: its LODs and maps. */
#ifndef QUARRY_ASSET_H
#define QUARRY_ASSET_H

#include <quarry/job.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum quarry_engine {
    QUARRY_ENGINE_GLTF,
    QUARRY_ENGINE_GODOT,
    QUARRY_ENGINE_UNITY,
    QUARRY_ENGINE_UNREAL,
} quarry_engine;

/* The members are flags of `quarry rock`, which the reference describes. */
typedef struct quarry_asset_def {
    size_t size;

    int triangles;
    int lods;
    int texture;
    quarry_engine engine;
} quarry_asset_def;

#ifdef __cplusplus
}
#endif
#endif
