#include "geometry/repair/escape.h"

#include "base/random.h"

enum {
    CLASSIC_RAYS = 48
};

bool quarry_any_ray_escapes(const quarry_repair *repair, const quarry_rays *rays,
                            uint32_t triangle) {
    vec3s normal = quarry_mesh_face_normal(&repair->shape, triangle);
    vec3s origin =
        quarry_along(quarry_mesh_centroid(&repair->shape, triangle), normal, QUARRY_RAY_LIFT);
    float turn = quarry_hash_unit(quarry_hash(triangle));
    for (int i = 0; i < CLASSIC_RAYS; i++)
        if (!quarry_rays_blocked(rays, origin,
                                 quarry_cosine_direction(normal, i, CLASSIC_RAYS, turn), INFINITY))
            return true;
    return false;
}
