#include "statue/figure/bake.h"

#include "base/random.h"
#include "geometry/mesh/topology.h"
#include "geometry/rays/rays.h"

enum {
    SMOOTHING_PASSES = 4,
    BATCH = 4096, /* vertices between reports of progress */
};

/* In the statue's units. */
static const float LIFT = 4e-4f;
static const float SKY_REACH = 0.6f;

/* x is the ambient occlusion and y the thickness, both from 0 to 1. */
static vec2s measure_vertex(const quarry_rays *rays, quarry_ray_counts counts, vec3s point,
                            vec3s normal, uint32_t number) {
    float turn = quarry_hash_unit(quarry_hash(number));
    vec3s outside = quarry_along(point, normal, LIFT);
    int open = 0;
    for (int i = 0; i < counts.sky; i++)
        open += !quarry_rays_blocked(
            rays, outside, quarry_cosine_direction(normal, i, counts.sky, turn), SKY_REACH);

    /* Rays near the axis alone: grazing ones would make every curved surface read as thin. */
    vec3s inward = glms_vec3_negate(normal), inside = quarry_along(point, inward, LIFT);
    float depth = 0.0f;
    for (int i = 0; i < counts.inward; i++) {
        vec3s direction = quarry_cosine_direction(inward, i, counts.inward, turn);
        direction = glms_vec3_normalize(glms_vec3_add(direction, inward));
        quarry_hit hit = quarry_rays_hit(rays, inside, direction, QUARRY_THICKEST);
        /* A face that looks back belongs to another part, which the ray is entering. */
        depth += hit.back ? glm_min(hit.distance / QUARRY_THICKEST, 1.0f) : 1.0f;
    }
    return quarry_vec2((float)open / (float)counts.sky,
                       depth / (float)quarry_max(counts.inward, 1));
}

static bool measure(vec2s *values, const quarry_mesh *mesh, quarry_ray_counts counts,
                    quarry_job *job) {
    quarry_rays *rays = quarry_rays_create(mesh, job);
    bool ok = rays != NULL;
    for (size_t first = 0; ok && first < mesh->vertex_count; first += BATCH) {
        size_t end = first + BATCH < mesh->vertex_count ? first + BATCH : mesh->vertex_count;
#pragma omp parallel for num_threads(quarry_threads(job)) schedule(dynamic, 64)
        for (size_t i = first; i < end; i++)
            values[i] =
                measure_vertex(rays, counts, mesh->positions[i], mesh->normals[i], (uint32_t)i);
        ok = quarry_progress(job, "Baking light", (float)end / (float)mesh->vertex_count);
    }
    quarry_rays_free(rays);
    return ok;
}

/* Neighbours cast different rays, so their mean is far less noisy. Those that face another way
 * count for little, which keeps a fold dark. */
static void smooth(vec2s *to, const vec2s *from, const quarry_mesh *mesh,
                   const quarry_lists *neighbours) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vec2s sum = from[i];
        float total = 1.0f;
        for (uint32_t at = neighbours->starts[i]; at < neighbours->starts[i + 1]; at++) {
            uint32_t other = neighbours->items[at];
            float alike = glm_max(glms_vec3_dot(mesh->normals[i], mesh->normals[other]), 0.3f);
            float weight = glm_pow2(glm_pow2(alike));
            sum = glms_vec2_add(sum, glms_vec2_scale(from[other], weight));
            total += weight;
        }
        to[i] = glms_vec2_divs(sum, total);
    }
}

bool quarry_bake_light(quarry_rgba *shade, const quarry_mesh *mesh, quarry_ray_counts counts,
                       quarry_job *job) {
    quarry_lists neighbours = {0};
    vec2s *values = quarry_alloc(mesh->vertex_count, 2 * sizeof *values, job);
    bool ok = values && measure(values, mesh, counts, job) &&
              quarry_vertex_neighbours(&neighbours, quarry_mesh_triangles(mesh), job);
    for (int pass = 0; ok && pass < SMOOTHING_PASSES; pass += 2) {
        smooth(values + mesh->vertex_count, values, mesh, &neighbours);
        smooth(values, values + mesh->vertex_count, mesh, &neighbours);
    }
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        shade[i].r = quarry_to_byte(values[i].x);
        shade[i].g = quarry_to_byte(values[i].y);
        shade[i].a = 255;
    }
    quarry_lists_release(&neighbours);
    quarry_free(values);
    return ok;
}
