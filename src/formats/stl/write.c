#include "formats/annex/losses.h"
#include "formats/stl/layout.h"
#include "formats/stl/stl.h"

bool quarry_write_stl(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    stl_header header = {"Written by Quarry", (uint32_t)mesh->triangle_count};
    uint8_t *at =
        quarry_bytes_extend(file, sizeof header + mesh->triangle_count * sizeof(stl_triangle), job);
    if (!at)
        return false;
    if (mesh->material_count > 0 || mesh->colors)
        quarry_warn(job, "STL holds no materials, textures or colours; GLB and OBJ keep them");
    quarry_warn_of_losses(mesh, QUARRY_LOST_ALL, target->path, job);
    if (!quarry_is_zero_point(target->origin))
        quarry_warn(job, "STL rounds the coordinates of a model this far from the origin; PLY, OBJ "
                         "and GLB keep them");
    at = quarry_put(at, &header, sizeof header);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        stl_triangle triangle = {0};
        vec3s normal = quarry_mesh_area_normal(mesh, i);
        double length = hypot(hypot(normal.x, normal.y), normal.z);
        for (int axis = 0; length > 0 && axis < 3; axis++)
            triangle.normal[axis] = (float)(normal.raw[axis] / length);
        for (int corner = 0; corner < 3; corner++) {
            quarry_point point =
                quarry_point_at(target->origin, quarry_mesh_corner(mesh, i, corner));
            for (int axis = 0; axis < 3; axis++)
                triangle.corners[corner][axis] = (float)point.xyz[axis];
        }
        at = quarry_put(at, &triangle, sizeof triangle);
    }
    return true;
}
