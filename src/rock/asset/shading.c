#include "rock/asset/shading.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/rays.h"
#include "geometry/unwrap/bake.h"

#include <string.h>

enum {

    MATCHING_ROUNDS = 6,
    SAMPLES_PER_TRIANGLE = 6,
};

/* Each triangle hands the mean of its corners' normals back to them. */
static void smooth_normals(vec3s *sums, quarry_mesh *mesh) {
    memset(sums, 0, mesh->vertex_count * sizeof *sums);
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const uint32_t *corners = mesh->indices + 3 * triangle;
        vec3s mean = glms_vec3_add(mesh->normals[corners[0]], mesh->normals[corners[1]]);
        mean = glms_vec3_add(mean, mesh->normals[corners[2]]);
        float area = glms_vec3_norm(quarry_mesh_area_normal(mesh, triangle));
        for (int i = 0; i < 3; i++)
            sums[corners[i]] = quarry_along(sums[corners[i]], mean, area);
    }
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uint32_t vertex = mesh->indices[corner];
        if (glms_vec3_norm2(sums[vertex]) > 0.0f)
            mesh->normals[vertex] = quarry_unit(sums[vertex]);
    }
}

bool quarry_make_broad_normals(quarry_mesh *mesh, int rounds, quarry_job *job) {
    mesh->normals = quarry_alloc(mesh->vertex_count, sizeof *mesh->normals, job);
    vec3s *sums = quarry_alloc(mesh->vertex_count, sizeof *sums, job);
    bool ok = mesh->normals && sums;
    if (ok)
        quarry_vertex_normals(mesh->normals, mesh->positions, quarry_mesh_triangles(mesh));
    for (int round = 0; ok && round < rounds; round++)
        smooth_normals(sums, mesh);
    quarry_free(sums);
    return ok;
}

/* Half of them lie towards the corners, and half towards the edges. */
static vec3s weights_of(size_t sample) {
    bool is_near_corner = sample % SAMPLES_PER_TRIANGLE < 3;
    vec3s weights = glms_vec3_fill(is_near_corner ? 0.15f : 0.44f);
    weights.raw[sample % 3] = is_near_corner ? 0.7f : 0.12f;
    return weights;
}

static void take_samples(vec3s *wanted, const quarry_mesh *lod, const quarry_mesh *finest,
                         const quarry_rays *rays) {
    for (size_t i = 0; i < SAMPLES_PER_TRIANGLE * lod->triangle_count; i++) {
        const uint32_t *corners = lod->indices + 3 * (i / SAMPLES_PER_TRIANGLE);
        quarry_nearest found = quarry_rays_nearest(
            rays, quarry_interpolate(lod->positions, corners, weights_of(i)), INFINITY);
        wanted[i] =
            quarry_interpolate(finest->normals, finest->indices + 3 * (size_t)found.triangle,
                               quarry_vec3(1.0f - found.u - found.v, found.u, found.v));
    }
}

/* One round of Jacobi's method for the least squares. `first` joins both sides of a seam. */
static void match_once(quarry_mesh *lod, const uint32_t *first, vec4s *sums, const vec3s *wanted) {
    memset(sums, 0, lod->vertex_count * sizeof *sums);
    for (size_t i = 0; i < SAMPLES_PER_TRIANGLE * lod->triangle_count; i++) {
        const uint32_t *corners = lod->indices + 3 * (i / SAMPLES_PER_TRIANGLE);
        vec3s weights = weights_of(i), shown = quarry_interpolate(lod->normals, corners, weights);
        vec4s miss = glms_vec4(
            glms_vec3_sub(glms_vec3_scale_as(wanted[i], glms_vec3_norm(shown)), shown), 1.0f);
        float area = glms_vec3_norm(quarry_mesh_area_normal(lod, i / SAMPLES_PER_TRIANGLE));
        for (int k = 0; k < 3; k++) {
            vec4s *sum = &sums[first[corners[k]]];
            *sum = glms_vec4_add(*sum, glms_vec4_scale(miss, area * weights.raw[k]));
        }
    }
    for (size_t vertex = 0; vertex < lod->vertex_count; vertex++) {
        vec4s sum = sums[vertex];
        if (first[vertex] != vertex)
            lod->normals[vertex] = lod->normals[first[vertex]];
        else if (sum.w > 0.0f)
            lod->normals[vertex] =
                quarry_unit(quarry_along(lod->normals[vertex], glms_vec3(sum), 0.9f / sum.w));
    }
}

bool quarry_match_normals(quarry_mesh *lod, const quarry_mesh *finest, const quarry_rays *rays,
                          quarry_job *job) {
    quarry_scratch scratch = {0};
    vec3s *wanted = quarry_scratch_alloc(&scratch, lod->triangle_count,
                                         SAMPLES_PER_TRIANGLE * sizeof *wanted, job);
    vec4s *sums = quarry_scratch_alloc(&scratch, lod->vertex_count, sizeof *sums, job);
    uint32_t *first = quarry_scratch_alloc(&scratch, lod->vertex_count, sizeof *first, job);
    bool ok =
        wanted && sums && first && quarry_weld_map(first, lod->positions, lod->vertex_count, job);
    if (ok)
        take_samples(wanted, lod, finest, rays);
    for (int round = 0; ok && round < MATCHING_ROUNDS; round++)
        match_once(lod, first, sums, wanted);
    quarry_scratch_free(&scratch);
    return ok;
}
