#include "formats/annex/losses.h"
#include "formats/stl/layout.h"
#include "formats/stl/stl.h"

#define MARK "Written by Quarry"

/* In sizes of the model: more than floats ever round one that is not far from the origin. */
static const double MOST_ROUNDING = 2e-5;

static bool fits_floats(const quarry_mesh_target *target) {
    const quarry_mesh *mesh = target->mesh;
    if (quarry_is_zero_point(target->origin))
        return true;
    double slack = MOST_ROUNDING * glms_vec3_max(quarry_box_size(quarry_mesh_bounds(mesh)));
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        double exact = target->origin.xyz[i % 3] + mesh->positions[i / 3].raw[i % 3];
        if (fabs((float)exact - exact) > slack)
            return false;
    }
    return true;
}

/* Only text has the digits for a model in map coordinates. */
static bool append_triangle(quarry_bytes *file, const quarry_mesh_target *target, size_t index,
                            bool as_text, quarry_job *job) {
    stl_triangle triangle = {0};
    vec3s normal = quarry_mesh_area_normal(target->mesh, index);
    double length = hypot(hypot(normal.x, normal.y), normal.z);
    for (int axis = 0; length > 0 && axis < 3; axis++)
        triangle.normal[axis] = (float)(normal.raw[axis] / length);
    bool ok =
        !as_text || quarry_bytes_print(file, job, "facet normal %g %g %g\nouter loop\n",
                                       triangle.normal[0], triangle.normal[1], triangle.normal[2]);
    for (int corner = 0; ok && corner < 3; corner++) {
        quarry_point point =
            quarry_point_at(target->origin, quarry_mesh_corner(target->mesh, index, corner));
        for (int axis = 0; axis < 3; axis++)
            triangle.corners[corner][axis] = (float)point.xyz[axis];
        ok = !as_text || quarry_bytes_print(file, job, "vertex %.17g %.17g %.17g\n", point.xyz[0],
                                            point.xyz[1], point.xyz[2]);
    }
    return ok && (as_text ? quarry_bytes_print(file, job, "endloop\nendfacet\n")
                          : quarry_bytes_append(file, &triangle, sizeof triangle, job));
}

bool quarry_write_stl(quarry_bytes *file, const quarry_mesh_target *target, quarry_job *job) {
    const quarry_mesh *mesh = target->mesh;
    if (mesh->material_count > 0 || mesh->colors)
        quarry_warn(job, "STL holds no materials, textures or colours; GLB and OBJ keep them");
    quarry_warn_of_losses(mesh, QUARRY_LOST_ALL, target->path, job);
    stl_header header = {MARK, (uint32_t)mesh->triangle_count};
    bool as_text = !fits_floats(target);
    bool ok = as_text ? quarry_bytes_print(file, job, "solid " MARK "\n")
                      : quarry_bytes_append(file, &header, sizeof header, job);
    for (size_t i = 0; ok && i < mesh->triangle_count; i++)
        ok = append_triangle(file, target, i, as_text, job);
    return ok && (!as_text || quarry_bytes_print(file, job, "endsolid " MARK "\n"));
}
