#include "rock/asset/shading.h"

#include "geometry/mesh/normals.h"
#include "geometry/mesh/weld.h"
#include "rock/asset/coverage.h"

#include <string.h>

enum {
    SMOOTHING_ROUNDS = 2,
    MATCHING_ROUNDS = 6,
    SAMPLES_PER_TRIANGLE = 16,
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
        mesh->normals[vertex] = glms_vec3_divs(sums[vertex], glms_vec3_norm(sums[vertex]));
    }
}

bool quarry_make_broad_normals(quarry_mesh *mesh, quarry_job *job) {
    mesh->normals = quarry_alloc(mesh->vertex_count, sizeof *mesh->normals, job);
    vec3s *sums = quarry_alloc(mesh->vertex_count, sizeof *sums, job);
    bool ok = mesh->normals && sums;
    if (ok)
        quarry_vertex_normals(mesh->normals, mesh->positions, quarry_mesh_triangles(mesh));
    for (int round = 0; ok && round < SMOOTHING_ROUNDS; round++)
        smooth_normals(sums, mesh);
    quarry_free(sums);
    return ok;
}

typedef struct {
    quarry_mix place; /* on the LOD */
    vec3s wanted;
} sample;

static size_t take_samples(sample *samples, const quarry_coverage *lod,
                           const quarry_coverage *finest) {
    size_t count = 0;
    for (int y = 0; y < lod->size; y++) {
        for (int x = 0; x < lod->size; x++) {
            quarry_mix place = quarry_mix_at(lod, x, y), source = quarry_mix_at(finest, x, y);
            if (place.vertices && source.vertices)
                samples[count++] = (sample){place, quarry_mix_of(&source, finest->mesh->normals)};
        }
    }
    return count;
}

/* One round of Jacobi's method for the least squares. `first` joins both sides of a seam. */
static void match_once(quarry_mesh *lod, const uint32_t *first, vec4s *sums, const sample *samples,
                       size_t count) {
    memset(sums, 0, lod->vertex_count * sizeof *sums);
    for (size_t i = 0; i < count; i++) {
        const quarry_mix *place = &samples[i].place;
        vec3s shown = quarry_mix_of(place, lod->normals);
        vec3s wanted = glms_vec3_scale_as(samples[i].wanted, glms_vec3_norm(shown));
        vec4s miss = glms_vec4(glms_vec3_sub(wanted, shown), 1.0f);
        for (int k = 0; k < 3; k++) {
            vec4s *sum = &sums[first[place->vertices[k]]];
            *sum = glms_vec4_add(*sum, glms_vec4_scale(miss, place->weights.raw[k]));
        }
    }
    for (size_t vertex = 0; vertex < lod->vertex_count; vertex++) {
        vec4s sum = sums[first[vertex]];
        vec3s moved = quarry_along(lod->normals[vertex], glms_vec3(sum), 1.0f / (sum.w + 1.0f));
        lod->normals[vertex] = glms_vec3_normalize(moved);
    }
}

bool quarry_match_normals(quarry_mesh *lod, const quarry_mesh *finest, quarry_job *job) {
    int size = (int)sqrtf((float)(SAMPLES_PER_TRIANGLE * lod->triangle_count));
    quarry_coverage own = {0}, source = {0};
    quarry_scratch scratch = {0};
    sample *samples = quarry_scratch_alloc(&scratch, (size_t)size * size, sizeof *samples, job);
    vec4s *sums = quarry_scratch_alloc(&scratch, lod->vertex_count, sizeof *sums, job);
    uint32_t *first = quarry_scratch_alloc(&scratch, lod->vertex_count, sizeof *first, job);
    bool ok = samples && sums && first &&
              quarry_weld_map(first, lod->positions, lod->vertex_count, job) &&
              quarry_cover_texels(&own, lod, size, job) &&
              quarry_cover_texels(&source, finest, size, job);
    size_t count = ok ? take_samples(samples, &own, &source) : 0;
    for (int round = 0; ok && round < MATCHING_ROUNDS; round++)
        match_once(lod, first, sums, samples, count);
    quarry_free(own.owners);
    quarry_free(source.owners);
    quarry_scratch_free(&scratch);
    return ok;
}
