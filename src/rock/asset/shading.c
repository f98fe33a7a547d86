#include "rock/asset/shading.h"

#include "geometry/mesh/measure.h"
#include "geometry/mesh/normals.h"
#include "geometry/mesh/topology.h"
#include "geometry/mesh/weld.h"
#include "geometry/rays/rays.h"
#include "geometry/unwrap/bake.h"

#include <string.h>

enum {
    UV_ROUNDS = 2,
    MATCHING_ROUNDS = 6,
    SAMPLES_PER_TRIANGLE = 6,
};

static const float MOST_AREA_CHANGE = 0.2f;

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
static vec3s weights_of(size_t number) {
    bool is_near_corner = number % SAMPLES_PER_TRIANGLE < 3;
    vec3s weights = glms_vec3_fill(is_near_corner ? 0.15f : 0.44f);
    weights.raw[number % 3] = is_near_corner ? 0.7f : 0.12f;
    return weights;
}

/* What the finest LOD shows at a place on a coarser one. */
typedef struct {
    vec3s normal;
    vec2s uv;
    bool shares_chart;
} sample;

static vec2s uv_between(const quarry_mesh *mesh, const uint32_t corners[3], vec3s weights) {
    vec2s uv = glms_vec2_zero();
    for (int k = 0; k < 3; k++)
        uv = glms_vec2_add(uv, glms_vec2_scale(mesh->uvs[corners[k]], weights.raw[k]));
    return uv;
}

static void take_samples(sample *wanted, const quarry_mesh *lod, const quarry_mesh *finest,
                         const quarry_rays *rays, int threads) {
    (void)threads; /* without OpenMP */
#pragma omp parallel for num_threads(threads)
    for (size_t i = 0; i < SAMPLES_PER_TRIANGLE * lod->triangle_count; i++) {
        size_t triangle = i / SAMPLES_PER_TRIANGLE;
        quarry_nearest found = quarry_rays_nearest(
            rays, quarry_interpolate(lod->positions, lod->indices + 3 * triangle, weights_of(i)),
            INFINITY);
        const uint32_t *corners = finest->indices + 3 * (size_t)found.triangle;
        vec3s weights = quarry_vec3(1.0f - found.u - found.v, found.u, found.v);
        wanted[i] = (sample){quarry_interpolate(finest->normals, corners, weights),
                             uv_between(finest, corners, weights),
                             finest->triangle_materials[found.triangle] ==
                                 lod->triangle_materials[triangle]};
    }
}

static float uv_area(const quarry_mesh *lod, const uint32_t corners[3]) {
    return glms_vec2_cross(glms_vec2_sub(lod->uvs[corners[2]], lod->uvs[corners[0]]),
                           glms_vec2_sub(lod->uvs[corners[1]], lod->uvs[corners[0]]));
}

/* Simplifying drags the texture across the stone, and this draws it back, by Gauss and Seidel's
 * method. No triangle may change much in area in the map. */
static void match_uv(quarry_mesh *lod, uint32_t vertex, const quarry_lists *around,
                     const sample *wanted, const float *areas) {
    const uint32_t *first = around->items + around->starts[vertex],
                   *end = around->items + around->starts[vertex + 1];
    vec2s pull = glms_vec2_zero(), old = lod->uvs[vertex];
    float stiffness = 1e-20f;
    for (const uint32_t *corner = first; corner < end; corner++) {
        size_t triangle = *corner / 3;
        for (size_t i = SAMPLES_PER_TRIANGLE * triangle; i < SAMPLES_PER_TRIANGLE * (triangle + 1);
             i++) {
            vec3s weights = weights_of(i);
            float own = weights.raw[*corner % 3], weight = own * fabsf(areas[triangle]);
            vec2s miss =
                glms_vec2_sub(wanted[i].uv, uv_between(lod, lod->indices + 3 * triangle, weights));
            pull =
                glms_vec2_add(pull, glms_vec2_scale(miss, wanted[i].shares_chart ? weight : 0.0f));
            stiffness += weight * own;
        }
    }
    lod->uvs[vertex] = glms_vec2_add(old, glms_vec2_divs(pull, stiffness));
    for (const uint32_t *corner = first; corner < end; corner++) {
        float change = uv_area(lod, lod->indices + *corner - *corner % 3) - areas[*corner / 3];
        if (fabsf(change) > MOST_AREA_CHANGE * fabsf(areas[*corner / 3]))
            lod->uvs[vertex] = old;
    }
}

/* Seams stay where they are. */
static bool match_uvs(quarry_mesh *lod, const uint32_t *first, const sample *wanted,
                      quarry_scratch *scratch, quarry_job *job) {
    quarry_lists around = {0};
    float *areas = quarry_scratch_alloc(scratch, lod->triangle_count, sizeof *areas, job);
    bool *is_on_seam = quarry_scratch_alloc(scratch, lod->vertex_count, sizeof *is_on_seam, job);
    if (!areas || !is_on_seam || !quarry_vertex_corners(&around, quarry_mesh_triangles(lod), job))
        return false;
    for (size_t triangle = 0; triangle < lod->triangle_count; triangle++)
        areas[triangle] = uv_area(lod, lod->indices + 3 * triangle);
    for (uint32_t vertex = 0; vertex < lod->vertex_count; vertex++)
        if (first[vertex] != vertex)
            is_on_seam[vertex] = is_on_seam[first[vertex]] = true;
    for (int round = 0; round < UV_ROUNDS; round++)
        for (uint32_t vertex = 0; vertex < lod->vertex_count; vertex++)
            if (!is_on_seam[vertex])
                match_uv(lod, vertex, &around, wanted, areas);
    quarry_lists_release(&around);
    return true;
}

/* One round of Jacobi's method for the least squares. `first` joins both sides of a seam. */
static void match_once(quarry_mesh *lod, const uint32_t *first, vec4s *sums, const sample *wanted) {
    memset(sums, 0, lod->vertex_count * sizeof *sums);
    for (size_t i = 0; i < SAMPLES_PER_TRIANGLE * lod->triangle_count; i++) {
        const uint32_t *corners = lod->indices + 3 * (i / SAMPLES_PER_TRIANGLE);
        vec3s weights = weights_of(i), shown = quarry_interpolate(lod->normals, corners, weights);
        vec4s miss = glms_vec4(
            glms_vec3_sub(glms_vec3_scale_as(wanted[i].normal, glms_vec3_norm(shown)), shown),
            1.0f);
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

bool quarry_match_shading(quarry_mesh *lod, const quarry_mesh *finest, const quarry_rays *rays,
                          quarry_job *job) {
    quarry_scratch scratch = {0};
    sample *wanted = quarry_scratch_alloc(&scratch, lod->triangle_count,
                                          SAMPLES_PER_TRIANGLE * sizeof *wanted, job);
    vec4s *sums = quarry_scratch_alloc(&scratch, lod->vertex_count, sizeof *sums, job);
    uint32_t *first = quarry_scratch_alloc(&scratch, lod->vertex_count, sizeof *first, job);
    bool ok =
        wanted && sums && first && quarry_weld_map(first, lod->positions, lod->vertex_count, job);
    if (ok)
        take_samples(wanted, lod, finest, rays, quarry_threads(job));
    for (int round = 0; ok && round < MATCHING_ROUNDS; round++)
        match_once(lod, first, sums, wanted);
    ok = ok && match_uvs(lod, first, wanted, &scratch, job);
    quarry_scratch_free(&scratch);
    return ok;
}
