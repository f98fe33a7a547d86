/* An unsharp mask on the normals. Scanning, subdividing and simplifying all round off the lids and
 * lips, which a chisel leaves crisp, and without them a face looks like soap. */
#include "statue/bake/bake.h"

#include "geometry/mesh/topology.h"

enum {
    BLUR_PASSES = 6
};

/* More on the body would make it lumpy. */
#define ON_BODY 0.7f
#define ON_HEAD 1.8f
#define MOST_TILT 0.3f /* radians, so that carving which is crisp already gets no halo */
#define REACH 0.018f   /* in units: a longer edge spans a plane, which must stay flat */

static void blur(vec3s *to, const vec3s *from, const quarry_lists *neighbours, const float *weights,
                 size_t count) {
    for (size_t i = 0; i < count; i++) {
        vec3s sum = from[i];
        for (uint32_t at = neighbours->starts[i]; at < neighbours->starts[i + 1]; at++)
            sum = quarry_along(sum, from[neighbours->items[at]], weights[at]);
        to[i] = glms_vec3_normalize(sum);
    }
}

static void weigh_edges(float *weights, const quarry_mesh *mesh, const quarry_lists *neighbours) {
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (uint32_t at = neighbours->starts[i]; at < neighbours->starts[i + 1]; at++) {
            uint32_t other = neighbours->items[at];
            float length = glms_vec3_distance(mesh->positions[i], mesh->positions[other]);
            /* Across a crease there is nothing to bring out. */
            float alike = glms_vec3_dot(mesh->normals[i], mesh->normals[other]);
            weights[at] = glm_smoothstep(0.8f, 0.95f, alike) *
                          (1.0f - glm_smoothstep(0.4f * REACH, REACH, length));
        }
}

bool quarry_sharpen_normals(quarry_mesh *mesh, float chin, quarry_job *job) {
    quarry_scratch scratch = {0};
    quarry_lists neighbours = {0};
    size_t count = mesh->vertex_count;
    vec3s *blurred = quarry_scratch_alloc(&scratch, count, 2 * sizeof *blurred, job);
    float *weights = NULL;
    bool ok =
        blurred && quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(mesh), job) &&
        (weights = quarry_scratch_alloc(&scratch, neighbours.starts[count], sizeof *weights, job));
    if (ok)
        weigh_edges(weights, mesh, &neighbours);
    for (int pass = 0; ok && pass < BLUR_PASSES; pass += 2) {
        blur(blurred + count, pass ? blurred : mesh->normals, &neighbours, weights, count);
        blur(blurred, blurred + count, &neighbours, weights, count);
    }
    for (size_t i = 0; ok && i < count; i++) {
        vec3s detail = glms_vec3_sub(mesh->normals[i], blurred[i]);
        float amount =
            glm_lerp(ON_BODY, ON_HEAD, glm_smoothstep(-0.05f, 0.0f, mesh->positions[i].y - chin));
        float gain = amount / (1.0f + amount * glms_vec3_norm(detail) / MOST_TILT);
        mesh->normals[i] = glms_vec3_normalize(quarry_along(mesh->normals[i], detail, gain));
    }
    quarry_lists_release(&neighbours);
    quarry_scratch_free(&scratch);
    return ok;
}
