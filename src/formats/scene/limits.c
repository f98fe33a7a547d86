#include "formats/scene/limits.h"

static bool check_limit(size_t count, int limit, const char *what, quarry_job *job) {
    return count <= (size_t)limit ||
           quarry_fail(job, QUARRY_TOO_LARGE, "the scene has more than the limit of %d %s", limit,
                       what);
}

bool quarry_scene_check_counts(quarry_scene_counts counts, quarry_job *job) {
    return check_limit(counts.meshes, QUARRY_SCENE_MOST_MESHES, "meshes", job) &&
           check_limit(counts.triangles, QUARRY_SCENE_MOST_TRIANGLES, "triangles", job) &&
           check_limit(counts.vertices, QUARRY_SCENE_MOST_TRIANGLES, "vertices", job) &&
           check_limit(counts.images, QUARRY_SCENE_MOST_IMAGES, "images", job) &&
           check_limit(counts.names, QUARRY_SCENE_MOST_NAMES, "named numbers", job);
}

bool quarry_scene_check_image_size(int width, int height, quarry_job *job) {
    return check_limit(width > height ? width : height, QUARRY_SCENE_LONGEST_SIDE,
                       "pixels along a side of an image", job);
}
