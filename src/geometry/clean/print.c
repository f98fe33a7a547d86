#include "geometry/clean/print.h"

#include "geometry/mesh/axis.h"
#include "geometry/mesh/edit.h"
#include "geometry/mesh/measure.h"
#include "geometry/rays/rays.h"

/* Two lines of the usual 0.4 mm nozzle. */
static const float THINNEST_WALL_MM = 0.8f;
static const float LIFT_MM = 0.002f;
/* Every sharp edge is thin at its tip. */
static const double LEAST_SHARE_WARNED = 0.005;
/* A wall has a far side that faces away; the sides of a ridge or a groove don't count. */
static const float OPPOSITE_COSINE = -0.5f;

bool quarry_stand_on_plate(quarry_mesh *mesh, quarry_axis up, float millimetres, mat4s *placement,
                           quarry_job *job) {
    quarry_box box = quarry_mesh_bounds(mesh);
    float scale = millimetres / quarry_box_size(box).raw[up % 3];
    if (!isfinite(scale * glms_vec3_max(quarry_box_size(box))))
        return quarry_fail(job, QUARRY_BAD_MESH,
                           "it has no height along %s; name another axis with --up",
                           quarry_axis_name(up));

    vec3s top = quarry_axis_vector(up);
    vec3s right = quarry_axis_vector(up % 3 == 0 ? QUARRY_AXIS_Y : QUARRY_AXIS_X);
    mat4s turn = glms_mat4_identity();
    turn.col[0] = glms_vec4(right, 0.0f);
    turn.col[1] = glms_vec4(glms_vec3_cross(top, right), 0.0f);
    turn.col[2] = glms_vec4(top, 0.0f);

    /* Moved first and apart, so that a model far from the origin loses no precision. */
    vec3s foot = quarry_box_centre(box);
    foot.raw[up % 3] = up < QUARRY_AXIS_MINUS_X ? box.min.raw[up % 3] : box.max.raw[up % 3];
    mat4s shift = glms_translate_make(glms_vec3_negate(foot));
    turn = glms_scale_uni(glms_mat4_transpose(turn), scale);
    quarry_mesh_transform(mesh, shift);
    quarry_mesh_transform(mesh, turn);
    if (placement)
        *placement = glms_mat4_mul(turn, shift);
    return true;
}

bool quarry_check_walls(double *thin_share, const quarry_mesh *mesh, quarry_job *job) {
    quarry_rays *rays = quarry_rays_create(mesh, job);
    if (!rays)
        return false;
    double thin_area = 0.0;
    double area = 0.0;
    vec3s example = glms_vec3_zero();
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        vec3s normal = quarry_mesh_face_normal(mesh, t);
        vec3s origin = quarry_along(quarry_mesh_centroid(mesh, t), normal, -LIFT_MM);
        quarry_hit hit = quarry_rays_hit(rays, origin, glms_vec3_negate(normal), THINNEST_WALL_MM);
        float own = glms_vec3_norm(quarry_mesh_area_normal(mesh, t));
        area += own;
        if (hit.triangle != QUARRY_NO_INDEX &&
            glms_vec3_dot(normal, quarry_mesh_face_normal(mesh, hit.triangle)) < OPPOSITE_COSINE) {
            thin_area += own;
            example = origin;
        }
    }
    quarry_rays_free(rays);
    *thin_share = thin_area / area;
    if (*thin_share > LEAST_SHARE_WARNED)
        quarry_warn(job,
                    "%.1f%% of the surface, as near (%.1f, %.1f, %.1f), is on walls under %.1f mm, "
                    "which are too "
                    "thin to print; print it larger",
                    100.0 * *thin_share, example.x, example.y, example.z, THINNEST_WALL_MM);
    return true;
}
