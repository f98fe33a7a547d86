#include "geometry/mesh/tangents.h"

static vec3s along_surface(vec3s vector, vec3s normal) {
    vec3s flat = quarry_along(vector, normal, -glms_vec3_dot(vector, normal));
    float length = glms_vec3_norm(flat);
    return length > 0.0f ? glms_vec3_divs(flat, length) : flat;
}

/* Abramowitz and Stegun's 4.4.45, within 0.0001: acosf differs between platforms. */
static float angle_of(float cosine) {
    float x = glm_min(fabsf(cosine), 1.0f);
    float series = 1.5707288f + x * (-0.2121144f + x * (0.0742610f - x * 0.0187293f));
    float angle = sqrtf(1.0f - x) * series;
    return cosine < 0.0f ? GLM_PIf - angle : angle;
}

/* As Mikkelsen does: the way that u grows, laid into each corner's plane, weighted by its angle. */
static void add_triangle(vec4s *sums, const quarry_mesh *mesh, const uint32_t *corners) {
    for (int i = 0; i < 3; i++) {
        uint32_t vertex = corners[i], next = corners[(i + 1) % 3], last = corners[(i + 2) % 3];
        vec3s first = glms_vec3_sub(mesh->positions[next], mesh->positions[vertex]);
        vec3s second = glms_vec3_sub(mesh->positions[last], mesh->positions[vertex]);
        vec2s first_uv = glms_vec2_sub(mesh->uvs[next], mesh->uvs[vertex]);
        vec2s second_uv = glms_vec2_sub(mesh->uvs[last], mesh->uvs[vertex]);
        float turn = glm_signf(glms_vec2_cross(first_uv, second_uv));
        vec3s towards_u = quarry_along(glms_vec3_scale(first, second_uv.y), second, -first_uv.y);

        vec3s normal = mesh->normals[vertex];
        float angle =
            angle_of(glms_vec3_dot(along_surface(first, normal), along_surface(second, normal)));
        /* With v running down, an unmirrored triangle turns the other way. */
        vec4s tangent = glms_vec4(along_surface(towards_u, normal), -1.0f);
        sums[vertex] = glms_vec4_add(sums[vertex], glms_vec4_scale(tangent, turn * angle));
    }
}

bool quarry_mesh_make_tangents(quarry_mesh *mesh, quarry_job *job) {
    vec4s *tangents = quarry_alloc(mesh->vertex_count, sizeof *tangents, job);
    if (!tangents)
        return false;
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++)
        add_triangle(tangents, mesh, mesh->indices + 3 * triangle);
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        vec3s normal = mesh->normals[vertex], sum = glms_vec3(tangents[vertex]);
        if (!(glms_vec3_norm2(sum) > 0.0f))
            sum = fabsf(normal.x) < 0.5f ? quarry_vec3(1, 0, 0) : quarry_vec3(0, 1, 0);
        tangents[vertex] = glms_vec4(along_surface(sum, normal), tangents[vertex].w < 0 ? -1 : 1);
    }
    quarry_free(mesh->tangents);
    mesh->tangents = tangents;
    return true;
}
