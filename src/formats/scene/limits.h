/* What a scene file may hold. web/element/scene_file.ts keeps the same limits. */
#pragma once

#include "base/job.h"
#include "formats/common/limits.h"

enum {
    QUARRY_SCENE_MOST_BYTES = 1 << 28,
    QUARRY_SCENE_MOST_MESHES = 256,
    QUARRY_SCENE_MOST_TRIANGLES = 5000000 / QUARRY_LIMIT_DIVISOR, /* and as many vertices */
    QUARRY_SCENE_MOST_IMAGES = 16,
    QUARRY_SCENE_LONGEST_SIDE = 4096, /* pixels */
    QUARRY_SCENE_MOST_NAMES = 1024,   /* lists of numbers */
};

typedef struct {
    size_t meshes, vertices, triangles, images, names;
} quarry_scene_counts;

bool quarry_scene_check_counts(quarry_scene_counts counts, quarry_job *job);
bool quarry_scene_check_image_size(int width, int height, quarry_job *job);
